"""Traces, energy and staging: against stand-ins for NVML and CUPTI, and on a card."""

import os
import shutil
import subprocess

from edited import column
from harness import BUILD, CODE, NVCC, ROOT, Test, facts, found

BOUND = {"OMP_PROC_BIND": "true", "OMP_PLACES": "threads"}
MOCKED = """#include <breakeven_variant.h>
#include "{root}/tests/worker/mock_driver.h"
enum {{ TO_DEVICE = 1, FROM_DEVICE, TO_ARRAY, FROM_ARRAY, ARRAY_TO_DEVICE = 6, WITHIN_HOST = 9 }};
static be_status setup(const be_call *call, void **state) {{ {setup}; return BE_OK; }}
static void teardown(void *state) {{ {teardown}; }}
static be_status run(const be_call *call) {{
    const float *a = call->operands[0], *b = call->operands[1];
    for (size_t i = 0; i < call->dims[0]; i++) ((float *)call->operands[2])[i] = a[i] + b[i];
    {run};
    return BE_OK;
}}
BE_VARIANT = {{.info = {{.backend = BE_BACKEND_CUDA}}, .setup = setup, .teardown = teardown, .run = run}};
"""
THROUGH_ARRAY = """#define ARGUMENTS const float *a, const float *b, float *c, int n
enum { COUNT = 4096, BYTES = 4 * COUNT };
static float host[COUNT], *table;
static cudaArray_t array;
void start() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaMallocArray(&array, &format, COUNT, 1);
    cudaMalloc(&table, BYTES);
    cudaMemcpy(table, host, BYTES, cudaMemcpyHostToDevice);
}
void stop() { cudaFreeArray(array); cudaFree(table); }
__global__ void add(ARGUMENTS) { for (int i = threadIdx.x; i < n; i += blockDim.x) c[i] = a[i] + b[i]; }
void mine(ARGUMENTS) {
    cudaMemcpy2DToArray(array, 0, 0, host, BYTES, BYTES, 1, cudaMemcpyHostToDevice);
    add<<<1, 256>>>(a, b, c, n);
    cudaMemcpy2DFromArray(host, BYTES, array, 0, 0, BYTES, 1, cudaMemcpyDeviceToHost);
}
"""
OFFLOADED = """#define _GNU_SOURCE
#include <dirent.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
static float table[1 << 18];
void start(void) {
#pragma omp target enter data map(to: table)
}
/* Notes how many CPUs each thread of the worker has. */
void stop(void) {
#pragma omp target exit data map(delete: table)
    FILE *notes = fopen(getenv("NOTES"), "a");
    DIR *threads = opendir("/proc/self/task");
    cpu_set_t cpus;
    for (struct dirent *thread; (thread = readdir(threads)) != NULL;)
        if (sched_getaffinity(atoi(thread->d_name), sizeof cpus, &cpus) == 0) fprintf(notes, "%d\\n", CPU_COUNT(&cpus));
    closedir(threads);
    fclose(notes);
}
void mine(const float *a, const float *b, float *c, long n) {
#pragma omp target teams distribute parallel for simd is_device_ptr(a, b, c)
    for (long i = 0; i < n; i++) c[i] = a[i] + b[i];
}
"""


