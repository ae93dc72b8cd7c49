"""Several sweeps as one study: running them, their overview, and their claims."""

import math
import os
import re
import shutil
import signal
import subprocess
import sys

from edited import calm, column, set_time
from harness import MEASURED, PROGRAM, ROOT, Test, wait_until

RELEASED = ROOT / "tests/data/format-1.h5"


def table(markdown):
    """The first table's rows, by their columns' titles."""
    lines = re.search(r"(?m)(^\|.*\n)+", markdown)[0].replace("\\", "").splitlines()
    titles, _, *rows = [[cell.strip() for cell in line[1:-1].split("|")] for line in lines]
    return [dict(zip(titles, row)) for row in rows]


class SeveralSweeps(Test):
    def setUp(self):
        super().setUp()
        self.sweep("add.yaml", workload="vector_add", sizes=[64, 4096], variants=["serial", "openmp", "openmp_tuned"])
        self.sweep("multiply.yaml", workload="matmul", sizes=[8, 32], variants=["serial", "openmp", "cuda_naive"])

    def test_each_has_its_file_and_all_share_a_report(self):
        done = self.cli("run", "add.yaml", "multiply.yaml", "-o", "study", env={"CUDA_VISIBLE_DEVICES": ""})
        self.assertEqual(done.stdout, "study/add.h5\nstudy/multiply.h5\n")
        both = self.cli("report", "study/add.h5", "study/multiply.h5", "--format", "csv").stdout.splitlines()
        apart = [self.cli("report", f"study/{name}.h5", "--format", "csv").stdout.splitlines() for name in ("add", "multiply")]
        self.assertEqual(both, apart[0] + apart[1][1:])
        self.assertEqual({(r["sweep"], r["backend"]) for r in self.rows("study/multiply.h5")},
                         {("multiply", "openmp"), ("multiply", "cuda")})
        for form in ("text", "markdown", "latex"):
            self.assertRegex(self.cli("report", "study/add.h5", "study/multiply.h5", "--format", form).stdout,
                             "(?s)Overview.*geometric mean.*add: Findings.*multiply: Findings")
        self.assertRegex(self.cli("run", "add.yaml", "multiply.yaml", "--dry-run").stdout, r"\n2 sweeps: roughly \d+ s\n$")

    def test_a_slip_in_any_is_found_before_anything_runs(self):
        self.write("study/multiply.h5", "precious")
        self.write("bad.yaml", "workload: matmul\nsizes: many")
        for words, cause in ((["bad.yaml", "-o", "study"], "bad.yaml:2"), (["multiply.yaml", "-o", "study"], "multiply.h5 exists"),
                             (["multiply.yaml", "-o", "all.h5"], "give a folder"), (["./add.yaml"], "the same results file")):
            self.assertIn(cause, self.cli("run", "add.yaml", *words, status=2).stderr)
        self.assertEqual([path.name for path in self.folder.rglob("*.h5*")], ["multiply.h5"])

    def test_sweeps_of_one_name_go_by_their_folders_and_a_failure_stops_no_other(self):
        self.write("bad/mine.c", "void mine(float *a, float *b, float *c, int n) { c[0] = 0; }")
        self.sweep("bad/sweep.yaml", workload="vector_add", sizes=8, variants={"source": "mine.c", "threads": 1})
        self.sweep("good/sweep.yaml", workload="vector_add", sizes=8, variants="serial")
        done = self.cli("run", "bad/sweep.yaml", "good/sweep.yaml", "-o", "study/", status=1)
        self.assertIn("1 of 2 sweeps failed", done.stderr)
        self.assert_outcome(self.rows("study/bad-sweep.h5")[0], "wrong")
        self.assert_all_ok(self.rows("study/good-sweep.h5"))

    def test_one_resume_finishes_them_all(self):
        self.sweep("slow.yaml", workload="vector_add", sizes=list(range(1, 31)), variants="serial",
                   timing={"trials": 1, "max_time": "20ms"})
        words = ("run", "add.yaml", "slow.yaml", "multiply.yaml")
        process = self.start(*words)
        wait_until(lambda: any(path.stat().st_size > 6000 for path in self.folder.glob("results/slow-*.journal")), "a trial")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 1)
        (first,) = self.folder.glob("results/add-*.h5")
        before = first.read_bytes()
        paths = self.cli(*words, "--resume").stdout.split()
        self.assertEqual(sorted(paths), sorted(f"results/{path.name}" for path in self.folder.glob("results/*")))
        self.assertEqual([len(self.rows(path)) for path in paths], [6, 30, 6])
        self.assertEqual(first.read_bytes(), before)

    def test_one_progress_bar_counts_the_trials_of_all(self):
        self.need_program("script")
        for name in ("add.yaml", "multiply.yaml"):
            self.sweep(name, workload="vector_add", sizes=list(range(1, 11)), variants="serial", timing={"trials": 1, "max_time": "50ms"})
        shown = subprocess.run(["script", "-qec", '"$PROGRAM" run add.yaml multiply.yaml', "/dev/null"], cwd=self.folder,
                               env={**os.environ, "PROGRAM": PROGRAM, "TERM": "xterm"}, text=True,
                               capture_output=True, stdin=subprocess.DEVNULL).stdout
        counts = re.findall(r"\] (\d+)/(\d+),", shown)
        self.assertEqual({total for _, total in counts}, {"20"})
        self.assertEqual([int(done) for done, _ in counts], sorted(int(done) for done, _ in counts))

    def test_without_a_gpu_the_overview_has_its_cpu_half(self):
        self.need_gnuplot()
        self.cli("run", "add.yaml", "multiply.yaml", "-o", ".", env={"CUDA_VISIBLE_DEVICES": ""})
        for variant, seconds in (("serial", 6e-3), ("openmp", 4e-3), ("openmp_tuned", 1e-3)):
            set_time(self.folder / "add.h5", variant, seconds)
        rows = table(self.cli("report", "add.h5", "multiply.h5", "--section", "overview", "--format", "markdown").stdout)
        self.assertEqual(list(rows[0]), ["workload", "size", "plain over serial", "best over serial", "best over plain"])
        self.assertEqual([cell.split()[0] for cell in rows[0].values()], ["vector_add", "4096", "1.50x", "6.00x", "4.00x"])
        self.assertIn("out/overview.png", self.cli("plot", "add.h5", "multiply.h5", "-o", "out").stdout.split())


