"""The worker's logic for a GPU, on the stand-in of tests/worker/host_gpu.c."""

import shutil

import h5py

from harness import BUILD, ROOT, Test

VARIANT = """#include <breakeven_variant.h>
#include <unistd.h>
#include "edge/watch.h"
static void restart(void) {}
__attribute__((visibility("default"))) be_watch be_this_watch = {.restart = restart};
static be_status run(const be_call *call) {
    const float *x = call->operands[0];
    float *y = call->operands[1];
    static float last;
    if (y[0] == last) return be_fail(BE_INVALID, "y was not restored");
    for (size_t i = 0; i < call->dims[0]; i++) y[i] += call->scalars[0] * x[i];
    last = y[0];
    %s;
    return BE_OK;
}
BE_VARIANT = {.info = {.backend = BE_BACKEND_CUDA}, .run = run};
"""
ADD = """#include <breakeven_variant.h>
#include <unistd.h>
static be_status run(const be_call *call) {
    const float *a = call->operands[0], *b = call->operands[1];
    for (size_t i = 0; i < call->dims[0]; i++) ((float *)call->operands[2])[i] = a[i] + b[i];
    usleep(1000);
    return BE_OK;
}
BE_VARIANT = {.info = {.backend = BE_BACKEND_CUDA}, .run = run};
"""