class MockedCard(Test):
    def setUp(self):
        super().setUp()
        shutil.copy(BUILD / "tests/worker-mock-card", self.install() / "libexec/breakeven/worker-cuda")
        self.driver = shutil.copy(BUILD / "tests/mock-driver.so", self.folder)
        for name in ("libnvidia-ml.so.1", *(f"libcupti.so.{major}" for major in (0, *range(12, 20)))):
            (self.folder / name).symlink_to(self.driver)
        self.env = {"LD_LIBRARY_PATH": f"{self.folder}:{os.environ.get('LD_LIBRARY_PATH', '')}"}

    def add(self, *codes, env=None, **keys):
        variants = [{"source": [self.write(f"v{i}.c", MOCKED.format(**{"root": ROOT, "setup": "", "teardown": "", "run": "", **code})),
                                self.driver]} for i, code in enumerate(codes)]
        rows = self.measure(workload="vector_add", sizes=8, transfers="none", variants=variants, env={**self.env, **(env or {})}, **keys)
        self.assert_all_ok(rows)
        return rows

    def need_cupti_headers(self):
        if "CUPTI's headers" in self.cli("doctor", env=self.env, status=None).stdout:
            self.skipTest("no CUPTI headers")

    def build_program(self, code):
        """One that makes records in the stand-in."""
        if not (BUILD / "libexec/breakeven/inject.so").exists():
            self.skipTest("no CUPTI headers")
        subprocess.run(["cc", self.write("mock.c", code.format(root=ROOT)), self.driver, "-ldl", "-o", self.folder / "mock",
                        *(["-fsanitize=address,undefined"] if os.environ.get("SANITIZE") == "1" else [])], check=True)
        return "./mock"


class MockCard(MockedCard):
    def test_copies_between_the_host_and_arrays_are_transfers(self):
        self.need_cupti_headers()
        copies = "; ".join(f"mock_copy({way}, 8, 100000)" for way in ("TO_DEVICE", "TO_ARRAY", "FROM_DEVICE", "FROM_ARRAY", "WITHIN_HOST"))
        (row,) = self.add({"run": copies + "; mock_copy(ARRAY_TO_DEVICE, 8, 1000); mock_kernel(2000)"})
        self.assertEqual((row["device_s"], row["launches"]), ("3e-06", "1"))
        out = self.folder / "out.h5"
        self.assertEqual(column(out, "launches", "kind"), [b"copy_in"] * 2 + [b"copy_out"] * 2 + [b"copy", b"kernel"])
        self.assertEqual([column(out, "launches", name)[-1] for name in ("name", "grid", "block")], [b"add", b"1x2x3", b"4x5x6"])

    def test_a_trace_with_lost_records_gives_no_time(self):
        self.need_cupti_headers()
        rows = self.add(*({"run": "mock_kernel(2000); " + more} for more in ("", "mock_drop_record()", "mock_kernel(0)")))
        self.assertEqual([(row["device_s"], row["launches"]) for row in rows], [("2e-06", "1"), ("", ""), ("", "")])

    def test_what_set_up_uploads_is_counted(self):
        self.need_cupti_headers()
        uploads = "mock_copy(TO_DEVICE, 5000000000, 9); mock_copy(TO_ARRAY, 24, 9); mock_copy(FROM_DEVICE, 7, 9)"
        other = "mock_copy(TO_DEVICE, 1, 9)"
        self.add({"setup": uploads, "teardown": other, "run": other}, {"setup": uploads, "run": "mock_drop_record()"},
                 {"setup": uploads + "; mock_drop_record()"}, {"run": other})
        self.assertEqual([str(count) for count in column(self.folder / "out.h5", "cases", "setup_upload_bytes")],
                         ["5000000024.0", "5000000024.0", "nan", "0.0"])

    def test_energy_under_mig_is_left_out_with_the_reason(self):
        mig = {"MOCK_MIG": "1"}
        (row,) = self.add({}, energy=True, env=mig)
        self.assertEqual((row["joules"], row["clock_mhz"]), ("", "1000"))
        self.assertIn("Energy is left out: under MIG", self.last.stderr)
        self.assertIn("MIG", facts(self.folder / "out.h5")["no_energy"])
        self.assertRegex(self.cli("doctor", env={**self.env, **mig}, status=None).stdout, "missing +energy +under MIG")
        self.add({}, env=mig)
        self.assertNotIn("no_energy", facts(self.folder / "out.h5"))

    def test_energy_is_read_on_any_cpu_though_openmp_binds_the_calls(self):
        cpus = str(len(os.sched_getaffinity(0)))
        (row,) = self.add({}, energy=True, env={**BOUND, "MOCK_CPUS": cpus})
        stored = facts(self.folder / "out.h5")
        self.assertEqual((stored["mock_places"], stored.get("no_energy")), (cpus, None))
        self.assertGreater(float(row["joules"]), 0)


