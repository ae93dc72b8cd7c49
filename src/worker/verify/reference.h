/* What the outputs should be. For the random inputs, that is worked out once for each size. */
#ifndef BE_WORKER_REFERENCE_H
#define BE_WORKER_REFERENCE_H

#include "worker/operands/operands.h"

typedef struct {
    bool ready;
    /* For each output; NULL where an element is as quick to compute as to look up. */
    be_expected *tables[BE_MAX_OPERANDS];
    /* If not NULL, the table holds only these elements, in ascending order. */
    size_t *sampled;
    size_t sampled_count;
    double most_terms; /* in the tables */
    be_expected *part; /* in place of the tables, room for one part of an output at a time */
    /* Once magnify.c has found them: the size that each known element's rounding errors follow. */
    double *scales[BE_MAX_OPERANDS];
    double inputs_of_each; /* and how many inputs an element depends on */
    /* For a reference that is a variant. Once noise.c has found them: how far rounding alone may
     * put each element off, and whether that could hide a lower precision. */
    double *noises[BE_MAX_OPERANDS];
    bool is_noisy;
    double oracle_s;   /* that its call took */
    char failure[768]; /* why it gave no values, or "" */
} be_reference;

/* Some of the values that are known of an output, in a row. */
typedef struct {
    const be_expected *table; /* starts at `first`; NULL if each is to be computed */
    size_t first, count;
} be_stretch;

/* The memory that it will take. */
double be_reference_bytes(const be_workload *workload, const size_t *dims);

/* For the inputs that the operands hold. Does nothing if it is ready. */
void be_reference_prepare(be_reference *reference, const be_operands *operands);
/* The same, with a table for every element of every output. */
void be_reference_tabulate(be_reference *reference, const be_operands *operands);
/* Whether such a table is small, or was counted in be_reference_bytes. */
bool be_has_room_to_tabulate(const be_operands *operands);
void be_reference_destroy(be_reference *reference);

/* Moves a zeroed stretch through all that is known of an output, and is false at the end. There is
 * just one stretch unless the reference comes in parts, where each overwrites the last. */
bool be_next_stretch(const be_reference *reference, const be_operands *operands, size_t operand,
                     be_stretch *stretch);
size_t be_known_count(const be_reference *reference, const be_operands *operands, size_t operand);
/* `place` counts from the start of the stretch. */
be_expected be_known_at(be_stretch stretch, const be_operands *operands, size_t operand,
                        size_t place);
/* Of any element, sampled or not. */
be_expected be_expected_at(const be_reference *reference, const be_operands *operands,
                           size_t operand, size_t index);

/* Of one output's expected values. The median is of a sample from the first stretch, and counts the
 * terms' sizes. */
double be_largest_expected(const be_reference *reference, const be_operands *operands,
                           size_t operand);
double be_median_magnitude(const be_reference *reference, const be_operands *operands,
                           size_t operand);

double be_largest_input(const be_operands *operands); /* in elements */
/* For a workload that does not count its terms: the inputs that there are for each output. */
double be_guess_terms(const be_operands *operands);
/* And the operations that one of its values goes through, one after another. */
double be_guess_operations(const be_reference *reference, const be_operands *operands);

#endif
