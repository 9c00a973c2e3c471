"""run, with a stand-in for rocprofv3 that records what it was given."""
import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path

from harness import BINARY, HEADER, ProgramTest, counter, environment

STAND_IN = f"""#!{sys.executable}
import json, os, sys
words = sys.argv[1:]
own = words[:words.index("--")]
files = {{flag: open(own[own.index(flag) + 1]).read() for flag in ("-E", "-i") if flag in own}}
json.dump({{"words": words, **files}}, open("given.json", "w"))
os.execv(words[len(own) + 1], words[len(own) + 1:])
"""
TWO_PASSES = ["--pmc", "FETCH_SIZE", "WRITE_SIZE"]
EXITS = ["--", sys.executable, "-c", "exit(7)"]


class Run(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("bin/rocprofv3", STAND_IN).chmod(0o755)
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        self.env = {"PATH": self.folder / "bin", "TMPDIR": self.temporary}

    def start(self, *arguments, status, **env):
        return self.run_program("run", "--gpu", "MI300X", *arguments, status=status,
                                env={**self.env, **env})

    def given(self):
        return json.loads((self.folder / "given.json").read_text())

    def test_what_the_profiler_gets(self):
        self.write("a.yaml", HEADER + counter("A", "2*B") + counter("B", "1+1") + "#" * 140_000)
        self.write("b.yaml", HEADER + counter("A", "3") + counter("UNUSED", "4"))
        done = self.start("-E", "a.yaml", "-E", "b.yaml", "--rocm", "6.4", *TWO_PASSES, "A", "-d",
                          "out", "--kernel-include-regex", "a b", "-T", *EXITS, "$x;", "", "--",
                          status=7)
        given = self.given()
        self.assertEqual(given["words"][4:], ["-d", "out", "--output-format", "csv",
                                              "--kernel-include-regex", "a b", "-T", *EXITS, "$x;",
                                              "", "--"])
        self.assertEqual(json.loads(given["-i"]),
                         {"jobs": [{"pmc": ["FETCH_SIZE", "A"]}, {"pmc": ["WRITE_SIZE"]}]})
        self.assertEqual([line for line in given["-E"].splitlines() if line[0] != " "],
                         ["B:", "A:"])
        self.assertIn("[conflicting-duplicate]", done.stderr)
        self.assertEqual((done.stdout, list(self.temporary.iterdir())), ("", []))

    def test_the_printed_command_gives_the_table(self):
        self.write("out/pass_1/7_counter_collection.csv",
                   "Dispatch_Id,Agent_Id,Kernel_Name,Counter_Name,Counter_Value\n"
                   "1,2,k,SQ_WAVES,5\n")
        done = self.start("--pmc", "SQ_WAVES", "-d", "out", "--", sys.executable, "-V", status=0)
        table = self.run_program(*shlex.split(done.stderr.splitlines()[-1])[1:], status=0).stdout
        self.assertRegex(table, "SQ_WAVES +1 +5 ")

    def test_errors_start_nothing(self):
        self.assertIn("[unknown-counter]", self.start("--pmc", "NOPE", *EXITS, status=1).stderr)
        self.assertFalse((self.folder / "given.json").exists())

    def test_dry_run(self):
        words = shlex.split(self.start("--dry-run", *TWO_PASSES, *EXITS, status=0).stdout)
        self.assertEqual(words[-4:], EXITS)
        self.assertIn("WRITE_SIZE", Path(words[words.index("-i") + 1]).read_text())
        self.assertFalse((self.folder / "given.json").exists())

    def test_ranks(self):
        job = {"SLURM_STEP_NUM_TASKS": 4}
        self.assertIn("--pass 1 to --pass 2",
                      self.start(*TWO_PASSES, *EXITS, status=2, SLURM_PROCID=0, **job).stderr)
        done = self.start(*TWO_PASSES, "--pass", "2", "-d", "out", *EXITS, status=7, SLURM_PROCID=3,
                          **job)
        self.assertEqual(done.stderr, "")
        self.assertEqual(self.given()["words"][2:6], ["-d", "out/pass_2", "-o", "rank_3"])
        self.assertEqual(json.loads(self.given()["-i"]), {"jobs": [{"pmc": ["WRITE_SIZE"]}]})

    def test_a_batch_script_is_no_parallel_job(self):
        for job in {}, {"SLURM_NTASKS": 4}, {"SLURM_STEP_NUM_TASKS": 1}:
            self.start(*TWO_PASSES, *EXITS, status=7, SLURM_PROCID=0, **job)
            self.assertEqual(len(json.loads(self.given()["-i"])["jobs"]), 2)
            self.assertNotIn("-o", self.given()["words"])

    def test_a_signal_passes_through(self):
        waits = "import signal; print(flush=True); signal.pause()"
        with subprocess.Popen([BINARY, "run", "--gpu", "MI300X", *TWO_PASSES, "--", sys.executable,
                               "-c", waits], cwd=self.folder, env=environment(**self.env),
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            process.stdout.readline()
            process.terminate()
            self.assertEqual(process.wait(timeout=60), -signal.SIGTERM)
        self.assertEqual(list(self.temporary.iterdir()), [])
