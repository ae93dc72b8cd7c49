/* The versions of the libraries that a plan's variants use, ours and users' alike. */
#ifndef BE_RUN_LIBRARIES_H
#define BE_RUN_LIBRARIES_H

#include "model/plan.h"

/* Lines of key=value, for the variants of the back ends that work. */
char *be_library_facts(be_arena *arena, const be_plan *plan,
                       const be_case_status backends[BE_BACKEND_COUNT]);

/* The widest vector instructions that a version such as fftw-3.3.10-sse2-avx names, or a list of a
 * CPU's features; or "none". */
const char *be_widest_simd(const char *text);

#endif
