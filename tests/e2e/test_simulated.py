"""CUDA kernels on data of the tests' choosing, in the simulator, whose blocks start in a random order."""

import subprocess

import simulator
from harness import ROOT, Test

CALLS = 3  # that the driver makes


class Simulated(Test):
    def build(self, source):
        self.need_program("g++")
        objects = simulator.prepare()
        subprocess.run([*simulator.COMPILE, "-DBE_REAL_BYTES=4", *objects, ROOT / "tests/simulator/driver/main.cpp",
                        "-x", "c++", simulator.FOLDER / "kernels" / source, "-o", self.folder / "driver"], check=True)

    def drive(self, words):
        return subprocess.run(self.folder / "driver", input=words.astype("uint32").tobytes(), capture_output=True)

    def assert_makes(self, words, expected, what):
        import numpy

        done = self.drive(words)
        self.assertEqual(done.returncode, 0, f"{what}: {done.stderr.decode()}")
        numpy.testing.assert_array_equal(numpy.frombuffer(done.stdout, "uint32"), numpy.tile(expected, CALLS), what)

    def test_the_scan_waits_only_for_blocks_that_have_started(self):
        import numpy

        words = numpy.random.default_rng(1).integers(2**32, size=70 * 8192 + 1, dtype="uint32")  # 48 blocks fit at once
        self.build("scan/cuda_tuned.cu")
        self.assert_makes(words, words.cumsum(dtype="uint32"), "with tickets")

        scan = (simulator.FOLDER / "kernels/scan/cuda_tuned.cu").read_text()
        (simulator.FOLDER / "kernels/scan/by_index.cu").write_text(scan.replace("board.take_ticket()", "{blockIdx.x, 1}"))
        self.build("scan/by_index.cu")
        self.assertIn(b"all blocks that have started wait for others", self.drive(words).stderr)

    def sorts(self, sizes, names=None):
        import numpy

        self.build("sort/cuda_tuned.cu")
        for n in sizes:
            keys = numpy.random.default_rng(n).integers(2**32, size=n, dtype="uint32")
            crowded = keys >> (keys % 32)
            kinds = {
                "uniform": keys,
                "sorted": numpy.sort(keys),
                "three values": keys[keys % min(n, 3)],
                "crowded near 0": crowded,
                "crowded near the largest key": ~crowded,
                "both halves of a counter": keys & 0x10001,
                "parts of many sizes": (numpy.sqrt(keys) * 160).astype("uint32") << 8 | keys % 256,
            }
            for name in names or kinds:
                self.assert_makes(kinds[name], numpy.sort(kinds[name]), f"{n} keys, {name}")

    def test_the_sort_of_few_keys(self):
        self.sorts([1, 200, 201, 1500, 1501, 9001])

    def test_the_sort_by_levels(self):
        self.sorts([61_345])

    def test_the_sort_with_counted_pairs_and_all_classes_of_jobs(self):
        self.sorts([1_600_003], ["both halves of a counter", "crowded near 0", "parts of many sizes"])
