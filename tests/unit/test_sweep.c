/* Sweep files: what they expand to, and how they are refused. Run from the project's root. */
#include "unit.h"

#include <math.h>
#include <uchar.h>
#include <unistd.h>

#include "support/random.h"
#include "sweep/sweep.h"

static be_arena arena;

static be_status parse_bytes(const char *text, size_t size, be_sweep_context context,
                             be_plan *plan) {
    return be_sweep_parse("s.yaml", (be_bytes){be_arena_copy(&arena, text, size), size}, &context,
                          plan);
}

static const be_sweep_context FOUR_THREADS = {.max_threads = 4, .shards = 1};

/* Its cases, one to a line. */
static const char *listed(const char *text, size_t size) {
    be_plan plan;
    assert_ok(parse_bytes(text, size, FOUR_THREADS, &plan));
    const char *list = "";
    for (size_t i = 0; i < plan.cases.count; i++) {
        const be_case *which = &plan.cases.items[i];
        list = be_arena_format(
            &arena, "%s%s %s %s\n", list,
            be_size_text(&arena, plan.workload, plan.sizes.items[which->size].dims),
            be_case_entry(&plan, which)->info.name, plan.settings.items[which->setting].params);
    }
    be_plan_free(&plan);
    return list;
}

static const char *cases_of(const char *text) {
    return listed(text, strlen(text));
}

static void lists_are_swept_and_repeats_dropped(void **state) {
    (void)state;
    assert_string_equal(cases_of("workload: matmul\n"
                                 "sizes: [2x3x4, {from: 8, to: 20, times: 2}, 8]\n"
                                 "variants:\n"
                                 "  - {name: serial, sizes: [5, 8]}\n"
                                 "  - &o {name: openmp, threads: [4, max, max/2], sizes: 16}\n"
                                 "  - {<<: *o, name: openblas, threads: 1}\n"
                                 "  - {name: cuda_tiled, block: 8x4}\n"),
                        "5x5x5 serial \n"
                        "8x8x8 serial \n"
                        "8x8x8 cuda_tiled block=8x4\n"
                        "16x16x16 openmp threads=4\n"
                        "16x16x16 openmp threads=2\n"
                        "16x16x16 openblas threads=1\n"
                        "16x16x16 cuda_tiled block=8x4\n"
                        "2x3x4 cuda_tiled block=8x4\n");
}

static void defines_reach_the_block(void **state) {
    (void)state;
    assert_string_equal(
        cases_of("{workload: vector_add, sizes: 1, variants: {source: tests/e2e/code/add.cu,"
                 " block: [TxT, 7], define: {T: [2, 3], KIND: float4}}}"),
        "1 add block=2x2 T=2 KIND=float4\n1 add block=3x3 T=3 KIND=float4\n"
        "1 add block=7 T=2 KIND=float4\n1 add block=7 T=3 KIND=float4\n");
}

static void files_as_people_save_them_read_like_clean_ones(void **state) {
    (void)state;
    static const char clean[] =
        "workload: matmul\nsizes: [1024]\nvariants: [{name: cuda_naive, block: 16x8}]\n";
    static const char *const others[] = {
        "\xEF\xBB\xBFworkload: matmul\r\nsizes: 1Ki\r\nvariants:\r\n- name: cuda_naive\r\n  block: "
        "16 x 8\r\n",
        "---\ntitle:\nWorkload: MatMul # note\nSIZES: '2^10'\nvariants: {Name: CUDA-Naive, block: "
        "16×8}\n---\n",
        "{\"workload\": \"matmul\", \"sizes\": 1.024e3, \"variants\": {\"name\": \"cuda_naive\", "
        "\"block\": \"16X8\"}}"};
    for (size_t i = 0; i < BE_COUNT(others); i++) {
        assert_string_equal(cases_of(others[i]), cases_of(clean));
    }
    char wide[2 * sizeof clean] = "\xFF\xFE";
    for (size_t i = 0; clean[i] != '\0'; i++) {
        wide[2 + 2 * i] = clean[i];
    }
    be_plan plan;
    assert_string_equal(listed(wide, sizeof wide), cases_of(clean));
    assert_ok(parse_bytes(wide, sizeof wide, FOUR_THREADS, &plan));
    assert_string_equal(plan.text, clean);
    be_plan_free(&plan);
}

