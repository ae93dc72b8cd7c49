"""Results files of older formats open whole, and one that lacks what its format has is damaged."""

import math

import h5py
from numpy.lib.recfunctions import drop_fields

from harness import ROOT, Test

NEW_IN_3 = {"disturbed": 0, "probe_s": math.nan, "setup_upload_bytes": math.nan}


class Formats(Test):
    def test_older_formats_keep_every_value_and_get_defaults_for_the_rest(self):
        for version in (1, 2):
            stored = ROOT / f"tests/data/format-{version}.h5"
            self.cli("merge", "-o", f"{version}.h5", stored)
            with h5py.File(stored, "r") as old, h5py.File(self.folder / f"{version}.h5") as new:
                self.assertEqual((old.attrs["format_version"], new.attrs["format_version"]), (version, 3))
                self.assertIn(b"4 latency", new.attrs["phases"])
                for table in set(old) - {"sweep"}:
                    for column in old[table].dtype.names:
                        self.assertEqual(repr(old[table][column].tolist()), repr(new[table][column].tolist()))
                for column, default in NEW_IN_3.items():
                    self.assertEqual(set(map(repr, new["cases"][column].tolist())), {repr(default)})

    def test_a_file_without_a_column_of_its_own_format_is_damaged(self):
        self.cli("merge", "-o", "3.h5", ROOT / "tests/data/format-2.h5")
        for version, whole, column in ((2, ROOT / "tests/data/format-2.h5", "setup_s"),
                                       (3, self.folder / "3.h5", "disturbed")):
            with h5py.File(self.write("lacking.h5", whole.read_bytes()), "r+") as file:
                cases = drop_fields(file["cases"][:], column)
                del file["cases"]
                file["cases"] = cases
            self.assertIn(f"does not fit format {version}", self.cli("report", "lacking.h5", status=2).stderr)
