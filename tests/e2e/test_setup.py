"""The set-up that make does, with stand-ins for the package managers."""

import os
import pty
import shutil
import subprocess

from harness import ROOT, Test

PACKAGES = "libhdf5-dev libyaml-dev libpcre2-dev zlib1g-dev libopenblas-dev libfftw3-dev"


class Setup(Test):
    def setUp(self):
        super().setUp()
        self.script = shutil.copytree(ROOT / "scripts", self.folder / "scripts") / "setup.sh"

    def set_up(self, user, tools, setting="", stdin=subprocess.DEVNULL):
        """Runs it where no library can be found, and returns its messages and the tools' calls."""
        scripts = {"id": f"echo {user}", "pkg-config": "exit 1", "cc": "exit 1", "sudo": "exit 1",
                   "apt-get": "exit 1", "micromamba": "exit 1"}
        scripts.update({tool: f'echo {tool} "$@" >>"{self.folder}/calls"' for tool in tools})
        for name, text in scripts.items():
            self.write("bin/" + name, f"#!/bin/sh\n{text}\n").chmod(0o755)
        calls = self.write("calls", "")
        done = subprocess.run([self.script, "build"], stdin=stdin, text=True, capture_output=True,
                              env={"PATH": f"{self.folder}/bin:/usr/bin:/bin", "SETUP": setting})
        self.assertEqual(done.returncode, 1)
        return done.stderr, calls.read_text()

    def test_root_gets_them_from_apt_and_is_told_which(self):
        said, calls = self.set_up(0, ["apt-get"])
        self.assertIn("installing with: apt-get install " + PACKAGES, said)
        self.assertRegex(calls, "apt-get install .* " + PACKAGES)

    def test_a_user_without_root_gets_them_from_conda_forge(self):
        _, calls = self.set_up(1000, ["apt-get", "micromamba"])
        self.assertRegex(calls, r"^micromamba \w+ .*\.deps .*-c conda-forge hdf5 .* fftw")

    def test_the_switch_or_a_no_installs_nothing_and_gives_the_list(self):
        ours, terminal = pty.openpty()
        os.write(ours, b"n\n")
        for said, calls in (self.set_up(0, ["apt-get"], "no"), self.set_up(0, ["apt-get"], stdin=terminal)):
            self.assertEqual(calls, "")
            self.assertIn("sudo apt-get install " + PACKAGES, said)
        self.assertIn("Go on?", said)
        os.close(ours)
        os.close(terminal)

    def test_fedora_is_given_its_own_names(self):
        said, _ = self.set_up(1000, ["dnf"], "no")
        self.assertIn("sudo dnf install hdf5-devel libyaml-devel pcre2-devel zlib-devel openblas-devel fftw-devel", said)

    def test_fedoras_openblas_is_found_without_a_file_for_pkg_config(self):
        self.write("usr/include/openblas/cblas.h", "")
        for name in ("hdf5", "yaml-0.1", "libpcre2-8", "zlib"):
            self.write(f"usr/lib/{name}.pc", f"Name: {name}\nDescription: {name}\nVersion: 1\n")
        usr = self.folder / "usr"
        env = {"PATH": "/usr/bin:/bin", "SETUP": "no", "PKG_CONFIG_LIBDIR": usr / "lib",
               "CPATH": usr / "include", "LIBRARY_PATH": usr / "lib"}
        self.assertEqual(subprocess.run([self.script, "build"], env=env, capture_output=True).returncode, 1)
        self.write("usr/lib/libopenblasp.a", "!<arch>\n")
        done = subprocess.run([self.script, "build"], env=env, check=True, capture_output=True, text=True)
        self.assertRegex(done.stderr, "Going on without optional packages.*\n.*fftw")
        described = (self.folder / ".deps-pkgconfig/openblas.pc").read_text()
        self.assertIn(f"Cflags: -I{usr}/include/openblas\nLibs: -lopenblasp\n", described)
