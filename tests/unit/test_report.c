/* What the reports say, in each format. */
#include "fixture.h"

#include "report/csv.h"

static void numbers_keep_three_digits(void **state) {
    (void)state;
    assert_string_equal(be_say_number(&arena, 0.012345), "0.0123");
    assert_string_equal(be_say_number(&arena, 9.996), "10.0");
    assert_string_equal(be_say_number(&arena, 51612.4), "51612");
    assert_string_equal(be_say_seconds(&arena, 9.9996e-4), "1.00 ms");
    assert_string_equal(be_say_seconds(&arena, 2.5e-7), "250 ns");
    assert_string_equal(be_say_amount(&arena, 5.16e13, "FLOP/s"), "51.6 TFLOP/s");
    assert_string_equal(be_say_seconds(&arena, NAN), "");
    assert_string_equal(be_say_factor(&arena, be_estimate_rate(INFINITY, (be_estimate){1, 1, 1})),
                        "");
}

static void csv_has_the_fixed_columns_first(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 1000, .time_s = 4, .params = "threads=1");
    ADD_CASE(&results, "openmp", 1000, .time_s = 2, .params = "threads=2");
    ADD_CASE(&results, "cuda", 1000, .time_s = 0.25, .total_s = 0.5)->error = 1e-7;
    ADD_CASE(&results, "=bad", 1000, .status = BE_CASE_WRONG, .reason = "c[0], and 5 more");
    const char *csv = report(&be_text_format, CSV);
    assert_holds(csv, "workload,size,variant,params,device,precision,cache,transfers,status,reason,"
                      "samples,median_s,low_s,high_s,total_s,gflops,gbytes_per_s,error,baseline,"
                      "speedup,speedup_low,speedup_high,speedup_total,");
    assert_holds(csv, "\nmatmul,1000x1000x1000,cuda,,gpu,fp32,warm,pinned,ok,,18,0.25,0.25,0.25,"
                      "0.5,8,0.048,1e-07,openmp threads=2,8,8,8,4,");
    assert_holds(csv, ",threads=1,cpu,fp32,warm,,ok,,18,4,4,4,,0.5,0.003,,openmp threads=2,0.5,");
    assert_holds(csv, ",'=bad,,cpu,fp32,warm,,wrong,\"c[0], and 5 more\",,,,,,,,,,,,,,");
}

static void missing_baseline_is_explained(void **state) {
    (void)state;
    results.baseline = "openmp";
    ADD_CASE(&results, "openmp", 64, .status = BE_CASE_TIMEOUT);
    ADD_CASE(&results, "serial", 64, .time_s = 1);
    assert_holds(report(&be_text_format, CSV),
                 ",the baseline openmp has no time (timeout),float,,");
    assert_holds(markdown("cases"), "no speedup at 64x64x64: the baseline openmp has no time");
}

static void gpu_baseline_is_said_to_pay_for_no_copies(void **state) {
    (void)state;
    results.baseline = "cublas";
    ADD_CASE(&results, "cublas", 64, .time_s = 4, .total_s = 7);
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .total_s = 4);
    assert_holds(markdown("speedup"), "without its own transfers");
    assert_holds(report(&be_markdown_format, SUMMARY), "| cublas | 4.00x |\n");
}

static void every_format_carries_the_warnings(void **state) {
    (void)state;
    results = synthetic_sweep();
    results.partial = true;
    results.shard = 1;
    results.shards = 4;
    synthetic_fact(&results, "warning.blas", "OpenBLAS runs Prescott kernels.");
    const int parts[] = {WHOLE, SUMMARY, section("breakeven"), section("speedup")};
    for (size_t i = 0; i < BE_COUNT(formats) * BE_COUNT(parts); i++) {
        const char *text = report(formats[i / BE_COUNT(parts)], parts[i % BE_COUNT(parts)]);
        assert_holds(text, "OpenBLAS runs Prescott kernels.");
        assert_holds(text, "partial");
        assert_holds(text, "shard 1/4");
    }
}

