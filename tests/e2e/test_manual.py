"""The manual's links lead somewhere, and so do the names of its pages in the code."""

import re
import unittest

from harness import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")]
SOURCES = "baselines examples experiments include kernels mk scripts src tests".split()


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def anchors(page):
    """As GitHub makes them from headings."""
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", prose(page))]


def targets(page):
    found = re.findall(r'\]\(([^)]+)\)|src="([^"]+)"', prose(page))
    return [target for target in map("".join, found) if not target.startswith("https://")]


class Manual(unittest.TestCase):
    def test_every_link_has_one_target(self):
        broken = []
        for page in PAGES:
            for target in targets(page):
                name, _, anchor = target.partition("#")
                file = page.parent / name if name else page
                if not file.is_file() or (anchor and anchors(file).count(anchor) != 1):
                    broken.append(f"{page.name}: {target}")
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self):
        self.assertLessEqual(set(PAGES[1:]), {ROOT / target for target in targets(PAGES[0])})

    def test_git_keeps_just_the_figures_that_the_pages_show(self):
        shown = {(page.parent / target).resolve() for page in PAGES for target in targets(page) if "plots/" in target}
        kept = re.findall(r"(?m)^!/(plots/.*[^/\n])$", (ROOT / ".gitignore").read_text())
        self.assertEqual(shown, {ROOT / name for name in kept})

    def test_the_code_names_only_pages_that_exist(self):
        files = [file for folder in SOURCES for file in (ROOT / folder).rglob("*") if file.is_file() and file.suffix not in (".h5", ".pyc")]
        named = {(str(file.relative_to(ROOT)), name) for file in files
                 for name in re.findall(r"docs/[\w/-]+\.md", file.read_text(errors="replace"))}
        self.assertTrue(named)
        self.assertEqual([pair for pair in named if not (ROOT / pair[1]).exists()], [])
