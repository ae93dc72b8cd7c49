/* Which figures are drawn, and what they hold. */
#include "fixture.h"

#include "report/figures/pens.h"
#include "support/text.h"

static void figures_hold_the_analysis_numbers(void **state) {
    (void)state;
    results = synthetic_sweep();
    draw(1);
    assert_holds(figure("speedup")->data, "\n4096 46.278");
    assert_holds(figure("speedup")->drawing, "with pinned transfers; break-even: 256 to 512");
    assert_holds(figure("speedup")->drawing, "from first 2.560000000e+02, graph 0 to first 5.12");
    assert_holds(figure("throughput")->data, "\n4096 50905.");
    assert_lacks(figure("throughput")->data, "\n1625"); /* the extent of both other shapes */
    assert_holds(figure("throughput-shapes")->drawing, "\"512x512x16384\"");
    assert_holds(figure("blocks-cuda_tiled")->data, "\n1 0 66.67\n0 1 44.45\n1 1 100.00\n");
    assert_holds(figure("threads")->data, "\n16 10.833");
    assert_holds(figure("transfers")->data, "\n7 0 37.4");
    assert_holds(figure("ladder")->drawing, "\"50.9 TFLOP/s, 46.3x\"");
}

static void no_line_crosses_a_speedup_that_is_not_given(void **state) {
    (void)state;
    for (size_t size = 64; size <= 512; size *= 2) {
        ADD_CASE(&results, "openmp", size, .time_s = 8);
        ADD_CASE(&results, "cuda", size, .time_s = 1, .spread = size == 256 ? 0.35 : 0);
    }
    draw(1);
    assert_holds(figure("speedup")->data, "\n64 8 8 8\n128 8 8 8\n\n512 8 8 8\n");
}

static void only_what_the_data_supports_is_drawn(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 2);
    ADD_CASE(&results, "openmp", 64, .time_s = 1);
    ADD_CASE(&results, "openmp", 64, .time_s = 1, .cache = "cold");
    ADD_CASE(&results, "cuda", 64, .status = BE_CASE_WRONG);
    assert_string_equal(draw(1), "speedup time time-cold throughput throughput-cold ladder");
    assert_lacks(figure("throughput")->drawing, "cuda");
    assert_holds(figures.omissions.items[0], "leave out 1 failed case");
    assert_holds(render(figure("speedup"), "svg").bytes, "Speedup over the fastest CPU case");
}

static void sweep_chooses_figures_variants_and_labels(void **state) {
    (void)state;
    results = synthetic_sweep();
    BE_PUSH(results.figures, (be_figure_choice){0, "ladder", "Our ladder", "cublas_tf32", "Quick"});
    BE_PUSH(results.figures, (be_figure_choice){0, "ladder", "Our ladder", "serial", ""});
    BE_PUSH(results.figures, (be_figure_choice){1, "ladder", "", "", ""});
    BE_PUSH(results.figures, (be_figure_choice){2, "threads", "", "cublas", ""});
    assert_string_equal(draw(1), "ladder ladder-2");
    assert_holds(figure("ladder")->drawing, "\"Our ladder\"");
    assert_holds(figure("ladder")->drawing, "\"Quick (tf32)\"");
    assert_lacks(figure("ladder")->drawing, "openblas");
    assert_holds(figure("ladder-2")->drawing, "openblas");
    assert_int_equal(figures.omissions.count, 1);
    assert_holds(figures.omissions.items[0], "threads figure is left out");
}

static void label_for_some_of_a_variants_cases_is_not_used(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 2)->label = "Plain loop";
    ADD_CASE(&results, "cuda", 64, .time_s = 2, .params = "block=8")->label = "Small";
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .params = "block=32")->label = "Large";
    draw(1);
    assert_holds(figure("throughput")->drawing, "Plain loop");
    assert_lacks(figure("throughput")->drawing, "Small");
}

static void a_crowded_figure_shows_few_first_and_the_rest_next(void **state) {
    (void)state;
    static const char *const variants[] = {"mine",   "openmp", "cpu_1",  "cpu_2", "cpu_3",
                                           "cuda_1", "cuda_2", "cuda_3", "cuda_4"};
    synthetic_fact(&results, "compiler.mine", "cc");
    for (size_t i = 0; i < BE_COUNT(variants); i++) {
        ADD_CASE(&results, variants[i], 64, .time_s = 20 - (double)i);
    }
    draw(1);
    for (size_t i = 0; i < BE_COUNT(variants); i++) {
        const bool is_later = i == 2 || i == 5 || i == 6;
        assert_holds(figure(is_later ? "speedup-2" : "speedup")->data, variants[i]);
        assert_lacks(figure(is_later ? "speedup" : "speedup-2")->data, variants[i]);
    }
}