static void nothing_measured_gives_no_numbers(void **state) {
    (void)state;
    for (size_t cases = 0; cases < 3; cases++) {
        assert_lacks(report(&be_text_format, CSV), "nan");
        assert_holds(report(&be_text_format, SUMMARY), "No case has a time");
        for (size_t i = 0; i < BE_COUNT(formats); i++) {
            const char *text = report(formats[i], WHOLE);
            assert_lacks(text, "nan");
            assert_lacks(text, "inf");
            assert_lacks(text, "fastest GPU");
        }
        be_record *record = ADD_CASE(&results, "cuda", 64, .time_s = 0);
        record->status = cases == 0 ? BE_CASE_ERROR : BE_CASE_OK;
        record->error = INFINITY;
    }
}

static void each_section_name_gives_that_section(void **state) {
    (void)state;
    static const char *const signs[][2] = {
        {"findings", "(matmul, warm cache) is cublas: 2.70 ms, 50.9 TFLOP/s, 85% of its roofline"},
        {"breakeven", "| cublas | with pinned transfers | 256 to 512 | 32 to 4096 | 17.4x |"},
        {"speedup", "| 4096 | openblas | 0.0109 | 0.118 | 1.00 | 8.18 | 46.3 | 358 |"},
        {"throughput", "| 4096 | 12.0 | 130 | 1100 | 8998 | 50906 | 394263 |"},
        {"payoff", "| 256 | openblas | 2 | 2 | 2 |"},
        {"best", "| 32x32x32 | openmp | threads=4 |"},
        {"cases", "| 4096x4096x4096 | serial | | 11.5 s |"},
        {"setup", "| 250 ms |"},
        {"hardware", "| 0.500 | 0.000131 |"},
        {"problems", "| skipped | cuda_tiled | 10 | 32x32x32 block=64x64 |"},
        {"ceilings", "| GPU memory | 3.00 TB/s |"},
        {"methods", "compiled by gcc 13.3.0 (flags -O3 -march=native)."},
        {"environment", "| cpu_threads | 16 |"},
    };
    results = synthetic_sweep();
    results.cases.items[5].joules = 0.5;
    results.cases.items[5].setup_s = 0.25;
    for (size_t i = 0; i < BE_COUNT(signs); i++) {
        assert_holds(markdown(signs[i][0]), signs[i][1]);
        assert_lacks(markdown(signs[i][0]), "#");
    }
}

static void lower_precision_is_labelled_and_never_the_best(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 8);
    ADD_CASE(&results, "cuda_exact", 64, .time_s = 2);
    ADD_CASE(&results, "cuda_quick", 64, .time_s = 1, .precision = "tf32");
    assert_lacks(markdown("findings"), "cuda_quick");
    assert_lacks(report(&be_text_format, SUMMARY), "cuda_quick");
    assert_holds(markdown("cases"), "cuda_quick (tf32)");
    assert_holds(markdown("breakeven"), "cuda_quick (tf32)");
    assert_holds(markdown("throughput"), "cuda_quick (tf32)");
}

static void failures_show_beside_the_numbers(void **state) {
    (void)state;
    for (size_t side = 32; side <= 64; side *= 2) {
        ADD_CASE(&results, "openmp", side, .time_s = 8);
        ADD_CASE(&results, "cuda", side, .time_s = 1,
                 .status = side > 32 ? BE_CASE_CRASHED : BE_CASE_OK);
    }
    assert_holds(markdown("breakeven"), "| at most 32 | 32 | 8.00x | 8.00 to 8.00 | fails at 64 |");
    assert_holds(markdown("speedup"), "| 64 | openmp | 1.00 | crashed |");
    assert_holds(report(&be_text_format, SUMMARY), "1 case failed");
}

