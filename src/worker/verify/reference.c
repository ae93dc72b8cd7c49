/* Reference values: computed as they are needed, in a table, for a sample, or part by part. */
#include "worker/verify/reference.h"

#include <fenv.h>
#include <math.h>

#include "lib/median.h"
#include "support/random.h"
#include "worker/parallel.h"
#include "worker/verify/oracle.h"

/* With an exact pass to cover every element, a reference of more operations than this is sampled.
 */
static const double FULL_REFERENCE_FLOPS = 0x1p26;
static const double CHEAP_ELEMENT_FLOPS = 16;
static const double FEW_INPUTS = 4;
static const double OPERATIONS_IN_STEP = 4; /* where they are not counted */
enum { MOST_SAMPLES = 4096, FEWEST_SAMPLES = 64, MEDIAN_SAMPLES = 255 };
/* A table serves every variant at its size, so parts are for where it would pass 512 MiB. */
enum { MOST_TABLE_ELEMENTS = 1 << 24, PART_ELEMENTS = 1 << 22 };

typedef enum { ON_THE_FLY, WHOLE_TABLE, SAMPLED_TABLE, IN_PARTS } method;

static double output_elements(const be_workload *workload, const be_layout *layout) {
    double elements = 0;
    for (size_t i = 0; i < layout->operand_count; i++) {
        if (be_is_result(&workload->operands[i])) {
            elements += layout->operands[i].elements;
        }
    }
    return elements;
}

static method method_for(const be_workload *workload, const be_layout *layout) {
    const double elements = output_elements(workload, layout);
    if (workload->element != NULL && layout->flops <= CHEAP_ELEMENT_FLOPS * elements &&
        layout->bytes <= 4 * CHEAP_ELEMENT_FLOPS * elements) {
        return ON_THE_FLY;
    }
    if (workload->reference_part != NULL && elements > MOST_TABLE_ELEMENTS) {
        return IN_PARTS;
    }
    return workload->probe != NULL && layout->flops > FULL_REFERENCE_FLOPS &&
                   elements > FEWEST_SAMPLES
               ? SAMPLED_TABLE
               : WHOLE_TABLE;
}

double be_reference_bytes(const be_workload *workload, const size_t *dims) {
    be_layout layout;
    if (!be_has_reference(workload) || be_lay_out(workload, dims, &layout) != BE_OK) {
        return 0;
    }
    if (workload->by_variant) { /* its operands, two tables, scales and noises */
        return layout.footprint_bytes +
               output_elements(workload, &layout) * 2 * (sizeof(be_expected) + sizeof(double));
    }
    const method chosen = method_for(workload, &layout);
    if (chosen == IN_PARTS) {
        return (double)PART_ELEMENTS * sizeof(be_expected);
    }
    return chosen == WHOLE_TABLE ? output_elements(workload, &layout) * sizeof(be_expected) : 0;
}

/* Along one axis: the first, the last, or, six times in eight, anywhere. Bugs gather at the edges.
 */
static size_t pick(size_t kind, size_t extent, uint64_t *state) {
    if (kind % 8 < 2) {
        return kind % 8 == 0 ? 0 : extent - 1;
    }
    return be_random_next(state) % extent;
}

static void choose_samples(be_reference *reference, const be_operands *operands) {
    const be_layout *layout = &operands->layout;
    const size_t rows = (size_t)layout->operands[layout->first_output].rows;
    const size_t columns = be_operand_elements(operands, layout->first_output) / rows;
    const double affordable = FULL_REFERENCE_FLOPS / 2 / layout->flops * (double)(rows * columns);
    const size_t count = (size_t)fmin(MOST_SAMPLES, fmax(FEWEST_SAMPLES, affordable));
    size_t *sampled = be_allocate(count, sizeof *sampled);
    uint64_t state = operands->id.seed;
    for (size_t i = 0; i < count; i++) {
        const size_t row = pick(i / 8, rows, &state);
        sampled[i] = row * columns + pick(i, columns, &state);
    }
    be_sort_sizes(sampled, count);
    reference->sampled = sampled;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || sampled[i] != sampled[reference->sampled_count - 1]) {
            sampled[reference->sampled_count++] = sampled[i];
        }
    }
}

