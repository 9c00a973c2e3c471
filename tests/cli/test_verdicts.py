"""What limits a kernel, and whether it got faster."""
import json
import re

import jsonschema

from harness import ROOT, ProgramTest, metric, metrics
from test_results import as_csv
from test_run import RunTest, application

MILLISECOND = 10**6
# One millisecond on an MI210, with no unit near its limit. Its peak is 1.6 MB in a microsecond.
IDLE = {"Kernel_Name": "k", "Grid_Size": 256_000, "Workgroup_Size": 256, "VGPR_Count": 32,
        "Accum_VGPR_Count": 0, "SGPR_Count": 32, "LDS_Block_Size": 0, "Scratch_Size": 0,
        "FETCH_SIZE": 100_000, "WRITE_SIZE": 56_250, "VALUBusy": 5, "MfmaUtil": 0,
        "VALUUtilization": 100, "LDSBankConflict": 0}


class VerdictTest(ProgramTest):
    def results(self, name, times=(MILLISECOND,), **changes):
        """A column that is None is left out."""
        self.calls(name, [(time, changes) for time in times])

    def calls(self, name, calls):
        rows = [{"Start_Timestamp": 10**9 * number, "End_Timestamp": 10**9 * number + time,
                 **{key: value for key, value in {**IDLE, **changes}.items() if value is not None}}
                for number, (time, changes) in enumerate(calls, 1)]
        self.write(name, as_csv([rows[0], *(row.values() for row in rows)]))

    def kernel(self, *arguments, gpu="MI210", **changes):
        self.results("r.csv", **changes)
        return self.run_json("eval", "r.csv", "--gpu", gpu, *arguments, status=0)["kernels"][0]


