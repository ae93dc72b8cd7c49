/* Verdicts on two runs, and the gate's status. */
#include "synthetic.h"

#include "report/views/changes.h"

/* Frees both. */
static void assert_comparison(be_results *old, be_results *new, be_status status,
                              const char *const *phrases) {
    be_analysis before;
    be_analysis after;
    be_analyse(old, &before);
    be_analyse(new, &after);
    be_document document = {0};
    const be_comparison comparison = be_compare(&document.arena, &before, &after, 0.05);
    assert_int_equal(be_comparison_status(&comparison), status);
    be_build_changes(&document, &comparison);
    synthetic_capture capture;
    be_write_document(synthetic_open(&capture), &document, &be_markdown_format);
    const char *text = synthetic_close(&capture, &document.arena);
    for (; *phrases != NULL; phrases++) {
        if (**phrases == '!') {
            assert_lacks(text, *phrases + 1);
        } else {
            assert_holds(text, *phrases);
        }
    }
    be_document_free(&document);
    be_analysis_free(&before);
    be_analysis_free(&after);
    be_results_free(old);
    be_results_free(new);
}

/* A phrase that starts with ! must be absent. */
#define PHRASES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void verdict_needs_the_whole_interval(void **state) {
    (void)state;
    static const struct {
        be_estimate ratio;
        be_verdict verdict;
    } examples[] = {
        {{1.2, 1.06, 1.3}, BE_VERDICT_SLOWER}, {{1.2, 1.04, 1.3}, BE_VERDICT_UNDECIDED},
        {{0.9, 0.8, 0.95}, BE_VERDICT_FASTER}, {{0.9, 0.8, 0.96}, BE_VERDICT_UNDECIDED},
        {{1.03, 1.02, 1.04}, BE_VERDICT_SAME}, {{1, 0.9, 1.1}, BE_VERDICT_UNDECIDED},
        {{3, NAN, NAN}, BE_VERDICT_UNDECIDED},
    };
    for (size_t i = 0; i < BE_COUNT(examples); i++) {
        assert_int_equal(be_verdict_of(examples[i].ratio, 0.05), examples[i].verdict);
    }
}

static void slowdown_fails_the_gate_whatever_the_order_of_cases(void **state) {
    (void)state;
    be_results old = synthetic_empty();
    be_results new = synthetic_empty();
    ADD_CASE(&old, "cuda", 64, .time_s = 1, .params = "block=8");
    ADD_CASE(&old, "cuda", 64, .time_s = 2, .params = "block=16");
    ADD_CASE(&new, "cuda", 64, .time_s = 2, .params = "block=16");
    ADD_CASE(&new, "cuda", 64, .time_s = 1.2, .params = "block=8");
    assert_comparison(
        &old, &new, BE_WRONG,
        PHRASES("| slower | 64x64x64 | cuda | block=8 | none | 1.00 s | 1.20 s | +20.0% |",
                "1 slower, 0 faster, 0 undecided, 1 same"));
}

static void new_failure_fails_the_gate(void **state) {
    (void)state;
    be_results old = synthetic_empty();
    be_results new = synthetic_empty();
    ADD_CASE(&old, "cuda", 64, .time_s = 1);
    ADD_CASE(&new, "cuda", 64, .status = BE_CASE_CRASHED, .reason = "illegal access");
    assert_comparison(&old, &new, BE_WRONG, PHRASES("| now fails |", "illegal access"));
}

