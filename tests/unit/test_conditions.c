/* What `--resume` and `merge` make of each fact that differs between two runs. */
#include "synthetic.h"

#include "model/merge.h"
#include "store/output.h"

/* What each says; NULL where it goes on without a word. */
typedef struct {
    const char *key, *first, *second;
    const char *resume, *refusal, *warning;
} example;

static const example examples[] = {
    {"data_hash", "11", "22", "an input file changed", "input files", NULL},
    {"data_hash", "11", "11", NULL, NULL, NULL},
    {"sources_hash", "11", "22", "a linked library", "linked libraries", NULL},
    {"scalars", "a=1", "a=2", "from 'a=1' to 'a=2'", "scalars", NULL},
    {"host", "a", "b", NULL, NULL, NULL},
    {"shard", "0/2", "1/2", "the shard changed", NULL, NULL},
    {"gpu", "", "H100", "GPU changed", NULL, "unlike hardware"},
    {"openmp_settings", "OMP_WAIT_POLICY=active", "", "OpenMP", NULL, "OMP_WAIT_POLICY=active"},
    {"gpu_settings", "", "NVIDIA_TF32_OVERRIDE=1", "GPU's settings", NULL, "TF32_OVERRIDE=1"},
    {"library_settings", "CUDA_VISIBLE_DEVICES=0", "CUDA_VISIBLE_DEVICES=1", NULL, NULL, NULL},
    {"library_settings", "", "OPENBLAS_CORETYPE=Core2", "libraries", NULL, "Core2"},
    {"compiler.mine", "gcc", "clang", "flags of mine changed", NULL, "'gcc' in shard 0, 'clang'"},
    {"compiler.mine", "", "clang", NULL, NULL, NULL},
    {"fftw_version", "3.3.8", "3.3.10", "FFTW changed", NULL, "3.3.10"},
    {"fftw_version", "", "3.3.10", NULL, NULL, NULL},
    {"cufft_version", "11.0.2", "12.0.0", "cuFFT changed", NULL, "12.0.0"},
    {"cusparse_version", "12.0.1", "12.6.3", "cuSPARSE changed", NULL, "12.6.3"},
    {"cub_version", "2.0.1", "3.0.1", "CUB changed", NULL, "3.0.1"},
    {"allocator", "MALLOC_TOP_PAD_=1", "MALLOC_TOP_PAD_=2", "allocator", NULL, "PAD_=2"},
    {"compiled_hash", "11", "22", "compiled form", NULL, NULL},
};

static void resume_refuses_what_changed(void **state) {
    (void)state;
    for (const example *next = examples; next < examples + BE_COUNT(examples); next++) {
        be_fact facts[] = {{0, next->key, next->first}, {0, next->key, next->second}};
        const be_output output = {.path = "a.h5", .facts = {&facts[0], 1, 1}};
        const be_status status = be_output_check_same(&output, &(be_facts){&facts[1], 1, 1});
        if (next->resume != NULL) {
            assert_fails(status, BE_INVALID, next->resume);
        } else {
            assert_ok(status);
        }
    }
}

static be_shard_file shard_with(uint32_t shard, const char *key, const char *value) {
    be_shard_file part = {"part.h5", synthetic_empty()};
    part.results.shard = shard;
    part.results.shards = 2;
    synthetic_fact(&part.results, key, value);
    ADD_CASE(&part.results, "mine", 8 + shard, .time_s = 1);
    return part;
}

static void merge_refuses_or_warns_of_what_differs(void **state) {
    (void)state;
    for (const example *next = examples; next < examples + BE_COUNT(examples); next++) {
        be_shard_file parts[] = {shard_with(0, next->key, next->first),
                                 shard_with(1, next->key, next->second)};
        be_results whole;
        const be_status status = be_merge(parts, BE_COUNT(parts), false, &whole);
        if (next->refusal != NULL) {
            assert_fails(status, BE_INVALID, next->refusal);
        } else {
            assert_ok(status);
            assert_int_equal(whole.environment.count, BE_COUNT(parts) + (next->warning != NULL));
        }
        if (next->warning != NULL) {
            assert_holds(whole.environment.items[BE_COUNT(parts)].key, "warning.");
            assert_holds(whole.environment.items[BE_COUNT(parts)].value, next->warning);
        }
        be_results_free(&whole);
        be_results_free(&parts[0].results);
        be_results_free(&parts[1].results);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resume_refuses_what_changed),
        cmocka_unit_test(merge_refuses_or_warns_of_what_differs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
