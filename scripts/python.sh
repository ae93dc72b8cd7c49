#!/bin/sh
# Prints the Python that the tests use: the first one that has h5py.
for python in python3 /usr/bin/python3 "$(dirname "$0")/../.deps-python/bin/python3"; do
    if "$python" -c 'import importlib.util as u; exit(not u.find_spec("h5py"))' 2>/dev/null; then
        echo "$python"
        exit
    fi
done
echo python3
