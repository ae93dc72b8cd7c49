/* The sizes and variants that a reader wants to see. A pick only flags what lists and figures are
 * to leave out. Every comparison still has all the cases, so it changes no number and no warning.
 */
#ifndef BE_ANALYSIS_PICK_H
#define BE_ANALYSIS_PICK_H

#include "analysis/analysis.h"
#include "support/text.h"

/* Whether that is the case's size, as typed. One number also stands for a square size. */
bool be_is_size(const be_record *record, const char *typed);

/* Either list may be empty, for all; a word may be several, with commas. BE_INVALID for one that no
 * file has, or if no case has both. */
be_status be_pick_cases(be_arena *arena, be_analysis *analyses, size_t count, be_words sizes,
                        be_words variants);

/* The same series at the picked sizes alone. Its break-even is still that of the whole. */
const be_series *be_picked_part(be_arena *arena, const be_series *series);

#endif
