/* Times a verified variant. Each of these adds to the reply. */
#ifndef BE_WORKER_MEASURE_H
#define BE_WORKER_MEASURE_H

#include "worker/bench.h"

be_status be_measure_calls(be_bench *bench, bool briefly);

/* transfers.c and energy.c: these come after the calls, on a GPU. Round trips leave a result
 * to be verified. */
be_status be_measure_transfers(be_bench *bench);
be_status be_measure_latency(be_bench *bench);
be_status be_measure_energy(be_bench *bench);

#endif
