/* That gnuplot takes the figures, and that their files are saved. */
#include "fixture.h"

#include <stdlib.h>
#include <unistd.h>

#include "model/figure_kinds.h"
#include "support/text.h"

static void gnuplot_draws_every_kind(void **state) {
    (void)state;
    results = synthetic_sweep();
    ADD_CASE(&results, "cuda", 4096, .time_s = 1)->joules = 1;
    for (size_t depth = 1; depth < 12; depth++) {
        ADD_CASE(&results, "openblas", 48, depth, .time_s = 2);
        ADD_CASE(&results, "cublas", 48, depth, .time_s = 1);
    }
    const char *names = draw(1);
    for (size_t i = 0; i < BE_FIGURE_KIND_COUNT; i++) {
        if (!be_figure_kinds[i].spans_workloads) {
            assert_holds(names, be_figure_kinds[i].name);
        }
    }
    for (size_t i = 0; i < figures.drawn.count; i++) {
        assert_lacks(figures.drawn.items[i].data, "nan");
        assert_holds(render(&figures.drawn.items[i], "svg").bytes, "NVIDIA H100 80GB HBM3");
    }
    assert_true(be_starts_with(render(figure("error"), "pdf").bytes, "%PDF"));
}

static void images_repeat_byte_for_byte(void **state) {
    (void)state;
    results = synthetic_sweep();
    draw(1);
    for (int png = 0; png < 2; png++) {
        const be_bytes first = render(figure("speedup"), png ? "png" : "svg");
        const be_bytes second = render(figure("speedup"), png ? "png" : "svg");
        assert_int_equal(first.size, second.size);
        assert_memory_equal(first.bytes, second.bytes, first.size);
    }
}

static void with_nothing_measured_there_is_a_reason_and_no_folder(void **state) {
    (void)state;
    ADD_CASE(&results, "cuda", 64, .status = BE_CASE_ERROR);
    assert_string_equal(draw(1), "");
    assert_int_equal(be_save_figures(&figures, "never-made", "png", stdout), BE_OK);
    assert_holds(figures.omissions.items[figures.omissions.count - 1], "no case has a time");
    assert_false(be_file_exists("never-made"));
}

static void users_text_is_shown_as_typed(void **state) {
    (void)state;
    results.title = "`false` it's \"5%\" a_b^c \\n";
    ADD_CASE(&results, "cu/../@x $1 {y}", 64, .time_s = 1, .params = "T=%s");
    ADD_CASE(&results, "cu/../@x $1 {y}", 64, .time_s = 2, .params = "T=\"");
    draw(1);
    const char *svg = render(figure("blocks-cu-x-1-y"), "svg").bytes;
    assert_holds(svg, results.title);
    assert_holds(svg, "cu/../@x $1 {y}");
    assert_holds(svg, ">%s<");
}

static void files_are_saved_and_listed(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 2);
    assert_string_equal(draw(1), "time throughput");
    const be_bytes expected = render(figure("time"), "svg");
    char folder[] = "/tmp/|it's `a` folder-XXXXXX";
    assert_non_null(mkdtemp(folder));
    synthetic_capture capture;
    assert_int_equal(be_save_figures(&figures, folder, "svg", synthetic_open(&capture)), BE_OK);
    char *listing = synthetic_close(&capture, &figures.arena);
    be_bytes saved;
    assert_int_equal(be_file_read(&figures.arena, strtok(listing, "\n"), SIZE_MAX, &saved), BE_OK);
    assert_string_equal(saved.bytes, expected.bytes);
    for (const char *path = listing; path != NULL; path = strtok(NULL, "\n")) {
        assert_int_equal(unlink(path), 0);
    }
    assert_int_equal(rmdir(folder), 0);
}

static const char *html_report(void) {
    be_document document = {0};
    synthetic_capture capture;
    be_build_report(&document, &(be_files){analyses, (const char *[]){"file"}, 1, "openmp"},
                    &be_html_format, BE_ALL_SECTIONS);
    be_write_document(synthetic_open(&capture), &document, &be_html_format);
    be_document_free(&document);
    return synthetic_close(&capture, &figures.arena);
}

static void html_holds_its_figures_or_says_how_to_get_gnuplot(void **state) {
    (void)state;
    ADD_CASE(&results, "serial", 64, .time_s = 2);
    draw(1);
    render(figure("throughput"), "svg");
    assert_holds(html_report(), "src=\"data:image/svg+xml");
    const char *path = getenv("PATH");
    path = be_arena_text(&figures.arena, path != NULL ? path : "/usr/bin");
    setenv("PATH", "/nonexistent", 1);
    const char *without = html_report();
    setenv("PATH", path, 1);
    assert_holds(without, "apt install gnuplot-nox");
    assert_holds(without, "<table>");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(gnuplot_draws_every_kind),
        FRESH(images_repeat_byte_for_byte),
        FRESH(with_nothing_measured_there_is_a_reason_and_no_folder),
        FRESH(users_text_is_shown_as_typed),
        FRESH(files_are_saved_and_listed),
        FRESH(html_holds_its_figures_or_says_how_to_get_gnuplot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
