/* Machines among several files: their names, and how variants fare across them. */
#include "fixture.h"

#include "analysis/models.h"

enum { MOST_FILES = 4 };

static be_results runs[MOST_FILES];
static be_analysis analysed[MOST_FILES];
static size_t run_count;

static be_results *add_run(const char *name, const char *gpu, const char *cpu) {
    be_results *run = &runs[run_count++];
    *run = synthetic_empty();
    run->name = "matmul";
    run->environment.count = 0;
    synthetic_fact(run, "machine", name);
    synthetic_fact(run, "gpu", gpu);
    synthetic_fact(run, "cpu", cpu);
    synthetic_fact(run, "cpu_threads", "8");
    return run;
}

static const be_files *all_files(void) {
    static const char *labels[] = {"x/a/run", "x/b/run", "x/c/run", "x/d/run"};
    static be_files files;
    for (size_t i = 0; i < run_count; i++) {
        be_analysis_free(&analysed[i]);
        be_analyse(&runs[i], &analysed[i]);
    }
    files = (be_files){analysed, labels, run_count, "openmp"};
    return &files;
}

static int forget_runs(void **state) {
    for (; run_count > 0; run_count--) {
        be_analysis_free(&analysed[run_count - 1]);
        be_results_free(&runs[run_count - 1]);
    }
    return finish(state);
}

static const char *platform_names(void) {
    const be_platforms platforms = be_platforms_of(&arena, all_files()->analyses, run_count);
    const char *names = "";
    for (size_t i = 0; i < platforms.count; i++) {
        names = be_join(&arena, names, "|", platforms.items[i].name);
    }
    return names;
}

static void a_machine_is_named_briefly_by_its_card_and_processor(void **state) {
    (void)state;
    add_run("", "NVIDIA H100 80GB HBM3", "Intel(R) Xeon(R) Platinum 8480C");
    add_run("", "NVIDIA A100-SXM4-40GB", "AMD EPYC 7763 64-Core Processor");
    add_run("", "", "13th Gen Intel(R) Core(TM) i7-13700H CPU @ 2.40GHz");
    add_run("lab", "NVIDIA H200", "aarch64");
    assert_string_equal(platform_names(),
                        "H100 + Xeon 8480C|A100-SXM4-40GB + EPYC 7763|Core i7-13700H|lab");
}

static void unlike_machines_never_share_a_name(void **state) {
    (void)state;
    add_run("", "NVIDIA A100 40GB", "Zen");
    add_run("", "NVIDIA A100 80GB", "Zen");
    add_run("lab", "NVIDIA H100", "Zen");
    add_run("lab", "NVIDIA H200", "Zen");
    assert_string_equal(platform_names(),
                        "NVIDIA A100 40GB + Zen, 8 threads|NVIDIA A100 80GB + Zen, 8 threads|"
                        "lab: H100 + Zen, 8 threads|lab: H200 + Zen, 8 threads");
}

static void processors_of_one_name_are_told_apart_by_their_model(void **state) {
    (void)state;
    synthetic_fact(add_run("", "H100", "Xeon"), "cpu_model", "6/143");
    add_run("", "H100", "Xeon");
    assert_string_equal(platform_names(), "H100 + Xeon");
    synthetic_fact(&runs[1], "cpu_model", "6/207");
    assert_string_equal(platform_names(),
                        "H100 + Xeon (6/143), 8 threads|H100 + Xeon (6/207), 8 threads");
}

static void a_sweep_without_a_card_joins_the_one_machine_that_fits(void **state) {
    (void)state;
    add_run("", "", "Zen");
    add_run("", "H100", "Zen");
    assert_string_equal(platform_names(), "H100 + Zen");
    add_run("", "H200", "Zen");
    assert_string_equal(platform_names(), "Zen|H100 + Zen|H200 + Zen");
}

