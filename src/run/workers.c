/* Starts workers, talks to them and holds them to deadlines. */
#include "run/workers.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/catalog.h"
#include "run/patience.h"
#include "run/settings.h"
#include "support/child.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/machine.h"
#include "support/process.h"
#include "support/text.h"

static const double HOUSEKEEPING_TIMEOUT_S = 120;
static const double TOOL_ENDING_S = 5;
enum { TICK_MS = 100 };
enum { NO_TENANT, BUILT_IN_TENANT };

static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

static void handle_interrupts(void (*handler)(int)) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < BE_COUNT(signals); i++) {
        if (signal(signals[i], handler) == SIG_IGN && signals[i] == SIGHUP) {
            signal(SIGHUP, SIG_IGN); /* under nohup */
        }
    }
}

void be_catch_interrupts(void) {
    handle_interrupts(note_interrupt);
    signal(SIGPIPE, SIG_IGN); /* a closed log must not end the measuring */
}

void be_release_interrupts(void) {
    handle_interrupts(SIG_DFL);
}

bool be_interrupted(void) {
    return interrupted != 0;
}

be_workers be_workers_create(size_t device_index) {
    return (be_workers){.device_index = device_index, .packs_threads = be_set_defaults()};
}

static void keep_output(be_worker *worker) {
    char bytes[65536];
    const ssize_t got = read(worker->output, bytes, sizeof bytes - 1);
    if (got <= 0) {
        return;
    }
    const size_t room = sizeof worker->last - 1;
    const size_t fresh = (size_t)got < room ? (size_t)got : room;
    const size_t had = strlen(worker->last);
    const size_t kept = had < room - fresh ? had : room - fresh;
    memmove(worker->last, worker->last + had - kept, kept);
    memcpy(worker->last + kept, bytes + got - fresh, fresh);
    worker->last[kept + fresh] = '\0';
}

static bool has_exited(const be_worker *worker) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)worker->pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           info.si_pid != 0;
}

/* A tool finishes its report once the worker has left, which it does when its channel closes. */
static void let_tool_finish(be_worker *worker) {
    const double deadline_s = be_now_s() + TOOL_ENDING_S;
    shutdown(worker->channel, SHUT_WR);
    while (!has_exited(worker) && be_now_s() < deadline_s) {
        keep_output(worker);
        poll(NULL, 0, TICK_MS / 10);
    }
}

/* Ends it and whatever it started, and returns how it ended. */
static int stop(be_worker *worker) {
    if (worker->pid == 0) {
        return 0;
    }
    if (worker->under_tool) {
        let_tool_finish(worker);
    }
    kill(-worker->pid, SIGKILL);
    const int status = be_process_wait(worker->pid);
    keep_output(worker);
    close(worker->channel);
    close(worker->output);
    worker->pid = 0;
    return status;
}

void be_workers_stop(be_workers *workers) {
    for (size_t i = 0; i < BE_BACKEND_COUNT; i++) {
        stop(&workers->workers[i]);
    }
}

/* Makes the reply of be_last_error(), which says how the worker ended. */
static void blame(const be_worker *worker, be_case_status status, be_reply *reply) {
    if (worker->stage.blame[0] != '\0') {
        be_fail(BE_SYSTEM, "%s: %s", worker->stage.blame, be_last_error());
    }
    be_reply_set(reply, status, be_last_error());
}

static void report_death(be_worker *worker, be_reply *reply) {
    int status = stop(worker);
    const bool overflowed =
        worker->tenant != NO_TENANT && WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV;
    status = WIFEXITED(status) && WEXITSTATUS(status) == BE_EXIT_BAD_ADDRESS
                 ? W_EXITCODE(0, SIGSEGV)
                 : status;
    worker->hit_bad_address = !overflowed && WIFSIGNALED(status) &&
                              (WTERMSIG(status) == SIGSEGV || WTERMSIG(status) == SIGBUS);
    const char *printed = be_one_line(worker->last);
    be_fail_by_exit(status);
    be_fail(BE_SYSTEM, "%s%s%s", be_last_error(), printed[0] ? " after printing: " : "", printed);
    if (overflowed) {
        be_fail(BE_SYSTEM,
                "%s: a thread ran out of stack, by a large local array or by deep recursion; move "
                "the array to the heap or a workspace, or raise both `ulimit -s` and OMP_STACKSIZE "
                "above %zu MiB",
                be_last_error(), be_stack_bytes() >> 20);
    }
    blame(worker, BE_CASE_CRASHED, reply);
}

/* Code that has run wild in the worker may have written anything. */
static bool receive(const be_worker *worker, be_reply *reply) {
    const ssize_t got = recv(worker->channel, reply, sizeof *reply, MSG_DONTWAIT);
    reply->text[sizeof reply->text - 1] = '\0';
    return got >= (ssize_t)offsetof(be_reply, samples) && (size_t)got == be_reply_bytes(reply) &&
           reply->outcome.status < BE_CASE_STATUS_COUNT;
}

