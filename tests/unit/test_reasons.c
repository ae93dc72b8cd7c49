/* Where a speedup comes from, and how many calls repay the copies. */
#include "fixture.h"

#include "analysis/reuse.h"

/* The GPU has 20 times the CPU's bandwidth, and 50 times its FP32 rate. */
static int start_with_ceilings(void **state) {
    static const char *const facts[][2] = {{"ceiling.cpu_bytes_per_s", "1e3"},
                                           {"ceiling.gpu_bytes_per_s", "2e4"},
                                           {"ceiling.cpu_fp32_flops_per_s", "1e4"},
                                           {"ceiling.gpu_fp32_flops_per_s", "5e5"},
                                           {"ceiling.cpu_fp64_flops_per_s", "5e3"},
                                           {"ceiling.gpu_fp64_flops_per_s", "2e5"},
                                           {"ceiling.gpu_tensor_fp64_flops_per_s", "4e5"},
                                           {"ceiling.gpu_tensor_fp16_flops_per_s", "6e6"}};
    start(state);
    for (size_t i = 0; i < BE_COUNT(facts); i++) {
        synthetic_fact(&results, facts[i][0], facts[i][1]);
    }
    return 0;
}

#define MEASURED(test) cmocka_unit_test_setup_teardown(test, start_with_ceilings, finish)

/* Of 1000 bytes. */
static void add_work(const char *workload, const char *precision, double flops, double cpu_s,
                     double gpu_s) {
    for (size_t gpu = 0; gpu < 2; gpu++) {
        be_record *record = ADD_CASE(&results, gpu ? "cuda" : "openmp", 64,
                                     .time_s = gpu ? gpu_s : cpu_s, .precision = precision);
        record->workload = workload;
        record->flops = flops;
        record->bytes = record->footprint_bytes = 1000;
    }
}

static void assert_row(const char *row) {
    assert_holds(markdown("overview"), row);
}

static void the_two_ratios_multiply_to_the_speedup(void **state) {
    (void)state;
    add_work("a", "fp32", 1e3, 4, 0.1);
    add_work("b", "fp32", 1e6, 125, 5);
    add_work("sort", "exact", 0, 100, 0.2);
    assert_row("| a | 40.0x | 20.0x | 2.00x (2.00 to 2.00) | memory | 25% | 50% |");
    assert_row("| b | 25.0x | 50.0x | 0.500x (0.500 to 0.500) | FP32 | 80% | 40% |");
    assert_row("| geometric mean | 31.6x | 31.6x | 1.00x (1.00 to 1.00) |");
    assert_holds(markdown("headline"), "for the 2 that a roofline describes, 31.6x is 31.6x");
    assert_lacks(macros(), "ceiling-ratio-low");
    add_work("c", "fp32", 2e4, 4, 0.1);
    assert_row("| c | 40.0x | 40.0x | 1.00x (1.00 to 1.00) | FP32 / memory |");
}

static void the_ceilings_interval_spans_their_measurements(void **state) {
    (void)state;
    add_work("a", "fp32", 1e3, 4, 0.1);
    BE_PUSH(results.environment, (be_fact){1, "ceiling.cpu_bytes_per_s", "800"});
    BE_PUSH(results.environment, (be_fact){1, "ceiling.gpu_bytes_per_s", "2e4"});
    assert_row("| 20.0x (20.0 to 25.0) | 2.00x (1.60 to 2.00) |");
    results.environment.items[results.environment.count - 2].value = "2000";
    assert_row("| 10.0x (10.0 to 20.0) | 4.00x (2.00 to 4.00) | memory | 12% | 50% |");
    BE_PUSH(results.environment, (be_fact){1, "cpu", "another"});
    assert_row("| 20.0x | 2.00x (2.00 to 2.00) |");
}

static void work_that_no_roofline_describes_is_not_divided(void **state) {
    (void)state;
    add_work("sort", "exact", 0, 10, 0.2);
    add_work("scan", "exact", 1e3, 4, 0.08);
    add_work("quick", "fp32", 1e3, 0.5, 0.1);
    add_work("dense", "fp32", 1e6, 125, 5);
    assert_row("not divided for sort: the work is not in FLOPs");
    assert_row("not divided for quick: some code passes its ceiling");
    assert_holds(macros(), "{overview/scan/efficiency-ratio}{2.50}");
    synthetic_fact(&results, "cpu_cache_bytes", "1000");
    assert_row("not divided for quick, scan and sort: the operands fit a cache");
    assert_holds(macros(), "{overview/divided-workloads}{1}");
    results.environment.count = 0;
    assert_lacks(macros(), "-ratio");
    assert_row("no measured ceiling");
}

