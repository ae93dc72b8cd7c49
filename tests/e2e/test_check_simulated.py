"""Without a GPU, `breakeven check` runs CUDA code in the simulator. Every test hides the card and nvcc."""

import re

from harness import CODE, NVCC, ROOT
from test_check import ADD, MATMUL, CheckTest

COURSE = CODE / "course.cu"
NO_CUDA = {"CUDA_VISIBLE_DEVICES": "", "NVCC": "no-such-nvcc"}


def line(word):
    """The place in course.cu that has this comment."""
    lines = COURSE.read_text().splitlines()
    return rf"at \S*course.cu:{next(i for i, text in enumerate(lines, 1) if text.endswith('// ' + word))}\b"


def add(entry, *more):
    return (COURSE, *ADD, "--entry", entry, *more)


def tree(style):
    return (COURSE, "--workload", "reduce", "--entry", f"tree<{style}>", "--block", "256", "--grid", "n/256",
            "--reads-output", "--sizes", "1000")


class InTheSimulator(CheckTest):
    def setUp(self):
        super().setUp()
        self.need_program("c++")

    def cli(self, *words, env=None, **options):
        return super().cli(*words, env={**NO_CUDA, **(env or {})}, **options)

    def is_not_checked(self, *words, says):
        done = self.cli("check", *words, status=1)
        self.assertRegex(done.stderr, f"was not checked, as the simulator cannot run it: .*{says}")
        self.assertNotRegex(done.stdout + done.stderr, "wrong|failed|passed|Cause")

    def test_a_right_kernel_passes_with_no_time(self):
        said = self.passes(*add("right"))
        self.assertRegex(said, r"(?s)simulated on the CPU.*block=96: 7 of 7.*passed, in simulation.\nA simulation cannot show")
        self.assertNotRegex(said, r"warning|\d ?[num]?s\b")

    def test_the_example_and_its_one_instance(self):
        self.assertIn("passed with block=16x16, in simulation",
                      self.passes(ROOT / "examples/own_kernel/tiled.cu", *MATMUL, "--sizes", "35x79x19"))

    def test_a_missing_bounds_check(self):
        self.fails(*add("no_bounds"), causes=["multiples of 256"], options="--block 256 --multiples 256",
                   says=[rf"thread \d+ of block 3 reads element 10\d\d of [ab] {line('UNBOUNDED')}, which is out of bounds: it has 1000"])

    def test_a_stray_read_that_changes_no_result(self):
        self.fails(*add("reads_too_far", "--sizes", "255"), causes=[f"thread 255 of block 0 reads element 255 of a {line('STRAY')}"])

    def test_a_long_main_does_not_take_the_kernels_line(self):
        prints = "".join(f'printf("{i} %d", count * {i});\n' for i in range(3000))
        self.write("mine.cu", "#include <stdio.h>\nint main(int count, char **) {\n" + prints + """}
            __global__ void add(const float *a, const float *b, float *c, int n) {
                const int i = blockIdx.x * blockDim.x + threadIdx.x;
                const float sum = a[i] + b[i];
                if (i < n) c[i] = sum; }""")
        self.fails("mine.cu", *ADD, "--sizes", "255", causes=["reads element 255 of [ab] at mine.cu:3006"])

    def test_shared_memory_that_is_taken_for_zeros(self):
        self.fails(CODE / "unset_shared.cu", *ADD, "--block", "256", "--sizes", "1000",
                   says=["1000 of 1000 elements of c are wrong", "not start as zeros"])

    def test_a_wrong_index(self):
        self.fails(*add("one_block", "--sizes", "3072"), says=["Hint: .*threadIdx.x alone"])

    def test_a_launch_is_blamed_before_a_layout(self):
        self.write("mine.cu", """__global__ void turn(const float *a, float *b, int m, int n) {
            const int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
            if (row < m && column < n) b[column * m + row] = a[row * n + column]; }""")
        self.fails("mine.cu", "--workload", "transpose", "--sizes", "40x20", "--block", "16x16", causes=["another launch"],
                   options="--block 16x16 --grid n/block_x,m/block_y")

    def test_a_misaligned_vector(self):
        self.fails(*add("misaligned", "--sizes", "64"), causes=[f"misaligned address {line('MISALIGNED')}"])

    def test_barriers_and_shuffles(self):
        for style in ("BARRIERS", "SHUFFLES"):
            self.assertNotIn("warning", self.passes(*tree(style)))

    def test_a_missing_barrier(self):
        self.fails(*tree("NO_BARRIER"), causes=[rf"a race in shared memory: thread \d+ .* of partial {line('HALVING')}.*no __syncthreads"])

    def test_threads_at_different_barriers(self):
        self.fails(*tree("TWO_BARRIERS"), causes=[f"only some threads reach: thread 0 .* {line('INSIDE')}, but thread 128 .* {line('OTHER')}"])

    def test_what_a_card_gets_right_without_a_promise_is_a_warning(self):
        self.assertRegex(self.passes(*tree("BARRIER_IN_IF")), f"warning: a barrier that only some threads reach: .* {line('INSIDE')}, but thread 128")
        self.assertRegex(self.passes(*tree("IN_STEP")), "warning: a race in shared memory.*__syncwarp")

    def test_a_lost_update(self):
        self.fails(*tree("NO_ATOMIC"), causes=[f"a lost update: thread 0 of block . reads and then writes element 0 of sum {line('LOST')}"])

    def test_an_update_that_is_lost_across_a_barrier_and_a_fence(self):
        self.write("mine.cu", """__global__ void total(const float *x, float *sum, int n) {
            const float old = *sum;
            __syncthreads();
            __threadfence();
            *sum = old + x[blockIdx.x]; }""")
        self.fails("mine.cu", "--workload", "reduce", "--sizes", "99", "--block", "1", "--grid", "n", "--reads-output",
                   says=["1 of 1 elements of sum are wrong", "Hint: .*race"])

    def test_blocks_of_one_thread_are_no_remedy_for_a_race(self):
        self.write("mine.cu", """__global__ void total(const float *x, float *sum, int n) {
            __shared__ float partial;
            if (threadIdx.x == 0) partial = 0;
            __syncthreads();
            if (blockIdx.x * blockDim.x + threadIdx.x < n) partial += x[blockIdx.x * blockDim.x + threadIdx.x];
            __syncthreads();
            if (threadIdx.x == 0) atomicAdd(sum, partial); }""")
        self.fails("mine.cu", "--workload", "reduce", "--sizes", "200", "--reads-output", causes=["a lost update: .* of partial at mine.cu:5"])

    def test_a_host_function_with_constants_dynamic_memory_and_warps(self):
        self.assertNotIn("warning", self.passes(*add("copies", "--operands", "host", "--sizes", "1,1000")))

    def test_faults_of_host_code(self):
        self.fails(*add("too_many_threads", "--sizes", "9"), says=["a launch failed: a block may have 1024 threads"])
        self.fails(*add("on_the_host", "--sizes", "1"), causes=[f"host code reads element 0 of [ab] {line('HOST')}.*card's memory"])
        self.fails(*add("launches", "--operands", "host", "--sizes", "9"), causes=["not the card's.*the pointer is the host's"])

    def test_only_cudas_copies_reach_the_card(self):
        def host(fetch):
            self.write("mine.cu", f"""__global__ void add(float *c) {{ c[0] += c[1]; }}
                void host(const float *a, const float *b, float *c, int) {{ float *card; cudaMalloc(&card, 8);
                    cudaMemcpy(card, a, 4, cudaMemcpyHostToDevice); cudaMemcpy(card + 1, b, 4, cudaMemcpyHostToDevice);
                    add<<<1, 1>>>(card); {fetch}; }}""")
            return ("mine.cu", *ADD, "--entry", "host", "--operands", "host", "--sizes", "1")

        self.assertNotIn("warning", self.passes(*host("cudaMemcpy(c, card, sizeof *c, cudaMemcpyDeviceToHost)")))
        self.assertIn("warning: the copy at mine.cu:4 says that its destination is on the card",
                      self.passes(*host("cudaMemcpy(c, card, 4, cudaMemcpyHostToDevice)")))
        self.fails(*host("memcpy(c, card, 4)"), causes=["host code reads byte 0 .* at mine.cu:4, but that is in the card's memory"])
        self.fails(*host("cudaFree(card); cudaMemcpy(c, card, 4, cudaMemcpyDeviceToHost)"), says=["Seen: .*its source is on the card"])

    def test_a_setup_and_a_descriptor(self):
        self.write("mine.cu", """__constant__ int count;
            void set(float *, float *, float *, int n) { cudaMemcpyToSymbol(count, &n, sizeof n); }
            __global__ void add(float *a, float *b, float *c, int) { if (threadIdx.x < count) c[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x]; }""")
        self.passes("mine.cu", *ADD, "--setup", "set", "--sizes", "33")
        self.passes(ROOT / "kernels/vector_add/cuda_naive.cu", *ADD, "--sizes", "1000")

    def test_parameters_and_entries(self):
        self.assertIn("the parameter `int *a`, but the operand a holds float", self.cli("check", *add("integers"), status=1).stderr)
        self.assertIn("The kernels are: right; no_bounds", self.cli("check", COURSE, *ADD, status=1).stderr)

    def test_what_it_cannot_run_is_not_called_wrong(self):
        self.is_not_checked(*add("assembly"), says="inline PTX")
        self.is_not_checked(self.write("mine.cu", "#include <no_such_library.h>\n"), *ADD, says="no_such_library.h")
        self.write("mine.cu", "__global__ void add(float *, float *, float *c, int) {\n*c = __half2float(1); }")
        self.is_not_checked("mine.cu", *ADD, says="mine.cu:2:.*__half2float.*a slip in the code, or")

    def test_nvcc_has_the_last_word_on_what_it_cannot_run(self):
        self.need_nvcc()
        done = self.cli("check", *add("assembly"), status=1, env={"NVCC": NVCC})
        self.assertRegex(done.stderr, "(?s)inline PTX.*compiles and its parameters fit, but it was not run")

    def test_a_sweep_never_simulates(self):
        rows = self.measure(workload="vector_add", sizes=8, variants=["serial", {"source": COURSE, "entry": "right"}])
        self.assert_outcome(rows[1], "skipped")
        self.assertFalse(re.search("simulat", str(rows)))