class Overview(Test):
    def test_its_numbers_follow_from_the_csv(self):
        files = [MEASURED / "break_even.h5", MEASURED / "matmul.h5", MEASURED / "vector_add.h5"]
        rows = {}
        for part in re.findall(r"(?m)(?:^\|.*\n)+", self.cli("report", *files, "--section", "overview", "--format", "markdown").stdout):
            for row in table(part):
                rows[row["workload"]] = {**row, **rows.get(row["workload"], {})}
        self.assertEqual(list(rows)[:4], ["matmul", "vector_add", "geometric mean", "median"])

        def number(name, title):
            return float(rows[name][title].split("x")[0])

        def highest(key):
            return max(float(value) for file in files
                       for name, value in zip(column(file, "environment", "key"), column(file, "environment", "value"))
                       if name == key.encode())

        speedups = {}
        for name, bound in (("matmul", "fp32_flops"), ("vector_add", "bytes")):
            cases = [r for r in self.rows(MEASURED / f"{name}.h5") if set(r["size"].split("x")) == {rows[name]["size"]}
                     and r["precision"] == "fp32" and r["median_s"] and r["variant"] not in ("cuda_split", "cuda_pipelined")]

            def least(time="median_s", **wanted):
                return min(float(r[time]) for r in cases if wanted.items() <= r.items())

            ceiling_ratio = highest(f"ceiling.gpu_{bound}_per_s") / highest(f"ceiling.cpu_{bound}_per_s")
            for title, speedup in {
                "over plain": least(variant="openmp") / least(device="gpu"),
                "over best CPU": least(device="cpu") / least(device="gpu"),
                "efficiency ratio": least(device="cpu") / least(device="gpu") / ceiling_ratio,
                "ceiling ratio": ceiling_ratio,
                "with pinned copies": least(device="cpu") / least("total_s", transfers="pinned"),
                "plain offload by gcc": least(variant="cuda_naive") / least(variant="openmp_target"),
            }.items():
                self.assertAlmostEqual(number(name, title) / speedup, 1, delta=0.006, msg=title)
                speedups.setdefault(title, []).append(speedup)
        for title, both in speedups.items():
            self.assertAlmostEqual(number("geometric mean", title) / math.sqrt(math.prod(both)), 1, delta=0.006, msg=title)

    def test_rows_from_two_machines_have_no_mean_in_any_format(self):
        files = (MEASURED / "threads.h5", RELEASED)
        for form in ("text", "markdown", "latex", "html", "floats"):
            text = self.cli("report", *files, "--section", "overview", "--format", form).stdout
            self.assertIn("from different machines", text)
            self.assertNotIn("geometric mean", text)
        done = self.cli("report", *files, "--format", "macros")
        self.assertIn("from different machines", done.stderr)
        self.assertRegex(done.stdout, "(?m)^% Warning: .*from different machines")
        self.assertNotRegex(done.stdout, r"overview/(plain|best|best-over-plain)\}")


