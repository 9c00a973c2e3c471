"""run and then eval, with stand-ins for rocprofv3 and for an application on a GPU."""
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import unittest

import yaml

from harness import BINARY, HEADER, ROOT, ProgramTest, counter, environment, metric, metrics

STAND_INS = ROOT / "tests/cli/stand_ins"
TWO_PASSES = ["--pmc", "memory_read_bytes", "memory_write_bytes"]
WAVES = ["--pmc", "SQ_WAVES", "-d", "out"]


def application(**figures):
    return ["--", sys.executable, STAND_INS / "application.py",
            *(f"{name}={value}" for name, value in figures.items())]


class RunTest(ProgramTest):
    def setUp(self):
        super().setUp()
        launcher = (STAND_INS / "rocprofv3.py").read_text()
        self.write("rocm/bin/rocprofv3", f"#!{sys.executable}\n{launcher}").chmod(0o755)
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        self.env = {"PATH": self.folder / "rocm/bin", "TMPDIR": self.temporary}

    def start(self, *arguments, status=0, **env):
        return self.run_program("run", "--gpu", "MI300X", *arguments, status=status,
                                env={**self.env, **env})

    def given(self):
        """What each start of the profiler was given."""
        log = self.folder / "given.jsonl"
        return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []

    def evaluate(self, done, line=-1):
        """Runs the command that run has printed."""
        words = shlex.split(done.stderr.splitlines()[line])
        self.assertEqual(words[:2], ["countercheck", "eval"], done.stderr)
        return self.run_program(*words[1:], "--format", "json", status=0)

    def values(self, done, line=-1):
        return [row["values"] for row in json.loads(self.evaluate(done, line).stdout)["rows"]]

    def results(self, folder="out"):
        return sorted((self.folder / folder).rglob("*counter_collection.csv"))


class Metrics(RunTest):
    def test_the_roofline(self):
        done = self.start("--pmc", "@roofline", "-d", "out", *application(
            TCC_EA0_RDREQ=1000, TCC_BUBBLE=1000, TCC_EA0_WRREQ=500, TCC_EA0_WRREQ_64B=500,
            SQ_INSTS_VALU_FMA_F64=1000, SQ_INSTS_VALU_MFMA_MOPS_F8=375))
        self.assertEqual(self.values(done), [{
            "memory_read_bytes": 128_000, "memory_write_bytes": 32_000, "memory_bandwidth": 80,
            "flops": 320_000, "flop_rate": 160, "arithmetic_intensity": 2}])
        self.assertEqual([path.relative_to(self.folder).parts[:3] for path in self.results()],
                         [("out", f"pass_{number}", "node") for number in (1, 2, 3)])

    def test_the_profiler_computes_what_sums_cannot_give(self):
        self.write("e.yaml", HEADER + counter("TWICE", "2*SQ_WAVES_sum")
                   + metrics(metric("per_thread", "0.5*TWICE*workgroup_size/grid_size*num_xcc")))
        done = self.start("--pmc", "occupancy", "vector_memory_latency", "@extra", "-E", "e.yaml",
                          *application(clock=100, SQ_WAVE_CYCLES=121_600, SQ_WAVES=64,
                                       SQ_INST_LEVEL_VMEM=900, SQ_INSTS_VMEM=3))
        self.assertEqual(self.values(done), [{"occupancy": 50, "vector_memory_latency": 300,
                                              "TWICE": 128, "per_thread": 32}])
        [row] = self.run_json("eval", "pass_1")["rows"]
        self.assertEqual(row["values"]["occupancy"], 50)

    def test_a_metric_that_divides_by_zero_has_no_value(self):
        done = self.start("--pmc", "l1_hit_rate", "waves", *application())
        self.assertEqual(self.values(done), [{"waves": 0}])

    def test_a_written_plan_serves_a_stock_profiler_and_then_eval(self):
        self.run_program("plan", "valu_utilisation", "--gpu", "MI300X", "-o", "p.json", status=0)
        subprocess.run([self.folder / "rocm/bin/rocprofv3", "-i", self.folder / "p.json", "-f",
                        "csv", *application(clock=100, SQ_ACTIVE_INST_VALU=7600)],
                       cwd=self.temporary, check=True)
        [row] = self.run_json("eval", "tmp", "--counter", "valu_utilisation")["rows"]
        self.assertEqual(row["values"], {"valu_utilisation": 25})


