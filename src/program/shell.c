/* Starts helpers/launch.c, and reads the line's output while it runs. */
#include "program/shell.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/installation.h"

/* The two streams have a pipe each, as one could cut a number of the other in two. */
enum { OUT, MESSAGES, REPORT, STREAMS };
enum { HEARTBEAT_MS = 100, LAST_LINES = 4, LAST_BYTES = 400 };
/* What a shell exits with if it finds no such program, or if a signal has ended it. */
enum { EXIT_NOT_FOUND = 127, EXIT_BY_SIGNAL = 128, MOST_SIGNALS = 31 };

typedef enum { RAN_OUT, TIMED_OUT, FLOODED, INTERRUPTED } stop;

typedef struct {
    struct pollfd pipes[STREAMS];
    FILE *texts[STREAMS];
    be_bytes bytes[STREAMS];
    size_t total_bytes;
} streams;

be_ending be_failure_with_output(be_arena *arena, be_case_status status, const char *cause,
                                 be_bytes output) {
    size_t end = output.size;
    while (end > 0 && (unsigned char)output.bytes[end - 1] <= ' ') {
        end--;
    }
    if (end == 0) {
        return (be_ending){status, be_arena_format(arena, "%s; it printed nothing", cause)};
    }
    size_t start = end;
    for (size_t lines = 0; start > 0 && end - start < LAST_BYTES; start--) {
        if (output.bytes[start - 1] == '\n' && ++lines == LAST_LINES) {
            break;
        }
    }
    const char *tail = be_arena_copy(arena, output.bytes + start, end - start);
    return (be_ending){status, be_arena_format(arena, "%s; its output ends: %s", cause,
                                               be_replaced(arena, tail, "\n", " | "))};
}

/* False once all the pipes are closed. */
static bool read_some(streams *self) {
    bool any_open = false;
    const bool is_ready = poll(self->pipes, STREAMS, HEARTBEAT_MS) > 0;
    for (size_t i = 0; i < STREAMS; i++) {
        struct pollfd *stream = &self->pipes[i];
        if (is_ready && stream->revents != 0) {
            char block[1 << 16];
            const ssize_t got = TEMP_FAILURE_RETRY(read(stream->fd, block, sizeof block));
            if (got > 0) {
                self->total_bytes += fwrite(block, 1, (size_t)got, self->texts[i]);
            } else {
                close(stream->fd);
                stream->fd = -1;
            }
        }
        any_open |= stream->fd >= 0;
    }
    return any_open;
}

static stop read_all(streams *self, const be_shell_job *job) {
    const double deadline_s = be_now_s() + job->timeout_s;
    while (read_some(self)) {
        if (self->total_bytes > (size_t)BE_MOST_OUTPUT_MIB << 20) {
            return FLOODED;
        }
        if (be_interrupted() || be_now_s() > deadline_s) {
            return be_interrupted() ? INTERRUPTED : TIMED_OUT;
        }
        if (job->heartbeat.call != NULL) {
            job->heartbeat.call(job->heartbeat.context);
        }
    }
    return RAN_OUT;
}

static be_ending judge_exit(be_arena *arena, int status) {
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_BY_SIGNAL + WTERMSIG(status);
    if (WIFSIGNALED(status) || (code > EXIT_BY_SIGNAL && code <= EXIT_BY_SIGNAL + MOST_SIGNALS)) {
        return (be_ending){BE_CASE_CRASHED, be_arena_format(arena, "it was ended by signal %d (%s)",
                                                            code - EXIT_BY_SIGNAL,
                                                            strsignal(code - EXIT_BY_SIGNAL))};
    }
    const char *hint = code == EXIT_NOT_FOUND ? ", as when a program or a library is missing" : "";
    return (be_ending){code == 0 ? BE_CASE_OK : BE_CASE_ERROR,
                       be_arena_format(arena, "it exited with %d%s", code, hint)};
}

