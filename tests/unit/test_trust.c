/* What may be the best code, a baseline or a side of a claim. */
#include "fixture.h"

#include "analysis/comparison.h"
#include "analysis/judgement.h"

static be_judgement judge(be_claim_row claim) {
    results.claims.count = 0;
    BE_PUSH(results.claims, claim);
    be_analysis_free(&analyses[0]);
    be_analyse(&results, &analyses[0]);
    return be_judge_claims(&arena, &analyses[0], &results.claims).items[0];
}

static void assert_verdict(be_claim_row claim, be_claim_verdict verdict, const char *note) {
    assert_int_equal(judge(claim).verdict, verdict);
    assert_holds(markdown("claims"), note);
}

static void code_that_is_wrong_elsewhere_is_never_best_baseline_or_claimed(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 4, .data = "banded");
    ADD_CASE(&results, "openmp", 64, .time_s = 2, .data = "banded");
    ADD_CASE(&results, "mine", 64, .time_s = 1, .data = "banded");
    ADD_CASE(&results, "mine", 7, .status = BE_CASE_WRONG, .data = "uniform");
    be_claim_row claim = synthetic_claim("mine", "serial", 1);
    claim.data = "banded";
    assert_verdict(claim, BE_CLAIM_FAILS, "is wrong in another case");
    assert_string_equal(analyses[0].scopes->groups->baseline->record->variant, "openmp");
    assert_holds(markdown("findings"), "warm cache) is openmp: ");
    assert_holds(markdown("overview"), "| 64 | 2.00x (2.00 to 2.00) |\n");
    assert_holds(markdown("problems"), "| wrong_elsewhere | mine | 1 |");
    assert_lacks(macros(), "/mine/64");
    assert_everything_holds("Times of mine are left out");
    claim.variant = "serial";
    claim.over = "mine";
    claim.at_least = 0.1;
    assert_verdict(claim, BE_CLAIM_UNDECIDED, "mine has no time");
    results.baseline = "mine";
    assert_holds(markdown("cases"), "the baseline mine has no time (wrong_elsewhere)");
}

static void a_wrong_setting_spoils_its_other_sizes_and_the_claims_at_its_own(void **state) {
    (void)state;
    for (size_t side = 64; side <= 65; side++) {
        ADD_CASE(&results, "serial", side, .time_s = 8);
        ADD_CASE(&results, "mine", side, .time_s = 2, .params = "U=1");
        ADD_CASE(&results, "mine", side, .time_s = 1, .params = "U=64",
                 .status = side == 64 ? BE_CASE_OK : BE_CASE_WRONG);
    }
    be_claim_row claim = synthetic_claim("mine", "serial", 2);
    assert_verdict(claim, BE_CLAIM_FAILS, "mine U=64 is wrong");
    assert_verdict(synthetic_claim("serial", "mine", 0.1), BE_CLAIM_UNDECIDED,
                   "mine U=64 is wrong");
    claim.mean = true;
    assert_verdict(claim, BE_CLAIM_FAILS, "mine U=64 is wrong");
    claim.size = "64x64x64";
    assert_verdict(claim, BE_CLAIM_HOLDS, "| 4.00x |");
    assert_holds(macros(), "{made-up/mine/64/params}{U=1}");
}

static void a_variant_is_never_compared_with_itself(void **state) {
    (void)state;
    ADD_CASE(&results, "a", 64, .time_s = 1, .spread = 0.01, .params = "U=1");
    ADD_CASE(&results, "a", 64, .time_s = 3, .params = "U=2");
    assert_verdict(synthetic_claim("a", "", 1), BE_CLAIM_UNDECIDED, "no other CPU variant");
    ADD_CASE(&results, "serial", 64, .time_s = 2);
    assert_verdict(synthetic_claim("a", "", 1), BE_CLAIM_HOLDS, "| 2.00x |");
    ADD_CASE(&results, "b", 64, .time_s = 1.001, .spread = 0.01);
    assert_verdict(synthetic_claim("a", "", 1), BE_CLAIM_UNDECIDED, "fastest other CPU variant");
    assert_verdict(synthetic_claim("b", "", 1), BE_CLAIM_UNDECIDED, "| 0.999x |");
}

/* A product of side 1000 needs 2 ms at this machine's arithmetic rate, and 1.2 ms for its data. */
static void add_ceilings(const char *cache_bytes) {
    synthetic_fact(&results, "ceiling.cpu_fp32_flops_per_s", "1e12");
    synthetic_fact(&results, "ceiling.cpu_bytes_per_s", "1e10");
    synthetic_fact(&results, "cpu_cache_bytes", cache_bytes);
}

static void code_far_above_its_roofline_is_never_best_baseline_or_claimed(void **state) {
    (void)state;
    add_ceilings("1e8");
    ADD_CASE(&results, "openblas", 10, .time_s = 4e-6);
    ADD_CASE(&results, "replay", 10, .time_s = 2e-6);
    ADD_CASE(&results, "openblas", 1000, .time_s = 1e-3);
    ADD_CASE(&results, "replay", 1000, .time_s = 5e-5);
    assert_verdict(synthetic_claim("replay", "openblas", 1), BE_CLAIM_UNDECIDED, "too far above");
    for (size_t i = 0; i < 2; i++) {
        assert_string_equal(analyses[0].scopes->groups[i].baseline->record->variant, "openblas");
    }
    assert_holds(markdown("findings"), "warm cache) is openblas: ");
    assert_lacks(report(&be_markdown_format, SUMMARY), "| replay |");
    assert_everything_holds("of its roofline at 1000x1000x1000) is implausible");
    results.baseline = "replay";
    assert_holds(markdown("cases"), "replay is too far above its roofline to be the baseline");
}