class Launching(RunTest):
    def test_what_the_profiler_gets(self):
        self.write("a.yaml", HEADER + counter("A", "2*B") + counter("B", "1+1") + "#" * 140_000)
        self.write("b.yaml", HEADER + counter("A", "3") + counter("UNUSED", "4"))
        program = [sys.executable, "-c", "", "$x;", "", "--"]
        done = self.start("-E", "a.yaml", "-E", "b.yaml", "--rocm", "6.4", "--pmc", "FETCH_SIZE",
                          "WRITE_SIZE", "A", "--kernel-include-regex", "a b", "-T", "--", *program)
        first, second = self.given()
        self.assertEqual((first["pmc"], second["pmc"]), (["FETCH_SIZE", "A"], ["WRITE_SIZE"]))
        self.assertEqual((second["kernel_include_regex"], second["application"]), ("a b", program))
        self.assertEqual(list(yaml.safe_load(first["definitions"])), ["B", "A"])
        self.assertNotIn("definitions", second)
        self.assertIn("[conflicting-duplicate]", done.stderr)
        self.assertEqual((done.stdout, list(self.temporary.iterdir())), ("", []))

    def test_errors_start_nothing(self):
        done = self.start("--pmc", "NOPE", *application(), status=1)
        self.assertIn("[unknown-counter]", done.stderr)
        self.assertEqual(self.given(), [])

    def test_a_file_in_the_place_of_the_folder_starts_nothing(self):
        self.write("out", "")
        for folder in "out", "out/below/%pid%":
            done = self.start("--pmc", "SQ_WAVES", "-d", folder, *application(), status=2)
            self.assertIn("'out': it is a file", done.stderr)
        self.assertEqual(self.given(), [])

    def test_a_dry_run_prints_commands_that_work(self):
        lines = self.start("--dry-run", *TWO_PASSES, "occupancy", *application()).stdout
        self.assertEqual(self.given(), [])
        subprocess.run(["/bin/sh", "-ec", lines], cwd=self.folder, check=True)
        self.assertEqual(len(self.results(".")), 2)

    def test_the_profiler_that_runs_decides_the_format(self):
        self.write(".countercheck.yaml", 'rocm: "7.0"\nextra-counters: [e.yaml]\n')
        self.write("e.yaml", HEADER + counter("A", "2*SQ_WAVES_sum"))
        self.write("rocm/.info/version", "6.4.1-83\n")
        done = self.start("--pmc", "A", "--", sys.executable, "-c", "")
        self.assertIn("is that of ROCm 6.4.1", done.stderr)
        self.assertEqual(list(yaml.safe_load(self.given()[0]["definitions"])), ["A"])

    def test_an_option_outranks_a_jobs_key(self):
        self.write("l.yaml", "jobs:\n- {pmc: [SQ_WAVES], truncate_kernels: true}\n")
        self.start("-i", "l.yaml", "-T", "false", *application())
        self.assertEqual(self.given()[0]["truncate_kernels"], "false")

    def test_jobs_without_pmc_run_on_every_release_but_cannot_be_written_for_all(self):
        self.write("l.yaml", "jobs:\n- pmc: [SQ_WAVES]\n- kernel_trace: true\n"
                   "- pmc_groups: [[TCC_HIT_sum], [TCC_MISS_sum]]\n")
        done = self.start("-i", "l.yaml", "--rocm", "7.12", *application(SQ_WAVES=1, TCC_HIT=2))
        self.assertEqual(len(self.given()), 3)
        self.assertEqual(self.values(done), [{"SQ_WAVES": 1, "TCC_HIT_sum": 2, "TCC_MISS_sum": 0}])
        self.assertIn("skipped-job", self.rules("plan", "-i", "l.yaml", "-o", "p.yaml", "--rocm",
                                                "7.12", "--gpu", "MI300X", status=1))

    def test_a_plan_keeps_the_values_of_a_jobs_keys(self):
        text = "jobs:\n- pmc: [SQ_WAVES]\n  att_buffer_size: 1_000_000\n  output_file: \U0001F600\n"
        for name, load in ("p.yaml", yaml.safe_load), ("p.json", json.loads):
            self.run_program("plan", "-i", self.write("l.yaml", text), "-o", name, "--gpu", "MI210")
            self.assertEqual(load((self.folder / name).read_bytes()), yaml.safe_load(text))

    def test_definitions_that_lie_only_beside_the_list(self):
        self.write("jobs/e.yaml", HEADER + counter("A", "2*SQ_WAVES_sum"))
        self.write("jobs/l.yaml", "jobs:\n- {pmc: [A], extra_counters: e.yaml}\n")
        [found] = self.run_json("jobs/l.yaml", "--gpu", "MI300X")["diagnostics"]
        self.assertEqual(found["severity"], "warning")
        self.assertIn("working folder", found["message"])
        done = self.start("-i", "jobs/l.yaml", *application(SQ_WAVES=4))
        self.assertEqual(self.values(done), [{"A": 8}])


