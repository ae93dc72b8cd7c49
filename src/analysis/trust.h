/* How far each case is believed. Every choice of a best case, a baseline or a verdict goes by this.
 *
 *   barred       impossible, or wrong elsewhere: it gets no time, and so can win nothing
 *   implausible  it has its numbers, but is never the best, a baseline or a side of a claim
 *   reduced      it is never the best, but may be named as a baseline or in a claim
 *   slowed       it decides no claim and no comparison of two runs */
#ifndef BE_ANALYSIS_TRUST_H
#define BE_ANALYSIS_TRUST_H

#include "analysis/measured.h"

/* From the readings. What one case shows of some code holds for all its cases in the file: at a
 * small size or on easy data, skipping the work cannot be told from doing it. */
void be_mark_untrusted(be_analysis *analysis);

/* The mark that bars the case, or NULL. */
const be_mark_info *be_bar_of(const be_measured *entry);
/* Its status, or the name of that mark; the reason; and whether that is a fault of the code. */
const char *be_outcome_name(const be_measured *entry);
const char *be_why_untimed(const be_measured *entry);
bool be_is_faulty(const be_measured *entry);

/* Of two cases of some code, the faster; or if neither has a time, a faulty one before another.
 * `known` may be NULL. */
const be_measured *be_stand_in(const be_measured *known, const be_measured *next, be_charge charge);

/* Whether it may be the fastest code of its device. */
bool be_may_lead(const be_measured *entry);

typedef bool be_case_filter(const be_measured *entry, const void *context);

/* The fastest case that may lead and passes the filter; or NULL. */
const be_measured *be_leader_of(const be_group *group, be_charge charge, be_case_filter *passes,
                                const void *context);

/* By another process on the card, or by other work on the CPU. */
bool be_was_slowed(const be_measured *entry);
/* Its timeout then says nothing of the code. */
bool be_was_slowed_to_timeout(const be_measured *entry);

#endif
