/* Marks that a reader must not miss, in every report and figure that shows their case. */
#include "fixture.h"

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

static void a_tolerance_is_told_wherever_its_case_is_shown(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 2);
    ADD_CASE(&results, "loose", 64, .time_s = 3)->tolerance = 0.001;
    assert_everything_holds("was used to verify loose (0.001).");
    assert_holds(report(&be_text_format, CSV), ",tolerance,,");
    assert_holds(report(&be_text_format, CSV), ",float,,,0.001,,");
    BE_PUSH(results.figures, (be_figure_choice){0, "throughput", "", "loose", ""});
    BE_PUSH(results.figures, (be_figure_choice){1, "throughput", "", "serial", ""});
    draw(1);
    assert_holds(figure("throughput")->drawing, "own tolerance");
    assert_lacks(figure("throughput-2")->drawing, "tolerance");
}

static void a_shared_card_is_in_every_report_and_figure(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 2);
    ADD_CASE(&results, "cublas", 64, .time_s = 1, .total_s = 2)->shared_card = true;
    assert_everything_holds("The card was shared with another process while cublas ran");
    assert_holds(markdown("cases"), "| shared_card |");
    assert_string_equal(draw(1), "speedup time throughput ladder transfers");
    for (size_t i = 0; i < figures.drawn.count; i++) {
        assert_holds(figures.drawn.items[i].drawing, "The card was shared");
    }
}

static void an_error_is_large_beyond_half_the_digits_of_its_precision(void **state) {
    (void)state;
    static const struct {
        const char *precision;
        double small, large;
    } errors[] = {{"fp64", 1e-8, 2e-8},
                  {"fp32", 2e-4, 3e-4},
                  {"tf32", 0.02, 0.03},
                  {"fp16", 0.02, 0.03},
                  {"bf16", 0.06, 0.07}};
    for (size_t i = 0; i < BE_COUNT(errors); i++) {
        const char *precision = errors[i].precision;
        ADD_CASE(&results, "plain", 10 + i, .time_s = 1, .precision = precision)->error =
            errors[i].small;
        ADD_CASE(&results, "plain", 20 + i, .time_s = 1, .precision = precision)->error =
            errors[i].large;
    }
    be_analyse(&results, &analyses[0]);
    for (size_t i = 0; i < analyses[0].count; i++) {
        assert_int_equal(analyses[0].entries[i].marks[BE_MARK_LARGE_ERROR], i % 2);
    }
    assert_everything_holds("error of plain (7.0e-02 at 24x24x24) is large");
}

static void add_threaded(const char *variant, size_t side, uint32_t given, uint32_t seen) {
    be_record *record = ADD_CASE(&results, variant, side, .time_s = 1.0 / (seen > 0 ? seen : given),
                                 .params = be_arena_format(&arena, "threads=%u", given));
    record->threads = given;
    record->threads_seen = seen;
}

static void each_variant_gets_one_warning_with_the_threads_that_ran(void **state) {
    (void)state;
    for (size_t side = 8; side <= 64; side *= 2) {
        add_threaded("fixed", side, 1, 2);
        add_threaded("fixed", side, 2, 2);
        add_threaded("thrifty", side, 16, (uint32_t)side / 4);
        add_threaded("honest", side, 4, 4);
        add_threaded("unwatched", side, 4, 0);
    }
    assert_everything_holds("The variant fixed ran on 2 threads where it was given 1.");
    assert_everything_holds("thrifty ran on 2 to 16 threads where it was given 16. That is usual");
    assert_int_equal(occurrences(markdown("findings"), "ran on"), 2);
    assert_int_equal(occurrences(markdown("cases"), "| threads_seen |"), 4 + 3);
    assert_holds(report(&be_text_format, CSV), ",float,,,,8,,");
}

static void the_threads_figure_has_only_numbers_that_ran(void **state) {
    (void)state;
    add_threaded("fixed", 64, 1, 2);
    add_threaded("fixed", 64, 8, 2);
    add_threaded("capped", 64, 1, 1);
    add_threaded("capped", 64, 8, 4);
    draw(1);
    assert_lacks(figure("threads")->data, "fixed");
    assert_holds(figure("threads")->data, "\n4 4 ");
    assert_lacks(figure("threads")->data, "\n8 ");
    assert_holds(figure("threads")->drawing, "capped ran on 4 threads");
}

