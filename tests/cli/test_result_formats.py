"""eval on traces, on the files of other profilers, and on what stands in for an input."""
import gzip
import json

from test_kernels import KernelsTest
from test_results import COLUMNS, GPU, as_csv

TRACE = ("Kind,Agent_Id,Dispatch_Id,Kernel_Name,Start_Timestamp,End_Timestamp,LDS_Block_Size,"
         "Scratch_Size,VGPR_Count,Accum_VGPR_Count,Workgroup_Size_X,Workgroup_Size_Y,"
         "Workgroup_Size_Z,Grid_Size_X,Grid_Size_Y,Grid_Size_Z\n")
SYSINFO = ("gpu_model,gpu_arch,rocm_version,cu_per_gpu,simd_per_cu,se_per_gpu,sa_per_se,num_xcd\n"
           "MI300X_A1,gfx942,7.2.0,304,4,32,2,8\n")


class FormatsTest(KernelsTest):
    def trace(self, name, start, *dispatches):
        self.write(f"{name}_kernel_trace.csv", TRACE + "".join(
            f"KERNEL_DISPATCH,Agent 2,{number},{kernel},{start + 1000 * number},"
            f"{start + 1000 * number + time},512,0,56,64,64,2,1,128,4,2\n"
            for number, (kernel, time) in enumerate(dispatches, 1)))


class Traces(FormatsTest):
    def test_alone(self):
        self.trace("out/7", 0, ("k", 30), ("k", 50))
        done = self.run_program("eval", "out", "--format", "json", status=0)
        report = json.loads(done.stdout)
        self.assertEqual((done.stderr, report["kernels"][0]["duration_ns"]), ("", 80))
        keys = "grid_size workgroup_size arch_vgprs accum_vgprs lds_bytes scratch_bytes".split()
        self.assertEqual([report["rows"][0][key] for key in keys], [1024, 128, 56, 64, 512, 0])

    def test_each_run_takes_the_times_of_the_nearest(self):
        for run, time in ("a", 32), ("b", 64):
            self.process(f"{run}/counters/pmc_1/1", 1, 0, FETCH_SIZE=[1])
            self.process(f"{run}/counters/pmc_2/2", 2, 10**6, WRITE_SIZE=[1])
            self.trace(f"{run}/times/3", 10**7, ("other", 5), ("k", time))
        self.assertEqual([(one["duration_ns"], one["values"]["memory_bandwidth"])
                          for one in self.kernels(".")], [(32, 64), (64, 32)])
        done = self.run_program("eval", "a", *GPU)
        self.assertIn("2 passes, 1 kernel, 1 dispatch, 32 ns in the trace a/times/", done.stdout)
        self.assertIn("left out 1 dispatch", done.stderr)
        self.assertIn("3 times as long", done.stderr)

    def test_that_of_the_same_process_is_no_run(self):
        for number, name in (1, "TCC_HIT"), (2, "TCC_MISS"):
            self.process(f"pmc_{number}/1", number, 10**6 * number, **{name: [1]})
            self.trace(f"pmc_{number}/1", 10**6 * number, ("k", 100))
        [row] = self.run_json("eval", ".", *GPU)["rows"]
        self.assertEqual((row["values"]["l2_hit_rate"], row["accum_vgprs"]), (50, 64))

    def test_one_that_does_not_fit_stays_apart(self):
        self.process("1", 1, 0, SQ_WAVES=[1])
        self.trace("2", 10**6, ("k", 5), ("k", 5))
        self.assertEqual([one["duration_ns"] for one in self.kernels(".")], [100, 10])


class Files(FormatsTest):
    def test_packed_passes_of_rocprofiler_compute(self):
        self.write("out/sysinfo.csv", SYSINFO)
        for number, (name, value) in enumerate([("TCC_HIT_sum", 3), ("TCC_MISS_sum", 1)]):
            text = as_csv([COLUMNS, [0, 2, number, "k", name, value, 100, 200]])
            path = self.write(f"out/results_pmc_perf_{number}.csv.gz", gzip.compress(text.encode()))
        self.write("out/pmc_perf.csv", "Kernel_Name,TCC_HIT_sum\nk,3\n")
        report = self.run_json("eval", "out", "--counter", "l2_hit_rate,CU_NUM", status=0)
        self.assertEqual([one["values"] for one in report["kernels"]],
                         [{"l2_hit_rate": 75, "CU_NUM": 304}])
        self.assertEqual(report["target"]["rocm"], "7.2.0")
        path.write_bytes(path.read_bytes()[:-12])
        self.assertIn("cut off", self.run_program("eval", "out", status=2).stderr)

    def test_the_older_rocprof_under_any_name(self):
        self.write("out/input.csv", "Index,KernelName,gpu-id,queue-id,pid,grd,wgr,lds,arch_vgpr,"
                   "SQ_WAVES,BeginNs,EndNs\n0,k,8,0,7,4096,256,0,24,64,1000,1500\n")
        self.write("out/input.stats.csv", "Name,Calls\nk,1\n")
        self.run_program("eval", "out", "-o", "out/table.csv", status=0)
        [row] = self.run_json("eval", "out")["rows"]
        self.assertEqual((row["values"], row["duration_ns"], row["arch_vgprs"]),
                         ({"SQ_WAVES": 64}, 500, 24))
        self.process("new/1", 1, 0, SQ_WAVES=[1])
        self.assertEqual(len(self.kernels(".")), 2)

    def test_the_leftovers_of_a_join(self):
        self.write("pmc_perf.csv", "Kernel_Name,GRBM_COUNT,Wave_Size_1,GRBM_COUNT_1\nk,8,64,9\n")
        self.assertEqual(self.values("."), [{"GRBM_COUNT": 8}])

    def test_a_repeated_counter_is_a_replay_only_beside_others(self):
        for names, status in ("WAWB", 0), ("WAWA", 2), ("WWA", 2):
            rows = [[1, 2, 7, "k", name, 1, 5, 9] for name in names]
            self.write("a.csv", as_csv([COLUMNS, *rows]))
            self.run_program("eval", "a.csv", status=status)

    def test_damaged_cells_are_named(self):
        for text, cell in [("Kernel_Name;SQ_WAVES\nk;45.760\n", "'45.760' of SQ_WAVES"),
                           ("Kernel_Name,MINE\nk,#REF!\n", "'#REF!' of MINE"),
                           ("Kernel_Name,MINE\nk,45 760\n", "'45 760' of MINE"),
                           ('Kernel_Name,A,Duration_ns\nk,1,"1,500"\n', "'1,500' of Duration_ns")]:
            self.write("a.csv", text)
            self.assertIn(cell, self.run_program("eval", "a.csv", status=2).stderr)
        self.write("a.csv", "Kernel_Name;SQ_WAVES;VALUBusy\nsum;2;45.760\nSum;2;45.760\n")
        self.assertEqual(self.values("a.csv"), [{"SQ_WAVES": 2, "VALUBusy": 45.76}])

    def test_a_stated_format_outranks_the_ending(self):
        self.process("1", 1, 0, SQ_WAVES=[1])
        self.text(".", "--format", "text", "-o", "x.json")
        self.assertIn("KERNEL", (self.folder / "x.json").read_text())


