/* C(m,n) = A(m,k) B(k,n), row-major.
 *
 * A full reference would cost as much as the slowest variant. Instead, every element is checked on
 * integer inputs by Freivalds' method: C x must equal A (B x) for a random vector x. */
#include <tgmath.h>

#include "breakeven_workload.h"

enum { M, N, K };
enum { A, B, C };
enum { UNIFORM, NORMAL, POSITIVE, LOGNORMAL, WIDE, SOFTMAX, TRIANGULAR, SPARSE };

/* The reference adds in a type that is more exact than the one that it judges. No right answer to
 * the integer inputs comes near 2^LIMIT_BITS. */
#if BE_REAL_BYTES == 8
typedef long double finer_real;
enum { SIGNIFICANT_BITS = 53, LIMIT_BITS = 56 };
#else
typedef double finer_real;
enum { SIGNIFICANT_BITS = 24, LIMIT_BITS = 40 };
#endif

static double flops(const size_t *dims) {
    return 2 * (double)dims[M] * (double)dims[N] * (double)dims[K];
}

/* One of the inputs, as it is turned from uniform numbers in (-1, 1) into a kind of data. */
typedef struct {
    be_real *values;
    size_t columns;
    size_t kind;
    uint64_t seed;
} input;

/* In (0, 1]. */
static double random_share(uint64_t seed, uint64_t index) {
    return (double)((be_random_at(seed, index) >> 11) + 1) * 0x1p-53;
}

typedef struct {
    double x, y;
} normal_pair;

/* Two independent standard normal numbers, by the method of Box and Muller. */
static normal_pair normals_at(uint64_t seed, uint64_t index) {
    const double radius = sqrt(-2 * log(random_share(seed, 2 * index)));
    const double angle = 6.283185307179586 * random_share(seed, 2 * index + 1);
    return (normal_pair){radius * cos(angle), radius * sin(angle)};
}

static double value_at(const input *matrix, size_t index) {
    const double uniform = matrix->values[index];
    if (matrix->kind == POSITIVE) {
        return fabs(uniform);
    }
    if (matrix->kind == SPARSE) {
        return random_share(matrix->seed, index) <= 0.9 ? 0 : uniform;
    }
    const normal_pair normal = normals_at(matrix->seed, index);
    switch (matrix->kind) {
    case LOGNORMAL:
        return normal.x * exp(normal.y);
    case WIDE:
        return normal.x * exp(4 * normal.y);
    default:
        return normal.x;
    }
}

static void draw_values(void *context, size_t begin, size_t end) {
    const input *matrix = context;
    for (size_t i = begin; i < end; i++) {
        matrix->values[i] = (be_real)value_at(matrix, i);
    }
}

/* No normal number here is above 9, so e^(8x) fits a float without subtracting the largest. */
static void take_softmax_of_rows(void *context, size_t begin, size_t end) {
    const input *matrix = context;
    for (size_t i = begin; i < end; i++) {
        be_real *row = matrix->values + i * matrix->columns;
        finer_real total = 0;
        for (size_t p = 0; p < matrix->columns; p++) {
            row[p] = exp(8 * row[p]);
            total += row[p];
        }
        for (size_t p = 0; p < matrix->columns; p++) {
            row[p] = (be_real)(row[p] / total);
        }
    }
}

static void clear_above_diagonal(void *context, size_t begin, size_t end) {
    const input *matrix = context;
    for (size_t i = begin; i < end; i++) {
        for (size_t p = i + 1; p < matrix->columns; p++) {
            matrix->values[i * matrix->columns + p] = 0;
        }
    }
}

/* The uniform numbers come from the seeds at the operands' own positions, so these skip those. */
static input input_of(const be_problem *problem, size_t operand) {
    return (input){.values = problem->operands[operand],
                   .columns = problem->dims[operand == A ? K : N],
                   .kind = problem->data.kind,
                   .seed = be_random_at(problem->seed, BE_MAX_OPERANDS + operand)};
}

static void inputs(const be_problem *problem) {
    enum { OPERATIONS_EACH = 50 };
    const size_t m = problem->dims[M];
    const size_t k = problem->dims[K];
    input a = input_of(problem, A);
    input b = input_of(problem, B);
    if (a.kind == TRIANGULAR) {
        problem->parallel(m, (double)(m * k), clear_above_diagonal, &a);
    } else if (a.kind != UNIFORM) {
        problem->parallel(m * k, OPERATIONS_EACH * (double)(m * k), draw_values, &a);
        problem->parallel(k * b.columns, OPERATIONS_EACH * (double)(k * b.columns), draw_values,
                          &b);
    }
    if (a.kind == SOFTMAX) {
        problem->parallel(m, OPERATIONS_EACH * (double)(m * k), take_softmax_of_rows, &a);
    }
}

