/* That a figure says what it plots, and has the warnings that bear on it and no others. */
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(text, part); at != NULL; at = strstr(at + 1, part)) {
        count++;
    }
    return count;
}

static void a_ladder_has_one_size_and_no_bars(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 100, .time_s = 8);
    ADD_CASE(&results, "tiny", 10, .time_s = 1);
    for (size_t side = 100; side <= 200; side += 100) {
        ADD_CASE(&results, "openmp", side, .time_s = 4);
        ADD_CASE(&results, "cuda", side, .time_s = 1);
    }
    draw(1);
    const be_figure *ladder = figure("ladder");
    assert_holds(ladder->caption, "Throughput at 100x100x100");
    assert_holds(ladder->caption, "no result at this size for tiny.");
    assert_holds(ladder->drawing, "\"250 kFLOP/s, 0.500x\"");
    assert_holds(ladder->drawing, "\"2.00 MFLOP/s, 4.00x\"");
    assert_lacks(ladder->drawing, "boxxyerror");
}

static void energy_has_a_figure_whatever_else_is_chosen(void **state) {
    (void)state;
    results.title = "Energy";
    ADD_CASE(&results, "openmp", 1000, .time_s = 9);
    ADD_CASE(&results, "cuda", 1000, .time_s = 1)->joules = 0.25;
    BE_PUSH(results.figures, (be_figure_choice){0, "ladder", "", "", ""});
    assert_string_equal(draw(1), "energy ladder");
    assert_holds(figure("energy")->drawing, "\"0.250 J, 8.00 GFLOP/J\"");
    assert_holds(figure("energy")->data, "\n0 0.25 ");
    assert_lacks(figure("energy")->caption, "openmp");
    assert_ptr_equal(strstr(figure("ladder")->caption, "Throughput"), figure("ladder")->caption);
}

static void marks_that_coincide_have_labels_that_do_not(void **state) {
    (void)state;
    synthetic_fact(&results, "ceiling.gpu_bytes_per_s", "1e12");
    synthetic_fact(&results, "ceiling.gpu_fp32_flops_per_s", "4e12");
    for (size_t i = 0; i < BE_PENS; i++) {
        ADD_CASE(&results, be_arena_format(&results.text, "cuda_%zu", i), 1000, .time_s = 1e-3);
    }
    draw(1);
    static const char label[] = ", 50%\" at screen ";
    const char *drawing = figure("roofline")->drawing;
    assert_int_equal(occurrences(drawing, label), BE_PENS);
    double above_pt = 0;
    for (const char *at = strstr(drawing, label); at != NULL; at = strstr(at + 1, label)) {
        const double y_pt = strtod(strstr(at, "Y(") + 2, NULL);
        assert_true(y_pt > above_pt + BE_FONT_PT);
        above_pt = y_pt;
    }
}

/* As the work grows, a dimension shrinks. Our GPU code loses at one shape, and is twice as fast as
 * the faster library at the others. */
static void add_many_shapes(void) {
    for (size_t i = 0; i < 12; i++) {
        const size_t side = 100 + 10 * i;
        ADD_CASE(&results, "openblas", side, 50 - i, .time_s = 300);
        ADD_CASE(&results, "mine", side, 50 - i, .time_s = 100);
        ADD_CASE(&results, "cublas", side, 50 - i, .time_s = i % 2 == 0 ? 2 : 3);
        ADD_CASE(&results, "cublas_lt", side, 50 - i, .time_s = i % 2 == 0 ? 3 : 2);
        ADD_CASE(&results, "cuda", side, 50 - i, .time_s = i == 5 ? 4 : 1, .total_s = 10);
    }
}

static void many_shapes_get_one_figure_against_the_libraries(void **state) {
    (void)state;
    add_many_shapes();
    assert_string_equal(draw(1), "shapes transfers");
    const be_figure *shapes = figure("shapes");
    assert_holds(shapes->drawing, "\"cuda: 1.78x, wins 11, loses 1\"");
    assert_holds(shapes->drawing, "\"mine: 3.00x, wins 12, loses 0\"");
    assert_holds(shapes->drawing, "\"cuda: 10.0x, wins 12, loses 0\""); /* with its copies */
    assert_holds(shapes->data, "\n1 0.5 0.5 0.5\n2 2 2 2\n");
    assert_holds(shapes->caption, "150x150x45 for cuda (0.500x)");
}

