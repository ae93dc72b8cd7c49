/* Whether a program's numbers agree with the reference's. */
#ifndef BE_PROGRAM_AGREE_H
#define BE_PROGRAM_AGREE_H

#include "model/command.h"
#include "support/file.h"

/* Each gives BE_WRONG with the first difference, and otherwise raises `error` to the largest
 * relative one. NaN and infinity agree with nothing, nor does an empty output. */

/* Word by word: numbers within the tolerance, and other words exactly. */
be_status be_texts_agree(const be_verification *verify, be_bytes got, be_bytes expected,
                         double *error);
/* As elements of `verify->type`. */
be_status be_arrays_agree(const be_verification *verify, be_bytes got, be_bytes expected,
                          double *error);

#endif
