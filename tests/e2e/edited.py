"""Reads and edits results files, for tests whose verdicts must not depend on this machine's timings."""

import sys
from pathlib import Path

import h5py


def column(path, table, name):
    with h5py.File(path) as file:
        return list(file[table][name])


def calm(*paths):
    """Takes the mark `disturbed` off every case."""
    for path in paths:
        with h5py.File(path, "r") as file:
            cases = file["cases"][:]
        if cases["disturbed"].any():
            cases["disturbed"] = 0
            with h5py.File(path, "r+") as file:
                file["cases"][:] = cases


def set_time(path, variant, seconds):
    """Gives every sample of that variant this time."""
    with h5py.File(path, "r+") as file:
        samples = file["samples"][:]
        samples["seconds"][file["cases"][:]["variant"][samples["case"]] == variant.encode()] = seconds
        file["samples"][:] = samples


if __name__ == "__main__":
    for measured in (file for folder in sys.argv[1:] for file in Path(folder).rglob("*.h5")):
        calm(measured)
        set_time(measured, "serial", 2e-6)
        set_time(measured, "openmp_tuned", 1e-6)
