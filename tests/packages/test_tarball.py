"""The tarball is self-contained. Run by ./dev test-packages."""
import re

from building import conda_tools, package, with_glibc_2_28
from harness import ROOT, SAMPLES, ProgramTest
from installed import InstalledTree, declared_functions, needed, run, symbols

GLIBC = r"^(ld-linux-x86-64|lib(c|m|dl|rt|pthread))\.so\.\d+$"


class Tarball(InstalledTree, ProgramTest):
    @staticmethod
    def install(folder):
        folder.mkdir()
        run("tar", "-xf", package("tarball"), "-C", folder)
        (prefix,) = folder.iterdir()
        return prefix

    def binaries(self):
        found = [path for path in self.prefix.rglob("*") if path.is_file()
                 and not path.is_symlink() and path.read_bytes().startswith(b"\x7fELF")]
        self.assertIn(self.program, found)
        self.assertIn(self.library.resolve(), found)
        return found

    def test_no_yaml_or_fmt_symbol_is_exported_or_undefined(self):
        for binary in self.binaries():
            found = [name for name in symbols(binary, "-D") if re.search("YAML|3fmt", name)]
            self.assertEqual(found, [], binary)

    def test_static_library_shows_only_the_c_api(self):
        archive = self.libraries / "libcountercheck.a"
        self.assertEqual(set(symbols(archive, "-g", "--defined-only")), declared_functions())
        self.assertNotRegex(" ".join(symbols(archive, "-u")), "YAML|3fmt|_ZNSt")

    def test_needs_only_glibc_2_28(self):
        for binary in self.binaries():
            for library in needed(binary):
                self.assertRegex(library, GLIBC, binary)
            versions = re.findall(r"Name: GLIBC_(\S+)", run("readelf", "-V", binary, LC_ALL="C"))
            newest = max(tuple(map(int, version.split("."))) for version in versions)
            self.assertLessEqual(newest, (2, 28), binary)

    def test_no_binary_has_a_run_path(self):
        for binary in self.binaries():
            self.assertNotRegex(run("readelf", "-d", binary), r"\(R(UN)?PATH\)", binary)

    def test_it_runs_on_glibc_2_28(self):
        old = with_glibc_2_28(conda_tools("python", "python=3.8", "pip") / "lib")  # For its SQLite.
        self.assertIn("[unknown-counter]", run(*old, self.program, ROOT / "examples/mistakes.yaml",
                                               status=1))
        self.assertIn("4368", run(*old, self.program, "eval", SAMPLES / "mi300x_results.db"))
        run(*old, self.program, "absent.yaml", status=2)  # An exception is caught.
        # So that library really is too old for this system's own programs.
        run(*old, "/bin/true", status=1)
