/* Reads schedstat, /proc/stat and the cgroups' cpu.stat. */
#include "support/load.h"

#include <dirent.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "breakeven.h"
#include "support/cgroup.h"

enum { STOLEN_COLUMN = 8 }; /* after a CPU's number */

static void read_threads(be_arena *arena, const char *root, be_load *load) {
    const char *path = be_arena_format(arena, "%s/proc/self/task/", root);
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        be_thread_load thread = {.id = strtol(entry->d_name, NULL, 10)};
        const char *counts =
            be_system_text(arena, path, be_arena_format(arena, "%ld/schedstat", thread.id));
        thread.ran_s = 1e-9 * be_number_at(counts, 0);
        thread.waited_s = 1e-9 * be_number_at(counts, 1);
        thread.turns = be_number_at(counts, 2);
        if (thread.turns > 0) { /* a kernel that does not count may give zeros */
            sched_getaffinity((pid_t)thread.id, sizeof thread.cpus, &thread.cpus);
            BE_PUSH(load->threads, thread);
        }
    }
    closedir(folder);
}

be_load be_read_load(const char *root) {
    be_arena arena = {0};
    be_load load = {.now_s = be_now_s(),
                    .ran_s = be_cpu_time_s(CLOCK_PROCESS_CPUTIME_ID),
                    .tick_s = 1 / (double)sysconf(_SC_CLK_TCK)};
    read_threads(&arena, root, &load);
    load.throttled_s = be_cgroup_throttled_s(root);
    const char *line = be_system_text(&arena, root, "/proc/stat");
    while ((line = strstr(line, "\ncpu")) != NULL) {
        line += strlen("\ncpu");
        const double cpu = be_number_at(line, 0);
        if (cpu >= 0 && cpu < CPU_SETSIZE) {
            load.stolen_s[(size_t)cpu] = load.tick_s * fmax(0, be_number_at(line, STOLEN_COLUMN));
        }
    }
    be_arena_free(&arena);
    return load;
}
