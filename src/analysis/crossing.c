/* Finds break-even brackets, and the calls that it takes to pay for a transfer. */
#include "analysis/crossing.h"

#include <math.h>
#include <string.h>

static const double MARGIN_WITHOUT_INTERVAL = 2;
/* Between two sizes that are closer, noise would hide the slope. */
static const double LEAST_GROWTH = 4;

static bool was_tried_on_one_thread(const be_point *point) {
    for (size_t i = 0; i < point->count; i++) {
        const be_measured *entry = point->entries[i];
        if (be_has_value(entry->time) && be_threads_used(entry->record) <= 1) {
            return true;
        }
    }
    return false;
}

/* Where the line through its smallest size and the next meets no work at all. NAN without two. */
static double fixed_cost_s(const be_series *series) {
    const be_measured *first = NULL;
    for (size_t i = 0; i < series->count; i++) {
        const be_measured *next = series->points[i].best[BE_KERNEL_ALONE];
        if (next == NULL || !next->group->on_axis) {
            continue;
        }
        first = first != NULL ? first : next;
        const double growth = next->group->work / first->group->work;
        if (growth >= LEAST_GROWTH) {
            return first->time.value - fmax(0, next->time.value - first->time.value) / (growth - 1);
        }
    }
    return NAN;
}

void be_guess_one_thread(const be_series *series) {
    const double fixed_s = fixed_cost_s(series);
    for (const be_point *point = series->points; point < series->points + series->count; point++) {
        const bool tried = was_tried_on_one_thread(point);
        for (size_t i = 0; !tried && i < point->count; i++) {
            be_measured *entry = point->entries[i];
            const double alone_s = (entry->time.value - fixed_s) * be_threads_used(entry->record);
            entry->one_thread_s = alone_s < entry->time.value ? alone_s : NAN;
        }
    }
}

/* A case that one thread would probably make faster than `baseline`, and that could then take its
 * place; or NULL. `variant` is the baseline's name, or "" for any on the CPU. */
static const be_measured *held_back_rival(const be_measured *baseline, const char *variant) {
    const be_group *group = baseline->group;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        if (entry->one_thread_s < baseline->time.value &&
            (variant[0] == '\0' ? be_may_lead(entry)
                                : strcmp(entry->record->variant, variant) == 0)) {
            return entry;
        }
    }
    return NULL;
}

be_contest be_contest_of(be_estimate speedup) {
    const bool known = be_has_interval(speedup);
    if ((known ? speedup.low : speedup.value / MARGIN_WITHOUT_INTERVAL) > 1) {
        return BE_WINS;
    }
    return (known ? speedup.high : speedup.value * MARGIN_WITHOUT_INTERVAL) < 1 ? BE_LOSES
                                                                                : BE_TIES;
}

static void advance(be_crossing *crossing, const be_group *group, be_contest contest) {
    if (contest == BE_WINS) {
        crossing->wins = crossing->wins != NULL ? crossing->wins : group;
        crossing->kind = crossing->loses != NULL ? BE_CROSSING_BRACKETED : BE_CROSSING_AT_MOST;
        return;
    }
    if (crossing->wins != NULL) {
        crossing->wins_between_ties = crossing->first_tie != NULL;
        crossing->earlier_win = crossing->largest;
        crossing->wins = NULL;
    }
    if (contest == BE_LOSES) {
        crossing->kind = BE_CROSSING_NEVER;
        crossing->loses = group;
        crossing->first_tie = crossing->last_tie = NULL;
        crossing->wins_between_ties = false;
    } else {
        crossing->kind = BE_CROSSING_UNDECIDED;
        crossing->first_tie = crossing->first_tie != NULL ? crossing->first_tie : group;
        crossing->last_tie = group;
    }
}

be_crossing be_find_crossing_over(const char *baseline, const be_series *series, be_charge charge) {
    be_crossing crossing = {.kind = BE_CROSSING_UNMEASURED};
    series = series->whole != NULL ? series->whole : series;
    for (const be_point *point = series->points; point < series->points + series->count; point++) {
        const be_group *group = point->group;
        const be_measured *best = point->best[charge];
        if (!group->on_axis || best == NULL) {
            continue;
        }
        const be_measured *against = be_baseline_of(group, baseline);
        const be_estimate speedup = be_speedup_over(against, best, charge);
        const be_contest contest = be_contest_of(speedup);
        const be_measured *rival = contest == BE_WINS ? held_back_rival(against, baseline) : NULL;
        if (rival != NULL) {
            crossing.held_back = rival;
        } else if (be_is_known(speedup)) {
            advance(&crossing, group, contest);
            crossing.smallest = crossing.smallest != NULL ? crossing.smallest : group;
            crossing.largest = group;
        }
    }
    return crossing;
}

be_crossing be_find_crossing(const be_series *series, be_charge charge) {
    return be_find_crossing_over(series->points->group->baseline_name, series, charge);
}

double be_payoff_calls(const be_measured *entry) {
    if (!be_leaves_out_copies(entry->record) || !be_has_value(entry->speedup_total) ||
        !be_has_value(entry->speedup) || be_contest_of(entry->speedup) != BE_WINS) {
        return NAN;
    }
    const double overhead_s = fmax(entry->total.value - entry->time.value, 0);
    const double saved_s = entry->group->baseline->time.value - entry->time.value;
    return floor(overhead_s / saved_s) + 1;
}

bool be_is_challenger(const char *baseline, const be_series *series) {
    const be_record *record = series->first->record;
    return be_on_gpu(record) && strcmp(record->variant, baseline) != 0;
}