static void utf16_keeps_its_text_and_its_lines(void **state) {
    (void)state;
    /* Each of U+010A and U+0A05 holds the byte of a line feed. */
    static const char16_t text[] = u"\uFEFFtitle: \u010A\u0A05\nworkload: matmul\nsizes: 1\n\1";
    const size_t clean_bytes = sizeof text - 2 * sizeof *text;
    char swapped[sizeof text];
    swab(text, swapped, sizeof text);
    const char *const orders[] = {(const char *)text, swapped};
    for (size_t i = 0; i < BE_COUNT(orders); i++) {
        be_plan plan;
        assert_ok(parse_bytes(orders[i], clean_bytes, FOUR_THREADS, &plan));
        assert_string_equal(plan.text, "title: \u010A\u0A05\nworkload: matmul\nsizes: 1\n");
        be_plan_free(&plan);
        assert_fails(parse_bytes(orders[i], clean_bytes + sizeof *text, FOUR_THREADS, &plan),
                     BE_INVALID, "s.yaml:4: control characters");
        be_plan_free(&plan);
    }
}

static void keys_that_are_left_out_have_their_defaults(void **state) {
    (void)state;
    static const char text[] =
        "{workload: vector_add, sizes: 1, variants: {source: tests/e2e/code/add.c}}";
    be_plan plan;
    assert_ok(parse_bytes(text, strlen(text), FOUR_THREADS, &plan));
    assert_true(plan.seed == 1 && plan.trials == 3 && plan.precision == 0.01);
    assert_true(plan.max_time_s == 1 && plan.timeout_s == 60 && plan.tune == 0 && plan.refine == 0);
    assert_true(plan.trace && plan.ceilings && !plan.energy && plan.caches[0] && !plan.caches[1]);
    assert_true(plan.transfers[BE_PINNED] && !plan.transfers[BE_PAGEABLE]);
    const be_entry *entry = plan.entries.items[0];
    assert_true(isnan(entry->tolerance) && !entry->own->reads_output);
    assert_string_equal(entry->own->entry, "add");
    assert_string_equal(entry->own->workspace, "0");
    assert_string_equal(plan.settings.items[0].params, "threads=4");
    be_plan_free(&plan);
}

static be_status has_descriptor(be_plan *plan, be_defines defines, be_own_code *own,
                                be_variant_info *info) {
    (void)plan, (void)defines;
    own->form = BE_FORM_DESCRIPTOR;
    info->params = "precision=low|high shared=4";
    return BE_OK;
}

static void a_descriptors_parameter_keeps_its_name(void **state) {
    (void)state;
    static const char text[] = "{workload: vector_add, sizes: 1, variants: "
                               "{source: tests/e2e/code/add.c, precision: high, shared: [1, 2]}}";
    be_sweep_context context = FOUR_THREADS;
    context.inspect_code = has_descriptor;
    be_plan plan;
    assert_ok(parse_bytes(text, strlen(text), context, &plan));
    assert_int_equal(plan.settings.count, 2);
    assert_string_equal(plan.settings.items[1].params, "precision=high shared=2");
    be_plan_free(&plan);
}

