"""What a workload may have: types, records, scalars, data, derived sizes and its own comparison."""

import os

from harness import ROOT, Test, facts

HEAD = "#include <breakeven_workload.h>\n#include <string.h>\nstatic double flops(const size_t *dims) { return dims[0]; }\n"
GRAPH = ROOT / "examples/bfs/graph.c"
QUEUE = {"source": ROOT / "examples/bfs/queue.c", "threads": 1, "workspace": "4*n",
         "args": ["starts", "targets", "distances", "workspace"]}
INTEGERS = {"INT8": "int8_t", "UINT8": "uint8_t", "INT16": "int16_t", "UINT16": "uint16_t", "INT32": "int32_t",
            "UINT32": "uint32_t", "INT64": "long long", "UINT64": "uint64_t"}


class Workloads(Test):
    def judge(self, workload, code, sizes=1001, variant=None, **keys):
        """The rows for `mine` with FAULT as 0 and as 1."""
        self.write("w.c", HEAD + workload)
        self.write("mine.c", "#include <stdint.h>\n#include <stdlib.h>\n" + code)
        return self.measure(workload="w.c", sizes=sizes, status=1, **keys,
                            variants={"source": "mine.c", "threads": 1, "define": {"FAULT": [0, 1]}, **(variant or {})})

    def refusal(self, **keys):
        return self.cli("run", self.sweep(**keys), status=2).stderr

    def test_sixteen_operands_of_every_integer_type(self):
        names = list(INTEGERS.items())
        operands = "".join(f'{{"x{i}", BE_{t}, BE_IN, .columns = "n"}}, {{"y{i}", BE_{t}, BE_OUT, .columns = "n"}},'
                           for i, (t, _) in enumerate(names))
        cases = "".join(f"case {2 * i + 1}: return (be_expected){{(({c} *)p->operands[{2 * i}])[i]}};"
                        for i, (_, c) in enumerate(names))
        right, wrong = self.judge(
            f"""static be_expected element(const be_problem *p, size_t which, size_t i) {{ switch (which) {{ {cases} }} abort(); }}
            BE_WORKLOAD = {{"copy", {{"n"}}, {{{operands}}}, flops, .element = element}};""",
            "void mine(" + "".join(f"const {c} *x{i}, {c} *y{i}, " for i, (_, c) in enumerate(names)) + "int n) {"
            "for (int i = 0; i < n; i++) {" + "".join(f"y{i}[i] = x{i}[i];" for i in range(8)) + "} y1[n - 1] += FAULT; }")
        self.assertEqual((right["status"], right["type"], right["precision"]), ("ok", "int8", "exact"))
        self.assert_outcome(wrong, "wrong", "1 of 1001 elements of y1 are wrong, the first at index 1000")

    def test_an_unwritten_byte_is_found_whatever_it_should_be(self):
        for value in (0x80, 0x81):
            right, wrong = self.judge(
                f"""static be_expected element(const be_problem *p, size_t which, size_t i) {{ return (be_expected){{{value}}}; }}
                BE_WORKLOAD = {{"fill", {{"n"}}, {{{{"y", BE_UINT8, BE_OUT, .columns = "n"}}}}, flops, .element = element}};""",
                f"void mine(uint8_t *y, int n) {{ for (int i = FAULT; i < n; i++) y[i] = {value}; }}")
            self.assertEqual((right["status"], wrong["status"]), ("ok", "wrong"))

    def test_a_reference_in_parts_covers_a_large_output(self):
        """Whole, in bands of rows, and in pieces of rows that are too long for one part."""
        sizes = [(5, 7), (4099, 4097), (3, 2**23 - 5)]
        rows = self.judge(
            """static void part(const be_problem *p, be_rectangle r, be_expected *expected) {
                if (r.rows * r.columns > 1 << 22) abort();
                for (size_t i = r.first_row; i < r.first_row + r.rows; i++)
                    for (size_t j = r.first_column; j < r.first_column + r.columns; j++) *expected++ = (be_expected){(3 * i + j) % 251}; }
            BE_WORKLOAD = {"ramp", {"m", "n"}, {{"y", BE_UINT8, BE_OUT, "m", "n"}}, flops, .reference_part = part};""",
            """void mine(uint8_t *y, size_t m, size_t n) {
                for (size_t i = 0; i < m; i++) for (size_t j = 0; j < n; j++) y[i * n + j] = (3 * i + j) % 251;
                y[2 * n - 1] += FAULT; y[m * n - 1] += FAULT; }""", sizes=[f"{m}x{n}" for m, n in sizes])
        for (m, n), right, wrong in zip(sizes, rows[::2], rows[1::2]):
            self.assert_outcome(right, "ok")
            self.assert_outcome(wrong, "wrong", rf"2 of {m * n} elements .*\(row 1, column {n - 1}\): expected {(n + 2) % 251},")
        self.assertEqual(len(rows), 2 * len(sizes))

    def test_the_last_of_64_bits_counts(self):
        right, wrong = self.judge(
            """static be_expected element(const be_problem *p, size_t which, size_t i) { return (be_expected){.whole = ~i}; }
            BE_WORKLOAD = {"wide", {"n"}, {{"y", BE_UINT64, BE_OUT, .columns = "n"}}, flops, .element = element};""",
            "void mine(uint64_t *y, size_t n) { for (size_t i = 0; i < n; i++) y[i] = ~i - FAULT; }")
        self.assert_outcome(right, "ok")
        self.assert_outcome(wrong, "wrong", "expected 18446744073709551615, got 18446744073709551614")

    def test_records_are_judged_member_by_member_in_both_types(self):
        body = "typedef struct { uint8_t kind; be_real x[2]; int16_t id; } body;\n"
        rows = self.judge(
            body + """static be_expected element(const be_problem *p, size_t which, size_t i) {
                const body b = ((const body *)p->operands[0])[i / 4];
                return (be_expected){(double[]){b.kind, b.x[0] / 3.0, b.x[1], b.id}[i % 4]};
            }
            BE_WORKLOAD = {"bodies", {"n"}, {{"b", BE_RECORD, BE_INOUT, .columns = "n", .members = "uint8 " BE_REAL_NAME "[2] int16"}},
                           flops, .element = element};""",
            body + "void mine(body *b, int n) { for (int i = 0; i < n; i++) b[i].x[0] /= 3; b[7].id += FAULT; }",
            type=["float", "double"])
        self.assertEqual([(r["status"], r["precision"]) for r in rows[0::2]], [("ok", "fp32"), ("ok", "fp64")])
        for row in rows[1::2]:
            self.assert_outcome(row, "wrong", r"index 31 \(record 7, member 3\)")

    def test_an_output_in_any_order_and_an_input_that_is_used_up(self):
        right, wrong = self.judge(
            """static int rising(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
            static be_status compare(const be_problem *p, void *const *outputs) { qsort(outputs[1], p->dims[0], 4, rising); return BE_OK; }
            static void inputs(const be_problem *p) { for (size_t i = 0; i < p->dims[0]; i++) ((int *)p->operands[0])[i] = i; }
            static be_expected element(const be_problem *p, size_t which, size_t i) { return (be_expected){i}; }
            BE_WORKLOAD = {"any", {"n"}, {{"x", BE_INT32, BE_IN, .columns = "n", .scratch = true}, {"y", BE_INT32, BE_OUT, .columns = "n"}},
                           flops, .inputs = inputs, .element = element, .compare = compare};""",
            "void mine(int *x, int *y, int n) { for (int i = 0; i < n; i++) y[n - 1 - i] = x[i], x[i] = 0; y[5] += FAULT; }")
        self.assertEqual((right["status"], right["batch"], wrong["status"]), ("ok", "1", "wrong"))

    def test_every_timed_call_gets_fresh_inputs(self):
        self.write("mine.c", """#include <stdlib.h>
            static int rising(const void *a, const void *b) { return (*(unsigned *)a > *(unsigned *)b) - (*(unsigned *)a < *(unsigned *)b); }
            void mine(unsigned *keys, int n) {
                int sorted = 1;
                for (int i = 1; i < n; i++) sorted &= keys[i - 1] <= keys[i];
                if (sorted && keys[n - 1] >= n) abort(); /* the kind `sorted` has small keys */
                qsort(keys, n - FAULT, sizeof *keys, rising);
            }""")
        right, wrong = self.measure(workload=ROOT / "examples/sort/keys.c", sizes=100, status=1,
                                    timing={"trials": 1, "precision": "50%"},
                                    variants={"source": "mine.c", "define": {"FAULT": [0, 50]}})
        self.assert_outcome(right, "ok")
        self.assertGreater(int(right["samples"]), 1)
        self.assert_outcome(wrong, "wrong", "the key at index 50 is below")

    def test_scalars_reach_the_reference_and_the_code(self):
        workload = """static be_expected element(const be_problem *p, size_t which, size_t i) { return (be_expected){p->scalars[0] * p->scalars[1]}; }
            BE_WORKLOAD = {"s", {"n"}, {{"y", BE_FLOAT, BE_OUT}}, flops, .element = element,
                           .scalars = {{"alpha", BE_FLOAT, 1}, {"steps", BE_UINT8, 3}}};"""
        right, wrong = self.judge(workload, "void mine(float *y, float alpha, int twice) { *y = FAULT ? 3 : alpha * twice / 2; }",
                                  variant={"args": ["y", "alpha", "2*steps"]}, scalars={"alpha": "-2.5e-3"})
        self.assertEqual((right["status"], wrong["status"]), ("ok", "wrong"))
        self.assertEqual(facts(self.folder / "out.h5")["scalars"], "alpha=-0.0025 steps=3")
        for scalars, cause in [({"steps": 256}, "256 does not fit its type, uint8"), ({"steps": 1.5}, "does not fit"),
                               ({"alhpa": 1}, "did you mean alpha"), ({"alpha": "2,5"}, "alpha: ")]:
            self.assertIn(cause, self.refusal(workload="w.c", sizes=1, scalars=scalars, variants={"source": "mine.c"}))
        self.assertIn("s has only float", self.refusal(workload="w.c", sizes=1, type="double", variants={"source": "mine.c"}))

    def test_a_file_brings_its_size_and_is_watched_by_resume(self):
        self.write("a `b`.txt", "0 1\r\n1 4\r\n")
        keys = dict(workload=GRAPH, data="./a `b`.txt", variants=QUEUE)
        (row,) = self.measure(**keys)
        self.assertEqual((row["status"], row["size"], row["data"]), ("ok", "5", "./a `b`.txt"))
        self.assertAlmostEqual(float(row["gbytes_per_s"]) * float(row["median_s"]) * 1e9, 4 * (6 + 2 + 2 * 5), 3)
        self.cli("run", "sweep.yaml", "-o", "out.h5", "--resume")
        self.write("a `b`.txt", "0 1\r\n2 4\r\n")
        self.assertIn("an input file changed", self.cli("run", "sweep.yaml", "-o", "out.h5", "--resume", status=2).stderr)

    def test_bad_data_is_refused_with_its_cause(self):
        self.write("bad.txt", "0 1\nzero one\n")
        os.truncate(self.write("huge.txt", ""), 2**32 + 1)
        os.mkfifo(self.folder / "pipe.txt")
        for data, cause in [("bad.txt", "sweep.yaml:1: data: bad.txt: line 2 is not two node numbers"),
                            ("huge.txt", "larger than the limit of 4096 MiB"), ("pipe.txt", "not a regular file"),
                            ("gone.txt", "gone.txt: No such file"), ("randon", "did you mean random"), ("random", "no `sizes`")]:
            self.assertIn(cause, self.refusal(workload=GRAPH, data=data, variants=QUEUE))

    def test_a_size_beyond_memory_is_skipped_before_the_workload_counts_it(self):
        small, huge = self.measure(workload=GRAPH, sizes=[10, "2^50"], variants=QUEUE)
        self.assert_outcome(small, "ok")
        self.assert_outcome(huge, "skipped", "bytes of host memory")

    def test_work_counts_that_crash_at_a_size_of_our_choosing_cost_nothing(self):
        text = (ROOT / "examples/dot/dot.c").read_text()
        self.write("work.c", text.replace("return 2 * (double)dims[0];", "if (dims[0] != 200000) __builtin_trap(); return 1e9;"))
        self.assert_all_ok(self.measure(workload="./work.c", sizes=200000, variants=[{"source": ROOT / "examples/dot/openmp.c"}]))

    def test_a_bad_descriptor_names_its_fault(self):
        for rest, cause in [('{{"y", BE_RECORD, BE_OUT}}, flops', "needs .members"),
                            ('{{"y", BE_RECORD, BE_OUT, .members = "flaot"}}, flops', "did you mean float"),
                            ('{{"y", BE_FLOAT, BE_OUT}}, flops', "one of .element, .reference and .reference_part, or .compare"),
                            ('{{"y", BE_FLOAT, BE_OUT}}, flops, .scalars = {{"n"}}', "'n' is used twice")]:
            self.write("w.c", HEAD + f'BE_WORKLOAD = {{"w", {{"n"}}, {rest}}};')
            self.assertIn(cause, self.refusal(workload="w.c", sizes=1, variants=QUEUE))
