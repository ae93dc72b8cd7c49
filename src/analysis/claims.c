/* Finds the cases that a claim is about, and holds their speedups against its bounds. */
#include "analysis/claims.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/order.h"

const char *const be_claim_verdict_names[BE_CLAIM_HOLDS + 1] = {"fails", "undecided", "holds"};

typedef BE_LIST(be_claim_point) point_list;

static be_charge charge_of(const char *transfers) {
    be_charge charge = BE_CHARGE_COUNT - 1;
    while (charge > BE_KERNEL_ALONE && strcmp(be_charge_transfers[charge], transfers) != 0) {
        charge--;
    }
    return charge;
}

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
        entry != NULL ? be_charged_time(entry, charge_of(transfers)) : be_no_estimate();
    return be_has_value(whole) && copy[0] != '\0' ? timing_of(analysis, entry, transfers, copy).time
                                                  : whole;
}

/* Where none has a time, a faulty case says more than a skipped one. */
static const be_measured *case_of(const be_group *group, const char *variant,
                                  const char *transfers) {
    const be_measured *fastest = NULL;
    const be_measured *untimed = NULL;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        if (strcmp(entry->record->variant, variant) == 0 &&
            (transfers[0] == '\0' || strcmp(entry->record->transfers, transfers) == 0)) {
            fastest = be_faster(fastest, entry, charge_of(transfers));
            untimed = untimed == NULL || be_is_faulty(entry) ? entry : untimed;
        }
    }
    return fastest != NULL ? fastest : untimed;
}

/* A bound that is NAN is never passed. */
static be_claim_verdict verdict_of(const be_claim_row *claim, be_estimate speedup) {
    if (speedup.high < claim->at_least || speedup.low > claim->at_most) {
        return BE_CLAIM_FAILS;
    }
    const bool within = be_has_interval(speedup) && !(speedup.low < claim->at_least) &&
                        !(speedup.high > claim->at_most);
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
    if (point->over == point->variant && strcmp(row->transfers, row->over_transfers) == 0 &&
        strcmp(row->copy, row->over_copy) == 0) {
        return (be_estimate){1, 1, 1}; /* it is itself the fastest CPU case */
    }
    return be_estimate_ratio(time_of(analysis, point->over, row->over_transfers, row->over_copy),
                             time);
}

static be_claim_point point_at(const be_analysis *analysis, const be_claim_row *row,
                               const be_group *group) {
    be_claim_point point = {row, group, .speedup = be_no_estimate(),
                            .obstacle = BE_OBSTACLE_NO_TIME, .verdict = BE_CLAIM_UNDECIDED};
    point.variant = group != NULL ? case_of(group, row->variant, row->transfers) : NULL;
    const be_estimate time = time_of(analysis, point.variant, row->transfers, row->copy);
    if (point.variant == NULL || !be_has_value(time)) {
        const bool faulty = point.variant != NULL && be_is_faulty(point.variant);
        point.verdict = faulty ? BE_CLAIM_FAILS : BE_CLAIM_UNDECIDED;
        return point;
    }
    if (!row->over_roofline && row->over_s == 0) {
        point.over =
            row->over[0] != '\0' ? case_of(group, row->over, row->over_transfers) : group->best_cpu;
    }
    point.speedup = speedup_at(analysis, &point, time);
    if (!be_has_value(point.speedup)) {
        point.obstacle = BE_OBSTACLE_NO_OVER_TIME;
    } else if (point.variant->record->shared_card ||
               (point.over != NULL && point.over->record->shared_card)) {
        point.obstacle = BE_OBSTACLE_SHARED_CARD;
    } else {
        point.obstacle = BE_OBSTACLE_NONE;
        point.verdict = verdict_of(row, point.speedup);
    }
    return point;
}

static bool admits(const char *wanted, const char *value) {
    return wanted[0] == '\0' || strcmp(wanted, value) == 0;
}

static bool has_point(const be_claim_point *points, size_t count, const be_group *group) {
    for (size_t i = 0; i < count; i++) {
        if (points[i].group == group) {
            return true;
        }
    }
    return false;
}

static void add_points(point_list *points, const be_analysis *analysis, const be_claim_row *row) {
    const size_t earlier = points->count;
    bool found = false;
    for (size_t i = 0; i < analysis->scope_count; i++) {
        const be_case_scope *scope = &analysis->scopes[i];
        if (!admits(row->type, scope->record->type) || !admits(row->data, scope->record->data) ||
            !admits(row->cache, scope->record->cache)) {
            continue;
        }
        for (const be_group *group = scope->groups; group < scope->groups + scope->group_count;
             group++) {
            if (admits(row->size, group->record->size) &&
                case_of(group, row->variant, "") != NULL) {
                found = true;
                /* A size that is named twice counts once in a mean. */
                if (!has_point(points->items, earlier, group)) {
                    BE_PUSH(*points, point_at(analysis, row, group));
                }
            }
        }
    }
    if (!found) {
        BE_PUSH(*points, point_at(analysis, row, NULL));
    }
}

/* How far inside its bounds a speedup is, on the logarithmic scale; below 0 outside them. */
static double margin_of(const be_claim_row *claim, double speedup) {
    return fmin(log(speedup / claim->at_least), log(claim->at_most / speedup));
}

