/* Numbers and expressions as people type them. */
#include "unit.h"

#include <math.h>

#include "support/expression.h"
#include "support/memory.h"
#include "support/quantity.h"
#include "support/random.h"

static void assert_count(const char *text, uint64_t expected) {
    uint64_t count = 0;
    assert_ok(be_parse_count(text, &count));
    assert_int_equal(count, expected);
}

static void every_spelling_of_a_count_reads_the_same(void **state) {
    (void)state;
    be_arena arena = {0};
    uint64_t random = 1;
    for (int i = 0; i < 2000; i++) {
        const unsigned long long n = 1 + be_random_next(&random) % 999999;
        const unsigned power = (unsigned)(be_random_next(&random) % 53);
        assert_count(be_arena_format(&arena, " +%llu ", n), n);
        assert_count(be_arena_format(&arena, "%llu_000", n), n * 1000);
        assert_count(be_arena_format(&arena, "%llue3", n), n * 1000);
        assert_count(be_arena_format(&arena, "%.6E", (double)n), n);
        assert_count(be_arena_format(&arena, "%llu.0", n), n);
        assert_count(be_arena_format(&arena, "%llu Ki", n), n << 10);
        assert_count(be_arena_format(&arena, "%llumi", n), n << 20);
        assert_count(be_arena_format(&arena, "%#llx", n), n);
        assert_count(be_arena_format(&arena, "2**%u", power), 1ULL << power);
        assert_count(be_arena_format(&arena, "2^%u + %llu", power, n), (1ULL << power) + n);
        assert_count(be_arena_format(&arena, "2^%u-1", power), (1ULL << power) - 1);
    }
    be_arena_free(&arena);
}

static void what_is_ambiguous_or_no_count_is_refused(void **state) {
    (void)state;
    static const char *const refused[][2] = {
        {"4K", "ambiguous"},    {"1m", "ambiguous"},    {"010", "leading zero"},
        {"1,024", "comma"},     {"1.024", "ambiguous"}, {"256 512", "ambiguous"},
        {"-1", "negative"},     {"1e30", "too large"},  {"2^54", "too large"},
        {"1.5", "whole"},       {"", "not a number"},   {"nan", "not a number"},
        {"1e", "not a number"}, {"64-128", "whole"},    {"2^3-9", "whole"},
        {"4KiB", "whole"},      {"2^4-2^2-1", "whole"}, {"0x", "whole"},
        {"1__0", "whole"},      {"2^2^2", "whole"}};
    for (size_t i = 0; i < BE_COUNT(refused); i++) {
        uint64_t count = 0;
        assert_fails(be_parse_count(refused[i][0], &count), BE_INVALID, refused[i][1]);
    }
}

static void shapes_take_any_times_sign(void **state) {
    (void)state;
    static const char *const spellings[] = {"16x8", "16 x 8", "16X8", "16×8", "2^4 × 8"};
    size_t sides[2];
    size_t count = 0;
    for (size_t i = 0; i < BE_COUNT(spellings); i++) {
        assert_ok(be_parse_shape(spellings[i], 2, sides, &count));
        assert_true(count == 2 && sides[0] == 16 && sides[1] == 8);
    }
    assert_fails(be_parse_shape("16x", 2, sides, &count), BE_INVALID, "shape");
    assert_fails(be_parse_shape("0x16", 2, sides, &count), BE_INVALID, "at least 1");
    assert_fails(be_parse_shape("1x2x3", 2, sides, &count), BE_INVALID, "too many");
}

static void times_and_fractions_need_their_units(void **state) {
    (void)state;
    static const char *const half_a_second[] = {"500ms", "500 ms",    "0.5s",       ".5 S",
                                                "5e5us", "500000 µs", "0.5 seconds"};
    double value = 0;
    for (size_t i = 0; i < BE_COUNT(half_a_second); i++) {
        assert_ok(be_parse_seconds(half_a_second[i], &value));
        assert_true(fabs(value - 0.5) < 1e-15);
    }
    assert_fails(be_parse_seconds("0,5s", &value), BE_INVALID, "comma");
    assert_fails(be_parse_seconds("500", &value), BE_INVALID, "unit");
    assert_fails(be_parse_seconds("0s", &value), BE_INVALID, "above 0");
    assert_ok(be_parse_fraction("5 %", &value));
    assert_true(fabs(value - 0.05) < 1e-15);
    assert_fails(be_parse_fraction("0.5", &value), BE_INVALID, "ambiguous");
}

