"""Whole programs as variants, and `breakeven time`."""

import os
import re
import shutil
import signal
import subprocess
from unittest import mock

from harness import BUILD, ROOT, Test, facts, found, is_built, wait_until

WORK = {"name": "work", "dims": ["n"]}
TIMER = {"match": r"took (\S+)", "unit": "ms"}
SUM = {"values": r"sum (.*)"}
# Each build gets its folder's path into its data, and a symbol of its own, as nvcc's do.
VALUE_MAKEFILE = "CFLAGS = -g -DHERE='\"$(CURDIR)\"' -DOWN=own$(shell echo $$$$)\nprog: prog.o ../common/value.o\n\t$(CC) $^ -o $@\n../common/value.o: CFLAGS += -DVALUE=$(VALUE)\n"
# Does what CUDA's driver does for an injection, and then makes records in a stand-in for CUPTI.
MOCK_PROGRAM = """#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>
#include "{root}/tests/worker/mock_driver.h"
int main(int count, char **words) {{
    const char *path = getenv("CUDA_INJECTION64_PATH");
    if (path != NULL) ((int (*)(void))dlsym(dlopen(path, RTLD_NOW), "InitializeInjection"))();
    mock_copy(1, 8, 3000);
    for (int i = 0; i < atoi(words[1]); i++) mock_kernel(2000);
    mock_copy(2, 8, 5000);
    if (count > 2) _exit(0);
}}
"""


def commands(**lines):
    return [{"name": name, **(line if isinstance(line, dict) else {"command": line})} for name, line in lines.items()]


def is_running(pid_file):
    return os.path.exists(f"/proc/{int(pid_file.read_text())}")


