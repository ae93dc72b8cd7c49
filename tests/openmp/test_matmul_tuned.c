/* The tuned matmul against long double: each micro-kernel and each way to read B, over shapes that
 * leave partial tiles and blocks, and thread counts that do not divide them. */
#include "../../baselines/matmul/tuned/team.h"
#include "support/memory.h"
#include "support/random.h"

#include <assert.h>
#include <math.h>
#include <omp.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "built_in.h"

static const be_variant *variant;
static const double roundoff = BE_REAL_BYTES == 8 ? 0x1p-53 : 0x1p-24;

static int load_variant(void **state) {
    (void)state;
    variant = load_built_in("matmul/openmp_tuned", BE_REAL_NAME);
    return 0;
}

typedef struct {
    const char *name;
    size_t position; /* among the words of the `isa` parameter */
} isa;

static isa avx512 = {"avx512", 1};
static isa avx2 = {"avx2", 2};
static isa portable = {"portable", 3};

/* Reals that end at a page without access, which also catches the masked vector accesses that
 * sanitizers miss. They start as NaN, and so does the rest of their first page. */
typedef struct {
    be_real *values;
    unsigned char *mapping;
    size_t mapping_bytes;
} fenced;

enum { NAN_BYTE = 0xFF };

static fenced fenced_create(size_t count) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t usable = be_divide_up(count * sizeof(be_real), page) * page;
    unsigned char *mapping =
        mmap(NULL, usable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED || mapping == NULL) {
        abort();
    }
    assert_int_equal(mprotect(mapping + usable, page, PROT_NONE), 0);
    memset(mapping, NAN_BYTE, usable);
    return (fenced){(be_real *)(mapping + usable) - count, mapping, usable + page};
}

static void fenced_destroy(fenced buffer) {
    for (const unsigned char *byte = buffer.mapping; byte < (unsigned char *)buffer.values;
         byte++) {
        if (*byte != NAN_BYTE) {
            fail_msg("a write %td bytes before a buffer", (unsigned char *)buffer.values - byte);
        }
    }
    munmap(buffer.mapping, buffer.mapping_bytes);
}

typedef struct {
    size_t m, n, k;
    fenced a, b, c, workspace;
} problem;

static fenced random_matrix(size_t count, uint64_t seed) {
    const fenced matrix = fenced_create(count);
    for (size_t i = 0; i < count; i++) {
        matrix.values[i] = (be_real)(2 * be_random_unit(&seed) - 1);
    }
    return matrix;
}

static problem problem_create(size_t m, size_t n, size_t k, size_t workspace_bytes) {
    const size_t workspace_lines = be_divide_up(workspace_bytes / sizeof(be_real), BE_LINE_REALS);
    return (problem){.m = m,
                     .n = n,
                     .k = k,
                     .a = random_matrix(m * k, 1),
                     .b = random_matrix(k * n, (uint64_t)1 << 40),
                     .c = fenced_create(m * n),
                     .workspace = fenced_create(workspace_lines * BE_LINE_REALS)};
}

static void problem_destroy(const problem *p) {
    fenced_destroy(p->a);
    fenced_destroy(p->b);
    fenced_destroy(p->c);
    fenced_destroy(p->workspace);
}

/* On signed inputs, a sum in any order stays within a few roundings of the sum of magnitudes. */
static void check_and_destroy(const problem *p) {
    for (size_t i = 0; i < p->m; i++) {
        for (size_t j = 0; j < p->n; j++) {
            long double sum = 0;
            double magnitude = 0;
            for (size_t x = 0; x < p->k; x++) {
                const long double term =
                    (long double)p->a.values[i * p->k + x] * p->b.values[x * p->n + j];
                sum += term;
                magnitude += fabs((double)term);
            }
            const double got = p->c.values[i * p->n + j];
            if (!(fabsl(got - sum) <= 8 * roundoff * magnitude)) {
                fail_msg("%zux%zux%zu on %d threads: c[%zu][%zu] is %.9g, not %.9g", p->m, p->n,
                         p->k, omp_get_max_threads(), i, j, got, (double)sum);
            }
        }
    }
    problem_destroy(p);
}

