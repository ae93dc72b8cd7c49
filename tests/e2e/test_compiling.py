"""What is compiled is what the sweep lists, as its own compiler would take it."""

import re
import shutil
import subprocess

import h5py

from harness import ROOT, Test

ADD = """#include "op.h"
void add(const float *a, const float *b, float *c, long n) { while (n--) c[n] = OP(a[n], b[n]); }
"""
SUBROUTINE = """subroutine add(a, b, c, n) bind(C)
  use iso_c_binding
  {uses}
  integer(c_size_t), value :: n
  real({kind}) :: a(n), b(n), c(n)
  {body}
end subroutine
"""


def subroutine(body, uses="", kind="c_float"):
    return SUBROUTINE.format(body=body, uses=uses, kind=kind)


class Adding(Test):
    def add(self, *variants, **keys):
        return self.measure(workload="vector_add", sizes=100, **keys, variants=[
            {"name": f"v{i}", "entry": "add", **variant} for i, variant in enumerate(variants)])


class Compiling(Adding):
    def setUp(self):
        super().setUp()
        self.write("add.c", ADD)
        self.write("my headers/op.h", "#define OP(a, b) ((a) + (b))\n")

    def test_quotes_work_as_in_a_shell_wherever_flags_are_given(self):
        self.write("text.c", ADD + '_Static_assert(sizeof TEXT == sizeof "$a \\\\b", "");')
        self.write("my tools/cc", '#!/bin/sh\nexec cc "$@"\n').chmod(0o755)
        lines = ['-I"my headers"', "-O1  -I 'my headers'", r"-Imy\ headers", ["-Imy headers"]]
        self.assert_all_ok(self.add(
            *({"source": "add.c", "flags": line} for line in lines),
            {"source": "text.c", "flags": r"""-I'my head'ers -DTEXT='"$a \\b"'""", "libs": "'m'"},
            {"source": "add.c", "compiler": "'my tools/cc' -I\"my headers\""}))
        self.assert_all_ok(self.add({"source": "add.c"}, env={"CC": "cc -I'my headers'"}))
        self.cli("check", "add.c", "--workload", "vector_add", "--sizes", 5, "--threads", 1, "--flags", "-I'my headers'")
        sweep = self.sweep(workload="vector_add", sizes=1, variants={"source": "add.c", "flags": '-I"my headers'})
        self.assertIn("sweep.yaml:1: flags: a quote is not closed", self.cli("run", sweep, status=2).stderr)

    def test_a_quoted_flag_gets_through_nvcc(self):
        self.need_nvcc()
        self.write("add.cu", ADD + "const char (&text)[4] = TEXT;")
        flags = """-I"my headers" -DTEXT='"a b"' """
        row, _ = self.measure(workload="vector_add", sizes=8, env={"CUDA_VISIBLE_DEVICES": ""},
                              variants=[{"source": "add.cu", "entry": "add", "flags": flags}, "serial"])
        self.assert_outcome(row, "skipped", "no GPU")

    def test_a_cache_that_is_mounted_noexec_is_named(self):
        mounted = ["unshare", "-rm", "sh", "-c", 'mkdir -p cache && mount -t tmpfs -o noexec none cache && "$@"', "sh"]
        if not shutil.which("unshare") or subprocess.run([*mounted, "true"], cwd=self.folder, capture_output=True).returncode:
            self.skipTest("cannot mount a file system")
        for workload in ("vector_add", ROOT / "examples/fortran/axpy.c"):
            done = self.cli("check", "add.c", "--workload", workload, "--flags", "-I'my headers'", status=None,
                            before=mounted, env={"XDG_CACHE_HOME": "cache"})
            self.assertNotEqual(done.returncode, 0)
            self.assertRegex(" ".join((done.stdout + done.stderr).split()), "mounted noexec; set XDG_CACHE_HOME")

    def test_gpu_code_with_neither_card_nor_compiler_names_both(self):
        self.write("host-gcc", '#!/bin/sh\ncase $1 in -print-prog-name=*) exit ;; esac\nexec cc "$@"\n').chmod(0o755)
        rows = self.measure(workload="vector_add", sizes=8, env={"CUDA_VISIBLE_DEVICES": "", "CXX": "./host-gcc"}, variants=[
            {"source": self.write("add.cpp", ADD), "device": "gpu", "flags": ["-Imy headers"], "define": {"A": [1, 2]}}, "serial"])
        self.assertRegex(self.last.stderr, "add was not compiled: .*(gcc-offload-nvptx|by clang)")
        for row in rows[:2]:
            self.assert_outcome(row, "skipped", "(no GPU|without CUDA).*; also, .*(gcc-offload-nvptx|by clang)")