class Limits(VerdictTest):
    def test_the_rules_in_their_order(self):
        for changes, limit, said in [
                ({}, "none", "memory, at 10% of 1,600 GB/s"),
                ({"FETCH_SIZE": 1_100_000}, "memory", "74% of 1,600 GB/s. It moves 1.2 GB"),
                ({"FETCH_SIZE": 875_000}, "none", "close: memory, at 59%"),  # 59.6%
                ({"FETCH_SIZE": 1_000_000, "WRITE_SIZE": None}, "memory", "by its reads alone"),
                ({"VALUBusy": 85}, "vector", "85% of the time, which is at the limit"),
                ({"VALUBusy": 65, "MfmaUtil": 70}, "matrix", "70%"),
                ({"VALUBusy": 65, "Grid_Size": 2560}, "vector", "65%"),
                ({"Grid_Size": 103 * 256}, "workgroups", "103 for 104 compute units"),
                ({"Grid_Size": 104 * 256}, "none", ""),
                ({"VGPR_Count": 108, "Accum_VGPR_Count": 4}, "occupancy",
                 "at 96 registers, 5 waves fit"),
                ({"VGPR_Count": 108, "VALUBusy": 65}, "vector", ""),
                ({"VGPR_Count": 108, "VALUBusy": None}, "unknown", "countercheck run --"),
                ({"LDS_Block_Size": 32768}, "occupancy", "32,768 bytes of LDS"),
                ({"times": [40_000], "FETCH_SIZE": 50_000, "WRITE_SIZE": 1}, "unknown", "short"),
                ({"VGPR_Count": 72, "Workgroup_Size": 1024}, "occupancy",
                 "4 of 8 waves fit on a SIMD; at 64 registers, 8 waves fit"),
                ({"VGPR_Count": 108, "VALUBusy": 55}, "occupancy", "vector units, at 55%"),
                ({"VALUBusy": 83, "FETCH_SIZE": 1_100_000}, "vector", "Memory is busy too: 74%"),
                ({"LDSBankConflict": 85}, "none", "conflicts first"),
                ({"FETCH_SIZE": 2_000_000}, "unknown", "cannot be true"),
                ({"VALUBusy": 0}, "unknown", "reads 0"),
                ({"VALUBusy": 900}, "unknown", "cannot be true")]:
            with self.subTest(changes):
                verdict = self.kernel(**changes)["verdict"]
                self.assertEqual(verdict["limit"], limit)
                self.assertIn(said, verdict["text"])

    def test_facts_stand_beside_it(self):
        self.assertEqual(self.kernel()["verdict"]["facts"], [])
        for changes, said in [({"VALUUtilization": 55}, "only 55%"),
                              ({"LDSBankConflict": 12}, "conflicts take 12%"),
                              ({"Scratch_Size": 48}, "48 bytes of scratch"),
                              ({"times": [90 * MILLISECOND, MILLISECOND]}, "--skip 1")]:
            verdict = self.kernel(**changes)["verdict"]
            self.assertEqual(verdict["limit"], "none")
            self.assertIn(said, *verdict["facts"])

    def test_a_cap_that_is_far_from_reached_is_doubted(self):
        for reached, facts in (6, 1), (45, 0):
            verdict = self.kernel(VGPR_Count=108, OccupancyPercent=reached)["verdict"]
            self.assertEqual(len(verdict["facts"]), facts)

    def test_each_rank_warms_up(self):
        for rank in range(4):
            self.results(f"out/rank_{rank}/r_counter_collection.csv",
                         [30 * MILLISECOND] + 99 * [MILLISECOND])
        kernel, = self.run_json("eval", "out", "--gpu", "MI210")["kernels"]
        self.assertIn("116 ms of its 516 ms", *kernel["verdict"]["facts"])

    def test_a_radeon_takes_a_workgroup_on_two_compute_units(self):
        for workgroups, limit in (31, "workgroups"), (32, "unknown"):
            kernel = self.kernel(gpu="RX 9070 XT", Grid_Size=256 * workgroups)
            self.assertEqual(kernel["verdict"]["limit"], limit)

    def test_the_runtimes_kernels_get_advice_that_can_be_taken(self):
        kernel = self.kernel(Kernel_Name="__amd_rocclr_fillBufferAligned", Grid_Size=256)
        self.assertIn("by the runtime", kernel["verdict"]["text"])

    def test_neither_the_columns_nor_the_users_metrics_sway_it(self):
        self.write("mine.yaml", metrics(metric("valu_utilisation", "99*waves/waves", "gfx90a")))
        busy = {"FETCH_SIZE": 1_100_000, "SQ_WAVES": 4000}
        for arguments in ["--counter", "SQ_WAVES"], ["-E", "mine.yaml"]:
            self.assertEqual(self.kernel(*arguments, **busy)["verdict"]["limit"], "memory")

    def test_passes_that_differ_in_time_give_none(self):
        self.results("out/pmc_1/r_counter_collection.csv", FETCH_SIZE=1_100_000, WRITE_SIZE=None)
        self.results("out/pmc_2/r_counter_collection.csv", [3 * MILLISECOND], FETCH_SIZE=None)
        kernel, = self.run_json("eval", "out", "--gpu", "MI210", status=0)["kernels"]
        self.assertIn("3 times as long", kernel["verdict"]["text"])

    def test_registers_count_only_where_their_column_can_be_trusted(self):
        for gpu, arguments, changes, expected in [
                ("MI300X", [], {"Accum_VGPR_Count": 64}, (128, 4)),
                ("MI300X", [], {"Accum_VGPR_Count": None}, (None, None)),
                ("MI100", [], {"Accum_VGPR_Count": 64}, (64, 4)),
                ("MI355X", [], {}, (None, None)),
                ("MI355X", ["--rocm", "7.13"], {}, (128, 4)),
                ("MI355X", ["--rocm", "7.14"], {}, (64, 8)),
                ("RX 7900 XTX", [], {"VGPR_Count": 192, "SGPR_Count": 128}, (192, 8))]:
            kernel = self.kernel(*arguments, gpu=gpu, **{"VGPR_Count": 64, **changes})
            self.assertEqual((kernel["vgprs"], kernel["max_waves_per_simd"]), expected, gpu)

    def test_a_gpu_in_a_virtual_machine_has_its_peak(self):
        self.results("1_counter_collection.csv", Agent_Id="Agent 2", FETCH_SIZE=4_000_000)
        for device, arguments, said in [(29877, [], "of 5,300 GB/s"), (7, [], "with --gpu"),
                                        (7, ["--gpu", "MI325X"], "of 6,000 GB/s"),
                                        (29857, ["--gpu", "MI325X"], "of 5,300 GB/s")]:
            self.write("1_agent_info.csv",
                       "Logical_Node_Id,Agent_Type,Name,Simd_Count,Simd_Per_Cu,Array_Count,"
                       "Simd_Arrays_Per_Engine,Num_Xcc,Device_Id\n"
                       f"2,GPU,gfx942,1216,4,32,1,8,{device}\n")
            kernel, = self.run_json("eval", "1_counter_collection.csv", *arguments)["kernels"]
            self.assertIn(said, kernel["verdict"]["text"])

    def test_the_manual_has_every_threshold(self):
        manual = (ROOT / "docs/verdicts.md").read_text()
        shown = re.findall(r"^\| [^|]+ \| (\d+)[^|]* \| (Nsight Compute|countercheck)",
                           manual, re.M)
        rows = (ROOT / "data/thresholds.tsv").read_text().splitlines()[2:]
        self.assertEqual(shown, [tuple(row.split("\t")[1:]) for row in rows])