static void a_named_baseline_is_the_rival_on_its_device(void **state) {
    (void)state;
    add_many_shapes();
    results.baseline = "cuda";
    draw(1);
    assert_holds(figure("shapes")->drawing, "GPU code over cuda,");
    assert_holds(figure("shapes")->drawing, "CPU code over openblas");
}

static void a_library_is_a_rival_without_any_baseline(void **state) {
    (void)state;
    for (size_t i = 0; i < 12; i++) {
        ADD_CASE(&results, "cublas", 100 + 10 * i, 50 - i, .time_s = 3);
        ADD_CASE(&results, "cuda", 100 + 10 * i, 50 - i, .time_s = 1);
    }
    assert_string_equal(draw(1), "shapes");
    assert_holds(figure("shapes")->drawing, "cuda: 3.00x");
}

static void a_warning_stands_only_where_it_bears(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 64, .time_s = 9)->disturbed = true;
    ADD_CASE(&results, "openmp", 128, .time_s = 9);
    for (size_t side = 64; side <= 128; side *= 2) {
        ADD_CASE(&results, "cuda", side, .time_s = 1, .total_s = 2)->setup_upload_bytes = 1e6;
    }
    draw(1);
    assert_holds(figure("speedup")->caption, "Other work slowed the CPU while openmp ran.");
    assert_holds(figure("throughput")->caption, "Other work");
    assert_holds(figure("transfers")->caption, "The set-up of cuda");
    assert_lacks(figure("transfers")->caption, "Other work");
    assert_lacks(figure("throughput")->caption, "set-up");
    assert_lacks(figure("ladder")->caption, "Warning");
}

static void a_warning_of_two_files_is_said_once(void **state) {
    (void)state;
    results.partial = true;
    ADD_CASE(&results, "openmp", 64, .time_s = 9)->disturbed = true;
    ADD_CASE(&results, "cuda", 64, .status = BE_CASE_WRONG);
    draw(2);
    const char *caption = figure("time")->caption;
    assert_int_equal(occurrences(caption, "Warning"), 1);
    assert_int_equal(occurrences(caption, "partial"), 1);
    assert_int_equal(occurrences(caption, "Other work"), 1);
    assert_holds(caption, "2 cases failed.");
}

static void the_overview_warns_of_its_own_size_and_names_the_file(void **state) {
    (void)state;
    be_results other = synthetic_empty();
    other.name = "second";
    for (size_t side = 64; side <= 128; side *= 2) {
        ADD_CASE(&results, "openmp", side, .time_s = 9)->disturbed = side == 64;
        ADD_CASE(&results, "cuda", side, .time_s = 1);
    }
    ADD_CASE(&other, "openmp", 64, .time_s = 9)->workload = "sort";
    ADD_CASE(&other, "cuda", 64, .time_s = 1)->workload = "sort";
    other.cases.items[1].shared_card = true;
    be_analyse(&results, &analyses[0]);
    be_analyse(&other, &analyses[1]);
    be_draw_figures(&figures, &(be_files){analyses, (const char *[]){"a", "b"}, 2, "openmp"},
                    BE_WORDS("overview"));
    assert_holds(figure("overview")->caption, "while cuda ran (in second).");
    assert_lacks(figure("overview")->caption, "Other work");
    be_results_free(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(a_ladder_has_one_size_and_no_bars),
        FRESH(energy_has_a_figure_whatever_else_is_chosen),
        FRESH(marks_that_coincide_have_labels_that_do_not),
        FRESH(many_shapes_get_one_figure_against_the_libraries),
        FRESH(a_named_baseline_is_the_rival_on_its_device),
        FRESH(a_library_is_a_rival_without_any_baseline),
        FRESH(a_warning_stands_only_where_it_bears),
        FRESH(a_warning_of_two_files_is_said_once),
        FRESH(the_overview_warns_of_its_own_size_and_names_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
