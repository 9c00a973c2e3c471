"""The built-in tables are AMD's."""
from harness import ROOT, SHARED, needs_shared
from test_add_release import AddReleaseTest


@needs_shared
class Tables(AddReleaseTest):
    def test_amds_tables_give_the_committed_data(self):
        for release in "6.3", "6.4", "7.0":
            done, counters, releases = self.add(release, SHARED / f"tables/rocm-{release}")
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assert_same_lines(counters, (ROOT / "data/counters.tsv").read_text())
            self.assertEqual(releases, (ROOT / "data/releases.tsv").read_text())