static bool receive_stage(be_worker *worker) {
    char first[sizeof worker->stage + 1];
    if (recv(worker->channel, first, sizeof first, MSG_DONTWAIT | MSG_PEEK) !=
        sizeof worker->stage) {
        return false;
    }
    recv(worker->channel, &worker->stage, sizeof worker->stage, MSG_DONTWAIT);
    worker->stage.blame[sizeof worker->stage.blame - 1] = '\0';
    return true;
}

static void await_reply(const be_workers *workers, be_worker *worker, double timeout_s,
                        be_reply *reply) {
    const double deadline_s = be_now_s() + timeout_s;
    struct pollfd watched[] = {{worker->channel, POLLIN, 0}, {worker->output, POLLIN, 0}};
    be_reply_set(reply, BE_CASE_ERROR, "interrupted");
    while (!be_interrupted()) {
        if (poll(watched, BE_COUNT(watched), TICK_MS) < 0) {
            continue;
        }
        if (watched[1].revents & POLLIN) {
            keep_output(worker);
        } else if (watched[1].revents != 0) {
            watched[1].fd = -1;
        }
        if ((watched[0].revents != 0 || has_exited(worker)) && !receive_stage(worker)) {
            if (!receive(worker, reply)) {
                report_death(worker, reply);
            }
            return;
        }
        if (be_now_s() > deadline_s) {
            be_fail(BE_SYSTEM, "did not finish within the timeout of %g s", timeout_s);
            blame(worker, BE_CASE_TIMEOUT, reply);
            break;
        }
        if (workers->tick != NULL) {
            workers->tick(workers->context);
        }
    }
    stop(worker);
}

static void exchange(const be_workers *workers, be_worker *worker, const be_order *order,
                     be_reply *reply) {
    worker->last[0] = '\0';
    send(worker->channel, order, sizeof *order, MSG_NOSIGNAL); /* a failure shows as no reply */
    await_reply(workers, worker, order->patience.timeout_s, reply);
}

static void release_operands(const be_workers *workers, be_worker *worker) {
    const be_order release = {{.ask = BE_ASK_RELEASE}, {.timeout_s = HOUSEKEEPING_TIMEOUT_S}};
    be_reply reply;
    exchange(workers, worker, &release, &reply);
}

/* One worker holds memory at a time, and an idle CPU worker is frozen: its threads may spin. */
static void switch_to(be_workers *workers, be_backend_id backend) {
    be_worker *previous = &workers->workers[workers->active];
    if (workers->active != backend && previous->tenant > BUILT_IN_TENANT) {
        stop(previous); /* with any threads that a user's code has left running */
    }
    if (workers->active != backend && previous->pid != 0) {
        release_operands(workers, previous);
        previous->paused = previous->pid != 0 && !be_backend_is_gpu(workers->active) &&
                           kill(previous->pid, SIGSTOP) == 0;
    }
    be_worker *next = &workers->workers[backend];
    if (next->pid != 0 && next->paused) {
        kill(next->pid, SIGCONT);
    }
    next->paused = false;
    workers->active = backend;
}

static be_status launch(be_worker *worker, be_words settings, be_words argv,
                        const cpu_set_t *cpus) {
    int channel[2] = {-1, -1};
    int output[2] = {-1, -1};
    be_status status = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel) == 0 &&
                               pipe2(output, O_CLOEXEC) == 0 &&
                               fcntl(output[0], F_SETFL, O_NONBLOCK) == 0
                           ? BE_OK
                           : be_fail(BE_SYSTEM, "cannot start a worker: %s", strerror(errno));
    const be_command command = {.argv = argv.items,
                                .settings = settings.items,
                                .output = output[1],
                                .messages = output[1],
                                .channel = channel[1],
                                .cpus = cpus};
    pid_t pid = 0;
    status = status == BE_OK ? be_process_start(&command, &pid) : status;
    close(channel[1]);
    close(output[1]);
    if (status != BE_OK) {
        close(channel[0]);
        close(output[0]);
        return status;
    }
    *worker = (be_worker){.pid = pid, .channel = channel[0], .output = output[0]};
    return BE_OK;
}

/* Target regions and threads of a user's own take no notice of omp_set_num_threads, and any region
 * can ask for more. So a process for one number of `threads` starts with that many, and on no more
 * CPUs. 0 is for one that serves any number. */
static be_status launch_for(const be_workers *workers, be_worker *worker, be_backend_id backend,
                            size_t threads, be_words argv) {
    be_arena arena = {0};
    be_words settings = be_worker_settings(&arena, backend);
    cpu_set_t mask;
    const bool confines = threads > 0 && workers->packs_threads;
    if (threads > 0) {
        settings = be_extended(&arena, settings,
                               BE_WORDS(be_arena_format(&arena, "OMP_NUM_THREADS=%zu", threads)));
    }
    if (confines) {
        be_cpus cpus;
        be_find_cpus(0, &cpus);
        mask = be_cpus_of_threads(&cpus, 0, threads);
        settings =
            be_extended(&arena, settings, BE_WORDS(be_places_setting(&arena, &cpus, threads)));
    }
    const be_status status = launch(worker, be_extended(&arena, settings, BE_WORDS(NULL)), argv,
                                    confines ? &mask : NULL);
    be_arena_free(&arena);
    return status;
}

