"""Libraries and batch jobs unlike those at hand."""

import os
import subprocess

from harness import Test, facts

SERIAL_BLAS = "int openblas_get_num_threads(void) { return 1; }\nint openblas_get_parallel(void) { return 0; }\n"


class Machines(Test):
    def setUp(self):
        super().setUp()
        self.cpus = len(os.sched_getaffinity(0))
        if self.cpus < 2:
            self.skipTest("needs two CPUs")

    def test_openblas_with_fewer_threads_than_cpus_stays_the_baseline_and_says_so(self):
        self.write("serial.c", SERIAL_BLAS)
        subprocess.run(["cc", "-shared", "-fPIC", "serial.c", "-o", "serial.so"], cwd=self.folder, check=True)
        env = {"LD_PRELOAD": str(self.folder / "serial.so"), "ASAN_OPTIONS": "verify_asan_link_order=0"}
        rows = self.measure(workload="matmul", sizes=32, baseline="openblas", env=env,
                            variants=["openmp", {"name": "openblas", "threads": ["max", 2]}])
        self.assertNotEqual(rows[0]["params"], "threads=1")
        self.assertTrue(rows[0]["baseline"].startswith("openblas"))
        self.assertEqual([(r["params"], r["status"]) for r in rows[1:]], [("threads=1", "ok"), ("threads=2", "skipped")])
        self.assertIn("can use only 1 of the", " ".join(self.cli("report", "--summary", "out.h5").stdout.split()))

    def test_only_a_job_that_shares_its_node_is_told_to_be_exclusive(self):
        for held, warned in ((self.cpus, False), (1, True)):
            (row,) = self.measure(workload="matmul", sizes=8, variants="openmp",
                                  env={"SLURM_CPUS_PER_TASK": "1", "SLURM_CPUS_ON_NODE": str(held)})
            self.assertEqual(row["params"], "threads=1")
            self.assertEqual("warning.slurm" in facts(self.folder / "out.h5"), warned)


class Names(Test):
    def test_a_run_keeps_the_name_of_its_machine(self):
        self.sweep(workload="matmul", sizes=8, variants={"name": "serial", "label": "One core"})
        self.cli("run", "sweep.yaml", "-o", "out.h5", "--machine", "my laptop")
        self.assertEqual([(r["machine"], r["label"]) for r in self.rows()], [("my laptop", "One core")])
        self.cli("time", "true", "--trials", 1, "--max-time", "1ms", "-o", "time.h5", "--machine", "desk")
        self.assertEqual(self.rows("time.h5")[0]["machine"], "desk")
        for bad in (" ", "two\nlines", "x" * 61):
            self.assertIn("one line", self.cli("run", "sweep.yaml", "--machine", bad, status=2).stderr)
