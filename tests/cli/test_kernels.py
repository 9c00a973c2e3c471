"""eval by run and kernel: what is pooled, what stays apart, and what people see of it."""
import json

from harness import HEADER, counter, metric, metrics
from test_results import COLUMNS, GPU, ResultsTest, as_csv


class KernelsTest(ResultsTest):
    def process(self, name, pid, start, kernels="k", **counters):
        """Dispatch n takes 100 * n nanoseconds."""
        rows = [[number, "Agent 2", pid, kernel, event, values[number - 1],
                 start + 1000 * number, start + 1100 * number]
                for number, kernel in enumerate(kernels, 1) for event, values in counters.items()]
        self.write(f"{name}_counter_collection.csv", as_csv([COLUMNS, *rows]))

    def kernels(self, *arguments):
        return self.run_json("eval", *arguments, *GPU, status=0)["kernels"]

    def text(self, *arguments, **options):
        return self.run_program("eval", *arguments, *GPU, status=0, **options).stdout


class Pooling(KernelsTest):
    def test_each_kind_of_value(self):
        self.process("a", 1, 0, "kk", TCC_HIT_sum=[1, 890], TCC_MISS_sum=[9, 100],
                     MfmaUtil=[10, 30], UNDEFINED=[1, 3])
        expected = {"TCC_HIT_sum": 891, "l2_hit_rate": 89.1, "100-l2_hit_rate": 10.9,
                    "TCC_HIT_sum/duration_ns": 2.97, "CU_NUM": 304, "1/duration_ns": 0.0075,
                    "MfmaUtil*duration_ns": 7000, "MfmaUtil*duration_ns/duration_ns": 70 / 3,
                    "TCC_HIT_sum*TCC_HIT_sum/(duration_ns*duration_ns)": 2.97 ** 2,
                    "MfmaUtil": 20, "MfmaUtil/100": 0.2, "UNDEFINED": 2}
        kernel, = self.kernels(".", *(f"--expression={formula}" for formula in expected))
        for formula, value in expected.items():
            self.assertAlmostEqual(kernel["values"][formula], value, msg=formula)
        self.assertEqual(kernel["means"], ["1/duration_ns", "MfmaUtil", "MfmaUtil/100",
                                           "UNDEFINED"])
        self.assertRegex(self.text(".", "--counter", "MfmaUtil"), r"~20\n\n~ Approximate")

    def test_a_recorded_ratio_yields_to_its_inputs(self):
        self.process("a", 1, 0, "kk", TCC_HIT_sum=[1, 89], TCC_MISS_sum=[9, 1], L2CacheHit=[10, 99])
        kernel, = self.kernels(".", "--gpu", "MI210", "--counter", "l2_hit_rate")
        self.assertEqual((kernel["values"], kernel["means"]), ({"l2_hit_rate": 90}, []))

    def test_a_dispatch_that_divides_by_zero_still_counts(self):
        self.process("a", 1, 0, "kk", SQ_INSTS_VALU=[6, 4], SQ_WAVES=[0, 2])
        self.assertEqual(self.kernels(".")[0]["values"]["valu_instructions_per_wave"], 5)

    def test_the_far_links_of_a_long_chain_are_computed_only_by_name(self):
        self.process("a", 1, 0, "kk", SQ_WAVES=[1, 3])
        self.write("chain.yaml", HEADER + counter("C0", "SQ_WAVES_sum*1") + "".join(
            counter(f"C{n}", f"C{n - 1}+SQ_WAVES_sum") for n in range(1100, 0, -1)))
        words = ["eval", ".", "-E", "chain.yaml", *GPU]
        for choice in [], ["--counter", "C*00"]:
            done = self.run_program(*words, *choice, "--format", "json", status=0)
            self.assertRegex(done.stderr, r"expand to over 1000 steps: C\d+")
            values = json.loads(done.stdout)["kernels"][0]["values"]
            self.assertEqual(values["C900"], 4 * 901)
            self.assertNotIn("C1100", values)
        asked = self.run_json(*words, "--counter", "C1100", status=0)
        self.assertEqual(asked["kernels"][0]["values"], {"C1100": 4 * 1101})

    def test_a_rank_without_a_counter_is_marked(self):
        self.process("11", 11, 0, TCC_HIT_sum=[3], TCC_MISS_sum=[1])
        self.process("12", 12, 0, TCC_HIT_sum=[900])
        kernel, = self.kernels(".")
        self.assertEqual(kernel["values"],
                         {"TCC_HIT_sum": 903, "TCC_MISS_sum": 1, "l2_hit_rate": 75})
        self.assertEqual(kernel["incomplete"], ["TCC_MISS_sum", "l2_hit_rate"])


