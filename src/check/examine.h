/* The whole check of the code, as one guess has it. */
#ifndef BE_CHECK_EXAMINE_H
#define BE_CHECK_EXAMINE_H

#include "check/sanitizer.h"

/* In the order in which they come; the first that fails is the last. */
typedef enum {
    BE_STAGE_BUILD,
    BE_STAGE_AWKWARD,
    BE_STAGE_HARD_DATA,
    BE_STAGE_LARGE,
    BE_STAGE_UNOPTIMISED,
    BE_STAGE_SANITIZER,
    BE_STAGE_PASSED
} be_check_stage;

typedef struct {
    be_check_stage stage;
    bool is_unchecked;         /* every size was skipped */
    const be_program *unbuilt; /* at BE_STAGE_BUILD; NULL if it cannot run here */
    be_tally failure;          /* of the setting that came furthest */
    const be_setting *right; /* one that passed the awkward sizes where that one failed; or NULL */
    be_words gaps;           /* a sentence for each stage that could not be finished */
    be_words suited; /* the settings that passed, where shared memory excuses the other blocks */
    be_sanitized sanitized;
} be_examined;

/* The compilers' errors go to `messages`, and a line for each setting and stage to `out`. */
be_examined be_examine(be_session *session, const be_guess *guess, FILE *out, FILE *messages);

#endif
