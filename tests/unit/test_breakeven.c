/* Break-even brackets, pay-off counts and refinement. */
#include "synthetic.h"

#include "analysis/refine.h"
#include "report/words.h"

/* At 32, 64, 128 and so on the GPU loses (L), ties (T), wins (W) or crashes (X). */
static be_results contests(const char *outcomes) {
    be_results results = synthetic_empty();
    for (size_t i = 0; outcomes[i] != '\0'; i++) {
        ADD_CASE(&results, "openmp", (size_t)32 << i, .time_s = 1, .spread = 0.02);
        ADD_CASE(&results, "cuda", (size_t)32 << i,
                 .time_s = outcomes[i] == 'L'   ? 1.1
                           : outcomes[i] == 'T' ? 0.98
                                                : 0.9,
                 .status = outcomes[i] == 'X' ? BE_CASE_CRASHED : BE_CASE_OK);
    }
    return results;
}

/* Of the second variant. */
static void assert_bracket(const be_results *results, be_charge charge, const char *expected) {
    be_analysis analysis;
    be_analyse(results, &analysis);
    const be_crossing crossing = be_find_crossing(&analysis.scopes[0].series[1], charge);
    assert_string_equal(be_say_crossing(&analysis.arena, &crossing), expected);
    be_analysis_free(&analysis);
}

static void bracket_respects_intervals_and_later_losses(void **state) {
    (void)state;
    static const char *const examples[][2] = {
        {"LLWW", "64 to 128"},
        {"LTTW", "32 to 256"},
        {"LWLW", "128 to 256"},
        {"LWTW", "32 to 256"},
        {"LXWW", "32 to 128"},
        {"WWW", "at most 32"},
        {"TWW", "at most 64"},
        {"LTL", "never in this range"},
        {"LWWL", "no lasting win (last at 128)"},
        {"LLT", "undecided above 64"},
        {"LWT", "undecided (last win at 64)"},
        {"TT", "undecided"},
        {"XX", ""},
    };
    for (size_t i = 0; i < BE_COUNT(examples); i++) {
        be_results results = contests(examples[i][0]);
        assert_bracket(&results, BE_KERNEL_ALONE, examples[i][1]);
        assert_bracket(&results, BE_WITH_PINNED, "");
        be_results_free(&results);
    }
}

static void without_an_interval_it_takes_a_factor_of_two(void **state) {
    (void)state;
    assert_int_equal(be_contest_of((be_estimate){1.9, NAN, NAN}), BE_TIES);
    assert_int_equal(be_contest_of((be_estimate){2.1, NAN, NAN}), BE_WINS);
    assert_int_equal(be_contest_of((be_estimate){0.4, NAN, NAN}), BE_LOSES);
}

static void other_shapes_count_only_without_two_squares(void **state) {
    (void)state;
    static const char *const examples[][2] = {{"LW", "32 to 64"},
                                              {"W", "no lasting win (last at 32)"}};
    for (size_t i = 0; i < BE_COUNT(examples); i++) {
        be_results results = contests(examples[i][0]);
        ADD_CASE(&results, "openmp", 8, 99999, .time_s = 1);
        ADD_CASE(&results, "cuda", 8, 99999, .time_s = 2);
        assert_bracket(&results, BE_KERNEL_ALONE, examples[i][1]);
        be_results_free(&results);
    }
}

/* The GPU breaks even at a side of 100 alone, 300 with pinned copies and 700 with pageable. */
static void add_smooth_size(be_results *results, size_t side) {
    ADD_CASE(results, "openmp", side, .time_s = (double)side + 0.01);
    ADD_CASE(results, "cuda", side, .time_s = 100, .total_s = 300);
    ADD_CASE(results, "cuda", side, .time_s = 100, .total_s = 700, .transfers = "pageable");
}

static be_results smooth(void) {
    be_results results = synthetic_empty();
    for (size_t side = 32; side <= 1024; side *= 2) {
        add_smooth_size(&results, side);
    }
    return results;
}

