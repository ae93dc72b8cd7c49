/* What the overview sets against what, and what it takes into its means. */
#include "fixture.h"

static be_results second;

static int start_study(void **state) {
    second = synthetic_empty();
    return start(state);
}

static int finish_study(void **state) {
    be_results_free(&second);
    return finish(state);
}

#define STUDY(test) cmocka_unit_test_setup_teardown(test, start_study, finish_study)

static const char *study(int what) {
    be_analysis both[2];
    be_analyse(&results, &both[0]);
    be_analyse(&second, &both[1]);
    const char *text = report_of_files(
        &(be_files){both, (const char *[]){"one", "two"}, 2, "openmp"}, &be_markdown_format, what);
    be_analysis_free(&both[0]);
    be_analysis_free(&both[1]);
    return text;
}

static void assert_warned(const char *words) {
    assert_holds(study(section("overview")), words);
    assert_holds(study(MACROS), words);
}

static void add_scan(const char *variant, double time_s) {
    ADD_CASE(&second, variant, 64, .time_s = time_s,
             .status = time_s > 0 ? BE_CASE_OK : BE_CASE_SKIPPED)
        ->workload = "scan";
}

static void code_without_a_rival_puts_no_1x_into_the_mean(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 36);
    ADD_CASE(&results, "openmp", 64, .time_s = 4);
    ADD_CASE(&results, "tuned", 64, .time_s = 1);
    add_scan("serial", 1);
    add_scan("cuda", 0);
    add_scan("tuned", 0);
    assert_holds(study(MACROS), "{overview/best-over-serial}{36.0}");
    assert_warned("Nothing can be compared for scan");
    add_scan("openmp", 0.25);
    assert_holds(study(MACROS), "{overview/best-over-serial}{12.0}");
    assert_holds(study(MACROS), "{overview/best-over-plain}{4.00}");
    assert_warned("\"best over plain\" covers 1.");
    add_scan("slower", 0.5);
    assert_holds(study(MACROS), "{overview/best-over-plain}{2.00}");
}

static void of_two_runs_the_newer_is_used_and_both_are_named(void **state) {
    (void)state;
    synthetic_fact(&results, "date", "2027-01-01T10:00:00Z");
    synthetic_fact(&second, "date", "2027-01-01T10:00:01Z");
    second.name = "edited";
    ADD_CASE(&results, "serial", 64, .time_s = 8);
    ADD_CASE(&results, "mine", 64, .time_s = 4);
    ADD_CASE(&second, "serial", 64, .time_s = 8);
    ADD_CASE(&second, "mine", 64, .time_s = 1);
    assert_holds(study(MACROS), "{overview/best-over-serial}{8.00}");
    assert_warned("takes matmul from the file two, and passes over one.");
    ADD_CASE(&results, "openmp", 64, .time_s = 6);
    assert_warned("takes matmul from the file one, and passes over two.");
    second.name = results.name;
    assert_warned("takes matmul from the file two, and passes over one.");
    results.environment.items[0].value = "2027-01-02T00:00:00Z";
    assert_holds(study(MACROS), "{overview/best-over-serial}{2.00}");
}

static void there_is_no_mean_across_machines(void **state) {
    (void)state;
    synthetic_fact(&results, "cpu_threads", "2");
    synthetic_fact(&results, "gpu", "H100");
    synthetic_fact(&second, "cpu_threads", "2");
    ADD_CASE(&results, "serial", 64, .time_s = 8);
    ADD_CASE(&results, "mine", 64, .time_s = 1);
    add_scan("serial", 2);
    add_scan("mine", 1);
    assert_holds(study(MACROS), "{overview/best-over-serial}{4.00}");
    second.environment.items[0].value = "1";
    assert_warned("from different machines");
    assert_lacks(study(MACROS), "{overview/best-over-serial}");
    assert_holds(study(MACROS), "{overview/scan/best-over-serial}{2.00}");
    assert_lacks(study(section("overview")), "geometric mean");
}

static void each_column_holds_only_its_own_way_of_copying(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 12);
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 3, .transfers = "staged");
    assert_holds(macros(), "{overview/staged}{4.00}");
    assert_lacks(macros(), "pageable");
    assert_lacks(markdown("overview"), "pageable copies");
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 6, .transfers = "pageable");
    ADD_CASE(&results, "cu_piped", 64, .time_s = 2, .host_operands = true, .transfers = "pageable");
    assert_holds(macros(), "{overview/pageable}{2.00}");
}