class Comparison(VerdictTest):
    def compare(self, before, after, *arguments, status=0, **changes):
        self.results("before.csv", [1000 * time for time in before])
        self.results("after.csv", [1000 * time for time in after], **changes)
        return self.run_json("eval", "after.csv", "--baseline", "before.csv", "--gpu", "MI210",
                             *arguments, status=status)

    def test_calls_are_compared_by_their_median_and_their_spread(self):
        for before, after, direction, percent in [
                ([100] * 10, [130] * 5, "slower", 30),
                ([100, 101, 99, 100, 900], [90, 91, 89, 90, 90], "faster", -10),
                ([80, 90, 100, 110, 120], [85, 95, 110, 115, 125], "same", 10),
                (list(range(50, 151)) * 20, list(range(70, 171)) * 20, "slower", 20),
                ([100] * 9, [102] * 9, "slower", 2), ([100], [102], "same", 2),
                ([1000] * 9, [1005] * 9, "same", 0.5)]:
            change = self.compare(before, after)["kernels"][0]["change"]
            self.assertEqual((change["direction"], round(change["percent"], 6)),
                             (direction, percent))

    def test_large_calls_weigh_by_their_time(self):
        for name, small, large in ("before", 20, 5000), ("after", 15, 10_000):
            self.calls(f"{name}.csv", 90 * [(1000 * small, {"Grid_Size": 256})]
                       + 10 * [(1000 * large, {})])
        change = self.run_json("eval", "after.csv", "--baseline", "before.csv", "--fail-if-slower",
                               "5", status=1)["kernels"][0]["change"]
        self.assertAlmostEqual(change["percent"], 100 * (101_350 / 51_800 - 1))

    def test_a_slow_minority_gets_a_word(self):
        change = self.compare([100] * 8, [100] * 7 + [300])["kernels"][0]["change"]
        self.assertEqual(change["direction"], "same")
        self.assertIn("mean of its calls changed by +25%", *change["remarks"])

    def test_the_gate_goes_by_what_matters(self):
        main, other = {"Kernel_Name": "main"}, {"Kernel_Name": "other"}
        self.calls("before.csv", [(MILLISECOND, main), (2400, {})])
        for calls, severities in [([(MILLISECOND, main), (2800, {})], []),
                                  ([(MILLISECOND, main), (9000, {})], ["error"]),
                                  ([(MILLISECOND, main), (MILLISECOND, other)], ["warning"]),
                                  ([(MILLISECOND, other), (2400, {})], ["error"])]:
            self.calls("after.csv", calls)
            report = self.run_json("eval", "after.csv", "--baseline", "before.csv",
                                   "--fail-if-slower", "5")
            self.assertEqual([found["severity"] for found in report["diagnostics"]], severities)

    def test_other_numbers_of_calls_and_other_grids_get_a_word(self):
        kernel, = self.compare([100] * 4, [100] * 3, Grid_Size=512_000)["kernels"]
        self.assertRegex(" ".join(kernel["change"]["remarks"]), "3 times, and 4.*512,000.*256,000")
        text = self.run_program("eval", "after.csv", "--baseline", "before.csv", "--gpu", "MI210",
                                "--counter", "FETCH_SIZE").stdout
        self.assertRegex(text, r"KiB a call\nk +100000 \(same\)")

    def test_skip_holds_on_both_sides(self):
        kernel, = self.compare([900, 100], [500, 130], "--skip", "1")["kernels"]
        self.assertEqual((kernel["dispatches"], kernel["values"]["FETCH_SIZE"]), (1, 100_000))
        self.assertAlmostEqual(kernel["change"]["percent"], 30)

    def test_fail_if_slower(self):
        self.compare([100] * 3, [104] * 3, "--fail-if-slower", "5")
        self.compare([70, 100, 130], [80, 110, 140], "--fail-if-slower", "5")
        self.compare([100] * 3, [106] * 3, "--fail-if-slower", "5%", status=1)
        self.compare([100], [100], "--fail-if-slower", "5", Kernel_Name="other", status=1)
        self.run_program("eval", "after.csv", "--fail-if-slower", "5", status=2)

    def test_a_renamed_kernel_is_paired(self):
        report = self.compare([100], [50], "--rename", "k=v2", Kernel_Name="void k_v2<1>(int)")
        self.assertEqual(report["kernels"][0]["change"]["direction"], "faster")
        self.assertNotIn("only_in_baseline", report)
        done = self.run_program("eval", "after.csv", "--baseline", "before.csv", "--rename", "k=x",
                                status=2)
        self.assertIn("pairs no kernels", done.stderr)

    def test_the_json_follows_its_schema(self):
        schema = json.loads((ROOT / "schemas/results.schema.json").read_text())
        self.calls("before.csv", [(100, {}), (100, {"Kernel_Name": "gone"})])
        self.calls("after.csv", [(MILLISECOND, {}), (0, {"Kernel_Name": "new"})])
        report = self.run_json("eval", "after.csv", "--baseline", "before.csv", "--gpu", "MI210")
        sampled = self.run_json("eval", ROOT / "tests/samples/systems-own-events.db")
        for one in report, sampled:
            jsonschema.validate(one, schema)
        parts = schema["definitions"]
        for item, names in [(report["kernels"][0], "name figures judgements"),
                            (report["rows"][0], "row"), (sampled["series"][0], "series")]:
            self.assertEqual(set(item), {key for name in names.split()
                                         for key in parts[name]["properties"]})
        del report["rows"]
        self.assertEqual(self.run_json("eval", "after.csv", "--baseline", "before.csv", "--gpu",
                                       "MI210", "--no-rows"), report)


class FromRunToVerdict(RunTest):
    def test_no_counter_need_be_named(self):
        done = self.start("-d", "out", *application(
            nanoseconds=MILLISECOND, threads=10**6, clock=2 * MILLISECOND, SQ_WAVES=15625,
            SQ_ACTIVE_INST_VALU=10**7, TCC_EA0_RDREQ=3 * 10**7, TCC_BUBBLE=3 * 10**7))
        kernel, = json.loads(self.evaluate(done).stdout)["kernels"]
        self.assertIn("Bound by memory: 72% of 5,300 GB/s", kernel["verdict"]["text"])

    def test_two_passes_are_enough(self):
        for gpu in "MI210", "MI300X", "MI355X":
            for release in "7.0", "7.2", "latest":
                plan = self.run_json("plan", "@overview", "--gpu", gpu, "--rocm", release, status=0)
                self.assertLessEqual(len(plan["passes"]), 2, (gpu, release))
