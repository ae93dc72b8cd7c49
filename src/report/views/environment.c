/* The machine: its measured ceilings, and the facts stored about it. */
#include <string.h>

#include "report/views/view.h"
#include "support/text.h"

/* Nothing when there is only one. */
static const char *say_part(const be_report *report, const be_machine *machine) {
    const bool several = report->analysis->machines.count > 1;
    return several ? be_arena_format(report->arena, "%u", machine->part) : "";
}

void be_add_ceilings(const be_report *report) {
    static const struct {
        const char *key, *name;
        const char *unit; /* NULL for a time */
    } ceilings[] = {
        {"ceiling.cpu_bytes_per_s", "CPU memory", "B/s"},
        {"ceiling.cpu_fp32_flops_per_s", "CPU FP32", "FLOP/s"},
        {"ceiling.cpu_fp64_flops_per_s", "CPU FP64", "FLOP/s"},
        {"ceiling.gpu_bytes_per_s", "GPU memory", "B/s"},
        {"ceiling.gpu_fp32_flops_per_s", "GPU FP32", "FLOP/s"},
        {"ceiling.gpu_fp64_flops_per_s", "GPU FP64", "FLOP/s"},
        {"ceiling.gpu_tensor_fp64_flops_per_s", "GPU tensor cores, FP64", "FLOP/s"},
        {"ceiling.gpu_tensor_tf32_flops_per_s", "GPU tensor cores, TF32", "FLOP/s"},
        {"ceiling.gpu_tensor_fp16_flops_per_s", "GPU tensor cores, FP16", "FLOP/s"},
        {"ceiling.copy_in_bytes_per_s", "copy to the GPU", "B/s"},
        {"ceiling.copy_out_bytes_per_s", "copy from the GPU", "B/s"},
        {"ceiling.copy_in_latency_s", "latency of a copy to the GPU", NULL},
        {"ceiling.copy_out_latency_s", "latency of a copy from the GPU", NULL},
        {"ceiling.launch_s", "empty launch", NULL},
    };
    static const be_column columns[] = {
        {"part", BE_COLUMN_NUMBER}, {"ceiling", BE_COLUMN_NAME}, {"measured", BE_COLUMN_NUMBER}};
    be_table *table = NULL;
    for (size_t i = 0; i < report->analysis->machines.count; i++) {
        const be_machine *machine = &report->analysis->machines.items[i];
        for (size_t j = 0; j < BE_COUNT(ceilings); j++) {
            const double value = be_machine_number(machine, ceilings[j].key);
            if (value > 0) {
                table = table != NULL ? table
                                      : be_add_table(report->document, columns, BE_COUNT(columns));
                BE_ADD_ROW(table, say_part(report, machine), ceilings[j].name,
                           ceilings[j].unit != NULL
                               ? be_say_amount(report->arena, value, ceilings[j].unit)
                               : be_say_seconds(report->arena, value));
            }
        }
    }
}

static bool all_parts_agree(const be_machines *machines, const be_fact *fact) {
    for (size_t i = 0; i < machines->count; i++) {
        if (strcmp(be_machine_text(&machines->items[i], fact->key), fact->value) != 0) {
            return false;
        }
    }
    return true;
}

void be_add_environment(const be_report *report) {
    static const be_column columns[] = {
        {"part", BE_COLUMN_NUMBER}, {"key", BE_COLUMN_NAME}, {"value", BE_COLUMN_PROSE}};
    const be_machines *machines = &report->analysis->machines;
    const be_facts *first = &machines->items[0].facts;
    if (first->count == 0) {
        return;
    }
    be_table *table = be_add_table(report->document, columns, BE_COUNT(columns));
    /* What every part shares is listed once. */
    be_facts shared = {.items = be_arena_allocate(report->arena, first->count, sizeof(be_fact))};
    for (size_t i = 0; i < machines->count; i++) {
        const be_machine *machine = &machines->items[i];
        for (size_t j = 0; j < machine->facts.count; j++) {
            const be_fact *fact = &machine->facts.items[j];
            if (be_starts_with(fact->key, "ceiling.") || be_starts_with(fact->key, "warning.") ||
                fact->value[0] == '\0') {
                continue;
            }
            if (i == 0 && all_parts_agree(machines, fact)) {
                shared.items[shared.count++] = (be_fact){0, fact->key, fact->value};
                BE_ADD_ROW(table, machines->count > 1 ? "all" : "", fact->key, fact->value);
            } else if (be_fact_text(&shared, 0, fact->key)[0] == '\0') {
                BE_ADD_ROW(table, say_part(report, machine), fact->key, fact->value);
            }
        }
    }
}