static void a_bad_file_gets_its_line_and_cause(void **state) {
    (void)state;
    static const char *const bad[][2] = {
        {"sizes: {from: 1, to: 9, times: 1}", "2: times must be above 1"},
        {"sizes: {from: 1, to: 9, step: 0}", "2: step must be at least 1"},
        {"sizes: {from: 9, to: 1, step: 1}", "2: the range is reversed"},
        {"sizes: {from: 1, to: 9}", "2: a range needs"},
        {"sizes:\n- 1\n- 0", "4: sizes: '0' must be at least 1"},
        {"sizes: -1", "2: sizes: '-1' is negative"},
        {"sizes: 1e30", "2: sizes: '1e30' is too large"},
        {"sizes: 4K", "2: sizes: '4K' is ambiguous"},
        {"sizes: [1,024]", "2: sizes: '024' has a leading zero"},
        {"sizes: [4096, 16,384]", "2: the comma before 384 is ambiguous"},
        {"sizes: 256 512", "2: sizes: '256 512' is ambiguous"},
        {"sizes: 2x3", "2: sizes: '2x3' has 2 dimensions"},
        {"sizes: []", "2: sizes: the list is empty"},
        {"sizes:", "2: sizes has no value"},
        {"", "1: the sweep has no `sizes`"},
        {"sizes: 1\nSizes: 2", "3: 'Sizes' is given twice, first on line 2"},
        {"sizes:\n\t- 1", "3: a tab"},
        {"sizes:\u00A01\nseed: 1", "2: a no-break space"},
        {"sizes: 1\n```", "3: a Markdown code fence"},
        {"sizes: 1\ntiming: {trials: 0}", "3: trials must be at least 1"},
        {"sizes: 1\ntiming: {trials:3}", "3: 'trials:3': a space must follow the colon"},
        {"sizes: 1\ntiming:\n  trials:3", "4: 'trials:3': a space must follow the colon"},
        {"sizes: 1\ntiming:\n  trials:3\n  timeout: 1s", "4: a space must follow the colon"},
        {"sizes: 1\nseed:3\ntitle: x", "3: a space must follow the colon"},
        {"sizes: 1\ntiming: {max_time: 0,5s}", "3: the comma before '5s' is ambiguous"},
        {"sizes: [1\nseed: 2", "from line 2"},
        {"sizes: 1\ntitle: caf\xE9\n", "3: invalid trailing UTF-8 octet; save the file as UTF-8"},
        {"sizes: 1\n---\nseed: 1", "4: a second document"},
        {"sizes: *none", "2: no anchor"},
        {"size: 1", "2: unknown key 'size'; did you mean sizes?"},
        {"sizes: 1\nvariants: [opnemp]", "3: unknown variant 'opnemp'; did you mean openmp?"},
        {"sizes: 1\nvariants: {name: cuda_tiled, blok: 8x8}",
         "3: unknown key 'blok'; did you mean block?"},
        {"sizes: 1\nvariants: {name: cuda_tiled, block: [16, 16]}", "3: block: '16' is ambiguous"},
        {"sizes: 1\nvariants: {name: serial, threads: 2}", "3: unknown key 'threads'"},
        {"sizes: 1\nvariants: {name: openmp, threads: 0}", "3: threads must be at least 1"},
        {"sizes: 1\nvariants: serial\nbaseline: openmp", "4: unknown baseline 'openmp'"},
        {"sizes: 1\ncache: hot", "3: unknown cache 'hot'"},
        {"sizes: 1\nfigures: {kind: speedup, variants: cublass}", "did you mean cublas?"},
        {"sizes: 1\nvariants: {source: gone.cu}", "3: source: cannot read gone.cu"},
        {"sizes: 1\nvariants: {source: README.md}", "3: source: 'README.md' is in none of"},
        {"sizes: 1\nvariants: [cublas, {name: cublas, source: tests/e2e/code/add.c}]",
         "3: the name 'cublas' is already used"},
        {"sizes: {m: 1, n: 2}",
         "2: sizes: a size by name needs every dimension, and this has no `k`"},
        {"sizes: {m: 1, n: 2, kk: 3}", "2: unknown key 'kk'; did you mean k?"},
        {"sizes: {m: 1, n: 0, k: 3}", "2: n must be at least 1"},
        {"sizes: {m: &all {from: 1, to: 1e9, step: 1}, n: *all, k: *all}", "the limit is 1000000"},
        {"sizes: 1\nvariants: {name: cublas, transfers: pined}", "3: unknown transfers 'pined'"},
        {"sizes: 1\ntype: half", "3: unknown type 'half'"},
        {"sizes: 1\nvariants: {name: serial, type: double}",
         "3: type: double must be in the sweep's"},
        {"sizes: 1\nscalars: {alpha: 2}", "3: scalars: matmul has none"},
        {"sizes: 1\ndata: ./a.mtx", "3: data: matmul has no kind './a.mtx' and reads no files"},
        {"sizes: 1\nvariants: {source: tests/e2e/code/add.c, grid: 1}",
         "3: unknown key 'grid' here: it is for a kernel"},
        {"sizes: 1\nvariants: {source: tests/e2e/code/add.c, operands: host}",
         "3: unknown key 'operands' here"},
        {"sizes: 1\nvariants: {source: tests/e2e/code/add.cu, device: cpu}",
         "3: device: tests/e2e/code/add.cu is GPU code"},
        {"sizes: 1\nvariants: {source: tests/e2e/code/add.c, args: [workspace]}",
         "3: args: give the workspace a size"},
        {"sizes: 1\nvariants: {source: tests/e2e/code/add.c, workspace: 4*q}",
         "3: workspace: 'q' is not"},
        {"sizes: 1\nvariants: {source: tests/e2e/code/add.c, constants: {N: [m, n]}}",
         "3: constants: N takes one expression"},
        {"sizes: 1\nvariants: {source: tests/e2e/code/add.c, libs: 'm;ls'}",
         "3: libs: 'm;ls' is not a name"},
        {"sizes: 1\nvariants: {source: tests/e2e/code/add.c, define: {threads: 4}}",
         "3: define: threads is also a key"},
        {"sizes: 1\nvariants: {source: tests/e2e/code/add.cu, grid: n/TILE}",
         "3: grid: 'TILE' is not"},
        {"sizes: 1\nvariants: {source: tests/e2e/code/add.cu, block: [8, 8]}",
         "3: block: a list is swept"},
        {"sizes: 1\nvariants: {source: tests/e2e/code/add.c, args: [a, 'exit(1)']}",
         "3: args: 'exit(1)' is not"},
        {"sizes: 1\nvariants: [{source: tests/e2e/code/add.c},\n  {source: tests/e2e/code/add.cu}]",
         "4: the name 'add' is already used on line 3"},
    };
    for (size_t i = 0; i < BE_COUNT(bad); i++) {
        const char *text = be_arena_format(&arena, "workload: matmul\n%s\n", bad[i][0]);
        be_plan plan;
        assert_fails(parse_bytes(text, strlen(text), FOUR_THREADS, &plan), BE_INVALID, bad[i][1]);
        assert_memory_equal(be_last_error(), "s.yaml:", strlen("s.yaml:"));
        be_plan_free(&plan);
    }
}

