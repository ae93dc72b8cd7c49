/* Baselines, speedups, rooflines and marks. */
#include "synthetic.h"

#include "analysis/crossing.h"
#include "analysis/headline.h"

static be_results results;
static be_analysis analysis;

static int start(void **state) {
    (void)state;
    results = synthetic_empty();
    return 0;
}

static int finish(void **state) {
    (void)state;
    be_analysis_free(&analysis);
    be_results_free(&results);
    return 0;
}

static const be_measured *analysed(void) {
    be_analyse(&results, &analysis);
    return analysis.entries;
}

static void default_baseline_is_the_fastest_full_precision_cpu_case(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 8);
    ADD_CASE(&results, "openmp", 64, .time_s = 4);
    ADD_CASE(&results, "sloppy", 64, .time_s = 1, .precision = "bf16");
    ADD_CASE(&results, "cuda", 64, .time_s = 0.5, .total_s = 2);
    ADD_CASE(&results, "cublas_tf32", 64, .time_s = 0.1, .precision = "tf32");
    const be_measured *entries = analysed();
    assert_ptr_equal(entries[0].group->baseline, &entries[1]);
    assert_ptr_equal(be_headline_of(analysis.scopes, "").best, &entries[3]);
    assert_near(entries[0].speedup.value, 0.5);
    assert_near(entries[3].speedup.value, 8);
    assert_near(entries[3].speedup_total.value, 2);
    assert_false(be_has_value(entries[0].total));
    assert_false(be_has_value(entries[4].speedup_total));
}

static void single_precision_is_reduced_only_on_doubles(void **state) {
    (void)state;
    ADD_CASE(&results, "floats", 64, .time_s = 1, .type = "double");
    ADD_CASE(&results, "doubles", 64, .time_s = 2, .precision = "fp64");
    ADD_CASE(&results, "floats", 64, .time_s = 1, .type = "float");
    const be_measured *entries = analysed();
    assert_true(entries[0].reduced);
    assert_false(entries[2].reduced);
    assert_ptr_equal(entries[2].group->baseline, &entries[2]);
    assert_ptr_equal(entries[0].group->baseline, &entries[1]);
}

static void named_baseline_serves_with_its_fastest_parameters(void **state) {
    (void)state;
    results.baseline = "openmp";
    ADD_CASE(&results, "openmp", 64, .time_s = 6, .params = "threads=1");
    ADD_CASE(&results, "openmp", 64, .time_s = 3, .params = "threads=2", .spread = 0.1);
    ADD_CASE(&results, "openblas", 64, .time_s = 1);
    const be_measured *entries = analysed();
    assert_near(entries[2].speedup.value, 3);
    assert_true(entries[2].speedup.low < 2.5);
    assert_near(entries[1].speedup.low, 1);
    assert_true(entries[1].best && entries[1].swept && !entries[0].best && !entries[2].swept);
}

static void speedups_stay_within_one_size_cache_and_part(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 10);
    ADD_CASE(&results, "openmp", 64, .time_s = 30, .cache = "cold");
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .cache = "cold");
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .part = 1);
    ADD_CASE(&results, "cuda", 64, .depth = 65, .time_s = 1);
    const be_measured *entries = analysed();
    assert_near(entries[2].speedup.value, 30);
    assert_false(be_has_value(entries[3].speedup));
    assert_false(be_has_value(entries[4].speedup));
}

static void failed_baseline_is_not_replaced(void **state) {
    (void)state;
    results.baseline = "openmp";
    /* Even if a file should hold samples for it. */
    ADD_CASE(&results, "openmp", 64, .time_s = 1)->status = BE_CASE_WRONG;
    ADD_CASE(&results, "serial", 64, .time_s = 2);
    const be_measured *entries = analysed();
    assert_false(be_has_value(entries[0].time));
    assert_false(be_has_value(entries[1].speedup));
}

