/* What differs between gcc's OpenMP runtime and LLVM's. A worker has gcc.c or llvm.c. */
#ifndef BE_WORKER_OFFLOAD_RUNTIME_H
#define BE_WORKER_OFFLOAD_RUNTIME_H

#include "breakeven.h"

/* A line of key=value that names the compiler. */
extern const char be_runtime_fact[];

/* Fails unless it is safe to start a region on the open card. */
be_status be_runtime_adopt_card(void);
/* BE_UNSUPPORTED, with the likeliest reason why regions do not reach the card. */
be_status be_runtime_why_on_host(void);

#endif
