"""Results files of older formats open whole, and one that lacks what its format has is damaged."""

import math

import h5py
from numpy.lib.recfunctions import drop_fields

from harness import ROOT, Test

NEW_IN_3 = {"disturbed": 0, "probe_s": math.nan, "setup_upload_bytes": math.nan}


class Formats(Test):
    def test_stored_files_keep_every_value_and_get_defaults_for_the_rest(self):
        for version in (1, 2, 3):
            stored = ROOT / f"tests/data/format-{version}.h5"
            self.cli("merge", "-o", f"{version}.h5", stored)
            with h5py.File(stored, "r") as old, h5py.File(self.folder / f"{version}.h5") as new:
                self.assertEqual((old.attrs["format_version"], new.attrs["format_version"]), (version, 3))
                self.assertIn(b"4 latency", new.attrs["phases"])
                for table in set(old) - {"sweep"}:
                    for column in old[table].dtype.names:
                        self.assertEqual(repr(old[table][column].tolist()), repr(new[table][column].tolist()))
                for column, default in NEW_IN_3.items() if version < 3 else ():
                    self.assertEqual(set(map(repr, new["cases"][column].tolist())), {repr(default)})

    def test_format_1_gets_the_columns_that_follow_from_its_others(self):
        wide = h5py.string_dtype("utf-8", 20)
        for own, precision, expected in ((False, b"tf32", (b"float", b"uniform", 0, True)),
                                         (True, b"exact", (b"int32", b"", 1, False)),
                                         (True, b"fp64", (b"double", b"", 1, False))):
            with h5py.File(self.write("old.h5", (ROOT / "tests/data/format-1.h5").read_bytes()), "r+") as file:
                cases = file["cases"][:].astype([(name, wide if kind.kind == "S" else kind)
                                                 for name, (kind, _) in file["cases"].dtype.fields.items()])
                cases["workload"], cases["precision"][-1] = b"matmul", precision
                cases["variant"][:2], cases["device"][:2] = [b"openblas", b"openmp_target"], [b"cpu", b"gpu"]
                del file["cases"]
                file["cases"] = cases
                if own:
                    file["sources"][0] = (b"a.c", b"BE_WORKLOAD = {};")
            self.cli("merge", "--force", "-o", "new.h5", "old.h5")
            with h5py.File(self.folder / "new.h5") as file:
                cases = file["cases"][:]
            self.assertEqual({(c["type"], c["data"], c["own_workload"], c["least_bytes"] == c["bytes"]) for c in cases},
                             {expected})
            self.assertEqual(cases["backend"][:4].tolist(), [b"openblas", b"offload", b"openmp", b"cuda"])

    def test_a_file_without_a_column_of_its_own_format_is_damaged(self):
        self.cli("merge", "-o", "3.h5", ROOT / "tests/data/format-2.h5")
        for version, whole, column in ((2, ROOT / "tests/data/format-2.h5", "setup_s"),
                                       (3, self.folder / "3.h5", "disturbed")):
            with h5py.File(self.write("lacking.h5", whole.read_bytes()), "r+") as file:
                cases = drop_fields(file["cases"][:], column)
                del file["cases"]
                file["cases"] = cases
            self.assertIn(f"does not fit format {version}", self.cli("report", "lacking.h5", status=2).stderr)
