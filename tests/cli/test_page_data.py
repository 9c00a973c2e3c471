"""What the HTML page is given to show. tests/packages/test_page.py opens it in a browser."""
import json
import random
import re

from harness import SAMPLES
from test_verdicts import MILLISECOND, VerdictTest

MARKUP = "</script><img src=x onerror=alert(1)>'\"<!-- text -->/* data */"
NO_OPERATIONS = {f"SQ_INSTS_VALU_{kind}_F{bits}": 0 for kind in ("ADD", "MUL", "TRANS", "FMA")
                 for bits in (16, 32, 64)}
NO_OPERATIONS.update({f"SQ_INSTS_VALU_MFMA_MOPS_{kind}": 0 for kind in "F64 F32 F16 BF16".split()})
# In a millisecond on an MI210: 104 compute units at 1.7 GHz, each with one such instruction.
FP64_AT_PEAK = {**NO_OPERATIONS, "SQ_INSTS_VALU_FMA_F64": 104 * 1_700_000}


class PageTest(VerdictTest):
    def page(self, *arguments):
        self.run_program("eval", *arguments, "-o", "report.html", status=0)
        return (self.folder / "report.html").read_text()

    def many_kernels(self, name, count, seed):
        dice = random.Random(seed)
        self.calls(name, [(dice.randrange(MILLISECOND) + number * MILLISECOND, {
            "Kernel_Name": f"void lib::kernel<{'lib::Type, ' * 10}{number}>(float*)",
            **{counter: dice.randrange(10**7) for counter in [*NO_OPERATIONS, "FETCH_SIZE"]}})
            for number in range(count)])