class Runs(KernelsTest):
    def runs(self, *arguments):
        return [(kernel["run"], kernel["dispatches"], kernel["values"]["s"])
                for kernel in self.kernels(*arguments, "--expression", "s=TCC_HIT+TCC_MISS")]

    def test_each_run_keeps_its_passes(self):
        for number, run in enumerate(["before", "after"], 1):
            for name in "TCC_HIT", "TCC_MISS":
                self.process(f"{run}/{name}/x", number * len(name), 10**6 * number * len(name),
                             **{name: [number]})
        self.assertEqual(self.runs("."), [("after", 1, 4), ("before", 1, 2)])

    def test_runs_in_one_folder_are_told_apart_by_time(self):
        for pid, (name, value) in enumerate([("TCC_HIT", 1), ("TCC_MISS", 2), ("TCC_HIT", 10),
                                             ("TCC_MISS", 20)], 1):
            self.process(f"out/{pid}", pid, 10**6 * pid, **{name: [value]})
        self.assertEqual([run[2] for run in self.runs("out")], [3, 30])

    def test_ranks_belong_together_whatever_their_clocks(self):
        for run in "ab":
            for rank in range(4):
                self.process(f"{run}/node{rank // 2}/rank_{rank}", rank, 10**9 * rank,
                             TCC_HIT=[1], TCC_MISS=[ord(run)])
        self.assertEqual(self.runs("."), [("a", 4, 392), ("b", 4, 396)])

    def test_a_filter_does_not_part_processes(self):
        self.process("11", 11, 0, "ka", TCC_HIT=[1, 1], TCC_MISS=[1, 1])
        self.process("12", 12, 0, "ak", TCC_HIT=[1, 1], TCC_MISS=[1, 1])
        self.assertEqual(self.runs(".", "--kernel", "k"), [(".", 2, 4)])

    def test_one_more_counter_makes_no_pass(self):
        self.process("before/1", 1, 0, TCC_HIT=[1], TCC_MISS=[1])
        self.process("after/2", 2, 10**6, TCC_HIT=[2], TCC_MISS=[2], SQ_WAVES=[1])
        self.assertEqual(self.runs("before", "after"), [("after", 1, 4), ("before", 1, 2)])

    def test_a_pass_number_that_comes_again_starts_a_run(self):
        for pid, (number, name) in enumerate([(1, "SQ_WAVES"), (2, "TCC_MISS"), (1, "TCC_HIT"),
                                              (2, "TCC_MISS")], 1):
            self.process(f"pmc_{number}/{pid}", pid, 10**6 * pid, **{name: [pid]})
        self.assertEqual([kernel["values"].get("l2_hit_rate") for kernel in self.kernels(".")],
                         [None, 300 / 7])

    def test_processes_without_ranks_are_matched_in_order(self):
        for number, name in (1, "TCC_HIT"), (2, "TCC_MISS"):
            for worker in 1, 2:
                pid = 10 * number + worker
                self.process(f"pmc_{number}/node/{pid}", pid, 10**6 * number, **{name: [worker]})
        self.assertEqual(self.values(".", *GPU, "--expression", "d=TCC_HIT-TCC_MISS"),
                         [{"d": 0}, {"d": 0}])

    def test_experiments_stay_apart_unless_told(self):
        for rank in 8, 16:
            self.process(f"lora_rank_{rank}/1", rank, 10**6 * rank, TCC_HIT=[1], TCC_MISS=[1])
        self.assertEqual(len(self.runs(".")), 2)
        self.assertEqual(self.runs(".", "--one-run"), [(".", 2, 4)])

    def test_its_own_csv_gives_the_same_kernels(self):
        self.process("a/1", 1, 0, "kk", TCC_HIT_sum=[1, 890], TCC_MISS_sum=[9, 100])
        self.process("b/1", 1, 0, "kk", TCC_HIT_sum=[1, 1], TCC_MISS_sum=[1, 1])
        self.text(".", "-o", "both.csv")
        self.assertEqual([kernel["values"]["l2_hit_rate"] for kernel in self.kernels("both.csv")],
                         [89.1, 50])

    def test_baseline(self):
        self.process("before/1", 1, 0, ["same", "gone"], TCC_HIT_sum=[9, 1], TCC_MISS_sum=[1, 1])
        self.process("after/2", 2, 0, ["fresh", "same"], TCC_HIT_sum=[1, 6], TCC_MISS_sum=[1, 4])
        wanted = ["after", "--baseline", "before", "--counter", "l2_hit_rate"]
        text = self.text(*wanted)
        self.assertRegex(text, r"same +slower \(\+100%\) +200 ns +100 ns\n(.*\n)?fresh +new")
        self.assertRegex(text, r"same +60 \(-30 pt\)")
        self.assertRegex(text, r"ONLY IN THE BASELINE .*\ngone +1 +200 ns")
        report = self.run_json("eval", *wanted, *GPU)
        self.assertIsNone(report["kernels"][1]["baseline"])
        self.assertRegex(self.text(*wanted, "--kernel", "fresh"), r"fresh +new")
        self.assertIn("ONLY IN THE BASELINE", self.text(*wanted, "--kernel", "gone"))
        self.assertEqual([kernel["kernel"] for kernel in report["only_in_baseline"]], ["gone"])
        done = self.run_program("eval", *wanted, "--baseline", "after", *GPU, status=2)
        self.assertIn("several runs", done.stderr)


