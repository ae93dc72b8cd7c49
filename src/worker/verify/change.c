/* Adds up and judges the changes from each start. */
#include "worker/verify/change.h"

#include <math.h>

#include "worker/verify/tolerance.h"

/* In roundings: the least change that counts, and an error that any code may have. */
static const double LEAST_CHANGE = 4;
static const double FREE_ERROR = 2;
/* The share of the change that an error may not pass. */
static const double MOST_MISSED = 1.0 / 3;
/* Fewer elements may all have small changes by chance. */
enum { FEWEST_ELEMENTS = 8 };

static bool same_items(const be_item_shape *a, const be_item_shape *b) {
    bool same = a->member_count == b->member_count;
    for (size_t i = 0; same && i < a->member_count; i++) {
        same = a->members[i].type == b->members[i].type;
    }
    return same;
}

be_starts be_find_starts(const be_operands *operands, size_t output) {
    be_starts starts = {0};
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        if (operands->workload->operands[i].access != BE_OUT &&
            be_operand_elements(operands, i) == be_operand_elements(operands, output) &&
            same_items(&operands->items[i], &operands->items[output])) {
            starts.operands[starts.count++] = i;
        }
    }
    return starts;
}

static void note(be_change *change, double start, be_changed_element element) {
    const double distance = element.wanted - start;
    if (fabs(distance) > LEAST_CHANGE * element.rounding) {
        change->count++;
        change->untouched += element.got == start;
        change->squared_change += distance * distance;
        change->squared_error += (element.got - element.wanted) * (element.got - element.wanted);
        change->squared_rounding += element.rounding * element.rounding;
    }
}

void be_note_change(be_changes *changes, const be_operands *operands, const be_starts *starts,
                    be_changed_element element) {
    for (size_t i = 0; i < starts->count; i++) {
        note(&changes->from[i], be_input_at(operands, starts->operands[i], element.index), element);
    }
    if (!element.is_sum) {
        note(&changes->from[starts->count], 0, element);
    }
}

void be_add_changes(be_changes *total, const be_changes *part) {
    for (size_t i = 0; i < BE_COUNT(total->from); i++) {
        total->from[i].count += part->from[i].count;
        total->from[i].untouched += part->from[i].untouched;
        total->from[i].squared_change += part->from[i].squared_change;
        total->from[i].squared_error += part->from[i].squared_error;
        total->from[i].squared_rounding += part->from[i].squared_rounding;
    }
}

static bool misses(const be_change *change, double share) {
    return (change->count >= FEWEST_ELEMENTS || change->untouched == change->count) &&
           change->squared_error > share * share * change->squared_change &&
           change->squared_error > FREE_ERROR * FREE_ERROR * change->squared_rounding;
}

bool be_makes_change_roughly(const be_changes *changes) {
    bool makes = true;
    for (size_t i = 0; i < BE_COUNT(changes->from); i++) {
        makes &= !misses(&changes->from[i], BE_ROUNDING_LIKE);
    }
    return makes;
}

be_status be_judge_change(const be_changes *changes, const be_operands *operands,
                          const be_starts *starts, size_t output) {
    const be_operand *named = operands->workload->operands;
    for (size_t i = 0; i <= starts->count; i++) {
        const be_change *change = &changes->from[i];
        if (misses(change, MOST_MISSED)) {
            return be_fail(BE_WRONG,
                           "%s is within its tolerance, but its error is %.0f%% of the change that "
                           "a call should make from %s%s",
                           named[output].name,
                           100 * sqrt(change->squared_error / change->squared_change),
                           i < starts->count ? "the input " : "zero",
                           i < starts->count ? named[starts->operands[i]].name : "");
        }
    }
    return BE_OK;
}
