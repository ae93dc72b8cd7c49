/* Nudges the inputs, and watches the reference move. */
#include "worker/verify/magnify.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "lib/median.h"
#include "worker/stage.h"

/* A nudge is a share of each input up to this: well above its rounding, and still tiny. */
static const double FLOAT_NUDGE = 0x1p-20;
static const double DOUBLE_NUDGE = 0x1p-40;
/* A reference that is rounded would lose a few nudges in a long sum, but not a few of these. */
static const double SHOVE = 0x1p-4;
/* An answer that moves this many times as far as its inputs has jumped. */
static const double JUMP = 0x1p12;
static const double LARGEST_FP16 = 65504;
static const double FEW_NUDGED = 16;
enum { NUDGES = 4, MEDIAN_SAMPLES = 255 };

static const be_operand *operand_at(const be_operands *operands, size_t index) {
    return &operands->workload->operands[index];
}

/* That of the coarsest input, as one share must serve for all. */
static double nudge_of(const be_operands *operands) {
    bool has_floats = false;
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        for (size_t j = 0; j < operands->items[i].member_count; j++) {
            has_floats |= operand_at(operands, i)->access != BE_OUT &&
                          operands->items[i].members[j].type == BE_FLOAT;
        }
    }
    return has_floats ? FLOAT_NUDGE : DOUBLE_NUDGE;
}

typedef struct {
    uint64_t seed;
    double density; /* the share of the inputs that it moves */
    double most;    /* and of its value that one moves by */
} nudge;

/* Whole numbers stay, as they may be counts or indices. */
static void *nudged_copy(const be_operands *operands, size_t operand, nudge how) {
    const be_item_shape *item = &operands->items[operand];
    const size_t size = be_operand_bytes(operands, operand);
    const uint64_t seed = be_random_at(how.seed, operand);
    char *copy = memcpy(be_allocate(size, 1), operands->problem.operands[operand], size);
    for (size_t i = 0; i < be_operand_elements(operands, operand); i++) {
        const double value = be_input_at(operands, operand, i);
        const double share = how.most * 0x1p-63 * (double)(int64_t)be_random_at(seed, i);
        if (value != floor(value) && (double)be_random_at(~seed, i) <= how.density * 0x1p64) {
            be_element_type(item, i)->write(copy + be_element_offset(item, i), value * (1 + share));
        }
    }
    return copy;
}

/* Raises each scale to how far its element moves, for each unit of the nudge. Returns the share of
 * the elements that move at all. */
static double nudge_once(be_reference *reference, const be_operands *operands, nudge how) {
    be_operands nudged = *operands;
    be_reference moved = {0};
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        nudged.problem.operands[i] =
            operand_at(operands, i)->access != BE_OUT ? nudged_copy(operands, i, how) : NULL;
    }
    be_reference_prepare(&moved, &nudged);
    double count = 0;
    double moved_count = 0;
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        double *scales = reference->scales[i];
        be_stretch before = {0};
        be_stretch after = {0};
        while (scales != NULL && moved.failure[0] == '\0' &&
               be_next_stretch(reference, operands, i, &before) &&
               be_next_stretch(&moved, &nudged, i, &after)) {
            for (size_t j = 0; j < before.count; j++) {
                const double move = be_known_at(after, &nudged, i, j).value -
                                    be_known_at(before, operands, i, j).value;
                scales[before.first + j] = fmax(scales[before.first + j], fabs(move) / how.most);
                moved_count += move != 0;
            }
            count += (double)before.count;
        }
    }
    be_reference_destroy(&moved);
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        free(nudged.problem.operands[i]);
    }
    return moved_count / fmax(1, count);
}

/* An element that depends on t inputs escapes a nudge of density d with a chance of e^(-t d). */
static double count_inputs_of_each(be_reference *reference, const be_operands *operands) {
    const double inputs = be_largest_input(operands);
    const double density = fmin(1, FEW_NUDGED / inputs);
    const bool is_rounded = operands->workload->by_variant;
    const nudge how = {NUDGES, density, is_rounded ? SHOVE : nudge_of(operands)};
    const double found = fmin(inputs, -log1p(-nudge_once(reference, operands, how)) / density);
    return is_rounded ? fmax(found, be_guess_terms(operands)) : found;
}

/* A nudge may leave an element where it was by chance, and so may a value pass through zero. Each
 * member of a record is of a size of its own. */