static void tables_and_legends_say_what_differs(void **state) {
    (void)state;
    ADD_CASE(add_run("one", "", "Zen"), "serial", 64, .time_s = 1);
    ADD_CASE(add_run("two", "", "Zen"), "serial", 64, .time_s = 2);
    ADD_CASE(add_run("two", "", "Zen"), "serial", 64, .time_s = 3);
    const be_files *files = all_files();
    assert_holds(report_of_files(files, &be_markdown_format, SUMMARY), "matmul on one");
    assert_holds(report_of_files(files, &be_text_format, CSV), ",two,serial");
    const char **tags = be_tell_files_apart(&arena, files, (size_t[]){0, 1, 2}, 3);
    assert_string_equal(be_join_words(&arena, (be_words){tags, 3}, "|"),
                        "one|two, b/run|two, c/run");
    assert_string_equal(be_tell_files_apart(&arena, files, (size_t[]){1, 2}, 2)[1], "c/run");
}

static void a_warning_names_each_machine_once(void **state) {
    (void)state;
    for (size_t i = 0; i < MOST_FILES; i++) {
        be_results *run = add_run(i < 2 ? "one" : "two", "", "Zen");
        run->name = i % 2 == 0 ? "a" : "b";
        ADD_CASE(run, "serial", 64, .time_s = 2)->disturbed = i < 3;
        ADD_CASE(run, "openmp", 64, .time_s = 1);
    }
    assert_holds(report_of_files(all_files(), &be_markdown_format, SUMMARY),
                 "a, b on one; a on two: Other work");
}

static const char *markdown_of_runs(int what) {
    return report_of_files(all_files(), &be_markdown_format, what);
}

/* openmp reaches a half and a quarter of the fastest. */
static void add_two_machines(void) {
    for (int i = 0; i < 2; i++) {
        be_results *run = add_run(i == 0 ? "one" : "two", "H100", "Zen");
        ADD_CASE(run, "openmp", 64, .time_s = i == 0 ? 2 : 4, .spread = 0.01);
        ADD_CASE(run, "cuda", 64, .time_s = 1);
    }
}

static be_models models_of_runs(void) {
    return be_models_of(&arena, BE_OF_CALLS, all_files()->analyses, run_count);
}

static be_portability portability_of(const char *variant) {
    const be_models models = models_of_runs();
    size_t i = 0;
    while (i + 1 < models.variant_count &&
           strcmp(models.variants[i]->record->variant, variant) != 0) {
        i++;
    }
    assert_string_equal(models.variants[i]->record->variant, variant);
    return be_portability_of(&models, i, models.rows, models.count);
}

static void portability_is_the_harmonic_mean_of_the_shares(void **state) {
    (void)state;
    add_two_machines();
    const be_estimate percent = portability_of("openmp").percent;
    const double reach = pow(1.01, be_student_t(2) / sqrt(3));
    assert_near(percent.value, 100 / 3.0);
    assert_near(percent.low, 100 / 3.0 / reach);
    assert_near(percent.high, 100 / 3.0 * reach);
    assert_holds(markdown_of_runs(section("models")),
                 "| 50.0 (48.8 to 51.3) | 25.0 (24.4 to 25.6) |");
    assert_holds(markdown_of_runs(section("overview")), "| matmul, one |");
    assert_holds(markdown_of_runs(WHOLE), "33.3 (32.5 to 34.2)");
    assert_holds(markdown_of_runs(MACROS), "{portability/openmp/percent}{33.3}");
    assert_holds(markdown_of_runs(MACROS), "{models/two/openmp/matmul/percent-low}{24.4}");
}

