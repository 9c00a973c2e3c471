"""The maintainer's command that adds a release's table to data/."""
import shutil
import subprocess

from harness import BUILD, HEADER, ROOT, ProgramTest, counter


class AddReleaseTest(ProgramTest):
    def add(self, release, table):
        data = shutil.copytree(ROOT / "data", self.folder / "data", dirs_exist_ok=True)
        done = subprocess.run([BUILD / "tools/add-release", release, table, data],
                              capture_output=True, text=True)
        return done, (data / "counters.tsv").read_text(), (data / "releases.tsv").read_text()


class AddRelease(AddReleaseTest):
    def test_new_release_shares_rows(self):
        self.write("rocm/share/rocprofiler-sdk/config.yaml",
                   HEADER + counter("NEW", "1+2") + counter("SIMD_NUM", "simd_count"))
        _, counters, releases = self.add("7.15", self.folder / "rocm")
        self.assertIn("\nNEW\t7.15\tgfx942\t= 1+2\n", counters)
        self.assertIn("\nSIMD_NUM\t6.3-\tgfx942\t= simd_count\n", counters)
        self.assertRegex(counters, r"\nSIMD_NUM\t6.3-7.14\t[^\t]*gfx90a")
        self.assertIn("\n7.14\t7.14\n7.15\t7.15\n10.0\t10.0\n", releases)
        self.assertRegex((self.folder / "data/table_files.tsv").read_text(),
                         r"\n7.15\tsdk\t\d+:[0-9a-f]{16}\n$")

    def test_broken_table_changes_nothing(self):
        done, counters, _ = self.add("7.2", self.write("table.yaml", HEADER + "  - name: A\n"))
        self.assertEqual(done.returncode, 2)
        self.assert_same_lines(counters, (ROOT / "data/counters.tsv").read_text())