static void add_offload(const char *variant, double time_s) {
    be_record *record = ADD_CASE(&results, "cu", 64, .time_s = time_s);
    record->variant = variant;
    record->backend = "offload";
}

static void tuned_offload_meets_cufft(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 100);
    ADD_CASE(&results, "cu", 64, .time_s = 2)->variant = "cufft";
    add_offload("openmp_target_tuned", 8);
    assert_holds(macros(), "{overview/offload}{0.250}");
}

static void offload_meets_only_cuda_code_of_its_own_kind(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 100);
    ADD_CASE(&results, "cuda_tuned", 64, .time_s = 2);
    ADD_CASE(&results, "cuda_split", 64, .time_s = 1)->unit = "tensor_split";
    add_offload("openmp_target", 20);
    assert_lacks(macros(), "overview/offload");
    assert_lacks(markdown("overview"), "ffload");
    ADD_CASE(&results, "cuda_naive", 64, .time_s = 10);
    add_offload("openmp_target_tuned", 8);
    assert_holds(macros(), "{overview/offload}{0.250}");
    assert_holds(macros(), "{overview/offload-plain}{0.500}");
    synthetic_fact(&results, "compiler.mine", "gcc");
    synthetic_fact(&results, "compiler.cu_mine", "nvcc");
    add_offload("mine", 5);
    assert_holds(macros(), "{overview/offload}{0.250}");
    ADD_CASE(&results, "cu_mine", 64, .time_s = 4);
    assert_holds(markdown("overview"), "mine over cu_mine and openmp_target over cuda_naive");
    add_offload("openmp_target_clang", 12.5);
    assert_holds(macros(), "{overview/offload-gcc}{0.500}");
    assert_holds(macros(), "{overview/offload-clang}{0.800}");
    assert_holds(macros(), "{overview/offload-plain}{0.800}");
}

static void offload_at_another_size_says_so_wherever_it_stands(void **state) {
    (void)state;
    ADD_CASE(&results, "cuda_tuned", 64, .time_s = 2);
    add_offload("openmp_target_tuned", 8);
    ADD_CASE(&results, "openmp", 128, .time_s = 100);
    ADD_CASE(&results, "cuda_tuned", 128, .time_s = 10);
    const char *const words = "Offload is compared for matmul at 64.";
    assert_holds(markdown("overview"), words);
    assert_holds(markdown("headline"), words);
    be_analyse(&results, analyses);
    be_draw_figures(&figures, &(be_files){analyses, (const char *[]){"one"}, 1, "openmp"},
                    BE_WORDS("overview"));
    assert_holds(figure("overview")->caption, words);
}

static void add_pair(const char *workload, double cpu_s, double total_s) {
    ADD_CASE(&results, "openmp", 64, .time_s = cpu_s)->workload = workload;
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = total_s)->workload = workload;
}

static void the_median_and_the_worst_stand_beside_the_mean(void **state) {
    (void)state;
    add_pair("a", 4, 2);
    add_pair("b", 2, 4.5);
    add_pair("c", 64, 2);
    static const char *const keys[] = {"best}{8.00}",
                                       "best-median}{4.00}",
                                       "best-median-high}{4.00}",
                                       "best-worst}{2.00}",
                                       "best-worst-workload}{b}",
                                       "calls-pinned-one}{2}",
                                       "calls-pinned-most-low}{4}",
                                       "calls-pinned-most-workload}{b}"};
    for (size_t i = 0; i < BE_COUNT(keys); i++) {
        assert_holds(macros(), be_join(&arena, "{overview/", "", keys[i]));
    }
    assert_holds(markdown("overview"), "| median | | 4.00x (4.00 to 4.00) |");
    assert_holds(markdown("headline"), "in 2 of 3; the most calls needed: 4, for b");
}

static void plain_code_that_is_the_best_is_shown_once(void **state) {
    (void)state;
    add_pair("a", 4, 2);
    assert_holds(macros(), "{overview/plain}{4.00}");
    assert_lacks(markdown("overview"), "over plain");
    assert_lacks(markdown("headline"), "plain");
    add_pair("b", 16, 2);
    ADD_CASE(&results, "tuned", 64, .time_s = 9)->workload = "b";
    assert_holds(markdown("overview"), "| a | 64 | plain is best | 4.00x");
    assert_holds(markdown("overview"), "| geometric mean | | 8.00x (8.00 to 8.00) | 6.00x");
}