static void other_changes_are_listed_and_pass(void **state) {
    (void)state;
    be_results old = synthetic_empty();
    be_results new = synthetic_empty();
    ADD_CASE(&old, "quicker", 64, .time_s = 2);
    ADD_CASE(&new, "quicker", 64, .time_s = 1);
    ADD_CASE(&old, "mended", 64, .status = BE_CASE_WRONG);
    ADD_CASE(&new, "mended", 64, .time_s = 1);
    ADD_CASE(&old, "cuda", 64, .time_s = 1);
    ADD_CASE(&new, "cuda", 64, .status = BE_CASE_SKIPPED);
    ADD_CASE(&old, "cooled", 64, .time_s = 1);
    ADD_CASE(&new, "cooled", 64, .time_s = 9, .cache = "cold");
    synthetic_fact(&old, "driver", "570");
    synthetic_fact(&new, "driver", "580");
    synthetic_fact(&old, "cpu", "Xeon");
    synthetic_fact(&new, "cpu", "Xeon");
    synthetic_fact(&new, "gpu", "H100");
    synthetic_fact(&old, "ceiling.launch_s", "2e-6");
    synthetic_fact(&new, "ceiling.launch_s", "2.05e-6");
    new.partial = true;
    assert_comparison(&old, &new, BE_OK,
                      PHRASES("1 faster", "1 now skipped, 1 now ok, 1 only in old, 1 only in new",
                              "driver: was 570; is now 580", "gpu: was absent", "!Xeon", "!launch",
                              "new file: These results are partial"));
}

static void gate_that_compared_nothing_does_not_pass(void **state) {
    (void)state;
    be_results old = synthetic_empty();
    be_results new = synthetic_empty();
    ADD_CASE(&old, "cuda", 64, .time_s = 1);
    assert_comparison(&old, &new, BE_INVALID, PHRASES("1 only in old"));
}

static void cases_match_only_within_one_type_and_data(void **state) {
    (void)state;
    be_results old = synthetic_empty();
    be_results new = synthetic_empty();
    ADD_CASE(&old, "cuda", 64, .time_s = 1, .data = "banded", .timing = "events");
    ADD_CASE(&old, "cuda", 64, .time_s = 5, .data = "./web.mtx");
    ADD_CASE(&new, "cuda", 64, .time_s = 9, .data = "banded", .type = "double");
    ADD_CASE(&new, "cuda", 64, .time_s = 5, .data = "./web.mtx", .timing = "wall");
    ADD_CASE(&new, "cuda", 64, .time_s = 1, .data = "banded", .timing = "wall");
    assert_comparison(&old, &new, BE_OK,
                      PHRASES("2 same, 1 only in new", "| same | float | ./web.mtx | 64x64x64 |",
                              "| only in new | double | banded |",
                              "For 1 case, one file has CUDA events"));
}

static void add_threaded(be_results *results, uint32_t threads, const char *more, double time_s) {
    const char *params = be_arena_format(&results->text, "threads=%u %s", threads, more);
    ADD_CASE(results, "openmp", 64, .time_s = time_s, .params = params)->threads = threads;
}

static void max_threads_match_max_and_equal_numbers_still_match(void **state) {
    (void)state;
    be_results old = synthetic_empty();
    be_results new = synthetic_empty();
    synthetic_fact(&old, "cpu_threads", "2");
    synthetic_fact(&new, "cpu_threads", "16");
    add_threaded(&old, 1, "T=1", 16);
    add_threaded(&old, 2, "T=1", 8);
    add_threaded(&old, 2, "T=2", 6);
    add_threaded(&new, 1, "T=1", 16);
    add_threaded(&new, 2, "T=1", 8);
    add_threaded(&new, 4, "T=1", 4);
    add_threaded(&new, 16, "T=2", 3);
    add_threaded(&new, 16, "T=1", 1);
    add_threaded(&new, 16, "T=3", 1);
    assert_comparison(&old, &new, BE_OK,
                      PHRASES("2 faster, 0 undecided, 2 same, 2 only in new",
                              "| threads=16 T=1 (max; was 2) | 8.00 s | 1.00 s |",
                              "| threads=16 T=2 (max; was 2) | 6.00 s | 3.00 s |",
                              "differ in the machine's thread count."));
}

static void another_processor_of_the_same_name_is_noticed(void **state) {
    (void)state;
    const char *const cases[][2] = {{"", "!differ in"},
                                    {"6/207", "!differ in"},
                                    {"6/143", "differ in the CPU's model number."}};
    for (size_t i = 0; i < BE_COUNT(cases); i++) {
        be_results old = synthetic_empty();
        be_results new = synthetic_empty();
        ADD_CASE(&old, "openmp", 64, .time_s = 1);
        ADD_CASE(&new, "openmp", 64, .time_s = 1);
        synthetic_fact(&old, "cpu_model", cases[i][0]);
        synthetic_fact(&new, "cpu_model", "6/207");
        assert_comparison(&old, &new, BE_OK, PHRASES("1 same", cases[i][1]));
    }
}

