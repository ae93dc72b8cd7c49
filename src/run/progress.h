/* Progress on stderr: a bar with the time left on a terminal, and a line now and then in a log. */
#ifndef BE_RUN_PROGRESS_H
#define BE_RUN_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool on_terminal, drawn;
    double start_s, shown_s;
    size_t done, total;           /* trials */
    double done_cost, total_cost; /* their estimated times, which the real ones scale */
    char current[160];
} be_progress;

be_progress be_progress_create(void);

/* Shows it, unless it was shown a moment ago. Takes a be_progress. */
void be_progress_show(void *progress);

/* Makes way for other text. */
void be_progress_clear(be_progress *progress);

enum { BE_DURATION_BYTES = 32 };
/* 42 s, 3 min 20 s, 2 h 05 min. */
const char *be_duration_text(double seconds, char text[BE_DURATION_BYTES]);

#endif
