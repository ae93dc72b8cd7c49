/* An explanation in words, in tables and as a figure. */
#ifndef BE_REPORT_VIEWS_EXPLANATION_H
#define BE_REPORT_VIEWS_EXPLANATION_H

#include "analysis/explanation.h"
#include "analysis/warnings.h"
#include "report/figures/figures.h"
#include "report/views/view.h"

extern const char *const be_part_names[BE_PARTS];

void be_build_explanation(be_document *document, const be_analysis *analysis,
                          const be_explanation *explanation);

/* "One call at 4096 (...)": what the parts are parts of. */
const char *be_say_basis(be_arena *arena, const be_explanation *explanation);
/* For the warnings that bear on these two cases. */
be_focus be_focus_of_explanation(const be_explanation *explanation);

/* causes.c */
const char *be_say_side(be_arena *arena, const be_side *side);
const char *be_say_kernel(be_arena *arena, const be_kernel *kernel);
const char *be_say_events(be_arena *arena, double count); /* 0, 12, 4.19 M */
const char *be_say_bytes(be_arena *arena, double bytes);
/* The verdict with the largest cause, and then an item for each further one. */
void be_add_causes(be_document *document, const be_explanation *explanation);

/* figures/parts.c. One stacked bar for each side; none if the times are undivided. */
void be_draw_explanation(be_figures *figures, const be_analysis *analysis,
                         const be_explanation *explanation);

#endif
