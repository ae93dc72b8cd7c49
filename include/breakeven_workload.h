/* The descriptor of a workload: one problem, with its operands, reference and work counts.
 * A workload's file defines it as `BE_WORKLOAD = {...};`. Structs here only ever grow at the end.
 */
#ifndef BREAKEVEN_WORKLOAD_H
#define BREAKEVEN_WORKLOAD_H

#include "breakeven.h"

enum {
    BE_MAX_DIMS = 4,
    BE_MAX_DERIVED = 4,
    BE_MAX_EXTENTS = BE_MAX_DIMS + BE_MAX_DERIVED,
    BE_MAX_OPERANDS = 16,
    BE_MAX_SCALARS = 8,
    BE_MAX_KINDS = 16
};

typedef enum {
    BE_FLOAT,
    BE_DOUBLE,
    BE_INT32,
    BE_INT8,
    BE_UINT8,
    BE_INT16,
    BE_UINT16,
    BE_UINT32,
    BE_INT64,
    BE_UINT64,
    BE_RECORD /* a struct, whose operand lists its `members` */
} be_type;

/* A file is compiled once for each `type` of a sweep. be_real is that type, BE_REAL its name in
 * a descriptor, and BE_REAL_NAME its name among a record's members. */
#ifndef BE_REAL_BYTES
#define BE_REAL_BYTES 4
#endif
#if BE_REAL_BYTES == 8
typedef double be_real;
#define BE_REAL BE_DOUBLE
#define BE_REAL_NAME "double"
#else
typedef float be_real;
#define BE_REAL BE_FLOAT
#define BE_REAL_NAME "float"
#endif

typedef struct {
    const char *name;
    be_type type;
    be_access access;
    /* The row-major shape, as expressions over the dimensions: "n", "n+2", "256".
     * Either one is 1 if left out. */
    const char *rows;
    const char *columns;
    /* For BE_RECORD: the members' types in order, such as "float[3] int32". They lie as in a C
     * struct. Wherever an element has an index, each member counts as one element. */
    const char *members;
    /* Code may change it, and what it holds afterwards is not a result. */
    bool scratch;
    /* Optional: the least and the greatest of its random values, before `inputs` sees them. They
     * are numbers, or expressions as for the shape: {"0", "n-1"}. */
    const char *range[2];
} be_operand;

/* A number that a sweep may set, such as alpha. */
typedef struct {
    const char *name;
    be_type type;
    double value; /* the default */
} be_scalar;

/* Where the inputs come from: one of the workload's kinds, a file, or a folder. */
typedef struct {
    size_t kind;       /* its position in the descriptor's `data`; 0 for a file */
    const char *file;  /* its path; NULL for a kind */
    const char *bytes; /* the file's contents, followed by a NUL; empty for a folder */
    size_t size_bytes;
} be_data;

/* One size of the problem, in host memory. */
typedef struct be_problem {
    size_t dims[BE_MAX_EXTENTS]; /* the dimensions, and right after them the derived sizes */
    void *operands[BE_MAX_OPERANDS];
    /* Runs `body` over disjoint ranges that cover [0, count), on all cores if `cost`, a rough
     * count of operations, makes that worth while. */
    void (*parallel)(size_t count, double cost, void (*body)(void *, size_t begin, size_t end),
                     void *context);
    double scalars[BE_MAX_SCALARS]; /* each already rounded to its type */
    be_data data;
    uint64_t seed; /* the sweep's, for be_random_at */
} be_problem;

/* What one output element should be. The tolerance follows from `magnitude` and `terms`. */
typedef struct {
    double value;
    double magnitude; /* the sum of the absolute values of the terms; 0 means |value| */
    double terms;     /* how many terms were added; 0 means few */
    uint64_t whole;   /* in place of `value` for a 64-bit integer, which a double may not hold */
} be_expected;

/* For a formula that loses digits on the way. Each takes and gives a value whose `magnitude` is
 * what its rounding errors follow, so a reference that is written with them has the right
 * tolerance:
 *
 *     be_times(be_number(strike), be_exp(be_times(be_number(-rate), be_number(years))))
 */
static inline be_expected be_number(double value) {
    const be_expected exact = {value, __builtin_fabs(value), 0, 0};
    return exact;
}

static inline be_expected be_plus(be_expected a, be_expected b) {
    const be_expected sum = {a.value + b.value, a.magnitude + b.magnitude, 0, 0};
    return sum;
}

static inline be_expected be_minus(be_expected a, be_expected b) {
    b.value = -b.value;
    return be_plus(a, b);
}

static inline be_expected be_times(be_expected a, be_expected b) {
    be_expected product = be_number(a.value * b.value);
    product.magnitude =
        a.magnitude * __builtin_fabs(b.value) + b.magnitude * __builtin_fabs(a.value);
    return product;
}

