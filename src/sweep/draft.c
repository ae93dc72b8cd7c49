/* Starts a draft from a variant's info. */
#include "sweep/draft.h"

#include <math.h>
#include <string.h>

void be_start_draft(be_plan *plan, const be_variant_info *info, size_t defines, be_draft *draft) {
    draft->entry = be_arena_allocate(&plan->arena, 1, sizeof *draft->entry);
    *draft->entry = (be_entry){.info = *info, .label = "", .tolerance = NAN};
    memcpy(draft->entry->reals, plan->reals, sizeof plan->reals);
    memcpy(draft->entry->transfers, plan->transfers, sizeof plan->transfers);
    draft->axes = be_arena_allocate(&plan->arena, BE_MAX_PARAMS + defines, sizeof *draft->axes);
}

void be_add_declared_axes(be_plan *plan, be_draft *draft) {
    const be_variant_info *info = &draft->entry->info;
    const be_words params = be_split_words(&plan->arena, info->params != NULL ? info->params : "");
    for (size_t i = 0; i < params.count && i < BE_MAX_PARAMS; i++) {
        char *spec = be_arena_text(&plan->arena, params.items[i]);
        be_axis axis = {.name = strsep(&spec, "=")};
        axis.spec = spec != NULL ? spec : "auto";
        if (strcmp(axis.name, "threads") == 0 && !be_backend_is_gpu(info->backend)) {
            axis.kind = BE_AXIS_THREADS;
        } else if (strchr(axis.spec, '|') != NULL) {
            axis.kind = BE_AXIS_WORD;
        }
        draft->axes[draft->axis_count++] = axis;
    }
}
