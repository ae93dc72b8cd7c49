/* The descriptor of a workload: one problem, with its operands, reference and work counts.
 * A workload's file defines it as `BE_WORKLOAD = {...};`. */
#ifndef BREAKEVEN_WORKLOAD_H
#define BREAKEVEN_WORKLOAD_H

#include "breakeven.h"

enum { BE_MAX_DIMS = 4, BE_MAX_OPERANDS = 8 };

typedef enum { BE_FLOAT, BE_DOUBLE, BE_INT32 } be_type;

typedef struct {
    const char *name;
    be_type type;
    be_access access;
    /* The row-major shape, as expressions over the dimensions: "n", "n+2", "256".
     * Either one is 1 if left out. */
    const char *rows;
    const char *columns;
} be_operand;

/* One size of the problem, in host memory. */
typedef struct be_problem {
    size_t dims[BE_MAX_DIMS];
    void *operands[BE_MAX_OPERANDS];
    /* Runs `body` over disjoint ranges that cover [0, count), on all cores if `cost`, a rough
     * count of operations, makes that worth while. */
    void (*parallel)(size_t count, double cost, void (*body)(void *, size_t begin, size_t end),
                     void *context);
} be_problem;

/* What one output element should be. The tolerance follows from the last two fields. */
typedef struct {
    double value;
    double magnitude; /* the sum of the absolute values of the terms; 0 means |value| */
    double terms;     /* how many terms were added; 0 means few */
} be_expected;

typedef struct {
    const char *name;
    const char *dims[BE_MAX_DIMS];        /* names, in the order of a size such as 35x79x19 */
    be_operand operands[BE_MAX_OPERANDS]; /* in the order of a variant's arguments */

    double (*flops)(const size_t *dims);
    /* Optional: the least memory traffic. By default every operand moves once in each direction
     * that it is used in. */
    double (*bytes)(const size_t *dims);

    /* Optional: changes the inputs, which arrive seeded and random: floating point in (-1, 1),
     * integers in [-1000, 1000]. It must do the same each time. */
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
} be_workload;

#ifndef BE_WORKLOAD_SYMBOL
#define BE_WORKLOAD_SYMBOL be_user_workload
#endif
#define BE_WORKLOAD const be_workload BE_WORKLOAD_SYMBOL

#endif