class View(KernelsTest):
    def setUp(self):
        super().setUp()
        names = [f"void lib::detail::kernel<{'lib::Type, ' * 20}{n}>(float*)" for n in range(55)]
        counters = "SQ_WAVES SQ_INSTS_VALU SQ_INSTS_SALU TCC_HIT TCC_MISS TCC_REQ".split()
        self.process("a", 1, 0, names, **{name: range(100, 45, -1) for name in counters})

    def test_it_fits_the_terminal(self):
        for width in 80, 100, 160:
            lines = self.text(".", env={"COLUMNS": width}).splitlines()
            self.assertLessEqual(max(map(len, lines)), width)
            self.assertLess(len(lines), 80)
            self.assertIn("--all also shows 35 more kernels, which took 63 us.", lines)

    def test_all_top_and_sort(self):
        everything = self.text(".", "--all")
        for word in "…0>", "…54>", "TCC_REQ_sum":
            self.assertIn(word, everything)
        self.assertNotIn("--all", everything)
        first, = self.kernels(".", "--sort", "TCC_REQ", "--top", "1")
        self.assertEqual(first["values"]["TCC_REQ"], 100)
        self.assertIn("did you mean 'TCC_REQ'",
                      self.run_program("eval", ".", *GPU, "--sort", "TCC_RQE", status=2).stderr)
        self.run_program("eval", ".", *GPU, "--top", "0", status=2)

    def test_the_users_metrics_come_first(self):
        self.write("mine.yaml", metrics(metric("mine", "TCC_HIT_sum/duration_ns")))
        self.assertRegex(self.text(".", "-E", "mine.yaml"), r"\nKERNEL +mine ")


class Plausibility(KernelsTest):
    def findings(self, gpu, **counters):
        self.process("a", 1, 0, "ab", **counters)
        return [found["message"] + found["help"]
                for found in self.run_json("eval", ".", "--gpu", gpu, status=0)["diagnostics"]
                if found["rule"] == "implausible-value"]

    def test_what_cannot_be_true(self):
        for gpu, counters, said in [
                ("MI300X", {"SQ_WAVES": [1, 1], "SQ_INSTS_VALU": [0, 0]}, "waves ran"),
                ("RX 7900 XTX", {"GL2C_HIT_sum": [0, 0], "GL2C_MISS_sum": [0, 0]}, "amd-smi"),
                ("MI300X", {"SQ_WAVE_CYCLES": [5, 3 * (2**32 - 1)]}, "limit in dispatch 2 of 'b'"),
                ("MI300X", {"TCC_HIT": [-5, 5]}, "negative"),
                ("MI300X", {"GRBM_GUI_ACTIVE": [0, 0]}, "is a clock"),
                ("MI300X", {"VALUUtilization": [120, 5]}, "above 100% in dispatch 1")]:
            finding, = self.findings(gpu, **counters)
            self.assertIn(said, finding)

    def test_what_can(self):
        for gpu, counters in [
                ("MI300X", {"SQ_WAVES": [1, 1], "SQ_INSTS_VALU": [0, 5]}),
                ("MI300X", {"SQ_WAVES": [1, 1], "SQ_INSTS_VALU": [0, 0], "SQ_INSTS_SALU": [4, 4]}),
                ("RX 7900 XTX", {"SQ_WAVES": [1, 1], "SQ_INSTS_LDS": [0, 0]}),
                ("RX 7900 XTX", {"GL2C_HIT_sum": [4, 4], "GL2C_MISS_sum": [0, 0]}),
                ("MI300X", {"SQ_WAVE_CYCLES": [2**32, 2**40], "VALUBusy": [130, 5]})]:
            self.assertEqual(self.findings(gpu, **counters), [], counters)

    def test_a_stock_counter_that_was_wrong(self):
        self.process("a", 1, 0, FETCH_SIZE=[0])
        for release, rules in [("latest", ["known-wrong-counter"]),
                               ("7.2", ["known-wrong-counter"]), ("10.0", [])]:
            self.assertEqual(self.rules("eval", ".", "--gpu", "RX 9070 XT", "--rocm", release,
                                        "--strict", status=0), rules)
