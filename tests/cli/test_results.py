"""eval on the profiler's results."""
import csv
import io
import json
import sqlite3

from harness import ProgramTest

COLUMNS = ("Dispatch_Id Agent_Id Process_Id Kernel_Name Counter_Name Counter_Value "
           "Start_Timestamp End_Timestamp").split()
GPU = ["--gpu", "MI300X"]


def rows_of(kernels, **counters):
    return [[number + 1, "Agent 2", 7, kernel, name, values[number], 5000 + 100 * number,
             5050 + 100 * number]
            for number, kernel in enumerate(kernels) for name, values in counters.items()]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


class ResultsTest(ProgramTest):
    def results(self, folder, kernels, **counters):
        return self.write(f"{folder}_counter_collection.csv",
                          as_csv([COLUMNS, *rows_of(kernels, **counters)]))

    def values(self, *arguments, status=0):
        return [row["values"] for row in self.run_json("eval", *arguments, status=status)["rows"]]


class Results(ResultsTest):
    def test_recorded_sums_serve_as_parts(self):
        path = self.results("a", ["k"], TCC_HIT_sum=[30], TCC_MISS=[10], MINE=[2])
        self.assertEqual(self.values(path, *GPU, "--expression",
                                     "r=reduce(TCC_HIT,sum)/reduce(TCC_HIT+TCC_MISS,sum)",
                                     "--expression", "m=MINE*CU_NUM"), [{"r": 0.75, "m": 608}])
        self.assertEqual(self.values(path, *GPU),
                         [{"TCC_HIT_sum": 30, "TCC_MISS_sum": 10, "l2_hit_rate": 75}])

    def test_no_unsound_number(self):
        path = self.results("a", ["k"], TCC_HIT=[30], TCC_MISS=[10], GRBM_COUNT=[8])
        for formula in ["reduce(GRBM_COUNT,max)", "reduce(TCC_HIT,avr)", "TCC_HIT/TCC_MISS",
                        "TCC_HIT+1", "select(TCC_HIT,[DIMENSION_XCC=[0]])", "TCC_HIT*TCC_MISS"]:
            report = self.run_json("eval", path, *GPU, "--expression", formula, status=1)
            self.assertEqual(report["rows"][0]["values"], {})
            self.assertIn("hold only their sum", report["diagnostics"][0]["message"])
        self.assertEqual(self.values(path, "--gpu", "MI210", "--expression",
                                     "c=reduce(GRBM_COUNT,max)"), [{"c": 8}])
        spoiled = self.results("b", ["k"], SQ_LEVEL_WAVES=[1], MeanOccupancyPerCU=[2])
        self.assertEqual(self.values(spoiled, *GPU), [{}])

    def test_passes_are_joined_by_rank_kernel_and_order(self):
        for rank in 0, 1:
            self.results(f"out/pass_1/rank_{rank}", "aba", TCC_HIT=[1, 2, 3])
            self.results(f"out/pass_2/rank_{rank}", "baa", TCC_MISS=[20, 10, 30 + rank])
        wanted = ["out", *GPU, "--expression", "s=TCC_HIT+TCC_MISS"]
        self.assertEqual([row["s"] for row in self.values(*wanted)], [11, 22, 33, 11, 22, 34])
        self.assertRegex(self.run_program("eval", *wanted).stdout, r"s \* +4 +22.25 +11 +34\n")
        self.results("out/pass_2/rank_1", "ba", TCC_MISS=[1, 1])
        self.assertIn("different kernels", self.run_program("eval", *wanted, status=1).stderr)
        self.assertEqual(len(self.values(*wanted, "--kernel", "^b$")), 2)
        self.results("out/pass_2/4711", "baa", TCC_MISS=[1, 1, 1])
        self.assertIn("cannot be matched", self.run_program("eval", *wanted, status=1).stderr)

    def test_as_a_spreadsheet_saves_it(self):
        rows = rows_of(['=f(a, "b")', "g"], TCC_HIT=[1.5, 2])
        turned = [[f"{cell} " for cell in row[::-1]] for row in [COLUMNS, [""] * 8, *rows[::-1]]]
        for text in [as_csv([COLUMNS, *rows]).rstrip(),
                     "\ufeff" + as_csv(turned, delimiter=";", quoting=csv.QUOTE_ALL)]:
            shown = self.run_program("eval", self.write("a.csv", text), *GPU, "--format", "csv")
            self.assertEqual([row[3:5] for row in csv.reader(io.StringIO(shown.stdout))][1:],
                             [["'=f(a, \"b\")", "1.5"], ["g", "2"]])

    def test_other_launches_and_gaps_are_told(self):
        for name, grid in ("TCC_HIT", 64), ("TCC_MISS", 128):
            self.write(f"grids/{name}_counter_collection.csv",
                       as_csv([COLUMNS + ["Grid_Size"], rows_of("k", **{name: [1]})[0] + [grid]]))
        self.assertIn("grid sizes", self.run_program("eval", "grids", *GPU, status=1).stderr)
        rows = rows_of("ab", TCC_HIT=[1, 2], TCC_MISS=[3, 4])[:-1]
        done = self.run_program("eval", self.write("a.csv", as_csv([COLUMNS, *rows])), *GPU)
        self.assertIn("'TCC_MISS' has no value for 1 of 2 dispatches", done.stderr)

    def test_damaged_files(self):
        text = as_csv([COLUMNS, *rows_of("ab", TCC_HIT=[1, 77])])
        for damaged, cause in [(text[:-4], "a.csv:3: the file ends inside"),
                               (text[:-15], "a.csv:3: the row has"), ("", "is empty"),
                               (text.replace("77", "1.2E+11"), "has rounded")]:
            done = self.run_program("eval", self.write("a.csv", damaged), *GPU, status=2)
            self.assertIn(cause, done.stderr)

    def test_database(self):
        agent = {"simd_count": 912, "simd_per_cu": 4, "array_count": 24, "num_xcc": 6,
                 "simd_arrays_per_engine": 1}
        database = sqlite3.connect(self.folder / "1_results.db")
        database.execute("CREATE TABLE rocpd_info_agent AS SELECT 3 id, 'gfx942' name, ? extdata",
                         [json.dumps(agent)])
        database.execute("CREATE TABLE counters_collection AS SELECT 1 dispatch_id, 3 agent_id, "
                         "'k' kernel_name, 'SQ_WAVES' counter_name, 456.0 value")
        database.commit()
        database.close()
        self.assertEqual(self.values(".", "--expression", "w=SQ_WAVES_sum/CU_NUM"), [{"w": 2}])
