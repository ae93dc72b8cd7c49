/* Defaults, names and estimates for a plan. */
#include "model/plan.h"

#include <math.h>
#include <string.h>

#include "model/catalog.h"
#include "support/text.h"

const char *const be_cache_names[2] = {"warm", "cold"};
const char *const be_transfers_names[BE_TRANSFERS_COUNT] = {"pinned", "pageable", "none"};

be_plan be_plan_empty(void) {
    return (be_plan){.name = "",
                     .text = "",
                     .title = "",
                     .baseline = "",
                     .seed = 1,
                     .precision = 0.01,
                     .max_time_s = 1,
                     .timeout_s = 60,
                     .trials = 3,
                     .caches = {true, false},
                     .transfers = {[BE_PINNED] = true},
                     .ceilings = true,
                     .shards = 1};
}

void be_plan_free(be_plan *plan) {
    be_arena_free(&plan->arena);
    free(plan->entries.items);
    free(plan->programs.items);
    free(plan->settings.items);
    free(plan->sizes.items);
    free(plan->cases.items);
    free(plan->figures.items);
    free(plan->sources.items);
    *plan = be_plan_empty();
}

const be_entry *be_case_entry(const be_plan *plan, const be_case *which) {
    return plan->settings.items[which->setting].entry;
}

const char *be_size_text(be_arena *arena, const be_workload *workload, const size_t *dims) {
    char text[BE_MAX_DIMS * 24] = "";
    char *end = text;
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        end += sprintf(end, "%s%zu", i > 0 ? "x" : "", dims[i]);
    }
    return be_arena_text(arena, text);
}

bool be_size_is_square(const be_workload *workload, const size_t *dims) {
    return memcmp(dims, dims + 1, (be_dim_count(workload) - 1) * sizeof *dims) == 0;
}

size_t be_bind_defines(const be_define *defines, size_t count, be_binding *bindings) {
    size_t bound = 0;
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        const long long value = strtoll(defines[i].value, &end, 0); /* as the compiler reads it */
        if (end != defines[i].value && *end == '\0') {
            bindings[bound++] = (be_binding){defines[i].name, (double)value, false};
        }
    }
    return bound;
}

be_scope be_launch_scope(const be_workload *workload, const size_t *dims, const be_program *program,
                         be_value block, be_binding bindings[BE_MAX_BINDINGS]) {
    size_t count = be_bind_dims(workload, dims, bindings);
    count += be_bind_defines(program->defines, program->define_count, bindings + count);
    bindings[count++] = (be_binding){"block_x", (double)block.x, false};
    bindings[count++] = (be_binding){"block_y", (double)block.y, false};
    bindings[count++] = (be_binding){"block_z", (double)block.z, false};
    return (be_scope){bindings, count};
}

be_words be_default_args(be_arena *arena, const be_workload *workload) {
    be_words args = {
        be_arena_allocate(arena, BE_MAX_OPERANDS + BE_MAX_DIMS + BE_MAX_DEFINES, sizeof(char *)),
        0};
    for (size_t i = 0; i < be_operand_count(workload); i++) {
        args.items[args.count++] = workload->operands[i].name;
    }
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        args.items[args.count++] = workload->dims[i];
    }
    return args;
}

/* A decimal literal that C and strtod read alike. */
static bool is_number(const char *word) {
    char *end = NULL;
    const double value = strtod(word, &end);
    const char *digits = word + (*word == '-');
    const bool has_suffix = strchr(word, '.') != NULL && (*end == 'f' || *end == 'F');
    return end != word && end[has_suffix] == '\0' && isfinite(value) &&
           strspn(word, "0123456789.eE+-") == (size_t)(end - word) &&
           !(digits[0] == '0' && strspn(digits, "0123456789") > 1);
}

be_status be_check_arg(const be_workload *workload, be_words defines, const char *word) {
    be_arena arena = {0};
    be_words names = be_default_args(&arena, workload);
    for (size_t i = 0; i < defines.count; i++) {
        names.items[names.count++] = defines.items[i];
    }
    bool known = is_number(word);
    for (size_t i = 0; i < names.count; i++) {
        known |= strcmp(names.items[i], word) == 0;
    }
    const be_status status =
        known ? BE_OK
              : be_fail(BE_INVALID, "'%s' is not an operand, a dimension, a define or a number; %s",
                        word, be_suggest(&arena, word, names.items, names.count));
    be_arena_free(&arena);
    return status;
}

be_precision be_default_precision(const be_workload *workload) {
    be_precision precision = BE_EXACT;
    for (size_t i = 0; i < be_operand_count(workload); i++) {
        const be_operand *operand = &workload->operands[i];
        if (operand->access != BE_IN && operand->type != BE_INT32 && precision != BE_FP64) {
            precision = operand->type == BE_DOUBLE ? BE_FP64 : BE_FP32;
        }
    }
    return precision;
}

double be_estimate_trial_s(const be_plan *plan, const be_case *which, size_t threads) {
    /* Middling hardware and middling code: enough to share out shards and to tell minutes from
     * hours. A trial makes about six calls besides its samples, of which it takes eight or more. */
    const bool gpu = be_backend_is_gpu(be_case_entry(plan, which)->info.backend);
    const double flops_per_s = gpu ? 1e13 : 3e10 * (double)threads;
    const double bytes_per_s = gpu ? 1e12 : 2e10;
    const double checked_bytes_per_s = gpu ? 1e10 : 2e9;
    be_layout layout;
    if (be_lay_out(plan->workload, plan->sizes.items[which->size].dims, &layout) != BE_OK) {
        return 0;
    }
    const double call_s = fmax(layout.flops / flops_per_s, layout.bytes / bytes_per_s);
    const double sampling_s = fmin(1.5 * plan->max_time_s, fmax(8 * call_s, gpu ? 0.06 : 0.15));
    return fmin(plan->timeout_s, 6 * call_s + sampling_s + (gpu && plan->energy ? 1.7 : 0) +
                                     layout.footprint_bytes / checked_bytes_per_s);
}