static double most_terms(const be_reference *reference, const be_operands *operands) {
    double most = 0;
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        const size_t count = reference->sampled != NULL ? reference->sampled_count
                                                        : be_operand_elements(operands, i);
        for (size_t j = 0; reference->tables[i] != NULL && j < count; j++) {
            most = fmax(most, reference->tables[i][j].terms);
        }
    }
    return most;
}

typedef struct {
    const be_reference *reference;
    const be_operands *operands;
    size_t operand;
} tabulation;

static void tabulate(void *context, size_t begin, size_t end) {
    const tabulation *job = context;
    const size_t *sampled = job->reference->sampled;
    for (size_t i = begin; i < end; i++) {
        job->reference->tables[job->operand][i] = job->operands->workload->element(
            &job->operands->problem, job->operand, sampled != NULL ? sampled[i] : i);
    }
}

static void ask_oracle(be_reference *reference, const be_operands *operands) {
    const double start_s = be_now_s();
    if (be_ask_oracle(operands, FE_TONEAREST, 0, reference->tables) != BE_OK) {
        snprintf(reference->failure, sizeof reference->failure, "%s", be_last_error());
    }
    reference->oracle_s = be_now_s() - start_s;
}

static void prepare(be_reference *reference, const be_operands *operands, method chosen) {
    const be_workload *workload = operands->workload;
    if (reference->ready || chosen == ON_THE_FLY) {
        return;
    }
    if (chosen == IN_PARTS) {
        reference->part = be_allocate(PART_ELEMENTS, sizeof(be_expected));
        reference->ready = true;
        return;
    }
    if (chosen == SAMPLED_TABLE) {
        choose_samples(reference, operands);
    }
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        if (!be_is_result(&workload->operands[i])) {
            continue;
        }
        const size_t count =
            chosen == SAMPLED_TABLE ? reference->sampled_count : be_operand_elements(operands, i);
        reference->tables[i] = be_allocate(count, sizeof(be_expected));
        if (workload->element != NULL) {
            be_parallel(count, operands->layout.flops, tabulate,
                        &(tabulation){reference, operands, i});
        } else if (workload->reference_part != NULL) {
            workload->reference_part(&operands->problem, be_whole_of(&operands->layout, i),
                                     reference->tables[i]);
        }
    }
    if (workload->reference != NULL) {
        workload->reference(&operands->problem, reference->tables);
    }
    if (workload->by_variant) {
        ask_oracle(reference, operands);
    }
    reference->most_terms = most_terms(reference, operands);
    reference->ready = true;
}

void be_reference_prepare(be_reference *reference, const be_operands *operands) {
    prepare(reference, operands, method_for(operands->workload, &operands->layout));
}

void be_reference_tabulate(be_reference *reference, const be_operands *operands) {
    prepare(reference, operands, WHOLE_TABLE);
}

bool be_has_room_to_tabulate(const be_operands *operands) {
    return method_for(operands->workload, &operands->layout) == WHOLE_TABLE ||
           output_elements(operands->workload, &operands->layout) <= MOST_TABLE_ELEMENTS;
}

void be_reference_destroy(be_reference *reference) {
    for (size_t i = 0; i < BE_MAX_OPERANDS; i++) {
        free(reference->tables[i]);
        free(reference->scales[i]);
        free(reference->noises[i]);
    }
    free(reference->sampled);
    free(reference->part);
    *reference = (be_reference){0};
}

size_t be_known_count(const be_reference *reference, const be_operands *operands, size_t operand) {
    return reference->sampled != NULL ? reference->sampled_count
                                      : be_operand_elements(operands, operand);
}

/* As many whole rows as fit, or else a piece of one row. */
static be_rectangle part_from(be_rectangle whole, size_t first, size_t most_elements) {
    const size_t row = first / whole.columns;
    const size_t column = first % whole.columns;
    const double rows = fmax(1, floor((double)most_elements / (double)whole.columns));
    return (be_rectangle){whole.operand, row, (size_t)fmin(rows, (double)(whole.rows - row)),
                          column,
                          (size_t)fmin((double)most_elements, (double)(whole.columns - column))};
}