class Machines(RunTest):
    def test_the_root_that_is_passed_on_decides_the_release(self):
        self.write("rocm/.info/version", "7.2.0\n")
        self.write("old/.info/version", "6.4.1\n")
        self.write("e.yaml", HEADER + counter("A", "2*SQ_WAVES_sum"))
        self.start("--pmc", "A", "-Ee.yaml", "--rocm-root", "old", "--", sys.executable, "-c", "")
        self.assertEqual(list(yaml.safe_load(self.given()[0]["definitions"])), ["A"])

    def test_the_gpu_that_can_be_meant(self):
        for node, version in enumerate([100306, 110000, 90010]):  # The first has no counters.
            self.write(f"machine/{node}/properties", f"gfx_target_version {version}\n"
                       "simd_count 192\nsimd_per_cu 2\narray_count 12\nsimd_arrays_per_engine 2\n")
        for name, visible, status in [("SQ_WAVES", None, 0), ("GL2C_HIT", None, 1),
                                      ("GL2C_HIT", "0,1", 0), ("TCC_HIT", "2", 0)]:
            self.run_program("run", "--gpu", "./machine", "--dry-run", "--pmc", name, "--", "app",
                             status=status, env={**self.env, "HIP_VISIBLE_DEVICES": visible})


class Records(RunTest):
    def missing(self, *arguments):
        return [found["message"] for found in self.run_json("eval", *arguments)["diagnostics"]
                if found["rule"] == "missing-results"]

    def test_a_copy_needs_no_option(self):
        self.write("e.yaml", HEADER + counter("TWICE", "2*SQ_WAVES_sum")
                   + metrics(metric("half", "0.25*TWICE")))
        self.start("--pmc", "half", "-Ee.yaml", "--rocm", "7.2", "-d", "out/%job%",
                   *application(SQ_WAVES=64))
        (self.folder / "e.yaml").unlink()
        for path in (self.folder / "out").rglob("*agent_info.csv"):
            path.unlink()
        (self.folder / "out").rename(self.folder / "copy")
        report = self.run_json("eval", "copy/77", "--counter", "half,CU_NUM", status=0)
        self.assertEqual(report["kernels"][0]["values"], {"half": 32, "CU_NUM": 304})
        self.assertEqual((report["target"]["rocm"], report["diagnostics"]), ("7.2", []))

    def test_a_missing_pass_and_the_last_rank_are_named(self):
        self.start(*TWO_PASSES, "--pass", "2", "-d", "out", *application(), PMI_RANK=0, PMI_SIZE=2)
        self.assertEqual(self.missing("out"), [
            "there are no results of rank 1, so the totals are of 1 of 2 ranks",
            "there are no results of pass 1 of this run"])
        self.assertEqual(len(self.missing("out/pass_2")), 1)

    def test_a_rank_that_wrote_nothing_is_not_taken_from_an_earlier_launch(self):
        for rank in 0, 1:
            self.start(*WAVES, *application(), PMI_RANK=rank, PMI_SIZE=2)
        self.assertEqual(self.missing("out"), [])
        self.start(*WAVES, *application(SQ_WAVES=2), PMI_RANK=0, PMI_SIZE=2)
        self.assertEqual(len(self.missing("out")), 1)
        self.start(*WAVES, "--", sys.executable, "-c", "", PMI_RANK=1, PMI_SIZE=2)
        self.assertEqual(len(self.missing("out")), 1)

    def test_nor_is_one_that_never_started(self):
        for step, rank in (0, 0), (0, 1), (1, 0):
            self.start(*WAVES, *application(), SLURM_PROCID=rank, SLURM_STEP_NUM_TASKS=2,
                       SLURM_STEP_ID=step)
        self.assertEqual(len(self.missing("out")), 1)

    def test_a_pass_of_another_application_stays_apart(self):
        self.start(*TWO_PASSES, "-d", "out", *application(TCC_EA0_RDREQ=1, TCC_EA0_WRREQ=1))
        self.start(*TWO_PASSES, "-d", "out", "--pass", "1", *application(TCC_EA0_RDREQ=2))
        kernels = self.run_json("eval", "out")["kernels"]
        self.assertEqual([(one["values"].get("memory_read_bytes"),
                           one["values"].get("memory_write_bytes")) for one in kernels],
                         [(128, None), (64, 32)])

    def test_named_files_of_two_launches_stay_apart(self):
        for ranks, waves in (3, 10), (2, 1):
            for rank in range(ranks):
                self.start(*WAVES, *application(SQ_WAVES=waves), PMI_RANK=rank, PMI_SIZE=ranks)
        kernels = self.run_json("eval", *self.results())["kernels"]
        self.assertEqual([one["values"]["waves"] for one in kernels], [30, 2])

    def test_each_rank_may_have_its_own_output(self):
        for flag in "-d", "-o":
            for rank in 0, 1:
                own = [f"in-d/r{rank}"] if flag == "-d" else ["in-o", "-o", f"r{rank}"]
                self.start("--pmc", "SQ_WAVES", "-d", *own, *application(SQ_WAVES=1),
                           PMI_RANK=rank, PMI_SIZE=2)
            kernels = self.run_json("eval", f"in{flag}", "--strict", status=0)["kernels"]
            self.assertEqual([one["values"]["waves"] for one in kernels], [2])

    def test_the_ranks_may_have_a_folder_each_and_a_copy_counts_apart(self):
        for rank in 0, 1:
            self.start("--pmc", "SQ_WAVES", "-d", "all/a/%pid%", *application(SQ_WAVES=3),
                       PMI_RANK=rank, PMI_SIZE=2)
        shutil.copytree(self.folder / "all/a", self.folder / "all/b")
        self.assertEqual([(one["run"], one["values"]["waves"])
                          for one in self.run_json("eval", "all")["kernels"]],
                         [("all/a", 6), ("all/b", 6)])

    def test_the_printed_command_passes_over_other_results(self):
        self.write("out/7_counter_collection.csv", "Kernel_Name,TCC_HIT\nold,1\n")
        for options in [], ["--pass", "1"]:
            done = self.start(*WAVES, *options, *application(SQ_WAVES=3))
            self.assertEqual(self.values(done), [{"SQ_WAVES": 3}])
        self.assertEqual(len(self.run_json("eval", "out")["kernels"]), 2)

    def test_a_record_that_cannot_be_read_is_named(self):
        self.start(*WAVES, *application())
        [record] = (self.folder / "out").rglob("countercheck_*.json")
        self.run_program("out", "--strict", status=0)
        for text, cause in ('{"countercheck-run": 2}', "newer"), ("{", record.name):
            record.write_text(text)
            self.assertIn(cause, self.run_program("eval", "out", status=2).stderr)


