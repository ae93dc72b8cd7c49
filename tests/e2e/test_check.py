"""`breakeven check` passes right code, and for wrong code names only what it has tested."""

import re
import shlex
import shutil

from harness import BUILD, CODE, ROOT, Test, alone

MATMUL = ("--workload", "matmul")
ADD = ("--workload", "vector_add")
DOT = ("--workload", ROOT / "examples/dot/dot.c")
BLAS_ARGS = ("--args", "m,n,k,1.0,a,b,0.0,c")


class CheckTest(Test):
    def passes(self, *words):
        done = self.cli("check", *words)
        self.assertNotRegex(done.stdout + done.stderr, r"wrong|error|crashed|Cause|Hint")
        return done.stdout

    def fails(self, *words, causes=(), says=(), options=None):
        """It names just these causes, and promises just these options, with which it does pass."""
        out = self.cli("check", *words, status=1).stdout
        named = re.findall(r"(?m)^Cause: (.*)", out)
        self.assertEqual(len(named), len(causes), out)
        for line, cause in zip(named, causes):
            self.assertRegex(line, cause, out)
        for pattern in says:
            self.assertRegex(out, pattern)
        self.assertEqual(re.findall(r"(?m)^It passes .*if you add: (.*)", out), [options] if options else [], out)
        return self.passes(*words, *shlex.split(options)) if options else out


def add(entry, ending=".c"):
    return (CODE / f"add{ending}", *ADD, "--entry", entry)


def multiply(entry, ending=".c"):
    return (CODE / f"multiply{ending}", *MATMUL, "--entry", entry, *(["--threads", "1"] if ending == ".c" else []))


def learner(entry):
    return (CODE / "learner.cu", *MATMUL, "--entry", entry)


