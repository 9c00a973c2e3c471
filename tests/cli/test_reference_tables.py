"""The built-in tables are AMD's, and agree with what real GPUs list."""
import re

from harness import ROOT, SHARED, needs_shared
from test_add_release import AddReleaseTest

EXACT = "6.3", "6.4", "7.0", "7.1", "7.2", "7.11", "7.12", "7.13", "7.14"


def table_of(release):
    folder = SHARED / f"tables/rocm-{release}"
    return next(path for path in (folder / "config.yaml", folder / "counter_defs.yaml")
                if path.exists())


def read_listing(path):
    """Each counter's formula and dimensions, from the output of rocprofv3 --list-avail."""
    counters = {}
    for entry in path.read_text().split("Counter_Name")[1:]:
        fields = dict(re.findall(r"^(\w*) *:\t(.*)", entry, re.M))
        if not fields["Description"].startswith("Constant value"):
            sizes = re.findall(r"(DIMENSION_\w+)\[0:(\d+)\]", entry)
            counters[fields[""]] = (fields.get("Expression"),
                                    {name: int(last) + 1 for name, last in sizes})
    return counters


@needs_shared
class Tables(AddReleaseTest):
    def test_amds_tables_give_the_committed_data(self):
        for release in EXACT:
            done, counters, releases = self.add(release, table_of(release))
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assert_same_lines(counters, (ROOT / "data/counters.tsv").read_text())
            self.assertEqual(releases, (ROOT / "data/releases.tsv").read_text())

    def test_each_table_after_6_has_no_error_under_its_own_release(self):
        for release in EXACT[2:]:
            self.run_program(table_of(release), "--standalone", "--rocm", release, status=0)

    def test_real_listings(self):
        for release in "7.2.4", "7.14":
            listed = read_listing(SHARED / f"field/listings/gfx1201-rocm{release}.txt")
            target = "--gpu", "RX 9070 XT", "--rocm", release
            names = [counter["name"] for counter in self.run_json("list", *target)["counters"]]
            ours = {counter["name"]: (counter["expression"], counter["dimensions"])
                    for counter in self.run_json("explain", *names, *target)["counters"]}
            self.assertEqual(ours, listed)
