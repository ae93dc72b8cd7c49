"""Wrong code must fail, right code must pass, and no case may end the sweep."""

import itertools

from harness import Test, own

WRONG_ADDS = {
    "has_nan": "2 of 1000 elements of c are wrong, the first at index 7",
    "zeros": "1000 of 1000 elements of c are wrong, the first at index 0",
    "nothing": "1000 of 1000 .* never written",
    "no_bounds": "wrote past the end of c",
    "underruns": "wrote before the start of c",
    "whole_blocks": "232 of 1000 .* index 768: never written",
    "overwrites": "overwrote the input b: 1 of 1000 elements, the first at index 5",
    "tires": "after repeated calls",
    "flickers": "the first at index 0",
    "accumulates": "1000 of 1000",
}


class Faults:
    """The same tests for C and for CUDA."""

    def test_wrong_adds_are_named(self):
        source = "add" + self.ending
        rows = self.by_name(workload="vector_add", sizes=1000, status=1, variants=[
            own(source, "right"), own(source, "accumulates", name="declared", reads_output=True),
            *(own(source, name) for name in WRONG_ADDS)])
        self.assert_all_ok([rows["right"], rows["declared"]])
        for name, reason in WRONG_ADDS.items():
            with self.subTest(name):
                self.assert_outcome(rows[name], "wrong", reason)

    def test_wrong_indices_fail_in_every_order_of_dimensions(self):
        sizes = ["x".join(order) for order in itertools.permutations(["256", "128", "64"])]
        names = ["transposes_b", "swaps_pitch", "no_last_row", "no_last_term"]
        rows = self.measure(workload="matmul", sizes=sizes, status=1,
                            variants=[own("multiply" + self.ending, name) for name in names])
        self.assertEqual(len(rows), 24)
        for row in rows:
            m, n, _ = map(int, row["size"].split("x"))
            self.assert_outcome(row, "wrong", f"{n} of {m * n} .* index {(m - 1) * n} "
                                if row["variant"] == "no_last_row" else "the first at index")

    def test_lower_precision_is_wrong_at_any_k_unless_declared(self):
        source = "multiply" + self.ending
        rows = self.measure(workload="matmul", sizes=["8x8x1", "32x32x1024", "4x4x262144"], status=1,
                            variants=[own(source, "in_tf32"),
                                      own(source, "in_tf32", name="declared", precision="tf32"),
                                      own(source, "no_last_term", precision="tf32")])
        for row in rows[0::3]:
            self.assert_outcome(row, "wrong", "lower precision than fp32")
        self.assert_all_ok(rows[1::3])
        self.assertEqual({row["precision"] for row in rows[1::3]}, {"tf32"})
        for row in rows[2::3]:
            self.assert_outcome(row, "wrong")

    def test_any_order_of_summation_passes(self):
        self.assert_all_ok(self.measure(
            workload="matmul", sizes=["5x7x1", "5x7x2", "33x31x100", "9x9x16384", "2x3x200000"],
            variants=[own("multiply" + self.ending, name) for name in self.orders]))

    def test_no_case_ends_the_sweep(self):
        source = "add" + self.ending
        rows = self.measure(workload="vector_add", sizes=1000, status=1,
                            timing={"trials": 2, "max_time": "2ms", "timeout": "3s"},
                            variants=[own(source, name) for name in self.disasters])
        for row, (status, reason) in zip(rows, self.disasters.values(), strict=True):
            with self.subTest(row["variant"]):
                self.assert_outcome(row, status, reason)
        self.assertLess(len(self.last.stdout + self.last.stderr), 4000)
        self.assertNotRegex(self.cli("report", "out.h5", "--format", "csv").stdout, r"(?i)\b(inf|nan)\b")
        self.assert_no_process_left()


class InC(Faults, Test):
    ending = ".c"
    orders = ["forwards", "backwards", "by_sign", "pairwise"]
    disasters = {
        "null_write": ("crashed", "signal 11"),
        "aborts": ("crashed", "signal 6.*giving up"),
        "exits": ("crashed", "exited with status 0"),
        "hangs": ("timeout", "3 s"),
        "chatters": ("ok", "^$"),
        "right": ("ok", "^$"),
    }

    def test_a_failed_assert_names_the_users_file(self):
        self.write("code/limit.h", "#include <assert.h>\nstatic void limit(long n) { assert(n != 2); }")
        self.write("other.c", "int other;")
        self.write("code/my & add.c", '#include "limit.h"\n'
                   "void add(float *a, float *b, float *c, long n) { limit(n); assert(!n); }")
        (self.folder / "my scratch").mkdir()
        in_file, in_header = self.measure(workload="vector_add", sizes=[1, 2], status=1, env={"TMPDIR": str(self.folder / "my scratch")},
                                          variants={"name": "add", "source": ["other.c", "code/my & add.c"], "entry": "add"})
        self.assert_outcome(in_file, "crashed", r": code/my & add\.c:2: ")
        self.assert_outcome(in_header, "crashed", r": code/limit\.h:2: ")
        said = self.cli("check", "code/my & add.c", "--workload", "vector_add", "--entry", "add", status=1).stdout
        self.assertIn("my & add.c:2: ", said)

    def test_one_bad_element_is_found_where_the_reference_is_sampled(self):
        (row,) = self.measure(workload="matmul", sizes=400, status=1,
                              variants=own("multiply.c", "one_bad_element"))
        self.assert_outcome(row, "wrong", r"1 of 160000 .* index 80133 \(row 200, column 133\)")


class OnGpu(Faults, Test):
    ending = ".cu"
    orders = ["forwards", "backwards"]
    disasters = {
        "null_write": ("error", "cudaErrorIllegalAddress"),
        "refused": ("error", "failed"),
        "hangs": ("timeout", "3 s"),
        "chatters": ("ok", "^$"),
        "right": ("ok", "^$"),
    }

    def setUp(self):
        super().setUp()
        self.need_gpu()

    def test_launches_that_cannot_be_are_skipped_with_the_limit(self):
        rows = self.measure(workload="vector_add", sizes=1000, status=1, variants=[
            own("add.cu", "many_registers", block=1024),
            own("add.cu", "right", block="64x64"),
            own("add.cu", "zeros", grid=[1, 70000]),
            own("add.cu", "nothing", shared=1000000),
            own("add.cu", "in_half")])
        for row, reason in zip(rows, ["limit of .* registers", "4096.*1024", "65535", "shared memory"]):
            self.assert_outcome(row, "skipped", reason)
        self.assert_outcome(rows[4], "wrong", "lower precision than fp32")