class OnTheCpu(CheckTest):
    def matmul(self, parameters, body):
        source = self.write("mine.c", f"""void mine({parameters}) {{
            for (int i = 0; i < m; i++) for (int j = 0; j < n; j++) {{ {body} }} }}""")
        return (source, *MATMUL, "--threads", "1")

    def test_code_for_powers_of_two(self):
        source = self.write("mine.c", """void mine(float *a, float *b, float *c, long n) {
            for (long i = 0; i < n; i++) c[i] = a[i] + b[(i + n) & (n - 1)]; }""")
        out = self.fails(source, *ADD, "--threads", "1", causes=["right only for powers of two in n"], options="--powers-of-two n")
        self.assertIn("passed for powers of two in n", out)
        self.assertIn("'m' is not a dimension", self.cli("check", source, *ADD, "--powers-of-two", "m", status=2).stderr)

    def test_code_that_is_merely_slow_passes_on_the_sizes_that_it_finishes(self):
        source = self.write("mine.c", """#include <unistd.h>
            void mine(float *a, float *b, float *c, long n) {
            if (n > 50000) sleep(20);
            for (long i = 0; i < n; i++) c[i] = a[i] + b[i]; }""")
        self.assertRegex(self.passes(source, *ADD), r"(?s)threads=3: 6 of 6 sizes right.*passed.*At 100003 it was not checked")

    def test_right_code_passes(self):
        self.assertIn("-O0: 7 of 7 sizes right", self.passes(*add("right")))
        self.passes(*multiply("like_blas"), "--args", "m, n, k, 1.0, a, b, 0.0, c", "--reads-output", "--sizes", "35x79x19")
        examples = ROOT / "examples"
        self.passes(examples / "stencil/openmp.c", "--workload", examples / "stencil/stencil.c")
        self.passes(examples / "sort/std_sort.cpp", "--workload", examples / "sort/keys.c", "--data", "uniform,sorted",
                    "--threads", "1")
        self.passes(examples / "bfs/queue.c", "--workload", examples / "bfs/graph.c", "--workspace", "4*n", "--threads", "1",
                    "--data", f"random,{examples}/bfs/ring.txt", "--args", "starts,targets,distances,workspace")

    def test_rules_for_sizes(self):
        verdict = self.fails(*add("no_bounds"), causes=["only for multiples of 256"], says=["Hint: .*no bounds check"],
                             options="--multiples 256")
        self.assertIn("passed for multiples of 256.", verdict)
        self.fails(*multiply("whole_tiles"), causes=["only for multiples of 16 in k"], options="--multiples k=16")
        self.fails(*multiply("swaps_pitch"), causes=["only for square sizes"], options="--square")
        self.fails(*add("whole_blocks"), "--multiples", "128", causes=["multiples of 256"], options="--multiples 256")
        self.assertIn("1 of 1 sizes", self.passes(*add("whole_blocks"), "--multiples", "256", "--sizes", "512,100"))
        self.assertIn("not checked", self.cli("check", *add("right"), "--multiples", "8", "--sizes", "7", status=1).stderr)

    def test_a_fault_at_tiny_sizes_is_no_rule(self):
        self.write("mine.c", "void mine(float *a, float *b, float *c, int n) { for (int i = 0; n > 1 && i < n; i++) c[i] = a[i] + b[i]; }")
        self.fails("mine.c", *ADD, says=["Seen: of 7 sizes, it is wrong only at 1[.]"])

    def test_a_fault_at_large_sizes(self):
        self.write("mine.c", "void mine(float *a, float *b, float *c, int n) { for (int i = 0; i < n && i < 1 << 17; i++) c[i] = a[i] + b[i]; }")
        self.fails("mine.c", *ADD, says=["Seen: it is right at every small size"])

    def test_code_with_one_size_is_checked_on_squares(self):
        self.write("mine.c", """void mine(float *a, float *b, float *c, int n) {
            for (int i = 0; i < n * n; i++) { c[i] = 0; for (int p = 0; p < n; p++) c[i] += a[i / n * n + p] * b[p * n + i % n]; } }""")
        verdict = self.fails("mine.c", *MATMUL, "--threads", "1", causes=["arguments as a, b, c, n"], options="--args a,b,c,n")
        self.assertIn("passed for square sizes.\nIt is not told every dimension", verdict)
        self.cli("check", "mine.c", *MATMUL, "--args", "a,b,c,n", "--sizes", "8x8x9", status=1)

    def test_one_dimension_that_is_a_side_gets_sizes_that_fit(self):
        square = (ROOT / "examples/fortran/axpy.c").read_text().replace('.columns = "n"', '.rows = "n", .columns = "n"')
        self.write("square.c", square)
        self.write("mine.c", """void mine(const float *x, float *y, int n, float alpha) {
            for (long i = 0; i < (long)n * n; i++) y[i] += alpha * x[i]; }""")
        self.assertRegex(self.passes("mine.c", "--workload", "square.c", "--args", "x,y,n,alpha", "--threads", "1"),
                         r"(\d+) of \1 sizes right")

    def test_two_orders_and_a_sum_into_the_output(self):
        self.fails(*self.matmul("float *c, float *a, float *b, int m, int k, int n",
                                "for (int p = 0; p < k; p++) c[i * n + j] += a[i * k + p] * b[p * n + j];"),
                   causes=["arguments as c, a, b, m, k, n", "reads its output"], options="--args c,a,b,m,k,n --reads-output")

    def test_column_major_with_beta(self):
        self.fails(*self.matmul("int m, int n, int k, float alpha, float *a, float *b, float beta, float *c",
                                "float s = 0; for (int p = 0; p < k; p++) s += a[i + p * m] * b[p + j * k];"
                                "c[i + j * m] = alpha * s + beta * c[i + j * m];"), *BLAS_ARGS,
                   causes=["a, b, c as transposed .column-major", r"beta \* c"],
                   options="--args n,m,k,1.0,b,a,0.0,c --reads-output")

    def test_one_transposed_operand_has_no_option(self):
        self.fails(*multiply("transposes_b"), causes=["operand b as transposed"], says=["change its indices"])

    def test_a_descriptor_with_a_scalar_in_both_types(self):
        self.write("mine.c", """#include <breakeven_variant.h>
            static be_status run(const be_call *call) {
                be_real *x = call->operands[0], *y = call->operands[1];
                for (size_t i = 0; i < call->dims[0] / (32 / sizeof *x) * (32 / sizeof *x); i++) y[i] += call->scalars[0] * x[i];
                return BE_OK;
            }
            BE_VARIANT = {.info = {.any_real = true}, .run = run};""")
        self.fails("mine.c", "--workload", ROOT / "examples/fortran/axpy.c", "--type", "float,double", "--scalars", "alpha=3",
                   causes=["only for multiples of 8"], options="--multiples 8")

    def test_precision(self):
        self.fails(*multiply("in_tf32"), "--sizes", "33", causes=["lower precision"], options="--precision tf32")

    def test_a_lost_term_is_a_wrong_value(self):
        self.write("dot.c", """void dot(const double *x, const double *y, double *sum, int n) {
            *sum = 0; for (int i = 0; i < n - 1; i++) *sum += x[i] * y[i]; }""")
        self.assertNotRegex(self.fails("dot.c", *DOT, says=["wrong at 3072"]), "close|precision|tolerance")

    def test_tolerance(self):
        self.write("mine.c", "void mine(float *a, float *b, float *c, int n) { for (int i = 0; i < n; i++) c[i] = (a[i] + b[i]) * 1.0001f; }")
        self.passes("mine.c", *ADD, "--tolerance", "0.1%")
        self.cli("check", "mine.c", *ADD, "--tolerance", "1e-5", status=1)

    def test_no_cause_is_named_where_no_guess_passes(self):
        self.fails(*add("flickers"), says=["Seen: its results change between runs", "Hint: .*race"])
        self.fails(*add("overwrites"), says=["overwrote the input b"])
        self.fails(*add("null_write"), says=["crashed at", "Hint: .*out of range"])
        self.fails(*multiply("no_last_term"), says=["Seen: it is wrong at 13 of 13 sizes"])

    def test_variables_that_threads_share(self):
        loops = """void mine(const float *a, const float *b, float *c, int m, int n, int k) {
                int j, p; float sum;
            #pragma omp parallel for %s
                for (int i = 0; i < m; i++) for (j = 0; j < n; j++) {
                    for (sum = 0, p = 0; p < k; p++) sum += a[i * k + p] * b[p * n + j];
                    c[i * n + j] = sum;
                } }"""
        for name in ("mine.c", "mine.cpp"):
            self.fails(self.write(name, loops % ""), *MATMUL, "--threads", "3", causes=["race"], says=["shared variables"])
        self.passes(self.write("mine.c", loops % "private(j, p, sum)"), *MATMUL, "--threads", "3")

    def test_a_variable_that_fortran_threads_share(self):
        self.need_program("gfortran")
        self.write("mine.f90", """subroutine mine(a, b, c, m, n, k) bind(C)
              integer, value :: m, n, k
              real :: a(k, m), b(n, k), c(n, m), s
              !$omp parallel do
              do i = 1, m; do j = 1, n
                s = 0
                do l = 1, k; s = s + a(l, i) * b(j, l); end do
                c(j, i) = s
              end do; end do
            end subroutine""")
        self.fails("mine.f90", *MATMUL, "--threads", "3", causes=["race"], says=["shared variables"])

    def test_code_that_builds_only_with_optimisation_passes_and_says_so(self):
        self.write("mine.c", """inline float plus(float a, float b) { return a + b; }
            void mine(float *a, float *b, float *c, int n) { for (int i = 0; i < n; i++) c[i] = plus(a[i], b[i]); }""")
        self.assertIn("With -O0 it was not checked", self.passes("mine.c", *ADD))

    def test_a_workload_that_crashes_is_no_fault_of_the_code(self):
        text = (ROOT / "examples/dot/dot.c").read_text()
        self.write("work.c", re.sub(r"(double flops\(.*\{)", r"\1 if (dims[0] > 200) __builtin_trap();", text))
        done = self.cli("check", ROOT / "examples/dot/openmp.c", "--workload", "work.c", status=2)
        self.assertEqual(done.stdout, "")
        self.assertIn("failed in its .flops", done.stderr)

    def test_bad_usage(self):
        self.assertIn("--workload", self.cli("check", CODE / "add.c", status=2).stderr)
        self.assertIn("did you mean matmul", self.cli("check", CODE / "add.c", "--workload", "matmull", status=2).stderr)
        self.assertIn("cannot read gone.c", self.cli("check", "gone.c", *MATMUL, status=2).stderr)
        for words, message in [(("-D", "A=1,2", "-DA"), "'A' is given twice"), (("--threads", "1,0"), "threads must be at least 1"),
                               (("--grid", "n"), "unknown key 'grid' here"), (("--set", "thread=2"), "unknown key 'thread'; did")]:
            self.assertRegex(self.cli("check", *add("right"), *words, status=2).stderr, f"^breakeven: {message}")
        for rule in ("0", "x=4", "n=", "4,"):
            self.assertIn("--multiples", self.cli("check", *add("right"), "--multiples", rule, status=2).stderr)