static void stopped_candidates_take_one_row(void **state) {
    (void)state;
    for (size_t i = 0; i < 500; i++) {
        ADD_CASE(&results, "cuda", 64, .params = be_arena_format(&arena, "T=%zu", i),
                 .status = BE_CASE_SKIPPED, .reason = be_arena_format(&arena, "%zu.5x slower", i));
    }
    ADD_CASE(&results, "cuda", 64, .params = "T=500", .time_s = 1)->tuned = true;
    assert_holds(markdown("problems"), "| skipped | cuda | 500 |");
    assert_holds(markdown("best"), "| T=500 | 1.00 s | 0.00% | 0.000524 | 501 | finalist");
    assert_in_range(strlen(report(&be_text_format, WHOLE)), 1, 2000);
}

static void summary_compares_with_openmp_and_the_best_cpu_code(void **state) {
    (void)state;
    results = synthetic_sweep();
    const char *text = report(&be_markdown_format, SUMMARY);
    assert_holds(
        text,
        "| 4096 | cublas | 50.9 TFLOP/s | openmp threads=16 | 392x | 147x | 33.6x | 32 to 64 |");
    assert_holds(text, "| best CPU: openblas | 46.3x | 17.4x | 3.97x | 128 to 256 |");
}

static void summary_of_a_cpu_run_has_no_gpu_columns(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 1000, .time_s = 8);
    ADD_CASE(&results, "openmp", 1000, .time_s = 4);
    assert_holds(report(&be_markdown_format, SUMMARY),
                 "| openmp | 500 MFLOP/s | serial | 2.00x |\n");
    ADD_CASE(&results, "openblas", 1000, .time_s = 1);
    const char *text = report(&be_markdown_format, SUMMARY);
    assert_holds(text, "| openblas | 2.00 GFLOP/s | openmp | 4.00x |\n");
    assert_lacks(text, "break-even");
    assert_lacks(text, "copies");
    ADD_CASE(&results, "noisy", 1000, .time_s = 0.5, .spread = 0.1);
    assert_holds(report(&be_text_format, SUMMARY), "~8.00x");
}

static void users_text_is_quoted_wherever_it_appears(void **state) {
    (void)state;
    static const char odd[] = "<i>%_";
    results.title = results.baseline = odd;
    synthetic_fact(&results, "cpu", odd);
    synthetic_fact(&results, "warning.odd", odd);
    ADD_CASE(&results, odd, 64, .time_s = 1, .params = odd, .data = odd, .timing = "wall");
    ADD_CASE(&results, odd, 64, .time_s = 1, .data = "plain");
    ADD_CASE(&results, odd, 64, .status = BE_CASE_ERROR, .reason = odd, .data = odd);
    synthetic_fact(&results, "compiler.<i>", odd);
    assert_holds(report(&be_text_format, WHOLE), odd);
    for (size_t i = 1; i < BE_COUNT(formats); i++) {
        assert_lacks(report(formats[i], WHOLE), "<i>");
    }
}

static void parts_share_their_common_facts(void **state) {
    (void)state;
    for (uint32_t part = 0; part < 2; part++) {
        BE_PUSH(results.environment, (be_fact){part, "cpu", "Xeon"});
        BE_PUSH(results.environment, (be_fact){part, "host", part == 0 ? "a" : "b"});
    }
    assert_holds(markdown("environment"),
                 "| all | cpu | Xeon |\n| 0 | host | a |\n| 1 | host | b |\n");
}

static void one_type_and_data_are_named_but_not_in_headings(void **state) {
    (void)state;
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .precision = "fp64", .data = "=a,b",
             .timing = "events");
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .precision = "fp64", .data = "=a,b",
             .cache = "cold");
    assert_holds(markdown("cases"), "**matmul, warm cache**");
    assert_holds(markdown("findings"), "(matmul, double, =a,b, cold cache)");
    assert_holds(report(&be_text_format, CSV),
                 ",part,note,type,data,timing,tolerance,threads_seen,device_s,launches,"
                 "item_name,items_per_s,setup_s,sweep,backend,latency_s,");
    assert_holds(report(&be_text_format, CSV), ",double,\"'=a,b\",events,,");
}

