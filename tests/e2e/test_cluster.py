"""Shards, merging, and a real Slurm."""

import os
import shutil
import subprocess

import h5py

from harness import ROOT, Test, facts, wait_until

KEYS = dict(workload="matmul", sizes=[8, 12, 16, "3x5x7", 24, 32, 48], cache="warm",
            variants=["serial", {"name": "openmp", "threads": [1, 2]}])


def cases(rows):
    return [[row[c] for c in ("size", "variant", "params", "status", "trials")] for row in rows]


class Shards(Test):
    def shard(self, index, count=4, name=None, **options):
        name = name or f"part{index}.h5"
        self.cli("run", "sweep.yaml", "--shard", f"{index}/{count}", "-o", name, **options)
        return name

    def test_merged_shards_are_the_whole_sweep(self):
        whole = self.measure(**KEYS)
        parts = [self.shard(i) for i in range(4)]
        sizes = [{row["size"] for row in self.rows(part)} for part in parts]
        self.assertEqual(sorted(map(len, sizes)), [1, 2, 2, 2])
        self.cli("merge", "-o", "merged.h5", *reversed(parts))
        merged = self.rows("merged.h5")
        self.assertEqual(cases(merged), cases(whole))
        self.assertCountEqual([r["median_s"] for r in merged], [r["median_s"] for p in parts for r in self.rows(p)])
        for i in range(4):
            self.assertEqual(facts(self.folder / "merged.h5", i), facts(self.folder / parts[i]))
        self.assertIn("--force", self.cli("merge", "-o", "merged.h5", *parts, status=2).stderr)

    def test_more_shards_than_sizes_leaves_some_empty(self):
        self.sweep(**{**KEYS, "sizes": 8})
        self.cli("merge", "-o", "merged.h5", self.shard(0, 2), self.shard(1, 2))
        self.assertEqual(len(self.rows("merged.h5")), 3)

    def test_merge_names_what_does_not_fit(self):
        self.sweep(**KEYS)
        parts = [self.shard(0), self.shard(2)]

        def refused(cause, *more):
            self.assertIn(cause, self.cli("merge", "-o", "m.h5", *parts, *more, status=2).stderr)
            self.assertEqual(list(self.folder.glob("m.h5*")), [])

        def altered(name, key):
            with h5py.File(self.folder / self.shard(1, name=name), "r+") as file:
                table = file["environment"][:]
                table["value"][table["key"] == key] = b"other"
                file["environment"][:] = table
            return name

        refused("missing: 1, 3")
        refused("shard 2 of 4 is repeated", "part2.h5")
        refused("different numbers of shards", self.shard(1, 3))
        refused("different builds", altered("build.h5", b"build"))
        unlike = altered("cpu.h5", b"cpu")
        self.sweep(**KEYS, seed=2)
        refused("different sweeps", self.shard(3))
        self.assertIn("unlike hardware", self.cli("merge", "-o", "m.h5", "--partial", *parts, unlike).stderr)
        self.assertIn("partial", self.cli("report", "m.h5").stdout)

    def test_shards_with_another_compiler_or_other_settings_warn_in_every_report(self):
        self.write("mine.c", "void mine(const float *a, const float *b, float *c, int n) { while (n--) c[n] = a[n] + b[n]; }")
        self.sweep(workload="vector_add", sizes=[8, 9], variants={"source": "mine.c", "threads": 1})
        first = self.shard(0, 2)
        for name in ("mine.c", "sweep.yaml"):
            self.write(f"elsewhere/{name}", (self.folder / name).read_bytes())
        self.cli("run", "elsewhere/sweep.yaml", "--shard", "1/2", "-o", "alike.h5", env={"CUDA_VISIBLE_DEVICES": "7"})
        self.assertNotIn("differ", self.cli("merge", "-o", "m.h5", first, "alike.h5").stderr)
        another = "gcc" if "clang" in os.environ.get("CC", "") else "clang"
        for index, (env, cause) in enumerate([({"OMP_WAIT_POLICY": "passive"}, "OMP_WAIT_POLICY=passive"),
                                              ({"CC": another}, "compiler or flags of mine")]):
            if "CC" in env:
                self.need_openmp_compiler(another)
            other = self.shard(1, 2, f"other{index}.h5", env=env)
            self.assertIn(cause, self.cli("merge", "-o", "m.h5", "--force", first, other).stderr)
            for options in ([], ["--summary"], ["--section", "throughput"], ["--section", "methods"]):
                self.assertIn(cause, self.cli("report", "m.h5", "--format", "html", *options).stdout)