static void the_cores_and_the_times_are_stated(void **state) {
    (void)state;
    synthetic_fact(&results, "cpu_cores", "8");
    add_pair("a", 4, 2);
    results.cases.items->threads = 16;
    assert_holds(markdown("overview"), "| a | openmp | 16 | 4.00 s | cuda | 1.00 s |");
    assert_holds(markdown("headline"), "16 threads on 8 cores");
    results.cases.items->threads_seen = 4;
    assert_holds(macros(), "{overview/cores}{4}");
}

static void the_row_is_warm_and_has_the_cold_speedup_beside_it(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 60, .cache = "cold");
    ADD_CASE(&results, "cuda", 64, .time_s = 2, .total_s = 3, .cache = "cold");
    assert_holds(markdown("overview"), "with a cold cache");
    ADD_CASE(&results, "tuned", 64, .time_s = 8);
    ADD_CASE(&results, "cuda", 64, .time_s = 1);
    assert_holds(macros(), "{overview/best}{8.00}");
    assert_lacks(macros(), "{overview/cold}"); /* the plain loop would stand in for `tuned` */
    ADD_CASE(&results, "tuned", 64, .time_s = 20, .cache = "cold");
    assert_holds(markdown("overview"), "| 8.00x (8.00 to 8.00) | 10.0x (10.0 to 10.0) |");
    assert_holds(markdown("overview"), "with a warm cache unless it says cold");
    assert_holds(markdown("headline"), "with a warm cache, and");
    ADD_CASE(&results, "openmp", 64, .time_s = 60, .cache = "cold")->workload = "scan";
    ADD_CASE(&results, "cuda", 64, .time_s = 2, .cache = "cold")->workload = "scan";
    assert_holds(markdown("headline"), "with a warm or a cold cache");
}

static void level_code_gives_the_cold_speedup_if_the_leader_did_not_run_cold(void **state) {
    (void)state;
    ADD_CASE(&results, "tuned", 64, .time_s = 20, .cache = "cold");
    ADD_CASE(&results, "cuda", 64, .time_s = 2, .cache = "cold");
    ADD_CASE(&results, "tuned", 64, .time_s = 10.4);
    ADD_CASE(&results, "openmp", 64, .time_s = 10);
    ADD_CASE(&results, "cuda", 64, .time_s = 1.04);
    ADD_CASE(&results, "cub", 64, .time_s = 1, .total_s = 3);
    assert_holds(macros(), "{overview/cold}{10.0}");
    ADD_CASE(&results, "mkl", 64, .time_s = 9.8);
    assert_lacks(macros(), "{overview/cold}");
}

static void a_size_at_which_the_best_code_failed_is_passed_over(void **state) {
    (void)state;
    for (size_t side = 64; side <= 128; side *= 2) {
        ADD_CASE(&results, "openmp", side, .time_s = 100);
        ADD_CASE(&results, "cuda", side, .time_s = 1);
    }
    ADD_CASE(&results, "tuned", 64, .time_s = 10);
    ADD_CASE(&results, "cuda_split", 64, .time_s = 0.5)->unit = "tensor_split";
    assert_holds(macros(), "{overview/matmul/size}{128}");
    ADD_CASE(&results, "tuned", 128, .status = BE_CASE_TIMEOUT);
    assert_holds(macros(), "{overview/best}{10.0}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDY(code_without_a_rival_puts_no_1x_into_the_mean),
        STUDY(of_two_runs_the_newer_is_used_and_both_are_named),
        STUDY(there_is_no_mean_across_machines),
        STUDY(each_column_holds_only_its_own_way_of_copying),
        STUDY(tuned_offload_meets_cufft),
        STUDY(offload_at_another_size_says_so_wherever_it_stands),
        STUDY(the_median_and_the_worst_stand_beside_the_mean),
        STUDY(plain_code_that_is_the_best_is_shown_once),
        STUDY(the_cores_and_the_times_are_stated),
        STUDY(the_row_is_warm_and_has_the_cold_speedup_beside_it),
        STUDY(level_code_gives_the_cold_speedup_if_the_leader_did_not_run_cold),
        STUDY(a_size_at_which_the_best_code_failed_is_passed_over),
        STUDY(offload_meets_only_cuda_code_of_its_own_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
