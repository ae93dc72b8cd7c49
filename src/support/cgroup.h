/* The limits on our cgroup and on those above it, under cgroup v1 or v2. `root` is put before /proc
 * and /sys, and is "" outside tests. */
#ifndef BE_SUPPORT_CGROUP_H
#define BE_SUPPORT_CGROUP_H

/* The tightest quota, in CPUs; INFINITY if there is none. */
double be_cgroup_cpus(const char *root);

/* What can still be allocated before the kernel kills or slows us; INFINITY if there is no limit.
 */
double be_cgroup_free_bytes(const char *root);

/* For how long a quota has held threads back so far, added up over the CPUs. */
double be_cgroup_throttled_s(const char *root);

#endif
