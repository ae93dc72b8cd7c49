/* Decides what each case needs, and which ones `tune` stops. */
#include "run/standing.h"

#include <math.h>

#include "lib/median.h"
#include "model/disturbance.h"

/* A brief timing can misjudge, so this many always go on, however far behind they seem. */
enum { FEWEST_FINALISTS = 3 };
enum { QUIET_TRIALS = 3 }; /* fewer give too wide an interval */

typedef struct {
    double seconds;
    be_standing *standing;
} rival;

const be_trial *be_deciding_trial(be_history history) {
    const bool screened_out =
        history.screening != NULL && history.screening->outcome.status != BE_CASE_OK;
    return screened_out ? history.screening : history.latest;
}

static bool is_out(be_history history) {
    const be_trial *deciding = be_deciding_trial(history);
    return deciding != NULL && deciding->outcome.status != BE_CASE_OK;
}

static double screened_s(const be_trial *screening) {
    double seconds[BE_MAX_SAMPLES];
    for (size_t i = 0; i < screening->outcome.sample_count; i++) {
        seconds[i] = screening->samples[i].seconds;
    }
    return be_median_of(seconds, screening->outcome.sample_count).median;
}

static int fastest_first(const void *left, const void *right) {
    const rival *a = left;
    const rival *b = right;
    return a->seconds != b->seconds ? BE_ORDER(a->seconds, b->seconds)
                                    : BE_ORDER(a->standing, b->standing);
}

/* A finalist that fails leaves the race, so it cannot be why a sound setting was stopped. */
static void race(const be_plan *plan, rival *rivals, size_t count) {
    size_t running = 0;
    for (size_t i = 0; i < count; i++) {
        be_standing *standing = rivals[i].standing;
        standing->competes = true;
        if (standing->history.screening == NULL) {
            standing->need = BE_NEEDS_SCREENING;
        } else if (!is_out(standing->history)) {
            rivals[running++] = (rival){screened_s(standing->history.screening), standing};
        }
    }
    be_sort(rivals, running, sizeof *rivals, fastest_first);
    /* The most that other work may have slowed a screening by. */
    static const double benefits[] = {
        [BE_UNDISTURBED] = 1, [BE_SLOWED] = 2, [BE_INTERRUPTED] = INFINITY};
    for (size_t i = FEWEST_FINALISTS; i < running; i++) {
        const uint32_t disturbed = rivals[i].standing->history.screening->outcome.disturbed;
        if (rivals[i].seconds / benefits[disturbed % BE_COUNT(benefits)] >
                (1 + plan->tune) * rivals[0].seconds &&
            rivals[i].standing->history.count == 0) {
            rivals[i].standing->need = BE_STOPPED;
        }
    }
}

/* Rivals are one variant's settings at one size, in one mode. They lie together in the plan. */
static size_t race_group(const be_plan *plan, size_t first, be_standing *standings, rival *rivals) {
    const be_case *cases = plan->cases.items;
    size_t end = first;
    while (end < plan->cases.count && cases[end].size == cases[first].size &&
           be_case_entry(plan, &cases[end]) == be_case_entry(plan, &cases[first])) {
        end++;
    }
    for (size_t mode = 0; mode < 2 * (size_t)BE_TRANSFERS_COUNT; mode++) {
        size_t count = 0;
        for (size_t i = first; i < end; i++) {
            if (cases[i].cold == mode % 2 && cases[i].transfers == mode / 2) {
                rivals[count++] = (rival){0, &standings[i]};
            }
        }
        if (count > FEWEST_FINALISTS) {
            race(plan, rivals, count);
        }
    }
    return end;
}

static bool rests_on_trace(const be_plan *plan, const be_case *which) {
    const be_setting *setting = &plan->settings.items[which->setting];
    return be_is_asked(be_asked_teams(&setting->entry->info, setting->values));
}

bool be_is_traced(const be_plan *plan, const be_case *which) {
    return (plan->trace && be_backend_is_gpu(be_case_entry(plan, which)->info.backend)) ||
           rests_on_trace(plan, which);
}

/* An early trial was judged before the machine had shown what it can do. */
bool be_was_disturbed(const be_standing *standing, const be_trial *trial) {
    return trial->outcome.disturbed ||
           be_probe_is_slow(trial->outcome.probe_s, standing->best_probe_s);
}

bool be_has_quiet_trials(const be_plan *plan, const be_standing *standing) {
    size_t quiet = 0;
    for (const be_trial *trial = standing->history.latest; trial != NULL; trial = trial->earlier) {
        quiet += !be_was_disturbed(standing, trial);
    }
    return quiet >= QUIET_TRIALS || quiet >= plan->trials;
}

static void find_best_probes(const be_plan *plan, be_standing *standings) {
    double *bests_s = be_allocate(plan->settings.count, sizeof *bests_s);
    for (size_t i = 0; i < plan->settings.count; i++) {
        bests_s[i] = NAN;
    }
    for (size_t i = 0; i < plan->cases.count; i++) {
        double *best_s = &bests_s[plan->cases.items[i].setting];
        for (const be_trial *trial = standings[i].history.latest; trial != NULL;
             trial = trial->earlier) {
            *best_s = trial->outcome.disturbed ? *best_s : fmin(*best_s, trial->outcome.probe_s);
        }
    }
    for (size_t i = 0; i < plan->cases.count; i++) {
        standings[i].best_probe_s = bests_s[plan->cases.items[i].setting];
    }
    free(bests_s);
}

static be_need need_of(const be_plan *plan, const be_case *which, const be_standing *standing) {
    const be_history history = standing->history;
    if (is_out(history)) {
        return BE_FINISHED;
    }
    const size_t spare = be_has_quiet_trials(plan, standing) ? 0 : plan->spare_trials;
    if (history.count < plan->trials + spare) {
        return BE_NEEDS_TRIAL;
    }
    return be_is_traced(plan, which) && history.trace == NULL ? BE_NEEDS_TRACE : BE_FINISHED;
}

bool be_is_unfinished(const be_standing *standing) {
    return standing->need != BE_STOPPED && standing->need != BE_FINISHED;
}

be_standing *be_find_standings(const be_plan *plan, const be_ledger *ledger) {
    be_standing *standings = be_allocate(plan->cases.count, sizeof *standings);
    for (size_t i = 0; i < plan->cases.count; i++) {
        be_history history = be_ledger_find(ledger, plan->cases.items[i].id);
        if (history.trace != NULL && history.trace->outcome.status != BE_CASE_OK &&
            rests_on_trace(plan, &plan->cases.items[i])) {
            history.latest = history.trace;
        }
        standings[i].history = history;
    }
    find_best_probes(plan, standings);
    for (size_t i = 0; i < plan->cases.count; i++) {
        standings[i].need = need_of(plan, &plan->cases.items[i], &standings[i]);
    }
    if (plan->tune > 0) {
        rival *rivals = be_allocate(plan->cases.count, sizeof *rivals);
        for (size_t first = 0; first < plan->cases.count;) {
            first = race_group(plan, first, standings, rivals);
        }
        free(rivals);
    }
    return standings;
}