static void sizes_by_name_are_crossed(void **state) {
    (void)state;
    assert_string_equal(
        cases_of("{workload: matmul, variants: serial, sizes: [{k: 3, M: [1, 2], n: {from: 16, to: "
                 "32, times: 2}}, 1x16x3, 5]}"),
        "1x16x3 serial \n1x32x3 serial \n2x16x3 serial \n2x32x3 serial \n5x5x5 serial \n");
}

static void each_type_has_sizes_of_its_own(void **state) {
    (void)state;
    static const char text[] = "{workload: matmul, type: [Double, float], sizes: [8, 64], "
                               "variants: [cublas, {name: serial, type: double}]}";
    be_plan plan;
    assert_ok(parse_bytes(text, strlen(text), FOUR_THREADS, &plan));
    assert_int_equal(plan.sizes.count, 4);
    assert_int_equal(plan.cases.count, 6);
    assert_true(be_plan_add_square(&plan, 16));
    assert_int_equal(plan.cases.count, 9);
    assert_false(be_plan_add_square(&plan, 16));
    be_plan_free(&plan);
}

static void a_variant_may_have_transfers_of_its_own(void **state) {
    (void)state;
    static const char text[] =
        "{workload: matmul, sizes: 8, transfers: none, variants: [cublas, "
        "{name: cuda_tuned, transfers: [pinned, staged]}, {name: serial, transfers: pinned}], "
        "claims: [{name: copies, variant: cuda_tuned, transfers: staged, at_most: 1}]}";
    const be_transfers expected[] = {BE_NO_TRANSFERS, BE_PINNED, BE_STAGED, BE_NO_TRANSFERS};
    be_plan plan;
    assert_ok(parse_bytes(text, strlen(text), FOUR_THREADS, &plan));
    assert_int_equal(plan.cases.count, BE_COUNT(expected));
    for (size_t i = 0; i < BE_COUNT(expected); i++) {
        assert_int_equal(plan.cases.items[i].transfers, expected[i]);
    }
    be_plan_free(&plan);
}

static void a_variant_may_have_cache_modes_of_its_own(void **state) {
    (void)state;
    static const char text[] =
        "{workload: matmul, sizes: [8, 16], variants: [serial, {name: serial, cache: cold, "
        "sizes: 16}], claims: [{name: cold, variant: serial, cache: cold, over_time: 1s, "
        "at_least: 1}]}";
    const bool is_cold[] = {false, false, true};
    be_plan plan;
    assert_ok(parse_bytes(text, strlen(text), FOUR_THREADS, &plan));
    assert_int_equal(plan.cases.count, BE_COUNT(is_cold));
    for (size_t i = 0; i < BE_COUNT(is_cold); i++) {
        assert_int_equal(plan.cases.items[i].cold, is_cold[i]);
    }
    assert_int_equal(plan.cases.items[2].size, plan.cases.items[1].size);
    be_plan_free(&plan);
}

static void a_range_is_what_the_plain_loop_gives(void **state) {
    (void)state;
    uint64_t random = 1;
    for (int i = 0; i < 500; i++) {
        const size_t from = 1 + be_random_next(&random) % 100;
        const size_t by = 2 + be_random_next(&random) % 9;
        const bool multiplies = i % 2 == 0;
        const size_t steps = be_random_next(&random) % 14;
        const size_t last =
            multiplies ? from * (size_t)pow((double)by, (double)steps) : from + by * steps;
        const size_t to =
            last + be_random_next(&random) % 3 - (steps > 0); /* just on, under or over */
        const char *expected = "";
        for (size_t n = from; n <= to; n = multiplies ? n * by : n + by) {
            expected = be_arena_format(&arena, "%s%zu serial \n", expected, n);
        }
        assert_string_equal(
            cases_of(be_arena_format(
                &arena,
                "{workload: vector_add, variants: serial, sizes: {from: %zu, to: %zu, %s: %zu}}",
                from, to, multiplies ? "times" : "step", by)),
            expected);
    }
}