static void each_kind_of_transfer_has_its_own_bracket(void **state) {
    (void)state;
    be_results results = smooth();
    assert_bracket(&results, BE_KERNEL_ALONE, "64 to 128");
    assert_bracket(&results, BE_WITH_PINNED, "256 to 512");
    assert_bracket(&results, BE_WITH_PAGEABLE, "512 to 1024");
    be_results_free(&results);
}

static void payoff_is_the_fewest_calls_that_win(void **state) {
    (void)state;
    be_results results = synthetic_empty();
    ADD_CASE(&results, "openmp", 64, .time_s = 3);
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 2);
    ADD_CASE(&results, "cuda_level_at_five", 64, .time_s = 1, .total_s = 11);
    ADD_CASE(&results, "cuda_slow", 64, .time_s = 4, .total_s = 5);
    be_analysis analysis;
    be_analyse(&results, &analysis);
    assert_near(be_payoff_calls(&analysis.entries[1]), 1);
    assert_near(be_payoff_calls(&analysis.entries[2]), 6);
    assert_true(isnan(be_payoff_calls(&analysis.entries[3])));
    be_analysis_free(&analysis);
    be_results_free(&results);
}

static void refining_ends_with_narrow_brackets(void **state) {
    (void)state;
    be_results results = smooth();
    size_t extents[8];
    assert_int_equal(be_refine_extents(&results, 0.1, extents, 1), 1);
    size_t rounds = 0;
    for (size_t count; (count = be_refine_extents(&results, 0.1, extents, 8)) > 0; rounds++) {
        assert_in_range(rounds, 0, 4);
        for (size_t i = 0; i < count; i++) {
            add_smooth_size(&results, extents[i]);
        }
    }
    assert_bracket(&results, BE_KERNEL_ALONE, "96 to 104");
    assert_bracket(&results, BE_WITH_PINNED, "288 to 304");
    assert_bracket(&results, BE_WITH_PAGEABLE, "640 to 704");
    be_results_free(&results);
}

static void refining_leaves_noise_and_measured_sizes_alone(void **state) {
    (void)state;
    size_t extents[8];
    be_results results = contests("LTTW");
    assert_int_equal(be_refine_extents(&results, 0.1, extents, 8), 2);
    assert_int_equal(extents[0], 48);
    assert_int_equal(extents[1], 192);
    ADD_CASE(&results, "cuda", 48, .status = BE_CASE_SKIPPED);
    ADD_CASE(&results, "cuda", 192, .status = BE_CASE_SKIPPED);
    assert_int_equal(be_refine_extents(&results, 0.1, extents, 8), 0);
    be_results_free(&results);

    results = contests("LLL");
    assert_int_equal(be_refine_extents(&results, 0.1, extents, 8), 0);
    be_results_free(&results);
}

static void refining_looks_at_each_type_and_data_by_itself(void **state) {
    (void)state;
    size_t extents[8];
    be_results results = contests("LW");
    /* A file that happens to have the size that the bracket needs, and another type that never
     * wins. */
    ADD_CASE(&results, "cuda", 48, .time_s = 1, .data = "./web.mtx");
    for (size_t side = 32; side <= 64; side *= 2) {
        ADD_CASE(&results, "openmp", side, .time_s = 0.1, .precision = "fp64");
        ADD_CASE(&results, "cuda", side, .time_s = 1, .precision = "fp64");
    }
    assert_bracket(&results, BE_KERNEL_ALONE, "32 to 64");
    assert_int_equal(be_refine_extents(&results, 0.1, extents, 8), 1);
    assert_int_equal(extents[0], 48);
    be_results_free(&results);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bracket_respects_intervals_and_later_losses),
        cmocka_unit_test(without_an_interval_it_takes_a_factor_of_two),
        cmocka_unit_test(other_shapes_count_only_without_two_squares),
        cmocka_unit_test(each_kind_of_transfer_has_its_own_bracket),
        cmocka_unit_test(payoff_is_the_fewest_calls_that_win),
        cmocka_unit_test(refining_ends_with_narrow_brackets),
        cmocka_unit_test(refining_leaves_noise_and_measured_sizes_alone),
        cmocka_unit_test(refining_looks_at_each_type_and_data_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
