/* Medians and intervals: worked examples, and how often the intervals hold the truth. */
#include "synthetic.h"

#include <stdlib.h>

#include "analysis/comparison.h"
#include "support/random.h"

enum { RUNS = 2000 };

static be_estimate time_of(const double *seconds, size_t trials, size_t each) {
    be_sample *samples = be_allocate(trials * each, sizeof *samples);
    for (size_t i = 0; i < trials * each; i++) {
        samples[i] = (be_sample){.seconds = seconds[i], .trial = (uint16_t)(i / each)};
    }
    const be_estimate time = be_estimate_phase(samples, trials * each, BE_PHASE_KERNEL).time;
    free(samples);
    return time;
}

static void time_is_the_median_of_trial_medians(void **state) {
    (void)state;
    /* The median of all nine samples is 5. */
    assert_near(time_of((const double[]){1, 2, 9, 3, 4, 9, 5, 6, 9}, 3, 3).value, 4);
}

static void interval_is_students_on_the_logarithms(void **state) {
    (void)state;
    /* The logarithms are -0.1, 0 and 0.1, so the half width is 4.303 * 0.1 / sqrt(3). */
    const be_estimate time = time_of((const double[]){exp(-0.1), 1, exp(0.1)}, 3, 1);
    assert_near(time.low, exp(-0.248434));
    assert_near(time.high, exp(0.248434));
}

static void trials_that_agree_by_luck_keep_their_own_spread(void **state) {
    (void)state;
    const be_estimate time = time_of((const double[]){1, 2, 2, 2, 2, 4, 1, 2, 2, 2, 2, 4}, 2, 6);
    assert_near(time.low, 2 / pow(2, sqrt(0.5)));
    assert_near(time.high, 2 * pow(2, sqrt(0.5)));
}

static void one_trial_needs_six_samples_for_an_interval(void **state) {
    (void)state;
    static const double seconds[] = {1, 2, 3, 4, 5, 6};
    assert_near(time_of(seconds, 1, 5).value, 3);
    assert_false(be_has_interval(time_of(seconds, 1, 5)));
    assert_near(time_of(seconds, 1, 6).low, 1);
    assert_near(time_of(seconds, 1, 6).high, 6);
    const be_estimate ratio = be_estimate_ratio(time_of(seconds, 1, 1), time_of(seconds, 1, 6));
    assert_near(ratio.value, 1 / 3.5);
    assert_false(be_has_interval(ratio));
}

static void impossible_samples_give_no_time(void **state) {
    (void)state;
    assert_false(be_has_value(time_of((const double[]){0, -1, NAN, INFINITY}, 2, 2)));
    assert_false(be_has_value(be_estimate_ratio((be_estimate){1e300, 1e300, 1e300},
                                                (be_estimate){1e-300, 1e-300, 1e-300})));
}

static void ratio_joins_the_opposite_ends(void **state) {
    (void)state;
    const be_estimate ratio = be_estimate_ratio((be_estimate){10, 10 * exp(-0.3), 10},
                                                (be_estimate){2, 2 * exp(-0.1), 2 * exp(0.4)});
    assert_near(ratio.value, 5);
    assert_near(ratio.low, 5 * exp(-0.5));
    assert_near(ratio.high, 5 * exp(0.1));
}

static void student_quantiles_match_the_tables(void **state) {
    (void)state;
    static const double known[][2] = {{2, 4.303}, {9, 2.262}, {20, 2.086}, {1000, 1.962}};
    for (size_t i = 0; i < BE_COUNT(known); i++) {
        assert_true(fabs(be_student_t((size_t)known[i][0]) - known[i][1]) < 1e-3);
    }
}

typedef struct {
    size_t trials, samples;
    double drift;      /* of a trial's median, on the logarithmic scale */
    bool skewed_drift; /* mostly fast trials and some slow ones */
} setting;

static double normal(uint64_t *seed) {
    const double radius = sqrt(-2 * log(1 - be_random_unit(seed)));
    return radius * cos(2 * M_PI * be_random_unit(seed));
}

/* Exponential, moved so that its median is 0. */
static double skewed(uint64_t *seed) {
    return -log(1 - be_random_unit(seed)) - M_LN2;
}