class Claims(Test):
    def judge(self, *claims, status):
        """Claims about measured matmul results, where cuda_tuned has 1.05 times cuBLAS's speed at 4096."""
        self.sweep(workload="matmul", sizes=[32, 1024, 4096, 5000], transfers=["pinned", "pageable"], ceilings=True,
                   claims=[{"name": f"c{i}", **claim} for i, claim in enumerate(claims)])
        return table(self.cli("claims", MEASURED / "matmul.h5", "--sweep", "sweep.yaml", "--format", "markdown", status=status).stdout)

    def test_the_interval_decides(self):
        (case,) = [r for r in self.rows(MEASURED / "matmul.h5")
                   if (r["variant"], r["size"], r["transfers"]) == ("cuda_split", "1024x1024x1024", "pinned")]
        low, value, high = (float(case["speedup_total" + end]) for end in ("_low", "", "_high"))
        claim = {"variant": "cuda_split", "sizes": 1024, "transfers": "pinned"}
        rows = self.judge(*({**claim, key: round(bound, 4)} for key in ("at_least", "at_most")
                            for bound in (0.999 * low, (low + value) / 2, 1.001 * high)), status=1)
        self.assertEqual([r["verdict"] for r in rows], ["holds", "undecided", "fails", "fails", "undecided", "holds"])
        self.assertRegex(rows[1]["note"], r"about \d+ trials would decide it")
        self.judge({**claim, "at_least": "1.5x", "at_most": "100 x"}, status=0)

    def test_each_size_or_their_mean(self):
        claim = {"variant": "cuda_split", "over": "cublas", "at_least": 1.5}
        each, mean = self.judge({**claim, "sizes": [32, 4096]}, {**claim, "sizes": [32, 4096, 32], "mean": True}, status=1)
        self.assertEqual((each["verdict"], each["at"]), ("fails", "32 (worst of 2)"))
        self.assertEqual((mean["verdict"], mean["at"]), ("holds", "mean of 2"))

    def test_a_case_that_only_its_interval_singles_out_is_not_called_the_worst(self):
        """The speedups are 0.162 at 1000, with an interval down to 0.140, and 1.75 at 65536, with a narrower one."""
        self.sweep(workload="vector_add", sizes=[1000, 65536], claims=[
            {"name": str(most), "variant": "openmp", "over": "serial", "at_least": 0.124, "at_most": most} for most in (3, 2.26)])
        rows = table(self.cli("claims", RELEASED, "--sweep", "sweep.yaml", "--format", "markdown").stdout)
        self.assertEqual([r["at"] for r in rows], ["1000 (worst of 2)", "1000 (worst interval of 2)"])

    def test_a_case_without_an_interval_does_not_hide_the_worst_one(self):
        """The larger size takes so long that it has one sample, but the smaller is nearer to the bound."""
        self.sweep(workload="matmul", sizes=[8, 500], variants="serial", timing={"trials": 1, "max_time": "1ms"},
                   claims=[{"name": "c", "variant": "serial", "over_time": "1s", "at_most": 1e12}])
        self.cli("run", "sweep.yaml", "-o", "run.h5")
        calm(self.folder / "run.h5")
        (row,) = table(self.cli("claims", "run.h5", "--format", "markdown", status=1).stdout)
        self.assertEqual((row["verdict"], row["at"]), ("undecided", "8 (worst of 2)"))
        self.assertRegex(row["note"], "no interval for [12] of them")

    def test_transfers_count_on_both_sides_and_a_roofline_is_a_side(self):
        cases = {(r["variant"], r["transfers"]): r for r in self.rows(MEASURED / "matmul.h5") if r["size"] == "4096x4096x4096"}
        claim = {"variant": "cuda_split", "sizes": 4096, "at_least": "1%"}
        both, unlike, roof = self.judge({**claim, "over": "cublas", "transfers": "pinned"},
                                        {**claim, "over": "cuda_split", "transfers": "pinned", "over_transfers": "pageable"},
                                        {**claim, "over": "roofline"}, status=0)
        total = {key: float(r["total_s"]) for key, r in cases.items() if r["total_s"]}
        for row, expected in ((both, total["cublas", "pinned"] / total["cuda_split", "pinned"]),
                              (unlike, total["cuda_split", "pageable"] / total["cuda_split", "pinned"]),
                              (roof, float(cases["cuda_split", "pinned"]["roofline_percent"]) / 100)):
            self.assertAlmostEqual(float(row["speedup"][:-1]) / expected, 1, delta=0.01)

    def test_a_copy_alone_and_a_fixed_time_are_sides(self):
        (case,) = [r for r in self.rows(MEASURED / "matmul.h5")
                   if (r["variant"], r["size"], r["transfers"]) == ("cuda_split", "4096x4096x4096", "pinned")]
        claim = {"variant": "cuda_split", "sizes": 4096, "transfers": "pinned", "at_least": "1%"}
        rows = self.judge({**claim, "over": "cuda_split", "over_copy": "in"}, {**claim, "copy": "out", "over_time": "5ms"},
                          {**claim, "over_time": "1s"}, status=0)
        total, copy_in, copy_out = (float(case[key]) for key in ("total_s", "copy_in_s", "copy_out_s"))
        for row, expected in zip(rows, (copy_in / total, 0.005 / copy_out, 1 / total)):
            self.assertAlmostEqual(float(row["speedup"][:-1]) / expected, 1, delta=0.01)
        self.assertRegex(rows[1]["says"], r"the pinned copy out of cuda.?_split.* over 5\S* ms")

    def test_a_case_with_no_time_does_not_hold(self):
        claim = {"variant": "cuda_split", "at_least": 0.001}
        rows = self.judge({**claim, "sizes": [4096, 5000]}, {**claim, "sizes": [4096, 5000], "mean": True},
                          {**claim, "sizes": 4096, "over": "serial"}, status=1)
        self.assertEqual([(r["verdict"], r["note"]) for r in rows],
                         [("undecided", "cuda_split was not run there")] * 2 + [("undecided", "serial was not run there")])

    def test_claims_are_stored_merged_and_set_beside_the_published(self):
        self.write("mine.c", "void mine(float *a, float *b, float *c, int n) { c[0] = 0; }")
        loose = {"over": "serial", "at_least": 1e-30, "sizes": 8}
        self.sweep("vector_add.yaml", workload="vector_add", sizes=[8, 1024], timing={"trials": 6, "max_time": "1ms"},
                   variants=["serial", "openmp_tuned", "cuda_naive", {"source": "mine.c", "threads": 1}],
                   claims=[{**loose, "name": "100% | <b>", "variant": "OpenMP-Tuned", "sizes": "2^10"},
                           {**loose, "name": "gpu", "variant": "cuda_naive"}, {**loose, "name": "wrong", "variant": "mine"}])
        for shard in (0, 1):
            self.cli("run", "vector_add.yaml", "--shard", f"{shard}/2", "-o", ".", status=1, env={"CUDA_VISIBLE_DEVICES": ""})
            self.assertNotIn("holds", self.cli("claims", f"vector_add-shard{shard}.h5", status=1).stdout)
        self.cli("merge", "-o", "whole.h5", "vector_add-shard0.h5", "vector_add-shard1.h5")
        calm(self.folder / "whole.h5")
        text = self.cli("claims", "whole.h5", "--published", MEASURED, status=1).stdout
        self.assertRegex(text, r"100% \| <b> .* holds .* holds, 0\.5\d+x")
        self.assertRegex(text, r"\ngpu .* undecided .*cuda_naive has no time \(skipped\)")
        self.assertRegex(text, r"\nwrong .* fails .*mine has no time \(wrong\)")
        self.assertIn("published results are from NVIDIA H100", text)
        self.assertIn("== Claims ==", self.cli("report", "whole.h5").stdout)

    def test_a_sweep_speaks_only_for_results_of_its_name_and_workload(self):
        failing = {"variant": "openmp", "over": "serial", "at_least": 1000}
        both = {"variants": ["serial", "openmp"], "sizes": 8, "timing": {"trials": 2, "max_time": "1ms"}}
        self.sweep("add.yaml", workload="vector_add", claims={"name": "stored", **failing}, **both)
        self.sweep("multiply.yaml", workload="matmul", claims={"name": "other", **failing}, **both)
        self.cli("run", "add.yaml", "multiply.yaml", "-o", ".")
        for name in ("add.h5", "multiply.h5"):
            calm(self.folder / name)
            set_time(self.folder / name, "serial", 2e-3)
            set_time(self.folder / name, "openmp", 1e-3)
        for name in ("multiply.yaml", "renamed.yaml", "add.yaml"):
            self.sweep(name, workload="matmul", claims={**failing, "name": "later", "at_least": 1}, **both)
            rows = table(self.cli("claims", "add.h5", "multiply.h5", "--sweep", name, "--format", "markdown", status=1).stdout)
            self.assertEqual([(r["sweep"], r["claim"], r["verdict"]) for r in rows],
                             [("add", "stored", "fails"), ("multiply", "later", "holds")])
        self.assertIn("must be of matmul", self.cli("claims", "add.h5", "--sweep", "add.yaml", status=2).stderr)
        self.cli("claims", "multiply.h5", MEASURED / "matmul.h5", "--sweep", "renamed.yaml", status=2)

    def test_slack_excuses_only_times_that_are_close(self):
        slow, fast = {"variant": "openmp", "over": "serial", "at_least": 0.9}, {"variant": "serial", "over": "openmp", "at_most": 1.1}
        claims = [slow, {**slow, "slack": "0.9us"}, {**slow, "slack": "1.1us"}, {**slow, "slack": "0.1us", "at_least": 0.6},
                  {**fast, "slack": "0.9us"}, {**fast, "slack": "1.1us"}, {**fast, "slack": "1s"},
                  {**fast, "at_most": 4, "at_least": 2, "slack": "0.1us"}, {**slow, "at_least": 0.1, "at_most": 0.5, "slack": "0.1us"},
                  {**fast, "at_most": 9, "at_least": 5, "slack": "1.1us"}, {**fast, "at_most": 4, "at_least": 1.4, "slack": "0.1us"}]
        self.sweep("add.yaml", workload="vector_add", variants=["serial", "openmp"], sizes=8, ceilings=False,
                   timing={"trials": 2, "max_time": "1ms"}, claims=[{"name": f"c{i}", **claim} for i, claim in enumerate(claims)])
        self.cli("run", "add.yaml", "-o", ".")
        calm(self.folder / "add.h5")
        set_time(self.folder / "add.h5", "serial", 2e-6)
        set_time(self.folder / "add.h5", "openmp", 3e-6)
        rows = table(self.cli("claims", "add.h5", "--format", "markdown", status=1).stdout)
        self.assertEqual([row["verdict"] for row in rows], ["fails", "fails", "holds", "holds", "fails", "holds", "holds",
                                                            "fails", "fails", "holds", "holds"])
        self.assertRegex(rows[2]["says"], r"at least 0\.9x, or within 1\.10? us$")

    def test_a_claim_about_a_study_needs_all_its_workloads(self):
        def write(bound, other_bound=None):
            for name, workload, variant, sizes, least in (("add", "vector_add", "openmp", [8, 16, 32], bound),
                                                          ("multiply", "matmul", "openmp_tuned", 8, other_bound or bound)):
                self.sweep(f"{name}.yaml", workload=workload, sizes=sizes, variants=["serial", variant], ceilings=False,
                           timing={"trials": 2, "max_time": "1ms"},
                           claims={"name": "all", "study": 2, "variant": variant, "over": "serial", "at_least": least})

        def judge(*words, status=1):
            (row,) = table(self.cli("claims", *words, "--format", "markdown", status=status).stdout)
            return row

        write(3)
        self.cli("run", "add.yaml", "multiply.yaml", "-o", "study")
        files = ["study/add.h5", "study/multiply.h5"]
        for file, variant, seconds in zip(files, ("openmp", "openmp_tuned"), (2e-3, 8e-3)):
            calm(self.folder / file)
            set_time(self.folder / file, "serial", seconds)
            set_time(self.folder / file, variant, 1e-3)
        row = judge(*files, "--published", "study", status=0)
        self.assertEqual([row[key] for key in ("says", "speedup", "published")],
                         ["openmp or openmp_tuned over serial: at least 3x", "4.00x", "holds, 4.00x (4.00 to 4.00)"])
        self.assertIn("{claim/all/speedup-low}{4.00}", self.cli("report", *files, "--format", "macros").stdout)
        shutil.copy(self.folder / files[1], self.folder / "multiply.h5")
        self.assertEqual(judge(*files, "--published", ".", status=0)["published"], "undecided, no mean: 1 sweep")
        for some, note in (([files[1]], "about 2 workloads, and these results have it for 1"), ([files[1], "multiply.h5"], "of one workload")):
            row = judge(*some)
            self.assertEqual((row["verdict"], row.get("speedup")), ("undecided", None))
            self.assertIn(note, row["note"])
        for bounds, verdict in (((5,), "fails"), ((1, 2), "undecided")):
            write(*bounds)
            self.assertEqual(judge(*files, "--sweep=add.yaml", "--sweep=multiply.yaml")["verdict"], verdict)
        set_time(self.folder / files[0], "openmp", 1e-15)
        self.assertEqual([judge(*files)[key] for key in ("verdict", "at")], ["fails", "vector_add, 8"])

    def test_no_claim_is_no_pass(self):
        self.assertIn("no claim", self.cli("claims", RELEASED, status=2).stderr)

    def test_a_claim_that_cannot_be_judged_is_refused_with_its_line(self):
        start = "workload: matmul\nsizes: [8, 16]\nceilings: false\nvariants: [serial, openmp, cublas]\nclaims:\n"
        right = "name: a, variant: openmp, at_least: 2"
        for claims, cause in [
            ("name: a, variant: openmp", "at_least"), ("variant: openmp, at_least: 2", "name"),
            ("name: a, variant: opnemp, at_least: 2", "did you mean openmp"), (right + ", at_most: 1", "no speedup is"),
            ("name: a, variant: openmp, at_least: fast", "at_least"), (right + ", sizes: 12", "12x12x12 is not among"),
            (right + ", sizes: {from: 1, to: 2^50, step: 1}", "10000 sizes"), (right + ", type: double", "only what the sweep measures"),
            (right + ", transfers: pinned", "only code on the GPU"), (right + ", over: cublas, transfers: staged", "only what the sweep"),
            (right + ", over: openmp", "against itself"), (right + ", over: roofline", "ceilings: true"),
            (right + ", over: serial, over_time: 1ms", "not both"), (right + ", over_time: 0s", "over_time"),
            (right + ", copy: in", "only a side on the GPU"), (right + ", over_copy: up", "over_copy"),
            (right + ", slack: 1", "slack"), (right + ", slack: 1us, mean: true", "not about their mean"),
            (right + ", study: 1", "study"), (right + ", study: 2, mean: false", "about its mean"), (right + ", study: 2, slack: 1us", "slack"),
            (right + "}\n  - {" + right, "already named"),
        ]:
            self.write("sweep.yaml", start + "  - {" + claims + "}\n")
            self.assertRegex(self.cli("run", "sweep.yaml", "--dry-run", status=2).stderr, f"sweep.yaml:[67].*{cause}")

    def project_of_two_parts(self):
        """Returns a way to run the scripts on small sweeps, of which the suite's has a claim that fails."""
        shutil.copytree(ROOT / "scripts", self.folder / "scripts")
        for part, bound in (("paper", "at_most"), ("suite", "at_least")):
            self.write(f"experiments/{part}/add.yaml",
                       "workload: vector_add\nsizes: 1024\nvariants: [serial, openmp_tuned]\nceilings: false\n"
                       "timing: {trials: 2, max_time: 2ms}\n"
                       f"claims: {{name: of {part}, variant: openmp_tuned, over: serial, {bound}: 1000000}}\n")
        self.write("no_gpu_needed", f'''#!/bin/sh
for word; do shift; [ "$word" = --require-gpu ] || set -- "$@" "$word"; done
"{PROGRAM}" "$@"
status=$?
[ "$1" != run ] || "{sys.executable}" -B "{ROOT}/tests/e2e/edited.py" results/paper-in-progress results/reproduced
exit $status''').chmod(0o755)
        return lambda script, parts="paper suite", sweep="": subprocess.run(
            [f"scripts/{script}.sh", "./no_gpu_needed"], cwd=self.folder, capture_output=True, text=True,
            env={**os.environ, "PARTS": parts, "SWEEP": sweep, "RESULTS": "results"})

    def test_the_parts_are_published_one_by_one_and_not_measured_twice(self):
        script = self.project_of_two_parts()
        mistake = self.write("experiments/suite/mistake.yaml", "workload: none")
        self.assertRegex(script("paper").stderr, 'results of "suite" are unchanged')
        first = self.folder / "results/reference/add.h5"
        measured = first.read_bytes()
        mistake.unlink()
        self.assertEqual(script("paper").returncode, 0)
        self.assertEqual(first.read_bytes(), measured)
        self.assertEqual([str(path.relative_to(self.folder)) for path in sorted(self.folder.rglob("*.h5"))],
                         ["results/reference/add.h5", "results/reference/suite/add.h5"])
        self.assertRegex(script("paper", "papers").stderr, "the parts are: paper offload")

    def test_each_part_is_reproduced_beside_its_own_published_results(self):
        script = self.project_of_two_parts()
        script("paper", "suite")
        done = script("reproduce")
        self.assertRegex(done.stdout, r"(?s)\AExpected time: roughly \d+ s.*of paper.* holds .*of suite.* fails .* fails, ")
        self.assertEqual(done.returncode, 1)
        self.assertEqual(script("reproduce", "paper").returncode, 0)
        self.assertRegex(script("reproduce", "", "experiments/suite/add.yaml").stdout, "of suite.* fails .* fails, ")

    def test_reproduce_gives_the_time_first_and_then_both_results(self):
        script = self.project_of_two_parts()
        self.write("results/reference/vector_add.h5", (MEASURED / "vector_add.h5").read_bytes())
        sweep = self.sweep("vector_add.yaml", workload="vector_add", sizes=1024, variants=["serial", "openmp_tuned"],
                           timing={"trials": 2, "max_time": "2ms"}, claims={"name": "absurd", "variant": "openmp_tuned", "over": "serial", "at_least": 1e6})
        done = script("reproduce", "", str(sweep))
        self.assertRegex(done.stdout, r"(?s)\AExpected time: roughly \d+ s.*absurd.* fails, \d\.\d+x .* at \d+")
        self.assertEqual(done.returncode, 1)

    def test_results_are_fit_to_publish_only_if_their_claims_and_times_stand(self):
        script = self.project_of_two_parts()
        for part, folder in (("paper", "results/reference"), ("suite", "results/reference/suite")):
            file = self.write(f"{folder}/vector_add.h5", (MEASURED / "vector_add.h5").read_bytes())
            for verdict, size, bound in (("fails", 2**28, 1e6), ("undecided", 7, 2), ("holds", 2**28, 2)):
                self.write(f"experiments/{part}/vector_add.yaml", f"workload: vector_add\nsizes: {size}\n"
                           f"claims: {{name: lead, variant: cuda_tuned, over: openmp, sizes: {size}, at_least: {bound}}}\n")
                done = script("check_paper", part)
                self.assertEqual([row["verdict"] for row in table(done.stdout)], [verdict])
                self.assertEqual(done.returncode, verdict == "fails" or (verdict, part) == ("undecided", "paper"), done.stderr)
        done = script("check_paper", "paper cliffs")
        self.assertEqual((done.returncode, done.stdout.split("## cliffs")[1].strip()), (0, "It has no published results."))
        second = self.write("results/reference/h200/vector_add.h5", file.read_bytes())
        set_time(second, "serial", 1e-12)
        self.assertIn("h200/vector_add.h5 has an impossible time", script("check_paper", "paper").stderr)
        second.unlink()
        set_time(file, "serial", 1e-12)
        done = script("check_paper")
        self.assertEqual((done.returncode, done.stderr),
                         (1, "Not fit to publish: results/reference/suite/vector_add.h5 has an impossible time or a large error.\n"))
