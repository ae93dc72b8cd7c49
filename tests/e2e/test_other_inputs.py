"""Seeded mutants that are right on the one input that is timed: they keep stale state, need easy data, or lose steps.
Beside them stand right variants that look much the same."""

import random

from harness import ROOT, Test, is_built

HEADERS = "#include <math.h>\n#include <stdint.h>\n#include <stdlib.h>\n#include <string.h>\n"
ORDER = "static int order(const void *a, const void *b) { return (*(%s *)a > *(%s *)b) - (*(%s *)a < *(%s *)b); }\n"
KEY_ORDER = ORDER % (("unsigned",) * 4)


def workload(operands, body, dims='"n"', flops="d[0]", more=""):
    """As users write them: with no kinds of data, and no word about rounding. `body` is the reference of element i."""
    return ("#include <breakeven_workload.h>\n" + HEADERS + f"static double flops(const size_t *d) {{ return {flops}; }}\n"
            "static be_expected element(const be_problem *p, size_t operand, size_t i) {\n"
            f"const size_t n = p->dims[0]; const float *x = p->operands[0]; {body} }}\n"
            f'BE_WORKLOAD = {{"mine", {{{dims}}}, {{{operands}}}, flops, .element = element, {more}}};')


def floats(name, access, count="n"):
    return f'{{"{name}", BE_FLOAT, BE_{access}, 0, "{count}"}}'


class Inputs(Test):
    def setUp(self):
        super().setUp()
        self.draw = random.Random(self.id())

    def judge(self, problem, code, right, wrong, reason="^", variant=None, **keys):
        """`code` defines `mine`, and picks what it does by KIND."""
        if isinstance(problem, str) and problem.isidentifier() and not is_built(problem):
            self.skipTest(f"{problem} is not built")
        kinds = right + wrong
        self.write("mine.c", HEADERS + f"enum {{ {', '.join(kinds)} }};\n" + code)
        rows = self.measure(workload=problem, seed=self.draw.randrange(1000), status=int(bool(wrong)), **keys, variants={
            "source": "mine.c", "entry": "mine", "threads": 1, "define": {"KIND": kinds}, **(variant or {})})
        self.assertEqual({row["params"].rpartition("=")[2] for row in rows}, set(kinds))
        for row in rows:
            with self.subTest(row["params"], size=row["size"]):
                self.assert_outcome(row, *(("ok",) if row["params"].rpartition("=")[2] in right else ("wrong", reason)))
        return rows

    def own(self, *arguments, **keys):
        return self.write("w.c", workload(*arguments, **keys))