static void a_heat_maps_rows_have_all_their_values(void **state) {
    (void)state;
    ADD_CASE(&results, "cuda", 64, .time_s = 1, .params = "block=16x16 UNROLL=4 BLOCK_SIZE=16");
    ADD_CASE(&results, "cuda", 64, .time_s = 2, .params = "block=32x32 UNROLL=8 BLOCK_SIZE=32");
    draw(1);
    assert_holds(figure("blocks-cuda")->drawing, "\"block, UNROLL, BLOCK_SIZE\"");
    assert_holds(figure("blocks-cuda")->drawing, "\"32x32, 8, 32\"");
}

static void files_are_overlaid(void **state) {
    (void)state;
    results = synthetic_sweep();
    assert_holds(draw(2), "blocks-cuda_tiled-old blocks-cuda_tiled-new");
    const char *svg = render(figure("throughput"), "svg").bytes;
    assert_holds(svg, "cublas [old]");
    assert_holds(svg, "cublas [new]");
    assert_holds(svg, "[new]: ");
}

static void large_sweeps_are_thinned_and_say_so(void **state) {
    (void)state;
    for (size_t i = 0; i < 2000; i++) {
        ADD_CASE(&results, "openmp", 1000 + i, .time_s = 1);
    }
    for (size_t i = 0; i < 200; i++) {
        ADD_CASE(&results, "cuda", 1000, .time_s = i == 101 ? 1 : 2,
                 .params = be_arena_format(&results.text, "T=%zu", i));
    }
    for (size_t i = 0; i < 70; i++) {
        ADD_CASE(&results, be_arena_format(&results.text, "cuda_%zu", i), 1000, .time_s = 1);
    }
    assert_holds(draw(1), "throughput throughput-2 throughput-3 throughput-4 ladder");
    assert_holds(figures.omissions.items[0], "too many variants");
    assert_in_range(strlen(figure("throughput")->data), 1000, 20000);
    assert_holds(figure("throughput")->data, "\n2999 ");
    assert_holds(render(figure("throughput"), "svg").bytes, "Sizes too close");
    assert_holds(figure("blocks-cuda")->drawing, "set label \"101\"");
    assert_holds(render(figure("blocks-cuda"), "svg").bytes, "of 200");
}

static void sampling_keeps_the_count_and_the_last(void **state) {
    (void)state;
    for (size_t count = 1; count < 100; count++) {
        for (size_t most = 1; most < 30; most++) {
            size_t kept = 0;
            for (size_t i = 0; i < count; i++) {
                kept += be_is_sampled(i, count, most);
            }
            assert_int_equal(kept, count < most ? count : most);
            assert_true(be_is_sampled(count - 1, count, most));
        }
    }
}

static void one_type_and_data_are_in_the_notes_but_not_the_names(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 2, .precision = "fp64", .data = "./web.mtx");
    assert_string_equal(draw(1), "time throughput");
    assert_string_equal(figure("throughput")->title, "Throughput without transfers: matmul");
    assert_holds(figure("throughput")->drawing, "matmul, double, ./web.mtx, warm cache");
}

static void each_type_and_data_has_figures_of_its_own(void **state) {
    (void)state;
    static const char odd[] = "../`false` \"$1\"";
    static const char *const data[] = {"a/x.mtx", "b/x.mtx", odd, "c/y", "C-y", "速", "度"};
    for (size_t i = 0; i < BE_COUNT(data); i++) {
        ADD_CASE(&results, "serial", 64, .time_s = 2, .data = data[i]);
    }
    ADD_CASE(&results, "serial", 64, .time_s = 2, .data = data[0], .precision = "fp64",
             .cache = "cold");
    const char *names = draw(1);
    assert_holds(names, "throughput-float-a-x-mtx throughput-float-b-x-mtx "
                        "throughput-float-false-1 throughput-float-c-y-");
    assert_int_equal(figures.drawn.count, 16);
    for (size_t i = 0; i < figures.drawn.count; i++) {
        assert_false(be_ends_with(figures.drawn.items[i].name, "-2"));
    }
    assert_holds(figure("throughput-double-a-x-mtx-cold")->title, ": matmul, double, a/x.mtx");
    assert_holds(render(figure("throughput-float-false-1"), "svg").bytes, odd);
}