static void a_shared_card_decides_nothing(void **state) {
    (void)state;
    be_results old = synthetic_empty();
    be_results new = synthetic_empty();
    ADD_CASE(&old, "cuda", 64, .time_s = 1);
    ADD_CASE(&new, "cuda", 64, .time_s = 2)->shared_card = true;
    ADD_CASE(&old, "cublas", 64, .time_s = 2)->shared_card = true;
    ADD_CASE(&new, "cublas", 64, .time_s = 1);
    assert_comparison(&old, &new, BE_OK,
                      PHRASES("0 slower, 0 faster, 2 undecided", "| the card was shared |",
                              "new file: The card was shared", "old file: The card was shared",
                              "!trials"));
}

static void an_impossible_time_is_a_failure_and_no_improvement(void **state) {
    (void)state;
    be_results old = synthetic_empty();
    be_results new = synthetic_empty();
    ADD_CASE(&old, "mine", 64, .time_s = 1e-3)->least_bytes = 1e7;
    ADD_CASE(&new, "mine", 64, .time_s = 1e-9)->least_bytes = 1e7;
    assert_comparison(&old, &new, BE_WRONG, PHRASES("| now fails |", "| impossible |", "0 faster"));
}

/* Trials 5% apart: 15 is the least n for which sqrt(2) * 1.253 * t(n - 1) / sqrt(n) is under 1. */
static void undecided_pairs_say_how_many_trials_would_decide(void **state) {
    (void)state;
    be_results old = synthetic_empty();
    be_results new = synthetic_empty();
    ADD_CASE(&old, "noisy", 64, .time_s = 1, .spread = 0.05);
    ADD_CASE(&new, "noisy", 64, .time_s = 1, .spread = 0.05);
    ADD_CASE(&old, "borderline", 64, .time_s = 1, .spread = 0.05);
    ADD_CASE(&new, "borderline", 64, .time_s = 1.05, .spread = 0.05);
    assert_comparison(
        &old, &new, BE_OK,
        PHRASES("| 15 |", "| over 100 |", "About 15 trials", "1 of 2 undecided cases"));
}

static void changed_conditions_are_named(void **state) {
    (void)state;
    be_results old = synthetic_empty();
    be_results new = synthetic_empty();
    synthetic_fact(&old, "sources_hash", "11");
    synthetic_fact(&new, "sources_hash", "22");
    synthetic_fact(&new, "gpu_settings", "CUDA_LAUNCH_BLOCKING=1");
    synthetic_fact(&new, "library_settings", "CUDA_VISIBLE_DEVICES=3");
    synthetic_fact(&old, "compiler.mine", "gcc");
    synthetic_fact(&new, "compiler.mine", "clang");
    assert_comparison(&old, &new, BE_INVALID,
                      PHRASES("differ in a linked library or a source file, the GPU's settings and "
                              "the compiler or flags of mine.",
                              "compiler.mine: was gcc; is now clang"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdict_needs_the_whole_interval),
        cmocka_unit_test(slowdown_fails_the_gate_whatever_the_order_of_cases),
        cmocka_unit_test(new_failure_fails_the_gate),
        cmocka_unit_test(other_changes_are_listed_and_pass),
        cmocka_unit_test(gate_that_compared_nothing_does_not_pass),
        cmocka_unit_test(cases_match_only_within_one_type_and_data),
        cmocka_unit_test(max_threads_match_max_and_equal_numbers_still_match),
        cmocka_unit_test(another_processor_of_the_same_name_is_noticed),
        cmocka_unit_test(a_shared_card_decides_nothing),
        cmocka_unit_test(an_impossible_time_is_a_failure_and_no_improvement),
        cmocka_unit_test(undecided_pairs_say_how_many_trials_would_decide),
        cmocka_unit_test(changed_conditions_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