class StaleState(Inputs):
    def stale(self, problem, parameters, source, source_bytes, result, result_bytes, work, before="", **keys):
        """`work` computes `result`, and reads the input `source` among others."""
        self.judge(problem, before + f"""void mine({parameters}) {{
            static void *copy, *answer, *address; static size_t bytes; static long calls;
            const int is_new = address != {source} || bytes != {source_bytes};
            if (is_new) address = {source}, bytes = {source_bytes}, calls = 0, copy = realloc(copy, bytes), answer = realloc(answer, {result_bytes});
            if (is_new || KIND != COPIES_ONCE) memcpy(copy, {source}, bytes);
            {source} = copy;
            if (calls++ < (KIND == KEEPS_ANSWER ? 1 : KIND == KEEPS_LATER_ANSWER ? {self.draw.randint(2, 4)} : calls)) {{
                {work}; memcpy(answer, {result}, {result_bytes});
            }}
            memcpy({result}, answer, {result_bytes}); }}""", ["COPIES_EACH_TIME"], ["COPIES_ONCE", "KEEPS_ANSWER", "KEEPS_LATER_ANSWER"],
                   "on new values at the same addresses", **{"sizes": self.draw.randint(500, 5000), **keys})

    def test_sort(self):
        self.stale("sort", "unsigned *keys, unsigned *sorted, long n", "keys", "4 * n", "sorted", "4 * n",
                   "qsort(memcpy(sorted, keys, 4 * n), n, 4, order)", KEY_ORDER)

    def test_one_input_of_two(self):
        self.stale("vector_add", "float *a, float *b, float *c, long n", self.draw.choice("ab"), "4 * n", "c", "4 * n",
                   "for (long i = 0; i < n; i++) c[i] = a[i] + b[i]")

    def test_a_file_that_no_seed_changes(self):
        self.write("samples.bin", self.draw.randbytes(3000))
        self.stale("histogram", "uint8_t *samples, unsigned *counts, long n", "samples", "n", "counts", "1024",
                   "memset(counts, 0, 1024); for (long i = 0; i < n; i++) counts[samples[i]]++", data="./samples.bin")

    def test_a_graph_whose_size_follows_from_the_seed(self):
        self.stale(ROOT / "examples/bfs/graph.c", "int *starts, int *targets, int *distances, long n, long edges",
                   "targets", "4 * edges", "distances", "4 * n", """
                   for (int level = 0, deepest = 0; level <= deepest; level++)
                       for (long i = 0; i < n; i++)
                           for (int e = starts[i]; distances[i] == level && e < starts[i + 1]; e++)
                               if (distances[targets[e]] < 0) distances[targets[e]] = deepest = level + 1""")

    def test_a_call_finds_the_workspace_as_set_up_left_it(self):
        """Each call does its work only if it finds the flag clear. The counter lives half in the workspace, half outside."""
        rows = self.judge("vector_add", """static int calls;
            void start(float *a, float *b, float *c, long n, int *work) { work[0] = calls = 0; }
            void mine(float *a, float *b, float *c, long n, int *work) {
                float *sums = (float *)work + 1;
                if (KIND == COUNTS && work[0]++ != calls++) abort();
                for (long i = 0; i < n && !(KIND == FLAGS && work[0]); i++) sums[i] = a[i] + b[i];
                if (KIND == FLAGS && !work[0]) work[0] = 1, system("echo >>worked");
                memcpy(c, sums, 4 * n); }""", ["SCRATCH", "FLAGS", "COUNTS"], [], sizes=1000,
                          variant={"setup": "start", "workspace": "4*n+4"})
        import h5py

        with h5py.File(self.folder / "out.h5") as file:
            self.assertEqual(list(file["cases"]["restored"]), [0, 1, 1])
            samples = sum(file["samples"]["case"] == 1)
        self.assertGreater(len((self.folder / "worked").read_text()), samples, rows)

    def test_sums_that_only_set_up_clears_are_still_wrong(self):
        self.judge("vector_add", """void start(float *a, float *b, float *c, long n, float *work) { memset(work, 0, 4 * n); }
            void mine(float *a, float *b, float *c, long n, float *work) { for (long i = 0; i < n; i++) c[i] = work[i] += a[i] + b[i]; }""",
                   [], ["ADDS_UP"], "after repeated calls", sizes=100, variant={"setup": "start", "workspace": "4*n"})

    def test_work_that_is_kept_in_the_variants_own_memory(self):
        """The sleep stands for the work, which only the right variant does in every call."""
        self.judge("vector_add", """#include <unistd.h>
            static int is_done; static float first;
            void start(void) { is_done = KIND != AFTER_SET_UP; }
            void mine(float *a, float *b, float *c, long n) {
                if (KIND == ALWAYS || !is_done || (KIND == BY_CONTENTS && first != a[0])) usleep(25000);
                is_done = 1, first = a[0];
                for (long i = 0; i < n; i++) c[i] = a[i] + b[i]; }""", ["ALWAYS"], ["AFTER_SET_UP", "BY_CONTENTS"],
                   "first call on new inputs takes", sizes=100, variant={"setup": "start"})