class FirstMistakes(CheckTest):
    QUICKLY = (*ADD, "--sizes", "100", "--threads", "3")
    LOOP = "for (int i = 0; i < n; i++) c[i] = a[i] + b[i];"

    def function(self, name="vec_add", before="", real="float"):
        return f"void {name}({real} *a, {real} *b, {real} *c, int n) {{\n{before}\n{self.LOOP} }}\n"

    def test_the_only_function_is_the_entry(self):
        others = "static float twice(float x) { return 2 * x; }\nvoid begin(void) {}\nint main(void) { return twice(0); }\n"
        for name, text in [("lab1.c", self.function()), ("lab-1.c", self.function()), ("n.c", self.function()),
                           ("lab1.cpp", "struct S { void f(); }; void S::f() {} namespace lab { %s }" % self.function())]:
            self.assertIn(f"{name} passed", self.passes(self.write(name, text + others).name, *self.QUICKLY, "--setup", "begin"))

    def test_the_only_fortran_procedure_is_the_entry(self):
        self.need_program("gfortran")
        self.write("lab1.f90", """subroutine Vec_Add(a, b, c, n) bind(C) ! isn't named lab1
              integer, value :: n
              real :: a(n), b(n), c(n)
              c = a + b
            end subroutine""")
        self.passes("lab1.f90", *self.QUICKLY)

    def test_several_functions_are_listed(self):
        for name in ("lab1.c", "n.c", "n.cpp"):
            self.write(name, self.function("first") + self.function("second"))
            self.assertRegex(self.cli("check", name, *self.QUICKLY, status=1).stderr, "has no function .*It has: first, second")

    def test_directives_that_share_no_work(self):
        for directive, verdict in [("opm parallel for", "it ran on one thread: the compiler does not know `#pragma opm"),
                                   ("omp paralel for", "it ran on one thread: the compiler does not know"),
                                   ("omp for", "it ran on one thread: `#pragma omp for` in vec_add is outside"),
                                   ("omp parallel", "every thread did all the work: `#pragma omp parallel` in vec_add")]:
            said = self.passes(self.write("lab1.c", self.function(before=f"#pragma {directive}")), *self.QUICKLY)
            self.assertIn(f"gives right results, but {verdict}", said)
            self.assertNotIn("passed", said)

    def test_directives_that_do_share_it(self):
        self.write("lab1.c", "#include <omp.h>\n" + self.function("orphan", "#pragma omp for") +
                   self.function("nested", "#pragma omp parallel\n#pragma omp for") + """
            void calls(float *a, float *b, float *c, int n) {
            #pragma omp parallel
                for (int round = 0; round < 2; round++) orphan(a, b, c, n); }
            void by_hand(float *a, float *b, float *c, int n) {
            #pragma omp parallel
                for (int i = omp_get_thread_num(); i < n; i += omp_get_num_threads()) c[i] = a[i] + b[i]; }""")
        for entry in ("nested", "calls", "by_hand"):
            self.assertIn("lab1.c passed.", self.passes("lab1.c", *self.QUICKLY, "--entry", entry))

    def test_a_pointer_to_another_type(self):
        for name in ("lab1.c", "lab1.cpp"):
            said = self.cli("check", self.write(name, self.function(real="int")), *self.QUICKLY, status=1).stderr
            self.assertIn("vec_add has the parameter `int *a`, but the operand a holds float. Declare it as `float *`\n", said)