static be_expected element(const be_problem *problem, size_t operand, size_t index) {
    (void)operand;
    const size_t n = problem->dims[N];
    const size_t k = problem->dims[K];
    const be_real *row = (const be_real *)problem->operands[A] + index / n * k;
    const be_real *column = (const be_real *)problem->operands[B] + index % n;
    finer_real sum = 0;
    finer_real magnitude = 0;
    size_t terms = 0; /* adding a zero rounds nothing */
    for (size_t p = 0; p < k; p++) {
        const finer_real term = (finer_real)row[p] * column[p * n];
        sum += term;
        magnitude += fabs(term);
        terms += term != 0;
    }
    return (be_expected){
        .value = (double)sum, .magnitude = (double)magnitude, .terms = (double)terms};
}

/* From (-1, 1) to 1..4 with the same sign. With no zeros, any lost term changes the result. */
static void make_small(void *values, size_t begin, size_t end) {
    be_real *x = values;
    for (size_t i = begin; i < end; i++) {
        x[i] = copysign((be_real)((int)(4 * fabs(x[i])) + 1), x[i]);
    }
}

/* An odd number of 19 bits for float, and 48 for double. Times 4, twice, and with all the small
 * terms, it stays within the type's bits. Any coarser type fails here however long the sum is: TF32
 * and FP16 keep only 11 bits, and float 24. */
static be_real widened(be_real small, size_t index) {
    const uint64_t top_bit = UINT64_C(1) << (SIGNIFICANT_BITS - 6);
    const uint64_t mixed = index * UINT64_C(0x9E3779B89E37) + UINT64_C(0x555555545555);
    return copysign((be_real)(top_bit | mixed % top_bit | 1), small);
}

/* Of the kinds, only a triangle is something that code may rely on, so the others all get the same
 * inputs here. Signs keep long sums exact, and zeros would hide lost terms. */
static void exact_inputs(const be_problem *problem, bool wide) {
    const size_t m = problem->dims[M];
    const size_t n = problem->dims[N];
    const size_t k = problem->dims[K];
    be_real *a = problem->operands[A];
    be_real *b = problem->operands[B];
    problem->parallel(m * k, (double)(m * k), make_small, a);
    problem->parallel(k * n, (double)(k * n), make_small, b);
    /* A's first column and a row of B, which never meet in one product. That row is the last,
     * unless A's zeros would hide it. */
    const bool triangular = problem->data.kind == TRIANGULAR;
    const size_t wide_row = triangular ? 1 : k - 1;
    for (size_t i = 0; wide && i < m; i++) {
        a[i * k] = widened(a[i * k], i);
    }
    for (size_t j = 0; wide && k > 1 && j < n; j++) {
        b[wide_row * n + j] = widened(b[wide_row * n + j], j);
    }
    if (triangular) {
        inputs(problem);
    }
}

/* y = matrix x, modulo 2^64. */
typedef struct {
    const be_real *matrix;
    size_t columns;
    const uint64_t *x;
    uint64_t *y;
} product;

static void multiply_rows(void *context, size_t begin, size_t end) {
    const product *job = context;
    const be_real limit = (be_real)(INT64_C(1) << LIMIT_BITS);
    for (size_t i = begin; i < end; i++) {
        const be_real *row = job->matrix + i * job->columns;
        uint64_t sum = 0;
        for (size_t j = 0; j < job->columns; j++) {
            /* Whatever is not an integer counts as one that no right answer comes near. */
            const int64_t whole = fabs(row[j]) < limit ? (int64_t)row[j] : 0;
            sum += (uint64_t)((be_real)whole == row[j] ? whole : INT64_MAX / 3) * job->x[j];
        }
        job->y[i] = sum;
    }
}

static void multiply(const be_problem *problem, size_t rows, product job) {
    problem->parallel(rows, 2 * (double)rows * (double)job.columns, multiply_rows, &job);
}

static be_status probe(const be_problem *problem, uint64_t seed, bool *wrong_rows) {
    const size_t m = problem->dims[M];
    const size_t n = problem->dims[N];
    const size_t k = problem->dims[K];
    uint64_t *x = calloc(n + k + 2 * m, sizeof *x);
    if (x == NULL) {
        return be_fail(BE_NO_MEMORY, "no memory for the probe vectors");
    }
    uint64_t *bx = x + n;
    uint64_t *abx = bx + k;
    uint64_t *cx = abx + m;
    for (size_t j = 0; j < n; j++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U; /* Knuth's MMIX generator */
        x[j] = (seed ^ (seed >> 32)) | 1;
    }
    multiply(problem, k, (product){problem->operands[B], n, x, bx});
    multiply(problem, m, (product){problem->operands[A], k, bx, abx});
    multiply(problem, m, (product){problem->operands[C], n, x, cx});
    for (size_t i = 0; i < m; i++) {
        wrong_rows[i] = cx[i] != abx[i];
    }
    free(x);
    return BE_OK;
}

BE_WORKLOAD = {
    .name = "matmul",
    .dims = {"m", "n", "k"},
    .operands = {{"a", BE_REAL, BE_IN, "m", "k"},
                 {"b", BE_REAL, BE_IN, "k", "n"},
                 {"c", BE_REAL, BE_OUT, "m", "n"}},
    .flops = flops,
    .data = {"uniform", "normal", "positive", "lognormal", "wide", "softmax", "triangular",
             "sparse"},
    .inputs = inputs,
    .element = element,
    .exact_inputs = exact_inputs,
    .probe = probe,
    .special_data = "triangular",
};
