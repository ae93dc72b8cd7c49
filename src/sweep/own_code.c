/* Reads an item that names a user's own source file. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "model/catalog.h"
#include "support/text.h"
#include "sweep/variants.h"

/* The keys before BLOCK are for C, and those after THREADS for CUDA. */
enum {
    THREADS,
    NAME,
    LABEL,
    SIZES,
    SOURCE,
    ENTRY,
    ARGS,
    DEFINE,
    FLAGS,
    PRECISION,
    READS_OUTPUT,
    BLOCK,
    GRID,
    SHARED,
    KEYS
};
static const char *const keys[KEYS] = {"threads",      "name",  "label",  "sizes", "source",
                                       "entry",        "args",  "define", "flags", "precision",
                                       "reads_output", "block", "grid",   "shared"};

static be_status read_defines(be_plan *plan, const be_node *defines, be_draft *draft,
                              be_words *names) {
    const size_t count = defines != NULL && defines->kind == BE_NODE_MAP ? defines->count / 2 : 0;
    if (defines != NULL && (defines->kind != BE_NODE_MAP || count > BE_MAX_DEFINES)) {
        return be_fail_at(defines, "define takes up to %d names with values, as in {TILE: [8, 16]}",
                          BE_MAX_DEFINES);
    }
    draft->axes = be_arena_allocate(&plan->arena, 1 + count, sizeof *draft->axes);
    draft->axis_count = 1 + count;
    *names = (be_words){be_arena_allocate(&plan->arena, count, sizeof(char *)), count};
    for (size_t i = 0; i < count; i++) {
        const be_node *name = defines->items[2 * i];
        if (!be_is_identifier(name->text)) {
            return be_fail_at(name, "define: '%s' is not a name that C allows", name->text);
        }
        names->items[i] = name->text;
        draft->axes[1 + i] = (be_axis){name->text, BE_AXIS_DEFINE, "", defines->items[2 * i + 1]};
    }
    return BE_OK;
}

/* A list, or one line with spaces between the flags. */
static be_status read_flags(be_arena *arena, const be_node *node, be_words *flags) {
    if (node == NULL || node->kind != BE_NODE_TEXT) {
        return be_read_words(arena, node, "flags", flags);
    }
    flags->items = be_arena_allocate(arena, strlen(node->text) / 2 + 1, sizeof(char *));
    char *rest = be_arena_text(arena, node->text);
    for (const char *flag; (flag = strtok_r(rest, " \t\n", &rest)) != NULL;) {
        flags->items[flags->count++] = flag;
    }
    return BE_OK;
}

static be_status read_args(be_plan *plan, const be_node *node, be_words defines, be_words *args) {
    if (node == NULL) {
        *args = be_default_args(&plan->arena, plan->workload);
        return BE_OK;
    }
    if (be_item_count(node) > BE_MAX_ARGUMENTS) {
        return be_fail_at(node, "args: the limit is %d", BE_MAX_ARGUMENTS);
    }
    BE_TRY(be_read_words(&plan->arena, node, "args", args));
    for (size_t i = 0; i < args->count; i++) {
        BE_TRY(
            be_at(be_item(node, i), "args", be_check_arg(plan->workload, defines, args->items[i])));
    }
    return BE_OK;
}

static be_status read_source(be_plan *plan, const be_node *node, be_own_code *own, bool *is_cuda) {
    BE_TRY(be_read_text(node, "source", &own->file.name));
    *is_cuda = be_ends_with(own->file.name, ".cu");
    if (!*is_cuda && !be_ends_with(own->file.name, ".c")) {
        return be_fail_at(node, "source: '%s' is neither a .cu nor a .c file", own->file.name);
    }
    const char *path = be_path_join(&plan->arena, own->file.folder, own->file.name);
    if (access(path, R_OK) != 0) {
        return be_fail_at(node, "source: cannot read %s: %s (paths are relative to the sweep file)",
                          path, strerror(errno));
    }
    return BE_OK;
}

static be_status read_info(be_plan *plan, const be_node *const *values, const be_own_code *own,
                           be_variant_info *info) {
    static const be_unit units[BE_PRECISION_COUNT] = {[BE_TF32] = BE_UNIT_TENSOR_TF32,
                                                      [BE_FP16] = BE_UNIT_TENSOR_FP16,
                                                      [BE_BF16] = BE_UNIT_TENSOR_FP16};
    size_t precision = be_default_precision(plan->workload);
    info->name = be_path_stem(&plan->arena, own->file.name);
    info->workload = plan->workload->name;
    BE_TRY(be_read_text(values[NAME], "name", &info->name));
    BE_TRY(be_read_choice(values[PRECISION], "precision", be_precision_names,
                          precision == BE_EXACT ? BE_PRECISION_COUNT : BE_EXACT, &precision));
    if (precision == BE_FP64 && be_default_precision(plan->workload) != BE_FP64) {
        return be_fail_at(values[PRECISION],
                          "precision: fp64 needs a workload with double outputs");
    }
    info->precision = (be_precision)precision;
    info->unit = info->backend == BE_BACKEND_CUDA ? units[precision] : BE_UNIT_FP32;
    return BE_OK;
}

be_status be_draft_own_code(be_plan *plan, const be_node *node, const char *folder,
                            be_draft *draft) {
    be_own_code *own = be_arena_allocate(&plan->arena, 1, sizeof *own);
    *own = (be_own_code){.file = {"", folder}, .entry = "", .shared = "0"};
    bool is_cuda = false;
    BE_TRY(read_source(plan, be_map_value(node, "source"), own, &is_cuda));
    const be_node *values[KEYS] = {0};
    BE_TRY(be_read_map(node, "a variant", keys + is_cuda, is_cuda ? KEYS - 1 : BLOCK,
                       values + is_cuda));
    be_entry *entry = be_arena_allocate(&plan->arena, 1, sizeof *entry);
    *entry = (be_entry){
        .info.backend = is_cuda ? BE_BACKEND_CUDA : BE_BACKEND_OPENMP, .label = "", .own = own};
    draft->entry = entry;
    BE_TRY(read_info(plan, values, own, &entry->info));
    own->entry = is_cuda ? "" : entry->info.name;
    BE_TRY(be_read_text(values[ENTRY], "entry", &own->entry));
    if (is_cuda ? strpbrk(own->entry, ";\r\n") != NULL : !be_is_identifier(own->entry)) {
        return be_fail_at(node, "'%s' cannot be a function's name; give that as `entry`",
                          own->entry);
    }
    be_words defines = {0};
    BE_TRY(read_defines(plan, values[DEFINE], draft, &defines));
    const bool has_rows = be_dim_count(plan->workload) > 1;
    draft->axes[0] =
        is_cuda ? (be_axis){"block", BE_AXIS_BLOCK, has_rows ? "16x16" : "256", values[BLOCK]}
                : (be_axis){"threads", BE_AXIS_THREADS, "max", values[THREADS]};
    BE_TRY(read_args(plan, values[ARGS], defines, &own->args));
    BE_TRY(read_flags(&plan->arena, values[FLAGS], &own->flags));
    if (be_item_count(values[GRID]) > 3) {
        return be_fail_at(values[GRID], "grid takes x, y and z at most");
    }
    BE_TRY(be_read_words(&plan->arena, values[GRID], "grid", &own->grid));
    BE_TRY(be_read_text(values[SHARED], "shared", &own->shared));
    return be_read_switch(values[READS_OUTPUT], "reads_output", &own->reads_output);
}
