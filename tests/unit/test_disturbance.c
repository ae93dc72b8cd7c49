/* What counts as a busy machine, and what does not. */
#include "unit.h"

#include <math.h>

#include "model/disturbance.h"

enum { MOST_THREADS = 4, ANY_CPU = -1 };
static const double SPAN_S = 0.1, PROBE_S = 6e-6;

/* One take of a tenth of a second, on two CPUs. */
typedef struct {
    const char *name;
    be_disturbance verdict;
    struct {
        double ran_s, waited_s, turns;
        int cpu;
    } threads[MOST_THREADS];
    double ended_s, throttled_s, stolen_s[3];
    bool beyond_quota;
    double gap_s, slower; /* of a probe of 20 ms */
} example;

static const example examples[] = {
    {"quiet", BE_UNDISTURBED, {{0.1, 1e-4, 3, 0}, {0.1, 0, 1, 1}}},
    {"one short turn of another", BE_UNDISTURBED, {{0.096, 0.004, 2, 0}}},
    {"a busy loop", BE_INTERRUPTED, {{0.1, 0, 1, 0}, {0.05, 0.05, 16, 1}}},
    {"a busy loop beside one unpinned thread", BE_INTERRUPTED, {{0.05, 0.05, 16, ANY_CPU}}},
    {"code that sleeps", BE_UNDISTURBED, {{0.001, 1e-4, 5, 0}}},
    {"code that naps often", BE_UNDISTURBED, {{0.02, 0.03, 1500, 0}}},
    {"that beside a busy loop", BE_INTERRUPTED, {{0.02, 0.06, 900, 0}}, .gap_s = 0.01},
    {"three threads on two CPUs",
     BE_UNDISTURBED,
     {{0.05, 0.05, 20, 0}, {0.05, 0, 20, 1}, {0.05, 0.05, 20, 0}}},
    {"those beside a busy loop",
     BE_INTERRUPTED,
     {{0.033, 0.067, 20, 0}, {0.03, 0, 20, 1}, {0.033, 0.067, 20, 0}}},
    {"threads that end", BE_UNDISTURBED, {{0.02, 0.07, 30, ANY_CPU}}, .ended_s = 0.16},
    {"threads that end, held up where none is left to tell",
     BE_INTERRUPTED,
     {{0.09, 0, 9, 0}},
     .ended_s = 0.001,
     .gap_s = 0.01},
    {"other work only after the samples", BE_UNDISTURBED, {{0.1, 0, 1, 0}}, .gap_s = 0.01},
    {"a quota that others use up", BE_INTERRUPTED, {{0.05, 0, 2, 0}}, .throttled_s = 0.05},
    {"more threads than the quota",
     BE_UNDISTURBED,
     {{0.05, 0.05, 2, 0}, {0.05, 0.05, 2, 1}},
     .throttled_s = 0.1,
     .beyond_quota = true,
     .gap_s = 0.01},
    {"stolen time", BE_INTERRUPTED, {{0.07, 0, 1, 1}}, .stolen_s = {0, 0.03}},
    {"one tick of it, which may be next to none",
     BE_UNDISTURBED,
     {{0.1, 0, 1, 1}},
     .stolen_s = {0, 0.01}},
    {"stolen from a CPU that is not ours",
     BE_UNDISTURBED,
     {{0.1, 0, 1, 0}},
     .stolen_s = {0, 0, 0.09}},
    {"a quiet sandbox without counts", BE_UNDISTURBED, .ended_s = 0.2, .gap_s = 0.001},
    {"a busy one", BE_INTERRUPTED, .ended_s = 0.2, .gap_s = 0.01},
    {"a lower turbo step", BE_UNDISTURBED, {{0.1, 0, 1, 0}}, .slower = 0.2},
    {"a host at 1009 for 1658", BE_SLOWED, {{0.1, 0, 1, 0}}, .slower = 1658.0 / 1009 - 1},
};

static be_disturbance judge(const example *take) {
    be_load before = {
        .now_s = 50, .ran_s = 7, .throttled_s = 3, .stolen_s = {1, 1, 1}, .tick_s = 0.01};
    be_load after = before;
    after.now_s += SPAN_S;
    after.ran_s += take->ended_s;
    after.throttled_s += take->throttled_s;
    for (size_t cpu = 0; cpu < BE_COUNT(take->stolen_s); cpu++) {
        after.stolen_s[cpu] += take->stolen_s[cpu];
    }
    for (long i = 0; i < MOST_THREADS && take->threads[i].turns > 0; i++) {
        be_thread_load thread = {i, 2, 5, 100};
        for (int cpu = 0; cpu < 2; cpu++) {
            if (take->threads[i].cpu == cpu || take->threads[i].cpu == ANY_CPU) {
                CPU_SET((size_t)cpu, &thread.cpus);
            }
        }
        BE_PUSH(before.threads, thread);
        thread.ran_s += take->threads[i].ran_s;
        thread.waited_s += take->threads[i].waited_s;
        thread.turns += take->threads[i].turns;
        after.ran_s += take->threads[i].ran_s;
        BE_PUSH(after.threads, thread);
    }
    const be_loss loss = be_loss_between(&before, &after, take->beyond_quota);
    free(before.threads.items);
    free(after.threads.items);
    return be_judge_machine(loss, (be_probe){PROBE_S * (1 + take->slower), take->gap_s, 0.02},
                            PROBE_S);
}

static void only_other_work_disturbs(void **state) {
    (void)state;
    for (const example *next = examples; next < examples + BE_COUNT(examples); next++) {
        if (judge(next) != next->verdict) {
            fail_msg("%s: got %d, not %d", next->name, judge(next), next->verdict);
        }
    }
    assert_false(be_probe_is_slow(1, NAN));
}

/* The time of one trial whose every take is disturbed. */
static double busy_trial_s(be_patience patience, double take_s) {
    be_takes takes = {1, take_s, 0, take_s};
    for (double pause_s; !isnan(pause_s = be_pause_before_retake_s(patience, takes, 1));
         takes.count++) {
        takes.extra_s += pause_s + take_s;
        takes.trial_s += pause_s + take_s;
    }
    return takes.trial_s;
}

static void retakes_keep_within_the_timeout(void **state) {
    (void)state;
    assert_true(fabs(busy_trial_s((be_patience){NAN, 2, 300}, 0.05) - (4 * 0.05 + 0.6)) < 1e-9);
    assert_true(busy_trial_s((be_patience){NAN, 30, 10}, 1) < 10.0 / 3);
    assert_true(busy_trial_s((be_patience){NAN, 30, 10}, 4) == 4);
}

static void a_machine_that_stays_busy_does_not_multiply_the_sweep(void **state) {
    (void)state;
    static const double takes_s[] = {0.04, 1, 20};
    for (size_t i = 0; i < BE_COUNT(takes_s); i++) {
        enum { TRIALS = 500 };
        double spare_s = BE_FIRST_SPARE_S;
        double sweep_s = 0;
        size_t retaken = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            const double trial_s = busy_trial_s((be_patience){NAN, spare_s, 300}, takes_s[i]);
            spare_s = be_spare_after_s(spare_s, trial_s, true);
            sweep_s += trial_s;
            retaken += trial >= TRIALS / 2 && trial_s > takes_s[i];
        }
        assert_true(sweep_s < 1.4 * TRIALS * takes_s[i]);
        assert_true(retaken > 0); /* it never stops trying altogether */
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_other_work_disturbs),
        cmocka_unit_test(retakes_keep_within_the_timeout),
        cmocka_unit_test(a_machine_that_stays_busy_does_not_multiply_the_sweep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
