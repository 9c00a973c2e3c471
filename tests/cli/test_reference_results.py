"""eval on results from real GPUs."""
import csv
import io
import json

from harness import SHARED, needs_shared
from test_results import ResultsTest

NETRA = SHARED / "field/results/netra-gfx1151"
KNOWN = SHARED / "field/results/known"


def totals_in(path):
    """Some counts of a CSV file, by kernel and counter. Of passes in one file, the first counts."""
    totals, passes = {}, {}
    for row in csv.DictReader(io.StringIO(path.read_text())):
        cells = {row["Counter_Name"]: row["Counter_Value"]} if "Counter_Name" in row else row
        for name in {"SQ_INSTS_VALU", "SQ_INSTS_SALU", "TCC_HIT_sum", "GL2C_HIT_sum"} & set(cells):
            key = row["Kernel_Name"], name
            if passes.setdefault(key, row.get("GUID")) == row.get("GUID"):
                totals[key] = totals.get(key, 0) + float(cells[name])
    return totals


@needs_shared
class RealResults(ResultsTest):
    def test_the_gpus_own_values(self):
        computed = self.values(NETRA / "SQ_INSTS_VALU_counter_collection.csv",
                               NETRA / "SQ_WAVES_counter_collection.csv", "--counter", "VALUInsts")
        text = (NETRA / "VALUInsts_counter_collection.csv").read_text()
        recorded = [float(row["Counter_Value"]) for row in csv.DictReader(io.StringIO(text))]
        self.assertTrue(recorded)
        self.assertEqual([round(row["VALUInsts"], 6) for row in computed], recorded)

    def test_the_oracle(self):
        lines = (SHARED / "field/results/oracle.tsv").read_text().splitlines()
        self.assertGreater(len(lines), 1)
        for row in csv.DictReader(lines, delimiter="\t"):
            inputs = {name: float(value)
                      for name, value in (pair.split("=") for pair in row["inputs"].split())}
            value = self.run_json("eval", "--expression", row["expression"], "--values", "-",
                                  stdin=json.dumps({"inputs": inputs}), status=0)["values"][0]
            expected = float(row["profiler_value"])
            self.assertAlmostEqual(value, expected, delta=1e-6 * expected, msg=row)

    def test_read_bytes_where_the_stock_counter_gave_zero(self):
        folder = SHARED / "field/results/rdna4-gfx1201/profile-standard/ea_rd"
        rows = self.run_json("eval", folder, "--counter", "memory_read_bytes", status=0)["rows"]
        self.assertIn(268_435_968, [row["values"]["memory_read_bytes"] for row in rows])

    def test_every_real_result_is_read_and_only_the_unsound_are_flagged(self):
        for name, options, findings in [
                ("aiter-gfx942.csv", ["--gpu", "MI300X"], 0),
                ("aiter-gfx950.csv", ["--gpu", "MI355X"], 0),
                ("compute-gfx942-channels.csv", ["--gpu", "MI300X"], 0),
                ("viewer-gfx1151", ["--gpu", "Strix Halo"], 0), ("hipkittens-gfx950", [], 0),
                ("netra-gfx1151", [], 0), ("pawsey-gfx90a", [], 0),
                ("rdna4-gfx1201/profile-standard", [], 0), ("rdna4-gfx1201/default-power", [], 1),
                ("netra-gfx1151-saturated", [], 2)]:
            report = self.run_json("eval", SHARED / "field/results" / name, *options, status=0)
            self.assertEqual(report["summary"]["warnings"], findings, name)
            self.assertTrue(all(kernel["values"] for kernel in report["kernels"]), name)

    def test_every_known_set_opens_with_no_option_and_no_false_finding(self):
        sets = [path for path in KNOWN.iterdir()
                if path.suffix == ".db" or any(path.rglob("*.csv"))]
        self.assertGreater(len(sets), 10)
        for path in sets:
            report = self.run_json("eval", path, "--strict", status=0)
            self.assertTrue(report["kernels"], path)

    def test_the_totals_are_those_of_the_files(self):
        for name, files in [("passes-mi210", "results_*.csv"), ("passes-gfx1151", "results_*.csv"),
                            ("copy-mi210", "pmc_perf.csv"), ("copy-mi300x", "pmc_perf.csv"),
                            ("copy-mi350", "pmc_perf.csv"), ("stencil-mi300a", "pmc_perf.csv"),
                            ("moe-gfx942", "counters.csv"), ("moe-gfx950", "counters.csv")]:
            expected = {}
            for path in sorted((KNOWN / name).glob(files), reverse=True):  # The first pass wins.
                expected.update(totals_in(path))
            values = {(kernel["kernel"], counter): value
                      for kernel in self.run_json("eval", KNOWN / name)["kernels"]
                      for counter, value in kernel["values"].items()}
            self.assertTrue(expected, name)
            self.assertEqual({key: values.get(key) for key in expected}, expected, name)

    def test_a_formula_agrees_with_the_inputs_beside_it(self):
        row, = self.values(SHARED / "field/results/pawsey-gfx90a", "--expression",
                           "h=100*TCC_HIT_sum/(TCC_HIT_sum+TCC_MISS_sum)")
        self.assertEqual(round(row["h"], 4), 99.6833)
