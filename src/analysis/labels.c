/* Finds the names by which a sweep wants its variants shown. */
#include "analysis/labels.h"

#include <string.h>

/* A curve or a column shows the best of all a variant's cases, so a label for only some would
 * mislead. */
const char *be_label_of(const be_series *series) {
    const char *label = series->first->record->label;
    for (size_t i = 0; i < series->count; i++) {
        for (size_t j = 0; j < series->points[i].count; j++) {
            label = strcmp(label, series->points[i].entries[j]->record->label) == 0 ? label : "";
        }
    }
    return label[0] != '\0' ? label : series->first->record->variant;
}

void be_use_labels(be_analysis *analysis) {
    for (size_t i = 0; i < analysis->scope_count; i++) {
        const be_case_scope *scope = &analysis->scopes[i];
        for (const be_series *series = scope->series; series < scope->series + scope->series_count;
             series++) {
            const char *label = be_label_of(series);
            for (const be_point *point = series->points; point < series->points + series->count;
                 point++) {
                for (size_t j = 0; j < point->count; j++) {
                    point->entries[j]->shown_name = label;
                }
            }
        }
    }
}