static void any_quoted_title_comes_back_as_typed(void **state) {
    (void)state;
    uint64_t random = 1;
    for (int i = 0; i < 500; i++) {
        char title[21] = "";
        char quoted[41] = "";
        for (size_t j = 0, length = 0; j + 1 < sizeof title; j++) {
            title[j] = (char)(' ' + be_random_next(&random) % 95);
            quoted[length++] = title[j];
            quoted[length] = title[j] == '\'' ? '\'' : '\0';
            length += title[j] == '\'';
        }
        const char *text =
            be_arena_format(&arena, "workload: matmul\nsizes: 1\ntitle: '%s'", quoted);
        be_plan plan;
        assert_ok(parse_bytes(text, strlen(text), FOUR_THREADS, &plan));
        assert_string_equal(plan.title, title);
        be_plan_free(&plan);
    }
}

static void shards_split_sizes_evenly_and_alike_on_every_machine(void **state) {
    (void)state;
    enum { SHARDS = 4, SIZES = 64 };
    static const char text[] = "{workload: matmul, sizes: {from: 64, to: 4096, step: 64},"
                               " variants: [cublas, {name: openmp, threads: [2, max]}]}";
    size_t owners[2][SIZES] = {{0}};
    double costs[SHARDS] = {0};
    for (size_t run = 0; run < 2 * (size_t)SHARDS; run++) {
        const size_t machine = run / SHARDS;
        be_plan plan;
        const be_sweep_context context = {
            .max_threads = 2 + machine, .shard = run % SHARDS, .shards = SHARDS};
        assert_ok(parse_bytes(text, strlen(text), context, &plan));
        for (size_t i = 0; i < plan.cases.count; i++) {
            size_t *owner = &owners[machine][plan.cases.items[i].size];
            assert_true(*owner == 0 || *owner == 1 + context.shard);
            *owner = 1 + context.shard;
            costs[context.shard] += be_estimate_trial_s(&plan, &plan.cases.items[i], 8);
        }
        be_plan_free(&plan);
    }
    assert_memory_equal(owners[0], owners[1], sizeof owners[0]);
    for (size_t i = 0; i < SIZES; i++) {
        assert_int_not_equal(owners[0][i], 0);
        assert_true(fabs(costs[i % SHARDS] / costs[0] - 1) < 0.05);
    }
}

static void a_refined_size_goes_to_the_variants_around_it(void **state) {
    (void)state;
    static const char text[] =
        "{workload: matmul, sizes: [8, 64], variants: [cublas, {name: serial, sizes: [8, 16]}]}";
    be_plan plan;
    assert_ok(parse_bytes(text, strlen(text), FOUR_THREADS, &plan));
    assert_false(be_plan_add_square(&plan, 16));
    assert_true(be_plan_add_square(&plan, 32));
    assert_int_equal(plan.cases.count, 5);
    assert_true(be_plan_add_square(&plan, 12));
    assert_int_equal(plan.cases.count, 7);
    be_plan_free(&plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_are_swept_and_repeats_dropped),
        cmocka_unit_test(defines_reach_the_block),
        cmocka_unit_test(files_as_people_save_them_read_like_clean_ones),
        cmocka_unit_test(utf16_keeps_its_text_and_its_lines),
        cmocka_unit_test(keys_that_are_left_out_have_their_defaults),
        cmocka_unit_test(a_descriptors_parameter_keeps_its_name),
        cmocka_unit_test(a_bad_file_gets_its_line_and_cause),
        cmocka_unit_test(sizes_by_name_are_crossed),
        cmocka_unit_test(each_type_has_sizes_of_its_own),
        cmocka_unit_test(a_variant_may_have_transfers_of_its_own),
        cmocka_unit_test(a_variant_may_have_cache_modes_of_its_own),
        cmocka_unit_test(a_range_is_what_the_plain_loop_gives),
        cmocka_unit_test(any_quoted_title_comes_back_as_typed),
        cmocka_unit_test(shards_split_sizes_evenly_and_alike_on_every_machine),
        cmocka_unit_test(a_refined_size_goes_to_the_variants_around_it),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    be_arena_free(&arena);
    return failed;
}