static void only_data_that_no_cache_holds_is_bound_by_the_memory(void **state) {
    (void)state;
    ADD_CASE(&results, "copy", 1000, .time_s = 1e-4)->flops = 0;
    add_ceilings("1e7");
    assert_lacks(markdown("cases"), "implausible");
    results.environment.count = 0;
    add_ceilings("1e6");
    assert_holds(markdown("cases"), "implausible");
}

static void a_users_count_of_work_stands_only_if_it_describes_some_code(void **state) {
    (void)state;
    add_ceilings("1e8");
    ADD_CASE(&results, "early_exit", 1000, .time_s = 1e-6)->own_workload = true;
    ADD_CASE(&results, "cuda", 1000, .time_s = 2e-6)->own_workload = true;
    assert_holds(markdown("cases"), "| early_exit | 0.500x |");
    ADD_CASE(&results, "serial", 1000, .time_s = 1)->own_workload = true;
    assert_holds(markdown("cases"), "| serial | 500000x |");
}

static void a_slowed_case_decides_no_claim_even_where_it_lost_its_place(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 8);
    ADD_CASE(&results, "openblas", 64, .time_s = 20)->disturbed = true;
    ADD_CASE(&results, "cuda", 64, .time_s = 1);
    assert_verdict(synthetic_claim("cuda", "serial", 2), BE_CLAIM_HOLDS, "| 8.00x |");
    assert_verdict(synthetic_claim("cuda", "", 2), BE_CLAIM_UNDECIDED, "disturbed the CPU");
    assert_verdict(synthetic_claim("openblas", "serial", 2), BE_CLAIM_UNDECIDED, "disturbed");
    results.cases.items[2].shared_card = true;
    assert_verdict(synthetic_claim("cuda", "serial", 2), BE_CLAIM_UNDECIDED, "using the GPU");
    ADD_CASE(&results, "slow", 64, .status = BE_CASE_TIMEOUT);
    assert_verdict(synthetic_claim("slow", "serial", 2), BE_CLAIM_FAILS, "no time (timeout)");
    results.cases.items[3].disturbed = true;
    assert_verdict(synthetic_claim("slow", "serial", 2), BE_CLAIM_UNDECIDED, "no time (timeout)");
}

static void a_disturbed_case_is_no_regression(void **state) {
    (void)state;
    be_results later = synthetic_empty();
    for (size_t side = 1; side <= 3; side++) {
        ADD_CASE(&results, "serial", side, .time_s = 1)->disturbed = side == 1;
        ADD_CASE(&later, "serial", side, .time_s = 9,
                 .status = side == 3 ? BE_CASE_TIMEOUT : BE_CASE_OK)
            ->disturbed = side > 1;
    }
    be_analyse(&results, &analyses[0]);
    be_analyse(&later, &analyses[1]);
    const be_comparison comparison = be_compare(&arena, &analyses[0], &analyses[1], 0.05);
    assert_int_equal(comparison.verdicts[BE_VERDICT_UNDECIDED], 3);
    assert_ok(be_comparison_status(&comparison));
    be_results_free(&later);
}

static void a_claim_has_no_mean_across_machines(void **state) {
    (void)state;
    for (uint32_t part = 0; part < 2; part++) {
        BE_PUSH(results.environment, (be_fact){part, "cpu", "Xeon"});
        ADD_CASE(&results, "serial", 64 + part, .time_s = 8, .part = part);
        ADD_CASE(&results, "mine", 64 + part, .time_s = 1, .part = part);
    }
    be_claim_row claim = synthetic_claim("mine", "serial", 2);
    claim.mean = true;
    assert_verdict(claim, BE_CLAIM_HOLDS, "| 8.00x |");
    results.environment.items[1].value = "EPYC";
    assert_verdict(claim, BE_CLAIM_UNDECIDED, "different machines");
    assert_lacks(macros(), "claim/mine/speedup");
}

static void add_fft(size_t side, uint32_t threads) {
    const double work_s = 2e-11 * (double)(side * side * side);
    ADD_CASE(&results, "fftw", side, .time_s = (threads > 1 ? 6e-6 : 0) + work_s / threads,
             .params = threads > 1 ? "threads=16" : "threads=1")
        ->threads = threads;
}

static void a_win_over_code_that_only_starts_its_threads_is_no_break_even(void **state) {
    (void)state;
    for (size_t side = 16; side <= 256; side *= 2) {
        add_fft(side, 16);
        ADD_CASE(&results, "cufft", side, .time_s = 2e-6);
    }
    assert_holds(markdown("breakeven"), "| kernel alone | at most 128 | 128 to 256 |");
    assert_holds(markdown("overview"), "| at most 128 |");
    assert_everything_holds("the time of fftw is mostly that of starting 16 threads");
    for (size_t side = 16; side <= 64; side *= 2) {
        add_fft(side, 1);
    }
    assert_holds(markdown("breakeven"), "| kernel alone | 32 to 64 | 16 to 256 |");
    assert_lacks(macros(), "starting");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(code_that_is_wrong_elsewhere_is_never_best_baseline_or_claimed),
        FRESH(a_wrong_setting_spoils_its_other_sizes_and_the_claims_at_its_own),
        FRESH(a_variant_is_never_compared_with_itself),
        FRESH(code_far_above_its_roofline_is_never_best_baseline_or_claimed),
        FRESH(only_data_that_no_cache_holds_is_bound_by_the_memory),
        FRESH(a_users_count_of_work_stands_only_if_it_describes_some_code),
        FRESH(a_slowed_case_decides_no_claim_even_where_it_lost_its_place),
        FRESH(a_disturbed_case_is_no_regression),
        FRESH(a_claim_has_no_mean_across_machines),
        FRESH(a_win_over_code_that_only_starts_its_threads_is_no_break_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