static double value_of(const char *text, double n, double tile) {
    const be_binding bindings[] = {{"n", n, true}, {"TILE", tile, false}};
    double value = 0;
    assert_ok(be_evaluate(text, (be_scope){bindings, 2}, &value));
    return value;
}

static void every_way_to_round_up_gives_the_fewest_blocks(void **state) {
    (void)state;
    static const char *const ways[] = {
        "n/TILE",        "(n + TILE - 1) / TILE",  "(TILE-1+n)/TILE", "(n+(TILE-1))/TILE",
        "(n-1)/TILE+1",  "1 + (n - 1) / TILE",     "((n-1)/TILE)+1",  "(2*n-1)/(2*TILE)+1",
        "(n-1)//TILE+1", "((n-1)/TILE+1)*2-n/TILE"};
    for (size_t n = 1; n < 200; n++) {
        for (size_t tile = 1; tile < 20; tile++) {
            const size_t blocks = (n + tile - 1) / tile;
            for (size_t i = 0; i < BE_COUNT(ways); i++) {
                assert_int_equal(value_of(ways[i], (double)n, (double)tile), blocks);
            }
            assert_int_equal(value_of("1 + (n/TILE) * (n/TILE)", (double)n, (double)tile),
                             1 + blocks * blocks);
        }
    }
}

static void only_what_rounds_up_itself_divides_as_in_c(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double n, tile, value;
    } cases[] = {{"(n-1)/256+1", 1024, 0, 4},
                 {"(n+255)/256", 1024, 0, 4},
                 {"(n+15)/TILE", 32, 16, 2},
                 {"(n-2+TILE-1)/TILE", 34, 16, 2},
                 {"(n-3)/16+1", 34, 0, 2},
                 {"(100+n-1)/n", 10, 0, 10},
                 {"(TILE+7)/8", 1, 64, 8},
                 {"(n-1)/16+1+(n-1)/16", 32, 0, 4},
                 /* These round up, whatever the values are. */
                 {"(n-2)/16", 35, 0, 3},
                 {"(n-1)/16", 18, 0, 2},
                 {"(n+2)/16", 31, 0, 3},
                 {"(2+n)/16", 15, 0, 2},
                 {"(TILE-1)/TILE", 1, 8, 1},
                 {"n/16+1", 17, 0, 3},
                 {"(n-2)/16+TILE", 19, 1, 3},
                 {"(n-2)/16-1", 35, 0, 2}};
    for (size_t i = 0; i < BE_COUNT(cases); i++) {
        assert_int_equal(value_of(cases[i].text, cases[i].n, cases[i].tile), cases[i].value);
    }
}

static void expressions_name_their_faults(void **state) {
    (void)state;
    const be_binding bindings[] = {{"T", 4, false}, {"TX", 8, false}};
    const be_scope scope = {bindings, 2};
    double values[3];
    size_t count = 0;
    assert_ok(be_evaluate_shape("TXxT X 2*T", scope, 3, values, &count));
    assert_true(count == 3 && values[0] == 8 && values[1] == 4 && values[2] == 8);
    assert_fails(be_evaluate("TY", scope, values), BE_INVALID, "did you mean T");
    assert_fails(be_evaluate("(T", scope, values), BE_INVALID, "cannot read");
    assert_fails(be_evaluate("1.5", scope, values), BE_INVALID, "cannot read");
    assert_fails(be_evaluate("1/(T-4)", scope, values), BE_UNSUPPORTED, "divides by zero");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_count_reads_the_same),
        cmocka_unit_test(what_is_ambiguous_or_no_count_is_refused),
        cmocka_unit_test(shapes_take_any_times_sign),
        cmocka_unit_test(times_and_fractions_need_their_units),
        cmocka_unit_test(every_way_to_round_up_gives_the_fewest_blocks),
        cmocka_unit_test(only_what_rounds_up_itself_divides_as_in_c),
        cmocka_unit_test(expressions_name_their_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
