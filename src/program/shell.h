/* Runs one shell line to its end, under a time limit, and keeps what it prints. */
#ifndef BE_PROGRAM_SHELL_H
#define BE_PROGRAM_SHELL_H

#include "model/results.h"
#include "program/helpers/messages.h"
#include "support/process.h"

enum { BE_MOST_OUTPUT_MIB = 64 };

/* Called now and then while a line runs, if `call` is not NULL. */
typedef struct {
    void (*call)(void *context);
    void *context;
} be_heartbeat;

typedef struct {
    const char *line, *folder;
    be_words settings;     /* as for putenv */
    const cpu_set_t *cpus; /* NULL for ours */
    double timeout_s;
    be_heartbeat heartbeat;
} be_shell_job;

/* How a step of a case has ended. The reason is "" for BE_CASE_OK. */
typedef struct {
    be_case_status status;
    const char *reason;
} be_ending;

typedef struct {
    be_ending ending; /* BE_CASE_OK if it exited with 0 */
    be_launch_report report;
    be_bytes output; /* its stdout, and then its stderr from a line of its own */
} be_shell_run;

/* No process of the line's is left afterwards. It stops early if be_interrupted(). */
be_shell_run be_run_shell(be_arena *arena, const be_shell_job *job);

/* A failure whose reason ends with the last lines of `output`. */
be_ending be_failure_with_output(be_arena *arena, be_case_status status, const char *cause,
                                 be_bytes output);

#endif
