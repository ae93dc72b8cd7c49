/* The sizes that `check` tries. Each list follows the rule in force, and has every type and kind of
 * data. Sizes that the user names, and those of files, stand in for ours. */
#ifndef BE_CHECK_SIZES_H
#define BE_CHECK_SIZES_H

#include "check/session.h"

/* Small ones, round ones first: a fault that shows even there is the one to describe. */
be_size_list be_awkward_sizes(be_session *session, const be_guess *guess);
/* Large enough to keep all of the device busy, which is when races show. May be empty. */
be_size_list be_large_sizes(be_session *session, const be_guess *guess);
/* Every kind of data, and ties, at one of the awkward sizes. */
be_size_list be_hard_data_sizes(be_session *session, const be_guess *guess);
/* Small enough for a sanitizer. */
be_size_list be_sanitizer_sizes(be_session *session, const be_guess *guess);

/* Multiples of any usual tile, in the type and kind of `like`; the first is square if we choose. */
be_size_list be_round_sizes(be_session *session, const be_guess *guess, const be_size *like);
/* A size of several whole steps, but for `extra` more in one dimension. */
be_size be_size_past_step(be_session *session, const be_guess *guess, const be_size *like,
                          size_t dim, size_t extra);

/* Operations and bytes. */
double be_work_at(const be_session *session, const be_size *size);
/* Whether the work grows as its one dimension does, so that sizes are chosen as lengths. */
bool be_takes_lengths(const be_session *session);
/* Whether we choose the sizes of this type and kind. */
bool be_is_our_size(const be_session *session, const be_size *size);
be_size_list be_joined_sizes(be_session *session, be_size_list first, be_size_list second);

#endif