class Results(RunTest):
    def test_the_printed_command_works_wherever_the_results_go(self):
        for options, env in [(["-d", "a/%job%"], {}), ([], {"ROCPROF_OUTPUT_PATH": "b"}),
                             (["-d", "c", "-f", "json"], {}), (["-o", self.folder / "d/x"], {}),
                             (["-d", "e", "--output-format=json", "-o", "../f/x"], {}),
                             ([], {"ROCPROF_OUTPUT_FILE_NAME": "fixed"})]:
            with self.subTest(options=options, env=env):
                done = self.start(*TWO_PASSES, *options,
                                  *application(TCC_EA0_RDREQ=1, TCC_EA0_WRREQ=1), **env)
                self.assertEqual(self.values(done),
                                 [{"memory_read_bytes": 64, "memory_write_bytes": 32}])

    def test_each_job_keeps_its_folder_and_its_kernels(self):
        self.write("l.yaml", "jobs:\n- {pmc: [SQ_WAVES], output_directory: a}\n"
                   "- {pmc: [TCC_HIT_sum], output_directory: b, kernel_include_regex: k}\n")
        for number in "1", "2":
            done = self.start("-i", "l.yaml", "--pass", number, *application(SQ_WAVES=3, TCC_HIT=4))
        self.assertEqual((len(self.results("a/pass_1")), len(self.results("b/pass_2"))), (1, 1))
        self.assertEqual(self.values(done, -3) + self.values(done),
                         [{"SQ_WAVES": 3}, {"TCC_HIT_sum": 4}])

    def test_after_a_rerun_only_the_last_counts_and_nothing_is_lost(self):
        self.start(*TWO_PASSES, "-d", "out", *application(pid=7))
        self.start(*WAVES, *application(SQ_WAVES=15, pid=7))
        done = self.start(*WAVES, *application(SQ_WAVES=1500, pid=7))
        self.assertEqual(self.values(done), [{"SQ_WAVES": 1500}])
        self.assertIn("left out 3 files", self.evaluate(done).stderr)
        self.assertEqual(len(self.results()), 4)

    def test_a_rerun_that_fails_is_not_completed_with_old_passes(self):
        self.start(*TWO_PASSES, "-d", "out", *application())
        self.start(*TWO_PASSES, "-d", "out", *application(status=7), status=7)
        self.assertEqual(len(self.given()), 3)
        self.assertEqual(self.rules("eval", "out", "--counter", "memory_write_bytes", status=1),
                         ["missing-results", "not-computable"])

    def test_a_pass_that_is_run_again_completes_the_others_with_a_warning(self):
        command = [*TWO_PASSES, "-d", "out", *application(TCC_EA0_RDREQ=1, TCC_EA0_WRREQ=1)]
        self.start(*command)
        for number, warns, values in ("1", True, (128, 32)), ("2", False, (128, 64)):
            done = self.start("--pass", number, *command, SCALE=2)
            self.assertEqual([tuple(row.values()) for row in self.values(done)], [values])
            self.assertEqual("older than a pass" in self.evaluate(done).stderr, warns)

    def test_runs_that_share_a_folder_each_print_their_own_command(self):
        for options in [], ["--pass", "1"]:
            runs = [self.start(*WAVES, *options, "-o", f"case{waves}", *application(SQ_WAVES=waves))
                    for waves in (1, 10)]
            self.assertEqual([self.values(done) for done in runs],
                             [[{"SQ_WAVES": 1}], [{"SQ_WAVES": 10}]])

    def test_a_run_without_results_does_not_point_to_an_earlier_one(self):
        self.start(*WAVES, *application())
        done = self.start(*WAVES, "--", sys.executable, "-c", "")
        self.assertIn("no counter values of this run", done.stderr)
        self.assertNotIn("countercheck eval", done.stderr)

    def test_a_plan_replaces_only_its_own_definitions(self):
        for _ in range(2):
            self.run_program("plan", "occupancy", "--gpu", "MI300X", "-o", "p.txt", status=0)
        mine = self.write("p.counters.yaml", HEADER)
        self.run_program("plan", "occupancy", "--gpu", "MI300X", "-o", "p.txt", status=2)
        self.assertEqual(mine.read_text(), HEADER)


