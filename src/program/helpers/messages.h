/* What the two helpers tell the front end. Like the workers' messages, it is private to a build. */
#ifndef BE_PROGRAM_HELPERS_MESSAGES_H
#define BE_PROGRAM_HELPERS_MESSAGES_H

#include <stdbool.h>

enum {
    BE_LAUNCH_CHANNEL = 3, /* the descriptor that `launch` writes its report to */
    BE_GRACE_S = 1         /* for which it waits for processes that a command has left behind */
};

typedef struct {
    int status;        /* the shell's, as waitpid gives it */
    bool left_some;    /* processes were still running after the grace, and were ended */
    double start_s;    /* since 1970, which is how CUPTI counts */
    double wall_s;     /* until the last process had ended */
    double cpu_s;      /* of them all */
    double peak_bytes; /* resident, of the largest */
} be_launch_report;

/* This variable names a folder, in which each process that starts CUDA makes a file. While that has
 * the ending, it holds only why tracing failed, if it did. At its exit the process writes each
 * be_timed_activity, followed by its name and a NUL, and takes the ending away. */
#define BE_TRACE_VARIABLE "BREAKEVEN_TRACE_FOLDER"
#define BE_UNFINISHED_ENDING ".open"

#endif
