"""`breakeven check` passes right code, and names the likely cause for wrong code."""

from harness import CODE, ROOT, Test


class Check(Test):
    def check(self, source, entry, *options, status=1):
        workload = "vector_add" if source.startswith("add") else "matmul"
        return self.cli("check", CODE / source, "--workload", workload, "--entry", entry, *options,
                        status=status).stdout

    def assert_causes(self, causes, *options):
        for (source, entry), cause in causes.items():
            with self.subTest(entry):
                said = [line for line in self.check(source, entry, *options).splitlines()
                        if line.startswith("Likely cause")]
                self.assertEqual(len(said), 1, said)
                self.assertIn(cause, said[0])

    def test_right_c_passes(self):
        self.assertIn("passed", self.check("multiply.c", "pairwise", status=0))
        self.check("add.c", "accumulates", "--reads-output", status=0)
        self.check("multiply.c", "like_blas", "--args", "m, n, k, 1.0, a, b, 0.0, c", "--reads-output", status=0)
        stencil = ROOT / "examples/stencil"
        self.cli("check", stencil / "openmp.c", "--workload", stencil / "stencil.c")

    def test_causes_in_c(self):
        self.assert_causes({
            ("add.c", "no_bounds"): "no bounds check",
            ("add.c", "whole_blocks"): "only for multiples of the block",
            ("add.c", "accumulates"): "reads its output before writing it",
            ("add.c", "flickers"): "results change between runs",
            ("add.c", "overwrites"): "writes to an input",
            ("add.c", "null_write"): "out of range",
            ("multiply.c", "swaps_pitch"): "only for square matrices",
            ("multiply.c", "whole_tiles"): "only for multiples of the block",
            ("multiply.c", "transposes_b"): "operand b as transposed",
            ("multiply.c", "in_tf32"): "lower precision",
        })

    def test_bad_usage(self):
        self.assertIn("--workload", self.cli("check", CODE / "add.c", status=2).stderr)
        self.assertIn("did you mean matmul", self.cli("check", CODE / "add.c", "--workload", "matmull", status=2).stderr)
        self.assertIn("cannot read gone.c", self.cli("check", "gone.c", "--workload", "matmul", status=2).stderr)

    def test_a_kernel_is_never_passed_without_a_gpu(self):
        self.need_nvcc()
        done = self.cli("check", ROOT / "examples/own_kernel/tiled.cu", "--workload", "matmul", status=1,
                        env={"CUDA_VISIBLE_DEVICES": ""})
        self.assertIn("compiles and its parameters fit, but it was not run", done.stderr)

    def test_right_kernels_pass_on_the_gpu(self):
        self.need_gpu()
        self.check("add.cu", "right", status=0)
        done = self.cli("check", ROOT / "examples/own_kernel/tiled.cu", "--workload", "matmul")
        self.assertIn("passed with block=16x16", done.stdout)

    def test_causes_on_the_gpu(self):
        self.need_gpu()
        self.assert_causes({
            ("add.cu", "no_bounds"): "no bounds check",
            ("add.cu", "thread_index"): "threadIdx.x alone",
            ("add.cu", "fixed_block"): "Use blockDim",
            ("add.cu", "whole_blocks"): "only for multiples of the block",
            ("add.cu", "accumulates"): "reads its output before writing it",
            ("add.cu", "flickers"): "results change between runs",
            ("multiply.cu", "x_is_row"): "grid is too small",
            ("multiply.cu", "swaps_pitch"): "only for square matrices",
            ("multiply.cu", "transposes_b"): "operand b as transposed",
        })