static be_call call_for(size_t isa_position, size_t m, size_t n, size_t k, size_t threads) {
    return (be_call){.dims = {m, n, k}, .params = {{threads, 1, 1}, {isa_position, 1, 1}}};
}

static be_matmul_plan plan_for(size_t isa_position, size_t m, size_t n, size_t k, size_t threads) {
    const be_call call = call_for(isa_position, m, n, k, threads);
    void *state = NULL;
    assert_int_equal(variant->applies(&call), BE_OK);
    assert_int_equal(variant->setup(&call, &state), BE_OK);
    const be_matmul_plan plan = *(be_matmul_plan *)state;
    variant->teardown(state);
    assert_int_equal(variant->workspace_bytes(&call), be_matmul_workspace_bytes(&plan));
    return plan;
}

static problem solved(be_matmul_plan plan, size_t threads) {
    const problem p = problem_create(plan.m, plan.n, plan.k, be_matmul_workspace_bytes(&plan));
    const be_call call = {.dims = {plan.m, plan.n, plan.k},
                          .operands = {p.a.values, p.b.values, p.c.values},
                          .workspace = p.workspace.values,
                          .state = &plan};
    omp_set_num_threads((int)threads);
    assert_int_equal(variant->run(&call), BE_OK);
    return p;
}

static void check_plan(be_matmul_plan plan, size_t threads) {
    const problem p = solved(plan, threads);
    check_and_destroy(&p);
}

static void check_variant(size_t isa_position, size_t m, size_t n, size_t k, size_t threads) {
    be_matmul_plan plan = plan_for(isa_position, m, n, k, threads);
    plan.is_plain = false;
    check_plan(plan, threads);
    if (k <= 4) {
        plan.is_plain = true;
        check_plan(plan, threads);
    }
}

/* The variant's own, so that they are tested as they were built. A product of one row is a tie
 * between them, which goes to the first. */
static const be_micro_kernel *kernels_of(const isa *set) {
    const be_micro_kernel *kernels = plan_for(set->position, 1, 1, 1, 1).kernel;
    assert_true(kernels[BE_WIDE_KERNEL].rows < kernels[BE_TALL_KERNEL].rows);
    return kernels;
}

static const isa *isa_or_skip(void **state) {
    const isa *set = *state;
    if (!be_isa_runs_here((be_isa)set->position)) {
        print_message("this processor lacks %s\n", set->name);
        skip();
    }
    return set;
}

/* For one thread, in blocks that are 20 deep and `tiles` wide. */
static be_matmul_plan plan_in_small_blocks(const be_micro_kernel *kernel, be_extents size,
                                           size_t tiles) {
    assert(kernel->rows > 0); /* unlike cmocka's, the analyser knows that this one stops */
    return (be_matmul_plan){.m = size.m,
                            .n = size.n,
                            .k = size.k,
                            .kernel = kernel,
                            .row_parts = 1,
                            .column_parts = 1,
                            .depth_parts = 1,
                            .block_depth = 20,
                            .block_columns = tiles * kernel->columns};
}

/* Two blocks deep, so that each tile is both written and added to. */
static void every_partial_tile(void **state) {
    const be_micro_kernel *kernels = kernels_of(isa_or_skip(state));
    for (const be_micro_kernel *kernel = kernels; kernel < kernels + BE_KERNEL_COUNT; kernel++) {
        for (size_t m = 1; m <= kernel->rows + 1; m++) {
            for (size_t n = 1; n <= kernel->columns + 1; n++) {
                be_matmul_plan plan =
                    plan_in_small_blocks(kernel, (be_extents){m, n, 21 + (m + n) % 20}, 2);
                check_plan(plan, 1);
                plan.uses_dots = plan.prefetches = true;
                plan.packs_b = true;
                check_plan(plan, 1);
                plan.uses_dots = false;
                check_plan(plan, 1);
            }
        }
    }
}

