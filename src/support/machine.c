/* Reads CPUs, caches and limits from /proc and /sys. */
#include "support/machine.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "breakeven_cpu.h"
#include "support/cgroup.h"

enum { MAX_CACHE_LEVELS = 6 };
/* Linux leaves this much room below the main thread's stack, whatever its limit was at the start.
 */
enum { LARGE_STACK_BYTES = 128 << 20 };
enum { USUAL_STACK_BYTES = 8 << 20, STRICT_OVERCOMMIT = 2 };
/* Cores of one kind differ by up to a tenth, as the best few are allowed a higher clock rate. */
static const double SAME_SPEED = 0.85;

static double cpu_number(const char *root, size_t cpu, const char *name) {
    char text[BE_CPU_TEXT_BYTES];
    return be_number_at(be_cpu_text(root, cpu, name, text), 0);
}

/* NAN if it is not set. */
static double slurm_count(const char *variable) {
    const char *text = getenv(variable);
    const double count = text != NULL ? strtod(text, NULL) : 0;
    return count >= 1 ? count : NAN;
}

/* SLURM_CPUS_PER_TASK is set only by sbatch -c. */
static double slurm_task_cpus(void) {
    const double asked = slurm_count("SLURM_CPUS_PER_TASK");
    return isnan(asked) ? slurm_count("SLURM_CPUS_ON_NODE") : asked;
}

double be_slurm_job_cpus(void) {
    const double count = fmax(slurm_task_cpus(), fmax(slurm_count("SLURM_CPUS_ON_NODE"),
                                                      slurm_count("SLURM_JOB_CPUS_PER_NODE")));
    return isnan(count) ? INFINITY : count;
}

/* Each CPU's speed by one of the kernel's measures, and whether they are all alike by it. */
static bool read_speeds(const char *root, const cpu_set_t *mask, const char *name, double *speeds) {
    double least = INFINITY;
    double most = 0;
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        speeds[cpu] = CPU_ISSET(cpu, mask) ? cpu_number(root, cpu, name) : NAN;
        least = fmin(least, speeds[cpu]);
        most = fmax(most, speeds[cpu]);
    }
    return least >= SAME_SPEED * most;
}

/* Moves the CPUs to the list, the fastest kind first, and each kind in order. */
static void add_by_speed(cpu_set_t left, const double *speeds, be_cpus *cpus) {
    while (CPU_COUNT(&left) > 0) {
        double most = NAN;
        for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
            most = CPU_ISSET(cpu, &left) ? fmax(most, speeds[cpu]) : most;
        }
        for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
            if (CPU_ISSET(cpu, &left) && !(speeds[cpu] < SAME_SPEED * most)) {
                CPU_CLR(cpu, &left);
                cpus->ids[cpus->count++] = (int)cpu;
            }
        }
    }
}

void be_order_cpus(const char *root, cpu_set_t left, be_cpus *cpus) {
    double speeds[CPU_SETSIZE];
    cpus->count = cpus->cores = 0;
    cpus->differ = !read_speeds(root, &left, "cpu_capacity", speeds) ||
                   !read_speeds(root, &left, "cpufreq/cpuinfo_max_freq", speeds);
    while (CPU_COUNT(&left) > 0) { /* each round takes one more thread from every core */
        cpu_set_t cores, taken;
        CPU_ZERO(&cores);
        CPU_ZERO(&taken);
        for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
            if (!CPU_ISSET(cpu, &left)) {
                continue;
            }
            const double first = cpu_number(root, cpu, "topology/thread_siblings_list");
            const size_t core = first >= 0 && first < CPU_SETSIZE ? (size_t)first : cpu;
            if (!CPU_ISSET(core, &cores)) {
                CPU_SET(core, &cores);
                CPU_SET(cpu, &taken);
                CPU_CLR(cpu, &left);
            }
        }
        add_by_speed(taken, speeds, cpus);
        cpus->cores = cpus->cores > 0 ? cpus->cores : cpus->count;
    }
}

void be_find_cpus(pid_t pid, be_cpus *cpus) {
    cpu_set_t mask;
    CPU_ZERO(&mask);
    sched_getaffinity(pid, sizeof mask, &mask);
    be_order_cpus("", mask, cpus);
    const double allowed = fmin(floor(be_cgroup_cpus("")), slurm_task_cpus());
    cpus->max_threads = (size_t)fmax(1, fmin((double)cpus->count, allowed));
}

cpu_set_t be_cpus_of_threads(const be_cpus *cpus, size_t first, size_t count) {
    cpu_set_t set;
    CPU_ZERO(&set);
    for (size_t i = first; i < first + count; i++) {
        CPU_SET((size_t)cpus->ids[i % cpus->count], &set);
    }
    return set;
}

double be_available_bytes(void) {
    be_arena arena = {0};
    const double kib = be_number_after(be_system_text(&arena, "/proc/meminfo", ""), "MemAvailable");
    be_arena_free(&arena);
    return fmin(kib > 0 ? 1024 * kib : INFINITY, be_cgroup_free_bytes(""));
}

/* The unused part of a stack costs nothing, unless address space itself is limited. */
size_t be_stack_bytes(void) {
    struct rlimit stack, space, data;
    getrlimit(RLIMIT_STACK, &stack);
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    be_arena arena = {0};
    const double overcommit =
        be_number_at(be_system_text(&arena, "/proc/sys/vm/overcommit_memory", ""), 0);
    be_arena_free(&arena);
    const bool is_scarce = space.rlim_cur != RLIM_INFINITY || data.rlim_cur != RLIM_INFINITY ||
                           overcommit == STRICT_OVERCOMMIT;
    const size_t least_bytes = is_scarce ? USUAL_STACK_BYTES : LARGE_STACK_BYTES;
    return stack.rlim_cur != RLIM_INFINITY && stack.rlim_cur > least_bytes ? stack.rlim_cur
                                                                           : least_bytes;
}

double be_cache_bytes(const be_cpus *cpus) {
    cpu_set_t counted; /* each cache by the first CPU that shares it */
    CPU_ZERO(&counted);
    size_t size_bytes = 0;
    for (size_t i = 0; i < cpus->count; i++) {
        be_cpu_cache last = {0};
        for (int index = MAX_CACHE_LEVELS; index >= 0 && last.cpu_count == 0; index--) {
            last = be_read_cpu_cache("", (size_t)cpus->ids[i], index);
        }
        if (last.cpu_count > 0 && !CPU_ISSET(last.first_cpu, &counted)) {
            size_bytes += last.size_bytes;
            CPU_SET(last.first_cpu, &counted);
        }
    }
    return (double)size_bytes;
}

double be_cpu_time_s(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

const char *be_places_setting(be_arena *arena, const be_cpus *cpus, size_t threads) {
    const char *setting = "OMP_PLACES=";
    for (size_t i = 0; i < cpus->count && i < threads; i++) {
        setting = be_arena_format(arena, "%s%s{%d}", setting, i > 0 ? "," : "", cpus->ids[i]);
    }
    return setting;
}