class SanitizersReports(CheckTest):
    """With a script for compute-sanitizer, on the stand-in GPU of tests/worker/host_gpu.c."""

    def setUp(self):
        super().setUp()
        shutil.copy(BUILD / "tests/worker-host-gpu", self.install() / "libexec/breakeven/worker-cuda")
        self.write("mine.c", """#include <breakeven_variant.h>
            static be_status run(const be_call *call) {
                float *a = call->operands[0], *b = call->operands[1], *c = call->operands[2];
                for (size_t i = 0; i < call->dims[0]; i++) c[i] = a[i] + b[i];
                return BE_OK;
            }
            BE_VARIANT = {.info = {.backend = BE_BACKEND_CUDA}, .run = run};""")

    def reporting(self, tool, *lines, starts=True):
        self.write("report", "".join(f"========= {line}\n" for line in lines))
        self.write("tool", f"""#!/bin/bash
            [ "$1" = --version ] && exit
            {'"${@: -2}"' if starts else ''}
            {{ [ "$2" = {tool} ] && cat report; echo "========= ERROR SUMMARY: 0 errors"; }} >"$4"
            """).chmod(0o755)
        return ("mine.c", *ADD, "--sanitizer", "./tool")

    def test_a_race_fails_and_a_warning_does_not(self):
        race = ("%s: Race reported between Write access at f(float *)+0x10 in tile.cuh:7",
                "    and Read access at f(float *)+0x20 in tile.cuh:9 [64 hazards]", "")
        self.fails(*self.reporting("racecheck", race[0] % "Error", *race[1:]),
                   causes=["a race .* a write at tile.cuh:7 and a read at tile.cuh:9"])
        self.assertIn("__syncwarp", self.passes(*self.reporting("racecheck", race[0] % "Warning", *race[1:])))

    def test_a_stray_read_fails(self):
        self.fails(*self.reporting("memcheck", "Invalid __global__ read of size 4 bytes", "    at f()+0x10 in tile.cuh:3", ""),
                   causes=["reads global memory out of bounds at tile.cuh:3"])

    def test_only_a_fault_on_the_card_suggests_an_index(self):
        right = (self.folder / "mine.c").read_text()
        for status, suggests in (("BE_DEVICE", True), ("BE_SYSTEM", False)):
            self.write("mine.c", right.replace("return BE_OK", f'return be_fail({status}, "illegal")'))
            said = self.fails("mine.c", *ADD, "--sanitizer", "none", says=["error at"])
            self.assertEqual("far out of range" in said, suggests, said)

    def test_only_a_tool_that_ran_found_nothing(self):
        self.assertIn("memcheck: found nothing\nracecheck: found nothing", self.passes(*self.reporting("memcheck")))
        broken = self.passes(*self.reporting("memcheck", "Error: Device not supported", starts=False))
        self.assertIn("memcheck: could not check it: Error: Device not supported", broken)
        self.assertNotIn("found nothing", broken)
        self.assertIn("not run, as there is no ./gone", self.passes("mine.c", *ADD, "--sanitizer", "./gone"))
        self.assert_no_process_left()


