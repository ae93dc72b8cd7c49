"""The results file as outside readers and later versions meet it, and the commands' manners."""

import importlib.util
import os
import pty
import random
import re
import resource
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor

import h5py

from edited import calm, set_time
from harness import PROGRAM, ROOT, Test, facts

COLUMNS = """workload size variant params device precision cache transfers status reason samples
    median_s low_s high_s total_s gflops gbytes_per_s error
    baseline speedup speedup_low speedup_high speedup_total""".split()
TITLE = "Größe × 速度 " * 50


class Results(Test):
    def small(self, **keys):
        return self.measure(workload="matmul", sizes=[16, "3x5x7"], variants=["serial", "openblas"],
                            title=TITLE, timing={"trials": 3, "max_time": "2ms"}, **keys)

    def test_h5py_finds_the_reports_numbers_in_the_raw_samples(self):
        rows = self.small(ceilings=True)
        self.assertEqual(list(rows[0])[:len(COLUMNS)], COLUMNS)
        with h5py.File(self.folder / "out.h5") as file:
            self.assertEqual(file.attrs["format_version"], 3)
            self.assertEqual(file.attrs["title"].decode(), TITLE)
            self.assertEqual(file["sweep"][()], (self.folder / "sweep.yaml").read_bytes())
            cases, samples = file["cases"][:], file["samples"][:]
        for index, (case, row) in enumerate(zip(cases, rows, strict=True)):
            own = samples[samples["case"] == index]
            median = statistics.median(statistics.median(own[own["trial"] == t]["seconds"]) for t in range(3))
            m, n, k = map(int, row["size"].split("x"))
            self.assertEqual((case["variant"].decode(), len(own)), (row["variant"], int(row["samples"])))
            self.assertAlmostEqual(float(row["median_s"]) / median, 1, places=4)
            self.assertAlmostEqual(float(row["gflops"]) * 1e9 * median / (2 * m * n * k), 1, places=4)
        self.assertLessEqual(
            {"cpu", "cpu_model", "cpu_threads", "cc", "cflags", "openmp", "openmp_binding", "blas", "blas_kernel",
             "blas_threads", "seed", "date", "version", "ceiling.cpu_bytes_per_s", "ceiling.cpu_fp32_flops_per_s",
             "ceiling.cpu_fp64_flops_per_s"},
            set(facts(self.folder / "out.h5")))

    def test_pandas_reads_the_tables(self):
        if not (importlib.util.find_spec("pandas") and importlib.util.find_spec("tables")):
            self.skipTest("no pandas with PyTables")
        import pandas

        self.small()
        cases, samples, environment = (pandas.read_hdf(self.folder / "out.h5", name)
                                       for name in ("cases", "samples", "environment"))
        self.assertEqual(list(cases["variant"]), ["serial", "openblas"] * 2)
        self.assertEqual(set(samples["case"]), {0, 1, 2, 3})
        self.assertIn("cpu", list(environment["key"]))

    def test_format_1_stays_readable_and_whole(self):
        stored = ROOT / "tests/data/format-1.h5"
        expected = (ROOT / "tests/data/format-1.csv").read_text().splitlines()
        columns = expected[0].split(",")
        self.assertEqual([",".join(row[c] for c in columns) for row in self.rows(stored)], expected[1:])
        self.cli("merge", "-o", "again.h5", stored)
        with h5py.File(stored, "r") as old, h5py.File(self.folder / "again.h5") as new:
            for table in ("cases", "samples", "environment", "sources", "figures"):
                for column in old[table].dtype.names:
                    self.assertEqual(repr(old[table][column].tolist()), repr(new[table][column].tolist()))
            self.assertEqual((old.attrs["format_version"], new.attrs["format_version"]), (1, 3))
            self.assertEqual(set(new["cases"]["type", "data", "timing", "host_operands", "restored"].tolist()),
                             {(b"float", b"", b"", 0, 0)})
        self.assertEqual(self.rows(stored), self.rows("again.h5"))
        self.assertEqual(*(self.cli("report", name, "--section", "methods").stdout for name in (stored, "again.h5")))
        self.assertNotIn("only in", self.cli("compare", stored, "again.h5").stdout)

    def test_format_1_takes_its_type_from_the_precision(self):
        whole = (ROOT / "tests/data/format-1.h5").read_bytes()
        with h5py.File(self.write("doubles.h5", whole), "r+") as file:
            cases = file["cases"][:]
            cases["precision"][-1] = b"fp64"
            file["cases"][:] = cases
        self.assertEqual({row["type"] for row in self.rows("doubles.h5")}, {"double"})

    def test_truncated_foreign_and_newer_files_are_named(self):
        self.small()
        whole = (self.folder / "out.h5").read_bytes()
        self.write("empty.h5", b"")
        self.write("cut.h5", whole[:len(whole) // 2])
        self.write("text.h5", "size,time\n")
        with h5py.File(self.folder / "foreign.h5", "w") as file:
            file["cases"] = [1, 2]
        with h5py.File(self.write("newer.h5", whole), "r+") as file:
            file.attrs["format_version"] = 4
        with h5py.File(self.write("gutted.h5", whole), "r+") as file:
            del file["samples"]
        with h5py.File(self.write("mislabelled.h5", (ROOT / "tests/data/format-1.h5").read_bytes()), "r+") as file:
            file.attrs["format_version"] = 2
        for name, cause in {"empty": "truncated", "cut": "truncated", "text": "not an HDF5 file",
                            "foreign": "not breakeven results", "newer": "newer", "gutted": "damaged",
                            "mislabelled": "does not fit format 2", "gone": "No such file"}.items():
            for command in (["report"], ["plot"], ["compare", "out.h5"], ["merge", "-o", "m.h5"]):
                message = self.cli(*command, name + ".h5", status=2).stderr
                self.assertRegex(message, f"{name}.h5.*{cause}")
                self.assertEqual(message.count("\n"), 1)

    def test_a_comma_locale_changes_nothing(self):
        if subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"],
                          capture_output=True).returncode != 0:
            self.skipTest("cannot build the de_DE locale")
        self.need_gnuplot()
        german = {"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8"}
        self.measure(workload="vector_add", sizes=["1.5e3", 4000], variants=["serial", "openmp"], env=german)
        outputs = []
        for env in (german, {"LC_ALL": "C"}):
            self.cli("plot", "out.h5", "-o", "figures", "--format", "svg", env=env)
            outputs.append([self.cli("report", "out.h5", "--format", "csv", env=env).stdout,
                            {p.name: p.read_bytes() for p in self.folder.glob("figures/*")}])
        self.assertEqual(*outputs)
        self.assertEqual(self.rows()[0]["size"], "1500")

    def test_compare_is_a_gate(self):
        self.small()
        calm(self.folder / "out.h5")
        self.cli("compare", "out.h5", "out.h5")
        with h5py.File(self.write("slow.h5", (self.folder / "out.h5").read_bytes()), "r+") as file:
            samples = file["samples"][:]
            samples["seconds"] *= 1e6
            file["samples"][:] = samples
        self.assertIn("slower", self.cli("compare", "out.h5", "slow.h5", status=1).stdout)
        self.assertIn("faster", self.cli("compare", "slow.h5", "out.h5").stdout)

    def test_samples_that_compress_to_under_a_byte_each_are_read_whole(self):
        self.measure(workload="vector_add", sizes=8, variants="serial")
        with h5py.File(self.folder / "out.h5", "r+") as file:
            alike = file["samples"][:1].repeat(200000)
            del file["samples"]
            file["samples"] = alike
        self.cli("merge", "-o", "small.h5", "out.h5")
        self.assertLess((self.folder / "small.h5").stat().st_size, len(alike))
        self.assertEqual(self.rows("small.h5")[0]["samples"], "200000")

    def test_only_plot_needs_gnuplot(self):
        bare = {"PATH": "/nowhere"}
        self.small(env=bare)
        self.cli("report", "out.h5", env=bare)
        self.assertIn("gnuplot", self.cli("plot", "out.h5", env=bare, status=1).stderr)
        self.assertRegex(self.cli("doctor", env=bare).stdout, "missing +gnuplot .*install")


class Damage(Test):
    def flips(self, whole, bits):
        """Each bit, with the finished `report` of a copy in which it is flipped."""
        # HDF5 itself leaks a header whose checksum is wrong.
        env = {"ASAN_OPTIONS": os.environ["ASAN_OPTIONS"] + ":detect_leaks=0"}

        def report(bit):
            flipped = bytearray(whole)
            flipped[bit // 8] ^= 1 << bit % 8
            path = self.write(f"{bit}/out.h5", bytes(flipped))
            done = self.cli("report", path, "--format", "csv", status=None, env=env, errors="replace")
            path.unlink()
            return bit, done

        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(report, set(bits)))

    def assert_no_flip_passes(self, bits_of):
        whole = (self.folder / "out.h5").read_bytes()
        right = self.cli("report", "out.h5", "--format", "csv").stdout
        noticed = 0
        for bit, done in self.flips(whole, bits_of(whole)):
            if done.returncode == 0:
                self.assertEqual(done.stdout, right, bit)
            else:
                self.assertEqual((done.returncode, done.stdout), (2, ""), bit)
                self.assertRegex(done.stderr, r"\A.*damaged.*\n\Z", bit)
                noticed += 1
        return noticed

    def test_a_flipped_bit_is_noticed_or_changes_nothing(self):
        self.cli("merge", "-o", "out.h5", ROOT / "tests/data/format-1.h5")
        seeded = random.Random(1)
        # Most of the file is samples, so its first kilobytes, where the headers are, get a share of their own.
        noticed = self.assert_no_flip_passes(lambda whole: [
            *range(0, 8 * 48, 7), *seeded.sample(range(8 * 6000), 250), *seeded.sample(range(8 * len(whole)), 200)])
        self.assertGreater(noticed, 300)

    def test_long_texts_have_checksums_too(self):
        sweep = self.sweep(workload="vector_add", sizes=8, variants="serial", title="T" * 20000)
        self.write("sweep.yaml", sweep.read_text() + "\n# " + "S" * 70000)
        self.cli("run", sweep, "-o", "out.h5")
        with h5py.File(self.folder / "out.h5") as file:
            chunk = file["sweep"].id.get_chunk_info(0)
        noticed = self.assert_no_flip_passes(lambda whole: [
            *(8 * found.start() for found in re.finditer(b"T{10000}", whole)),
            *(8 * (chunk.byte_offset + chunk.size * i // 7) for i in range(7))])
        self.assertEqual(noticed, 2 + 7)

    def test_a_released_file_without_checksums_does_not_crash_report(self):
        whole = (ROOT / "tests/data/format-1.h5").read_bytes()
        flips = self.flips(whole, random.Random(1).sample(range(8 * 6000), 150))
        self.assertEqual({done.returncode for _, done in flips}, {0, 2})


class ImpossibleRates(Test):
    def test_code_that_reads_faster_than_its_data_can_move_has_no_speedup(self):
        self.measure(workload="vector_add", sizes=[10, 1000000], variants=["serial", "openmp"])
        set_time(self.folder / "out.h5", "openmp", 2e-9)
        self.assertIn("Impossible times of openmp", self.cli("report", "out.h5", "--format", "csv").stderr)
        self.assertEqual([(r["variant"], r["baseline"], r["speedup"], "impossible" in r["marks"]) for r in self.rows()],
                         [("serial", "serial", "1", False), ("openmp", "", "", True)] * 2)

    def test_the_terms_of_a_sum_count_as_its_data(self):
        self.write("dots.c", """void dot(const double *x, const double *y, double *result, int n) {
                *result = 0;
                for (int i = 0; i < n; i++) *result += x[i] * y[i];
            }""")
        self.measure(workload=ROOT / "examples/dot/dot.c", sizes=1000000,
                     variants=[{"name": name, "source": "dots.c", "entry": "dot", "threads": 1} for name in ("dot", "lazy")])
        set_time(self.folder / "out.h5", "lazy", 2e-9)
        self.assertEqual([row["speedup"] for row in self.rows()], ["1", ""])

    def test_a_search_that_ends_early_keeps_its_speedup(self):
        self.write("find.c", """#include <breakeven_workload.h>
            static double flops(const size_t *dims) { return dims[0]; }
            static be_expected element(const be_problem *problem, size_t operand, size_t index) {
                const float *x = problem->operands[0];
                size_t i = 0;
                while (i < problem->dims[0] && x[i] <= 0) i++;
                return (be_expected){.value = i};
            }
            BE_WORKLOAD = {.name = "find", .dims = {"n"}, .flops = flops, .element = element,
                           .operands = {{"x", BE_FLOAT, BE_IN, .columns = "n"}, {"first", BE_INT32, BE_OUT}}};""")
        self.write("early.c", """void early(const float *x, int *first, int n) {
                int i = 0;
                while (i < n && x[i] <= 0) i++;
                *first = i;
            }""")
        row, = self.measure(workload="./find.c", sizes=1000000, ceilings=True, variants={"source": "early.c", "threads": 1})
        self.assertEqual(row["speedup"], "1")


class Commands(Test):
    def test_help_covers_every_command_and_the_docs_every_option(self):
        manual = "".join(p.read_text() for p in ROOT.glob("docs/*.md"))
        commands = re.findall(r"(?m)^  ([a-z]+) ", self.cli("--help").stdout)
        self.assertEqual(commands, "run time report plot claims compare explain check merge submit list doctor".split())
        for command in commands:
            for option in re.findall(r"--[a-z-]+", self.cli(command, "--help").stdout):
                self.assertIn(option, manual)
        self.assertRegex(self.cli("--version").stdout, r"^breakeven \d+\.\d+\.\d+")

    def test_bad_usage_is_exit_2_with_a_suggestion(self):
        self.sweep(workload="matmul", sizes=1)
        for words, cause in [([], "no command"), (["rnu"], "did you mean run"), (["run"], "needs SWEEP"),
                             (["run", "sweep.yaml", "--froce"], "did you mean --force"),
                             (["run", "sweep.yaml", "-o"], "needs a value"), (["compare", "a", "b", "c"], "too many"),
                             (["run", "sweep.yaml", "--shard", "4/4"], "between 0 and 3"),
                             (["run", "gone.yaml"], "cannot read gone.yaml"),
                             (["report", "x.h5", "--format", "cvs"], "did you mean csv")]:
            self.assertIn(cause, self.cli(*words, status=2).stderr)
        self.assertEqual(os.listdir(self.folder), ["sweep.yaml"])

    def test_dry_run_lists_the_cases_and_writes_nothing(self):
        self.sweep(workload="matmul", sizes=[8, "1x2x3"], variants={"name": "cuda_tiled", "block": ["8x8", "4x2"]})
        lines = self.cli("run", "sweep.yaml", "--dry-run").stdout.splitlines()
        self.assertEqual(lines[4].split(), ["1x2x3", "cuda_tiled", "warm", "pinned", "block=4x2"])
        self.assertRegex(lines[-1], r"^4 cases .* roughly \d+ s")
        self.assertEqual(os.listdir(self.folder), ["sweep.yaml"])

    def test_every_shipped_sweep_is_valid(self):
        sweeps = [*ROOT.glob("experiments/**/*.yaml"), *ROOT.glob("examples/*/*.yaml")]
        self.assertGreater(len(sweeps), 10)
        for sweep in sweeps:
            self.cli("run", sweep, "--dry-run", env={"CUDA_VISIBLE_DEVICES": ""})

    def test_input_past_the_limits_is_refused_in_little_memory(self):
        start = "workload: vector_add\nsizes: "
        laughs = "".join(f"k{i + 1}: &a{i + 1} [{f'*a{i},' * 9}]\n" for i in range(14))

        def limited():
            if os.environ.get("SANITIZE") != "1":
                resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20))

        for text, cause in [(start + "1 #" + "x" * (1 << 20), "limit of 1 MiB"),
                            (start + "[" * 500000, "limit of 16"),
                            (start + "{from: 1, to: 2^50, step: 1}", "limit is 1000000"),
                            (start + "[" + "1," * 500000 + "]", "limit is 1000000"),
                            ("k0: &a0 1\n" + laughs, "aliases expand")]:
            done = self.cli("run", self.write("big.yaml", text), status=2, preexec_fn=limited)
            self.assertIn(cause, done.stderr)

    def test_a_terminal_gets_a_bar_and_a_log_does_not(self):
        self.sweep(workload="vector_add", sizes={"from": 1, "to": 200, "step": 1}, variants="serial")
        self.assertNotIn("\033", self.cli("run", "sweep.yaml", "-o", "log.h5").stderr)
        ours, theirs = pty.openpty()
        subprocess.run([PROGRAM, "run", "sweep.yaml"], cwd=self.folder, stderr=theirs, stdout=theirs,
                       env={**os.environ, "TERM": "xterm"}, check=True)
        self.assertRegex(os.read(ours, 4096).decode(), r"\r\[#*-*\] \d+/200, .* left")
        os.close(ours)
        os.close(theirs)
