/* Picks a sweep's headline cases, and what they are set against. */
#include "analysis/headline.h"

#include <string.h>

be_headline be_headline_of(const be_case_scope *scope, const char *baseline) {
    be_headline headline = {.baseline = baseline};
    int highest = 0;
    for (size_t i = 0; i < scope->group_count; i++) {
        const be_group *group = &scope->groups[i];
        const be_measured *best = group->best_gpu != NULL ? group->best_gpu : group->best_cpu;
        const be_measured *against = be_baseline_of(group, baseline);
        const int rank = 4 * (group->best_gpu != NULL) + 2 * (against != NULL) + group->on_axis;
        if (best != NULL && !group->left_out && rank >= highest) {
            headline = (be_headline){best, baseline, against != best ? against : NULL};
            highest = rank;
        }
    }
    return headline;
}

/* A headline against it would then repeat the one against the best CPU code. */
static bool is_always_best(const be_case_scope *scope, const char *variant) {
    for (size_t i = 0; i < scope->group_count; i++) {
        const be_measured *best = scope->groups[i].best_cpu;
        if (best == NULL || strcmp(best->record->variant, variant) != 0) {
            return false;
        }
    }
    return true;
}

size_t be_summarise(const be_analysis *analysis, const be_case_scope *scope, const char *plain,
                    be_headline headlines[BE_MOST_HEADLINES]) {
    const char *const baselines[] = {plain, "", analysis->results->baseline, "serial"};
    size_t count = 0;
    for (size_t i = is_always_best(scope, plain);
         i < BE_COUNT(baselines) && (i < BE_MOST_HEADLINES || count == 0); i++) {
        headlines[count] = be_headline_of(scope, baselines[i]);
        count += headlines[count].against != NULL;
    }
    if (count == 0) {
        headlines[0] = be_headline_of(scope, "");
        count += headlines[0].best != NULL;
    }
    return count;
}
