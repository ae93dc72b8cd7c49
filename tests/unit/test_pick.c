/* That picking sizes and variants flatters nothing; and the CSV's sizes and efficiencies. */
#include "fixture.h"

#include "analysis/pick.h"

static const be_files files = {analyses, (const char *[]){"file"}, 1, "openmp"};

static be_status pick(be_words sizes, be_words variants) {
    be_analysis_free(analyses);
    be_analyse(&results, analyses);
    return be_pick_cases(&arena, analyses, 1, sizes, variants);
}

static const char *shown(int what) {
    return report_of_files(&files, &be_markdown_format, what);
}

/* cuda loses at 32 and at 128, and is twice as fast as the best CPU code at 64. */
static void add_cases(void) {
    for (size_t side = 32; side <= 128; side *= 2) {
        ADD_CASE(&results, "serial", side, .time_s = 40);
        ADD_CASE(&results, "openmp", side, .time_s = 4);
        ADD_CASE(&results, "cuda", side, .time_s = side == 64 ? 2 : 8);
        ADD_CASE(&results, "cu_best", side, .time_s = 1);
        ADD_CASE(&results, "cu_bad", side, .time_s = 0.5,
                 .status = side == 32 ? BE_CASE_WRONG : BE_CASE_OK);
    }
    BE_PUSH(results.claims, synthetic_claim("cuda", "openmp", 1));
}

static void a_pick_keeps_baselines_verdicts_and_warnings(void **state) {
    (void)state;
    add_cases();
    assert_int_equal(pick(BE_WORDS("2^6"), BE_WORDS("serial,cuda", "cu_bad")), BE_OK);
    const char *values = shown(MACROS);
    assert_holds(values, "/cuda/64/speedup}{2.00}");
    assert_holds(values, "{models/cuda/matmul/percent}{50.0}");
    assert_holds(values, "/cuda/break-even}{no lasting win");
    assert_holds(values, "/verdict}{fails}");
    assert_holds(values, "{overview/matmul/size}{64}");
    assert_holds(values, "1 case failed");
    assert_holds(values, "Only some cases are shown");
    const char *const gone[] = {"/cuda/128/", "/openmp/64/", "/cu_bad/64/", "models/cu_best"};
    for (size_t i = 0; i < BE_COUNT(gone); i++) {
        assert_lacks(values, gone[i]);
    }
    assert_holds(shown(CSV), "wrong_elsewhere");
    const int lists[] = {CSV, section("cases"), section("speedup"), section("throughput")};
    for (size_t i = 0; i < BE_COUNT(lists); i++) {
        assert_holds(shown(lists[i]), "cuda");
        assert_lacks(shown(lists[i]), "128");
        assert_lacks(shown(lists[i]), "cu_best");
    }
    be_draw_figures(&figures, &files, (be_words){0});
    assert_holds(figure("speedup")->drawing, "no lasting win");
    assert_lacks(figure("time")->data, "cu_best");
    assert_lacks(figure("time")->data, "\n128 ");
}

static void only_the_picked_shapes_are_counted(void **state) {
    (void)state;
    add_cases();
    assert_int_equal(pick(BE_WORDS("32,64"), (be_words){0}), BE_OK);
    be_draw_figures(&figures, &files, BE_WORDS("shapes"));
    assert_holds(figure("shapes")->drawing, "Speedups at 2 shapes");
    assert_holds(figure("shapes")->drawing, "\"cuda: 1.00x, wins 1, loses 1\"");
    assert_lacks(figure("shapes")->drawing, "\"1.5\"");
}

static void a_slip_in_a_pick_is_an_error(void **state) {
    (void)state;
    add_cases();
    ADD_CASE(&results, "./a 1,2", 16, .time_s = 1);
    assert_int_equal(pick((be_words){0}, BE_WORDS("./a 1,2")), BE_OK);
    assert_int_equal(pick((be_words){0}, BE_WORDS("cuda,openmq")), BE_INVALID);
    assert_holds(be_last_error(), "did you mean openmp?");
    assert_int_equal(pick(BE_WORDS("64,7"), (be_words){0}), BE_INVALID);
    assert_holds(be_last_error(), "--size: no case has '7'");
    assert_int_equal(pick(BE_WORDS("16"), BE_WORDS("cuda")), BE_INVALID);
}

static void efficiency_is_the_speedup_over_the_threads_that_ran(void **state) {
    (void)state;
    ADD_CASE(&results, "openmp", 8, .depth = 27, .time_s = 12, .params = "threads=1")->threads = 1;
    be_record *capped =
        ADD_CASE(&results, "openmp", 8, .depth = 27, .time_s = 4, .params = "threads=8");
    capped->threads = 8;
    capped->threads_seen = 4;
    ADD_CASE(&results, "other", 8, .depth = 27, .time_s = 6, .params = "threads=2")->threads = 2;
    ADD_CASE(&results, "other", 8, .depth = 27, .time_s = 5, .params = "threads=4")->threads = 4;
    assert_holds(report(&be_text_format, CSV), ",openmp,8,8,27,,12,0.75,0.75,0.75,1");
    assert_holds(report(&be_text_format, CSV), ",other,8,8,27,,12,0.6,0.6,0.6,2");
    assert_holds(markdown("threads"), "| 3.00x | 0.750 |");
    assert_holds(markdown("threads"), "against 2 threads");
    draw(1);
    assert_holds(figure("threads")->data, "\n4 0.75 0.75 0.75\n");
    assert_holds(figure("threads")->data, "\n4 3 3 3\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(a_pick_keeps_baselines_verdicts_and_warnings),
        FRESH(only_the_picked_shapes_are_counted),
        FRESH(a_slip_in_a_pick_is_an_error),
        FRESH(efficiency_is_the_speedup_over_the_threads_that_ran),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
