/* Which trials a case takes on a busy machine, and which of them its results keep. */
#include "unit.h"

#include "run/runner.h"
#include "run/standing.h"
#include "sweep/sweep.h"

static be_arena arena;

static bool needs_trial(const be_plan *plan, const be_ledger *ledger) {
    be_standing *standings = be_find_standings(plan, ledger);
    const bool needs = be_is_unfinished(&standings[0]);
    free(standings);
    return needs;
}

/* The machine has a letter for each trial: quiet, disturbed, or slow before a better probe was
 * known. Gives the letters of the trials that are kept, how many ran, and any mark. */
static const char *outcome_of(const char *timing, const char *machine) {
    const char *text = be_arena_format(
        &arena, "{workload: matmul, sizes: 8, variants: serial, timing: %s}", timing);
    be_plan plan;
    assert_ok(be_sweep_parse("s.yaml", (be_bytes){be_arena_text(&arena, text), strlen(text)},
                             &(be_sweep_context){.max_threads = 1, .shards = 1}, &plan));
    be_ledger ledger = {0};
    uint32_t taken = 0;
    for (; needs_trial(&plan, &ledger); taken++) {
        assert_true(taken < strlen(machine));
        const be_outcome outcome = {.status = BE_CASE_OK,
                                    .sample_count = 1,
                                    .disturbed = machine[taken] == 'd',
                                    .probe_s = machine[taken] == 's' ? 2 : 1,
                                    .setup_s = machine[taken] == 'q' ? 1 : 9};
        const be_trial trial = {plan.cases.items[0].id,     taken, outcome, "",
                                &(be_sample){.seconds = 1}, NULL};
        assert_true(be_ledger_add(&ledger, &trial));
    }
    be_results results = be_collect_results(&plan, &(be_facts){0}, &ledger);
    const be_record *record = &results.cases.items[0];
    assert_false(results.partial);
    assert_int_equal(record->trials, results.samples.count);
    assert_true(record->disturbed || record->setup_s == 1);
    const char *kept = "";
    for (size_t i = 0; i < results.samples.count; i++) {
        kept = be_arena_format(&arena, "%s%c", kept, machine[results.samples.items[i].trial]);
    }
    kept = be_arena_format(&arena, "%s of %u%s", kept, taken, record->disturbed ? ", marked" : "");
    be_results_free(&results);
    be_ledger_free(&ledger);
    be_plan_free(&plan);
    return kept;
}

static void three_quiet_trials_leave_the_disturbed_ones_out(void **state) {
    (void)state;
    assert_string_equal(outcome_of("{trials: 5}", "qqqqq"), "qqqqq of 5");
    assert_string_equal(outcome_of("{trials: 5}", "dqqdq"), "qqq of 5");
    assert_string_equal(outcome_of("{trials: 5}", "sqqqq"), "qqqq of 5");
    assert_string_equal(outcome_of("{trials: 5}", "dqsdq"), "dqsdq of 5, marked");
    assert_string_equal(outcome_of("{trials: 3}", "qdq"), "qdq of 3, marked");
}

static void spare_trials_are_taken_only_until_enough_are_quiet(void **state) {
    (void)state;
    assert_string_equal(outcome_of("{trials: 3, spare_trials: 4}", "qqq"), "qqq of 3");
    assert_string_equal(outcome_of("{trials: 3, spare_trials: 4}", "sqqdq"), "qqq of 5");
    assert_string_equal(outcome_of("{trials: 5, spare_trials: 4}", "qdqdq"), "qqq of 5");
    assert_string_equal(outcome_of("{trials: 1, spare_trials: 4}", "ddq"), "q of 3");
    assert_string_equal(outcome_of("{trials: 3, spare_trials: 2}", "ddqdq"), "ddqdq of 5, marked");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_quiet_trials_leave_the_disturbed_ones_out),
        cmocka_unit_test(spare_trials_are_taken_only_until_enough_are_quiet),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    be_arena_free(&arena);
    return failed;
}
