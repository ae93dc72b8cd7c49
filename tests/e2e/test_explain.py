"""`explain` and `counters`: on stand-ins for CUPTI and ncu, and with planted causes on a card."""

import os
import re
import shutil
import subprocess

import h5py

from edited import set_time
from harness import BUILD, CODE, MEASURED, NVCC, ROOT, Test, alone, found
from test_card import MockedCard

UNITS = {"s": 1, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
NOTHING = "^Nothing found"
COPIES, LAUNCHES, FEW, GENERIC = "it copies more", "it makes more launches", "too few teams", "in generic mode"
UNCOALESCED, SPILLS, ATOMICS = "uncoalesced access", "spills to local memory", "the atomics of"
# tests/data/ncu.csv is ncu's log for these kernels on an H200, cut to our columns. Their times are in ns.
COUNTED = {"add": 15392, "few": 1720064, "uncoalesced": 111808, "contended": 7360896, "spilling": 996640, "banks": 75872,
           "shatomi": 140416, "bcast": 41376}
NCU = """#!/bin/sh
[ "$1" != --version ] || exit 0
while [ "$1" != --log-file ]; do shift; done
log=$2; shift 2
"$@"
{} >"$log"
"""
REFUSAL = "==ERROR== ERR_NVGPUCTRPERM - The user does not have permission to access NVIDIA GPU Performance Counters"
REGIONS = """extern "C" {
__device__ char __omp_offloading_a_1__ZL4slowi_l7_kernel_environment[48] = {0, 1, 1}, quick_kernel_environment[48] = {0, 0, 2};
__global__ void __omp_offloading_a_1__ZL4slowi_l7() {}
__global__ void quick() {}
__global__ void stacked(int *at) { volatile int own[50]; own[at[0]] = 1; at[1] = own[at[2]]; }
}"""
# Each of its rounds is a launch, a kernel of 6 us and a wait, and perhaps a copy. Its timer gives their mean.
PROGRAM = """#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include "{root}/tests/worker/mock_driver.h"
int main(int count, char **words) {{
    const char *path = getenv("CUDA_INJECTION64_PATH");
    if (path != NULL) ((int (*)(void))dlsym(dlopen(path, RTLD_NOW), "InitializeInjection"))();
    const int wait_ns = atoi(words[1]), copy_ns = atoi(words[2]);
    mock_copy(1, 1000000, 900000);
    for (int i = 0; i < 50; i++) {{
        if (copy_ns > 0) mock_copy(1, 1000000, copy_ns);
        mock_call("cuLaunchKernel", 2000);
        mock_launch("_Z3addPKfS0_Pfi", 16384, 256, 6000);
        mock_call("cuStreamSynchronize", wait_ns);
    }}
    mock_copy(2, 1000000, 900000);
    mock_call("cuEventSynchronize", 0);
    printf("took %g ns\\n", atof(words[3]) * (8000 + wait_ns + copy_ns));
}}
"""


def launch(name, blocks=16384, ns=None):
    return f'mock_launch("_Z{len(name)}{name}PKfS0_Pfi", {blocks}, 256, {ns or COUNTED[name]})'


def seconds(text):
    number, _, unit = text.partition(" ")
    return float(number) * UNITS.get(unit, 0)


class Explaining(Test):
    def explain(self, a, b, *options, path="out.h5"):
        """Its paragraphs, each on a line. self.parts has the times of the slower and the faster, which must add up."""
        text = self.cli("explain", path, a, b, "--format", "markdown", *options).stdout.replace("\\", "")
        table = re.search(r"(?s)\| part .*?\n.*?\n(.*?\| total [^\n]*)", text)[1]
        rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in table.splitlines()]
        self.parts = {name: tuple(map(seconds, times[:2])) for name, *times in rows}
        for *parts, total in zip(*self.parts.values()):
            self.assertAlmostEqual(sum(parts) / total if parts else 1, 1, delta=0.01, msg=text)
        return text

    def assert_first(self, cause, a, b, **keys):
        text = self.explain(a, b, **keys)
        self.assertRegex(text.splitlines()[0], cause if cause.startswith(NOTHING) else f"^{a} .*chiefly because .*{cause}", text)
        return text

    def assert_parts(self, side, **times_us):
        self.assertEqual({name.split()[0]: round(times[side] * 1e6, 1) for name, times in self.parts.items()}, times_us)


