/* What the search tries, the likeliest first. */
#ifndef BE_CHECK_CANDIDATES_H
#define BE_CHECK_CANDIDATES_H

#include "check/session.h"

/* A block and a grid. Either may be empty, for the user's own. */
typedef struct {
    be_value block;
    be_words grid;
    bool is_common; /* enough to be tried together with other causes */
} be_launch;

/* Where each operand, or each dimension, goes among the arguments: in place of number i, to[i]. */
typedef struct {
    size_t to[BE_MAX_OPERANDS];
} be_permutation;

/* How the code takes its operands. */
typedef struct {
    be_permutation order;
    unsigned transposed;
} be_arrangement;

typedef BE_LIST(be_launch) be_launches;
typedef BE_LIST(be_permutation) be_permutations;
typedef BE_LIST(be_arrangement) be_arrangements;

/* The first of each changes nothing. The caller frees the lists' items. */
be_launches be_list_launches(be_session *session, const be_setting *setting);
be_permutations be_list_dimension_orders(const be_session *session, const be_guess *guess);
be_arrangements be_list_arrangements(const be_session *session, bool may_transpose);

/* The guess, with its arguments in another order. */
be_guess be_reordered(be_session *session, be_guess guess, const be_permutation *operands,
                      const be_permutation *dims);

/* Another list of arguments that code often takes, for when its parameters do not fit the default
 * one. False after the last. */
bool be_usual_arguments(be_session *session, size_t number, be_guess *guess);

#endif