class OnTheGpu(CheckTest):
    """The sanitizer takes seconds to start, so only the tests that are about it use it."""

    def setUp(self):
        super().setUp()
        self.need_gpu()

    def quickly(self, *words, **expected):
        return self.fails(*words, "--sanitizer", "none", **expected)

    def test_right_kernels_pass_without_an_error_on_the_way(self):
        self.assertIn("passed with block=16x16", self.passes(ROOT / "examples/own_kernel/tiled.cu", *MATMUL))
        self.assertIn("passed with block=8x8", self.passes(*learner("tiled<NONE, 8>"), "--sanitizer", "none"))

    def assert_race_seen(self, entry):
        said = self.quickly(*learner(entry), says=["results change between runs", "race: a missing __syncthreads"])
        self.assertNotIn("precision", said)

    def test_no_barrier_after_the_load(self):
        self.assert_race_seen("tiled<NO_BARRIER_AFTER_LOAD>")

    def test_no_barrier_after_the_use(self):
        self.assert_race_seen("tiled<NO_BARRIER_AFTER_USE>")
        self.assert_race_seen("launches_racy")

    def test_a_missing_barrier_with_the_sanitizer(self):
        self.need_program("compute-sanitizer")
        self.fails(*learner("tiled<NO_BARRIER_AFTER_USE>"), "--sizes", "48",
                   causes=[r"a race in shared memory.* at \S*learner.cu:\d+"])

    @alone  # a switch between processes clears shared memory
    def test_shared_memory_that_is_taken_for_zeros(self):
        self.quickly(CODE / "unset_shared.cu", *ADD, "--block", "256", "--sizes", "1000",
                     says=["1000 of 1000 elements of c are wrong", "not start as zeros"])

    def test_a_stray_read_that_changes_no_result(self):
        self.need_program("compute-sanitizer")
        self.fails(*learner("tiled<READS_PAST_LAST_ROW>"), causes=[r"reads global memory out of bounds at \S*learner.cu:\d+"])

    def test_offloaded_code_is_tried_without_optimisation_too(self):
        self.need_offload()
        said = self.passes(ROOT / "examples/offload/add.c", *ADD, "--entry", "resident", "--device", "gpu")
        self.assertIn("-O0: 7 of 7 sizes right", said)

    def test_other_arguments(self):
        self.quickly(*learner("inner_in_the_middle"), causes=["a, b, c, m, k, n"], options="--args a,b,c,m,k,n")
        self.assertIn("passed for square sizes", self.passes(*learner("one_size"), "--args", "a,b,c,n", "--sanitizer", "none"))

    def test_other_launches(self):
        self.quickly(*learner("flat"), causes=["another launch"], options="--block 256 --grid 'm*n/block_x'")
        self.quickly(*multiply("x_is_row", ".cu"), causes=["another launch"], options="--block 16x16 --grid m/block_x,n/block_y")

    def test_a_thread_for_each_row_is_not_taken_for_one_large_block(self):
        self.quickly(*learner("by_rows"), causes=["another launch"], options="--block 256 --grid m/block_x")

    def test_column_major_with_beta(self):
        self.quickly(*learner("like_fortran"), *BLAS_ARGS, causes=["column-major", r"beta \* c"],
                     options="--args n,m,k,1.0,b,a,0.0,c --block 16x16 --grid m/block_x,n/block_y --reads-output")

    def test_whole_tiles(self):
        verdict = self.quickly(*learner("whole_tiles"), "--block", "16x16", "--grid", "n/128,m/128",
                               causes=["only for multiples of 128 in m and n"], options="--multiples m=128,n=128")
        self.assertIn("passed for multiples of 128 in m and n", verdict)

    def test_dynamic_shared_memory(self):
        self.quickly(*learner("dynamic_tiles"), "--block", "16x16", causes=["--shared"],
                     options="--shared '2*block_x*block_y*real_bytes'")

    def test_a_constant_that_nothing_sets(self):
        self.write("mine.cu", """__constant__ int count;
            void set(float *, float *, float *, int n) { cudaMemcpyToSymbol(count, &n, sizeof n); }
            __global__ void add(float *a, float *b, float *c, int) {
                const int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i < count) c[i] = a[i] + b[i];
            }""")
        self.quickly("mine.cu", *ADD, says=["__constant__ variable count is never set", "--setup"])
        self.passes("mine.cu", *ADD, "--setup", "set", "--sanitizer", "none")

    def test_faults_of_a_first_kernel(self):
        self.quickly(*add("no_bounds", ".cu"), causes=["multiples of 256"], says=["no bounds check"],
                     options="--block 256 --multiples 256")
        self.quickly(*add("fixed_block", ".cu"), causes=["blocks of 256"], says=["blockDim"], options="--block 256")
        self.quickly(*add("thread_index", ".cu"), says=["Hint: .*threadIdx.x alone"])
