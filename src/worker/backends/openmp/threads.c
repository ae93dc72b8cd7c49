/* The worker defines pthread_create, pthread_join and gcc's entry to a target region, so every
 * library that it loads comes through here on its way to the real ones. That shows even the threads
 * that end within the call. */
#include "worker/backends/openmp/threads.h"

#include <dlfcn.h>
#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "breakeven.h"
#include "support/machine.h"
#include "worker/backends/gomp.h"

enum { PAUSE_SOFT = 1 };
/* A thread's share of a shorter call is lost in the cost of starting it. */
static const double TELLING_SHARE_S = 2e-3;

typedef void *routine(void *);

static struct {
    size_t count;
    cpu_set_t cpus;
} given;

static _Thread_local bool is_workers;
static atomic_bool saw_own_threads, saw_target_region;
static atomic_long own_threads; /* started by the variant itself, and not yet joined */
static atomic_long most_own_threads, largest_team;

static void raise_to(atomic_long *most, long count) {
    for (long seen = *most; seen < count && !atomic_compare_exchange_weak(most, &seen, count);) {
    }
}

static void *real(_Atomic(void *) *known, const char *name) {
    if (*known == NULL) {
        *known = dlsym(RTLD_NEXT, name);
    }
    return *known;
}

/* The last answer of each kind is kept, as this may be within a timed call. */
static bool is_openmps(routine *start) {
    static _Atomic(routine *) last[2];
    if (start == last[false] || start == last[true]) {
        return start == last[true];
    }
    Dl_info its = {0};
    Dl_info runtime = {0};
    dladdr(*(void **)&start, &its);
    dladdr(dlsym(RTLD_DEFAULT, "omp_get_level"), &runtime);
    const bool same = its.dli_fbase == runtime.dli_fbase;
    last[same] = start;
    return same;
}

static bool pool_has_ended;

/* libgomp starts a team's threads once the caller is in that team. */
static void note_team(void) {
    long threads = 1;
    for (int level = omp_get_level(); level > 0; level--) {
        threads *= omp_get_team_size(level);
    }
    raise_to(&largest_team, threads);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
int pthread_create(pthread_t *thread, const pthread_attr_t *options, routine *start,
                   void *context) {
    static _Atomic(void *) known;
    int (*create)(pthread_t *, const pthread_attr_t *, routine *, void *) = NULL;
    *(void **)&create = real(&known, "pthread_create");
    const bool is_variants = !is_workers && given.count > 0;
    const bool is_own = is_variants && !is_openmps(start);
    if (is_own && !atomic_exchange(&saw_own_threads, true)) {
        /* They inherit the caller's CPUs, and OpenMP has bound that to one. */
        sched_setaffinity(0, sizeof given.cpus, &given.cpus);
    } else if (is_variants && !is_own && pool_has_ended) {
        note_team();
    }
    const int failure = create(thread, options, start, context);
    if (is_own && failure == 0) {
        raise_to(&most_own_threads, ++own_threads);
    }
    return failure;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
int pthread_join(pthread_t thread, void **result) {
    static _Atomic(void *) known;
    int (*join)(pthread_t, void **) = NULL;
    *(void **)&join = real(&known, "pthread_join");
    const int failure = join(thread, result);
    own_threads -= failure == 0 && !is_workers && own_threads > 0;
    return failure;
}

void GOMP_target_ext(int device, void (*body)(void *), size_t count, void **addresses,
                     size_t *sizes, unsigned short *kinds, unsigned flags, void **depend,
                     void **arguments) {
    static _Atomic(void *) known;
    be_region_starter *start = NULL;
    *(void **)&start = real(&known, "GOMP_target_ext");
    saw_target_region = true;
    start(device, body, count, addresses, sizes, kinds, flags, depend, arguments);
}

void be_expect_threads(size_t count, const cpu_set_t *cpus) {
    given.count = count;
    given.cpus = *cpus;
}

void be_mind_own_threads(bool on) {
    is_workers = on;
}

bool be_saw_own_threads(void) {
    return saw_own_threads;
}

bool be_saw_target_region(void) {
    return saw_target_region;
}

/* That is OpenMP 5.0, so gcc 9 and later. LLVM's runtime only puts its pool to sleep. */
bool be_end_pool(void) {
    int (*pause)(int) = NULL;
    *(void **)&pause = dlsym(RTLD_DEFAULT, "omp_pause_resource_all");
    const bool is_llvm = dlsym(RTLD_DEFAULT, "__kmpc_fork_call") != NULL;
    is_workers = true;
    const bool ended = pause != NULL && !is_llvm && pause(PAUSE_SOFT) == 0;
    is_workers = false;
    return ended;
}

typedef struct {
    double wall_s, caller_s, process_s;
} clocks;

static clocks started;

static clocks read_clocks(void) {
    return (clocks){be_now_s(), be_cpu_time_s(CLOCK_THREAD_CPUTIME_ID),
                    be_cpu_time_s(CLOCK_PROCESS_CPUTIME_ID)};
}

/* Without a pool, the call has to start just the threads that it wants. */
void be_start_counting_threads(void) {
    pool_has_ended = be_end_pool();
    most_own_threads = own_threads;
    largest_team = 1;
    started = read_clocks();
}

/* Some callers take a share, and others only wait for the threads that they have started. */
static bool caller_worked(long others) {
    const clocks now = read_clocks();
    const double caller_s = now.caller_s - started.caller_s;
    const double share_s = fmin(now.wall_s - started.wall_s,
                                (now.process_s - started.process_s - caller_s) / (double)others);
    return share_s > TELLING_SHARE_S ? caller_s > share_s / 4 : others != (long)given.count;
}

size_t be_count_threads(bool uses_openmp) {
    const long others = most_own_threads;
    const long own = others == 0 ? 1 : others + caller_worked(others);
    be_arena arena = {0};
    const double alive =
        be_number_after(be_system_text(&arena, "/proc/self/status", ""), "Threads");
    be_arena_free(&arena);
    /* Threads that end without being joined may or may not have worked at the same time. */
    const bool known = (double)own_threads < alive && (pool_has_ended || !uses_openmp);
    pool_has_ended = false;
    return !known ? 0 : (size_t)(own > largest_team ? own : largest_team);
}
