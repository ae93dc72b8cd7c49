"""What a new user meets: make experiment, its page, and the help."""

import json
import os
import re
import shlex
import subprocess

from harness import MEASURED, ROOT, Test

STUDY = [MEASURED / "matmul.h5", MEASURED / "vector_add.h5"]
# It opens local files alone, and can look up no host.
BROWSER = ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run",
           "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
           "--host-resolver-rules=MAP * ~NOTFOUND", "--allow-file-access-from-files", "--dump-dom"]
# The page in a phone's window and in a laptop's, first as it opens and then with every fold open.
VIEWER = """<iframe src=index.html width=360></iframe><iframe src=index.html width=1400></iframe><script>
onload = () => document.body.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(frame => {
    const page = frame.contentDocument, root = page.documentElement, all = what => [...page.querySelectorAll(what)];
    const seen = {chapters: all("h2").map(heading => heading.textContent), closed: root.scrollHeight,
        links: all("nav a").map(link => [link.textContent, page.querySelector(link.hash).textContent]),
        images: all("img").map(image => image.naturalWidth), nested: all("details h2, details details").length};
    all("details").forEach(fold => fold.open = true);
    return {...seen, open: root.scrollHeight, spill: root.scrollWidth - root.clientWidth};
}));
</script>"""


class Experiment(Test):
    def setUp(self):
        super().setUp()
        for workload, size in (("matmul", 48), ("vector_add", 20000)):
            self.sweep(f"experiments/{workload}.yaml", workload=workload, sizes=size, ceilings=True,
                       variants=["serial", "openmp", "openmp_tuned"], figures=[{"kind": "time"}])

    def experiment(self, **settings):
        done = subprocess.run([ROOT / "scripts/experiment.sh", self.program], cwd=self.folder, capture_output=True, text=True,
                              env={**os.environ, "SWEEP": "", "RESUME": "", "RESULTS": "my results", **settings})
        self.assertEqual(done.returncode, 0, done.stderr)
        (folder,) = (self.folder / "my results").iterdir()
        self.assertIn(f"my results/{folder.name}/index.html", done.stdout.splitlines()[-1])
        return folder, done.stdout

    def test_it_ends_with_the_finding_and_one_page_in_one_folder(self):
        folder, said = self.experiment()
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"experiments", "my results"})
        self.assertEqual({path.name for path in folder.iterdir()} - {"plots"}, {"index.html", "matmul.h5", "vector_add.h5"})
        self.assertIn("- the best CPU code over the plain loop: ", said)
        self.assertEqual(re.findall(r"<h2 id=\w+>(matmul|vector_add)<", (folder / "index.html").read_text()), ["matmul", "vector_add"])

        # Two measurements would not agree in every digit.
        ceilings = [re.findall(r"(?m)^\|.*", self.cli("report", file, "--section", "ceilings", "--format", "markdown").stdout)
                    for file in folder.glob("*.h5")]
        self.assertTrue(ceilings[0])
        self.assertEqual(*ceilings)

        (folder / "index.html").unlink()
        measured = (folder / "matmul.h5").read_bytes()
        self.experiment(RESUME=f"my results/{folder.name}/")
        self.assertTrue((folder / "index.html").exists())
        self.assertEqual((folder / "matmul.h5").read_bytes(), measured)

    def test_no_title_promises_a_gpu(self):
        for sweep in ROOT.glob("experiments/*.yaml"):
            self.assertNotRegex(sweep.read_text(), r"title:.*GPU")

    def test_the_build_shows_its_commands_only_if_asked(self):
        def build(name, *words):
            return subprocess.run(["make", "-C", ROOT, f"BUILD={self.folder}", "CUDA=0", "OFFLOAD=0", "CFLAGS=-O0", *words,
                                   f"{self.folder}/libexec/breakeven/edge/{name}", "-o", f"{self.folder}/generated/variant-facts.mk"],
                                  capture_output=True, text=True, env={"PATH": os.environ["PATH"]}, check=True).stdout
        self.write("generated/variant-facts.mk", "")
        self.assertNotIn("watch.c", build("watch.o"))
        (self.folder / "libexec/breakeven/edge/watch.o").unlink()
        self.assertIn("-c src/edge/watch.c", build("watch.o", "V=1"))


class Page(Test):
    def test_a_browser_shows_it_wide_and_narrow(self):
        self.need_program("chromium")
        self.need_gnuplot()
        self.write("index.html", self.cli("report", *STUDY, "--format", "html").stdout)
        done = subprocess.run([*BROWSER, f"--user-data-dir={self.folder}/profile", self.write("viewer.html", VIEWER).as_uri()],
                              capture_output=True, text=True, timeout=300)
        self.assertIn("<body>[", done.stdout, done.stderr)
        narrow, wide = json.loads(re.search(r"<body>(.*)</body>", done.stdout)[1])
        for view in (narrow, wide):
            self.assertEqual(view["chapters"][:2] + view["chapters"][-2:], ["Overview", "Contents", "matmul", "vector_add"])
            self.assertEqual(view["links"], [[name, name] for name in view["chapters"] if name != "Contents"])
            self.assertGreater(len(view["images"]), 4)
            self.assertGreater(min(view["images"]), 0)
            self.assertGreater(view["open"], 2 * view["closed"])
            self.assertEqual((view["spill"], view["nested"]), (0, 0))

    def test_the_main_finding_is_the_overviews_mean(self):
        means = " ".join(re.findall(r"geometric mean +(.*)", self.cli("report", *STUDY, "--section", "overview").stdout))
        finding = self.cli("report", *STUDY, "--section", "headline").stdout
        self.assertLessEqual(set(re.findall(r"[\d.]+x", means)), set(re.findall(r"[\d.]+x", finding)))
        self.assertRegex(finding, r"why: [\d.]+x is [\d.]+x.* from the machines' ceilings")
        self.assertRegex(finding, r"GPU over the best CPU code: .*clearly faster in\s+2\s+of\s+2")


class Help(Test):
    def test_each_command_opens_with_an_example_that_it_accepts(self):
        for command in re.findall(r"(?m)^  ([a-z]+) ", self.cli("--help").stdout):
            first = self.cli(command, "--help").stdout.splitlines()[0]
            self.assertRegex(first, rf"^Example: breakeven {command} [^(]")
            # The options before --help are read, and nothing is run.
            self.cli(*shlex.split(re.split(" > | -- ", first)[0])[2:], "--help")

    def test_check_groups_its_options(self):
        groups = self.cli("check", "--help").stdout.split("\n\n")[3:]
        options = [re.findall(r"(?m)^  (?:-\w, )?(--[a-z-]+)", group) for group in groups]
        self.assertEqual(options[0][0], "--workload")
        self.assertLessEqual(max(map(len, options)), 10)
        self.assertEqual(len(sum(options, [])), len(set(sum(options, []))))
        self.assertGreaterEqual(len(sum(options, [])), 30)

    def test_what_has_nothing_to_show_says_why_and_is_no_error(self):
        self.cli("run", self.sweep(workload="vector_add", sizes=100, variants=["serial"]), "-o", "one.h5")
        for section in "overview headline claims breakeven figures payoff launches problems ceilings".split():
            done = self.cli("report", "one.h5", "--section", section)
            self.assertRegex(done.stdout or done.stderr, r"\w" if done.stdout else "nothing to show: it needs ")
        for kind in ("overview", "reuse", "transfers", "threads"):
            self.assertRegex(self.cli("plot", "one.h5", "--kind", kind).stderr, f"{kind} figure is left out: it needs ")
        self.assertFalse((self.folder / "plots").exists())