static void not_measured_is_not_zero_but_not_running_is(void **state) {
    (void)state;
    add_two_machines();
    const char *const variants[] = {"cu_absent", "cu_skipped", "cu_crashed", "cu_wrong",
                                    "cu_slowed"};
    for (size_t i = 0; i < BE_COUNT(variants); i++) {
        ADD_CASE(&runs[0], variants[i], 64, .time_s = 2);
    }
    ADD_CASE(&runs[1], "cu_skipped", 64, .status = BE_CASE_SKIPPED, .reason = "it needs sm_90");
    ADD_CASE(&runs[1], "cu_crashed", 64, .status = BE_CASE_CRASHED);
    ADD_CASE(&runs[1], "cu_wrong", 64, .time_s = 0.1);
    ADD_CASE(&runs[1], "cu_wrong", 32, .status = BE_CASE_WRONG);
    ADD_CASE(&runs[1], "cu_slowed", 64, .status = BE_CASE_TIMEOUT)->shared_card = true;
    for (size_t i = 0; i < BE_COUNT(variants); i++) {
        const be_portability found = portability_of(variants[i]);
        const bool is_unknown = i == 0 || i + 1 == BE_COUNT(variants);
        assert_int_equal(found.kind, is_unknown ? BE_NOT_MEASURED : BE_DOES_NOT_RUN);
        assert_true(is_unknown ? !be_is_known(found.percent) : found.percent.value == 0);
    }
    assert_near(portability_of("cuda").percent.value, 100);
    assert_holds(markdown_of_runs(section("portability")), "two: skipped, as it needs");
    assert_lacks(markdown_of_runs(MACROS), "{portability/cu_absent");
    be_draw_figures(&figures, all_files(), BE_WORDS("models"));
    const char *const shown[] = {">missing<", ">skipped<", ">crashed<", ">wrong<",
                                 ">timeout<", ">25<",      ">one<",     ">two<"};
    const char *svg = render(figure("models"), "svg").bytes;
    for (size_t i = 0; i < BE_COUNT(shown); i++) {
        assert_holds(svg, shown[i]);
    }
}

static void machines_meet_at_one_size_and_in_their_newest_runs(void **state) {
    (void)state;
    add_two_machines();
    ADD_CASE(&runs[0], "openmp", 128, .time_s = 8);
    ADD_CASE(&runs[0], "cuda", 128, .time_s = 8);
    ADD_CASE(&runs[1], "serial", 64, .time_s = 9);
    be_results *again = add_run("two", "H100", "Zen");
    synthetic_fact(again, "date", "2030");
    ADD_CASE(again, "openmp", 64, .time_s = 2);
    ADD_CASE(again, "cuda", 64, .time_s = 1);
    assert_near(portability_of("openmp").percent.value, 50);
    assert_holds(markdown_of_runs(section("models")), "take nothing from x/b/run on two");
}

static void the_overview_is_of_the_first_machine_with_a_comparison(void **state) {
    (void)state;
    be_results *laptop = add_run("laptop", "", "Zen");
    synthetic_fact(laptop, "date", "2031");
    ADD_CASE(laptop, "openmp", 64, .time_s = 9)->disturbed = true;
    ADD_CASE(laptop, "cuda", 64, .status = BE_CASE_SKIPPED);
    add_two_machines();
    synthetic_fact(&runs[2], "date", "2030");
    ADD_CASE(&runs[2], "cuda", 64, .time_s = 1, .total_s = 2);
    assert_holds(markdown_of_runs(MACROS), "{overview/best}{2.00}");
    assert_holds(markdown_of_runs(section("headline")), "over matmul on laptop; matmul on two.");
    assert_lacks(markdown_of_runs(section("headline")), "Other work");
    ADD_CASE(&runs[1], "openmp", 64, .time_s = 8)->workload = "scan";
    ADD_CASE(&runs[1], "cuda", 64, .time_s = 1)->workload = "scan";
    assert_holds(markdown_of_runs(section("headline")), "over 2 workloads on one,");
}

