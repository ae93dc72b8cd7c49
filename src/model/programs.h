/* Which compiled program a user's case needs. Cases share one unless their types, their defines or
 * the values of their `constants` differ. */
#ifndef BE_MODEL_PROGRAMS_H
#define BE_MODEL_PROGRAMS_H

#include "model/plan.h"

/* Lists the programs that the plan's cases need, and that it lacks so far. */
void be_add_programs(be_plan *plan);
/* The same for one setting at a size that need not be the plan's, and for its reference. */
void be_add_program(be_plan *plan, const be_setting *setting, const be_size *size);
bool be_is_oracles(const be_plan *plan, const be_program *program);

/* BE_UNSUPPORTED if a constant has no value at this size. */
be_status be_find_program(const be_plan *plan, const be_setting *setting, const be_size *size,
                          const be_program **program);

#endif