static void files_of_unlike_types_are_not_overlaid(void **state) {
    (void)state;
    be_results doubles = synthetic_empty();
    ADD_CASE(&doubles, "serial", 64, .time_s = 2, .precision = "fp64");
    ADD_CASE(&results, "serial", 64, .time_s = 1);
    be_analyse(&results, &analyses[0]);
    be_analyse(&doubles, &analyses[1]);
    be_draw_figures(&figures, &(be_files){analyses, (const char *[]){"a", "b"}, 2, "openmp"},
                    (be_words){0});
    assert_holds(figure("throughput-float")->title, ": matmul, float");
    assert_lacks(figure("throughput-double")->drawing, "[b]");
    be_results_free(&doubles);
}

static void a_single_size_is_named_and_its_marks_stand_apart(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .depth = 9, .time_s = 1);
    ADD_CASE(&results, "openmp", 64, .depth = 9, .time_s = 1);
    draw(1);
    assert_holds(figure("throughput")->drawing, "using ($1 * 0.9614):2 with points");
    assert_holds(figure("throughput")->drawing, "using ($1 * 1.0401):2 with points");
    assert_holds(render(figure("throughput"), "svg").bytes, ">64x64x9<");
}

static void the_one_dimension_that_varies_is_the_axis(void **state) {
    (void)state;
    for (size_t depth = 16; depth <= 256; depth *= 2) {
        ADD_CASE(&results, "serial", 1024, .depth = depth, .time_s = (double)depth);
        ADD_CASE(&results, "cuda", 1024, .depth = depth, .time_s = 50);
    }
    draw(1);
    assert_holds(figure("speedup")->drawing, "N in the size 1024x1024xN");
    assert_holds(figure("speedup")->drawing, "from first 3.200000000e+01, graph 0 to first 6.4");
    assert_holds(figure("speedup")->data, "\n256 5.12 ");
}

static void sizes_that_vary_in_several_ways_run_along_their_work(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 10, .depth = 5, .time_s = 1);
    ADD_CASE(&results, "serial", 20, .depth = 6, .time_s = 1);
    draw(1);
    assert_holds(figure("throughput")->drawing, "FLOPs per call");
    assert_holds(figure("throughput")->data, "\n4800 ");
    assert_holds(figure("throughput")->drawing, "with lines");
}

static void without_a_count_of_work_the_dimensions_are_multiplied(void **state) {
    (void)state;
    for (size_t side = 10; side <= 20; side += 10) {
        be_record *record = ADD_CASE(&results, "serial", side, .depth = side / 2, .time_s = 3);
        record->flops = record->bytes = 0;
    }
    draw(1);
    assert_holds(figure("time")->data, "\n500 3 3 3\n4000 3 ");
}

static void unrelated_shapes_are_not_joined(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 10, .depth = 9, .time_s = 1);
    ADD_CASE(&results, "serial", 20, .depth = 6, .time_s = 1);
    draw(1);
    assert_holds(figure("throughput")->drawing, "using 1:2 with points");
    assert_lacks(figure("throughput")->drawing, "with lines");
}

static void own_copies_do_not_give_the_break_even_of_a_kernel(void **state) {
    (void)state;
    for (size_t side = 64; side <= 128; side *= 2) {
        ADD_CASE(&results, "openmp", side, .time_s = 9);
        ADD_CASE(&results, "cuda", side, .time_s = 2, .total_s = 3);
        ADD_CASE(&results, "cuda_whole", side, .time_s = 1, .host_operands = true);
    }
    draw(1);
    assert_holds(figure("speedup")->drawing, "is for cuda.");
}

static void own_copies_are_labelled_and_never_split_into_parts(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 9);
    ADD_CASE(&results, "cuda", 64, .time_s = 2, .total_s = 3);
    ADD_CASE(&results, "cuda_whole", 64, .time_s = 1, .host_operands = true);
    draw(1);
    assert_holds(figure("speedup")->drawing, "\"cuda_whole (own_copies)\"");
    assert_holds(figure("ladder")->drawing, "Code marked own_copies");
    assert_holds(figure("transfers")->title, "time of cuda goes");
    assert_lacks(figure("transfers")->drawing, "own_copies");
}

