/* The sweep's `reference` variant as a workload's reference. It runs in a CPU worker of its own, on
 * one thread, so it shares no state and no runtime with the code that it judges. */
#ifndef BE_WORKER_ORACLE_H
#define BE_WORKER_ORACLE_H

#include "worker/operands/operands.h"

#define BE_ORACLE_ROLE "reference" /* that worker's argument */

/* Sets the values of tables[output], by a call in the rounding mode `rounding`, such as
 * FE_TONEAREST. BE_INVALID names the reference, and says how it failed. A call that takes over
 * `limit_s` fails, unless that is 0. */
be_status be_ask_oracle(const be_operands *operands, int rounding, unsigned limit_s,
                        be_expected *const *tables);

/* The other side: makes the call that BE_CHANNEL holds, and returns the exit status. */
int be_serve_as_oracle(void);

#endif
