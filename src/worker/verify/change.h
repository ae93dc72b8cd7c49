/* The change that a call should make. An output may be close to an input, as after one time step,
 * and then a tolerance that follows its size lets code pass that does nothing. So its errors are
 * also set against its distance from each start: zero, and every input that has its shape. */
#ifndef BE_WORKER_CHANGE_H
#define BE_WORKER_CHANGE_H

#include "worker/operands/operands.h"

typedef struct {
    size_t count;
    size_t operands[BE_MAX_OPERANDS];
} be_starts;

/* Over the elements that should differ from one start by more than a rounding. */
typedef struct {
    size_t count, untouched;
    double squared_change, squared_error, squared_rounding;
} be_change;

/* One for each of be_starts, and then one for zero. */
typedef struct {
    be_change from[BE_MAX_OPERANDS + 1];
} be_changes;

typedef struct {
    size_t index;
    double got, wanted;
    double rounding; /* what storing it may cost */
    bool is_sum;     /* which may be about zero by chance */
} be_changed_element;

be_starts be_find_starts(const be_operands *operands, size_t output);
void be_note_change(be_changes *changes, const be_operands *operands, const be_starts *starts,
                    be_changed_element element);
void be_add_changes(be_changes *total, const be_changes *part);

/* Whether the errors are small beside every change, as those of a lower precision would be. */
bool be_makes_change_roughly(const be_changes *changes);
/* BE_WRONG if much of some change is missing. */
be_status be_judge_change(const be_changes *changes, const be_operands *operands,
                          const be_starts *starts, size_t output);

#endif