class ParallelJobs(RunTest):
    def launch(self, ranks, *arguments):
        """Returns what rank 0 did."""
        return [self.start(*arguments, SLURM_PROCID=rank, SLURM_STEP_NUM_TASKS=ranks)
                for rank in range(ranks)][0]

    def test_workers_of_ranks_are_joined_over_the_passes(self):
        for number in "1", "2":
            done = self.launch(2, *TWO_PASSES, "--pass", number, "-d", "out", "-o", "x",
                               *application(workers=2, TCC_EA0_RDREQ=1, TCC_EA0_WRREQ=1))
        self.assertEqual([tuple(row.values()) for row in self.values(done)],
                         [(64, 32), (128, 64)] * 2)

    def test_ranks_may_be_different_programs(self):
        other = self.write("other", f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
        other.chmod(0o755)
        job = {"SLURM_STEP_NUM_TASKS": 2}
        done = self.start(*WAVES, *application(), SLURM_PROCID=0, **job)
        self.start(*WAVES, "--", other, STAND_INS / "application.py", SLURM_PROCID=1, **job)
        self.assertEqual(len(self.values(done)), 2)

    def test_a_rerun_with_fewer_ranks(self):
        self.launch(3, *WAVES, *application(SQ_WAVES=1))
        done = self.launch(2, *WAVES, *application(SQ_WAVES=2))
        self.assertEqual(self.values(done), [{"SQ_WAVES": 2}] * 2)

    def test_only_a_parallel_job_needs_its_passes_launched_apart(self):
        for job in [{"SLURM_PROCID": 0, "SLURM_STEP_NUM_TASKS": 4}, {"RANK": 0, "WORLD_SIZE": 2},
                    {"OMPI_COMM_WORLD_RANK": 0, "OMPI_COMM_WORLD_SIZE": 2},
                    {"PMI_RANK": 0, "PMI_SIZE": 2}, {"PALS_RANKID": 0, "PALS_LOCAL_SIZE": 2},
                    {"FLUX_TASK_RANK": 0, "FLUX_JOB_SIZE": 2}]:
            done = self.start(*TWO_PASSES, *application(), status=2, **job)
            self.assertIn("--pass 1 to --pass 2", done.stderr)
        for job in [{"SLURM_PROCID": 0}, {"SLURM_PROCID": 0, "SLURM_NTASKS": 4}, {"PALS_RANKID": 0},
                    {"SLURM_PROCID": 0, "SLURM_STEP_NUM_TASKS": 1}, {"RANK": 0, "WORLD_SIZE": 1}]:
            self.start(*TWO_PASSES, *application(), **job)
        self.assertEqual(len(self.given()), 10)

    @unittest.skipUnless(shutil.which("mpiexec.hydra"), "MPICH is not installed")
    def test_two_ranks_under_mpich(self):
        for number in "1", "2":
            subprocess.run([shutil.which("mpiexec.hydra"), "-launcher", "fork", "-hosts",
                            "127.0.0.1", "-localhost", "127.0.0.1", "-n", "2", BINARY, "run",
                            "--gpu", "MI300X", *TWO_PASSES, "--pass", number, "-d", "out",
                            *application(TCC_EA0_RDREQ=1, TCC_EA0_WRREQ=3)],
                           cwd=self.folder, env=environment(**self.env, RANK=0, WORLD_SIZE=2),
                           check=True, capture_output=True, timeout=60)
        report = self.run_json("eval", "out", "--counter", "memory_*_bytes", "--strict", status=0)
        self.assertEqual([kernel["values"] for kernel in report["kernels"]],
                         [{"memory_read_bytes": 128, "memory_write_bytes": 192}])

    def test_every_rank_tells_why_it_fails(self):
        job = {"PMI_RANK": 1, "PMI_SIZE": 2}
        self.assertRegex(self.start(*WAVES, "-Egone.yaml", *application(), status=2, **job).stderr,
                         "rank 1: .*gone.yaml")
        self.assertIn("[unknown-counter]",
                      self.start("--pmc", "NOPE", *application(), status=1, **job).stderr)

    def test_torchruns_rank_outranks_slurms_and_only_rank_0_speaks(self):
        done = self.start(*WAVES, *application(), RANK=5, WORLD_SIZE=8, SLURM_PROCID=0,
                          SLURM_STEP_NUM_TASKS=2)
        self.assertEqual(done.stderr, "")
        self.assertTrue(self.results()[0].name.startswith("rank_5_"))


class Signals(RunTest):
    # It prints each signal, and ends with its standard input.
    LISTENS = ("import signal, sys\n"
               "for one in signal.SIGTERM, signal.SIGUSR1, signal.SIGINT:\n"
               "    signal.signal(one, lambda number, _: print(number, flush=True))\n"
               "print('ready', flush=True); sys.stdin.read()")

    def spawn(self, program, *options):
        return subprocess.Popen(
            [BINARY, "run", "--gpu", "MI300X", *options, "--", sys.executable, "-c", program],
            cwd=self.folder, env=environment(**self.env), start_new_session=True, text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def test_the_application_gets_each_signal_once_and_no_pass_follows_one_that_ends(self):
        with self.spawn(self.LISTENS, *TWO_PASSES) as process:
            process.stdout.readline()
            for send, number in [(os.killpg, signal.SIGINT), (os.killpg, signal.SIGTERM),
                                 (os.kill, signal.SIGUSR1), (os.kill, signal.SIGTERM)]:
                send(process.pid, number)
                self.assertEqual(int(process.stdout.readline()), number)
            self.assertEqual(process.communicate(timeout=60)[0], "")
        self.assertEqual((process.returncode, len(self.given())), (-signal.SIGTERM, 1))
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_after_a_signal_that_the_application_takes_the_next_pass_runs(self):
        with self.spawn(self.LISTENS, *TWO_PASSES) as process:
            process.stdout.readline()
            process.send_signal(signal.SIGUSR1)
            process.stdout.readline()
            process.communicate(timeout=60)
        self.assertEqual((process.returncode, len(self.given())), (0, 2))

    def test_a_signal_that_ends_the_application_ends_the_run_alike(self):
        with self.spawn("import signal; print(flush=True); signal.pause()", *TWO_PASSES) as process:
            process.stdout.readline()
            process.terminate()
            self.assertEqual(process.wait(timeout=60), -signal.SIGTERM)
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_signal_before_the_start_leaves_nothing_behind(self):
        def receive_one():
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
            os.kill(os.getpid(), signal.SIGTERM)

        done = subprocess.run([BINARY, "run", "--gpu", "MI300X", "--pmc", "occupancy", "--", "app"],
                              cwd=self.folder, env=environment(**self.env), capture_output=True,
                              preexec_fn=receive_one)
        self.assertEqual((done.returncode, self.given()), (-signal.SIGTERM, []))
        self.assertEqual(list(self.temporary.iterdir()), [])
