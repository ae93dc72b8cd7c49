/* The target regions in a user's C or C++. */
#ifndef BE_COMPILE_REGIONS_H
#define BE_COMPILE_REGIONS_H

#include "support/text.h"

/* Whether one has an `if` clause that could keep it on the host. */
bool be_has_conditional_region(be_arena *arena, const char *preprocessed);

#endif
