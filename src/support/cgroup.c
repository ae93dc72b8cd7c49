/* Reads the cgroup files. */
#include "support/cgroup.h"

#include <math.h>
#include <string.h>

#include "support/system_files.h"

typedef double reader(be_arena *arena, const char *folder);

/* A line of /proc/self/cgroup is id:controllers:path, with no controllers under cgroup v2. */
static double over_all_levels(const char *root, reader *read, double (*pick)(double, double),
                              double picked) {
    be_arena arena = {0};
    for (char *lines = be_system_text(&arena, root, "/proc/self/cgroup"); lines != NULL;) {
        char *path = strsep(&lines, "\n");
        strsep(&path, ":");
        const char *controllers = strsep(&path, ":");
        while (path != NULL) {
            picked = pick(picked, read(&arena, be_arena_format(&arena, "%s/sys/fs/cgroup/%s%s/",
                                                               root, controllers, path)));
            char *slash = strrchr(path, '/');
            if (slash == NULL) {
                break;
            }
            *slash = '\0';
        }
    }
    be_arena_free(&arena);
    return picked;
}

static double number(be_arena *arena, const char *folder, const char *name) {
    return be_number_at(be_system_text(arena, folder, name), 0);
}

static double quota(be_arena *arena, const char *folder) {
    const double v1 =
        number(arena, folder, "cpu.cfs_quota_us") / number(arena, folder, "cpu.cfs_period_us");
    const char *v2 = be_system_text(arena, folder, "cpu.max");
    return v1 > 0 ? v1 : be_number_at(v2, 0) / be_number_at(v2, 1);
}

/* A count of v2 or, where it has one, v1's own, which includes the groups below; or 0. */
static double statistic(const char *text, const char *v2, const char *v1, double v1_scale) {
    const double value = v1_scale * be_number_after(text, v1);
    return fmax(0, isnan(value) ? be_number_after(text, v2) : value);
}

/* Cached files count as in use, but the kernel gives them up when memory runs short. */
static double free_bytes(be_arena *arena, const char *folder) {
    const double limit =
        fmin(fmin(number(arena, folder, "memory.max"), number(arena, folder, "memory.high")),
             number(arena, folder, "memory.limit_in_bytes"));
    if (!(limit < 0x1p62)) { /* v1 has a huge number for none */
        return NAN;
    }
    const double used = fmax(number(arena, folder, "memory.current"),
                             number(arena, folder, "memory.usage_in_bytes"));
    const char *kinds = be_system_text(arena, folder, "memory.stat");
    const double cached = statistic(kinds, "active_file", "total_active_file", 1) +
                          statistic(kinds, "inactive_file", "total_inactive_file", 1) +
                          fmax(0, be_number_after(kinds, "slab_reclaimable"));
    return fmax(0, limit - fmax(0, used - cached));
}

static double throttled_s(be_arena *arena, const char *folder) {
    return 1e-6 * statistic(be_system_text(arena, folder, "cpu.stat"), "throttled_usec",
                            "throttled_time", 1e-3);
}

static double add(double a, double b) {
    return a + b;
}

double be_cgroup_cpus(const char *root) {
    return over_all_levels(root, quota, fmin, INFINITY);
}

double be_cgroup_free_bytes(const char *root) {
    return over_all_levels(root, free_bytes, fmin, INFINITY);
}

double be_cgroup_throttled_s(const char *root) {
    return over_all_levels(root, throttled_s, add, 0);
}
