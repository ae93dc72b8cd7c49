/* launch LINE: runs a shell line, times it, and ends whatever it has started.
 *
 * It is a program of its own because it is small, and so adds neither a large fork to the time nor
 * the front end's pages to the peak memory; and because it can clear up after a front end that has
 * been killed. SIGTERM makes it stop early. */
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "program/helpers/messages.h"

static double clock_s(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool is_our_child(const char *process) {
    char text[512];
    snprintf(text, sizeof text, "/proc/%s/stat", process);
    const int file = open(text, O_RDONLY);
    if (file < 0) {
        return false;
    }
    const ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    text[length > 0 ? length : 0] = '\0';
    const char *name_end = strrchr(text, ')'); /* the state follows, and then the parent */
    return name_end != NULL && strtol(name_end + strlen(") S"), NULL, 10) == getpid();
}

/* Orphans become our children, even those that have left the process group. */
static void end_descendants(void) {
    while (waitpid(-1, NULL, WNOHANG) >= 0) {
        DIR *processes = opendir("/proc");
        if (processes == NULL) {
            return;
        }
        for (const struct dirent *item; (item = readdir(processes)) != NULL;) {
            const pid_t id = (pid_t)strtol(item->d_name, NULL, 10);
            if (id > 0 && is_our_child(item->d_name) && kill(id, SIGKILL) == 0) {
                waitpid(id, NULL, 0);
            }
        }
        closedir(processes);
    }
}

/* False if some process is still running. */
static bool wait_for_all(pid_t shell, const sigset_t *signals, int *shells_status) {
    double deadline_s = 0;
    for (;;) {
        int status = 0;
        const pid_t ended = waitpid(-1, &status, WNOHANG);
        if (ended < 0) {
            return true;
        }
        if (ended == shell) {
            *shells_status = status;
            deadline_s = clock_s(CLOCK_MONOTONIC) + BE_GRACE_S;
        }
        if (ended == 0 &&
            (sigtimedwait(signals, NULL, &(struct timespec){BE_GRACE_S, 0}) == SIGTERM ||
             (deadline_s > 0 && clock_s(CLOCK_MONOTONIC) >= deadline_s))) {
            return false;
        }
    }
}

int main(int count, char **words) {
    if (count != 2) {
        return 2;
    }
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    fcntl(BE_LAUNCH_CHANNEL, F_SETFD, FD_CLOEXEC);

    static be_launch_report report; /* zeroed with its padding */
    report.start_s = clock_s(CLOCK_REALTIME);
    pid_t shell = 0;
    const double start_s = clock_s(CLOCK_MONOTONIC);
    if (posix_spawn(&shell, "/bin/sh", NULL, &attributes, (char *[]){"sh", "-ec", words[1], NULL},
                    environ) != 0) {
        return 1;
    }
    report.left_some = !wait_for_all(shell, &signals, &report.status);
    report.wall_s = clock_s(CLOCK_MONOTONIC) - start_s;
    end_descendants();

    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    report.cpu_s = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    report.peak_bytes = 1024 * (double)usage.ru_maxrss;
    return write(BE_LAUNCH_CHANNEL, &report, sizeof report) == sizeof report ? 0 : 1;
}