static void doubles_are_drawn_under_the_memory_roof_alone(void **state) {
    (void)state;
    synthetic_fact(&results, "ceiling.gpu_bytes_per_s", "1e12");
    synthetic_fact(&results, "ceiling.gpu_fp32_flops_per_s", "1e13");
    ADD_CASE(&results, "cuda", 2, .time_s = 1e-10, .precision = "fp64", .data = "light");
    ADD_CASE(&results, "cuda", 1000, .time_s = 1, .precision = "fp64", .data = "heavy");
    assert_lacks(draw(1), "roofline-heavy");
    assert_lacks(figure("roofline-light")->drawing, "FP32");
    assert_holds(render(figure("roofline-light"), "svg").bytes, "GPU memory roof");
}

/* How the key draws the marker of the curve with that label. */
static const char *pen_in(const char *name, const char *label) {
    const char *drawing = figure(name)->drawing;
    const char *at = strstr(drawing, be_arena_format(&results.text, "set label \"%s\"", label));
    assert_non_null(at);
    while (at > drawing && !be_starts_with(at, "point lc rgb colour[")) {
        at--;
    }
    return be_arena_copy(&results.text, at, strcspn(at, "\n"));
}

static void a_variant_looks_the_same_in_any_company(void **state) {
    (void)state;
    static const char *const variants[] = {"serial", "cuda_tuned", "mine", "cuda_naive", "yours"};
    for (size_t i = 0; i < BE_COUNT(variants); i++) {
        ADD_CASE(&results, variants[i], 64, .time_s = 1, .data = "all");
    }
    ADD_CASE(&results, "mine", 64, .time_s = 1, .data = "few");
    ADD_CASE(&results, "cuda_tuned", 64, .time_s = 1, .data = "few");
    draw(1);
    assert_string_equal(pen_in("time-all", "mine"), pen_in("throughput-few", "mine"));
    assert_string_equal(pen_in("time-all", "cuda_tuned"), pen_in("speedup-few", "cuda_tuned"));
    assert_string_not_equal(pen_in("time-all", "mine"), pen_in("time-all", "yours"));
}

static void a_full_figure_has_no_marker_twice(void **state) {
    (void)state;
    const be_words variants =
        BE_WORDS("v1", "v2", "v3", "v4", "v5", "v6", "v6", "cuda_tuned", "cuda", "cuda_tiled",
                 "cublas", "cublas_lt", "cublas_tf32", "cuda_pipelined");
    const be_curve *looks = be_looks_of(&results.text, variants);
    for (size_t i = 0; i < variants.count; i++) {
        assert_int_equal(looks[i].colour, be_look_of(variants.items[i]).colour);
        for (size_t j = 0; j < i; j++) {
            assert_int_not_equal(looks[i].marker, looks[j].marker);
            assert_int_equal(looks[i].colour == looks[j].colour,
                             strcmp(variants.items[i], variants.items[j]) == 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(figures_hold_the_analysis_numbers),
        FRESH(no_line_crosses_a_speedup_that_is_not_given),
        FRESH(only_what_the_data_supports_is_drawn),
        FRESH(sweep_chooses_figures_variants_and_labels),
        FRESH(label_for_some_of_a_variants_cases_is_not_used),
        FRESH(files_are_overlaid),
        FRESH(a_crowded_figure_shows_few_first_and_the_rest_next),
        FRESH(a_heat_maps_rows_have_all_their_values),
        FRESH(large_sweeps_are_thinned_and_say_so),
        FRESH(sampling_keeps_the_count_and_the_last),
        FRESH(one_type_and_data_are_in_the_notes_but_not_the_names),
        FRESH(each_type_and_data_has_figures_of_its_own),
        FRESH(files_of_unlike_types_are_not_overlaid),
        FRESH(a_single_size_is_named_and_its_marks_stand_apart),
        FRESH(the_one_dimension_that_varies_is_the_axis),
        FRESH(sizes_that_vary_in_several_ways_run_along_their_work),
        FRESH(without_a_count_of_work_the_dimensions_are_multiplied),
        FRESH(unrelated_shapes_are_not_joined),
        FRESH(own_copies_do_not_give_the_break_even_of_a_kernel),
        FRESH(own_copies_are_labelled_and_never_split_into_parts),
        FRESH(a_variant_looks_the_same_in_any_company),
        FRESH(a_full_figure_has_no_marker_twice),
        FRESH(doubles_are_drawn_under_the_memory_roof_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
