/* The machine: its measured ceilings, and the facts stored about it. */
#include <string.h>

#include "report/views/view.h"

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
    be_view view = {.document = report->document};
    for (size_t i = 0; i < report->analysis->machines.count; i++) {
        const be_machine *machine = &report->analysis->machines.items[i];
        for (size_t j = 0; j < BE_COUNT(ceilings); j++) {
            const double value = be_machine_number(machine, ceilings[j].key);
            if (value > 0) {
                const char *unit = ceilings[j].unit;
                be_number_cell(&view, "part", say_part(report, machine));
                be_name_cell(&view, "ceiling", ceilings[j].name);
                be_number_cell(&view, "measured",
                               unit != NULL ? be_say_amount(report->arena, value, unit)
                                            : be_say_seconds(report->arena, value));
                be_end_row(&view);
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

/* What every part shares is listed once. */
void be_add_environment(const be_report *report) {
    const be_machines *machines = &report->analysis->machines;
    be_view view = {.document = report->document};
    for (size_t i = 0; i < machines->count; i++) {
        const be_machine *machine = &machines->items[i];
        for (size_t j = 0; j < machine->facts.count; j++) {
            const be_fact *fact = &machine->facts.items[j];
            const bool shared = machines->count > 1 && all_parts_agree(machines, fact);
            if (!be_starts_with(fact->key, "ceiling.") && !be_starts_with(fact->key, "warning.") &&
                fact->value[0] != '\0' && (i == 0 || !shared)) {
                be_number_cell(&view, "part", shared ? "all" : say_part(report, machine));
                be_name_cell(&view, "key", fact->key);
                be_prose_cell(&view, "value", fact->value);
                be_end_row(&view);
            }
        }
    }
}
