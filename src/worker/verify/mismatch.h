/* The elements of a downloaded output, and words for those that are wrong. */
#ifndef BE_WORKER_MISMATCH_H
#define BE_WORKER_MISMATCH_H

#include "worker/operands/operands.h"

static inline long double be_output_at(const be_operands *operands, size_t operand, size_t index) {
    const be_item_shape *item = &operands->items[operand];
    return be_element_type(item, index)
        ->read((const char *)operands->mirrors[operand] + be_element_offset(item, index));
}

static inline long double be_wanted_value(const be_type_info *type, be_expected expected) {
    if (expected.whole == 0) {
        return expected.value;
    }
    return type->is_signed ? (long double)(int64_t)expected.whole : (long double)expected.whole;
}

typedef struct {
    size_t operand;
    size_t wrong, among;
    const char *which; /* what kind of elements were looked at */
    size_t first;
    be_expected expected; /* of that one */
    bool all_close;
} be_mismatch;

/* BE_WRONG, with the outcome's fault and its first wrong element set. */
be_status be_report_mismatch(const be_operands *operands, be_mismatch mismatch,
                             be_outcome *outcome);

/* A sentence to add if a `/` in an operand's shape has rounded up at this size, or "". */
const char *be_say_if_rounded_up(be_arena *arena, const be_operands *operands);

#endif
