/* Made-up results whose right answers are known, for the tests of analyses and reports. */
#ifndef BE_TESTS_UNIT_SYNTHETIC_H
#define BE_TESTS_UNIT_SYNTHETIC_H

#include "unit.h"

#include <math.h>

#include "model/results.h"

/* A square matmul case in fp32 with a warm cache, but for what is said. */
typedef struct {
    const char *variant; /* one that starts with "cu" runs on the GPU */
    size_t side;
    size_t depth; /* k, if it differs from the side */
    double time_s;
    double total_s;
    double spread; /* the three trials lie this fraction apart */
    const char *params, *precision, *cache;
    const char *transfers; /* pinned if there is a total, and otherwise none */
    be_case_status status;
    const char *reason;
    uint32_t part;
    const char *type; /* double if the precision is fp64, and otherwise float */
    const char *data, *timing;
    bool host_operands; /* its total is then its time */
} synthetic_case;

/* The record is valid until the next case is added. */
be_record *synthetic_add(be_results *results, synthetic_case wanted);
#define ADD_CASE(results, ...) synthetic_add(results, (synthetic_case){.variant = __VA_ARGS__})

/* That it is at least so many times as fast, at every size. */
be_claim_row synthetic_claim(const char *variant, const char *over, double at_least);

void synthetic_fact(be_results *results, const char *key, const char *value);

/* No cases, with three trials and 1% asked for. */
be_results synthetic_empty(void);

/* A sweep on a large GPU, with something for every table and figure. */
be_results synthetic_sweep(void);

/* What a function writes, as text that the arena owns. */
typedef struct {
    FILE *stream;
    char *bytes;
    size_t size;
} synthetic_capture;

FILE *synthetic_open(synthetic_capture *capture);
char *synthetic_close(synthetic_capture *capture, be_arena *arena);

/* Unlike cmocka's own comparison, this is in double precision and fails on a NAN. */
#define assert_near(actual, expected)                                                              \
    assert_true(fabs((actual) - (expected)) <= 1e-4 * fabs((double)(expected)))

void assert_holds(const char *text, const char *part);
void assert_lacks(const char *text, const char *part);

#endif