class OnMocks(MockedCard, Explaining):
    def setUp(self):
        super().setUp()
        self.need_cupti_headers()

    def with_ncu(self, writer=f"cat '{ROOT}/tests/data/ncu.csv'"):
        self.write("tools/ncu", NCU.format(writer)).chmod(0o755)
        return {"PATH": f"{self.folder}/tools:{os.environ['PATH']}"}

    def calls(self, calls, **keys):
        """v0, v1 and so on, each from its records and its time in ns. A busy machine may leave them
        no interval, so times that are to differ must be more than twice apart."""
        self.add(*({"run": code} for code, _ in calls), **keys)
        for i, (_, ns) in enumerate(calls):
            set_time(self.folder / "out.h5", f"v{i}", 1e-9 * ns)

    def test_counters_name_each_cause_in_kernels(self):
        self.calls([(launch(name, 4 if name == "few" else 16384), ns) for name, ns in COUNTED.items()], counters=True, env=self.with_ncu())
        for i, cause in enumerate([FEW, UNCOALESCED, ATOMICS, SPILLS, "bank conflicts", ATOMICS, "load and store more"], 1):
            self.assert_first(cause, f"v{i}", "v0")
        text = self.explain("v0", "v2")
        self.assertTrue(text.startswith("v2 takes 7.26x"), text)
        self.assertRegex(text, r"bytes needed \| 96.0 B.*\n.*bytes moved \| 41.3 MB \| 38.1 MB(.*\n)+.*use of sectors \| 12% \| 100%")
        self.assertNotIn("Also", self.explain("v1", "v0"))
        with h5py.File(self.folder / "out.h5") as file:
            self.assertEqual([file["kernels"][3][name] for name in ("counted", "atomic_sectors", "instructions")], [1, 4194304, 2883584])

    def test_without_counters_it_gives_the_rest_and_says_what_is_missing(self):
        calls = [(launch("add"), 15392), (launch("uncoalesced"), 111808), (launch("few", 4), 1720064)]
        cases = [({}, "run the sweep with `counters: true`"), ({"counters": True, "env": self.with_ncu(f"echo '{REFUSAL}'")}, "ERR_NVGPUCTRPERM")]
        cases += [({"counters": True}, "ncu is not in PATH")] * (not shutil.which("ncu"))
        for keys, reason in cases:
            self.calls(calls, **keys)
            self.assertEqual(self.last.stderr.count("Counters are left out"), len(keys) > 0)
            self.assertIn(reason, self.assert_first("for no reason that was measured", "v1", "v0"))
            self.assert_first(FEW, "v2", "v0")
        self.assertIn("trace: true", self.cli("run", self.sweep(workload="vector_add", sizes=8, counters=True, trace=False), status=2).stderr)

    def test_the_parts_add_up_and_the_largest_leads(self):
        kernel = launch("add", ns=10**9)
        mapped = 'mock_call("cuMemAlloc_v2", 1e9); mock_copy(TO_DEVICE, 4000, 2e9); ' + kernel
        waiting = f'mock_call("cuLaunchKernel", 1e9); {kernel}; mock_call("cuStreamSynchronize", 3e9)'
        by_gcc = 'mock_call("cuMemAlloc_v2", 1e9); mock_call("cuMemcpyHtoD_v2", 4e9); mock_copy(TO_DEVICE, 64, 1000); ' + kernel
        tiny = f'for (int i = 0; i < 300; i++) mock_call("cuLaunchKernel", 8000), {launch("add", 4, 2000)}'
        self.calls([(kernel, 1e9), (mapped, 4e9), (waiting, 5e9), (waiting, 3e9), (kernel, 1.04e9), (tiny, 3e6), (launch("add"), 15392),
                    (by_gcc, 3e9), (waiting, 8e9), ('mock_call("cuLaunchKernel", 9e9); ' + waiting, 8e9)])
        self.assert_first(COPIES + r".*4.00 kB against 0;.*costs it 3.00 s\. .*`target data`", "v1", "v0")
        self.assert_parts(0, kernels=1e6, copies=2e6, runtime=1e6, waiting=0, total=4e6)
        self.assert_first("waiting for a card", "v2", "v0")
        self.assert_parts(0, kernels=1e6, copies=0, runtime=1e6, waiting=3e6, total=5e6)
        self.explain("v3", "v0")  # the tracer has slowed its host down
        self.assert_parts(0, kernels=1e6, copies=0, runtime=0.5e6, waiting=1.5e6, total=3e6)
        self.explain("v8", "v0")  # and here its host has had luck
        self.assert_parts(0, kernels=1e6, copies=0, runtime=1.75e6, waiting=5.25e6, total=8e6)
        self.explain("v9", "v0")  # the tracer has set itself up in a launch
        self.assert_parts(0, kernels=1e6, copies=0, runtime=4e6, waiting=3e6, total=8e6)
        self.assert_first("in the runtime", "v7", "v0")
        self.assert_parts(0, kernels=1e6, copies=1, runtime=2e6, waiting=0, total=3e6)
        self.assertNotIn(FEW, self.assert_first(LAUNCHES + r" \(300 against 1\)", "v5", "v6"))
        self.assert_first(NOTHING, "v4", "v0")
        self.need_gnuplot()
        self.explain("v1", "v2", "-o", "plots")
        self.assertIn("0 0 1 1 2 5 5\n1 0 1 3 4 4 4\n", (self.folder / "plots/explain-v2-v1.dat").read_text())
        self.assertTrue((self.folder / "plots/explain-v2-v1.png").exists())

    def test_a_difference_within_the_intervals_has_no_cause(self):
        self.calls([(launch("add"), 15392), (launch("few", 4), 20000)], timing={"trials": 2, "max_time": "2ms"})
        with h5py.File(self.folder / "out.h5", "r+") as file:
            samples = file["samples"][:]
            samples["seconds"][(samples["case"] == 1) & (samples["trial"] == 1)] *= 1.5
            file["samples"][:] = samples
        self.assertNotIn(FEW, self.assert_first(NOTHING + ".*within their intervals", "v1", "v0"))

    def test_a_shared_card_has_no_cause(self):
        self.calls([(launch("add"), 15392), (launch("few", 4), 200000)])
        with h5py.File(self.folder / "out.h5", "r+") as file:
            cases = file["cases"][:]
            cases["shared_card"][-1] = 1
            file["cases"][:] = cases
        for names in (["v0", "v1"], ["v1", "v0"]):
            self.assertIn("another process used the card", self.cli("explain", "out.h5", *names, status=1).stderr)

    def test_the_cards_code_gives_the_mode_and_the_spills(self):
        self.need_nvcc()
        subprocess.run([NVCC, "-cubin", "-o", "regions.cubin", self.write("regions.cu", REGIONS)], cwd=self.folder, check=True)
        self.calls([(f'mock_module("regions.cubin"); mock_launch("{name}", 16384, 128, {ns})', ns)
                    for name, ns in (("quick", 10**8), ("__omp_offloading_a_1__ZL4slowi_l7", 10**9), ("stacked", 10**9), ("unknown", 10**9))])
        self.assertRegex(self.assert_first("region slow_l7 " + GENERIC, "v1", "v0"), r"quick .* 0 B \| 0 B \| 100% \| spmd")
        self.assert_first("stacked has 200 B of local memory", "v2", "v0")
        self.assertRegex(self.explain("v3", "v0"), r"unknown .* 32 \| +\| 0 B")

    def test_a_programs_timer_is_found_in_its_trace(self):
        program = self.build_program(PROGRAM)
        lines = {"quick": "400 0 1", "waits": "43000 0 1", "maps": "400 90000 1", "tens": "43000 0 10", "elsewhere": "400 90000 20"}
        self.measure(workload={"name": "w"}, verify="none", counters=True, env={**self.env, **self.with_ncu()}, variants=[
            {"name": name, "command": f"{program} {line}", "device": "gpu", "time": {"match": r"took (\S+)", "unit": "ns"}}
            for name, line in lines.items()])
        self.assertRegex(self.assert_first("waiting for a card", "waits", "quick"), r"(?s)bytes moved \| 38.1 MB.*the mean of 50 rounds")
        self.assert_parts(0, kernels=6, copies=0, runtime=2, waiting=43, total=51)
        self.assert_parts(1, kernels=6, copies=0, runtime=2, waiting=0.4, total=8.4)
        self.assert_first(COPIES, "maps", "quick")
        self.assertIn("the mean of 5 rounds", self.assert_first(LAUNCHES + r" \(10 against 1\)", "tens", "quick"))
        self.assertIn("divided whole", self.assert_first(COPIES, "elsewhere", "quick"))
        self.assertAlmostEqual(self.parts["copies"][0], 50 * 90e-6 + 2 * 900e-6)

    def test_without_a_timer_the_process_is_divided(self):
        program = self.build_program(PROGRAM)
        self.measure(workload={"name": "w"}, verify="none", env=self.env, variants=[
            {"name": name, "command": f"{program} 400 {copy_ns} 1", "device": "gpu"} for name, copy_ns in (("quick", 0), ("late", 0), ("maps", 10**7))])
        for name, time_s in (("quick", 0.3), ("late", 0.9), ("maps", 0.8)):
            set_time(self.folder / "out.h5", name, time_s)
        self.assert_first("before its first kernel", "late", "quick")
        self.assert_first(COPIES, "maps", "quick")
        self.assertAlmostEqual(self.parts["start-up and exit"][0], 0.298)

    def test_clocks_that_differ_are_named_as_such(self):
        self.calls([(launch("add", ns=10**8), 1e8), (launch("add", ns=10**8) + '; mock_call("cuStreamSynchronize", 2e8)', 3e8)])
        with h5py.File(self.folder / "out.h5", "r+") as file:
            cases, samples = file["cases"][:], file["samples"][:]
            cases = cases.astype([(name, h5py.string_dtype("utf-8", 6) if name == "timing" else cases.dtype[name]) for name in cases.dtype.names])
            cases["timing"][0] = b"events"
            samples["seconds"][(samples["case"] == 0) & (samples["phase"] == 4)] = 0.29
            del file["cases"]
            file["cases"], file["samples"][:] = cases, samples
        self.assert_first("includes a launch and the wait for it, and that of v0 does not, which costs it 190 ms", "v1", "v0")