static double least_margin_of(const be_claim_point *point) {
    const be_estimate speedup = point->speedup;
    return fmin(margin_of(point->row, speedup.value),
                fmin(margin_of(point->row, speedup.low), margin_of(point->row, speedup.high)));
}

/* In a mean, a size that is out of bounds by itself is no news. */
static be_claim_verdict news_of(const be_claim_point *point) {
    return point->row->mean && point->obstacle == BE_OBSTACLE_NONE ? BE_CLAIM_HOLDS
                                                                   : point->verdict;
}

static bool is_worse(const be_claim_point *a, const be_claim_point *b) {
    return BE_FIRST_OF(BE_ORDER(news_of(a), news_of(b)),
                       BE_ORDER(a->obstacle == BE_OBSTACLE_NONE, b->obstacle == BE_OBSTACLE_NONE),
                       BE_ORDER(least_margin_of(a), least_margin_of(b))) < 0;
}

static be_estimate mean_of(const point_list *points) {
    be_mean mean = {0};
    for (size_t i = 0; i < points->count; i++) {
        if (!be_has_value(points->items[i].speedup)) {
            return be_no_estimate();
        }
        be_mean_add(&mean, points->items[i].speedup);
    }
    return be_mean_of(mean);
}

static size_t trials_for(const be_analysis *analysis, const be_claim_point *points, size_t count,
                         double speedup) {
    be_phase_time *sides = be_allocate(2 * count, sizeof *sides);
    for (size_t i = 0; i < count; i++) {
        const be_claim_row *row = points[i].row;
        sides[2 * i] = timing_of(analysis, points[i].variant, row->transfers, row->copy);
        sides[2 * i + 1] = timing_of(analysis, points[i].over, row->over_transfers, row->over_copy);
    }
    const size_t trials = be_trials_to_narrow(sides, count, fabs(margin_of(points->row, speedup)));
    free(sides);
    return trials;
}

static size_t trials_to_decide(const be_analysis *analysis, const point_list *points,
                               be_estimate speedup) {
    if (points->items->row->mean) {
        return be_has_interval(speedup)
                   ? trials_for(analysis, points->items, points->count, speedup.value)
                   : 0;
    }
    size_t most = 0;
    for (const be_claim_point *point = points->items; point < points->items + points->count;
         point++) {
        if (point->verdict == BE_CLAIM_UNDECIDED && be_has_interval(point->speedup)) {
            const size_t trials = trials_for(analysis, point, 1, point->speedup.value);
            most = trials > most ? trials : most;
        }
    }
    return most;
}

static be_judgement judge(const be_analysis *analysis, const be_claim_row *rows, size_t count) {
    point_list points = {0};
    be_judgement result = {.claim = rows, .worst = point_at(analysis, rows, NULL)};
    for (size_t i = 0; i < count; i++) {
        add_points(&points, analysis, &rows[i]);
    }
    for (size_t i = 0; i < points.count; i++) {
        result.worst =
            i == 0 || is_worse(&points.items[i], &result.worst) ? points.items[i] : result.worst;
    }
    const be_claim_point *nearest = &result.worst;
    for (const be_claim_point *point = points.items; point < points.items + points.count; point++) {
        const bool is_nearer =
            margin_of(rows, point->speedup.value) < margin_of(rows, nearest->speedup.value);
        nearest = is_nearer ? point : nearest;
        result.without_interval += !be_has_interval(point->speedup);
    }
    result.by_interval = nearest != &result.worst;
    result.points = points.count;
    result.obstacle = result.worst.obstacle;
    result.speedup = rows->mean ? mean_of(&points) : result.worst.speedup;
    result.verdict = result.obstacle == BE_OBSTACLE_NONE ? verdict_of(rows, result.speedup)
                                                         : result.worst.verdict;
    /* The cases that are missing could overturn anything but a failure at one size. */
    const bool complete = !analysis->results->partial && analysis->results->shards == 1;
    const bool has_failed = news_of(&result.worst) == BE_CLAIM_FAILS;
    if (!complete && !has_failed) {
        result.verdict = BE_CLAIM_UNDECIDED;
        result.obstacle = BE_OBSTACLE_INCOMPLETE;
    }
    if (result.verdict == BE_CLAIM_UNDECIDED && result.obstacle == BE_OBSTACLE_NONE &&
        points.count > 0) {
        result.trials_to_decide = trials_to_decide(analysis, &points, result.speedup);
    }
    /* A case with no interval keeps the claim open, but the reader wants the worst speedup. */
    if (result.obstacle == BE_OBSTACLE_NONE && !rows->mean && !be_has_interval(result.speedup)) {
        result.worst = *nearest;
        result.speedup = result.worst.speedup;
        result.by_interval = false;
    }
    free(points.items);
    return result;
}

be_judgements be_judge_claims(be_arena *arena, const be_analysis *analysis,
                              const be_claim_rows *claims) {
    be_judgements all = {.items = be_arena_allocate(arena, claims->count, sizeof(be_judgement))};
    const be_claim_row *rows = claims->items;
    for (size_t first = 0, end = 0; first < claims->count; first = end) {
        while (end < claims->count && strcmp(rows[end].name, rows[first].name) == 0) {
            end++;
        }
        all.items[all.count++] = judge(analysis, &rows[first], end - first);
    }
    return all;
}
