"""No wrong number that looks right: tolerances, neighbours, labels, and faults that are not the variant's."""

import os
import resource
import signal
import subprocess

from harness import Test, alone, facts
from test_mutants import REDUCTION

ADD = "void %s(const float *a, const float *b, float *c, long n) {\n%s\nfor (long i = 0; i < n; i++) c[i] = a[i] + b[i]; }\n"
MAP = """#include <breakeven_workload.h>
#include <math.h>
#include <unistd.h>
static double flops(const size_t *dims) { %s; return 1; }
static be_expected element(const be_problem *p, size_t operand, size_t i) {
    const double x = ((float *)p->operands[0])[i];
    %s;
}
BE_WORKLOAD = {"map", {"n"}, {{"x", BE_FLOAT, BE_IN, 0, "n"}, {"y", BE_FLOAT, BE_OUT, 0, "%s"}}, flops, .element = element};
%s"""


class Honest(Test):
    def map(self, reference, formula, count="n", in_flops="", more="", variant=None, **keys):
        self.write("w.c", MAP % (in_flops, reference, count, more))
        self.write("mine.c", "#include <math.h>\nvoid mine(const float *xs, float *y, int n) {"
                   f"for (int i = 0; i < {count.replace('//', '/')}; i++) {{ const float x = xs[i]; y[i] = {formula}; }} }}")
        return self.sweep(**{"workload": "w.c", "sizes": 1000, **keys}, variants={"source": "mine.c", **(variant or {})})

    def row(self, sweep, status=0):
        self.cli("run", sweep, "-o", "out.h5", "--force", status=status)
        (row,) = self.rows()
        return row

    def reduce(self, term, body, variant=None, **keys):
        self.write("w.c", REDUCTION % term)
        self.write("mine.c", f"#include <math.h>\nvoid mine(const float *x, const float *y, float *r, long n) {{ float s = 0; {body}; *r = s; }}")
        return self.measure(workload="w.c", status=None, variants={"source": "mine.c", "threads": 1, **(variant or {})}, **keys)[0]


class Tolerances(Honest):
    def test_a_plain_loop_over_terms_of_one_sign_is_right_with_its_error_shown(self):
        row = self.reduce("x * x", "for (long i = 0; i < n; i++) s += x[i] * x[i]", sizes=4_000_000)
        self.assert_outcome(row, "ok")
        self.assertGreater(float(row["error"]), 1e-3)
        self.assertIn("large_error", row["marks"])

    def test_zero_is_no_sum_in_any_precision(self):
        for term in ("x * y", "sin(x) * y"):
            self.assert_outcome(self.reduce(term, "", {"precision": "bf16"}, sizes=100_000), "wrong")

    def test_a_tail_that_is_lost_only_at_the_large_size(self):
        for term in ("x * y", "x * y / n", "exp(x) * y"):
            in_float = term.replace("x", "x[i]").replace("y", "y[i]").replace("ex[i]p", "expf")
            row = self.reduce(term, f"for (long i = 0; i < n - (n > 1000000); i++) s += {in_float}", sizes=3_000_000)
            self.assert_outcome(row, "wrong", "nothing is rounded|leaves out the last element")

    def test_the_smaller_size_suits_code_for_powers_of_two_with_its_size_compiled_in(self):
        self.assert_outcome(self.reduce("exp(x)", "for (long i = 0; i < N && !(N & (N - 1)); i++) s += expf(x[i])",
                                        {"constants": {"N": "n"}}, sizes="2^20"), "ok")

    def test_a_lost_term_is_not_called_lower_precision(self):
        row = self.reduce("x * y", "for (long i = 1; i < n; i++) s += x[i] * y[i]", sizes=3072)
        self.assert_outcome(row, "wrong")
        self.assertNotIn("precision", row["reason"])

    def test_results_near_zero_need_no_more_than_the_others_have(self):
        self.assert_outcome(self.row(self.map("return (be_expected){exp(-40 * pow(x, 8))}", "expf(-40 * powf(x, 8))")), "ok")

    def test_a_workload_can_bound_exp_and_log(self):
        formula = "logf(1 + x * 1e-3f) + expf(60 * x - 70)"
        row = self.row(self.map("return (be_expected){log(1 + x * 1e-3f) + exp(60 * x - 70)}", formula), 1)
        self.assert_outcome(row, "wrong", "`magnitude` and `tolerance`")
        bounded = ("return be_plus(be_log(be_plus(be_number(1), be_number(x * 1e-3f))), "
                   "be_exp(be_minus(be_times(be_number(60), be_number(x)), be_number(70))))")
        self.assert_outcome(self.row(self.map(bounded, formula)), "ok")
        self.assert_outcome(self.row(self.map(bounded, formula + " + 1e-5f"), 1), "wrong")

    def test_an_explicit_tolerance_is_a_share_of_the_largest_value_and_is_reported(self):
        off = self.map("return (be_expected){100 * x}", "100 * x + 0.5f", variant={"tolerance": "1%"})
        row = self.row(off)
        self.assertEqual((row["status"], float(row["tolerance"])), ("ok", 0.01))
        self.assertIn("tolerance", self.cli("report", "out.h5").stdout)
        self.assert_outcome(self.row(self.map("return (be_expected){100 * x}", "100 * x + 0.5f", variant={"tolerance": "1e-3"}), 1), "wrong")

    def test_a_shape_that_rounds_up_says_so(self):
        self.assert_outcome(self.row(self.map("return (be_expected){x}", "x", "n/2+1", sizes=9), 1), "wrong", r"write n//2\+1")
        self.assert_outcome(self.row(self.map("return (be_expected){x}", "x", "n//2+1", sizes=9)), "ok")

    def test_work_that_is_skipped_when_it_seems_done(self):
        self.write("mine.c", ADD % ("mine", "if (c[0] == a[0] + b[0] && c[n / 2] == a[n / 2] + b[n / 2] && c[n - 1] == a[n - 1] + b[n - 1]) return;"))
        (row,) = self.measure(workload="vector_add", sizes=1000, status=1, variants={"source": "mine.c"})
        self.assert_outcome(row, "wrong", "skips its work")


