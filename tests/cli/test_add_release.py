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
        _, counters, releases = self.add("7.2", self.folder / "rocm")
        self.assertIn("\nNEW\t7.2\tgfx942\t= 1+2\n", counters)
        self.assertRegex(counters, r"\nSIMD_NUM\t[0-9. ]*7.0 7.2 latest\tgfx942\t= simd_count\n")
        self.assertRegex(releases, r"\n7.1\t7.0\t.*\n7.2\t7.2\t.*\n7.13\t7.2\t.*\n10.2\tlatest\t")

    def test_broken_table_changes_nothing(self):
        done, counters, _ = self.add("7.2", self.write("table.yaml", HEADER + "  - name: A\n"))
        self.assertEqual(done.returncode, 2)
        self.assert_same_lines(counters, (ROOT / "data/counters.tsv").read_text())