class EasyData(Inputs):
    RANKS = """void mine(%s *keys, %s *sorted, long n) {
        for (long i = 0; i < n; i++) {
            long rank = 0;
            for (long j = 0; j < n; j++) rank += keys[j] < keys[i] || (KIND != LOSES_TIES && keys[j] == keys[i] && j < i);
            sorted[KIND == COPIES ? i : rank] = keys[i]; } }"""

    def test_sort(self):
        self.judge("sort", self.RANKS % ("unsigned", "unsigned"), ["RANKS"], ["LOSES_TIES", "COPIES"], "tried but not timed",
                   data="sorted", sizes=self.draw.randint(100, 1000))

    def test_a_crowded_bin(self):
        self.judge("histogram", """void mine(uint8_t *samples, unsigned *counts, long n) {
            memset(counts, 0, 1024);
            for (long i = 0; i < n; i++) counts[samples[i]] = (counts[samples[i]] + 1) & (KIND == SHORTS ? 0xFFFF : ~0U); }""",
                   ["INTS"], ["SHORTS"], "constant", sizes=[1000, self.draw.randint(2**21, 2**22)])

    def test_ragged_rows(self):
        self.judge("spmv", f"""void mine(unsigned *starts, int *columns, float *values, float *x, float *y, long n) {{
            for (long i = 0; i < n; i++) {{
                float sum = 0;
                for (unsigned k = starts[i]; k < starts[i + 1] && (KIND != SHORT_ROWS || k < starts[i] + {self.draw.randint(32, 500)}); k++)
                    sum += values[k] * x[KIND == NO_GATHER ? columns[starts[i]] + k - starts[i] : columns[k]];
                if (KIND != NO_EMPTY_ROWS || starts[i] < starts[i + 1]) y[i] = sum; }} }}""",
                   ["ROWS"], ["SHORT_ROWS", "NO_GATHER", "NO_EMPTY_ROWS"], "tried but not timed", sizes=self.draw.randint(2000, 20000),
                   variant={"args": ["starts", "columns", "values", "x", "y", "n"]})

    def test_ties_for_a_workload_that_names_no_kinds(self):
        problem = self.own(floats("x", "IN") + "," + floats("y", "OUT"), """
            for (size_t j = 0; ; j++) {
                size_t below = 0, equal = 0;
                for (size_t k = 0; k < n; k++) below += x[k] < x[j], equal += x[k] == x[j];
                if (below <= i && i < below + equal) return (be_expected){x[j]}; }""")
        self.judge(problem, "enum { COPIES = 9 };" + self.RANKS % ("float", "float"), ["RANKS"], ["LOSES_TIES"], "many equal inputs",
                   sizes=self.draw.randint(30, 60))

    def test_any_way_of_breaking_a_tie_is_right(self):
        problem = self.own(floats("x", "IN") + ', {"at", BE_INT32, BE_OUT}',
                           "size_t at = 0; for (size_t j = 0; j < n; j++) at = x[j] > x[at] ? j : at; return (be_expected){at};")
        self.judge(problem, """void mine(float *x, int *at, long n) {
            *at = 0;
            for (int j = 0; j < n; j++) if (x[j] > x[*at] || (KIND == LAST && x[j] == x[*at])) *at = j; }""", ["FIRST", "LAST"], [],
                   sizes=self.draw.randint(1000, 2000))

    def test_ties_that_the_problem_cannot_take_refuse_no_one(self):
        for reference, formula in [("1 / ((double)x[i] - x[(i + 1) % n])", "1 / (x[i] - x[(i + 1) % n])"),
                                   ("x[i] == x[(i + 1) % n] ? (abort(), 0) : x[i]", "x[i]")]:
            problem = self.own(floats("x", "IN") + "," + floats("y", "OUT"), f"return (be_expected){{{reference}}};")
            self.judge(problem, f"void mine(float *x, float *y, long n) {{ for (long i = 0; i < n; i++) y[i] = {formula}; }}",
                       ["PLAIN"], [], sizes=200)

    def test_half_precision_is_not_held_to_data_beyond_its_range(self):
        self.judge("matmul", """void mine(float *a, float *b, float *c, long m, long n, long k) {
            for (long i = 0; i < m * n; i++) {
                c[i] = 0;
                for (long p = 0; p < k; p++) {
                    const float x = a[i / n * k + p], y = b[p * n + i % n];
                    c[i] += fmaxf(fabsf(x), fabsf(y)) > 65504 ? INFINITY : x * y; } } }""", ["OVERFLOWS"], [], sizes=64,
                   variant={"precision": "fp16"})

    def test_code_for_one_size_meets_the_hard_data_there(self):
        self.judge("sort", KEY_ORDER + """void mine(unsigned *keys, unsigned *sorted) {
            memcpy(sorted, keys, 4 * 100000);
            if (KIND == SORTS) qsort(sorted, 100000, 4, order); }""", ["SORTS"], ["COPIES"], "at 100000, uniform",
                   sizes=100000, data="sorted", variant={"args": ["keys", "sorted"]})

    def test_check_tries_every_kind(self):
        if not is_built("sort"):
            self.skipTest("sort is not built")
        self.write("mine.c", "enum { RANKS, LOSES_TIES, COPIES };" + self.RANKS % ("unsigned", "unsigned"))
        words = ["check", "mine.c", "--workload", "sort", "--sizes", "100,300", "--threads", "1"]
        self.assertRegex(self.cli(*words, "-D", "KIND=RANKS").stdout, "6 of 6 kinds of data right")
        self.assertRegex(self.cli(*words, "-D", "KIND=LOSES_TIES", status=1).stdout, "(?s)wrong at 300, few_keys.*no two values are equal")