class Values(FormatsTest):
    def test_a_stock_counter_serves_only_where_it_is_sure_to_be_right(self):
        self.process("1", 1, 0, FETCH_SIZE=[2], VALUBusy=[40])
        for target, expected in [(["MI300X"], (2048, 40)), (["MI355X"], (None, 40)),
                                 (["MI355X", "--rocm", "7.2"], (None, 40)),
                                 (["MI355X", "--rocm", "7.12"], (2048, 40)),
                                 (["RX 9070 XT"], (None, None))]:
            [values] = self.values(".", "--gpu", *target)
            self.assertEqual((values.get("memory_read_bytes"), values.get("valu_utilisation")),
                             expected, target)

    def test_a_clocks_mean_is_marked_in_every_format(self):
        self.process("1", 1, 0, GRBM_GUI_ACTIVE=[800], SQ_ACTIVE_INST_VALU=[7600])
        wanted = [".", "--counter", "valu_utilisation"]
        report = self.run_json("eval", *wanted, *GPU)
        for entry in report["kernels"] + report["rows"]:
            self.assertEqual((entry["values"], entry["means"]),
                             ({"valu_utilisation": 25}, ["valu_utilisation"]))
        self.assertIn(" ~25\n", self.text(*wanted))
        self.assertRegex(self.text(*wanted, "--format", "csv"), r',Means\n.*,"valu_utilisation"\n')

    def test_an_average_that_depends_on_the_release_needs_it(self):
        self.process("1", 1, 0, TA_TA_BUSY=[640])
        wanted = [".", "--gpu", "Strix Halo", "--expression", "a=reduce(TA_TA_BUSY,avr)"]
        self.assertIn("--rocm", self.run_program("eval", *wanted, status=1).stderr)
        self.assertEqual(self.values(*wanted, "--rocm", "7.2"), [{"a": 20}])

    def test_a_formula_that_divides_by_zero_has_no_value(self):
        self.process("1", 1, 0, "ab", TCC_HIT_sum=[0, 1], TCC_REQ_sum=[0, 4])
        self.assertEqual(self.values(".", *GPU, "--expression=m=100-100*TCC_HIT_sum/TCC_REQ_sum"),
                         [{}, {"m": 75}])

    def test_groups_that_take_turns_give_ratios_and_one_warning(self):
        rows = [[number, 2, 7, "k", name, value, 100 * number, 100 * number + 10]
                for number, (name, value) in enumerate(
                    [("TCC_HIT", 20), ("TCC_MISS", 10), ("TCC_HIT", 40)], 1)]
        self.write("a.csv", as_csv([COLUMNS, *rows]))
        done = self.run_program("eval", "a.csv", *GPU, "--format", "json", "--counter",
                                "l2_hit_rate", "--expression", "total=TCC_HIT+TCC_MISS")
        [kernel] = json.loads(done.stdout)["kernels"]
        self.assertEqual((kernel["values"], kernel["means"]),
                         ({"l2_hit_rate": 75}, ["l2_hit_rate"]))
        self.assertEqual(done.stderr.count("warning"), 1)

    def test_a_rate_over_two_gpus_says_so(self):
        for rank in 0, 1:
            self.process(f"rank_{rank}", rank, 0, FETCH_SIZE=[1])
        self.assertIn("GB/s per GPU", self.text("."))

    def test_a_lost_time_gives_no_change(self):
        for name, last in ("before", "9"), ("after", ""):
            self.write(f"{name}.csv", f"Kernel_Name,Duration_ns,SQ_WAVES\nk,9,1\nk,{last},1\n")
        text = self.text("after.csv", "--baseline", "before.csv")
        self.assertIn("?9 ns", text)
        self.assertNotIn("-50%", text)

    def test_a_pattern_on_a_very_long_name(self):
        self.process("1", 1, 0, ["a" * 200_000 + "_7", "b"], SQ_WAVES=[1, 2])
        self.assertEqual(self.values(".", "--kernel", r"^a.*_\d$"), [{"SQ_WAVES": 1}])
        self.assertIn("no regular expression",
                      self.run_program("eval", ".", "--kernel", "a)(b", status=2).stderr)