static void typed_baseline_is_matched_or_refused(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 1);
    ADD_CASE(&results, "serial", 64, .time_s = 2);
    const be_measured *entries = analysed();
    assert_int_equal(be_choose_baseline(&analysis, "Serial"), BE_OK);
    assert_near(entries[0].speedup.value, 2);
    assert_int_equal(be_choose_baseline(&analysis, "opnmp"), BE_INVALID);
    assert_holds(be_last_error(), "did you mean openmp?");
}

static void roofline_takes_the_tighter_ceiling_of_the_right_units(void **state) {
    (void)state;
    synthetic_fact(&results, "ceiling.gpu_bytes_per_s", "1e12");
    synthetic_fact(&results, "ceiling.gpu_fp32_flops_per_s", "1e13");
    synthetic_fact(&results, "ceiling.gpu_tensor_fp16_flops_per_s", "1.2e14");
    /* 2e9 FLOPs and 1.2e7 bytes; then 2000 FLOPs and 1200 bytes. */
    ADD_CASE(&results, "cuda", 1000, .time_s = 4e-4);
    ADD_CASE(&results, "cuda_split", 1000, .time_s = 2e-4)->unit = "tensor_split";
    ADD_CASE(&results, "cuda", 10, .time_s = 1.2e-8);
    ADD_CASE(&results, "cuda_fast", 1000, .time_s = 2e-4 / 1.04);
    ADD_CASE(&results, "cuda_too_fast", 1000, .time_s = 2e-4 / 1.06);
    ADD_CASE(&results, "cuda_tf32", 1000, .time_s = 1, .precision = "tf32");
    ADD_CASE(&results, "cuda_double", 1000, .time_s = 1, .precision = "fp64");
    ADD_CASE(&results, "openmp", 1000, .time_s = 1);
    ADD_CASE(&results, "cuda", 2000, .time_s = 1, .part = 1);
    const be_measured *entries = analysed();
    assert_near(entries[0].roofline, 0.5);
    assert_near(entries[1].roofline, 0.25);
    assert_near(entries[2].roofline, 0.1);
    assert_false(entries[3].marks[BE_MARK_ABOVE_ROOFLINE]);
    assert_true(entries[4].marks[BE_MARK_ABOVE_ROOFLINE]);
    for (size_t i = 5; i < analysis.count; i++) {
        assert_true(isnan(entries[i].roofline));
    }
}

static void each_mark_has_its_own_cause(void **state) {
    (void)state;
    synthetic_fact(&results, "gpu_cache_bytes", "50000");
    synthetic_fact(&results, "ceiling.launch_s", "2e-6");
    ADD_CASE(&results, "cuda", 100, .time_s = 1, .spread = 0.01);
    ADD_CASE(&results, "cuda", 101, .time_s = 1)->sample_count = 6;
    ADD_CASE(&results, "cuda", 102, .time_s = 9e-6)->floor_s = 5e-6;
    ADD_CASE(&results, "cuda", 64, .time_s = 1);
    ADD_CASE(&results, "cuda", 63, .time_s = 5e-6, .cache = "cold", .spread = 0.003);
    ADD_CASE(&results, "cuda", 103, .time_s = 1);
    results.samples.items[results.samples.count - 1].throttled = 1;
    const be_measured *entries = analysed();
    for (size_t i = 0; i < analysis.count; i++) {
        for (size_t mark = 0; mark < BE_MARK_COUNT; mark++) {
            assert_int_equal(entries[i].marks[mark], mark == i && mark != BE_MARK_ABOVE_ROOFLINE);
        }
    }
}

static void a_reason_that_lingers_at_full_speed_is_no_throttling(void **state) {
    (void)state;
    static const double clocks_mhz[] = {1980, 1965, 1785};
    for (size_t i = 0; i < BE_COUNT(clocks_mhz); i++) {
        be_record *record = ADD_CASE(&results, "cuda", 100 + i, .time_s = 1);
        record->clock_mhz = clocks_mhz[i];
        record->throttle = i > 0 ? "power" : "";
    }
    const be_measured *entries = analysed();
    for (size_t i = 0; i < analysis.count; i++) {
        assert_int_equal(entries[i].marks[BE_MARK_THROTTLED], i == 2);
    }
}

