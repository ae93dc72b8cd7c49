/* How a variant looks. Its colour follows from its name alone, so it is the same in every figure,
 * whatever the file, the workload and the other variants. */
#ifndef BE_REPORT_FIGURES_PENS_H
#define BE_REPORT_FIGURES_PENS_H

#include "report/figures/curves.h"

/* With the colour of that variant, and the marker that it has unless another curve has taken it.
 * `variant` is the name in its record, and not a label. */
be_curve be_look_of(const char *variant);

/* The same for all the curves of one figure, where a name may come more than once. Up to BE_PENS
 * of them each get a marker of their own, which tells them apart without colour. */
be_curve *be_looks_of(be_arena *arena, be_words variants);

#endif