/* Whole stacks, a shorter one, and rows that fill no tile. */
static void stacks_of_every_width(void **state) {
    const be_micro_kernel *kernels = kernels_of(isa_or_skip(state));
    for (const be_micro_kernel *kernel = kernels; kernel < kernels + BE_KERNEL_COUNT; kernel++) {
        for (size_t n = 1; n <= 3 * kernel->columns + 1; n++) {
            const be_extents size = {4 * kernel->rows + n % 17, n, 1 + n % 7};
            be_matmul_plan plan = plan_in_small_blocks(kernel, size, 2);
            plan.stack = 3;
            check_plan(plan, 1);
            plan.packs_b = true;
            check_plan(plan, 1);
            plan = plan_in_small_blocks(kernel, (be_extents){size.m, 1, 1 + n % 20}, 2);
            plan.stack = 3;
            plan.uses_dots = true;
            check_plan(plan, 1);
        }
    }
}

/* Odd and even numbers of tiles, with and without a partial one, and two blocks deep. */
static void one_row_of_several_tiles(void **state) {
    const be_micro_kernel *kernel = &kernels_of(isa_or_skip(state))[BE_WIDE_KERNEL];
    for (size_t n = kernel->columns; n <= 6 * kernel->columns; n += kernel->columns / 2) {
        /* The second block is one step deep, and so lies as B does even when it is packed. */
        be_matmul_plan plan = plan_in_small_blocks(kernel, (be_extents){1, n, 21}, 5);
        check_plan(plan, 1);
        plan.packs_b = true;
        check_plan(plan, 1);
    }
}

static void awkward_shapes(void **state) {
    const isa *set = isa_or_skip(state);
    static const size_t shapes[][3] = {
        {35, 79, 19},   {127, 129, 131}, {1, 1, 70001},  {70001, 1, 1},  {1, 70001, 1},
        {4099, 16, 16}, {16, 4099, 16},  {16, 16, 4099}, {7, 531, 1031}, {2, 1031, 531},
        {531, 3, 1031}, {1, 1, 1},       {33, 33, 33}};
    static const size_t threads[] = {1, 2, 3, 16};
    for (size_t s = 0; s < BE_COUNT(shapes); s++) {
        for (size_t t = 0; t < BE_COUNT(threads); t++) {
            check_variant(set->position, shapes[s][0], shapes[s][1], shapes[s][2], threads[t]);
        }
    }
}

/* Tiny blocks, and divisions that the planner keeps for large products, on teams of any size. */
static void any_division_and_blocks(void **state) {
    const be_micro_kernel *kernels = kernels_of(isa_or_skip(state));
    uint64_t random = 3;
    for (size_t round = 0; round < 160; round++) {
        const be_micro_kernel *kernel = &kernels[round % BE_KERNEL_COUNT];
        be_matmul_plan plan = {.kernel = kernel};
        plan.row_parts = 1 + be_random_next(&random) % 3;
        plan.column_parts = 1 + be_random_next(&random) % 3;
        plan.depth_parts = 1 + be_random_next(&random) % 3;
        plan.m = plan.row_parts * kernel->rows + be_random_next(&random) % 100;
        plan.n = (plan.column_parts - 1) * kernel->lanes + 1 +
                 be_random_next(&random) % (round % 3 == 0 ? 8 : 150);
        plan.k = plan.depth_parts * BE_LINE_REALS + be_random_next(&random) % 60;
        plan.uses_dots = be_random_next(&random) % 2;
        plan.packs_b = be_random_next(&random) % 2;
        plan.streams_b = be_random_next(&random) % 2;
        plan.block_depth = 1 + be_random_next(&random) % 80;
        plan.block_columns = kernel->columns * (1 + be_random_next(&random) % 3);
        plan.prefetches = be_random_next(&random) % 4 != 0;
        plan.lines_each_turn = be_random_next(&random) % 4;
        plan.cuts_strips = be_random_next(&random) % 3 == 0;
        plan.chunk_rows = plan.cuts_strips ? 0 : kernel->rows * (be_random_next(&random) % 3);
        check_plan(plan, 1 + round / 40);
    }
}

static void auto_runs_anywhere(void **state) {
    (void)state;
    check_variant(0, 100, 100, 100, 2);
}

