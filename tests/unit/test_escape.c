/* Users' text stays text in every language. */
#include "synthetic.h"

#include <stdlib.h>

#include "report/escape.h"
#include "support/process.h"
#include "support/random.h"

static const char *written(be_arena *arena, be_escape *write, const char *text) {
    synthetic_capture capture;
    write(synthetic_open(&capture), text);
    return synthetic_close(&capture, arena);
}

static void each_language_has_its_quoting(void **state) {
    (void)state;
    static const struct {
        be_escape *write;
        const char *text, *expected;
    } examples[] = {
        {be_write_plain, "a\nb\033[0m\xC2\x9B", "a b [0m "},
        {be_write_plain, "é\xFF\xC0\x80\xE2\x82", "é�����"},
        {be_write_plain, "\xED\xA0\x80 \xF4\x90\x80\x80 \xEF\xBF\xBF 😀", "��� ���� ��� 😀"},
        {be_write_csv, "plain", "plain"},
        {be_write_csv, "a,\"b\"", "\"a,\"\"b\"\"\""},
        {be_write_csv, "=1+1", "'=1+1"},
        {be_write_csv, "\t@x", "' @x"},
        {be_write_csv, "-a,b", "\"'-a,b\""},
        {be_write_csv, "+a\r\nb", "'+a  b"},
        {be_write_html, "<a b='&\">", "&lt;a b=&#39;&amp;&quot;&gt;"},
        {be_write_markdown, "cuda_tiled _a_ |`<[", "cuda_tiled \\_a\\_ \\|\\`\\<\\["},
        {be_write_markdown, "1. a", "1\\. a"},
        {be_write_markdown, "1.5 a", "1.5 a"},
        {be_write_markdown, "- a-b", "\\- a-b"},
        {be_write_latex, "5% a_b & \\input{x}", "5\\% a\\_b \\& \\textbackslash{}input\\{x\\}"},
        {be_write_latex, "[--é", "{[}-{}-\\bechar{é}{00E9}"},
        {be_write_gnuplot, "`a`\"1", "\"\\140a\\140\\\"1\""},
        {be_write_gnuplot, "\\U+]]>", "\"\\134\u2060U+]\u2060]>\""},
        {be_write_gnuplot, "&#x", "\"&\u2060#x\""},
    };
    be_arena arena = {0};
    for (size_t i = 0; i < BE_COUNT(examples); i++) {
        assert_string_equal(written(&arena, examples[i].write, examples[i].text),
                            examples[i].expected);
    }
    be_arena_free(&arena);
}

static const char *random_text(be_arena *arena, uint64_t *seed) {
    static const char marks[] = "\"'`\\@$#;%{}_^~&<>| 01nU+";
    char *text = be_arena_allocate(arena, 16, 1);
    const size_t length = 1 + be_random_next(seed) % 15;
    for (size_t i = 0; i < length; i++) {
        const uint64_t draw = be_random_next(seed);
        text[i] = (char)(draw % 4 > 0 ? marks[draw / 4 % (sizeof marks - 1)]
                                      : ' ' + (int)(draw / 4 % 95));
    }
    return text;
}

static void gnuplot_reads_back_what_was_typed(void **state) {
    (void)state;
    be_arena arena = {0};
    uint64_t seed = 1;
    const char *script = "set print '-'";
    const char *expected = "";
    for (size_t i = 0; i < 400; i++) {
        const char *text = random_text(&arena, &seed);
        script = be_arena_format(&arena, "%s; print %s", script,
                                 written(&arena, be_write_gnuplot, text));
        expected = be_arena_format(&arena, "%s%s\n", expected, text);
    }
    be_finished finished;
    const be_status status = be_process_run(
        &arena, (const char *const[]){"gnuplot", "-d", "-e", script, NULL}, NULL, &finished);
    if (status == BE_OK) {
        assert_string_equal(finished.output.bytes, expected);
    }
    be_arena_free(&arena);
    if (status != BE_OK) {
        skip();
    }
}

static void widths_count_characters_not_bytes(void **state) {
    (void)state;
    be_arena arena = {0};
    assert_int_equal(be_text_width("é中a"), 4);
    assert_int_equal(be_text_width("e\u0301😀\u2060"), 3);
    assert_int_equal(MB_CUR_MAX, 1); /* our own locale is neither needed nor changed */
    assert_int_equal(be_fitting_bytes("one two three", 8), 7);
    assert_int_equal(be_fitting_bytes("ééé", 2), 4);
    assert_int_equal(be_fitting_bytes("中", 1), 3);
    assert_string_equal(be_shorten(&arena, "ébcdefghijkl", 8), "ébc..jkl");
    assert_string_equal(be_shorten(&arena, "short", 8), "short");
    be_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_language_has_its_quoting),
        cmocka_unit_test(gnuplot_reads_back_what_was_typed),
        cmocka_unit_test(widths_count_characters_not_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