class OnOldFiles(Explaining):
    def test_format_1_gives_the_times_and_what_is_missing(self):
        text = self.explain("cuda_naive", "cuda_tuned", "--size", "1024", path=MEASURED / "matmul.h5")
        self.assertRegex(text, r"(?s)^cuda_naive .*no cause of that was measured.*1024x1024x1024.*Each has no trace")
        self.assertEqual(list(self.parts), ["total"])

    def test_format_2_gives_the_parts_and_the_launches(self):
        text = self.explain("openmp_target", "cuda_tuned", path=ROOT / "tests/data/format-2-gpu.h5")
        self.assertRegex(text, r"(?s)^openmp_target .*chiefly because.*\| grid \|.*trace of format 2")
        self.assertEqual(list(self.parts), ["kernels", "copies", "runtime and launches", "total"])

    def test_what_cannot_be_explained_gets_the_reason(self):
        for words, reason in [("openmp cuda_tuned", "openmp runs on the CPU"), ("cuda_tunde cublas", "did you mean .?cuda_tuned"),
                              ("cublas cuda_tuned --size 77", "their sizes are .*1024x1024x1024")]:
            self.assertRegex(self.cli("explain", MEASURED / "matmul.h5", *words.split(), status=2).stderr, reason)
        self.measure(workload="vector_add", sizes=8, variants=["serial", {"name": "off", "source": self.write("a.cu", "junk")}, "cuda_tuned"], status=None)
        self.assertRegex(self.cli("explain", "out.h5", "off", "cuda_tuned", status=1).stderr, r"off has no time at 8.*its status is \w+: .")


