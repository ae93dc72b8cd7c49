/* Finds the cases that a claim is about, and holds their speedups against its bounds. */
#include "analysis/judgement.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/order.h"
#include "support/text.h"

const char *const be_claim_verdict_names[BE_CLAIM_HOLDS + 1] = {"fails", "undecided", "holds"};

typedef BE_LIST(be_claim_point) point_list;

/* One file's rows of one claim. */
typedef struct {
    const be_analysis *analysis;
    const be_claim_row *rows;
    size_t count;
} part;

typedef BE_LIST(part) part_list;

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
        for (const be_group *group = scope->groups; group < scope->groups + scope->group_count;
             group++) {
            if (be_is_about(row, group)) {
                found = true;
                /* A size that is named twice counts once in a mean. */
                if (!has_point(points->items, earlier, group)) {
                    BE_PUSH(*points, be_claim_at(analysis, row, group));
                }
            }
        }
    }
    if (!found) {
        BE_PUSH(*points, be_claim_at(analysis, row, NULL));
    }
}

/* How far inside its bounds a speedup is, on the logarithmic scale; below 0 outside them. */
static double margin_of(const be_claim_point *point, double speedup) {
    return fmin(log(speedup / point->at_least), log(point->at_most / speedup));
}

static double least_margin_of(const be_claim_point *point) {
    const be_estimate speedup = point->speedup;
    return fmin(margin_of(point, speedup.value),
                fmin(margin_of(point, speedup.low), margin_of(point, speedup.high)));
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

static bool spans_machines(const point_list *points) {
    const be_measured *first = NULL;
    for (size_t i = 0; i < points->count; i++) {
        const be_measured *entry = points->items[i].variant;
        first = first != NULL ? first : entry;
        if (entry != NULL && !be_same_hardware(first->machine, entry->machine)) {
            return true;
        }
    }
    return false;
}

/* Each file counts once, however many cases it has. */
static be_estimate mean_of(const point_list *points) {
    const be_claim_point *const end = points->items + points->count;
    be_mean files = {0};
    be_mean cases = {0};
    for (const be_claim_point *point = points->items; point < end; point++) {
        if (!be_has_value(point->speedup)) {
            return be_no_estimate();
        }
        be_mean_add(&cases, point->speedup);
        if (point + 1 == end || point[1].analysis != point->analysis) {
            be_mean_add(&files, be_mean_of(cases));
            cases = (be_mean){0};
        }
    }
    return be_mean_of(files);
}

static size_t trials_for(const be_claim_point *points, size_t count, double speedup) {
    be_phase_time *sides = be_allocate(2 * count, sizeof *sides);
    for (size_t i = 0; i < count; i++) {
        be_time_sides(&points[i], &sides[2 * i]);
    }
    const size_t trials = be_trials_to_narrow(sides, count, fabs(margin_of(points, speedup)));
    free(sides);
    return trials;
}

static size_t trials_to_decide(const point_list *points, be_estimate speedup) {
    if (points->items->row->mean) {
        return be_has_interval(speedup) ? trials_for(points->items, points->count, speedup.value)
                                        : 0;
    }
    size_t most = 0;
    for (const be_claim_point *point = points->items; point < points->items + points->count;
         point++) {
        if (point->verdict == BE_CLAIM_UNDECIDED && be_has_interval(point->speedup)) {
            const size_t trials = trials_for(point, 1, point->speedup.value);
            most = trials > most ? trials : most;
        }
    }
    return most;
}

static bool same_bound(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

/* What keeps the files from being the study that the claim is about. */
static be_obstacle flaw_of_study(const part *parts, size_t count) {
    const be_claim_row *first = parts->rows;
    for (const part *one = parts; one < parts + count; one++) {
        if (one->rows->study != first->study || !same_bound(one->rows->at_least, first->at_least) ||
            !same_bound(one->rows->at_most, first->at_most)) {
            return BE_OBSTACLE_UNLIKE_TERMS;
        }
        for (const part *other = parts; other < one; other++) {
            if (strcmp(be_workload_of(one->analysis), be_workload_of(other->analysis)) == 0) {
                return BE_OBSTACLE_REPEATED;
            }
        }
    }
    return first->study > 0 && count != first->study ? BE_OBSTACLE_WORKLOADS : BE_OBSTACLE_NONE;
}

static be_judgement judge(be_arena *arena, const part *parts, size_t count) {
    const be_claim_row *rows = parts->rows;
    point_list points = {0};
    be_judgement result = {.claim = rows,
                           .file_count = count,
                           .worst = be_claim_at(parts->analysis, rows, NULL),
                           .setup_calls = NAN};
    bool complete = true;
    for (const part *file = parts; file < parts + count; file++) {
        complete &= !file->analysis->results->partial && file->analysis->results->shards == 1;
        for (size_t i = 0; i < file->count; i++) {
            add_points(&points, file->analysis, &file->rows[i]);
        }
    }
    be_claim_point *kept = be_arena_allocate(arena, points.count, sizeof *kept);
    for (size_t i = 0; i < points.count; i++) {
        kept[i] = points.items[i];
        result.worst =
            i == 0 || is_worse(&points.items[i], &result.worst) ? points.items[i] : result.worst;
    }
    const be_claim_point *nearest = &result.worst;
    for (const be_claim_point *point = points.items; point < points.items + points.count; point++) {
        const bool is_nearer =
            margin_of(point, point->speedup.value) < margin_of(nearest, nearest->speedup.value);
        nearest = is_nearer ? point : nearest;
        result.setup_calls = fmax(result.setup_calls, be_setup_calls(point->variant, point->over));
        result.without_interval += !be_has_interval(point->speedup);
    }
    result.by_interval = nearest != &result.worst;
    result.points = kept;
    result.point_count = points.count;
    result.obstacle = result.worst.obstacle;
    result.speedup = rows->mean ? mean_of(&points) : result.worst.speedup;
    result.verdict = result.obstacle == BE_OBSTACLE_NONE
                         ? be_claim_verdict_of(&result.worst, result.speedup)
                         : result.worst.verdict;
    const bool has_failed = news_of(&result.worst) == BE_CLAIM_FAILS;
    const be_obstacle flaw =
        rows->mean && spans_machines(&points) ? BE_OBSTACLE_MACHINES : flaw_of_study(parts, count);
    result.speedup = flaw == BE_OBSTACLE_NONE ? result.speedup : be_no_estimate();
    if (flaw != BE_OBSTACLE_NONE && !has_failed) {
        result.verdict = BE_CLAIM_UNDECIDED;
        result.obstacle = flaw;
    }
    /* The cases that are missing could overturn anything but a failure at one size. */
    if (!complete && !has_failed) {
        result.verdict = BE_CLAIM_UNDECIDED;
        result.obstacle = BE_OBSTACLE_INCOMPLETE;
    }
    if (result.verdict == BE_CLAIM_UNDECIDED && result.obstacle == BE_OBSTACLE_NONE &&
        points.count > 0) {
        result.trials_to_decide = trials_to_decide(&points, result.speedup);
    }
    /* A case with no interval keeps the claim open, but the reader wants the worst speedup. */
    if (result.obstacle == BE_OBSTACLE_NONE && !rows->mean && !be_has_interval(result.speedup)) {
        result.worst = *nearest;
        result.speedup = result.worst.speedup;
        result.by_interval = false;
    }
    result.speedup = be_reportable(result.speedup);
    free(points.items);
    return result;
}

/* Appends the file's claims that are about a study, or else those that are not. */
static void add_parts(part_list *parts, be_claimant file, bool of_study) {
    for (size_t first = 0, end = 0; file.analysis != NULL && first < file.claims->count;
         first = end) {
        const be_claim_row *rows = file.claims->items;
        while (end < file.claims->count && strcmp(rows[end].name, rows[first].name) == 0) {
            end++;
        }
        if ((rows[first].study > 0) == of_study) {
            BE_PUSH(*parts, (part){file.analysis, &rows[first], end - first});
        }
    }
}

be_judgements be_judge_claims(be_arena *arena, const be_analysis *analysis,
                              const be_claim_rows *claims) {
    part_list parts = {0};
    add_parts(&parts, (be_claimant){analysis, claims}, false);
    const be_judgements all = {be_arena_allocate(arena, parts.count, sizeof *all.items),
                               parts.count};
    for (size_t i = 0; i < parts.count; i++) {
        all.items[i] = judge(arena, &parts.items[i], 1);
    }
    free(parts.items);
    return all;
}

const be_judgement *be_judgement_named(be_judgements judgements, const char *name) {
    for (size_t i = 0; i < judgements.count; i++) {
        if (be_same_name(judgements.items[i].claim->name, name)) {
            return &judgements.items[i];
        }
    }
    return NULL;
}

be_judgements be_judge_studies(be_arena *arena, const be_claimant *files, size_t count) {
    part_list parts = {0};
    for (size_t i = 0; i < count; i++) {
        add_parts(&parts, files[i], true);
    }
    be_judgements all = {.items = be_arena_allocate(arena, parts.count, sizeof *all.items)};
    part *alike = be_arena_allocate(arena, parts.count, sizeof *alike);
    for (size_t first = 0; first < parts.count; first++) {
        const char *name = parts.items[first].rows->name;
        if (be_judgement_named(all, name) == NULL) {
            size_t found = 0;
            for (size_t i = first; i < parts.count; i++) {
                alike[found] = parts.items[i];
                found += be_same_name(parts.items[i].rows->name, name);
            }
            all.items[all.count++] = judge(arena, alike, found);
        }
    }
    free(parts.items);
    return all;
}
