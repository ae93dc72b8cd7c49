/* A workload's file for a descriptor that has no functions, as one that a sweep declares. */
#ifndef BE_COMPILE_DESCRIPTOR_TEXT_H
#define BE_COMPILE_DESCRIPTOR_TEXT_H

#include "model/plan.h"

const char *be_descriptor_text(be_arena *arena, const be_workload *workload);

#endif
