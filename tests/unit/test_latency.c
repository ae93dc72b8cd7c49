/* The time of one call and the wait for it, and the break-even that follows from it. */
#include "fixture.h"

static void add_sample(uint16_t trial, be_phase phase, double seconds) {
    BE_PUSH(results.samples,
            (be_sample){.seconds = seconds, .trial = trial, .phase = (uint8_t)phase});
    results.cases.items[results.cases.count - 1].sample_count++;
}

static double latency_s(void) {
    be_analysis_free(&analyses[0]);
    be_analyse(&results, &analyses[0]);
    return analyses[0].entries[results.cases.count - 1].latency.value;
}

static void
without_samples_of_its_own_it_is_what_each_trip_leaves_between_its_copies(void **state) {
    (void)state;
    /* The medians of the three phases would leave 20 - 6 - 2 = 12. */
    static const double seconds[][3] = {{1, 1, 1}, {20, 40, 13}, {1, 30, 6}, {9, 1, 2}};
    ADD_CASE(&results, "cuda", 64, .transfers = "pinned", .status = BE_CASE_SKIPPED)->status =
        BE_CASE_OK;
    for (size_t phase = 0; phase < BE_COUNT(seconds); phase++) {
        for (size_t trip = 0; trip < 3; trip++) {
            add_sample(0, (be_phase)phase, seconds[phase][trip]);
        }
    }
    assert_near(latency_s(), 9);
    add_sample(0, BE_PHASE_LATENCY, 7);
    assert_near(latency_s(), 7);
    assert_holds(report(&be_text_format, CSV), ",made-up,cuda,7,");
}

static void only_a_call_that_was_timed_with_its_wait_is_its_own_latency(void **state) {
    (void)state;
    ADD_CASE(&results, "cuda", 64, .time_s = 2, .timing = "wall");
    assert_near(latency_s(), 2);
    ADD_CASE(&results, "cu_queued", 64, .time_s = 2, .timing = "events");
    assert_true(isnan(latency_s()));
    ADD_CASE(&results, "cu_piped", 64, .time_s = 2, .timing = "wall", .host_operands = true);
    assert_true(isnan(latency_s()));
    ADD_CASE(&results, "serial", 64, .time_s = 2);
    assert_true(isnan(latency_s()));
}

static void add_gpu_case(const char *variant, size_t side, double time_s, double one_call_s) {
    ADD_CASE(&results, variant, side, .time_s = time_s, .timing = "events");
    for (size_t i = 0; i < 6; i++) {
        add_sample(2, BE_PHASE_LATENCY, one_call_s);
    }
}

static void the_break_even_of_one_call_comes_first(void **state) {
    (void)state;
    for (size_t side = 32; side <= 256; side *= 2) {
        ADD_CASE(&results, "openmp", side, .time_s = (double)side);
        add_gpu_case("cuda", side, 50, 200);
    }
    assert_holds(markdown("findings"), "one call and its wait, 128 to 256; kernel alone, 32 to 64");
    assert_holds(markdown("overview"), "| break-even, one call | break-even, queued |");
    assert_holds(markdown("overview"), "| 128 to 256 | 32 to 64 |");
    assert_holds(report(&be_markdown_format, SUMMARY), "| 128 to 256 | 32 to 64 |");
    assert_holds(macros(), "{made-up/cuda/wins-from-one-call}{256}");
    assert_holds(macros(), "{made-up/cuda/wins-from}{64}");
    assert_holds(macros(), "{made-up/cuda/256/speedup-one-call}{1.28}");
    draw(1);
    const char *first = strstr(figure("speedup")->drawing, "break-even: 128 to 256");
    assert_non_null(first);
    assert_holds(first, "kernel alone; break-even: 32 to 64");
}

static void a_baseline_on_the_gpu_waits_too(void **state) {
    (void)state;
    results.baseline = "cublas";
    add_gpu_case("cublas", 64, 4, 12);
    add_gpu_case("cuda", 64, 1, 8);
    assert_holds(macros(), "{made-up/cuda/64/speedup-one-call}{1.50}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(without_samples_of_its_own_it_is_what_each_trip_leaves_between_its_copies),
        FRESH(only_a_call_that_was_timed_with_its_wait_is_its_own_latency),
        FRESH(the_break_even_of_one_call_comes_first),
        FRESH(a_baseline_on_the_gpu_waits_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