static void refuses_only_what_the_processor_lacks(void **state) {
    (void)state;
    const isa *const sets[] = {&avx512, &avx2, &portable};
    for (size_t i = 0; i < BE_COUNT(sets); i++) {
        const be_call call = call_for(sets[i]->position, 8, 8, 8, 1);
        if (be_isa_runs_here((be_isa)sets[i]->position)) {
            assert_int_equal(variant->applies(&call), BE_OK);
        } else {
            assert_int_equal(variant->applies(&call), BE_UNSUPPORTED);
            assert_non_null(strstr(be_last_error(), "lacks AVX"));
        }
    }
}

static void workspace_stays_small(void **state) {
    const isa *set = isa_or_skip(state);
    static const size_t lengths[] = {1, 16, 100, 512, 4097, 1048577};
    static const size_t threads[] = {1, 16, 192};
    const size_t count = BE_COUNT(lengths);
    for (size_t shape = 0; shape < count * count * count; shape++) {
        const size_t m = lengths[shape % count];
        const size_t n = lengths[shape / count % count];
        const size_t k = lengths[shape / count / count];
        const size_t padded_n = be_divide_up(n, 64) * 64;
        for (size_t t = 0; t < BE_COUNT(threads); t++) {
            const be_call call = call_for(set->position, m, n, k, threads[t]);
            assert_in_range(variant->workspace_bytes(&call), 1,
                            (m * k + k * padded_n + m * padded_n) * sizeof(be_real) +
                                threads[t] * be_l2_bytes() / 2);
        }
    }
}

static void long_thin_products_use_every_thread(void **state) {
    const isa *set = isa_or_skip(state);
    static const size_t shapes[][3] = {
        {1048577, 16, 16}, {16, 1048577, 16}, {16, 16, 1048577}, {8448, 1, 2816}, {1, 512, 500000}};
    for (size_t s = 0; s < BE_COUNT(shapes); s++) {
        const be_matmul_plan plan =
            plan_for(set->position, shapes[s][0], shapes[s][1], shapes[s][2], 16);
        assert_int_equal(be_matmul_parts(&plan), 16);
    }
}

/* One core reads half a MiB from its L2 in less time than 16 threads take to start. */
static void a_small_matrix_times_a_vector_stays_on_one_thread(void **state) {
    const size_t set = isa_or_skip(state)->position;
    if (be_l2_bytes() < (size_t)1 << 20) {
        print_message("this processor has under 1 MiB of L2\n");
        skip();
    }
    const size_t k = 4096 / sizeof(be_real);
    const be_matmul_plan column = plan_for(set, 128, 1, k, 16);
    assert_int_equal(be_matmul_parts(&column), 1);
    const be_matmul_plan row = plan_for(set, 1, 512 / sizeof(be_real), 1024, 16);
    assert_int_equal(be_matmul_parts(&row), 1);
}

static void b_is_not_read_again_in_place_where_it_fills_its_sets_of_l2(void **state) {
    const size_t set = isa_or_skip(state)->position;
    for (size_t row_bytes = 4096; row_bytes <= 16384; row_bytes *= 2) {
        const be_matmul_plan plan = plan_for(set, 32, row_bytes / sizeof(be_real), 2048, 16);
        assert_true(plan.packs_b || plan.block_depth * row_bytes < be_l2_bytes());
    }
}

static void few_rows_times_a_large_b_have_work_to_steal(void **state) {
    const size_t set = isa_or_skip(state)->position;
    static const size_t widths[] = {5003, 7680, 8457};
    for (size_t m = 12; m <= 192; m += 5) {
        for (size_t w = 0; w < BE_COUNT(widths); w++) {
            const be_matmul_plan plan = plan_for(set, m, widths[w], 4096, 16);
            if (!be_steals_work(&plan)) {
                fail_msg("%zux%zux4096 runs at the pace of the slowest core", m, widths[w]);
            }
        }
    }
    const be_matmul_plan narrow = plan_for(set, 16, 4096 / sizeof(be_real), 500000, 16);
    assert_false(narrow.streams_b && narrow.cuts_strips);
}