class Data(PageTest):
    def data(self, *arguments):
        text = re.search(r'id="data">(.*?)</script>', self.page(*arguments))[1]
        data = json.loads(text)
        self.sentences, self.notes = data["sentences"], data["notes"]
        return data["runs"]

    def doubted(self, run, kernel):
        return {run["columns"][column]["name"]: self.sentences[doubt["text"]]
                for doubt in kernel.get("doubts", []) for column in doubt["columns"]}

    def test_names_stay_text(self):
        self.results("r.csv", Kernel_Name=MARKUP)
        run, = self.data("r.csv", "--gpu", "MI210")
        self.assertEqual(run["kernels"][0]["name"], MARKUP)
        self.assertNotIn("<img", self.page("r.csv", "--gpu", "MI210"))

    def test_a_viewer_without_scripts_gets_the_verdict(self):
        self.results("r.csv", FETCH_SIZE=1_100_000)
        self.assertRegex(self.page("r.csv",
                         "--gpu", "MI210"), r"(?s)<pre>.*Bound by memory.*</pre>")

    def test_a_doubt_is_on_its_run_kernel_and_values(self):
        sound = (MILLISECOND, {"Kernel_Name": "sound", "SQ_WAVES": 10, "SQ_INSTS_VALU": 5})
        self.calls("a/r_counter_collection.csv", [sound])
        self.calls("b/r_counter_collection.csv",
                   [(2 * MILLISECOND, {"SQ_WAVES": 10**6, "SQ_INSTS_VALU": 5}), sound])
        a, b = self.data(".", "--gpu", "MI210")
        self.assertEqual(set(self.doubted(b, b["kernels"][0])),
                         {"SQ_WAVES", "valu_instructions_per_wave"})
        self.assertEqual([self.doubted(a, a["kernels"][0]), self.doubted(b, b["kernels"][1])],
                         [{}, {}])
        self.assertRegex(self.notes[0]["about"], "^./b/")
        self.assertIn("shown as 2 runs", self.notes[1]["text"])
        run, = self.data("b", "--gpu", "MI210", "--ignore", "implausible-value")
        self.assertNotIn("doubts", run["kernels"][0])
        self.calls("c/r_counter_collection.csv", [(MILLISECOND, {"SQ_WAVES": 10})])
        run, = self.data("c", "--baseline", "b", "--gpu", "MI210")
        self.assertIn("in the baseline", self.doubted(run, run["kernels"][0])["SQ_WAVES"])

    def test_what_is_left_out_is_named(self):
        self.calls("r.csv", [(3 * MILLISECOND, {"Kernel_Name": "z"}), (MILLISECOND, {}),
                             (MILLISECOND, {"Kernel_Name": "a"})])
        run, = self.data("r.csv", "--gpu", "MI210", "--sort", "name", "--top", "1")
        self.assertEqual([kernel["name"] for kernel in run["kernels"]], ["a", "z"])
        self.assertIn("left out 1 kernel", *run["remarks"])
        named = [column["name"] for column in run["columns"]]
        named += [name for group in run["leftOut"] for name in group["names"]]
        self.assertCountEqual(named, self.run_json("eval", "r.csv", "--gpu", "MI210")["kernels"][0]
                              ["values"])

    def test_the_page_tells_of_the_options_that_leave_calls_out(self):
        self.results("r.csv", 3 * [MILLISECOND])
        self.assertRegex(self.page("r.csv", "--kernel", "^k", "--skip", "2"),
                         r'"selection":"[^"]*match \'\^k\'.*first 2 calls')

    def test_a_sum_over_the_calls_is_known_as_one(self):
        self.results("r.csv", 3 * [MILLISECOND])
        run, = self.data("r.csv", "--gpu", "MI210", "--counter", "FETCH_SIZE,memory_bandwidth")
        self.assertEqual([column["isTotal"] for column in run["columns"]], [True, False])

    def test_a_doubt_on_two_kernels_has_the_figures_of_neither(self):
        run, = self.data(SAMPLES / "mi300x_results.db")
        self.assertNotRegex(self.doubted(run, run["kernels"][0])["SQ_WAVES"], r"\d|add")

    def test_the_largest_changes_go_by_time(self):
        for name, times in ("before", (10**7, 1000, 10**6)), ("after", (11 * 10**6, 9000, 10**5)):
            self.calls(f"{name}.csv", [(time, {"Kernel_Name": kernel})
                                       for kernel, time in zip("abc", times)])
        run, = self.data("after.csv", "--baseline", "before.csv")
        self.assertEqual(run["largestChanges"], ["The largest gain is 900 us, in c.",
                                                 "The largest loss is 1 ms, in a."])

    def test_the_roof_that_applies(self):
        for changes, said in [
                (FP64_AT_PEAK, "The vector FP64 roof applies, and it reaches 100% of that."),
                ({**NO_OPERATIONS, "SQ_INSTS_VALU_FMA_F64": 10**6},
                 "The memory roof applies, and it reaches 10% of that."),
                ({**NO_OPERATIONS, "SQ_INSTS_VALU_FMA_F32": 10**6,
                  "SQ_INSTS_VALU_MFMA_MOPS_F16": 104 * 1_700_000},
                 "The matrix FP16 roof applies, and it reaches 50% of that.")]:
            self.results("r.csv", **changes)
            run, = self.data("r.csv", "--gpu", "MI210", "--counter", "FETCH_SIZE")
            self.assertEqual(self.sentences[run["kernels"][0]["point"]["text"]], said)

    def test_a_heat_map_names_its_highest_cell(self):
        run, = self.data(SAMPLES / "mi300x_results.db")
        hits, = [one for one in run["kernels"][0]["maps"] if one["counter"] == "TCC_HIT"]
        self.assertEqual((hits["rowAxis"], hits["columnAxis"], hits["highest"]),
                         ("XCC", "INSTANCE", 127))
        self.assertIn("XCC 7, INSTANCE 15, with 715", hits["text"])

    def test_3000_kernels_and_their_baseline_fit_4_mb(self):
        self.many_kernels("before.csv", 3000, seed=1)
        self.many_kernels("after.csv", 3000, seed=2)
        run, = self.data("after.csv", "--baseline", "before.csv", "--gpu", "MI210")
        self.assertLess((self.folder / "report.html").stat().st_size, 4_000_000)
        self.assertEqual(len(run["kernels"]), 3000)
        self.assertTrue(all("values" in kernel for kernel in run["kernels"]))
        cut = [kernel.get("isCut", False) for kernel in run["kernels"]]
        self.assertEqual(cut, sorted(cut))
        self.assertIn(f"the shortest {sum(cut)} kernels", run["remarks"][0].replace(",", ""))