class HostGpu(Test):
    def setUp(self):
        super().setUp()
        shutil.copy(BUILD / "tests/worker-host-gpu", self.install() / "libexec/breakeven/worker-cuda")

    def axpy(self, statement="", variant=None, **keys):
        self.write("mine.c", VARIANT % statement)
        return self.measure(**{"workload": ROOT / "examples/fortran/axpy.c", "sizes": 1000, **keys},
                            variants={"source": "mine.c", "flags": [f"-I{ROOT}/src"], **(variant or {})})

    def test_round_trips_start_from_fresh_operands(self):
        rows = self.axpy(transfers=["pinned", "pageable", "staged", "none"], cache=["warm", "cold"])
        self.assert_all_ok(rows)
        self.assertEqual(len(rows), 8)
        for row in rows:
            self.assertEqual((row["device"], row["batch"], row["clock_mhz"]), ("gpu", "1", "1000"))
            self.assertEqual([row[c] != "" for c in ("total_s", "copy_in_s", "copy_out_s")],
                             [row["transfers"] != "none"] * 3)

    def test_the_clock_follows_what_the_code_is_seen_to_do(self):
        for statement, setting, timing in [
                ("", "", "events"), ("be_this_watch.has_free_stream = true", "", "wall"), ("usleep(6000)", "", "wall"),
                ("", "HOST_GPU_GATE_GIVES_UP", "wall"), ("usleep(3000)", "HOST_GPU_MISSES_WORK", "wall")]:
            with self.subTest(statement + setting):
                (row,) = self.axpy(statement, env={setting: "1"} if setting else {})
                self.assertEqual((row["status"], row["timing"]), ("ok", timing))
        self.assertGreaterEqual(float(row["median_s"]), 3e-3)

    def test_a_launch_refused_in_any_call_is_an_error(self):
        for calls in (1, 9):
            (row,) = self.axpy(f'static int calls; if (++calls == {calls}) be_this_watch.refusal = "no room"', status=1)
            self.assert_outcome(row, "error", "a launch failed: no room")

    def test_host_operands_have_a_total_and_must_launch_something(self):
        (row,) = self.axpy("be_this_watch.launches++", {"operands": "host"})
        self.assertEqual((row["status"], row["timing"], row["copy_in_s"]), ("ok", "wall", ""))
        self.assertEqual(row["total_s"], row["median_s"])
        self.assertIn("own_copies", row["marks"])
        (row,) = self.axpy("", {"operands": "host"}, status=1)
        self.assert_outcome(row, "error", "it ran on the host")

    def test_totals_are_sampled_and_their_results_verified(self):
        (row,) = self.axpy(timing={"trials": 1, "max_time": "50ms"})
        with h5py.File(self.folder / "out.h5") as file:
            self.assertGreaterEqual(list(file["samples"]["phase"]).count(1), 8)
        spoilt = {"HOST_GPU_SPOILS_TRIPS": "1"}
        self.write("add.c", ADD)
        (row,) = self.measure(workload="vector_add", sizes=8, variants={"source": "add.c"}, status=1, env=spoilt)
        self.assert_outcome(row, "wrong", "after a round trip")

    def test_the_transfers_figure_passes_over_a_faster_variant_without_copies(self):
        self.write("quick.c", ADD)
        self.write("slow.c", ADD.replace("usleep(1000)", "usleep(20000)"))
        self.measure(workload="vector_add", sizes=8, variants=[{"source": "quick.c", "transfers": "none"}, {"source": "slow.c"}])
        self.cli("plot", "out.h5", "-o", "plots")
        self.assertIn("Where the time of slow goes", (self.folder / "plots/transfers.gp").read_text())

    def test_a_trace_gives_the_device_time_and_each_launch(self):
        self.write("add.c", ADD)
        sweep = self.sweep(workload="vector_add", sizes=[8, 16], variants={"source": "add.c"})
        for shard in (0, 1):
            self.cli("run", sweep, "--shard", f"{shard}/2", "-o", f"{shard}.h5")
        self.cli("merge", "0.h5", "1.h5", "-o", "out.h5")
        self.assertEqual([(r["device_s"], r["launches"]) for r in self.rows()], [("6e-06", "3")] * 2)
        with h5py.File(self.folder / "out.h5") as file:
            stored = [(r["case"], r["kind"], r["name"], r["block"], round(r["start_s"] * 1e6)) for r in file["launches"][:]]
        self.assertEqual(stored[4:6], [(1, b"copy_in", b"", b"", 0), (1, b"kernel", b"first<int (*)[2]>", b"32x2x1", 1)])
        table = self.cli("report", "out.h5", "--section", "launches").stdout
        self.assertRegex(table, r"first<int \(\*\)\[2\]> +2 +4(\.0+)? us")
        self.assertIn("the runtime", table)

    def test_without_traces_the_columns_are_empty_and_doctor_says_why(self):
        none = {"HOST_GPU_HAS_NO_TRACES": "1"}
        for (row,) in (self.axpy(env=none), self.axpy(trace=False)):
            self.assertEqual((row["status"], row["device_s"], row["launches"]), ("ok", "", ""))
        self.assertRegex(self.cli("doctor", env=none, status=None).stdout, "missing +CUPTI +no traces")

    def test_a_neighbour_on_the_card_is_marked(self):
        self.assertNotIn("shared_card", self.axpy()[0]["marks"])
        self.assertIn("shared_card", self.axpy(env={"HOST_GPU_IS_SHARED": "1"})[0]["marks"])

    def test_the_copy_for_restoring_needs_room_too(self):
        (row,) = self.axpy(sizes="2^26", status=1)
        self.assert_outcome(row, "skipped", "bytes .* of GPU memory")

    def test_energy_is_power_times_time_but_not_where_operands_are_restored(self):
        self.write("add.c", ADD)
        (row,) = self.measure(workload="vector_add", sizes=8, variants={"source": "add.c"}, energy=True)
        self.assertGreater(float(row["joules"]), 0.5 * 100 * 1e-3)
        self.assertEqual(self.axpy(energy=True)[0]["joules"], "")

    def test_one_call_and_its_wait_are_timed_without_transfers_too(self):
        for env in ({}, {"HOST_GPU_MISSES_WORK": "1"}):
            (row,) = self.axpy("usleep(1000)", transfers="none", env=env)
            self.assertGreaterEqual(float(row["latency_s"]), 1e-3)
            with h5py.File(self.folder / "out.h5") as file:
                self.assertEqual(set(file["samples"]["phase"]), {0, 4})
