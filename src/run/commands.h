/* What a run does for whole programs before their trials. */
#ifndef BE_RUN_COMMANDS_H
#define BE_RUN_COMMANDS_H

#include "run/runner.h"

/* Tells the job's commands of this machine, and builds what its cases need and lack. The builds
 * become facts. It builds nothing for a GPU that is absent. */
be_status be_build_commands(be_job *job, const be_workers *workers);

#endif
