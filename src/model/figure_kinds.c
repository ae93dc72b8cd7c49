/* The table of the kinds of figure, as data. */
#include "model/figure_kinds.h"

#define KIND(name, ...) {#name, __VA_ARGS__},
const be_figure_kind be_figure_kinds[BE_FIGURE_KIND_COUNT] = {BE_FIGURE_KINDS(KIND)};