static void no_code_is_held_to_the_ceilings_of_another_machine(void **state) {
    (void)state;
    const char *const ceilings[] = {"ceiling.gpu_bytes_per_s", "ceiling.gpu_fp32_flops_per_s",
                                    "ceiling.cpu_bytes_per_s", "ceiling.cpu_fp32_flops_per_s"};
    const char *const rates[MOST_FILES] = {"1e6", "2e6", "4e6", "8e6"};
    for (size_t i = 0; i < MOST_FILES; i++) {
        be_results *run = add_run(i < 2 ? "one" : "two", "H100", "Zen");
        for (size_t j = 0; j < BE_COUNT(ceilings); j++) {
            synthetic_fact(run, ceilings[j], j < 2 ? rates[i] : "1e6");
        }
        ADD_CASE(run, "openmp", 100, .time_s = 8)->workload = rates[i];
        ADD_CASE(run, "cuda", 100, .time_s = 2)->workload = rates[i];
    }
    assert_holds(markdown_of_runs(MACROS), "{overview/1e6/ceiling-ratio}{2.00}");
    assert_holds(markdown_of_runs(section("overview")), "interval spans the measurements");
    be_draw_figures(&figures, all_files(), BE_WORDS("overview"));
    assert_int_equal(figures.drawn.count, 1);
    assert_holds(figures.omissions.items[0], "share no roof");
    be_files first = *all_files();
    first.count = 2;
    be_draw_figures(&figures, &first, BE_WORDS("overview"));
    assert_holds(figure("overview-roofline")->drawing, "\"1e6, 50%\"");
}

static void a_column_has_only_a_label_that_all_its_workloads_share(void **state) {
    (void)state;
    const char *const workloads[] = {"first", "second"};
    for (size_t i = 0; i < BE_COUNT(workloads); i++) {
        be_results *run = add_run("", "H100", "Zen");
        ADD_CASE(run, "openmp", 64, .time_s = 4)->label = "Plain";
        ADD_CASE(run, "cuda", 64, .time_s = 1)->label = i == 0 ? "Tiles" : "Shuffles";
        run->cases.items[0].workload = run->cases.items[1].workload = workloads[i];
    }
    ADD_CASE(&runs[0], "serial", 64, .time_s = 8)->workload = workloads[0];
    be_draw_figures(&figures, all_files(), BE_WORDS("models"));
    assert_holds(figure("models")->drawing, "\"Plain\"");
    assert_holds(figure("models")->drawing, "\"cuda\"");
    assert_holds(figure("models")->drawing, "\"none\"");
    assert_lacks(figure("models")->drawing, "missing");
}

static void shares_are_warm_and_of_the_first_file_if_all_else_is_equal(void **state) {
    (void)state;
    for (size_t i = 0; i < 3; i++) {
        be_results *run = add_run("", "H100", "Zen");
        const char *cache = i == 0 ? "cold" : "warm";
        const char *precision = i == 2 ? "fp64" : "fp32";
        ADD_CASE(run, "openmp", 64, .time_s = 4, .cache = cache, .precision = precision);
        ADD_CASE(run, "cuda", 64, .time_s = 1, .cache = cache, .precision = precision);
    }
    assert_int_equal(models_of_runs().rows->sources->file, 1);
}

static void a_claim_across_machines_blames_no_one_case(void **state) {
    (void)state;
    add_two_machines();
    be_claim_row claim = synthetic_claim("cuda", "openmp", 1);
    claim.study = 2;
    claim.mean = true;
    BE_PUSH(runs[0].claims, claim);
    BE_PUSH(runs[1].claims, claim);
    runs[1].cases.items[0].disturbed = true;
    assert_holds(markdown_of_runs(section("claims")),
                 "| undecided | 2 sweeps | its cases are from");
}

/* The sweep's own run saw a tenth of the CPU's memory rate, which its code passes. */
static void the_highest_ceilings_decide_the_bound_too(void **state) {
    (void)state;
    for (size_t i = 0; i < 2; i++) {
        be_results *run = add_run("", "H100", "Zen");
        synthetic_fact(run, "ceiling.gpu_bytes_per_s", "1e7");
        synthetic_fact(run, "ceiling.gpu_fp32_flops_per_s", "1e7");
        synthetic_fact(run, "ceiling.cpu_bytes_per_s", i == 0 ? "2e4" : "2e5");
        synthetic_fact(run, "ceiling.cpu_fp32_flops_per_s", "1e6");
    }
    ADD_CASE(&runs[0], "openmp", 100, .time_s = 4);
    ADD_CASE(&runs[0], "cuda", 100, .time_s = 0.25);
    assert_holds(markdown_of_runs(MACROS), "{overview/matmul/bound}{FP32}");
    assert_holds(markdown_of_runs(MACROS), "{overview/matmul/ceiling-ratio}{10.0}");
    assert_holds(markdown_of_runs(MACROS), "{overview/matmul/efficiency-ratio}{1.60}");
}