static void several_types_and_data_each_have_their_headings_and_rows(void **state) {
    (void)state;
    results.baseline = "openmp";
    for (int i = 0; i < 2; i++) {
        const char *type = i == 0 ? "float" : "double";
        ADD_CASE(&results, "openmp", 1000, .time_s = 8 + i, .type = type, .data = "banded");
        ADD_CASE(&results, "cuda", 1000, .time_s = 1, .type = type, .data = "banded",
                 .precision = i == 0 ? "fp32" : "fp64");
    }
    ADD_CASE(&results, "cuda", 7, .status = BE_CASE_CRASHED, .data = "./web.mtx");
    assert_holds(markdown("speedup"),
                 "**matmul, float, banded, warm cache**\n\nSpeedup over openmp, ");
    assert_holds(markdown("speedup"),
                 "**matmul, double, banded, warm cache**\n\nSpeedup over openmp (fp32), ");
    assert_holds(markdown("problems"), "| float, ./web.mtx, 7x7x7 |");
    const char *summary = report(&be_markdown_format, SUMMARY);
    assert_holds(
        summary,
        "| made-up, float, banded | 1000 | cuda | 2.00 GFLOP/s | best CPU: openmp | 8.00x |");
    assert_holds(
        summary,
        "| made-up, double, banded | 1000 | cuda | 2.00 GFLOP/s | openmp (fp32) | 9.00x |");
    assert_holds(markdown("methods"), "Speedups are over openmp at");
}

static void own_copies_are_named_wherever_their_time_is(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 8);
    ADD_CASE(&results, "cuda", 64, .time_s = 2, .host_operands = true);
    const int parts[] = {SUMMARY,
                         section("findings"),
                         section("breakeven"),
                         section("speedup"),
                         section("throughput"),
                         section("cases")};
    for (size_t i = 0; i < BE_COUNT(parts); i++) {
        assert_holds(report(&be_markdown_format, parts[i]), "cuda (own_copies)");
    }
    assert_holds(markdown("findings"), "interval: with its own copies, 4.00x");
    assert_holds(markdown("breakeven"), "| cuda (own_copies) | with its own copies |");
    assert_holds(markdown("speedup"), "All its times include them");
    assert_string_equal(markdown("payoff"), "");
    results.baseline = "cuda";
    assert_lacks(markdown("speedup"), "without its own transfers");
}

static void a_workload_with_items_has_its_own_rate(void **state) {
    (void)state;
    be_record *record = ADD_CASE(&results, "openmp", 64, .time_s = 2e-3);
    record->item_name = "keys";
    record->items = 5e6;
    assert_holds(markdown("cases"), "| Gkeys/s |");
    assert_holds(markdown("findings"), "2.00 ms, 2.50 Gkeys/s");
    assert_holds(report(&be_text_format, CSV), ",keys,2.5e+09,,");
}

static void hardware_is_not_credited_with_threads_that_no_case_had(void **state) {
    (void)state;
    synthetic_fact(&results, "cpu_threads", "16");
    ADD_CASE(&results, "serial", 64, .time_s = 1)->threads = 1;
    assert_holds(markdown("findings"), "Hardware: 1 of 16 threads.");
    ADD_CASE(&results, "openmp", 64, .time_s = 1)->threads = 16;
    assert_holds(markdown("findings"), "Hardware: 16 threads.");
}

static void a_win_between_ties_is_not_called_noise(void **state) {
    (void)state;
    static const double gpu_times_s[] = {1, 1, 0.5, 1};
    for (size_t i = 0; i < BE_COUNT(gpu_times_s); i++) {
        ADD_CASE(&results, "openmp", (size_t)32 << i, .time_s = 1, .spread = 0.02);
        ADD_CASE(&results, "cuda", (size_t)32 << i, .time_s = gpu_times_s[i]);
        if (i == 2) {
            assert_holds(markdown("breakeven"), "within noise at 32 to 64");
        }
    }
    assert_holds(markdown("breakeven"), "within noise or winning at 32 to 256");
}

