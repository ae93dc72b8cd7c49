"""What code from an application needs: state of its own, many files, and a deck of inputs."""

import shutil

from harness import BUILD, Test, facts

ADD = """static int calls;
void again(void) { calls = 0; }
void add(const float *a, const float *b, float *c, int n) { for (int i = 0; i < n; i++) c[i] = a[i] + b[i] + calls; calls++; }
"""
DESCRIPTOR = """#include <breakeven_variant.h>
#include <stdlib.h>
""" + ADD + """static be_status reset(const be_call *call) { again(); return BE_OK; }
static be_status run(const be_call *call) {
    if (calls > 0) abort();
    add(call->operands[0], call->operands[1], call->operands[2], call->dims[0]);
    return BE_OK;
}
BE_VARIANT = {.info = {.backend = %s}, .run = run, .reset = reset};
"""
DECK = """#include <breakeven_workload.h>
#include <fstream>
#include <string>
static be_status shape(be_problem *problem) {
    std::ifstream(std::string(problem->data.file) + "/size") >> problem->dims[0];
    return BE_OK;
}
BE_WORKLOAD = {.name = "deck", .dims = {"n"},
    .operands = {{"a", BE_FLOAT, BE_IN, 0, "n"}, {"b", BE_FLOAT, BE_IN, 0, "n"}, {"c", BE_FLOAT, BE_OUT, 0, "n"}},
    .inputs = [](const be_problem *) {}, .reads_files = true, .shape = shape, .by_variant = true};
"""
VECTORS = {"workload": "vector_add", "sizes": 1000}
MINE = {"entry": "add", "reset": "again", "threads": 1}


class Applications(Test):
    def setUp(self):
        super().setUp()
        self.write("add.c", ADD)

    def test_reset_comes_before_every_call(self):
        self.write("descriptor.c", DESCRIPTOR % "BE_BACKEND_OPENMP")
        rows = self.by_name(status=1, **VECTORS, cache=["warm"], variants=[
            {"name": "kept", "source": "add.c", "entry": "add"}, {"source": "add.c", **MINE}, {"source": "descriptor.c"}])
        self.assert_outcome(rows.pop("kept"), "wrong")
        self.assert_all_ok(rows.values())

    def test_reset_comes_before_round_trips_and_traces(self):
        shutil.copy(BUILD / "tests/worker-host-gpu", self.install() / "libexec/breakeven/worker-cuda")
        self.write("descriptor.c", DESCRIPTOR % "BE_BACKEND_CUDA")
        rows = self.measure(**VECTORS, cache=["warm", "cold"], energy=True, variants={"source": "descriptor.c"})
        self.assert_all_ok(rows)
        self.assertTrue(all(row["total_s"] and row["device_s"] and row["latency_s"] for row in rows))

    def test_a_workload_in_cxx_reads_a_folder_all_of_which_is_hashed(self):
        self.write("deck.cpp", DECK)
        self.write("deck/size", "77")
        hashes = []
        for name, text in (("a", "1"), ("a", "1"), ("a", "2"), ("b", "")):
            self.write(f"deck/inner/{name}", text)
            (row,) = self.measure(workload="deck.cpp", data="deck", reference="add", variants={"source": "add.c", **MINE})
            self.assertEqual((row["status"], row["size"]), ("ok", "77"))
            hashes.append(facts(self.folder / "out.h5")["data_hash"])
        self.assertEqual([hashes.index(value) for value in hashes], [0, 0, 2, 3])

    def test_a_pattern_stands_for_its_files(self):
        self.write("a[1]/src/add.c", ADD.replace("+ calls;", "+ zero();").replace("static int", "int zero(void);\nstatic int"))
        self.write("a[1]/src/zero.c", "int zero(void) { return 0; }")
        sweep = self.sweep("a[1]/sweep.yaml", **VECTORS, variants={"source": ["src/add.c", "src/*.c"], **MINE})
        self.cli("run", sweep, "-o", "out.h5")
        self.assert_all_ok(self.rows())
        self.assertIn("no file matches", self.cli("run", self.sweep(**VECTORS, variants={"source": "*.cpp"}), status=2).stderr)

    def test_a_list_of_compilers_is_swept(self):
        self.need_openmp_compiler("clang")
        self.write("add.c", "#ifdef __clang__\n#define SIGN -\n#else\n#define SIGN +\n#endif\n" + ADD.replace("+ b[i]", "SIGN b[i]"))
        rows = self.measure(status=1, **VECTORS, variants={"source": "add.c", "compiler": ["gcc", "clang"], "define": {"SIGN_": 1}, **MINE})
        self.assertEqual({(row["variant"], row["params"], row["status"]) for row in rows},
                         {("add", "threads=1 compiler=gcc SIGN_=1", "ok"), ("add", "threads=1 compiler=clang SIGN_=1", "wrong")})

    def test_main_is_a_command(self):
        self.assertIn("`command`", self.cli("run", self.sweep(**VECTORS, variants={"source": "add.c", "entry": "main"}), status=2).stderr)