class Staging(Test):
    def assert_stages(self):
        """Beside the caller there is a thread for each further CPU, in each direction."""
        cpus = sorted(os.sched_getaffinity(0))
        for allowed in (cpus, cpus[:1]):
            done = subprocess.run([self.folder / "stages"], env={**os.environ, **BOUND}, capture_output=True, text=True,
                                  preexec_fn=lambda: os.sched_setaffinity(0, allowed))
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            callers_cpus, free_threads = map(int, done.stdout.split())
            self.assertEqual(callers_cpus, 1)
            self.assertGreaterEqual(free_threads, 2 * (min(8, len(allowed)) - 1))

    def test_staging_has_all_cpus_though_openmp_binds_its_caller(self):
        self.need_program("gcc"), self.need_program("g++")
        subprocess.run(["gcc", "-D_GNU_SOURCE", f"-I{ROOT}/include", f"-I{ROOT}/src", "-c",
                        ROOT / "src/lib/helpers.c", ROOT / "src/lib/error.c"], cwd=self.folder, check=True)
        subprocess.run(["g++", "-std=c++17", "-fopenmp", f"-I{CODE}/host_runtime", f"-I{ROOT}/include", f"-I{ROOT}/src",
                        "helpers.o", "error.o", "-x", "c++", ROOT / "src/lib/staging.cu", CODE / "stages.cu", "-o", "stages",
                        "-ffunction-sections", "-Wl,--gc-sections"], cwd=self.folder, check=True)
        self.assert_stages()

    def test_gpu_staging_has_all_cpus_though_openmp_binds_its_caller(self):
        self.need_nvcc()
        if os.environ.get("SANITIZE") == "1":
            self.skipTest("the library needs the sanitizers' runtimes")
        subprocess.run([NVCC, "-std=c++17", "-Xcompiler", "-fopenmp", f"-I{ROOT}/include", CODE / "stages.cu", BUILD / "lib/libbreakeven.a",
                        "-o", "stages"], cwd=self.folder, check=True)
        self.need_gpu()
        self.assert_stages()


class OnCard(Test):
    """Without a card, their code is still compiled."""

    def add(self, source, size, **keys):
        mine = {"source": source, "entry": "mine", "setup": "start", "teardown": "stop", **keys.pop("variant", {})}
        row, _ = self.measure(workload="vector_add", sizes=size, variants=[mine, "serial"], **keys)
        self.need_gpu()
        self.assert_outcome(row, "ok")
        return row

    def test_gpu_traces_see_arrays_and_what_set_up_uploads(self):
        self.need_nvcc()
        row = self.add(self.write("mine.cu", THROUGH_ARRAY), 1000, transfers="none")
        if not found("CUPTI"):
            self.skipTest("no CUPTI")
        out = self.folder / "out.h5"
        self.assertEqual(column(out, "launches", "kind"), [b"copy_in", b"kernel", b"copy_out"])
        self.assertAlmostEqual(float(row["device_s"]) / column(out, "launches", "seconds")[1], 1, places=3)
        self.assertEqual(column(out, "cases", "setup_upload_bytes")[0], 16384)

    def test_gpu_offload_stages_on_all_cpus_though_openmp_binds_its_thread(self):
        if found("GPU"):
            self.need_offload()
        if not os.path.isabs(subprocess.getoutput(os.environ.get("CC", "cc") + " -print-prog-name=accel/nvptx-none/mkoffload")):
            self.skipTest("no offload compiler")
        notes = self.folder / "notes"
        self.add(self.write("mine.c", OFFLOADED), "2^22", variant={"device": "gpu"}, transfers="staged",
                 env={**BOUND, "NOTES": str(notes)})
        self.assertEqual(max(map(int, notes.read_text().split())), len(os.sched_getaffinity(0)))
        if found("CUPTI"):  # the runtime may upload a little of its own
            self.assertTrue(2**20 <= column(self.folder / "out.h5", "cases", "setup_upload_bytes")[0] < 2**20 + 4096)