static void an_imprecise_total_is_flagged_wherever_it_is_used(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 8);
    const be_record *record = ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 2);
    assert_lacks(report(&be_markdown_format, WHOLE), "imprecise");
    for (size_t i = 0; i < record->sample_count; i++) {
        be_sample *sample = &results.samples.items[record->first_sample + i];
        sample->seconds *= sample->phase == BE_PHASE_TOTAL && sample->trial == 2 ? 1.03 : 1;
    }
    static const char *const signs[][2] = {
        {"findings", ", marked imprecise_total."},
        {"breakeven", "| imprecise_total at the largest |"},
        {"speedup", "| 4.00\\* |"},
        {"payoff", "| 1\\* |"},
        {"cases", "| 4.00x | imprecise_total |"},
    };
    for (size_t i = 0; i < BE_COUNT(signs); i++) {
        assert_holds(markdown(signs[i][0]), signs[i][1]);
    }
    assert_holds(report(&be_markdown_format, SUMMARY), "| 8.00x | 4.00x\\* |");
    draw(1);
    assert_holds(figure("transfers")->drawing, "2.00 s*");
    assert_holds(figure("speedup")->caption, "1 of 1 are not known to 1%");
}

static void add_moving(const char *variant, size_t side, double bytes, double time_s) {
    ADD_CASE(&results, variant, side, .time_s = time_s)->least_bytes = bytes;
}

static void an_impossible_case_wins_nothing_at_any_size(void **state) {
    (void)state;
    synthetic_fact(&results, "cpu_threads", "16");
    synthetic_fact(&results, "gpu_multiprocessors", "132");
    for (size_t side = 10; side <= 1000; side *= 100) {
        const double bytes = (double)(side * side * side);
        add_moving("serial", side, bytes, bytes / 1e10);
        add_moving("skips", side, bytes, 2e-9);
        add_moving("cuda_skips", side, bytes, 2e-6);
    }
    assert_everything_holds("skips and skips are left out: no hardware");
    assert_holds(markdown("findings"), "(matmul, warm cache) is serial: ");
    assert_lacks(markdown("findings"), "fastest GPU");
    assert_string_equal(markdown("breakeven"), "");
    assert_holds(markdown("problems"), "| impossible | skips | 2 | 10x10x10 | a call took 2.00 ns");
    assert_holds(report(&be_text_format, CSV),
                 ",skips,,cpu,fp32,warm,,ok,,18,2e-09,2e-09,2e-09,,,,,,,,,,");
    assert_string_equal(draw(1), "time throughput");
    assert_lacks(figure("throughput")->data, "skips");
    assert_holds(figure("throughput")->drawing, "Impossible times");
    results.baseline = "skips";
    assert_holds(markdown("cases"), "the baseline skips has no time (impossible)");
}

static void the_fastest_honest_code_is_possible(void **state) {
    (void)state;
    synthetic_fact(&results, "cpu_threads", "192");
    synthetic_fact(&results, "gpu_multiprocessors", "148");
    add_moving("one_element", 1, 12, 2e-10);
    add_moving("first_cache", 2, 32768, 32768 / 1.1e12);
    add_moving("own_threads", 3, 192 * 32768, 1e-7);
    add_moving("early_exit", 100000, 4, 1e-9);
    add_moving("cuda_second_cache", 4, 1e8, 1e8 / 2.1e13);
    ADD_CASE(&results, "unknown_machine", 5, .time_s = 1e-6, .part = 1)->least_bytes = 1e9;
    assert_lacks(report(&be_text_format, CSV), "impossible");
}

static void assert_only_figures_hold(const char *names, const char *words) {
    draw(1);
    const char *holders = "";
    for (size_t i = 0; i < figures.drawn.count; i++) {
        const be_figure *one = &figures.drawn.items[i];
        holders =
            be_join(&arena, holders, " ", strstr(one->caption, words) != NULL ? one->name : "");
    }
    assert_string_equal(holders, names);
}

static void a_disturbed_case_is_in_every_report_and_its_figures(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 2)->disturbed = true;
    ADD_CASE(&results, "cublas", 64, .time_s = 1, .total_s = 2);
    assert_everything_holds("Other work slowed the CPU while serial ran");
    assert_only_figures_hold("speedup time throughput ladder",
                             "Other work slowed the CPU while serial ran");
    assert_holds(report(&be_text_format, CSV), ",disturbed,");
}

