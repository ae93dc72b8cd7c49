/* Finds break-even brackets, and the calls that it takes to pay for a transfer. */
#include "analysis/crossing.h"

#include <math.h>
#include <string.h>

#include "analysis/one_thread.h"

static const double MARGIN_WITHOUT_INTERVAL = 2;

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
    for (const be_point *point = series->points; point < series->points + series->count; point++) {
        const be_group *group = point->group;
        const be_measured *best = point->best[charge];
        if (!group->on_axis || best == NULL) {
            continue;
        }
        const be_measured *against = be_baseline_of(group, baseline);
        const be_estimate speedup = be_speedup_over(against, best, charge);
        const be_contest contest = be_contest_of(speedup);
        const be_measured *rival =
            contest == BE_WINS ? be_held_back_rival(against, baseline) : NULL;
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
    if (entry->record->host_operands || !be_has_value(entry->speedup_total) ||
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