static void only_believed_code_in_full_precision_is_the_fastest(void **state) {
    (void)state;
    be_results *run = add_run("", "H100", "Zen");
    ADD_CASE(run, "cu_a", 64, .time_s = 1, .spread = 0.02);
    ADD_CASE(run, "cu_b", 64, .time_s = 1.01, .spread = 0.02);
    ADD_CASE(run, "cu_half", 64, .time_s = 0.5, .precision = "fp16");
    const be_share *shares = models_of_runs().rows->shares[0];
    assert_near(shares[0].percent.value, 100);
    assert_true(shares[0].percent.low < 99); /* the other may be the faster */
    assert_near(shares[1].percent.high, 100);
    assert_near(shares[2].percent.value, 200);
}

static void rare_variants_share_a_column_that_hides_no_failure(void **state) {
    (void)state;
    const char *const workloads[] = {"first", "second", "third"};
    for (size_t i = 0; i < BE_COUNT(workloads); i++) {
        be_results *run = add_run("", "H100", "Zen");
        ADD_CASE(run, "openmp", 64, .time_s = 1e4);
        for (size_t j = 0; j < 4; j++) {
            ADD_CASE(run, be_arena_format(&arena, "cu%zu%zu", i, j), 64, .time_s = 1.0 + (double)j,
                     .status = i == 2 && j == 3 ? BE_CASE_ERROR : BE_CASE_OK);
        }
        for (size_t j = 0; j < run->cases.count; j++) {
            run->cases.items[j].workload = workloads[i];
        }
    }
    be_draw_figures(&figures, all_files(), BE_WORDS("models"));
    assert_holds(figure("models")->drawing, "\"0.010\"");
    assert_holds(figure("models")->drawing, "\"error\"");
    assert_holds(figure("models")->data,
                 "other GPU on H100 + Zen\n# row from the top, percent of the fastest, its 95% "
                 "interval\n0 100 100 100\n1 100 100 100\n");
}

#define WITH_RUNS(test) cmocka_unit_test_setup_teardown(test, start, forget_runs)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_RUNS(a_machine_is_named_briefly_by_its_card_and_processor),
        WITH_RUNS(unlike_machines_never_share_a_name),
        WITH_RUNS(processors_of_one_name_are_told_apart_by_their_model),
        WITH_RUNS(a_sweep_without_a_card_joins_the_one_machine_that_fits),
        WITH_RUNS(tables_and_legends_say_what_differs),
        WITH_RUNS(a_warning_names_each_machine_once),
        WITH_RUNS(portability_is_the_harmonic_mean_of_the_shares),
        WITH_RUNS(not_measured_is_not_zero_but_not_running_is),
        WITH_RUNS(machines_meet_at_one_size_and_in_their_newest_runs),
        WITH_RUNS(the_overview_is_of_the_first_machine_with_a_comparison),
        WITH_RUNS(no_code_is_held_to_the_ceilings_of_another_machine),
        WITH_RUNS(a_column_has_only_a_label_that_all_its_workloads_share),
        WITH_RUNS(shares_are_warm_and_of_the_first_file_if_all_else_is_equal),
        WITH_RUNS(a_claim_across_machines_blames_no_one_case),
        WITH_RUNS(the_highest_ceilings_decide_the_bound_too),
        WITH_RUNS(only_believed_code_in_full_precision_is_the_fastest),
        WITH_RUNS(rare_variants_share_a_column_that_hides_no_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