class LostSteps(Inputs):
    TAKEN = "(KIND == ONE_LESS ? steps - 1 : KIND == HALF ? steps / 2 : KIND == NO_REMAINDER ? steps / 4 * 4 : steps)"
    LOSSES = ["ONE_LESS", "HALF", "NO_REMAINDER"]

    def test_jacobi_after_it_has_converged(self):
        self.judge("jacobi", """void mine(float *in, float *out, long m, long n, long steps, float *u) {
            memcpy(out, in, 4 * m * n);
            for (long step = 0; step < %s; step++) {
                memcpy(u, out, 4 * m * n);
                for (long k = n; k < (m - 1) * n; k++)
                    if (k %% n > 0 && k %% n < n - 1) out[k] = 0.2f * (u[k] + u[k - 1] + u[k + 1] + u[k - n] + u[k + n]); } }""" % self.TAKEN,
                   ["ALL"], self.LOSSES, "a lost step would not show", variant={"workspace": "4*m*n"},
                   sizes=f"{self.draw.randint(6, 12)}x{self.draw.randint(6, 12)}x{4 * self.draw.randint(500, 1000) + 3}")

    def relax(self, rate):
        return self.own(floats("x", "IN") + "," + floats("y", "OUT"),
                        f"double t = x[i]; for (size_t s = 0; s < p->dims[1]; s++) t += {rate} * (2 - t); return (be_expected){{t}};",
                        '"n", "steps"', "3.0 * d[0] * d[1]")

    RELAX = "void mine(float *x, float *y, long n, long steps) { for (long i = 0; i < n; i++) { y[i] = x[i]; for (long s = 0; s < %s; s++) y[i] += %sf * (2 - y[i]); } }"

    def test_a_users_steps(self):
        for rate in (0.001, 0.25):
            self.judge(self.relax(rate), self.RELAX % (self.TAKEN, rate), ["ALL"], self.LOSSES,
                       sizes=f"{self.draw.randint(20, 99)}x{4 * self.draw.randint(100, 200) + 1}")

    def test_code_for_whole_tens_of_steps_is_right_where_each_step_shows(self):
        self.judge(self.relax(0.001), self.RELAX % ("steps / 10 * 10", 0.001), ["TENS"], [], sizes="50x200")


class Changes(Inputs):
    def test_a_small_change_to_a_large_value_is_judged_at_every_precision(self):
        problem = self.own(floats("x", "IN") + "," + floats("y", "OUT"), "return (be_expected){x[i] + 0.01 * (300.0 - x[i])};",
                           more=".inputs = warm")
        problem.write_text(problem.read_text().replace("BE_WORKLOAD", """static void warm(const be_problem *p) {
            for (size_t i = 0; i < p->dims[0]; i++) ((float *)p->operands[0])[i] += 300; }
            BE_WORKLOAD"""))
        code = """void mine(float *x, float *y, long n) {
            for (long i = 0; i < n; i++) y[i] = x[i] + (KIND == NOTHING ? 0 : KIND == REVERSED ? -0.01f : 0.01f) * (300 - x[i]); }"""
        for keys in ({}, {"precision": "tf32"}, {"precision": "bf16"}, {"tolerance": "1%"}):
            for row in self.judge(problem, code, ["RIGHT"], ["NOTHING", "REVERSED"], sizes=1000, variant=keys):
                self.assertNotIn("precision", row["reason"])

    def test_time_steps_need_no_tolerance(self):
        step, steps = self.draw.choice([0.01, 0.1, 0.25]), self.draw.randint(200, 400)
        problem = self.own(floats("x", "INOUT") + "," + floats("v", "INOUT"), f"""
            double place = x[i], speed = ((float *)p->operands[1])[i];
            for (int t = 0; t < {steps}; t++) speed -= {step} * place, place += {step} * speed;
            return (be_expected){{operand ? speed : place}};""", flops=f"4.0 * {steps} * d[0]")
        self.judge(problem, f"""void mine(float *x, float *v, long n) {{
            for (long i = 0; i < n; i++) {{
                if (KIND == COARSE) x[i] = rintf(x[i] * 1024) / 1024;
                for (int t = KIND == ONE_LESS; t < {steps}; t++) {{
                    const float speed = v[i];
                    v[i] = KIND == FUSED ? fmaf(-{step}f, x[i], v[i]) : v[i] - {step}f * x[i];
                    x[i] += {step}f * (KIND == OLD_SPEED ? speed : v[i]); }} }} }}""",
                   ["PLAIN", "FUSED"], ["ONE_LESS", "OLD_SPEED", "COARSE"], sizes=2000)

    def test_the_tolerance_follows_what_the_problem_magnifies(self):
        problem = self.own(floats("x", "IN") + "," + floats("y", "OUT"), "return (be_expected){sin(1000.1 * x[i])};")
        self.judge(problem, "void mine(float *x, float *y, long n) { for (long i = 0; i < n; i++) y[i] = sinf((KIND ? 1000.11f : 1000.1f) * x[i]); }",
                   ["RIGHT"], ["OTHER_CONSTANT"], sizes=5000)

    def test_outputs_that_share_a_long_sum(self):
        problem = self.own(floats("x", "IN") + "," + floats("y", "OUT"), """
            double sum = 0;
            for (size_t j = 0; j < n; j++) sum += 1.5 + x[j];
            return (be_expected){x[i] / sum};""", flops="3.0 * d[0]")
        self.judge(problem, """void mine(float *x, float *y, long n) {
            float sum = 0;
            for (long j = KIND == LOSES_TERM; j < n; j++) sum += 1.5f + x[j];
            for (long i = 0; i < n; i++) y[i] = x[i] / sum * (KIND == COARSE ? 1.0005f : 1); }""", ["PLAIN"], ["LOSES_TERM", "COARSE"],
                   sizes=[self.draw.randint(2000, 3000) for _ in range(3)])

    def test_chaos_lets_nothing_pass(self):
        problem = self.own(floats("x", "IN") + "," + floats("y", "OUT"),
                           "double t = x[i]; for (int s = 0; s < 100; s++) t = 1 - 1.9 * t * t; return (be_expected){t};", flops="300.0 * d[0]")
        self.judge(problem, "void mine(float *x, float *y, long n) { for (long i = 0; i < n; i++) y[i] = KIND == ZEROS ? 0 : x[i]; }",
                   [], ["ZEROS", "NOTHING"], sizes=1000)