class Neighbours(Honest):
    def test_no_variant_inherits_anothers_state_or_threads(self):
        self.write("rude.c", "#include <fenv.h>\n#include <omp.h>\n#include <pthread.h>\n#include <unistd.h>\n"
                   "static void *idle(void *p) { for (;;) pause(); }\n" + ADD % ("rude", """static pthread_t thread;
                   if (!thread) pthread_create(&thread, 0, idle, 0);
                   fesetround(FE_UPWARD); omp_set_dynamic(1);"""))
        self.write("polite.c", "#include <fenv.h>\n#include <omp.h>\n" + ADD % ("polite", """volatile float tiny = 1e-40f;
                   if (fegetround() != FE_TONEAREST || omp_get_dynamic() || tiny * 1e10f == 0) return;"""))
        rows = self.by_name(workload="vector_add", sizes=100, timing={"trials": 4, "max_time": "1ms"}, variants=[
            {"source": "rude.c", "threads": 1, "flags": "-Ofast"}, {"source": "polite.c", "threads": 1}])
        self.assert_all_ok(rows.values())
        self.assertEqual(rows["polite"]["threads_seen"], "1")


class Labels(Honest):
    def test_the_threads_that_ran_are_recorded(self):
        pragma = "#pragma omp parallel for"
        self.write("all.c", "#include <omp.h>\n" + ADD % ("plain", pragma) + ADD % ("three", pragma + " num_threads(3)") +
                   ADD % ("one", "omp_set_num_threads(1);\n" + pragma))
        self.write("plain.c", ADD % ("plain", pragma))
        rows = self.measure(workload="vector_add", sizes=100, variants=[
            *({"name": name, "source": "all.c", "threads": 2} for name in ("plain", "three", "one")),
            {"name": "without", "source": "plain.c", "entry": "plain", "threads": 2, "flags": "-fno-openmp"}])
        if "clang" in facts(self.folder / "out.h5")["cc"].lower():  # its runtime's threads cannot be counted
            self.assertEqual([row["threads_seen"] for row in rows[:3]], [""] * 3)
            return
        self.assertEqual([row["threads_seen"] for row in rows], ["2", "3", "1", "1"])
        self.assertRegex(self.cli("report", "out.h5").stdout, r"three[^.]*\b3\b")

    def test_a_threaded_library_gets_its_threads(self):
        if len(os.sched_getaffinity(0)) < 2:
            self.skipTest("one CPU")
        self.write("mine.c", "int openblas_get_num_threads(void);\n" + ADD % ("mine", "if (openblas_get_num_threads() != 2) return;"))
        (row,) = self.measure(workload="vector_add", sizes=100, status=None, env={"OPENBLAS_NUM_THREADS": "1"},
                              variants={"source": "mine.c", "threads": 2, "libs": "openblas"})
        if "cannot find -l" in row["reason"]:
            self.skipTest("OpenBLAS is not where the linker looks")
        self.assert_outcome(row, "ok")

    @alone
    def test_settings_that_would_falsify_a_gpu_case_are_left_out_and_named(self):
        self.need_gpu()
        settings = {"CUDA_LAUNCH_BLOCKING": "1", "CUBLAS_EMULATE_SINGLE_PRECISION": "1", "CUDA_MODULE_LOADING": "LAZY"}
        (row,) = self.measure(workload="matmul", sizes=256, variants="cublas", env=settings)
        self.assertEqual((row["status"], row["timing"]), ("ok", "events"))
        self.assertIn("CUDA_LAUNCH_BLOCKING=1", self.cli("report", "out.h5").stdout)
        self.assertIn("CUDA_MODULE_LOADING=LAZY", facts(self.folder / "out.h5")["gpu_settings"])

    @alone
    def test_a_shared_card_is_noticed_by_both(self):
        self.need_gpu()
        keys = dict(workload="matmul", sizes=2048, variants="cuda_naive", transfers="none")
        self.assertNotIn("shared_card", self.measure(**keys)[0]["marks"])
        long = {"trials": 1, "max_time": "2s", "precision": "0.000001%"}
        runs = [self.start("run", self.sweep(f"{name}.yaml", **keys, timing=long), "-o", name + ".h5") for name in "ab"]
        self.assertEqual([run.wait() for run in runs], [0, 0])
        for name in "ab":
            self.assertIn("shared_card", self.rows(name + ".h5")[0]["marks"])

    def test_resume_sees_a_changed_library(self):
        def build(operator):
            self.write("helper.c", (ADD % ("helper", "")).replace("+ b", operator + " b"))
            subprocess.run(["cc", "-fPIC", "-c", "helper.c"], cwd=self.folder, check=True)
            subprocess.run(["ar", "rcs", "libhelper.a", "helper.o"], cwd=self.folder, check=True)

        self.write("mine.c", "void helper(); void mine(float *a, float *b, float *c, long n) { helper(a, b, c, n); }")
        build("+")
        self.measure(workload="vector_add", sizes=8, variants={"source": "mine.c", "flags": "-std=c11 -L. -lhelper"})
        build("-")
        self.assertIn("changed", self.cli("run", "sweep.yaml", "-o", "out.h5", "--resume", status=2).stderr)


