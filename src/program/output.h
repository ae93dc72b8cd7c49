/* What one run's output says: whether it is right, and how long it took. */
#ifndef BE_PROGRAM_OUTPUT_H
#define BE_PROGRAM_OUTPUT_H

#include "model/command.h"
#include "program/shell.h"

/* What has to agree with the reference's. */
typedef struct {
    be_bytes values;  /* with spaces between them */
    const char *file; /* its path, or NULL */
} be_answer;

/* Holds the output to `expect` and `reject`, and finds its `values`. */
be_ending be_read_answer(be_arena *arena, const be_verification *verify, be_bytes output,
                         be_bytes *values);

/* Raises `error` to the largest relative difference. */
be_ending be_judge_answer(be_arena *arena, const be_verification *verify, be_answer got,
                          be_answer expected, double *error);

typedef struct {
    double seconds;
    double step_s; /* what the last printed digit stands for */
} be_timer_reading;

be_ending be_read_timer(be_arena *arena, const be_own_timer *timer, be_bytes output,
                        be_timer_reading *reading);

#endif
