/* Describes wrong elements. */
#include "worker/verify/mismatch.h"

#include <math.h>
#include <string.h>

#include "support/text.h"
#include "worker/operands/contents.h"

static bool is_poison(const be_operands *operands, size_t operand, size_t index) {
    const be_item_shape *item = &operands->items[operand];
    unsigned char poison[sizeof(double)];
    memset(poison, be_poison_byte(operands, operand), sizeof poison);
    return memcmp((const char *)operands->mirrors[operand] + be_element_offset(item, index), poison,
                  be_element_type(item, index)->bytes) == 0;
}

/* " (row 1, column 2)", " (record 3, member 0)", or "" for a plain vector. */
static void name_place(const be_operands *operands, be_mismatch at, char *place, size_t room) {
    const size_t members = operands->items[at.operand].member_count;
    const size_t columns = (size_t)operands->layout.operands[at.operand].columns;
    place[0] = '\0';
    if (members > 1) {
        snprintf(place, room, " (record %zu, member %zu)", at.first / members, at.first % members);
    } else if (operands->layout.operands[at.operand].rows > 1) {
        snprintf(place, room, " (row %zu, column %zu)", at.first / columns, at.first % columns);
    }
}

be_status be_report_mismatch(const be_operands *operands, be_mismatch mismatch,
                             be_outcome *outcome) {
    const be_type_info *type = be_element_type(&operands->items[mismatch.operand], mismatch.first);
    const long double expected = be_wanted_value(type, mismatch.expected);
    const long double got = be_output_at(operands, mismatch.operand, mismatch.first);
    const char *name = operands->workload->operands[mismatch.operand].name;
    if (!isfinite(expected) && operands->workload->by_variant) {
        outcome->fault = BE_FAULT_REFERENCE;
        return be_fail(BE_INVALID,
                       "the reference %s gives no finite number for %s at index %zu; an input may "
                       "need a `range`",
                       operands->id.oracle.name, name, mismatch.first);
    }
    if (!isfinite(expected)) {
        return be_fail(BE_INVALID, "the workload's reference for %s is not finite at index %zu",
                       name, mismatch.first);
    }
    char place[64];
    name_place(operands, mismatch, place, sizeof place);
    const int digits = !type->is_real ? 20 : type->bytes == sizeof(double) ? 17 : 9;
    char what[128] = "never written, or read before it was written";
    outcome->first_wrong = mismatch.first;
    outcome->fault = BE_FAULT_UNWRITTEN;
    if (!is_poison(operands, mismatch.operand, mismatch.first)) {
        outcome->fault = mismatch.all_close ? BE_FAULT_PRECISION : BE_FAULT_VALUE;
        const int length = snprintf(what, sizeof what, "expected %.*Lg, got ", digits, expected);
        snprintf(what + length, sizeof what - (size_t)length,
                 isfinite(got) ? "%.*Lg" : "no finite number", digits, got);
    }
    return be_fail(BE_WRONG, "%zu of %zu %s of %s are wrong, the first at index %zu%s: %s",
                   mismatch.wrong, mismatch.among, mismatch.which, name, mismatch.first, place,
                   what);
}

static const char *say_of_side(be_arena *arena, const char *name, const char *side,
                               be_scope scope) {
    if (side == NULL || strstr(side, "//") != NULL) {
        return "";
    }
    const char *rounded_down = be_replaced(arena, side, "/", "//");
    double up = 0;
    double down = 0;
    if (be_evaluate(side, scope, &up) != BE_OK ||
        be_evaluate(rounded_down, scope, &down) != BE_OK || up == down) {
        return "";
    }
    return be_arena_format(arena,
                           "; note that %s in the shape of %s is %.0f here, as `/` rounds up: "
                           "write %s for C's division, which gives %.0f",
                           side, name, up, rounded_down, down);
}

const char *be_say_if_rounded_up(be_arena *arena, const be_operands *operands) {
    be_binding bindings[BE_MAX_EXTENTS];
    const be_scope scope = {bindings,
                            be_bind_dims(operands->workload, operands->id.dims, bindings)};
    const char *said = "";
    for (size_t i = 0; said[0] == '\0' && i < 2 * operands->layout.operand_count; i++) {
        const be_operand *operand = &operands->workload->operands[i / 2];
        said = say_of_side(arena, operand->name, i % 2 ? operand->rows : operand->columns, scope);
    }
    return said;
}
