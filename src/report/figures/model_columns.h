/* The columns of the `models` figure. Where variants are many, the rare ones share a column. */
#ifndef BE_REPORT_FIGURES_MODEL_COLUMNS_H
#define BE_REPORT_FIGURES_MODEL_COLUMNS_H

#include "analysis/models.h"

typedef struct {
    const char *label;
    const char *colour; /* as the script names it */
    bool *holds;        /* by variant */
    bool is_shared;
} be_model_column;

/* `columns` has room for one more than the variants. Returns how many there are. */
size_t be_make_model_columns(be_arena *arena, const be_models *models, be_model_column *columns);

/* The fastest that the column holds, unless one has failed; NULL if the workload has none. */
const be_share *be_share_in_column(const be_models *models, const be_model_column *held,
                                   const be_model_row *row, size_t platform);

/* Sentences for the notes, or "". */
const char *be_say_shared_column(be_arena *arena, const be_models *models,
                                 const be_model_column *held);
const char *be_say_variants_left_out(be_arena *arena, const be_models *models);

#endif