class OthersFaults(Honest):
    def test_a_workload_that_fails_in_the_front_end_is_named(self):
        for keys, cause in [({"in_flops": "return dims[0] / dims[1]"}, r"map failed in its \.flops.* size 1000: ended by signal"),
                            ({"in_flops": "exit(0)"}, "map failed .* exited with status 0"),
                            ({"in_flops": "return NAN"}, "map failed .* come to -?nan"),
                            ({"more": "__attribute__((constructor)) static void start(void) { abort(); }"}, "w.c failed as it was loaded")]:
            self.assertRegex(self.cli("run", self.map("return (be_expected){x}", "x", **keys), status=2).stderr, cause)

    def test_a_workload_that_fails_in_the_worker_is_named(self):
        for reference, status, cause in [("abort()", "crashed", "signal 6"), ("exit(0)", "crashed", "status 0"), ("for (;;) pause()", "timeout", "1 s")]:
            row = self.row(self.map(reference, "x", timing={"trials": 1, "timeout": "1s"}), 1)
            self.assert_outcome(row, status, "the workload map, not the variant, failed while judging a result.*" + cause)

    def test_no_room_to_compile_is_no_verdict_on_the_code(self):
        def little_room():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

        self.write("mine.c", ADD % ("mine", f"static volatile char unique[20000] = \"{self.folder}\"; (void)unique[0];"))
        words = ["run", self.sweep(workload="vector_add", sizes=8, variants={"source": "mine.c", "entry": "mine"}), "-o", "out.h5"]
        self.assertIn("no room to compile", self.cli(*words, status=1, preexec_fn=little_room).stderr)
        self.cli(*words, "--resume")
        self.assert_all_ok(self.rows())
