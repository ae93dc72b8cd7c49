/* Watches the machine while a CPU's samples are taken, and takes them again if it was busy. */
#ifndef BE_WORKER_RETAKE_H
#define BE_WORKER_RETAKE_H

#include "model/disturbance.h"
#include "worker/time/loop.h"

/* At the start of each trial. */
void be_allow_retakes(be_patience patience);

/* As be_run_loop. Sets the outcome's `probe_s` and `disturbed`, for the take that it keeps. */
be_status be_run_loop_undisturbed(const be_bench *bench, be_loop loop, be_profiler_options options,
                                  be_timing *timing);

#endif
