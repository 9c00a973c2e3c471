"""The code keeps to the layers that docs/development.md shows."""
import re
import unittest

from harness import ROOT

SOURCES = sorted(path for path in (ROOT / "src").rglob("*") if path.suffix in (".cpp", ".hpp"))
MANUAL = (ROOT / "docs/development.md").read_text()
BUILD_FILE = (ROOT / "src/CMakeLists.txt").read_text()
USES = {name: uses.split() for name, uses
        in re.findall(r"^countercheck_folder\((\w+)(?: USES (.*))?\)", BUILD_FILE, re.M)}


def top_folder(path):
    return path.relative_to(ROOT / "src").parts[0]


def reachable_from(folder):
    return {folder}.union(*map(reachable_from, USES[folder]))


def code_of(path):
    """Without comments and the text of strings."""
    return re.sub(r'//.*|"(?:\\.|[^"\\\n])*"', "", path.read_text())


class Layout(unittest.TestCase):
    def test_the_manual_and_the_build_list_every_folder(self):
        self.assertEqual(re.findall(r"^\| `src/(\w+)` \|", MANUAL, re.M), list(USES))
        self.assertEqual(set(USES), set(map(top_folder, SOURCES)))
        self.assertEqual(max(len(path.relative_to(ROOT / "src").parts) for path in SOURCES), 3)
        self.assertEqual(set(re.findall(r"^\| `tools/([\w-]+)` \|", MANUAL, re.M)),
                         {path.name for path in (ROOT / "tools").iterdir() if path.is_dir()})

    def test_a_folder_includes_only_those_that_it_uses(self):
        arrows = [(path, header) for path in SOURCES
                  for header in re.findall(r'^#include "(.*\.hpp)"', path.read_text(), re.M)]
        self.assertGreater(len(arrows), len(SOURCES))
        upward = [f"{path.relative_to(ROOT)} includes {header}" for path, header in arrows
                  if header.split("/")[0] not in reachable_from(top_folder(path))]
        self.assertEqual(upward, [])

    def test_only_one_folder_sees_yaml_cpp(self):
        users = {path.parent.name for path in SOURCES if "<yaml-cpp/" in path.read_text()}
        self.assertEqual(users, {"yaml"})

    def test_the_library_leaves_the_process_to_its_caller(self):
        forbidden = re.compile(r"\b(?:stdin|stdout|stderr|cout|cerr|getenv|isatty|printf)\b"
                               r"|\b(?:exit|abort)\(|fmt::print")
        self.assertRegex(code_of(ROOT / "tools/countercheck-cli/terminal.cpp"), forbidden)
        self.assertEqual([path.name for path in SOURCES if forbidden.search(code_of(path))], [])