static void start(be_workers *workers, be_backend_id backend, size_t threads, be_reply *reply) {
    static const char *const optional[BE_BACKEND_COUNT] = {[BE_BACKEND_CUDA] = "CUDA",
                                                           [BE_BACKEND_OFFLOAD] = "OpenMP offload",
                                                           [BE_BACKEND_OFFLOAD_LLVM] =
                                                               "OpenMP offload by clang"};
    be_worker *worker = &workers->workers[backend];
    stop(worker);
    switch_to(workers, backend);
    be_arena arena = {0};
    const char *path = be_installed(
        &arena, be_arena_format(&arena, "libexec/breakeven/worker-%s", be_backend_names[backend]));
    const be_words argv =
        be_extended(&arena, workers->tool,
                    BE_WORDS(path, be_arena_format(&arena, "%zu", workers->device_index), NULL));
    if (!be_file_exists(path) && optional[backend] != NULL) {
        be_reply_set(reply, BE_CASE_SKIPPED,
                     be_arena_format(&arena, "built without %s: %s", optional[backend],
                                     be_why_not_built(&arena, be_backend_names[backend])));
    } else if (launch_for(workers, worker, backend, threads, argv) != BE_OK) {
        be_reply_set(reply, BE_CASE_ERROR, be_last_error());
    } else {
        worker->under_tool = workers->tool.count > 0;
        await_reply(workers, worker, HOUSEKEEPING_TIMEOUT_S, reply);
    }
    be_arena_free(&arena);
    if (reply->outcome.status != BE_CASE_OK) {
        stop(worker);
    }
}

void be_workers_start(be_workers *workers, be_backend_id backend, be_reply *reply) {
    start(workers, backend, 0, reply);
}

/* A user's host code may change the floating-point mode or a runtime's settings, leave threads
 * running, or size a pool once. So it gets a process of its own for each number of threads, while
 * the built-in variants and lone kernels share one. */
static uint64_t tenant_of(const be_request *request) {
    if (!request->code.is_users || request->code.is_cubin) {
        return BUILT_IN_TENANT;
    }
    return be_hash_text(request->threads, request->code.path);
}

static void add_hint(be_backend_id backend, const be_request *request, be_reply *reply) {
    const be_code *code = &request->code;
    if (be_backend_is_gpu(backend) && code->is_users && code->form == BE_FORM_FUNCTION &&
        !code->host_operands) {
        be_fail(BE_SYSTEM,
                "%s; it gets device pointers, so if it copies, maps or reads its operands on the "
                "host, say `operands: host`",
                reply->text);
        be_reply_set(reply, BE_CASE_CRASHED, be_last_error());
    }
}

void be_workers_ask(be_workers *workers, be_backend_id backend, const be_request *request,
                    double timeout_s, be_reply *reply) {
    be_worker *worker = &workers->workers[backend];
    switch_to(workers, backend);
    const uint64_t tenant = tenant_of(request);
    const size_t threads =
        backend == BE_BACKEND_OPENMP && tenant != BUILT_IN_TENANT ? request->threads : 0;
    const bool may_move_in = worker->tenant == NO_TENANT && threads == 0;
    if (worker->pid == 0 || (worker->tenant != tenant && !may_move_in)) {
        start(workers, backend, threads, reply);
    }
    if (worker->pid == 0) { /* it worked when the run began, so this is no mere skip */
        reply->outcome.status = BE_CASE_ERROR;
        return;
    }
    worker->tenant = tenant;
    const uint64_t setting = be_random_at(be_random_at(tenant, backend), request->threads);
    const double start_s = be_now_s();
    exchange(workers, worker, &(be_order){*request, be_patience_for(setting, timeout_s)}, reply);
    be_learn_from_trial(setting, &reply->outcome, be_now_s() - start_s);
    if (reply->outcome.status == BE_CASE_CRASHED && worker->hit_bad_address &&
        worker->stage.blame[0] == '\0') {
        add_hint(backend, request, reply);
    }
    /* Wrong code may have written anywhere. For a lone kernel that means the operands alone; after
     * a GPU fault, though, only a new process gets a working context. A glance at other GPU code
     * takes that risk, as a new context for each of hundreds would take minutes. */
    const bool is_contained =
        request->code.is_cubin || (request->glance && be_backend_is_gpu(backend));
    if (reply->outcome.status == BE_CASE_WRONG && is_contained && worker->pid != 0) {
        release_operands(workers, worker);
    } else if (be_case_failed(reply->outcome.status)) {
        stop(worker);
    }
}
