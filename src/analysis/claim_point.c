/* Finds a claim's two sides at one size, and whether their speedup may decide it. */
#include "analysis/judgement.h"

#include <math.h>
#include <string.h>

static be_phase_time timing_of(const be_analysis *analysis, const be_measured *entry,
                               const char *transfers, const char *copy) {
    if (entry == NULL) { /* a roofline or a fixed time, which is taken as exact */
        return (be_phase_time){.trials = SIZE_MAX};
    }
    const be_phase phase = strcmp(copy, "in") == 0    ? BE_PHASE_COPY_IN
                           : strcmp(copy, "out") == 0 ? BE_PHASE_COPY_OUT
                           : transfers[0] != '\0'     ? BE_PHASE_TOTAL
                                                      : BE_PHASE_KERNEL;
    const be_record *record = entry->record;
    return be_estimate_phase(&analysis->results->samples.items[record->first_sample],
                             record->sample_count, phase);
}

static be_estimate time_of(const be_analysis *analysis, const be_measured *entry,
                           const char *transfers, const char *copy) {
    const be_estimate whole =
        entry != NULL ? be_charged_time(entry, be_charge_of(transfers)) : be_no_estimate();
    return be_has_value(whole) && copy[0] != '\0' ? timing_of(analysis, entry, transfers, copy).time
                                                  : whole;
}

void be_time_sides(const be_claim_point *point, be_phase_time sides[2]) {
    const be_claim_row *row = point->row;
    sides[0] = timing_of(point->analysis, point->variant, row->transfers, row->copy);
    sides[1] = timing_of(point->analysis, point->over, row->over_transfers, row->over_copy);
}

/* The cases that could stand for one side of a claim. */
typedef struct {
    const be_measured *chosen; /* the fastest; or if none has a time, a faulty one before others */
    const be_measured *wrong, *slowed;
} side;

/* "" stands for the CPU variants other than the claim's own, which would always tie with itself. */
static side side_of(const be_group *group, const be_claim_row *row, const char *variant,
                    const char *transfers) {
    side found = {0};
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        const be_record *record = entry->record;
        const bool is_named = strcmp(record->variant, variant) == 0;
        const bool is_rival = variant[0] == '\0' && !be_on_gpu(record) && be_may_lead(entry) &&
                              be_has_value(entry->time) &&
                              strcmp(record->variant, row->variant) != 0;
        found.wrong = is_named && record->status == BE_CASE_WRONG ? entry : found.wrong;
        if ((is_named || is_rival) &&
            (transfers[0] == '\0' || strcmp(record->transfers, transfers) == 0)) {
            found.chosen = be_stand_in(found.chosen, entry, be_charge_of(transfers));
            found.slowed = be_has_value(entry->time) && be_was_slowed(entry) ? entry : found.slowed;
        }
    }
    return found;
}

static bool admits(const char *wanted, const char *value) {
    return wanted[0] == '\0' || strcmp(wanted, value) == 0;
}

bool be_is_about(const be_claim_row *row, const be_group *group) {
    const be_record *record = group->record;
    return admits(row->size, record->size) && admits(row->type, record->type) &&
           admits(row->data, record->data) && admits(row->cache, record->cache) &&
           side_of(group, row, row->variant, "").chosen != NULL;
}

/* A bound that is NAN is never passed. */
be_claim_verdict be_claim_verdict_of(const be_claim_point *point, be_estimate speedup) {
    if (speedup.high < point->at_least || speedup.low > point->at_most) {
        return BE_CLAIM_FAILS;
    }
    const bool within = be_has_interval(speedup) && !(speedup.low < point->at_least) &&
                        !(speedup.high > point->at_most);
    return within ? BE_CLAIM_HOLDS : BE_CLAIM_UNDECIDED;
}

static be_estimate speedup_at(const be_analysis *analysis, const be_claim_point *point,
                              be_estimate time) {
    const be_claim_row *row = point->row;
    if (row->over_s > 0) {
        return be_estimate_rate(row->over_s, time);
    }
    if (row->over_roofline) {
        return be_estimate_rate(point->variant->roofline * point->variant->time.value, time);
    }
    return be_estimate_ratio(time_of(analysis, point->over, row->over_transfers, row->over_copy),
                             time);
}

