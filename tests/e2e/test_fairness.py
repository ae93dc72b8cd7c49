"""The CPU gets a fair run, or the results say that it did not."""

import os
import platform

import h5py

from harness import Test, facts, own

CPUS = sorted(os.sched_getaffinity(0))


def counting(threads):
    return own("add.c", "counts_threads", name=f"on {threads}", threads=threads, flags="-D_GNU_SOURCE",
               define={"WANTED": threads})


class Fairness(Test):
    def test_the_swept_thread_count_runs_pinned_whatever_the_environment_says(self):
        for env in ({}, {"OMP_NUM_THREADS": "1", "OMP_DYNAMIC": "true"}, {"OMP_PROC_BIND": "true"}):
            self.assert_all_ok(self.measure(workload="vector_add", sizes=8, env=env,
                                            variants=[counting(1), counting(2), counting(3)]))

    def test_a_thread_limit_skips_rather_than_mislabels(self):
        rows = self.measure(workload="vector_add", sizes=8, env={"OMP_THREAD_LIMIT": "1"},
                            variants={"name": "openmp", "threads": [1, 2]})
        self.assert_outcome(rows[1], "skipped", "OMP_THREAD_LIMIT")

    def test_max_follows_the_mask_and_more_threads_warn(self):
        rows = self.measure(workload="matmul", sizes=8, before=["taskset", "-c", str(CPUS[-1])],
                            variants=[{"name": "openmp", "threads": ["max", 1, 2]}, "openblas"])
        self.assertEqual([r["params"] for r in rows], ["threads=1", "threads=2", "threads=1"])
        self.assertIn("more threads than the 1", self.cli("report", "out.h5").stdout)

    def test_max_follows_slurms_allocation(self):
        (row,) = self.measure(workload="matmul", sizes=8, variants="openmp", env={"SLURM_CPUS_PER_TASK": "1"})
        self.assertEqual(row["params"], "threads=1")

    def test_openblas_keeps_its_threads_under_openmp_binding(self):
        self.assert_all_ok(self.measure(workload="matmul", sizes=64, variants=["openmp", "openblas"],
                                        env={"OMP_PROC_BIND": "true", "OPENBLAS_NUM_THREADS": "1"}))
        found = facts(self.folder / "out.h5")
        self.assertEqual(found["blas_threads"], found["cpu_threads"])
        self.assertIn("OMP_PROC_BIND=true", found["openmp_settings"])

    def test_a_handicapped_blas_is_stored_and_shown_beside_the_speedups(self):
        with open("/proc/cpuinfo") as file:
            if platform.machine() != "x86_64" or "avx2" not in file.read():
                self.skipTest("needs AVX2")
        self.measure(workload="matmul", sizes=64, variants="openblas", env={"OPENBLAS_CORETYPE": "Prescott"})
        self.assertRegex(facts(self.folder / "out.h5")["blas_kernel"], "(?i)prescott|katmai")
        self.assertIn("older than this processor", " ".join(self.cli("report", "out.h5").stdout.split()))

    def test_each_trial_has_its_own_process_and_order(self):
        trace = self.folder / "trace"
        self.measure(workload="vector_add", sizes={"from": 1, "to": 12, "step": 1}, env={"TRACE": str(trace)},
                     timing={"trials": 3, "max_time": "1ms"}, variants=own("add.c", "traced"))
        orders = {}
        for line in trace.read_text().splitlines():
            process, size = line.split()
            orders.setdefault(process, {})[int(size)] = True  # hard data bring the largest size back
        self.assertEqual([sorted(order) for order in orders.values()], [list(range(1, 13))] * 3)
        self.assertEqual(len({tuple(order) for order in orders.values()}), 3)

    def test_cold_calls_are_timed_singly_and_warm_ones_in_batches(self):
        self.measure(workload="vector_add", sizes=64, cache=["warm", "cold"], variants="serial",
                     timing={"trials": 1, "max_time": "50ms"})
        with h5py.File(self.folder / "out.h5") as file:
            warm, cold = file["cases"]["batch"]
        self.assertGreater(warm, 1)
        self.assertEqual(cold, 1)
