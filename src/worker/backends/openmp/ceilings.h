/* The CPU's own limits, on all the threads that it may use. */
#ifndef BE_WORKER_OPENMP_CEILINGS_H
#define BE_WORKER_OPENMP_CEILINGS_H

#include "breakeven.h"

be_status be_cpu_ceilings(FILE *facts);

#endif