static void headline_is_at_the_largest_square_size_with_a_baseline(void **state) {
    (void)state;
    static const size_t shapes[][2] = {{64, 64}, {128, 128}, {128, 9999}};
    for (size_t i = 0; i < BE_COUNT(shapes); i++) {
        ADD_CASE(&results, "openmp", shapes[i][0], shapes[i][1], .time_s = 2);
        ADD_CASE(&results, "cuda", shapes[i][0], shapes[i][1], .time_s = 1);
    }
    ADD_CASE(&results, "cuda", 256, .time_s = 1);
    const be_measured *entries = analysed();
    assert_ptr_equal(be_headline_of(analysis.scopes, "").best, &entries[3]);
}

static void one_small_size_that_happens_to_be_square_is_no_headline(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 32, .time_s = 1);
    ADD_CASE(&results, "openmp", 2048, 32, .time_s = 2);
    const be_measured *entries = analysed();
    assert_ptr_equal(be_headline_of(analysis.scopes, "").best, &entries[1]);
}

static void each_type_and_data_is_a_scope_in_the_sweeps_order(void **state) {
    (void)state;
    static const char *const inputs[][2] = {
        {"float", "banded"}, {"float", "./web.mtx"}, {"double", "banded"}};
    for (size_t i = 0; i < BE_COUNT(inputs); i++) {
        ADD_CASE(&results, "openmp", 64, .time_s = 10.0 * (double)(i + 1), .type = inputs[i][0],
                 .data = inputs[i][1], .precision = i == 2 ? "fp64" : "fp32");
        ADD_CASE(&results, "cuda", 64, .time_s = 2, .type = inputs[i][0], .data = inputs[i][1],
                 .precision = i == 2 ? "fp64" : "fp32");
    }
    const be_measured *entries = analysed();
    assert_int_equal(analysis.scope_count, 3);
    for (size_t i = 0; i < BE_COUNT(inputs); i++) {
        assert_ptr_equal(be_headline_of(&analysis.scopes[i], "").best, &entries[2 * i + 1]);
        assert_near(entries[2 * i + 1].speedup.value, 5.0 * (double)(i + 1));
        assert_true(entries[2 * i].best);
    }
    assert_fails(be_choose_baseline(&analysis, "zzzzzzzz"), BE_INVALID, "openmp, cuda");
    assert_lacks(be_last_error(), "cuda, openmp");
}

static void doubles_have_a_roofline_only_where_memory_is_surely_the_bound(void **state) {
    (void)state;
    synthetic_fact(&results, "ceiling.gpu_bytes_per_s", "1e12");
    synthetic_fact(&results, "ceiling.gpu_fp32_flops_per_s", "1e13");
    /* A third of a FLOP per byte; five, which is below the FP32 ridge; and far above it. */
    ADD_CASE(&results, "cuda", 2, .time_s = 96e-12, .precision = "fp64");
    ADD_CASE(&results, "cuda", 30, .time_s = 1, .precision = "fp64");
    ADD_CASE(&results, "cuda", 1000, .time_s = 1, .precision = "fp64");
    ADD_CASE(&results, "cuda_single", 1000, .time_s = 4e-4, .type = "double");
    const be_measured *entries = analysed();
    assert_near(entries[0].roofline, 0.5);
    assert_true(isnan(entries[1].roofline) && isnan(entries[2].roofline));
    assert_near(entries[3].roofline, 0.5);
}

static void doubles_on_the_cpu_have_their_own_roof(void **state) {
    (void)state;
    synthetic_fact(&results, "ceiling.cpu_bytes_per_s", "1e11");
    synthetic_fact(&results, "ceiling.cpu_fp32_flops_per_s", "2e11");
    synthetic_fact(&results, "ceiling.cpu_fp64_flops_per_s", "1e11");
    ADD_CASE(&results, "openmp", 1000, .time_s = 0.04, .precision = "fp64");
    ADD_CASE(&results, "openmp_single", 1000, .time_s = 0.04);
    const be_measured *entries = analysed();
    assert_near(entries[0].roofline, 0.5);
    assert_near(entries[1].roofline, 0.25);
}