bool be_next_stretch(const be_reference *reference, const be_operands *operands, size_t operand,
                     be_stretch *stretch) {
    const size_t first = stretch->first + stretch->count;
    const size_t count = be_known_count(reference, operands, operand);
    if (first == count) {
        return false;
    }
    if (reference->part == NULL) {
        *stretch = (be_stretch){reference->tables[operand], 0, count};
        return true;
    }
    const be_rectangle part =
        part_from(be_whole_of(&operands->layout, operand), first, PART_ELEMENTS);
    operands->workload->reference_part(&operands->problem, part, reference->part);
    *stretch = (be_stretch){reference->part, first, part.rows * part.columns};
    return true;
}

be_expected be_expected_at(const be_reference *reference, const be_operands *operands,
                           size_t operand, size_t index) {
    if (operands->workload->element != NULL) {
        return operands->workload->element(&operands->problem, operand, index);
    }
    if (reference->part == NULL) {
        return reference->tables[operand][index];
    }
    be_expected expected;
    operands->workload->reference_part(&operands->problem,
                                       part_from(be_whole_of(&operands->layout, operand), index, 1),
                                       &expected);
    return expected;
}

be_expected be_known_at(be_stretch stretch, const be_operands *operands, size_t operand,
                        size_t place) {
    return stretch.table != NULL ? stretch.table[place]
                                 : operands->workload->element(&operands->problem, operand, place);
}

double be_largest_expected(const be_reference *reference, const be_operands *operands,
                           size_t operand) {
    double largest = 0;
    for (be_stretch stretch = {0}; be_next_stretch(reference, operands, operand, &stretch);) {
        for (size_t i = 0; i < stretch.count; i++) {
            largest = fmax(largest, fabs(be_known_at(stretch, operands, operand, i).value));
        }
    }
    return largest;
}

double be_median_magnitude(const be_reference *reference, const be_operands *operands,
                           size_t operand) {
    /* A record's members, or a few results side by side, need not be of a size at all. */
    const size_t count = be_known_count(reference, operands, operand);
    if (operands->items[operand].member_count > 1 || count < FEWEST_SAMPLES) {
        return 0;
    }
    be_stretch stretch = {0};
    if (!be_next_stretch(reference, operands, operand, &stretch)) {
        return 0;
    }
    double sizes[MEDIAN_SAMPLES];
    for (size_t i = 0; i < MEDIAN_SAMPLES; i++) {
        const be_expected expected =
            be_known_at(stretch, operands, operand, be_random_at(0, i) % stretch.count);
        sizes[i] = fmax(0, fmax(expected.magnitude, fabs(expected.value)));
    }
    return be_median_of(sizes, MEDIAN_SAMPLES).median;
}

double be_largest_input(const be_operands *operands) {
    double most = 0;
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        if (operands->workload->operands[i].access != BE_OUT) {
            most = fmax(most, operands->layout.operands[i].elements);
        }
    }
    return most;
}

double be_guess_terms(const be_operands *operands) {
    return be_largest_input(operands) / output_elements(operands->workload, &operands->layout);
}

/* A few inputs for each output may all take part in one chain; many are the terms of a sum, which
 * has a tolerance of its own. Outputs may also share a sum, as those of a softmax do. Its errors
 * grow as a random walk does, unless its terms are equal and so all round the same way. */
double be_guess_operations(const be_reference *reference, const be_operands *operands) {
    const double chains = fmax(output_elements(operands->workload, &operands->layout),
                               be_largest_input(operands) / FEW_INPUTS);
    const double of_shared_sums =
        operands->id.ties ? be_largest_input(operands) : 4 * sqrt(reference->inputs_of_each);
    const bool is_uncounted = operands->workload->by_variant && operands->layout.flops == 0;
    const double of_chain =
        is_uncounted ? OPERATIONS_IN_STEP * be_most_steps(operands->workload, operands->id.dims,
                                                          operands->id.scalars)
                     : operands->layout.flops / chains;
    return 1 + of_chain + of_shared_sums;
}
