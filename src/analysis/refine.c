/* Bisects the gaps in break-even brackets. */
#include "analysis/refine.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/crossing.h"

typedef BE_LIST(size_t) extent_list;

static size_t side_of(const be_group *group) {
    return (size_t)llround(group->record->extent);
}

/* The number in the middle third of the gap that has the most factors of two. An odd size would
 * measure the kernels' edge handling as well as the size. */
static size_t roundest_between(size_t low, size_t high) {
    const double third = cbrt((double)high / (double)low);
    const size_t from = (size_t)ceil((double)low * third);
    const size_t to = (size_t)floor((double)high / third);
    for (size_t step = (size_t)1 << 62; step > 0; step /= 2) {
        if (to / step * step >= from) {
            return to / step * step;
        }
    }
    return low + (high - low) / 2;
}

static bool has_side(const be_case_scope *scope, size_t side) {
    for (size_t i = 0; i < scope->group_count; i++) {
        if (scope->groups[i].record->square && side_of(&scope->groups[i]) == side) {
            return true;
        }
    }
    return false;
}

static void split(extent_list *wanted, const be_case_scope *scope, const be_group *below,
                  const be_group *above, double within) {
    const size_t low = side_of(below);
    const size_t high = side_of(above);
    if (low > 0 && high > low + 1 && (double)high > (double)low * (1 + within)) {
        const size_t side = roundest_between(low, high);
        if (!has_side(scope, side)) {
            BE_PUSH(*wanted, side);
        }
    }
}

/* Its ties lie between the bracket's edges. */
static void split_brackets(extent_list *wanted, const be_case_scope *scope, const be_series *series,
                           double within) {
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        const be_crossing found = be_find_crossing(series, charge);
        if (found.kind == BE_CROSSING_BRACKETED) {
            const bool ties = found.first_tie != NULL;
            split(wanted, scope, found.loses, ties ? found.first_tie : found.wins, within);
            split(wanted, scope, ties ? found.last_tie : found.loses, found.wins, within);
        }
    }
}

size_t be_refine_extents(const be_results *results, double within, size_t *extents,
                         size_t capacity) {
    be_analysis analysis;
    be_analyse(results, &analysis);
    extent_list wanted = {0};
    for (size_t i = 0; i < analysis.scope_count; i++) {
        const be_case_scope *scope = &analysis.scopes[i];
        for (size_t j = 0; scope->square_axis && j < scope->series_count; j++) {
            if (be_is_challenger(analysis.baseline, &scope->series[j])) {
                split_brackets(&wanted, scope, &scope->series[j], within);
            }
        }
    }
    be_sort_sizes(wanted.items, wanted.count);
    size_t count = 0;
    for (size_t i = 0; i < wanted.count && count < capacity; i++) {
        const size_t extent = wanted.items[i];
        if (count == 0 || extents[count - 1] != extent) {
            extents[count++] = extent;
        }
    }
    free(wanted.items);
    be_analysis_free(&analysis);
    return count;
}
