"""Figures, tables and numbers for a paper, through pdflatex; and the tutorial, command by command."""

import os
import re
import shutil
import subprocess

from harness import MEASURED, ROOT, Test

STUDY = [MEASURED / "matmul.h5", MEASURED / "vector_add.h5"]
# The text block of ACM's sigconf, whose class needs far more of TeX Live than IEEE's.
CLASSES = {"IEEEtran.cls": r"\documentclass[conference]{IEEEtran}",
           "geometry.sty": r"\documentclass[twocolumn]{article}\usepackage[textwidth=506pt,textheight=626pt,columnsep=24pt]{geometry}\usepackage{times}"}
ODD = r"a_b & 100% {$x$} #1 \relax ~ é"


class Manuscript(Test):
    def compile(self, body, start=CLASSES["geometry.sty"], status=0):
        """Returns the log."""
        self.need_program("pdflatex")
        self.write("paper.tex", start + r"\usepackage[T1]{fontenc}\usepackage{array,booktabs,graphicx}\graphicspath{{figures/}}"
                   + "\n\\begin{document}\n" + body + "\n\\end{document}\n")
        done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"], cwd=self.folder,
                              capture_output=True, text=True, errors="replace", env={**os.environ, "max_print_line": "1000"})
        self.assertEqual(done.returncode, status, done.stdout[-2000:])
        return done.stdout

    def floats(self, *words):
        return self.cli("report", *words, "--format", "floats").stdout

    def test_every_float_fits_the_page(self):
        self.need_gnuplot()
        self.need_program("kpsewhich")
        self.cli("plot", *STUDY, "--bare", "--format", "pdf", "--kind", "overview", "-o", "figures")
        self.cli("plot", STUDY[0], "--bare", "--format", "pdf", "--kind", "speedup", "--columns", 2, "-o", "figures")
        parts = [r"\input{figures/overview}\input{figures/speedup}", self.floats(*STUDY), self.floats(*STUDY, "--summary"),
                 self.floats(MEASURED / "blocks.h5", "--section", "best")]
        parts += [self.floats(STUDY[0], "--section", name) for name in (
            "breakeven", "speedup", "throughput", "payoff", "cases", "hardware", "ceilings", "methods", "environment")]
        for needed, start in CLASSES.items():
            if subprocess.run(["kpsewhich", needed], capture_output=True).returncode == 0:
                log = self.compile(r"\renewcommand{\resizebox}[3]{\typeout{Shrunk}}"
                                   + "".join(part + "\nText.\\clearpage\n" for part in parts), start)
                self.assertEqual(re.findall(r"Shrunk|Overfull \\[hv]box.*|Float too large.*|.*multiply defined", log), [], needed)
        for rows in re.findall(r"(?s)\\midrule\n(.*?)\\bottomrule", "".join(parts)):
            self.assertEqual(len(rows.splitlines()), len(set(rows.splitlines())))

    def test_a_whole_report_fits_its_pages_and_keeps_marks_beside_numbers(self):
        self.need_program("pdflatex")
        cases = self.cli("report", STUDY[0], "--format", "latex", "--section", "cases").stdout
        self.assertEqual(cases.count(r"\begin{longtable}"), 1)
        start, body = self.cli("report", *STUDY, "--format", "latex").stdout.split(r"\begin{document}")
        self.assertNotIn("Overfull", self.compile(body, start))

    def test_an_interval_stands_below_its_number(self):
        ((speedup, interval), *_) = re.findall(r"\| ([\d.]+x) (\(.*?\))", self.cli("report", *STUDY, "--format", "markdown", "--section", "overview").stdout)
        self.assertIn(speedup + r"\\" + interval, self.floats(*STUDY))

    def test_a_case_has_one_row_for_all_its_transfers(self):
        rows = re.findall(r"(?m)^4096 & cublas & .*", self.floats(STUDY[0], "--section", "cases"))
        self.assertEqual(len(rows), 1)
        self.assertEqual(len(re.findall(r"\d ms", rows[0])), 3)

    def test_a_bare_figure_leaves_its_words_to_the_caption(self):
        self.need_gnuplot()
        for folder, options in (("whole", []), ("bare", ["--bare"]), ("wide", ["--bare", "--columns", 2])):
            self.cli("plot", STUDY[1], "--kind", "time", "--format", "svg", "-o", folder, *options)
        whole, bare, wide = ((self.folder / folder / "time.svg").read_text() for folder in ("whole", "bare", "wide"))
        for words in ("Vector add", "Time of one call", "95% intervals", "H100"):
            self.assertIn(words, whole)
            self.assertNotIn(words, bare)
            self.assertIn(words, (self.folder / "bare/time.txt").read_text())
        self.assertEqual([re.search(r'viewBox="0 0 (\d+)', image)[1] for image in (bare, wide)], ["246", "506"])
        self.assertIn(r"\begin{figure*}", (self.folder / "wide/time.tex").read_text())

    def test_macros_have_the_numbers_and_a_missing_one_stops_latex(self):
        self.write("numbers.tex", self.cli("report", *STUDY, "--format", "macros").stdout)
        (case,) = [r for r in self.rows(STUDY[1]) if (r["variant"], r["size"], r["transfers"]) == ("cuda_tuned", "268435456", "pinned")]
        log = self.compile(r"\input{numbers}x\typeout{[[\bevalue{vector_add/cuda_tuned/268435456/speedup-pinned}, \bevalue{matmul/threads}]]}")
        self.assertIn(f"[[{float(case['speedup_total']):.3f}, 16]]", log)
        self.assertIn("no value matmul/absent", self.compile(r"\input{numbers}\bevalue{matmul/absent}", status=1))
        keys = re.findall(r"(?m)^\\bedefine\{(.*?)\}", (self.folder / "numbers.tex").read_text())
        self.assertEqual(len(keys), len(set(keys)))

    def test_labels_are_honoured_and_users_text_stays_text(self):
        self.need_gnuplot()
        self.write("mine.c", "void mine(float *a, float *b, float *c, int n) { for (int i = 0; i < n; i++) c[i] = a[i] + b[i]; }")
        self.measure(workload="vector_add", title=ODD, sizes=[8, 16], claims={"name": ODD, "variant": ODD, "over": "serial", "at_most": 1e9},
                     variants=[{"name": "serial", "label": "One core"}, {"name": ODD, "source": "mine.c", "entry": "mine", "threads": 1}])
        self.cli("plot", "out.h5", "--bare", "--format", "pdf", "--kind", "time", "-o", "figures")
        tables = self.floats("out.h5", "--section", "throughput") + self.floats("out.h5", "--section", "claims")
        self.assertIn("One core", tables)
        self.assertNotIn("serial", tables)
        self.compile(self.cli("report", "out.h5", "--format", "macros").stdout + tables + r"""\input{figures/time}
            \bevalue{sweep/a_b=20=26=20100=25=20=7B=24x=24=7D=20=231=20=5Crelax=20=7E=20=C3=A9/8/time}""")


class Tutorial(Test):
    def test_the_installed_program_does_every_command_outside_the_checkout(self):
        for program in ("pdflatex", "c++"):
            self.need_program(program)
        self.need_gnuplot()
        prefix = self.install()
        shutil.copytree(ROOT / "examples", prefix / "share/breakeven/examples")
        page = (ROOT / "docs/tutorial.md").read_text()
        script = "\n".join(re.findall(r"(?s)```sh\n(.*?)```", page))
        done = subprocess.run(["sh", "-e", "-c", script], cwd=self.folder, capture_output=True, text=True, errors="replace",
                              env={**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}"}, stdin=subprocess.DEVNULL)
        self.assertEqual(done.returncode, 0, done.stdout[-2000:] + done.stderr)
        self.assertGreater((self.folder / "reduction/paper.pdf").stat().st_size, 10000)
        self.assertNotIn("undefined", (self.folder / "reduction/paper.log").read_text(errors="replace"))