static void doubles_on_the_gpu_have_the_higher_of_two_roofs(void **state) {
    (void)state;
    synthetic_fact(&results, "ceiling.gpu_bytes_per_s", "1e12");
    synthetic_fact(&results, "ceiling.gpu_fp32_flops_per_s", "8e12");
    synthetic_fact(&results, "ceiling.gpu_fp64_flops_per_s", "1e12");
    ADD_CASE(&results, "cuda", 1000, .time_s = 4e-3, .precision = "fp64");
    ADD_CASE(&results, "cuda_single", 1000, .time_s = 4e-3);
    assert_near(analysed()[0].roofline, 0.5);
    be_analysis_free(&analysis);
    synthetic_fact(&results, "ceiling.gpu_tensor_fp64_flops_per_s", "2e12");
    const be_measured *entries = analysed();
    assert_near(entries[0].roofline, 0.25);
    assert_near(entries[1].roofline, 0.0625);
}

static void own_copies_are_marked_and_get_nothing_that_needs_the_kernels_time(void **state) {
    (void)state;
    synthetic_fact(&results, "gpu_cache_bytes", "50000");
    synthetic_fact(&results, "ceiling.gpu_bytes_per_s", "1e12");
    synthetic_fact(&results, "ceiling.gpu_fp32_flops_per_s", "1e13");
    ADD_CASE(&results, "openmp", 64, .time_s = 8);
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 2);
    ADD_CASE(&results, "cuda_whole", 64, .time_s = 2, .host_operands = true);
    const be_measured *plain = &analysed()[1];
    const be_measured *whole = plain + 1;
    assert_true(plain->marks[BE_MARK_IN_CACHE] && !plain->marks[BE_MARK_OWN_COPIES]);
    assert_true(plain->roofline > 0 && be_payoff_calls(plain) == 1);
    assert_true(!whole->marks[BE_MARK_IN_CACHE] && whole->marks[BE_MARK_OWN_COPIES]);
    assert_true(isnan(whole->roofline) && isnan(be_payoff_calls(whole)) && isnan(whole->copy_in_s));
    assert_near(whole->speedup_total.value, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(default_baseline_is_the_fastest_full_precision_cpu_case,
                                        start, finish),
        cmocka_unit_test_setup_teardown(single_precision_is_reduced_only_on_doubles, start, finish),
        cmocka_unit_test_setup_teardown(named_baseline_serves_with_its_fastest_parameters, start,
                                        finish),
        cmocka_unit_test_setup_teardown(speedups_stay_within_one_size_cache_and_part, start,
                                        finish),
        cmocka_unit_test_setup_teardown(failed_baseline_is_not_replaced, start, finish),
        cmocka_unit_test_setup_teardown(typed_baseline_is_matched_or_refused, start, finish),
        cmocka_unit_test_setup_teardown(roofline_takes_the_tighter_ceiling_of_the_right_units,
                                        start, finish),
        cmocka_unit_test_setup_teardown(each_mark_has_its_own_cause, start, finish),
        cmocka_unit_test_setup_teardown(a_reason_that_lingers_at_full_speed_is_no_throttling, start,
                                        finish),
        cmocka_unit_test_setup_teardown(headline_is_at_the_largest_square_size_with_a_baseline,
                                        start, finish),
        cmocka_unit_test_setup_teardown(each_type_and_data_is_a_scope_in_the_sweeps_order, start,
                                        finish),
        cmocka_unit_test_setup_teardown(
            doubles_have_a_roofline_only_where_memory_is_surely_the_bound, start, finish),
        cmocka_unit_test_setup_teardown(one_small_size_that_happens_to_be_square_is_no_headline,
                                        start, finish),
        cmocka_unit_test_setup_teardown(doubles_on_the_cpu_have_their_own_roof, start, finish),
        cmocka_unit_test_setup_teardown(doubles_on_the_gpu_have_the_higher_of_two_roofs, start,
                                        finish),
        cmocka_unit_test_setup_teardown(
            own_copies_are_marked_and_get_nothing_that_needs_the_kernels_time, start, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
