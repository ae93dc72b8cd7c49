/* Splits the environment by part, and reads rooflines from its ceilings. */
#include "analysis/machine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/backends.h"
#include "support/text.h"

/* Facts of one part keep their order. */
static int by_part(const void *left, const void *right) {
    const be_fact *a = *(const be_fact *const *)left;
    const be_fact *b = *(const be_fact *const *)right;
    return a->part != b->part ? BE_ORDER(a->part, b->part) : BE_ORDER(a, b);
}

be_machines be_machines_of(be_arena *arena, const be_facts *environment) {
    const size_t count = environment->count;
    const be_fact **order = be_arena_allocate(arena, count, sizeof(const be_fact *));
    for (size_t i = 0; i < count; i++) {
        order[i] = &environment->items[i];
    }
    be_sort(order, count, sizeof(const be_fact *), by_part);
    be_fact *facts = be_arena_allocate(arena, count, sizeof *facts);
    be_machine *machines = be_arena_allocate(arena, count + 1, sizeof *machines);
    size_t parts = 0;
    for (size_t i = 0; i < count; i++) {
        facts[i] = *order[i];
        if (i == 0 || facts[i].part != facts[i - 1].part) {
            machines[parts++] = (be_machine){facts[i].part, {.items = &facts[i]}};
        }
        machines[parts - 1].facts.count++;
    }
    return (be_machines){machines, parts > 0 ? parts : 1};
}

static int against_part(const void *key, const void *item) {
    const uint32_t a = *(const uint32_t *)key;
    const uint32_t b = ((const be_machine *)item)->part;
    return BE_ORDER(a, b);
}

const be_machine *be_machine_of_part(const be_machines *machines, uint32_t part) {
    static const be_machine unknown = {0};
    const be_machine *found =
        bsearch(&part, machines->items, machines->count, sizeof *found, against_part);
    return found != NULL ? found : &unknown;
}

const char *be_machine_text(const be_machine *machine, const char *key) {
    return be_fact_text(&machine->facts, machine->part, key);
}

double be_machine_number(const be_machine *machine, const char *key) {
    const double number = be_fact_number(&machine->facts, machine->part, key);
    return isfinite(number) && number > 0 ? number : NAN;
}

bool be_agree_in(const be_machine *a, const be_machine *b, const char *key) {
    return strcmp(be_machine_text(a, key), be_machine_text(b, key)) == 0;
}

static bool agree_if_known(const be_machine *a, const be_machine *b, const char *key) {
    return be_machine_text(a, key)[0] == '\0' || be_machine_text(b, key)[0] == '\0' ||
           be_agree_in(a, b, key);
}

/* A sweep without GPU cases does not record the card. */
bool be_same_hardware(const be_machine *a, const be_machine *b) {
    return agree_if_known(a, b, "machine") && be_agree_in(a, b, "cpu") &&
           agree_if_known(a, b, "cpu_model") && be_agree_in(a, b, "cpu_threads") &&
           agree_if_known(a, b, "gpu");
}

bool be_is_own_code(const be_machine *machine, const be_record *record) {
    be_arena arena = {0};
    const char *compiler =
        be_machine_text(machine, be_arena_format(&arena, "compiler.%s", record->variant));
    be_arena_free(&arena);
    return compiler[0] != '\0';
}

double be_last_cache_bytes(const be_machine *machine, const be_record *record) {
    return be_machine_number(machine, be_on_gpu(record) ? "gpu_cache_bytes" : "cpu_cache_bytes");
}

bool be_on_gpu(const be_record *record) {
    return strcmp(record->device, "gpu") == 0;
}

bool be_leaves_out_copies(const be_record *record) {
    return be_on_gpu(record) && !record->host_operands && !be_is_program(record);
}

bool be_uses_tensor_cores(const be_record *record) {
    return be_on_gpu(record) && be_starts_with(record->unit, "tensor");
}

bool be_is_program(const be_record *record) {
    return strcmp(record->backend, be_command_backend) == 0;
}

bool be_has_own_timer(const be_record *record) {
    return strcmp(record->timing, "own") == 0;
}

/* NAN unless the case computes in FP64 and that rate was measured on its device. Libraries use a
 * card's FP64 tensor cores without being asked, so its rate is the higher of the two. */
static double fp64_flops_per_s(const be_machine *machine, const be_record *record) {
    if (strcmp(record->precision, "fp64") != 0) {
        return NAN;
    }
    return be_on_gpu(record)
               ? fmax(be_machine_number(machine, "ceiling.gpu_fp64_flops_per_s"),
                      be_machine_number(machine, "ceiling.gpu_tensor_fp64_flops_per_s"))
               : be_machine_number(machine, "ceiling.cpu_fp64_flops_per_s");
}

/* The ceilings of the case's unit. The FP32 rate stands in for one that was not measured. */
static be_roof measured_roof(const be_machine *machine, const be_record *record) {
    static const struct {
        const char *unit, *key;
        double products; /* that the hardware makes for each useful one */
    } units[] = {
        {"fp32", "ceiling.gpu_fp32_flops_per_s", 1},
        {"tensor_tf32", "ceiling.gpu_tensor_tf32_flops_per_s", 1},
        {"tensor_fp16", "ceiling.gpu_tensor_fp16_flops_per_s", 1},
        {"tensor_split", "ceiling.gpu_tensor_fp16_flops_per_s", 3},
    };
    const double fp64 = fp64_flops_per_s(machine, record);
    if (!be_on_gpu(record)) {
        return (be_roof){be_machine_number(machine, "ceiling.cpu_bytes_per_s"),
                         isnan(fp64) ? be_machine_number(machine, "ceiling.cpu_fp32_flops_per_s")
                                     : fp64};
    }
    be_roof roof = {be_machine_number(machine, "ceiling.gpu_bytes_per_s"), fp64};
    for (size_t i = 0; isnan(fp64) && i < BE_COUNT(units); i++) {
        if (strcmp(record->unit, units[i].unit) == 0) {
            roof.flops_per_s = be_machine_number(machine, units[i].key) / units[i].products;
        }
    }
    return roof;
}

static bool has_measured_rate(const be_machine *machine, const be_record *record) {
    return strcmp(record->precision, "fp64") == 0 ? !isnan(fp64_flops_per_s(machine, record))
                                                  : strcmp(record->precision, "exact") != 0;
}

be_roof be_roof_of(const be_machine *machine, const be_record *record) {
    const be_roof roof = measured_roof(machine, record);
    return (be_roof){roof.bytes_per_s, has_measured_rate(machine, record) ? roof.flops_per_s : NAN};
}

double be_roof_time_s(const be_machine *machine, const be_record *record) {
    if (record->host_operands) {
        return NAN;
    }
    const be_roof roof = measured_roof(machine, record);
    const double memory_s = record->bytes / roof.bytes_per_s;
    const double arithmetic_s = record->flops / roof.flops_per_s;
    if (memory_s < arithmetic_s) {
        return has_measured_rate(machine, record) ? arithmetic_s : NAN;
    }
    /* FP64 has as little as 1/64 of the FP32 rate, so it can be the bound where FP32 is not. On
     * such cards that starts at about one FLOP per byte. */
    const bool in_doubt = strcmp(record->precision, "fp64") == 0 &&
                          !has_measured_rate(machine, record) && record->flops > record->bytes;
    return memory_s >= arithmetic_s && memory_s > 0 && !in_doubt ? memory_s : NAN;
}