void be_raise_to_median(double *scales, size_t count, size_t members) {
    for (size_t member = 0; member < members && count >= members; member++) {
        double sample[MEDIAN_SAMPLES];
        for (size_t i = 0; i < MEDIAN_SAMPLES; i++) {
            sample[i] = scales[be_random_at(0, i) % (count / members) * members + member];
        }
        const double median = be_median_of(sample, MEDIAN_SAMPLES).median;
        for (size_t i = member; i < count; i += members) {
            scales[i] = fmax(scales[i], median);
        }
    }
}

void be_find_scales(be_reference *reference, const be_operands *operands) {
    if (reference->scales[operands->layout.first_output] != NULL ||
        !be_has_room_to_tabulate(operands)) {
        return;
    }
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        if (!be_is_result(operand_at(operands, i))) {
            continue;
        }
        reference->scales[i] = be_allocate(be_known_count(reference, operands, i), sizeof(double));
        for (be_stretch stretch = {0}; be_next_stretch(reference, operands, i, &stretch);) {
            for (size_t j = 0; j < stretch.count; j++) {
                reference->scales[i][stretch.first + j] =
                    fabs(be_known_at(stretch, operands, i, j).value);
            }
        }
    }
    for (uint64_t i = 0; i < NUDGES; i++) {
        nudge_once(reference, operands, (nudge){i, 1, nudge_of(operands)});
    }
    reference->inputs_of_each = count_inputs_of_each(reference, operands);
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        if (reference->scales[i] != NULL) {
            be_raise_to_median(reference->scales[i], be_known_count(reference, operands, i),
                               reference->sampled != NULL ? 1 : operands->items[i].member_count);
        }
    }
}

static bool fits(const be_type_info *type, be_precision claim, double value) {
    if (type->is_real) {
        return fabs(value) <= (claim == BE_FP16               ? LARGEST_FP16
                               : type->bytes == sizeof(float) ? FLT_MAX
                                                              : DBL_MAX);
    }
    const double end = exp2((double)(8 * type->bytes - type->is_signed));
    return value < end && value >= (type->is_signed ? -end : 0);
}

static bool inputs_fit(const be_operands *operands, size_t operand, be_precision claim) {
    bool all_fit = true;
    for (size_t i = 0; all_fit && i < be_operand_elements(operands, operand); i++) {
        const be_type_info *type = be_element_type(&operands->items[operand], i);
        all_fit = !type->is_real || fits(type, claim, be_input_at(operands, operand, i));
    }
    return all_fit;
}

bool be_has_jumped(double scale, double size) {
    return scale > JUMP * size;
}

/* A whole number that moves at all has jumped. */
static bool has_one_answer(const be_bench *bench, size_t operand) {
    const be_operands *operands = &bench->operands;
    const be_reference *reference = &bench->reference;
    const double *scales = reference->scales[operand];
    const double largest = be_largest_expected(reference, operands, operand);
    for (be_stretch stretch = {0}; be_next_stretch(reference, operands, operand, &stretch);) {
        for (size_t i = 0; i < stretch.count; i++) {
            const size_t place = stretch.first + i;
            const be_expected expected = be_known_at(stretch, operands, operand, i);
            const be_type_info *type =
                be_element_type(&operands->items[operand],
                                reference->sampled != NULL ? reference->sampled[place] : place);
            const double steady =
                type->is_real ? JUMP * fmax(largest, expected.magnitude) : largest;
            if (!fits(type, bench->request->claim, expected.value) ||
                (operands->id.ties && scales != NULL && scales[place] > steady)) {
                return false;
            }
        }
    }
    return true;
}

bool be_is_fair_problem(be_bench *bench) {
    const be_operands *operands = &bench->operands;
    const bool has_reference =
        be_has_reference(operands->workload) && operands->held == BE_INPUTS_RANDOM;
    be_enter_workload(operands->workload, "judging a result");
    if (has_reference) {
        be_reference_prepare(&bench->reference, operands);
        be_find_scales(&bench->reference, operands);
    }
    bool is_fair = bench->reference.failure[0] == '\0';
    for (size_t i = 0; is_fair && has_reference && i < operands->layout.operand_count; i++) {
        const be_operand *operand = operand_at(operands, i);
        is_fair = (operand->access == BE_OUT || inputs_fit(operands, i, bench->request->claim)) &&
                  (!be_is_result(operand) || has_one_answer(bench, i));
    }
    be_leave_workload();
    return is_fair;
}