static be_estimate simulate(const setting *run, double truth, uint64_t *seed) {
    double *seconds = be_allocate(run->trials * run->samples, sizeof *seconds);
    for (size_t i = 0; i < run->trials; i++) {
        const double drift = run->drift * (run->skewed_drift ? skewed(seed) : normal(seed));
        for (size_t j = 0; j < run->samples; j++) {
            seconds[i * run->samples + j] = truth * exp(drift + 0.05 * skewed(seed));
        }
    }
    const be_estimate time = time_of(seconds, run->trials, run->samples);
    free(seconds);
    return time;
}

static bool covers(be_estimate estimate, double truth) {
    return estimate.low <= truth && truth <= estimate.high;
}

static void intervals_cover_the_truth(void **state) {
    (void)state;
    static const setting settings[] = {
        {1, 30, 0, false},     {2, 30, 0.03, false}, {3, 1, 0.03, false}, {3, 30, 0, false},
        {3, 30, 0.03, false},  {3, 30, 0.2, false},  {3, 30, 0.05, true}, {5, 30, 0.05, true},
        {10, 10, 0.03, false}, {30, 10, 0.1, true},
    };
    uint64_t seed = 1;
    for (const setting *run = settings; run < settings + BE_COUNT(settings); run++) {
        size_t times = 0;
        size_t speedups = 0;
        for (size_t i = 0; i < RUNS; i++) {
            const be_estimate baseline = simulate(run, 3e-3, &seed);
            /* A noisy CPU beside a steady GPU is the hardest case, as nothing else pads it. */
            const setting steady = {run->trials, run->samples, 0, false};
            const be_estimate other = simulate(i % 2 == 0 ? run : &steady, 2e-5, &seed);
            times += covers(baseline, 3e-3);
            speedups += covers(be_estimate_ratio(baseline, other), 150);
        }
        print_message("%2zu trials of %2zu, %s drift %2.0f%%: times %.1f%%, speedups %.1f%%\n",
                      run->trials, run->samples, run->skewed_drift ? "skewed" : "normal",
                      100 * run->drift, 100.0 * (double)times / RUNS,
                      100.0 * (double)speedups / RUNS);
        assert_in_range(times, RUNS * 9 / 10, RUNS - 1);
        assert_in_range(speedups, RUNS * 9 / 10, RUNS);
    }
}

static void repeats_are_seldom_called_changed_and_slowdowns_are_found(void **state) {
    (void)state;
    const setting noisy = {3, 30, 0.1, true};
    const setting steady = {3, 30, 0.005, false};
    uint64_t seed = 2;
    size_t false_alarms = 0;
    size_t found = 0;
    for (size_t i = 0; i < RUNS; i++) {
        const be_estimate noisy_before = simulate(&noisy, 1, &seed);
        const be_verdict repeat =
            be_verdict_of(be_estimate_ratio(simulate(&noisy, 1, &seed), noisy_before), 0.05);
        false_alarms += repeat == BE_VERDICT_SLOWER || repeat == BE_VERDICT_FASTER;
        const be_estimate before = simulate(&steady, 1, &seed);
        found += be_verdict_of(be_estimate_ratio(simulate(&steady, 1.2, &seed), before), 0.05) ==
                 BE_VERDICT_SLOWER;
    }
    print_message("of %d: %zu false alarms, %zu slowdowns found\n", RUNS, false_alarms, found);
    assert_in_range(false_alarms, 0, RUNS / 20);
    assert_in_range(found, RUNS * 95 / 100, RUNS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_is_the_median_of_trial_medians),
        cmocka_unit_test(interval_is_students_on_the_logarithms),
        cmocka_unit_test(trials_that_agree_by_luck_keep_their_own_spread),
        cmocka_unit_test(one_trial_needs_six_samples_for_an_interval),
        cmocka_unit_test(impossible_samples_give_no_time),
        cmocka_unit_test(ratio_joins_the_opposite_ends),
        cmocka_unit_test(student_quantiles_match_the_tables),
        cmocka_unit_test(intervals_cover_the_truth),
        cmocka_unit_test(repeats_are_seldom_called_changed_and_slowdowns_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
