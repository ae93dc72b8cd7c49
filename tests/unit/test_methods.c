/* That every sentence of the methods text is true of every case. */
#include "fixture.h"

static void methods_are_true_of_every_case(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 8, .data = "banded")->restored = true;
    ADD_CASE(&results, "cublas", 64, .time_s = 1, .data = "banded", .timing = "events");
    ADD_CASE(&results, "cublas", 65, .status = BE_CASE_SKIPPED, .data = "banded");
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .data = "banded", .timing = "events");
    ADD_CASE(&results, "cuda", 99, .time_s = 1, .data = "./web.mtx", .timing = "wall",
             .type = "double");
    ADD_CASE(&results, "cuda_whole", 64, .time_s = 1, .data = "banded", .timing = "wall",
             .host_operands = true);
    synthetic_fact(&results, "cc", "gcc 13");
    synthetic_fact(&results, "compiler.cuda_whole", "nvcc 12 -O2");
    synthetic_fact(&results, "scalars", "alpha=2.5 steps=10");
    synthetic_fact(&results, "data_hash", "12ab");
    const char *text = markdown("methods");
    assert_holds(text, "Built-in CPU code was compiled by gcc 13. The variant cuda_whole was "
                       "compiled by nvcc 12 -O2. The compiler and flags of cuda were not recorded. "
                       "The element types were float and double. The scalars were alpha=2.5 "
                       "steps=10. Inputs were the data sets "
                       "\"banded\" and \"./web.mtx\" (hash of the files' contents: 12ab). Each");
    assert_holds(text, "leave out launch latency, timed cublas and some cases of cuda.");
    assert_holds(text, "whole GPU, timed cuda_whole and some cases of cuda; those times include");
    assert_holds(
        text,
        "The times of cuda_whole include the copies that the code makes itself. Other GPU times "
        "leave out transfers. For openmp, operands that the call changes were restored");
    assert_lacks(text, "seed");
    assert_holds(markdown("environment"), "| compiler.cuda_whole | nvcc 12 -O2 |");
}

static void an_old_file_claims_nothing_that_was_not_so(void **state) {
    (void)state;
    synthetic_fact(&results, "cc", "gcc 13");
    synthetic_fact(&results, "cflags", "-O3");
    synthetic_fact(&results, "nvcc", "nvcc 13");
    ADD_CASE(&results, "cublas", 64, .time_s = 1);
    be_record *offload = ADD_CASE(&results, "openmp_target", 64, .time_s = 1);
    offload->device = "gpu";
    offload->transfers = "none";
    BE_PUSH(results.sources, (be_source){"mine.c", ""});
    ADD_CASE(&results, "mine", 64, .time_s = 1);
    const char *text = markdown("methods");
    assert_lacks(text, "restored");
    assert_lacks(text, "launch latency");
    assert_lacks(text, "-O3");
    assert_holds(
        text,
        "Built-in CUDA code was compiled with nvcc 13. The OpenMP offload code of "
        "openmp_target was compiled by gcc 13. The compiler and flags of mine were not recorded.");
    assert_holds(text, "The clock that timed cublas and openmp_target was not recorded. GPU times "
                       "leave out transfers.");
}

static void the_builds_compiler_is_named_only_for_built_in_code_that_ran(void **state) {
    (void)state;
    synthetic_fact(&results, "cc", "gcc 13");
    synthetic_fact(&results, "blas", "OpenBLAS 0.3");
    synthetic_fact(&results, "compiler.openmp", "clang 14 -O1");
    ADD_CASE(&results, "openmp", 64, .time_s = 1);
    ADD_CASE(&results, "serial", 64, .status = BE_CASE_SKIPPED);
    assert_holds(markdown("methods"), "The variant openmp was compiled by clang 14 -O1.");
    assert_lacks(markdown("methods"), "gcc");
    assert_lacks(markdown("methods"), "BLAS");
    ADD_CASE(&results, "openblas", 64, .time_s = 1);
    assert_holds(markdown("methods"), "by gcc 13. Its BLAS library was OpenBLAS 0.3.");
}

static void settings_are_named_where_they_were_in_force(void **state) {
    (void)state;
    ADD_CASE(&results, "cublas", 64, .time_s = 1);
    synthetic_fact(&results, "gpu_settings", "NVIDIA_TF32_OVERRIDE=1");
    assert_holds(markdown("methods"), "the environment set NVIDIA_TF32_OVERRIDE=1. ");
    BE_PUSH(results.environment, (be_fact){1, "cpu", "Xeon"});
    assert_holds(markdown("methods"), "NVIDIA_TF32_OVERRIDE=1 in some shards. ");
}

static void single_trials_and_lower_precisions_are_excepted(void **state) {
    (void)state;
    results.partial = true;
    ADD_CASE(&results, "serial", 64, .time_s = 1)->sample_count = 6;
    ADD_CASE(&results, "half", 64, .time_s = 0.5, .precision = "bf16");
    const char *text = markdown("methods");
    assert_holds(text, "Only one trial was finished for serial,");
    assert_holds(text,
                 "declared for half. Speedups are over the fastest CPU case in full precision");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(methods_are_true_of_every_case),
        FRESH(an_old_file_claims_nothing_that_was_not_so),
        FRESH(the_builds_compiler_is_named_only_for_built_in_code_that_ran),
        FRESH(settings_are_named_where_they_were_in_force),
        FRESH(single_trials_and_lower_precisions_are_excepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