class Slurm(Test):
    def setUp(self):
        super().setUp()
        tools = ("slurmctld", "slurmd", "sbatch", "munged", "ip", "unshare", "nsenter")
        if os.geteuid() != 0 or not all(map(shutil.which, tools)):
            self.unavailable("needs root and the packages slurm-wlm, munge and iproute2")
        home = self.folder / "slurm"
        home.mkdir()
        cluster = subprocess.Popen(["unshare", "-n", "-u", "-p", "--mount-proc", "--kill-child",
                                    ROOT / "tests/e2e/slurm.sh", home],
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.addCleanup(cluster.communicate)
        if cluster.stdout.readline() != "ready\n":
            self.unavailable("Slurm cannot start here")
        self.inside = ["nsenter", "-t", str(cluster.pid), "-n", "-u", "env", f"SLURM_CONF={home}/slurm.conf"]

    def unavailable(self, why):
        self.assertNotEqual(os.environ.get("REQUIRE_SLURM"), "1", why)
        self.skipTest(why)

    def slurm(self, *words):
        return subprocess.check_output([*self.inside, *words], text=True)

    def test_four_shards_give_the_cases_of_one_run_though_a_task_is_cancelled(self):
        # While the file `hold` exists, the second trial at size 12 waits, so that its task can be
        # cancelled in mid-run.
        self.write("mine.c", f"""#include <fcntl.h>
            #include <unistd.h>
            #include "{ROOT}/tests/e2e/code/multiply.c"
            void mine(ARGUMENTS) {{
                static int seen;
                if (m == 12 && !seen++ && open("{self.folder}/first", O_CREAT | O_EXCL, 0600) < 0) {{
                    open("{self.folder}/second", O_CREAT, 0600);
                    for (int i = 0; i < 2500 && access("{self.folder}/hold", F_OK) == 0; i++) usleep(10000);
                }}
                forwards(a, b, c, m, n, k);
            }}""")
        whole = self.measure(**{**KEYS, "variants": ["serial", {"source": "mine.c", "threads": 1}]},
                             timing={"trials": 2, "max_time": "2ms"})
        task = next(i for i in range(4) if "12x12x12" in self.cli("run", "sweep.yaml", "--dry-run", "--shard", f"{i}/4").stdout)
        for name in ("first", "second"):
            (self.folder / name).unlink()
        hold = self.write("hold", "")
        output = "it's `a` $HOME %j/all.h5"
        submit = ["submit", "sweep.yaml", "--shards", 4, "-o", output]

        array, _ = self.cli(*submit, "--", "--comment=two words", before=self.inside).stdout.split()
        wait_until((self.folder / "second").exists, "the task to be under way")
        self.assertIn("Comment=two words", self.slurm("scontrol", "show", "job", f"{array}_{task}"))
        self.slurm("scancel", f"{array}_{task}")
        wait_until(lambda: self.slurm("squeue", "-h") == "", "the queue to empty")
        parts = self.folder / (output + ".parts")
        self.assertRegex((parts / "merge.log").read_text(), f"unfinished: {task}")
        self.assertFalse((self.folder / output).exists())

        hold.unlink()
        self.cli(*submit, "--wait", before=self.inside)
        self.assertEqual(cases(self.rows(output)), cases(whole))
        self.assertRegex((parts / f"shard-{task}.log").read_text(), "Resuming after [1-9]")
        self.assertEqual(facts(self.folder / output)["cpu_threads"], "1")
        refused = self.cli(*submit, "--force", "--", "--partition=none", before=self.inside, status=2)
        self.assertIn("invalid partition", refused.stderr)
        self.assertTrue((parts / "shard-0.h5").exists())
        times = [row["median_s"] for row in self.rows(output)]
        self.slurm("scancel", *self.cli(*submit, "--force", "--", "--hold", before=self.inside).stdout.split())
        self.assertEqual([row["median_s"] for row in self.rows(output)], times)
        self.cli(*submit, "--wait", before=self.inside)
        self.assertIn("exists", self.cli(*submit, before=self.inside, status=2).stderr)
        self.assertEqual(cases(self.rows(output)), cases(whole))
        self.assertNotEqual([row["median_s"] for row in self.rows(output)], times)

    def test_a_study_is_one_array_that_inherits_no_allocation_and_is_merged_only_when_whole(self):
        self.sweep("a b.yaml", workload="vector_add", sizes=[8, 16, 32], variants="serial")
        self.sweep("a.yaml", workload="matmul", sizes=[4, 8], variants="serial")
        submit = ["submit", "a b.yaml", "a.yaml", "--shards", 2, "-o", "study", "--wait"]
        obstacle = self.write("study/parts/a-shard1.h5", "no results")
        self.assertIn("missing: 1", self.cli(*submit, before=self.inside, status=1).stderr)
        self.assertEqual(list(self.folder.glob("study/*.h5")), [])
        obstacle.unlink()
        cpus = sorted(os.sched_getaffinity(0))
        outer_job = {"SLURM_JOB_ID": "77", "SLURM_CPUS_PER_TASK": "1", "SBATCH_ARRAY_INX": "0-2", "OMP_THREAD_LIMIT": "1",
                     "OMP_PLACES": f"{{{cpus[0]}}}", "CUDA_VISIBLE_DEVICES": "3", "OMP_WAIT_POLICY": "passive"}
        done = self.cli(*submit, "--force", "--machine", "-a $node", "--", "--exclusive", before=self.inside, env=outer_job)
        stored = facts(self.folder / "study/a.h5")
        self.assertEqual((stored["cpu_threads"], stored["openmp_settings"]), (str(min(4, len(cpus))), "OMP_WAIT_POLICY=passive"))
        self.assertEqual(stored["machine"], "-a $node")
        self.assertNotIn("CUDA_VISIBLE_DEVICES", stored.get("library_settings", ""))
        self.assertEqual(done.stdout.splitlines()[2:], ["study/a b.h5", "study/a.h5"])
        self.assertEqual([len(self.rows(f"study/{name}.h5")) for name in ("a b", "a")], [3, 2])
