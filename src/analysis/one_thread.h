/* Finds CPU code that was made to start all its threads for a problem too small to repay them. */
#ifndef BE_ANALYSIS_ONE_THREAD_H
#define BE_ANALYSIS_ONE_THREAD_H

#include "analysis/measured.h"

/* Sets `one_thread_s`, which is never reported: it only withholds a win. */
void be_guess_one_thread(be_analysis *analysis);

/* A case that one thread would probably make faster than `baseline`, and that could then take its
 * place; or NULL. `variant` is the baseline's name, or "" for any on the CPU. */
const be_measured *be_held_back_rival(const be_measured *baseline, const char *variant);

#endif