static void tensor_cores_stand_apart(void **state) {
    (void)state;
    add_work("matmul", "fp32", 1e6, 200, 4);
    be_record *split = ADD_CASE(&results, "cuda_split", 64, .time_s = 1, .total_s = 2);
    split->unit = "tensor_split";
    split->flops = 1e6;
    split->bytes = 1000;
    assert_holds(macros(), "{overview/best}{50.0}");
    assert_lacks(macros(), "{overview/pinned}");
    assert_lacks(macros(), "{overview/matmul/calls-pinned}");
    assert_row("| cuda_split | 1.00 s | 200x (200 to 200) | 200x | 1.00x (1.00 to 1.00) |");
    assert_holds(macros(), "{models/cuda/matmul/percent}{100}");
    assert_holds(macros(), "{models/cuda_split/matmul/percent}{400}");
    assert_holds(markdown("models"), "Code for tensor cores");
    add_work("slow", "fp64", 1e6, 400, 10);
    add_work("fast", "fp64", 1e6, 400, 4);
    assert_holds(macros(), "{overview/slow/ceiling-ratio}{40.0}");
    assert_holds(macros(), "{overview/fast/bound}{FP64 / FP64 tensor}");
}

static be_estimate calls(bool counts_setup) {
    be_analysis_free(&analyses[0]);
    be_analyse(&results, &analyses[0]);
    return be_calls_to_repay((be_reuse){analyses[0].scopes->groups, BE_WITH_PINNED, counts_setup});
}

static void set_up_counts_on_both_sides_with_the_code_that_suits_the_calls(void **state) {
    (void)state;
    ADD_CASE(&results, "tuned", 64, .time_s = 3);
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 10)->setup_s = 2000;
    assert_true(calls(false).value == 5 && calls(true).value == 1005);
    results.cases.items->setup_s = 1e6;
    assert_true(calls(true).value == 1);
    ADD_CASE(&results, "openmp", 64, .time_s = 21);
    assert_true(calls(false).value == 5 && calls(true).value == 101);
    assert_holds(markdown("overview"), "| matmul | 101 (101 to 101) | 5 |");
    be_draw_figures(&figures, &(be_files){analyses, (const char *[]){"file"}, 1, "openmp"},
                    BE_WORDS("reuse"));
    assert_holds(figure("reuse")->data, "\n101 1.005");
    assert_holds(figure("reuse")->drawing, "matmul: 101");
}

static void the_calls_have_the_interval_of_their_speedup(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 2, .spread = 0.05);
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 100.5);
    const be_estimate found = calls(true);
    const be_estimate cpu = analyses[0].entries->time;
    assert_true(found.value == 100 && found.low == ceil(99.5 / (cpu.high - 1)) &&
                found.high == ceil(99.5 / (cpu.low - 1)));
    ADD_CASE(&results, "close", 64, .time_s = 1.05, .spread = 0.05);
    assert_holds(macros(), "{overview/matmul/calls-pinned-high}{never}");
    ADD_CASE(&results, "tuned", 64, .time_s = 0.5)->setup_s = 1000;
    assert_holds(macros(), "{overview/calls-pinned-most}{never}");
    assert_holds(macros(), "{overview/calls-pinned-one}{0}");
}

static void add_program(const char *variant, double timer_s, double process_s, const char *timing) {
    be_record *record =
        ADD_CASE(&results, variant, 64, .time_s = timer_s, .total_s = process_s, .timing = timing);
    record->backend = "command";
    record->flops = record->bytes = 0;
}

static void a_program_repays_what_its_timer_leaves_out(void **state) {
    (void)state;
    add_program("serial", 3, 5, "own");
    add_program("cuda", 1, 20, "own");
    assert_holds(macros(), "{overview-programs/calls-process-most}{9}");
    assert_lacks(macros(), "-ratio");
    results.cases.count = 0;
    add_program("serial", 5, 5, "process");
    add_program("cuda", 2, 2, "process");
    assert_lacks(macros(), "calls-process");
    assert_holds(markdown("overview"), "would need a CPU and a GPU program, with their own timers");
}

static void each_clock_has_its_own_fastest_program(void **state) {
    (void)state;
    add_program("serial", 8, 12, "own");
    add_program("threaded", 6, 16, "own");
    assert_holds(macros(), "{overview-programs/cpu-process}{0.750}");
    add_program("cuda", 1, 20, "own");
    add_program("cu_lean", 2, 3, "own");
    assert_holds(macros(), "{overview-programs/timer}{6.00}");
    assert_holds(macros(), "{overview-programs/process}{4.00}");
    assert_holds(markdown("overview"), "| serial | 8.00 s | 12.0 s | cu_lean | 2.00 s | 3.00 s |");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MEASURED(the_two_ratios_multiply_to_the_speedup),
        MEASURED(the_ceilings_interval_spans_their_measurements),
        MEASURED(work_that_no_roofline_describes_is_not_divided),
        MEASURED(tensor_cores_stand_apart),
        FRESH(set_up_counts_on_both_sides_with_the_code_that_suits_the_calls),
        FRESH(the_calls_have_the_interval_of_their_speedup),
        FRESH(a_program_repays_what_its_timer_leaves_out),
        FRESH(each_clock_has_its_own_fastest_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
