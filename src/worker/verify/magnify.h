/* How much the problem itself magnifies rounding errors, found by nudging its inputs and working
 * out the reference again. That is dear, so it is asked only after a comparison has failed. */
#ifndef BE_WORKER_MAGNIFY_H
#define BE_WORKER_MAGNIFY_H

#include "worker/bench.h"

/* Sets the reference's `scales`, if there is room for them. It must be prepared. */
void be_find_scales(be_reference *reference, const be_operands *operands);

/* For one value for each element, in items of so many members. */
void be_raise_to_median(double *scales, size_t count, size_t members);
/* Whether an element with this scale turns on how a tie is broken. */
bool be_has_jumped(double scale, double size);

/* Whether right code must get the reference's answer on the inputs that the bench holds. It need
 * not where a value is out of range, or where the answer turns on how a tie is broken. */
bool be_is_fair_problem(be_bench *bench);

#endif
