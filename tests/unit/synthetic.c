/* Builds made-up results. */
#include "synthetic.h"

#include <stdlib.h>
#include <string.h>

#include "support/text.h"

enum { TRIALS = 3, SAMPLES = 6 };

static const char *or_else(const char *text, const char *otherwise) {
    return text != NULL ? text : otherwise;
}

static void add_samples(be_results *results, const synthetic_case *wanted) {
    const double copies_s = (wanted->total_s - wanted->time_s) * 0.9;
    const double seconds[BE_PHASE_COUNT] = {wanted->time_s, wanted->total_s, copies_s * 2 / 3,
                                            copies_s / 3};
    const size_t last_phase = wanted->host_operands ? BE_PHASE_TOTAL
                              : wanted->total_s > 0 ? BE_PHASE_COPY_OUT
                                                    : BE_PHASE_KERNEL;
    for (int trial = 0; trial < TRIALS; trial++) {
        for (size_t i = 0; i < (last_phase + 1) * SAMPLES; i++) {
            BE_PUSH(results->samples, (be_sample){.seconds = seconds[i / SAMPLES] *
                                                             pow(1 + wanted->spread, trial - 1),
                                                  .row = (uint32_t)results->cases.count,
                                                  .trial = (uint16_t)trial,
                                                  .phase = (uint8_t)(i / SAMPLES)});
        }
    }
}

be_record *synthetic_add(be_results *results, synthetic_case wanted) {
    const bool gpu = be_starts_with(wanted.variant, "cu");
    const size_t depth = wanted.depth > 0 ? wanted.depth : wanted.side;
    const double n = (double)wanted.side;
    const double k = (double)depth;
    wanted.total_s = wanted.host_operands ? wanted.time_s : wanted.total_s;
    be_record record = be_record_empty();
    record.id = results->cases.count;
    record.part = wanted.part;
    record.workload = "matmul";
    record.size = be_arena_format(&results->text, "%zux%zux%zu", wanted.side, wanted.side, depth);
    record.variant = wanted.variant;
    record.params = or_else(wanted.params, "");
    record.device = gpu ? "gpu" : "cpu";
    record.backend = gpu ? "cuda" : "openmp";
    record.precision = or_else(wanted.precision, "fp32");
    record.type = or_else(wanted.type, strcmp(record.precision, "fp64") == 0 ? "double" : "float");
    record.data = or_else(wanted.data, "");
    record.timing = or_else(wanted.timing, "");
    record.host_operands = wanted.host_operands;
    record.unit = strcmp(record.precision, "tf32") == 0 ? "tensor_tf32" : "fp32";
    record.cache = or_else(wanted.cache, "warm");
    record.transfers = gpu ? or_else(wanted.transfers, wanted.total_s > 0 ? "pinned" : "none") : "";
    record.status = wanted.status;
    record.reason = or_else(wanted.reason, "");
    record.extent = cbrt(n * n * k);
    record.square = depth == wanted.side;
    record.flops = 2 * n * n * k;
    record.bytes = record.footprint_bytes = 4 * (n * n + 2 * n * k);
    record.first_sample = results->samples.count;
    if (wanted.status == BE_CASE_OK) {
        record.trials = TRIALS;
        add_samples(results, &wanted);
    }
    record.sample_count = results->samples.count - record.first_sample;
    BE_PUSH(results->cases, record);
    return &results->cases.items[results->cases.count - 1];
}

be_claim_row synthetic_claim(const char *variant, const char *over, double at_least) {
    return (be_claim_row){.name = variant,
                          .variant = variant,
                          .over = over,
                          .transfers = "",
                          .over_transfers = "",
                          .copy = "",
                          .over_copy = "",
                          .at_least = at_least,
                          .at_most = NAN,
                          .size = "",
                          .type = "",
                          .data = "",
                          .cache = ""};
}

void synthetic_fact(be_results *results, const char *key, const char *value) {
    BE_PUSH(results->environment, (be_fact){0, key, value});
}

be_results synthetic_empty(void) {
    be_results results = be_results_empty();
    results.name = "made-up";
    results.trials = TRIALS;
    results.precision = 0.01;
    return results;
}

typedef struct {
    const char *variant, *params;
    uint32_t threads;
    double start_s, flops_per_s, error;
    const char *precision;
} model;