/* Times within the slack of each other give a range of speedups around 1. If it meets the claim's
 * range, the two are one. Otherwise the one with the better verdict counts. */
static void allow_slack(be_claim_point *point, double over_s) {
    const double slack_s = point->row->slack_s;
    if (!(slack_s > 0)) {
        return;
    }
    be_claim_point close = *point;
    close.at_least = over_s / (over_s + slack_s);
    close.at_most = over_s > slack_s ? over_s / (over_s - slack_s) : INFINITY;
    const bool is_apart = close.at_most < point->at_least || close.at_least > point->at_most;
    if (!is_apart) {
        point->at_least = close.at_least < point->at_least ? close.at_least : point->at_least;
        point->at_most = close.at_most > point->at_most ? close.at_most : point->at_most;
    } else if (be_claim_verdict_of(&close, close.speedup) >
               be_claim_verdict_of(point, point->speedup)) {
        *point = close;
    }
}

static const be_measured *if_implausible(const be_measured *entry) {
    return entry != NULL && entry->marks[BE_MARK_IMPLAUSIBLE] ? entry : NULL;
}

static void find_obstacle(be_claim_point *point, side own, side over) {
    const struct {
        be_obstacle obstacle;
        const be_measured *culprit;
    } checks[] = {
        {BE_OBSTACLE_WRONG, over.wrong},
        {BE_OBSTACLE_IMPLAUSIBLE, if_implausible(own.chosen)},
        {BE_OBSTACLE_IMPLAUSIBLE, if_implausible(over.chosen)},
        {BE_OBSTACLE_SLOWED, own.slowed},
        {BE_OBSTACLE_SLOWED, over.slowed},
    };
    for (size_t i = 0; i < BE_COUNT(checks) && point->culprit == NULL; i++) {
        point->culprit = checks[i].culprit;
        point->obstacle = point->culprit != NULL ? checks[i].obstacle : BE_OBSTACLE_NONE;
    }
}

be_claim_point be_claim_at(const be_analysis *analysis, const be_claim_row *row,
                           const be_group *group) {
    be_claim_point point = {analysis,
                            row,
                            group,
                            .speedup = be_no_estimate(),
                            .at_least = row->at_least,
                            .at_most = row->at_most,
                            .obstacle = BE_OBSTACLE_NO_TIME,
                            .verdict = BE_CLAIM_UNDECIDED};
    const side own = group != NULL ? side_of(group, row, row->variant, row->transfers) : (side){0};
    point.variant = own.chosen;
    const be_estimate time = time_of(analysis, point.variant, row->transfers, row->copy);
    if (point.variant == NULL || !be_has_value(time)) {
        const bool faulty = point.variant != NULL && be_is_faulty(point.variant) &&
                            !be_was_slowed_to_timeout(point.variant);
        point.verdict = faulty ? BE_CLAIM_FAILS : BE_CLAIM_UNDECIDED;
        return point;
    }
    if (own.wrong != NULL) {
        point.obstacle = BE_OBSTACLE_WRONG;
        point.culprit = own.wrong;
        point.verdict = BE_CLAIM_FAILS;
        return point;
    }
    const bool has_rival = !row->over_roofline && row->over_s == 0;
    const side over = has_rival ? side_of(group, row, row->over, row->over_transfers) : (side){0};
    point.over = over.chosen;
    point.speedup = speedup_at(analysis, &point, time);
    if (!be_has_value(point.speedup)) {
        point.obstacle = BE_OBSTACLE_NO_OVER_TIME;
        return point;
    }
    allow_slack(&point, point.speedup.value * time.value);
    find_obstacle(&point, own, over);
    if (point.obstacle == BE_OBSTACLE_NONE) {
        point.verdict = be_claim_verdict_of(&point, point.speedup);
    }
    return point;
}
