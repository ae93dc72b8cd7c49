"""Sweeps lose nothing: kills, interrupts, failed writes and rival runs. KILLS=200 runs it long."""

import os
import random
import resource
import shutil
import signal
import struct
import subprocess
import time
import zlib

import h5py

from harness import BUILD, CODE, PROGRAM, Test, wait_until

SIZES = list(range(1, 41))
TRIALS = 2


def journal_trials(path):
    """The (case, trial) of each whole record after the first, with its bytes."""
    data, at, records = path.read_bytes() if path.exists() else b"", 0, []
    while at + 8 <= len(data):
        size, crc = struct.unpack_from("II", data, at)
        body = data[at + 8:at + 8 + size]
        if len(body) < size or zlib.crc32(body, size + 1) != crc:
            break
        records.append((struct.unpack_from("QQ", body), body))
        at += 8 + size
    return records[1:]


class Survival(Test):
    def setUp(self):
        super().setUp()
        self.output, self.journal = self.folder / "out.h5", self.folder / "out.h5.journal"
        self.keys = dict(workload="vector_add", sizes=SIZES, variants=["serial", "openmp"],
                         timing={"trials": TRIALS, "max_time": "2ms"})
        self.command = ["run", self.sweep(**self.keys), "-o", "out.h5"]

    def interrupt(self, how, after=3):
        process = self.start(*self.command, "--resume")
        wait_until(lambda: len(journal_trials(self.journal)) >= after, "some trials")
        process.send_signal(how)
        message = process.communicate()[1]
        self.assert_no_process_left()
        return process.returncode, message

    def assert_complete(self, kept=()):
        """Every case is there once, in full, and with the samples that the journal had."""
        rows = self.rows()
        self.assert_all_ok(rows)
        self.assertEqual([(r["size"], r["variant"], r["trials"]) for r in rows],
                         [(str(n), v, str(TRIALS)) for n in SIZES for v in ("serial", "openmp")])
        with h5py.File(self.output) as file:
            self.assertEqual(file.attrs["partial"], 0)
            ids, samples = file["cases"]["id"], file["samples"][:]
        first = {(ids[s["case"]], s["trial"]): s["seconds"] for s in samples[::-1]}
        for key, body in kept:
            self.assertIn(struct.pack("d", first[key]), body)

    def test_sigkill_at_random_moments(self):
        chance = random.Random(1)
        kills, kept = int(os.environ.get("KILLS", 15)), []
        while kills > 0 or kept or not self.output.exists():
            process = self.start(*self.command, "--resume")
            time.sleep(chance.uniform(0, 0.25) if kills > 0 else 0)
            if kills > 0:
                process.kill()
            process.communicate()
            self.assertIn(process.returncode, (0, -signal.SIGKILL))
            kills -= process.returncode != 0
            self.assert_no_process_left()
            now = journal_trials(self.journal)
            if self.output.exists() and not self.journal.exists():
                self.assert_complete(kept)
                self.assertEqual(sorted(p.name for p in self.folder.iterdir()), ["out.h5", "sweep.yaml"])
                kept = []
                if kills > 0:
                    self.output.unlink()
            elif now or not self.output.exists():
                self.assertEqual(now[:len(kept)], kept)
                self.assertEqual(len({key for key, _ in now}), len(now))
                kept = now

    def test_ctrl_c_and_sigterm_leave_a_partial_file_and_say_how_to_go_on(self):
        for how, after in ((signal.SIGINT, 3), (signal.SIGTERM, 30)):
            status, message = self.interrupt(how, after)
            self.assertEqual(status, 1)
            self.assertIn("--resume", message)
            self.assertGreaterEqual(len(self.rows()), after)
            self.assertIn("partial", self.cli("report", "out.h5").stdout)
        kept = journal_trials(self.journal)
        self.assertIn("--resume", self.cli(*self.command, status=2).stderr)
        self.cli(*self.command, "--resume")
        self.assert_complete(kept)

    def test_resume_finds_the_default_output(self):
        process = self.start("run", "sweep.yaml")
        wait_until(lambda: any(journal_trials(p) for p in self.folder.glob("results/*.journal")), "a trial")
        process.kill()
        process.wait()
        self.assertIn("Resuming", self.cli("run", "sweep.yaml", "--resume").stderr)
        self.assertEqual([p.suffix for p in self.folder.glob("results/*")], [".h5"])

    def test_resume_never_mixes_old_and_new(self):
        source = self.write("add.c", (CODE / "add.c").read_text())
        self.keys["variants"] = {"source": "add.c", "entry": "right"}
        self.sweep(**self.keys)
        self.interrupt(signal.SIGKILL)
        before = self.journal.read_bytes()

        def refused(what, **options):
            self.assertIn(what, self.cli(*self.command, "--resume", status=2, **options).stderr)
            self.assertEqual(self.journal.read_bytes(), before)

        refused("OpenMP settings changed", env={"OMP_WAIT_POLICY": "passive"})
        if len(os.sched_getaffinity(0)) > 1:
            refused("thread count changed", before=["taskset", "-c", str(min(os.sched_getaffinity(0)))])
        for part in ("bin", "libexec", "include"):
            shutil.copytree(BUILD / part, self.folder / "other" / part)
        with open(self.folder / "other/libexec/breakeven/worker-openmp", "ab") as worker:
            worker.write(b"\0")
        done = subprocess.run([self.folder / "other/bin/breakeven", *self.command, "--resume"],
                              cwd=self.folder, capture_output=True, text=True)
        self.assertIn("the build changed", done.stderr)
        source.write_text(source.read_text() + "int more;\n")
        refused("a source file changed")
        self.sweep(**{**self.keys, "seed": 2})
        refused("the sweep file changed")

    def test_a_finished_file_is_replaced_only_by_force(self):
        self.cli(*self.command, "--resume")
        before = self.output.read_bytes()
        self.assertIn("--force", self.cli(*self.command, status=2).stderr)
        self.assertIn("Nothing to resume", self.cli(*self.command, "--resume").stderr)
        self.sweep(**{**self.keys, "sizes": 1})
        self.cli(*self.command, "--resume", status=2)
        self.assertEqual((self.output.read_bytes(), self.journal.exists()), (before, False))
        with h5py.File(self.output) as reader:
            self.cli(*self.command, "--force")
            self.assertEqual(len(reader["cases"]), 80)
        self.assertEqual(len(self.rows()), 2)

    def test_a_stopped_force_keeps_old_files_until_resume_has_replaced_them(self):
        self.write("held.c", f"""#include <unistd.h>
            void held(const float *a, const float *b, float *c, int n) {{
                if (access("{self.folder}/hold", F_OK) == 0 && unlink("{self.folder}/hold") == 0) pause();
                while (n--) c[n] = a[n] + b[n];
            }}""")
        variants = {"first": "serial", "second": {"source": "held.c", "threads": 1}, "third": "serial"}
        command = ["run", *(self.sweep(f"{name}.yaml", workload="vector_add", sizes=8, variants=variant)
                            for name, variant in variants.items()), "-o", "study"]

        def files():
            return [(self.folder / f"study/{name}.h5").read_bytes() for name in variants]

        def changed(before):
            return [now != then for now, then in zip(files(), before)]

        self.cli(*command)
        for how, options in ((signal.SIGTERM, []), (signal.SIGKILL, ["--force"])):
            old, hold = files(), self.write("hold", "")
            process = self.start(*command, "--force")
            wait_until(lambda: not hold.exists(), "the second sweep")
            process.send_signal(how)
            message = process.communicate()[1]
            self.assertEqual("second.h5 is still the earlier file" in message, how == signal.SIGTERM)
            self.assertEqual(changed(old), [True, False, False])
            stopped = files()
            self.assertIn("unfinished run", self.cli("run", "third.yaml", "-o", "study", status=2).stderr)
            self.cli(*command, "--resume", *options)
            self.assertEqual(changed(stopped), [False, True, True])
            self.assertEqual([path.suffix for path in self.folder.glob("study/*")], [".h5"] * 3)
        whole = files()
        self.cli(*command, "--force", "--require-gpu", status=1, env={"CUDA_VISIBLE_DEVICES": ""})
        self.cli(*command, "--resume")
        self.assertEqual(changed(whole), [False] * 3)
        self.cli(*command, "--resume", "--force")
        self.assertEqual(changed(whole), [True] * 3)

    def test_two_runs_cannot_share_an_output(self):
        first = self.start(*self.command)
        wait_until(lambda: journal_trials(self.journal), "a trial")
        first.send_signal(signal.SIGSTOP)
        self.assertIn("another run", self.cli(*self.command, "--force", status=2).stderr)
        first.send_signal(signal.SIGCONT)
        self.assertEqual(first.wait(), 0)
        self.assert_complete()

    def test_a_write_that_fails_anywhere_leaves_earlier_results_whole(self):
        self.keys.update(sizes=[1, 2], variants="serial", timing={"trials": 2, "max_time": "1us"})
        self.sweep(**self.keys)
        self.cli(*self.command)
        before = self.output.read_bytes()
        for limit in (0, 100, 700, 1000, 4000, len(before) - 1000):
            done = self.cli(*self.command, "--force", status=1,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
            self.assertIn("File too large", done.stderr)
            self.assertEqual(self.output.read_bytes(), before)
            self.assertEqual(list(self.folder.glob("*.tmp")), [])
        self.assertIn("Resuming after 4", self.cli(*self.command, "--resume").stderr)

    def test_a_full_disk_is_named_and_can_be_resumed(self):
        (self.folder / "disk").mkdir()
        if subprocess.run(["unshare", "-rm", "mount", "-t", "tmpfs", "none", self.folder / "disk"],
                          capture_output=True).returncode != 0:
            self.skipTest("cannot mount a small file system")
        script = """mount -t tmpfs -o size=32k none disk
            "$0" run sweep.yaml -o disk/out.h5; echo "status $?"
            mount -o remount,size=9m disk
            "$0" run sweep.yaml -o disk/out.h5 --resume && cp disk/out.h5 ."""
        done = subprocess.run(["unshare", "-rm", "sh", "-c", script, PROGRAM], cwd=self.folder,
                              capture_output=True, text=True)
        self.assertIn("status 1", done.stdout)
        self.assertRegex(done.stderr, "(?s)No space left on device.*Resuming after [1-9]")
        self.assert_complete()

    def test_an_unwritable_output_is_found_before_the_sweep(self):
        for path, status in (("sweep.yaml/out.h5", 1), ("/proc/out.h5", 1), ("/dev/null", 2)):
            done = self.cli("run", "sweep.yaml", "-o", path, status=status)
            self.assertNotIn("cases", done.stderr)
