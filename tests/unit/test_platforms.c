/* Machines among several files: their names, and how variants fare across them. */
#include "fixture.h"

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

#define WITH_RUNS(test) cmocka_unit_test_setup_teardown(test, start, forget_runs)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_RUNS(a_machine_is_named_briefly_by_its_card_and_processor),
        WITH_RUNS(unlike_machines_never_share_a_name),
        WITH_RUNS(a_sweep_without_a_card_joins_the_one_machine_that_fits),
        WITH_RUNS(tables_and_legends_say_what_differs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