class Programs(Test):
    def setUp(self):
        super().setUp()
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        patch = mock.patch.dict(os.environ, TMPDIR=str(self.temporary))
        patch.start()
        self.addCleanup(patch.stop)

    def outcomes(self, variants, status=0, verify="none", env=None, **keys):
        rows = self.measure(status, env, **{"workload": {"name": "work"}, **keys},
                            verify=verify, variants=variants)
        self.assertEqual(list(self.temporary.iterdir()), [])
        return {" ".join([row["variant"], *row["params"].split()[1:]]): row for row in rows}

    def test_the_example_goes_to_a_figure(self):
        self.need_gnuplot()
        before = sorted(os.listdir(ROOT / "examples/heat"))
        cannot_build_offload = found("GPU") and not is_built("offload")
        rows = self.run_example(ROOT / "examples/heat", "[16, 101]", status=int(cannot_build_offload))
        self.assertEqual(sorted(os.listdir(self.folder / "heat")), before)
        self.assert_all_ok([r for r in rows if r["device"] == "cpu" or found("GPU") and r["variant"] == "cuda"])
        for row in rows:
            if row["status"] == "ok":
                self.assertLess(float(row["median_s"]), float(row["total_s"]))
                self.assertEqual((row["timing"], row["backend"]), ("own", "command"))
        self.cli("plot", "heat.h5", "-o", "figures")
        self.assertTrue(list(self.folder.glob("figures/*time*.png")) and list(self.folder.glob("figures/*speedup*.png")))

    def test_an_installed_copy_sets_the_example_on_two_machines_side_by_side(self):
        self.need_gnuplot()
        self.install()
        self.run_example(ROOT / "examples/heat", "[16, 64]", status=None)
        self.cli("run", "heat/sweep.yaml", "--machine", "the other", "-o", "other.h5", status=None)
        self.cli("plot", "heat.h5", "other.h5", "--kind", "models", "--format", "svg", "--size", 16, "-o", "figures")
        texts = re.findall(r">([^<>]+)<", (self.folder / "figures/models-programs.svg").read_text())
        self.assertLessEqual({"heat", "16", "the other", self.rows("heat.h5")[0]["machine"][:4], "serial", "openmp", "offload", "cuda"},
                             {*texts, *(text[:4] for text in texts)})
        table = self.cli("report", "heat.h5", "other.h5", "--section", "portability", "--variant", "serial").stdout
        self.assertRegex(table, r"(?m)^serial +(\d|too uncertain)")
        self.assertNotRegex(table, "(?m)^openmp")

    def test_each_failure_costs_its_case_alone(self):
        rows = self.outcomes(commands(
            good="echo fine", unbuilt={"command": "true", "build": "echo no rule >&2; exit 2"}, missing="./absent",
            status="echo bad input; exit 3", early="false; echo fine", signal="echo last words; kill -SEGV $$",
            endless="yes", rejected="echo fine; echo FAIL", silent="true"), 1, {"expect": "fine", "reject": "^FAIL"})
        for name, status, reason in (
                ("good", "ok", "^$"), ("unbuilt", "error", "its build.*exited with 2.*no rule"),
                ("missing", "error", "127.*absent"), ("status", "error", "exited with 3.*bad input"),
                ("early", "error", "exited with 1"), ("signal", "crashed", "signal 11.*last words"),
                ("endless", "error", "more than 64 MiB"), ("rejected", "wrong", "`reject`.*FAIL"),
                ("silent", "wrong", "nothing matches `expect`")):
            self.assert_outcome(rows[name], status, reason)

    def test_no_process_outlives_its_case(self):
        rows = self.outcomes(commands(hangs="setsid sleep 600 & echo $! >a; echo waiting; sleep 600"), 1, timing={"timeout": "1s"})
        self.assert_outcome(rows["hangs"], "timeout", "within 1 s.*waiting")
        rows = self.outcomes(commands(detaches="setsid sleep 600 & echo $! >b"), 1)
        self.assert_outcome(rows["detaches"], "error", "still running")
        self.assertFalse(is_running(self.folder / "a") or is_running(self.folder / "b"))
        for number in (signal.SIGINT, signal.SIGKILL):
            pid = self.folder / f"c{number}"
            run = self.start("time", f"setsid sleep 600 & echo $! >new; mv new {pid}; wait")
            wait_until(pid.exists, "the command to start")
            run.send_signal(number)
            wait_until(lambda: not is_running(pid), "the command to end", 10)

    def test_numbers_are_held_to_the_references_on_every_run(self):
        rows = self.outcomes(commands(
            right="echo sum 1000000, 0.001 abc", near="echo sum 1.0000001e6 0.001 abc", small="echo sum 1000000 0.002 abc",
            nan="echo sum nan 0.001 abc", short="echo sum 1000000", long="echo sum 1000000 0.001 abc 1",
            word="echo sum 1000000 0.001 abd", later="echo >>runs; echo sum 1000000 0.00$(wc -l <runs) abc"),
            1, {**SUM, "tolerance": 1e-6}, reference="right")
        self.assertAlmostEqual(float(rows["near"]["error"]), 1e-7, 12)
        for name, reason in (("small", "item 2 is 0.002"), ("nan", "item 1 is nan"), ("short", "item 2 is missing"),
                             ("long", "more items"), ("word", "'abd'"), ("later", "item 2 is 0.002")):
            self.assert_outcome(rows[name], "wrong", reason)
        rows = self.outcomes(commands(right="echo sum inf", other="echo sum inf"), 1, SUM, reference="right")
        self.assert_outcome(rows["right"], "wrong", "inf")
        self.assert_outcome(rows["other"], "error", "cannot be verified")
        rows = self.outcomes(commands(right="echo sum 18446744073709551615", off="echo sum 18446744073709551614"), 1, SUM, reference="right")
        self.assert_outcome(rows["off"], "wrong")

    def test_an_output_file_is_written_afresh_by_every_run(self):
        self.write("out.bin", b"\1\0\0\0")
        rows = self.outcomes(commands(right=r"printf '\1\0\0\0' >out.bin", other=r"printf '\2\0\0\0' >out.bin", idle="true"),
                             1, {"file": "out.bin", "as": "int32"}, reference="right")
        self.assert_outcome(rows["right"], "ok")
        self.assert_outcome(rows["other"], "wrong", "item 1 is 2 where the reference has 1")
        self.assert_outcome(rows["idle"], "wrong", "did not write out.bin")
        self.assertEqual((self.folder / "out.bin").read_bytes(), b"\1\0\0\0")

    def test_timers(self):
        def timed(line, **keys):
            return {"command": line, "time": {**TIMER, **keys}}
        twice = "echo took 0.001000; echo took 0.003000 >&2"
        rows = self.outcomes(commands(
            first=timed(twice, pick="first"), last=timed(twice, pick="last"), sum=timed(twice, pick="sum"), often=timed(twice),
            never=timed("echo done"), nan=timed("echo took nan"), zero=timed("echo took 0.00"), comma=timed("echo took 1,5"),
            coarse=timed("echo took 0.01"), long=timed("echo took 5000.00", unit="s")), 1)
        self.assertEqual([rows[name]["median_s"] for name in ("first", "last", "sum")], ["1e-06", "3e-06", "4e-06"])
        for name, reason in (("often", "matches 2 times.*pick"), ("never", "nothing matches `time`.*done"),
                             ("nan", "no time"), ("comma", "no time"), ("zero", "reads 0")):
            self.assert_outcome(rows[name], "error", reason)
        for mark, name in (("coarse_timer", "coarse"), ("timer_over_wall", "long")):
            self.assertEqual([key for key, row in rows.items() if mark in row["marks"]], [name])
        self.assertEqual(rows["sum"]["speedup"], "0.25")
        self.assertAlmostEqual(float(rows["sum"]["speedup_total"]), float(rows["first"]["total_s"]) / float(rows["sum"]["total_s"]), 5)
        self.assertIn("unverified", rows["sum"]["marks"])

    def test_an_own_timer_is_not_compared_with_a_wall_time(self):
        self.outcomes(commands(a={"command": "echo took 0.001", "time": TIMER}))
        os.rename(self.folder / "out.h5", self.folder / "own.h5")
        self.outcomes(commands(a="echo took 0.001"))
        self.assertIn("nothing to compare", self.cli("compare", "own.h5", "out.h5", status=2).stderr)

    def test_builds_share_nothing_and_leave_the_folder_alone(self):
        self.write("src/app/Makefile", VALUE_MAKEFILE)
        self.write("src/app/prog.c", '#include <stdio.h>\nstatic const char *OWN = HERE;\nint value(void);\nint main(void) { printf("took 0.00%d\\n", value()); }')
        source = self.write("src/common/value.c", "int value(void) { return VALUE; }")
        subprocess.run(["make", "-sC", self.folder / "src/app", "VALUE=9"], check=True, env={"PATH": os.environ["PATH"]})

        def contents():
            return {path: path.read_bytes() for path in (self.folder / "src").rglob("*") if path.is_file()}
        before = contents()
        variant = {"folder": "src/app", "command": "./prog", "time": TIMER, "define": {"V": [1, 2]}}
        rows = self.outcomes(commands(a={**variant, "build": "make VALUE={V}"}, deaf={**variant, "build": "make VALUE=3 OTHER={V}"}))
        self.assertEqual([row["median_s"] for row in rows.values()], ["1e-06", "2e-06", "3e-06", "3e-06"])
        self.assertEqual(contents(), before)
        known = facts(self.folder / "out.h5")
        self.assertRegex(known["built.a.2"], "^[0-9a-f]{16} make VALUE=2$")
        self.assertEqual([key for key in known if key.startswith("warning.built")], ["warning.built.deaf"])
        self.cli("run", "sweep.yaml", "-o", "out.h5", "--resume")
        source.write_text("int value(void) { return VALUE + 1; }")
        self.assertIn("source file", self.cli("run", "sweep.yaml", "-o", "out.h5", "--resume", status=2).stderr)

    def test_generated_files_are_made_again_and_once(self):
        self.write("Makefile", "all: config.h other.h configure\n\t$(MAKE) config.h\nconfig.h:\n\techo $(V) >$@; echo >>made\n"
                               "%.h: %.template\n\techo $(V) >$@\nconfigure: configure.ac\n\tabsent-autoconf\n")
        for name in ("other.template", "configure.ac", "config.h", "other.h", "configure"):
            self.write(name, "9\n")
        self.temporary = self.folder / "tmp/odd: $x"
        self.temporary.mkdir()
        line = "echo took 0.0$(cat config.h)$(cat other.h)$(wc -l <made)"
        variant = {"build": "make V={V}", "define": {"V": [1, 2]}, "command": line, "time": TIMER}
        edited = {**variant, "build": "touch made; make V={V}", "define": {"V": 3}, "uses": ["config.h", "other.h"]}
        rows = self.outcomes(commands(a=variant, edited=edited), env={"TMPDIR": str(self.temporary)})
        self.assertEqual([row["median_s"] for row in rows.values()], ["1.11e-05", "2.21e-05", "9.9e-05"])
        self.assertEqual([key for key in facts(self.folder / "out.h5") if key.startswith("warning.replaced")], ["warning.replaced.a"])

    def test_a_study_of_programs_has_an_overview(self):
        def timed(line):
            return {"command": f"echo took {line}", "time": {**TIMER, "unit": "ns"}}
        for name, serial in (("two", "2.00000"), ("eight", "8.00000")):
            self.outcomes(commands(serial=timed(serial), fast=timed("1.00000")), workload={"name": name}, timing={"trials": 2, "max_time": "2ms"})
            os.rename(self.folder / "out.h5", self.folder / f"{name}.h5")
        self.measure(workload="vector_add", sizes=64, variants=["serial", "openmp"])
        text = self.cli("report", "two.h5", "eight.h5", "out.h5", "--section", "overview").stdout
        self.assertRegex(text, r"(?s)vector_add .*whole programs.*\ntwo +\S* +2\.00x.*\neight +\S* +8\.00x.*\ngeometric mean +4\.00x")
        self.assertEqual(text.count("geometric mean"), 1)
        self.assertRegex(self.cli("report", "two.h5", "eight.h5", "--format", "macros").stdout, r"overview-programs/cpu-timer\W+4\.00")
        self.need_gnuplot()
        self.cli("plot", "two.h5", "eight.h5", "--kind", "overview", "-o", "figures")
        self.assertTrue((self.folder / "figures/overview-programs.png").exists())

    def test_an_interval_covers_what_a_timer_leaves_out(self):
        rows = self.outcomes(commands(a={"command": "echo took 0.004", "time": TIMER}), timing={"trials": 2, "max_time": "2ms"})
        self.assertEqual([rows["a"][key] for key in ("low_s", "median_s", "high_s")], ["3.5e-06", "4e-06", "5e-06"])

    def test_what_braces_put_in_stays_one_word(self):
        name = "it's a \"$folder\"; *"
        self.write(f"{name}/input", "found")
        rows = self.outcomes(commands(
            bare="cat {data}/input", double='cat "{data}/input"', single="cat '{data}/input'",
            variable={"command": 'cat "${IN}/input"', "env": {"IN": "{data}"}},
            threads={"command": 'test {threads}$OMP_NUM_THREADS$(OMP_NUM_THREADS= nproc) = 111; echo found', "threads": 1}),
            verify={"expect": "^found$"}, data=name)
        self.assert_all_ok(list(rows.values()))

    def test_resume_shards_and_claims(self):
        keys = {"workload": WORK, "sizes": [1, 2], "verify": "none", "timing": {"trials": 2, "max_time": "2ms"},
                "claims": [{"name": "twice", "variant": "b", "over": "a", "at_least": 1.9}]}
        stop = "if [ -e stop ] && [ {n} = 2 ]; then touch stopped; sleep 600; fi; "
        sweep = self.sweep(**keys, variants=commands(a={"command": stop + "echo took 0.00{n}000", "time": {**TIMER, "unit": "us"}},
                                                     b={"command": "echo took {n}.000", "time": {**TIMER, "unit": "ns"}}))
        self.write("stop", "")
        run = self.start("run", sweep, "-o", "out.h5")
        wait_until((self.folder / "stopped").exists, "the slow case")
        run.send_signal(signal.SIGTERM)
        self.assertEqual(run.wait(), 1)
        (self.folder / "stop").unlink()
        self.cli("run", sweep, "-o", "out.h5", "--resume")
        for shard in (0, 1):
            self.cli("run", sweep, "--shard", f"{shard}/2", "-o", f"part{shard}.h5")
        self.cli("merge", "part0.h5", "part1.h5", "-o", "merged.h5")
        for path in ("out.h5", "merged.h5"):
            self.assertEqual([(r["size"], r["median_s"], r["trials"]) for r in self.rows(path)],
                             [("1", "1e-09", "2")] * 2 + [("2", "2e-09", "2")] * 2)
        self.assertIn("fails", self.cli("claims", "merged.h5", status=1).stdout)

    def test_sweeps_that_would_mislead_are_refused(self):
        head = "workload: {name: w, dims: [n]}\nsizes: [1, 2]\n"
        fine = "variants: [{name: a, command: 'echo {n}'}]\n"
        for text, message in (
                (fine, "verify: {expect: PASS}"), (fine + "verify: {}", "verify: none"),
                (fine + "verify: {values: '(.)'}", "reference: a"), (fine + "verify: {expect: '('}", "parenthesis"),
                (fine + "verify: {values: x}\nreference: a", "in parentheses"), (fine + "verify: none\nreference: a", "nothing would"),
                (fine + "verify: {file: ../x}\nreference: a", "within the variant's folder"),
                (fine + "verify: none\ncache: cold", "not for whole programs"),
                ("variants:\n- name: a\n  command: {n}\n", "takes this for a map"),
                ("variants:\n- name: a\n  command: x\n  env: {N: {n}}\n", "takes this for a map"),
                ("variants: [{name: a, command: echo {n}}]", "quotes"),
                ("verify: none\nvariants: [{name: a, command: 'echo {m}'}]", "{m} has no value"),
                ("verify: none\nvariants: [{name: a, command: echo}]", "never told {n}"),
                ("verify: none\nvariants: [{name: a, command: 'echo {n}', define: {B: [1, 2]}}]", "never told {B}"),
                ("verify: none\nvariants: [{name: a, command: 'x {n}', folder: nowhere}]", "cannot find"),
                ("verify: none\nvariants: [{name: a, command: 'x {n}'}, {name: b, command: 'x {n}', time: {match: (.), unit: s}}]",
                 "to all or to none")):
            with self.subTest(text):
                self.assertIn(message, self.cli("run", self.write("bad.yaml", head + text), status=2).stderr)

    def test_time_compares_commands_and_writes_their_sweep(self):
        quick = ["--trials", "1", "--max-time", "2ms"]
        done = self.cli("time", "echo sum {n}", "echo 'sum {n}.0'", "echo sum 1{n}", "--sizes", "1e1,2^4", "--values", r"sum (\S+)",
                        "--sweep", "sweeps/kept.yaml", "-o", "out.h5", *quick, status=1)
        self.assertRegex(done.stdout, r"16 +echo 'sum \{n\}\.0' ")
        self.assertIn("item 1 is 116 where the reference has 16", done.stderr)
        self.cli("run", "sweeps/kept.yaml", "-o", "again.h5", status=1)
        for path in ("out.h5", "again.h5"):
            self.assertEqual([r["status"] for r in self.rows(path)], ["ok", "ok", "wrong"] * 2)
        self.assertIn("not verified", self.cli("time", "true", *quick).stdout)
        self.assertEqual(list(self.temporary.iterdir()), [])
        self.assertRegex(self.cli("time", "true", "--sizes", "1,2", status=2).stderr, r"^breakeven: true is never told \{n\}")

    def test_compile_only_builds_for_an_absent_gpu_and_runs_nothing(self):
        ran = self.folder / "ran"
        good = {"command": f"touch {ran}", "build": "true"}
        for variants, status in ((commands(a=good), 0), (commands(a=good, b={**good, "build": "echo oops; false", "device": "gpu"}), 1)):
            done = self.cli("run", self.sweep(workload={"name": "w"}, verify="none", variants=variants), "--compile-only", status=status)
        self.assertIn("oops", done.stderr)
        deaf = commands(a={"command": "./a", "build": "cp /bin/true a # {V}", "define": {"V": [1, 2]}})
        self.assertIn("very same", self.cli("run", self.sweep(workload={"name": "w"}, verify="none", variants=deaf), "--compile-only").stderr)
        self.assertFalse(ran.exists() or (self.folder / "results").exists())
        self.write("add.c", "void add(void) { undeclared = 1; }")
        self.cli("run", self.sweep(workload="vector_add", sizes=8, variants=[{"source": "add.c", "entry": "add"}]), "--compile-only", status=1)

    def test_kernels_are_observed_in_every_process(self):
        if not (BUILD / "libexec/breakeven/inject.so").exists():
            self.skipTest("no CUPTI headers")
        shutil.copy(BUILD / "tests/worker-mock-card", self.install() / "libexec/breakeven/worker-cuda")
        driver = shutil.copy(BUILD / "tests/mock-driver.so", self.folder)
        for major in range(12, 20):
            (self.folder / f"libcupti.so.{major}").symlink_to(driver)
        (self.folder / "libnvidia-ml.so.1").symlink_to(driver)
        subprocess.run(["cc", self.write("mock.c", MOCK_PROGRAM.format(root=ROOT)), driver, "-ldl", "-o", self.folder / "mock",
                        *(["-fsanitize=address,undefined"] if os.environ.get("SANITIZE") == "1" else [])], check=True)
        env = {"LD_LIBRARY_PATH": f"{self.folder}:{os.environ.get('LD_LIBRARY_PATH', '')}"}

        def gpu(line):
            return {"command": line, "device": "gpu"}
        rows = self.outcomes(commands(one=gpu("./mock 2"), two=gpu("./mock 2; sh -c './mock 3'"), host=gpu("./mock 0"),
                                      plain=gpu("true"), abrupt=gpu("./mock 1 abrupt"), secret="./mock 1", cpu="true"), 1, env=env)
        self.assertEqual([rows["one"][key] for key in ("launches", "device_s", "traced_copy_in_s", "traced_copy_out_s", "baseline")],
                         ["2", "4e-06", "3e-06", "5e-06", "cpu"])
        self.assertEqual(rows["two"]["launches"], "5")
        for name, reason in (("host", "launched no kernel"), ("plain", "launched no kernel"), ("abrupt", "could not be observed"),
                             ("secret", "say `device: gpu`")):
            self.assert_outcome(rows[name], "error", reason)
        self.assertNotIn("shared_card", rows["one"]["marks"])
        for name in ("__omp_offloading_1_2_main_l3", "main$_omp_fn$0"):
            region = {**gpu("./mock 4"), "env": {"MOCK_KERNEL_NAME": name}}
            rows = self.outcomes(commands(a=region, b=gpu("./mock 1"), cpu="true"), env={**env, "MOCK_CARD_IS_SHARED": "1"})
            self.assertEqual([name for name, row in rows.items() if "shared_card" in row["marks"]], ["a", "b"])
            self.assertRegex(self.cli("report", "out.h5", "--section", "overview").stdout, r"(?s) 0\.250x .*a over b")
        self.cli("time", "true", "./mock 1", "--trials", "1", "--max-time", "2ms", "-o", "time.h5", env=env)
        self.assertEqual([row["device"] for row in self.rows("time.h5")], ["cpu", "gpu"])