class Fortran(Adding):
    def setUp(self):
        super().setUp()
        self.need_program("gfortran")

    def write_modules(self, weight):
        self.write("low.f90", f"module low\nreal, parameter :: base = {weight}\nend module\n")
        self.write("high.f90", "module high\nuse low\nreal, parameter :: weight = base\nend module\n")

    def test_the_listed_sources_decide_and_not_what_an_earlier_build_left(self):
        self.write("add.f90", subroutine("c = a + weight * b", "use high"))
        listed = ["low.f90", "high.f90", "add.f90"]
        for old, new, statuses in ((1.0, 3.0, ["wrong"] * 3 + ["ok"]), (3.0, 1.0, ["ok"] * 3 + ["wrong"])):
            self.write_modules(old)
            for folder in (".", "mods"):
                (self.folder / folder).mkdir(exist_ok=True)
                subprocess.run(["gfortran", "-fsyntax-only", "-J", folder, *listed], cwd=self.folder, check=True)
            left = {path: path.read_bytes() for path in self.folder.rglob("*.mod")}
            self.write_modules(new)
            rows = self.add({"source": listed}, {"source": listed[::-1]}, {"source": listed, "flags": "-Imods -J mods"},
                            {"source": "add.f90"}, status=1)
            self.assertEqual([row["status"] for row in rows], statuses, self.last.stderr)
            self.assertEqual({path: path.read_bytes() for path in self.folder.rglob("*.mod")}, left)

    def test_paths_among_the_flags_are_still_relative_to_the_sweep(self):
        self.write("up/src/add.F90", subroutine('\n#include "sum.h"\ninclude "none.inc"'))
        self.write("up/my headers/sum.h", "c = a + b\n")
        self.write("other/none.inc", "continue\n")
        self.write("up/fc", '#!/bin/sh\nexec gfortran "$@"\n').chmod(0o755)
        variant = {"source": "src/add.F90", "compiler": "env A=/b ./fc", "flags": "-I'my headers' -I ../other"}
        self.cli("run", self.sweep("up/sweep.yaml", workload="vector_add", sizes=9, variants=variant), "-o", "out.h5")
        self.assert_all_ok(self.rows())
        with h5py.File(self.folder / "out.h5") as file:
            self.assertEqual(list(file["sources"]["name"]), [b"my headers/sum.h", b"src/add.F90"])

    def test_comments_and_strings_are_not_taken_for_c(self):
        bodies = ["c = a ! reads data/*.bin\nc = c + b\n! and */ more", "c = a ! from C:\\\nc = c + b",
                  "c = a + b * (len('\\' // '&\n&/*x*/') - 5)"]
        for i, body in enumerate(bodies):
            self.write(f"plain{i}.f90", subroutine(body))
        self.write("fixed.f", re.sub("(?m)^", " " * 6, subroutine("c = a\nCOMMENT\nc = c + b")).replace(" " * 6 + "COMMENT", "C /* \\"))
        self.write("macros.f90", subroutine("! */*.bin \\\r\n#if SIGN > 0 && \\\r\n ON\r\nc = a + SIGN * b\r\n#endif", kind="BE_REAL_BYTES"))
        for name in ("meant.F90", "meant.f90"):
            self.write(name, subroutine("c = a /* as in C */ \\\n + b"))
        self.assert_all_ok(self.add(
            *({"source": f"plain{i}.f90"} for i in range(len(bodies))), {"source": "fixed.f"},
            {"source": "macros.f90", "define": {"SIGN": 1}, "flags": "-DON"},
            {"source": "meant.F90"}, {"source": "meant.f90", "flags": "-cpp"}))
        self.write("broken.f90", subroutine("! /*\nc = a +"))
        self.assert_outcome(self.add({"source": "broken.f90"}, status=1)[0], "error", r"^broken\.f90:7:")

    def test_another_compiler_is_refused_by_name(self):
        self.write("add.f90", subroutine("c = a + b"))
        for name, version in (("flang", "Debian flang-new version 19.1.7"), ("nvfortran", "\nNVIDIA Compilers and Tools")):
            other = self.write(name, f"#!/bin/sh\necho '{version}'\n")
            other.chmod(0o755)
            for row in self.add({"source": "add.f90"}, {"source": "add.f90", "device": "gpu", "compiler": other},
                                env={"FC": str(other)}, status=1):
                self.assert_outcome(row, "error", f"{name} is not supported: Fortran sources need gfortran")
        self.assertRegex(self.cli("doctor", env={"FC": str(other)}, status=None).stdout, "missing +Fortran")