/* One thread steals nearly all the work, and several steal as their timing falls. */
static void stolen_strips_give_the_same_bits(void **state) {
    (void)state;
    const be_matmul_plan plan = plan_for(0, 19, 3001, 1500, 4);
    assert_true(plan.cuts_strips);
    const problem alone = solved(plan, 1);
    for (size_t threads = 2; threads <= 5; threads++) {
        const problem shared = solved(plan, threads);
        assert_memory_equal(shared.c.values, alone.c.values, plan.m * plan.n * sizeof(be_real));
        problem_destroy(&shared);
    }
    check_and_destroy(&alone);
}

static void each_kind_of_shape_gets_its_method(void **state) {
    const size_t set = isa_or_skip(state)->position;
    const be_matmul_plan tiny = plan_for(set, 16, 16, 16, 16);
    assert_true(be_matmul_parts(&tiny) == 1 && !tiny.packs_b);
    const be_matmul_plan large = plan_for(set, 8192, 8192, 8192, 16);
    assert_true(large.packs_b && !large.streams_b && large.chunk_rows > 0);
    assert_true(plan_for(set, 8448, 1, 2816, 16).uses_dots);
    assert_true(plan_for(set, 64, 4096, 4096, 16).packs_b); /* its rows meet in a few cache sets */
    const be_matmul_plan one_row = plan_for(set, 1, 512, 500000, 16);
    assert_true(!one_row.packs_b && one_row.depth_parts == 16);
    /* A sixteenth of each 12 KiB row of B would use few sets of L2. */
    assert_true(plan_for(set, 4, 12288 / sizeof(be_real), 1024, 16).depth_parts > 1);
}

#define ISA_TEST(test, set)                                                                        \
    { #test "/" #set, test, NULL, NULL, &(set) }

int main(void) {
    const struct CMUnitTest tests[] = {
        ISA_TEST(every_partial_tile, avx512),
        ISA_TEST(every_partial_tile, avx2),
        ISA_TEST(every_partial_tile, portable),
        ISA_TEST(stacks_of_every_width, avx512),
        ISA_TEST(stacks_of_every_width, avx2),
        ISA_TEST(stacks_of_every_width, portable),
        ISA_TEST(one_row_of_several_tiles, avx512),
        ISA_TEST(one_row_of_several_tiles, avx2),
        ISA_TEST(one_row_of_several_tiles, portable),
        ISA_TEST(awkward_shapes, avx512),
        ISA_TEST(awkward_shapes, avx2),
        ISA_TEST(awkward_shapes, portable),
        ISA_TEST(any_division_and_blocks, avx512),
        ISA_TEST(any_division_and_blocks, avx2),
        ISA_TEST(any_division_and_blocks, portable),
        ISA_TEST(workspace_stays_small, avx512),
        ISA_TEST(workspace_stays_small, avx2),
        ISA_TEST(workspace_stays_small, portable),
        cmocka_unit_test(auto_runs_anywhere),
        cmocka_unit_test(refuses_only_what_the_processor_lacks),
        ISA_TEST(long_thin_products_use_every_thread, avx512),
        ISA_TEST(long_thin_products_use_every_thread, avx2),
        ISA_TEST(long_thin_products_use_every_thread, portable),
        ISA_TEST(a_small_matrix_times_a_vector_stays_on_one_thread, avx512),
        ISA_TEST(b_is_not_read_again_in_place_where_it_fills_its_sets_of_l2, avx512),
        ISA_TEST(b_is_not_read_again_in_place_where_it_fills_its_sets_of_l2, avx2),
        ISA_TEST(few_rows_times_a_large_b_have_work_to_steal, avx512),
        ISA_TEST(few_rows_times_a_large_b_have_work_to_steal, avx2),
        cmocka_unit_test(stolen_strips_give_the_same_bits),
        ISA_TEST(each_kind_of_shape_gets_its_method, avx512),
        ISA_TEST(each_kind_of_shape_gets_its_method, avx2),
        ISA_TEST(each_kind_of_shape_gets_its_method, portable),
    };
    return cmocka_run_group_tests(tests, load_variant, NULL);
}