static void add_modelled(be_results *results, const model *code, size_t side, size_t depth) {
    const double n = (double)side;
    const double k = (double)depth;
    const double time_s = code->start_s + 2 * n * n * k / code->flops_per_s;
    const double bytes = 4 * (n * n + 2 * n * k);
    const bool gpu = code->threads == 0;
    for (int pageable = 0; pageable <= (int)gpu; pageable++) {
        be_record *record =
            ADD_CASE(results, code->variant, .side = side, .depth = depth, .time_s = time_s,
                     .total_s = gpu ? time_s + 2e-5 + bytes / (pageable ? 7e9 : 45e9) : 0,
                     .spread = gpu ? 0.002 : 0.03, .params = code->params,
                     .precision = code->precision, .transfers = pageable ? "pageable" : "pinned");
        record->threads = code->threads;
        record->error = code->error * sqrt(k / 4096);
    }
}

be_results synthetic_sweep(void) {
    static const model codes[] = {
        {"serial", "", 1, 1e-7, 1.2e10, 1.1e-6, NULL},
        {"openmp", "threads=1", 1, 5e-7, 1.2e10, 1.1e-6, NULL},
        {"openmp", "threads=4", 4, 2e-6, 4.4e10, 1.1e-6, NULL},
        {"openmp", "threads=16", 16, 4e-6, 1.3e11, 1.1e-6, NULL},
        {"openblas", "threads=16", 16, 6e-7, 1.1e12, 3e-7, NULL},
        {"cuda_tiled", "block=8x8", 0, 3e-6, 5e12, 1.1e-6, NULL},
        {"cuda_tiled", "block=16x8", 0, 3e-6, 6e12, 1.1e-6, NULL},
        {"cuda_tiled", "block=8x16", 0, 3e-6, 4e12, 1.1e-6, NULL},
        {"cuda_tiled", "block=16x16", 0, 3e-6, 9e12, 1.1e-6, NULL},
        {"cublas", "", 0, 5e-6, 5.1e13, 1.2e-6, NULL},
        {"cublas_tf32", "", 0, 5e-6, 4e14, 2.6e-4, "tf32"},
    };
    static const char *const facts[][2] = {
        {"cpu", "Intel(R) Xeon(R) Platinum 8481C CPU @ 2.70GHz"},
        {"cpu_threads", "16"},
        {"cpu_cache_bytes", "110100480"},
        {"gpu", "NVIDIA H100 80GB HBM3"},
        {"gpu_cache_bytes", "52428800"},
        {"version", "1.0.0"},
        {"cc", "gcc 13.3.0"},
        {"cflags", "-O3 -march=native"},
        {"ceiling.cpu_bytes_per_s", "8.1e10"},
        {"ceiling.cpu_fp32_flops_per_s", "1.4e12"},
        {"ceiling.gpu_bytes_per_s", "3e12"},
        {"ceiling.gpu_fp32_flops_per_s", "6e13"},
        {"ceiling.gpu_tensor_tf32_flops_per_s", "4.5e14"},
        {"ceiling.launch_s", "2e-6"},
    };
    static const size_t shapes[][2] = {{32, 32},     {64, 64},     {128, 128},   {256, 256},
                                       {512, 512},   {1024, 1024}, {2048, 2048}, {4096, 4096},
                                       {512, 16384}, {8192, 64}};
    be_results results = synthetic_empty();
    for (size_t i = 0; i < BE_COUNT(facts); i++) {
        synthetic_fact(&results, facts[i][0], facts[i][1]);
    }
    for (size_t i = 0; i < BE_COUNT(shapes); i++) {
        for (size_t j = 0; j < BE_COUNT(codes); j++) {
            add_modelled(&results, &codes[j], shapes[i][0], shapes[i][1]);
        }
        ADD_CASE(&results, "cuda_tiled", .side = shapes[i][0], .depth = shapes[i][1],
                 .params = "block=64x64", .transfers = "pinned", .status = BE_CASE_SKIPPED,
                 .reason = "a block of 4096 threads is over the limit of 1024");
    }
    return results;
}

FILE *synthetic_open(synthetic_capture *capture) {
    capture->stream = be_allocated(open_memstream(&capture->bytes, &capture->size));
    return capture->stream;
}

char *synthetic_close(synthetic_capture *capture, be_arena *arena) {
    assert_int_equal(fclose(capture->stream), 0);
    char *text = be_arena_copy(arena, capture->bytes, capture->size);
    free(capture->bytes);
    return text;
}

void assert_holds(const char *text, const char *part) {
    if (strstr(text, part) == NULL) {
        fail_msg("'%s' is not in:\n%s", part, text);
    }
}

void assert_lacks(const char *text, const char *part) {
    if (strstr(text, part) != NULL) {
        fail_msg("'%s' is in:\n%s", part, text);
    }
}