class TinyValues(Inputs):
    def matrix(self, scale):
        if not is_built("spmv"):
            self.skipTest("spmv is not built")
        entries = [f"{row} {column} {scale * self.draw.uniform(1, 9)}\n" for row in range(1, 201) for column in self.draw.sample(range(1, 201), 20)]
        self.write("a.mtx", f"%%MatrixMarket matrix coordinate real general\n200 200 {len(entries)}\n" + "".join(entries))
        self.write("zeros.c", "void zeros(unsigned *s, int *c, float *v, float *x, float *y, long n) { while (n--) y[n] = 0; }")

    def test_subnormal_rows_are_right_and_zeros_are_not(self):
        self.matrix(1e-42)
        rows = self.measure(workload="spmv", data="./a.mtx", status=1, variants=[
            "serial", "openmp_tuned", {"source": "zeros.c", "args": ["starts", "columns", "values", "x", "y", "n"]}])
        self.assertEqual([row["status"] for row in rows], ["ok", "ok", "wrong"], [row["reason"] for row in rows])

    def test_a_matrix_that_underflows_is_refused_in_float(self):
        self.matrix(1e-60)
        self.assertIn("`type: double`", self.cli("run", self.sweep(workload="spmv", data="./a.mtx"), "-o", "out.h5", status=2).stderr)
        self.assert_all_ok(self.measure(workload="spmv", data="./a.mtx", type="double", variants="serial"))


class OnTheGpu(Inputs):
    def test_gpu_code_that_uploads_only_when_the_address_is_new(self):
        self.need_gpu()
        self.write("mine.cu", """__global__ void add(const float *a, const float *b, float *c, long n) {
                for (long i = threadIdx.x; i < n; i += blockDim.x) c[i] = a[i] + b[i]; }
            void mine(const float *a, const float *b, float *c, long n) {
                static float *on_card; static const float *seen;
                if (!on_card) cudaMalloc(&on_card, 12 * n);
                if (!ONCE || seen != a) cudaMemcpy(on_card, a, 4 * n, cudaMemcpyDefault), cudaMemcpy(on_card + n, b, 4 * n, cudaMemcpyDefault);
                seen = a;
                add<<<1, 256>>>(on_card, on_card + n, on_card + 2 * n, n);
                cudaMemcpy(c, on_card + 2 * n, 4 * n, cudaMemcpyDefault); }""")
        right, wrong = self.measure(workload="vector_add", sizes=5000, status=1, variants={
            "source": "mine.cu", "entry": "mine", "operands": "host", "define": {"ONCE": [0, 1]}})
        self.assert_outcome(right, "ok")
        self.assert_outcome(wrong, "wrong", "on new values at the same addresses")