class Planted(Explaining):
    def need_traces(self):
        self.need_gpu()
        if not found("CUPTI"):
            self.skipTest("no CUPTI")

    def need_counters(self):
        if "Counters are left out" in self.last.stderr:
            self.skipTest(self.last.stderr.partition("Counters are left out: ")[2].splitlines()[0])

    def cuda(self, counters, **variants):
        self.need_traces()
        self.assert_all_ok(self.measure(workload="vector_add", sizes="2^22", transfers="pageable", counters=counters, variants=[
            {"name": name, "source": CODE / "planted.cu", "entry": name, **keys} for name, keys in variants.items()]))

    @alone
    def test_gpu_causes_that_a_trace_shows(self):
        self.cuda(False, add={}, twin={"entry": "add"}, few={"entry": "add", "grid": 4}, in_pieces={},
                  inside={"entry": "copying<ROUNDS>", "operands": "host"}, around={"entry": "copying<1>", "operands": "host"})
        for cause, a, b in [(NOTHING, "twin", "add"), (FEW, "few", "add"), (LAUNCHES, "in_pieces", "add"), (COPIES, "inside", "around")]:
            self.assert_first(cause, a, b)

    @alone
    def test_gpu_causes_that_counters_show(self):
        self.cuda(True, add={}, uncoalesced={}, spilling={}, contended={})
        self.assertRegex(self.explain("spilling", "add"), r"\| spilling \|.* 32 \| [1-9]\d+ B")
        self.need_counters()
        for cause, name in [(UNCOALESCED, "uncoalesced"), (SPILLS, "spilling"), (ATOMICS, "contended")]:
            self.assert_first(cause, name, "add")

    def build_offload_program(self):
        notes = BUILD / "generated/build_info.c"
        built = dict(re.findall(r'\.(\w+) = "(.*)"', notes.read_text() if notes.exists() else ""))
        if not shutil.which(built.get("clang_path", "")):
            self.skipTest("no clang that offloads")
        libraries = os.path.join(subprocess.getoutput(built["clang_path"] + " -print-resource-dir"), "../..")
        subprocess.run([built["clang_path"], "-O3", *built["clang_flags"].split(), f"-Wl,-rpath,{libraries}", CODE / "planted.c",
                        "-o", self.folder / "planted"], check=True)

    @alone
    def test_gpu_causes_in_an_offload_program(self):
        self.need_traces()
        self.build_offload_program()
        causes = {"mapped": COPIES, "tiny": LAUNCHES, "few_teams": FEW, "generic": GENERIC}
        self.assert_all_ok(self.measure(workload={"name": "planted"}, verify={"expect": "right"}, variants=[
            {"name": way, "command": f"./planted {way}", "device": "gpu", "time": {"match": r"round: (\S+)", "unit": "s"}}
            for way in ("plain", *causes)]))
        for way, cause in causes.items():
            self.assert_first(cause, way, "plain")
