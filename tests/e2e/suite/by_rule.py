"""For a built-in workload that has no reference, and judges a result by a rule."""

from suite import BuiltIn

# On any other inputs than those that numpy was given, it works the result out.
REPLAY = """#include <stdio.h>
#include <stdlib.h>
static int order(const void *a, const void *b) { return (*(unsigned *)a > *(unsigned *)b) - (*(unsigned *)a < *(unsigned *)b); }
void replay(const unsigned *input, unsigned *result, long n) {
    char path[4096];
    unsigned sum = 0;
    for (long i = 0; i < n; i++) sum += input[i];
    snprintf(path, sizeof path, "%s/%ld-%u.bin", FOLDER, n, sum);
    FILE *file = fopen(path, "rb");
    if (file == NULL) { IN_C; return; }
    if (fread(result, 4, n, file) == n) result[n / 2] += OFF_BY;
    fclose(file);
}"""


class ByRule(BuiltIn):
    """It has one input and one result, each of n unsigned 32-bit integers."""

    in_c = None  # a right way from `input` to `result`

    def test_the_reference_agrees_with_numpy(self):
        """A variant that hands in numpy's result passes, but not with one element changed."""
        self.write("replay.c", REPLAY.replace("FOLDER", f'"{self.folder}"').replace("IN_C", self.in_c))
        for kind in self.kinds or [""]:
            for dims in self.numpy_shapes:
                inputs = self.reference(dims, kind)[0]
                (values,), (result,) = inputs.values(), self.by_numpy(inputs, dims).values()
                self.write(f"{dims[0]}-{int(values.sum()) % 2**32}.bin", result.astype("uint32").tobytes())
            rows = self.measure(workload=self.workload, sizes=[n for (n,) in self.numpy_shapes], seed=1, status=1,
                                variants={"source": "replay.c", "define": {"OFF_BY": [0, 1]}},
                                **({"data": kind} if kind else {}))
            self.assertEqual([row["status"] for row in rows], ["ok", "wrong"] * len(self.numpy_shapes), kind)
