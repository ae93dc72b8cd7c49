"""A time is the code's own: not that of the harness's threads, of the heap's past or of a small stack."""

import os
import statistics
import subprocess
from collections import defaultdict

from harness import CODE, Test, facts, is_built, own

CPUS = sorted(os.sched_getaffinity(0))
KINDS = {"plain": {}, "asks_for_three": {}, "nested": {}, "target": {"define": {"WITH_TARGET": 1}, "device": "cpu"},
         "pthreads": {"define": {"WITH_PTHREADS": 1}}}


class Traced(Test):
    def trace(self, entry, env=None, before=(), **keys):
        """Returns the row, and the numbers that the code noted."""
        path = self.write("trace", "")
        (row,) = self.measure(workload="vector_add", sizes=8, env={"TRACE": str(path), **(env or {})}, before=before,
                              variants=own("threads.c", entry, **keys))
        noted = defaultdict(list)
        for what, number in map(str.split, path.read_text().splitlines()):
            noted[what].append(int(number))
        return row, noted


class Threads(Traced):
    def setUp(self):
        super().setUp()
        if len(CPUS) < 2:
            self.skipTest("needs two CPUs")

    def test_every_kind_of_thread_keeps_to_the_cpus_given_and_is_counted(self):
        for entry, keys in KINDS.items():
            for threads in (1, 2):
                with self.subTest(entry=entry, threads=threads):
                    row, noted = self.trace(entry, threads=threads, **keys)
                    self.assertEqual(len(set(noted["cpu"])), threads)
                    if "clang" in facts(self.folder / "out.h5")["cc"].lower():
                        continue  # its pool can be neither ended nor counted
                    self.assertEqual(int(row["threads_seen"]), {"asks_for_three": 3, "nested": 2 * threads}.get(entry, threads))
                    self.assertNotIn(1, noted["company"][1:])  # the first call shows what the code does

    def test_one_thread_gets_the_fast_core(self):
        if subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode != 0:
            self.skipTest("cannot mount here")
        for cpu in CPUS:
            self.write(f"cpus/cpu{cpu}/cpu_capacity", "1024\n" if cpu == CPUS[-1] else "400\n")
        mock = ["unshare", "-rm", "sh", "-c", 'mount --bind cpus /sys/devices/system/cpu && exec "$@"', "sh"]
        _, noted = self.trace("plain", threads=1, before=mock)
        self.assertEqual(set(noted["cpu"]), {CPUS[-1]})
        self.assertEqual(facts(self.folder / "out.h5")["cores_differ"], "1")


class Memory(Traced):
    def test_temporaries_are_reused_whatever_ran_before_unless_the_user_says_otherwise(self):
        if os.environ.get("SANITIZE") == "1":
            self.skipTest("ASan has an allocator of its own")
        _, noted = self.trace("temporaries", threads=1)
        self.assertEqual(statistics.median_low(noted["faults"]), 0)
        self.assertEqual(facts(self.folder / "out.h5")["allocator"],
                         "MALLOC_MMAP_THRESHOLD_=33554432 MALLOC_TRIM_THRESHOLD_=67108864")
        _, noted = self.trace("temporaries", threads=1, env={"MALLOC_MMAP_THRESHOLD_": "4096"})
        self.assertGreater(min(noted["faults"]), 0)
        self.assertIn("MALLOC_MMAP_THRESHOLD_=4096 ", facts(self.folder / "out.h5")["allocator"])

    def test_a_workspace_that_would_not_fit_beside_the_operands_is_skipped(self):
        if os.environ.get("SANITIZE") == "1" or not is_built("sort"):
            self.skipTest("needs sort, without ASan's own use of memory")
        subprocess.run(["cc", "-shared", "-fPIC", CODE / "memory_limit.c", "-o", "limit.so", "-ldl"], cwd=self.folder, check=True)
        fits, too_large = self.measure(workload="sort", sizes=[1000, 11_500_000], variants="serial",
                                       env={"LD_PRELOAD": str(self.folder / "limit.so")})
        self.assert_outcome(fits, "ok")
        self.assert_outcome(too_large, "skipped", "needs 46000000 bytes")

    def test_a_large_local_array_runs_or_the_stack_is_named(self):
        rows = self.measure(workload="vector_add", sizes=8, status=1, variants=[
            own("threads.c", "local_array", threads=[1, 2], define={"STACK_MIB": [20, 200, 4000]}),
            own("threads.c", "local_array", name="probed", threads=[1, 2], define={"STACK_MIB": 200}, flags="-fstack-clash-protection"),
            own("threads.c", "null_write", threads=[1, 2])])
        self.assertEqual(len(rows), 10)
        for row in rows:
            if row["variant"] == "null_write":
                self.assert_outcome(row, "crashed", r"^ended by signal 11 \([^)]*\)$")
            elif row["params"].endswith("=20"):
                self.assert_outcome(row, "ok")
            else:
                self.assert_outcome(row, "crashed", "ran out of stack.*ulimit -s.* 128 MiB")

    def test_the_remedy_for_a_full_stack_works(self):
        self.assert_all_ok(self.measure(
            workload="vector_add", sizes=8, before=["sh", "-c", 'ulimit -s 150000 && exec "$@"', "sh"],
            variants=own("threads.c", "local_array", threads=[1, 2], define={"STACK_MIB": 130})))