static void the_best_way_stands_beside_the_plain_one(void **state) {
    (void)state;
    for (size_t side = 32; side <= 128; side *= 2) {
        const double cpu_s = (double)side / 32;
        ADD_CASE(&results, "openmp", side, .time_s = cpu_s);
        ADD_CASE(&results, "cuda", side, .time_s = 0.1, .total_s = 3);
        ADD_CASE(&results, "cuda", side, .time_s = 0.1, .total_s = 8, .transfers = "pageable");
        ADD_CASE(&results, "cu_half", side, .time_s = 0.1, .total_s = 0.2, .precision = "fp16");
    }
    assert_lacks(markdown("breakeven"), "best way");
    assert_lacks(report(&be_markdown_format, SUMMARY), "best way");
    for (size_t side = 32; side <= 128; side *= 2) {
        ADD_CASE(&results, "cuda", side, .time_s = 0.1, .total_s = 3.2, .transfers = "staged");
        ADD_CASE(&results, "cu_piped", side, .time_s = 1.6, .host_operands = true,
                 .transfers = "pinned");
    }
    const char *table = markdown("breakeven");
    assert_holds(table, "| best way | from pinned memory | 32 to 64 | 32 to 128 | 2.50x |");
    assert_holds(table, "| best way | from pageable memory | 64 to 128 | 32 to 128 | 1.25x |");
    assert_holds(table, "cuda (staged) at the largest");
    const char *summary = report(&be_markdown_format, SUMMARY);
    assert_holds(summary, "| best CPU: openmp | 40.0x | 1.33x | 0.500x | 1.25x |");
    assert_holds(summary, "| best way: cu_piped (own_copies) | | best CPU: openmp | | 2.50x | | |");
    draw(1);
    assert_holds(figure("speedup")->data, "best way");
}

static void a_stored_column_reaches_the_csv_its_help_and_the_macros(void **state) {
    (void)state;
    be_record *record = ADD_CASE(&results, "cublas", 64, .time_s = 1);
    record->joules = 0.25;
    record->setup_s = 2e-3;
    record->setup_upload_bytes = 12345678901;
    assert_holds(macros(), "/cublas/64/joules}{0.250 J}");
    assert_holds(macros(), "/cublas/64/setup_s}{2.00\\,ms}");
    const char *csv = report(&be_text_format, CSV);
    assert_holds(csv, ",12345678901");
    const be_csv_fields columns = be_csv_columns(&arena);
    for (size_t i = 0; i < columns.count; i++) {
        const be_csv_field *column = &columns.items[i];
        assert_true(be_starts_with(csv, column->name) && column->help[0] != '\0');
        assert_true(be_ends_with(column->name, "_s") || strcmp(column->unit, "s") != 0);
        csv += strlen(column->name) + 1;
    }
    assert_int_equal(csv[-1], '\n');
    free(columns.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(a_stored_column_reaches_the_csv_its_help_and_the_macros),
        FRESH(numbers_keep_three_digits),
        FRESH(csv_has_the_fixed_columns_first),
        FRESH(missing_baseline_is_explained),
        FRESH(gpu_baseline_is_said_to_pay_for_no_copies),
        FRESH(every_format_carries_the_warnings),
        FRESH(nothing_measured_gives_no_numbers),
        FRESH(each_section_name_gives_that_section),
        FRESH(lower_precision_is_labelled_and_never_the_best),
        FRESH(failures_show_beside_the_numbers),
        FRESH(stopped_candidates_take_one_row),
        FRESH(summary_compares_with_openmp_and_the_best_cpu_code),
        FRESH(summary_of_a_cpu_run_has_no_gpu_columns),
        FRESH(users_text_is_quoted_wherever_it_appears),
        FRESH(parts_share_their_common_facts),
        FRESH(one_type_and_data_are_named_but_not_in_headings),
        FRESH(several_types_and_data_each_have_their_headings_and_rows),
        FRESH(own_copies_are_named_wherever_their_time_is),
        FRESH(a_workload_with_items_has_its_own_rate),
        FRESH(hardware_is_not_credited_with_threads_that_no_case_had),
        FRESH(the_best_way_stands_beside_the_plain_one),
        FRESH(a_win_between_ties_is_not_called_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
