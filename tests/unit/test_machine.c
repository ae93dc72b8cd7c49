/* What is read from /proc and /sys, in a scratch folder. */
#include "unit.h"

#include <math.h>

#include "breakeven_cpu.h"
#include "support/cgroup.h"
#include "support/file.h"
#include "support/load.h"

static be_arena arena;
static const char *folder;

static void put(const char *name, const char *text) {
    const char *path = be_path_join(&arena, folder, name);
    assert_ok(be_make_folders(be_path_folder(&arena, path)));
    assert_ok(be_file_replace(path, text, strlen(text)));
}

static void the_tightest_cgroup_limit_counts(void **state) {
    (void)state;
    assert_true(isinf(be_cgroup_cpus(folder)) && isinf(be_cgroup_free_bytes(folder)));
    put("proc/self/cgroup", "0::/job/step\n");
    put("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/job/step/memory.max", "max\n");
    put("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
    put("sys/fs/cgroup/memory.max", "4096\n");
    assert_true(be_cgroup_cpus(folder) == 2.5 && be_cgroup_free_bytes(folder) == 4096);

    put("proc/self/cgroup", "4:memory:/a\n3:cpu,cpuacct:/unseen/from/here\n");
    put("sys/fs/cgroup/memory/a/memory.limit_in_bytes", "8192\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "50000\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    assert_true(isinf(be_cgroup_cpus(folder)) && be_cgroup_free_bytes(folder) == 8192);
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
    assert_true(be_cgroup_cpus(folder) == 2);
}

static void memory_in_use_and_the_soft_limit_count_but_cached_files_do_not(void **state) {
    (void)state;
    put("proc/self/cgroup", "0::/job\n");
    put("sys/fs/cgroup/job/memory.max", "1000\n");
    put("sys/fs/cgroup/job/memory.high", "max\n");
    put("sys/fs/cgroup/job/memory.current", "700\n");
    put("sys/fs/cgroup/job/memory.stat",
        "anon 400\nfile 300\ninactive_file 200\nactive_file 100\n");
    assert_true(be_cgroup_free_bytes(folder) == 600);
    put("sys/fs/cgroup/job/memory.high", "500\n");
    assert_true(be_cgroup_free_bytes(folder) == 100);
    put("sys/fs/cgroup/memory.max", "2000\n");
    put("sys/fs/cgroup/memory.current", "2001\n");
    assert_true(be_cgroup_free_bytes(folder) == 0);

    put("proc/self/cgroup", "4:memory:/a\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    put("sys/fs/cgroup/memory/a/memory.limit_in_bytes", "1000\n");
    put("sys/fs/cgroup/memory/a/memory.usage_in_bytes", "900\n");
    put("sys/fs/cgroup/memory/a/memory.stat", "inactive_file 1\ntotal_inactive_file 50\n");
    assert_true(be_cgroup_free_bytes(folder) == 150);
}

/* CPUs 0 and 1 are cores of their own. 2 and 3 share a core, as do 4 and 5. */
static void assert_order(const char *file, const int speeds[6], const int order[6], bool differ) {
    cpu_set_t mask;
    CPU_ZERO(&mask);
    for (int cpu = 0; cpu < 6; cpu++) {
        const char *own = be_arena_format(&arena, "sys/devices/system/cpu/cpu%d", cpu);
        put(be_path_join(&arena, own, "topology/thread_siblings_list"),
            be_arena_format(&arena, "%d\n", cpu < 2 ? cpu : cpu / 2 * 2));
        put(be_path_join(&arena, own, file), be_arena_format(&arena, "%d\n", speeds[cpu]));
        CPU_SET((size_t)cpu, &mask);
    }
    be_cpus cpus;
    be_order_cpus(folder, mask, &cpus);
    assert_true(cpus.count == 6 && cpus.cores == 4 && cpus.differ == differ);
    assert_memory_equal(cpus.ids, order, 6 * sizeof *order);
}

static void a_cache_has_its_size_and_the_cpus_that_share_it(void **state) {
    (void)state;
    put("sys/devices/system/cpu/cpu9/cache/index3/shared_cpu_list", "8-15,20,72-79\n");
    put("sys/devices/system/cpu/cpu9/cache/index3/size", "32768K\n");
    const be_cpu_cache l3 = be_read_cpu_cache(folder, 9, 3);
    assert_int_equal(l3.size_bytes, 32 << 20);
    assert_int_equal(l3.first_cpu, 8);
    assert_int_equal(l3.cpu_count, 17);
    assert_int_equal(be_read_cpu_cache(folder, 9, 4).cpu_count, 0);
}

static void fast_cores_come_first_and_siblings_last(void **state) {
    (void)state;
    static const int in_turn[] = {0, 1, 2, 4, 3, 5};
    static const int fast_first[] = {2, 4, 0, 1, 3, 5};
    assert_order("cpu_capacity", (int[]){1024, 1024, 1024, 1024, 1024, 1024}, in_turn, false);
    assert_order("cpufreq/cpuinfo_max_freq", (int[]){49, 49, 50, 50, 52, 52}, in_turn, false);
    assert_order("cpufreq/cpuinfo_max_freq", (int[]){38, 38, 50, 50, 52, 52}, fast_first, true);
    assert_order("cpu_capacity", (int[]){400, 700, 1024, 1024, 1024, 1024},
                 (int[]){2, 4, 1, 0, 3, 5}, true);
}

static void the_kernels_counts_are_read_where_it_has_them(void **state) {
    (void)state;
    put("proc/self/task/7/schedstat", "0 0 0\n");
    be_load load = be_read_load(folder);
    assert_true(load.threads.count == 0 && load.throttled_s == 0 && load.stolen_s[0] == 0);
    free(load.threads.items);
    put("proc/self/task/7/schedstat", "2000000000 500000000 12\n");
    put("proc/stat",
        "cpu  9 9 9 9 9 9 9 999 0 0\ncpu0 1 2 3 4 5 6 7 0 0 0\ncpu2 1 2 3 4 5 6 7 300 0 0\n");
    put("proc/self/cgroup", "3:cpu:/a\n0::/b\n");
    put("sys/fs/cgroup/cpu/a/cpu.stat", "nr_throttled 5\nthrottled_time 1000000000\n");
    put("sys/fs/cgroup/b/cpu.stat", "nr_throttled 5\nthrottled_usec 2000000\n");
    load = be_read_load(folder);
    assert_int_equal(load.threads.count, 1);
    const be_thread_load *thread = load.threads.items;
    assert_true(fabs(thread->ran_s - 2) + fabs(thread->waited_s - 0.5) < 1e-9 &&
                thread->turns == 12);
    assert_true(fabs(load.throttled_s - 3) < 1e-9 && load.stolen_s[0] == 0 &&
                load.stolen_s[2] == 300 * load.tick_s);
    free(load.threads.items);
}

static int make_folder(void **state) {
    (void)state;
    folder = mkdtemp(be_arena_text(&arena, "/tmp/breakeven-test-XXXXXX"));
    return folder == NULL;
}

static int remove_folder(void **state) {
    (void)state;
    be_remove_tree(folder);
    be_arena_free(&arena);
    return 0;
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(the_tightest_cgroup_limit_counts),
        IN_FOLDER(memory_in_use_and_the_soft_limit_count_but_cached_files_do_not),
        IN_FOLDER(a_cache_has_its_size_and_the_cpus_that_share_it),
        IN_FOLDER(fast_cores_come_first_and_siblings_last),
        IN_FOLDER(the_kernels_counts_are_read_where_it_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
