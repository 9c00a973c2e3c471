"""eval on the profiler's results."""
import csv
import io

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
                         [{"TCC_HIT_sum": 30, "TCC_MISS_sum": 10, "l2_hit_rate": 75,
                           "TCC_MISS": 10, "MINE": 2}])

    def test_no_unsound_number(self):
        path = self.results("a", ["k"], TCC_HIT=[30], TCC_MISS=[10], GRBM_COUNT=[8])
        for formula in ["reduce(TCC_HIT,max)", "reduce(GRBM_COUNT,min)", "TCC_HIT/TCC_MISS",
                        "TCC_HIT+1", "select(TCC_HIT,[DIMENSION_XCC=[0]])", "TCC_HIT*TCC_MISS"]:
            report = self.run_json("eval", path, *GPU, "--expression", formula, status=1)
            self.assertEqual(report["rows"][0]["values"], {})
            self.assertIn("hold only their sum", report["diagnostics"][-1]["message"])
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
        self.assertRegex(self.run_program("eval", *wanted).stdout, r"\na +\*89\n")
        self.results("out/pass_2/rank_1", "ba", TCC_MISS=[1, 1])
        self.assertIn("different kernels", self.run_program("eval", *wanted, status=1).stderr)
        self.assertEqual(len(self.values(*wanted, "--kernel", "^b$")), 2)
        self.results("out/pass_2/rank_2", "baa", TCC_MISS=[1, 1, 1])
        self.assertIn("rank_2 is missing", self.run_program("eval", *wanted, status=1).stderr)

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
        self.assertIn("grid sizes", self.run_program("eval", "grids", *GPU, status=0).stderr)
        self.assertEqual(len(self.run_json("eval", "grids", *GPU)["kernels"]), 2)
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

    def test_rounded_values(self):
        def stderr_for(value):
            path = self.write("a.csv", as_csv([COLUMNS, *rows_of("a", TCC_HIT=[value])]))
            return self.run_program("eval", path, *GPU, status=0).stderr
        self.assertIn("has rounded values, such as '1.23457e+11'", stderr_for("1.23457e+11"))
        self.assertEqual(stderr_for("9.188552000000E+06"), "")

    def test_times_that_are_lost_are_told(self):
        text = as_csv([COLUMNS, *rows_of("ab", TCC_HIT=[1, 2])])
        for damaged, said in [(text.replace("5000", "5.0E+03"), "not whole nanoseconds"),
                              (text.replace("5050", ""), "1 of 2 dispatches have no usable")]:
            self.assertIn(said, self.run_program("eval", self.write("a.csv", damaged), *GPU).stderr)
        self.write("a.csv", "Kernel_Name,Duration_ns,TCC_HIT\nk,5,N/A\nk,4,8\n")
        self.assertEqual(self.values("a.csv", *GPU, "--expression", "r=TCC_HIT/duration_ns"),
                         [{}, {"r": 2}])

    def test_an_average_needs_the_gpu(self):
        wanted = [self.results("a", "k", GRBM_COUNT=[48]), "--expression",
                  "a=reduce(GRBM_COUNT,avr)"]
        self.assertEqual(self.values(*wanted, "--gpu", "MI300A"), [{"a": 8}])
        self.assertIn("depends on the GPU",
                      self.run_program("eval", *wanted, "--arch", "gfx942", status=1).stderr)

    def test_a_missing_counter_is_named_before_a_missing_instance(self):
        done = self.run_program("eval", self.results("a", "k", GRBM_GUI_ACTIVE=[8]), *GPU,
                                "--counter", "VALUBusy", status=1)
        self.assertIn("no usable SQ_ACTIVE_INST_VALU", done.stderr)

    def test_counters_as_for_pmc(self):
        path = self.results("a", "k", SQ_WAVES=[2], SQ_INSTS_VALU=[6], TCC_HIT_sum=[1])
        for words, names in [(["SQ_WAVES", "TCC_HIT_sum"], ["SQ_WAVES", "TCC_HIT_sum"]),
                             (["SQ_I*"], ["SQ_INSTS_VALU"]), (["2*SQ_WAVES"], ["2*SQ_WAVES"])]:
            self.assertEqual(list(self.values(path, *GPU, "--counter", *words)[0]), names)
        self.run_program("eval", path, *GPU, "--counter", "TA_*", status=2)

    def test_times_in_csv(self):
        shown = self.run_program("eval", self.results("a", "k", TCC_HIT=[1]), *GPU, "-o", "a.csv")
        self.assertEqual(shown.stdout, "")
        heading, row = csv.reader(io.StringIO((self.folder / "a.csv").read_text()))
        self.assertEqual(list(zip(heading, row))[-5:-1],
                         [("Start_Timestamp", "5000"), ("End_Timestamp", "5050"),
                          ("Duration_ns", "50"), ("Grid_Size", "")])
        self.assertEqual(self.values("a.csv", *GPU, "--counter", "TCC_HIT"), [{"TCC_HIT": 1}])
        self.assertIn("is an input", self.run_program("eval", "a.csv", *GPU, "-o", "./a.csv",
                                                      status=2).stderr)