static void one_trial_is_admitted_in_every_figure(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 2);
    ADD_CASE(&results, "cublas", 64, .time_s = 1, .total_s = 2);
    for (size_t i = 0; i < results.samples.count; i++) {
        results.samples.items[i].trial = 0;
    }
    assert_only_figures_hold("speedup time throughput ladder transfers",
                             "Intervals from one trial leave out");
}

static void a_failure_is_in_every_report_and_figure(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 2);
    ADD_CASE(&results, "mine", 64, .status = BE_CASE_CRASHED);
    assert_everything_holds("1 case failed.");
    assert_only_figures_hold("time throughput", "1 case failed.");
}

static void what_set_up_uploads_is_named_beside_each_number_with_transfers(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 8);
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 2)->setup_upload_bytes = 0;
    assert_lacks(report(&be_markdown_format, WHOLE), "copies data to the GPU");
    results.cases.items[1].footprint_bytes = 1e6;
    results.cases.items[1].setup_upload_bytes = 8;
    assert_lacks(report(&be_markdown_format, WHOLE), "copies data to the GPU");
    results.cases.items[1].setup_upload_bytes = 4e6;
    static const char *const signs[][2] = {
        {"findings", "with pinned transfers, 4.00x (4.00 to 4.00)+."},
        {"overview", "| matmul | 4.00x (4.00 to 4.00)+ |"},
        {"breakeven", "| 4.00x+ |"},
        {"speedup", "| 4.00+ |"},
        {"payoff", "| 1+ |"},
        {"cases", "| 2.00 s+ | 4.00x+ | setup_uploads |"},
    };
    for (size_t i = 0; i < BE_COUNT(signs); i++) {
        assert_holds(markdown(signs[i][0]), signs[i][1]);
        assert_holds(markdown(signs[i][0]), "The set-up of cuda (4.00 MB at 64x64x64) copies");
    }
    assert_holds(report(&be_markdown_format, SUMMARY), "| 8.00x | 4.00x+ |");
    assert_holds(macros(), "{made-up/cuda/64/setup-upload-pinned}{4.00 MB}");
    assert_holds(report(&be_text_format, CSV), ",4000000,");
    assert_everything_holds("The set-up of cuda (4.00 MB at 64x64x64) copies");
    assert_only_figures_hold("speedup time transfers",
                             "The set-up of cuda (4.00 MB at 64x64x64) copies");
}

static void a_lead_that_rests_on_set_up_has_the_calls_that_repay_it(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 16);
    ADD_CASE(&results, "openmp", 64, .time_s = 8)->setup_s = 100;
    ADD_CASE(&results, "cuda", 64, .time_s = 1)->setup_s = 106;
    assert_holds(markdown("setup"), "| openmp | 100 s | 8.00 s | 12.5 | 13 | serial |");
    assert_lacks(report(&be_markdown_format, WHOLE), "against openmp at");
    results.cases.items[2].setup_s = 100 + 7 * 40;
    static const char *const signs[][2] = {
        {"findings", "That lead repays its set-up of 380 s after 41 calls."},
        {"overview", "set-up is repaid after 41 calls for matmul."},
        {"setup", "| 41 | openmp |"},
        {"cases", "rests_on_setup"},
        {"speedup", "cuda (41 calls, against openmp at 64x64x64)"},
    };
    for (size_t i = 0; i < BE_COUNT(signs); i++) {
        assert_holds(markdown(signs[i][0]), signs[i][1]);
    }
    assert_holds(report(&be_markdown_format, SUMMARY), "| 8.00x | 41 |");
    assert_holds(macros(), "{made-up/cuda/64/setup-calls}{41}");
    assert_holds(report(&be_text_format, CSV), ",41,openmp,");
}

static void a_copy_of_the_inputs_is_marked_unless_the_total_has_it(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 8);
    be_record *record = ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 2);
    record->replaced_bytes = record->copy_bytes = record->setup_upload_bytes = 4e6;
    assert_lacks(report(&be_markdown_format, WHOLE), "x+");
    record->copy_bytes = NAN;
    record->setup_upload_bytes = 0;
    assert_holds(markdown("cases"), "| 2.00 s+ | 4.00x+ | hidden_copy |");
    assert_everything_holds("The calls of cuda read a copy");
}

static void a_users_set_up_that_was_not_traced_may_upload(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 8);
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 2)->setup_s = 1;
    assert_lacks(report(&be_markdown_format, WHOLE), "copies data to the GPU");
    BE_PUSH(results.sources, (be_source){"mine.cu", ""});
    assert_everything_holds("The set-up of cuda (perhaps: it was not traced) copies");
}