static be_ending judge(be_arena *arena, const be_shell_job *job, stop why, be_bytes report,
                       be_shell_run *run) {
    if (why == TIMED_OUT) {
        return (be_ending){BE_CASE_TIMEOUT,
                           be_arena_format(arena, "it did not end within %g s", job->timeout_s)};
    }
    if (why == FLOODED) {
        return (be_ending){BE_CASE_ERROR, be_arena_format(arena, "it printed more than %d MiB",
                                                          BE_MOST_OUTPUT_MIB)};
    }
    if (why == INTERRUPTED || be_interrupted() || report.size != sizeof run->report) {
        return (be_ending){BE_CASE_ERROR, "it was interrupted"};
    }
    memcpy(&run->report, report.bytes, sizeof run->report);
    return judge_exit(arena, run->report.status);
}

static be_status start(be_arena *arena, const be_shell_job *job, streams *self, pid_t *launcher) {
    int inlets[STREAMS];
    be_status status = BE_OK;
    for (size_t i = 0; i < STREAMS; i++) {
        int ends[2] = {-1, -1};
        if (pipe2(ends, O_CLOEXEC) != 0) {
            status = be_fail(BE_SYSTEM, "cannot make a pipe: %s", strerror(errno));
        }
        self->pipes[i] = (struct pollfd){.fd = ends[0], .events = POLLIN};
        self->texts[i] = be_allocated(open_memstream(&self->bytes[i].bytes, &self->bytes[i].size));
        inlets[i] = ends[1];
    }
    const char *argv[] = {be_installed(arena, "libexec/breakeven/launch"), job->line, NULL};
    const be_command command = {.argv = argv,
                                .folder = job->folder,
                                .settings = be_extended(arena, job->settings, BE_WORDS(NULL)).items,
                                .output = inlets[OUT],
                                .messages = inlets[MESSAGES],
                                .channel = inlets[REPORT],
                                .cpus = job->cpus};
    status = status == BE_OK ? be_process_start(&command, launcher) : status;
    for (size_t i = 0; i < STREAMS; i++) {
        close(inlets[i]);
    }
    return status;
}

static be_bytes join_output(be_arena *arena, be_bytes out, be_bytes messages) {
    be_bytes both = {be_arena_allocate(arena, out.size + messages.size + 2, 1), out.size};
    memcpy(both.bytes, out.bytes, out.size);
    if (out.size > 0 && out.bytes[out.size - 1] != '\n') {
        both.bytes[both.size++] = '\n';
    }
    memcpy(both.bytes + both.size, messages.bytes, messages.size);
    both.size += messages.size;
    return both;
}

be_shell_run be_run_shell(be_arena *arena, const be_shell_job *job) {
    streams self = {0};
    pid_t launcher = 0;
    const bool started = start(arena, job, &self, &launcher) == BE_OK;
    const stop why = started ? read_all(&self, job) : RAN_OUT;
    if (started) {
        if (why != RAN_OUT) {
            kill(launcher, SIGTERM);
        }
        be_process_wait(launcher);
    }
    for (size_t i = 0; i < STREAMS; i++) {
        fclose(self.texts[i]);
        if (self.pipes[i].fd >= 0) {
            close(self.pipes[i].fd);
        }
    }
    be_shell_run run = {.output = join_output(arena, self.bytes[OUT], self.bytes[MESSAGES])};
    const be_ending ending =
        started ? judge(arena, job, why, self.bytes[REPORT], &run)
                : (be_ending){BE_CASE_ERROR, be_arena_text(arena, be_last_error())};
    run.ending = ending.status == BE_CASE_OK
                     ? (be_ending){BE_CASE_OK, ""}
                     : be_failure_with_output(arena, ending.status, ending.reason, run.output);
    for (size_t i = 0; i < STREAMS; i++) {
        free(self.bytes[i].bytes);
    }
    return run;
}