class Layouts(ResultsTest):
    def test_a_column_for_each_counter(self):
        self.write("wide.csv", ",Dispatch_Id,Kernel_Name,config,VGPR_Count,TCC_HIT_sum,SQ_WAVES\n"
                               "0,7,a,small,8,3.0,\n1,7,b,large,8,5.0,2\n")
        wanted = ["wide.csv", *GPU, "--counter", "TCC_HIT_sum,SQ_WAVES"]
        self.assertEqual(self.values(*wanted),
                         [{"TCC_HIT_sum": 3}, {"TCC_HIT_sum": 5, "SQ_WAVES": 2}])
        self.assertIn("taken for no counters: 'config'", self.run_program("eval", *wanted).stderr)

    def test_totals_and_a_changed_case_are_told(self):
        self.write("wide.csv", "Kernel_Name,SQ_WAVES,TCC_HIT_SUM\n,waves,hits\na,1,2\nTotal,1,2\n")
        self.assertEqual(len(self.values("wide.csv", *GPU)), 1)
        remarks = self.run_program("eval", "wide.csv", *GPU, status=0).stderr
        self.assertIn("left out 2 rows", remarks)
        self.assertIn("did you mean 'TCC_HIT_sum'", remarks)

    def test_channels_are_instances_only_if_all_are_there(self):
        def values(channels, status):
            path = self.results("a", "k", **{f"TCC_HIT[{n}]": [n] for n in range(channels)})
            return self.values(path, *GPU, "--counter", "TCC_HIT_sum", "--expression",
                               "x=select(TCC_HIT,[DIMENSION_XCC=[2],DIMENSION_INSTANCE=[3]])",
                               status=status)
        self.assertEqual(values(128, 0), [{"TCC_HIT_sum": 8128, "x": 35}])
        self.assertEqual(values(64, 1), [{}])

    def test_passes_in_one_file_share_the_time_of_the_first(self):
        self.write("pmc_perf.csv", "GPU_ID,Dispatch_ID,Kernel_Name,Start_Timestamp,End_Timestamp,"
                                   "Counter_Name,Counter_Value\n"
                                   "2,1,k,100,110,TCC_HIT_sum,30\n2,1,k,900,920,TCC_MISS_sum,10\n")
        row, = self.run_json("eval", ".", *GPU, "--counter", "l2_hit_rate", "--expression",
                             "r=TCC_MISS_sum/duration_ns", status=0)["rows"]
        self.assertEqual(row["values"], {"l2_hit_rate": 75, "r": 1})
        self.assertEqual(row["from_different_passes"], ["l2_hit_rate", "r"])

    def test_an_agent_that_may_be_absolute(self):
        self.write("a_agent_info.csv",
                   "Node_Id,Logical_Node_Id,Agent_Type,Name,Simd_Count,Simd_Per_Cu,Array_Count,"
                   "Simd_Arrays_Per_Engine,Num_Xcc\n"
                   "2,1,GPU,gfx942,1216,4,32,1,8.0\n3,2,GPU,gfx1100,192,2,12,2,1\n")
        wanted = [".", "--expression", "n=CU_NUM*num_xcc"]
        self.results("a", "k", TCC_HIT=[1])
        self.assertEqual(self.values(*wanted), [{"n": 304 * 8}])
        self.results("a", "k", SQ_WAVES=[1])
        self.assertIn("-A absolute", self.run_program("eval", *wanted, status=0).stderr)
        self.assertEqual(self.values(*wanted), [{"n": 96}])
        self.assertEqual(self.values(*wanted, *GPU), [{"n": 304 * 8}])

    def test_deep_folders_and_links(self):
        self.results("out/" + "d/" * 12 + "a", "k", TCC_HIT=[1])
        self.write("out/speed_results.json", '{"seconds": 3}')
        for name in "abcd":
            (self.folder / "out" / name.upper()).symlink_to(".")
        self.assertEqual(len(self.values("out", *GPU)), 1)