static void fftw_is_handicapped_only_on_a_processor_with_wider_vectors(void **state) {
    (void)state;
    static const struct {
        const char *fftw, *cpu;
        bool is_handicapped;
    } builds[] = {{"avx2", "avx512", false},
                  {"avx", "avx", false},
                  {"neon", "neon", false},
                  {"avx", "avx2", true},
                  {"none", "avx512", true}};
    ADD_CASE(&results, "fftw", 64, .time_s = 1);
    for (size_t i = 0; i < BE_COUNT(builds); i++) {
        results.environment.count = 0;
        synthetic_fact(&results, "fftw_simd", builds[i].fftw);
        synthetic_fact(&results, "cpu_simd", builds[i].cpu);
        assert_int_equal(strstr(macros(), "without AVX2") != NULL, builds[i].is_handicapped);
    }
    assert_everything_holds("FFTW was built without AVX2");
    results.cases.items[0].variant = "serial";
    assert_lacks(macros(), "FFTW");
}

static void uneven_cores_and_missing_energy_are_told(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 1);
    synthetic_fact(&results, "cores_differ", "0");
    assert_lacks(macros(), "cores differ");
    results.environment.items[0].value = "1";
    synthetic_fact(&results, "no_energy", "the card is divided by MIG");
    assert_everything_holds("cores differ in speed");
    assert_everything_holds("Energy is left out: the card is divided by MIG.");
    assert_only_figures_hold("time throughput", "cores differ in speed");
}

static void a_speedup_whose_interval_spans_a_factor_of_four_is_given_nowhere(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 777);
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 1.5, .spread = 0.3);
    assert_holds(markdown("cases"), "| 777x | 405 to 1491 |");
    results.cases.count = 1;
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 1.5, .spread = 0.35);
    BE_PUSH(results.claims, synthetic_claim("cuda", "", 2));
    const int parts[] = {SUMMARY,
                         section("overview"),
                         section("findings"),
                         section("claims"),
                         section("breakeven"),
                         section("speedup"),
                         section("cases"),
                         MACROS,
                         CSV};
    for (size_t i = 0; i < BE_COUNT(parts); i++) {
        const char *text = report(&be_markdown_format, parts[i]);
        assert_holds(text, "too uncertain");
        assert_lacks(text, "518");
        assert_lacks(text, "777x");
        assert_lacks(text, "| 777 |");
        assert_lacks(text, "{777}");
    }
    assert_holds(report(&be_text_format, CSV), ",openmp,,,,,,,");
    assert_holds(markdown("claims"), "| holds | too uncertain |");
    assert_holds(markdown("breakeven"), "| kernel alone | at most 64 |");
    draw(1);
    assert_lacks(figure("speedup")->data, "777");
    assert_holds(figure("speedup")->caption, "speedups of cuda are too uncertain");
    assert_lacks(figure("ladder")->drawing, "777x");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(a_tolerance_is_told_wherever_its_case_is_shown),
        FRESH(a_shared_card_is_in_every_report_and_figure),
        FRESH(an_error_is_large_beyond_half_the_digits_of_its_precision),
        FRESH(each_variant_gets_one_warning_with_the_threads_that_ran),
        FRESH(the_threads_figure_has_only_numbers_that_ran),
        FRESH(an_imprecise_total_is_flagged_wherever_it_is_used),
        FRESH(an_impossible_case_wins_nothing_at_any_size),
        FRESH(the_fastest_honest_code_is_possible),
        FRESH(a_disturbed_case_is_in_every_report_and_its_figures),
        FRESH(a_failure_is_in_every_report_and_figure),
        FRESH(one_trial_is_admitted_in_every_figure),
        FRESH(what_set_up_uploads_is_named_beside_each_number_with_transfers),
        FRESH(a_users_set_up_that_was_not_traced_may_upload),
        FRESH(a_lead_that_rests_on_set_up_has_the_calls_that_repay_it),
        FRESH(a_copy_of_the_inputs_is_marked_unless_the_total_has_it),
        FRESH(fftw_is_handicapped_only_on_a_processor_with_wider_vectors),
        FRESH(uneven_cores_and_missing_energy_are_told),
        FRESH(a_speedup_whose_interval_spans_a_factor_of_four_is_given_nowhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
