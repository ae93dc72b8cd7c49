/* A handler needs room on the stack of the thread that faulted. Where there is none, the kernel
 * ends the process by the signal after all, and that tells the front end the cause. */
#include "worker/crash.h"

#include <signal.h>
#include <stdint.h>
#include <sys/resource.h>
#include <unistd.h>

#include "model/order.h"
#include "support/machine.h"

enum { SIGNAL_FRAME_BYTES = 65536 }; /* at most, with the widest registers */

static _Thread_local uintptr_t stack_top; /* set only in the main thread */
static size_t largest_stack_bytes;

/* The handler may find room beyond the end of the stack: in other memory that a huge array has
 * jumped to, or just past the guard page, which is then the address that faulted. */
static void on_bad_address(int signal_number, siginfo_t *info, void *context) {
    (void)context;
    /* Other threads' own variables lie just above their stacks. */
    const uintptr_t top = stack_top != 0 ? stack_top : (uintptr_t)&stack_top;
    /* NOLINTNEXTLINE(bugprone-signal-handler): it only reads a register */
    const uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    const bool is_at_guard =
        (uintptr_t)info->si_addr - frame < SIGNAL_FRAME_BYTES && top - frame > SIGNAL_FRAME_BYTES;
    if (top - frame <= largest_stack_bytes && !is_at_guard) {
        _exit(BE_EXIT_BAD_ADDRESS);
    }
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void be_watch_stack(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    largest_stack_bytes = be_stack_bytes();
    if (limit.rlim_cur < largest_stack_bytes) {
        limit.rlim_cur =
            largest_stack_bytes < limit.rlim_max ? largest_stack_bytes : limit.rlim_max;
        setrlimit(RLIMIT_STACK, &limit);
    }
    stack_top = (uintptr_t)__builtin_frame_address(0);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_bad_address, .sa_flags = SA_SIGINFO},
              NULL);
}