/* Any function of x, given by its value and its slope there. */
static inline be_expected be_function(be_expected x, double value, double slope) {
    be_expected result = be_number(value);
    result.magnitude += __builtin_fabs(slope) * x.magnitude;
    return result;
}

static inline be_expected be_over(be_expected a, be_expected b) {
    return be_times(a, be_function(b, 1 / b.value, 1 / (b.value * b.value)));
}

static inline be_expected be_exp(be_expected x) {
    return be_function(x, __builtin_exp(x.value), __builtin_exp(x.value));
}

static inline be_expected be_log(be_expected x) {
    return be_function(x, __builtin_log(x.value), 1 / x.value);
}

/* A rectangle of one output's elements. */
typedef struct {
    size_t operand;
    size_t first_row, rows;
    size_t first_column, columns;
} be_rectangle;

typedef struct {
    const char *name;
    const char *dims[BE_MAX_DIMS];        /* names, in the order of a size such as 35x79x19 */
    be_operand operands[BE_MAX_OPERANDS]; /* in the order of a variant's arguments */

    double (*flops)(const size_t *dims);
    /* Optional: the least memory traffic. By default every operand moves once in each direction
     * that it is used in. */
    double (*bytes)(const size_t *dims);

    /* Optional: changes the inputs, which arrive seeded and random: floating point in (-1, 1),
     * 8-bit integers anywhere in their range, and others up to 1000 in size. It must do the same
     * each time. */
    void (*inputs)(const be_problem *problem);

    /* The reference, one of the two. Both only read the inputs. `element` is called from many
     * threads. `reference` fills expected[operand][index], zeroed, for every output at once. */
    be_expected (*element)(const be_problem *problem, size_t operand, size_t index);
    void (*reference)(const be_problem *problem, be_expected *const *expected);

    /* Optional, for a workload with one output whose `element` is too slow for all of it.
     * `exact_inputs` turns the random inputs into integers whose result is exact in any order of
     * summation; if `wide`, some of them need nearly all the bits of the type. `probe` then sets
     * wrong_rows[i] for every output row that is not exact, which is cheaper than computing it. */
    void (*exact_inputs)(const be_problem *problem, bool wide);
    be_status (*probe)(const be_problem *problem, uint64_t seed, bool *wrong_rows);

    /* Optional: the workload's own judgement of outputs[operand], which is be_fail(BE_WRONG, why)
     * or BE_OK. It may rewrite them, say into sorted order: the reference, if there is one, is
     * compared with what it leaves. The problem still has the inputs as they were made. */
    be_status (*compare)(const be_problem *problem, void *const *outputs);

    be_scalar scalars[BE_MAX_SCALARS];

    /* Optional: names for the kinds of input that `inputs` can make. The first is the default. */
    const char *data[BE_MAX_KINDS];
    bool reads_files; /* a sweep's `data` may also name files or folders */

    /* Optional: names for sizes that follow from the data, such as a sparse matrix's non-zeros.
     * `shape` sets them, and for a file the dimensions too. It has no operands yet. It refuses a
     * bad file with be_fail(BE_INVALID, why), and a size with BE_UNSUPPORTED. */
    const char *derived[BE_MAX_DERIVED];
    be_status (*shape)(be_problem *problem);

    /* Optional: what one call handles, such as "keys", and how many of them. Tables and figures
     * then give the rate in those. */
    const char *item_name;
    double (*items)(const size_t *dims);

    const char *libs; /* optional: to link with, separated by spaces: "z" */

    /* In place of `element` or `reference`, for large outputs that are dear to compute: sets
     * expected[row * part.columns + column] for all of `part`, counting from its corner. It only
     * reads the inputs, and is called from one thread. No table of a large output is kept. */
    void (*reference_part)(const be_problem *problem, be_rectangle part, be_expected *expected);

    /* Optional: the kinds in `data` whose structure code may rely on, separated by spaces, such as
     * "triangular". Code that is timed on any other kind must be right on all of them. */
    const char *special_data;

    /* In place of a reference here: the variant that the sweep names as its `reference`. */
    bool by_variant;
    /* In place of `flops`, an expression as for a shape. With `by_variant`, both are optional. */
    const char *flops_text;
} be_workload;

#ifdef __CUDACC__
#define BE_ANYWHERE __host__ __device__
#else
#define BE_ANYWHERE
#endif

/* Number `index` of the random sequence `seed`, by the SplitMix64 mixing function (Steele, Lea and
 * Flood, 2014). Having no state, it is the same on any thread. */
BE_ANYWHERE static inline uint64_t be_random_at(uint64_t seed, uint64_t index) {
    uint64_t z = seed + (index + 1) * 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

#ifndef BE_WORKLOAD_SYMBOL
#define BE_WORKLOAD_SYMBOL be_user_workload
#endif
#ifdef __cplusplus
#define BE_WORKLOAD extern "C" const be_workload BE_WORKLOAD_SYMBOL
#else
#define BE_WORKLOAD const be_workload BE_WORKLOAD_SYMBOL
#endif

#endif
