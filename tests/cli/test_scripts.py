"""Job scripts. bash itself, with a stand-in for rocprofv3, says which names a script passes."""
import os
import re
import subprocess

from harness import HEADER, ProgramTest, counter

STAND_IN = """#!/bin/sh
for word; do [ "$word" = -- ] && break; echo "$word" >> "$PASSED"; done
"""

# In each, the names that reach rocprofv3 are just those that can be known.
FOLLOWED = [
    "rocprofv3 --pmc NO_A 'NO_B' \"NO_C NO_D\" NO_\\E NO_'F' -- ./app --pmc NO_APP",
    "rocprofv3 \\\n  --pmc NO_A \\\n\tNO_\\\nB -- x # --pmc NO_COMMENT",
    "env A=1 timeout 5 $BIN/rocprofv3 --pmc=NO_A -d $HOME -- x >log 2>&1 </dev/null",
    "A=NO_A; export B=\"$A NO_B\"\nreadonly C='NO_C'\nrocprofv3 --pmc $B \"${C}\" -- x",
    "A=(NO_A # first\n NO_B)\nB=NO\nrocprofv3 --pmc \"${A[@]}\" ${B}_C -- x",
    "A=(NO_A NO_B)\nrocprofv3 --pmc $A -- x",
    "P=\"rocprofv3 --pmc NO_A\"\ncommand $P NO_B -- x",
    "cat <<E\nrocprofv3 --pmc NO_TEXT -- it's\nE\nrocprofv3 --pmc NO_A -- x",
    "cat <<-'E' | cat\n\trocprofv3 --pmc NO_TEXT -- x\n\tE\nrocprofv3 --pmc NO_A -- x",
    "echo rocprofv3 --pmc NO_TEXT -- x \"\nrocprofv3 --pmc NO_MORE -- x\n\"; "
    "rocprofv3 --pmc NO_A -- x",
    "x=$((1 << 2)); ((y = x << 1))\nrocprofv3 --pmc NO_A -- x",
    "x=\"$(rocprofv3 --pmc NO_A -- x | tr \")\" '\"')\"; rocprofv3 --pmc NO_B -- x",
    "case a in\n (b) ;;\n a|c) A=NO_A; rocprofv3 --pmc $A -- x;;\nesac; rocprofv3 --pmc NO_B -- x",
    "f() { local a=NO_A; rocprofv3 --pmc $a -- x; }\nf",
    "if [[ $# -eq 0 && ! a =~ ^(b|c)$ ]]; then A=NO_A; rocprofv3 --pmc $A -- x; fi",
    "for i in 1; do time rocprofv3 --pmc NO_A -- x & wait; done",
    "echo ${#PATH} ${x:-\"}\"} $'\\'' `echo \\`echo\\``; true && rocprofv3 --pmc NO_A -- x",
    "diff <(rocprofv3 --pmc NO_A -- x) /dev/null",
    "wrap() { \"$@\"; }\nwrap rocprofv3 --pmc NO_A -- x",
    "declare -ar A=(NO_A)\nrocprofv3 --pmc $A -- x",
]

# Each would be a false error.
PASSED_OVER = [
    "A=NO_A\nA=SQ_WAVES\nrocprofv3 --pmc $A -- x",
    "A=SQ_WAV\nA+=ES\nrocprofv3 --pmc $A -- x",
    "A=NO_A\nread A\nrocprofv3 --pmc $A -- x",
    "A=NO_A\nfor A in SQ_WAVES; do rocprofv3 --pmc $A -- x; done",
    "A=NO_A true\nrocprofv3 --pmc SQ_WAVES $A -- x",
    "(A=NO_A)\nrocprofv3 --pmc SQ_WAVES $A -- x",
    "rocprofv3 --pmc SQ_WAVES $A -- x\nA=NO_A",
    "if x; then A=FETCH_SIZE; else B=WRITE_SIZE; fi\nrocprofv3 --pmc $A $B -- x",
    "x && A=FETCH_SIZE || B=WRITE_SIZE\nrocprofv3 --pmc $A $B -- x",
    "case $1 in r) A=FETCH_SIZE;; w) B=WRITE_SIZE;; esac\nrocprofv3 --pmc $A $B -- x",
    "rocprofv3 --pmc TCC_{HIT,MISS}_sum TCC_${1}_sum $(cat names) {{ more }} -- x",
    "rocprofv3 $OPTIONS --pmc MINE -- x",
    "x && E='-E mine.yaml'\nrocprofv3 --pmc MINE $E -- x",
    "rocprofv3 -E \"$1\" --pmc MINE -- x",
    "rocprofv3 -E /elsewhere/mine.yaml --pmc MINE -- x",
    "./generate\nrocprofv3 -E mine.yaml --pmc MINE -- x",
    "cd work\nrocprofv3 -E stale.yaml -i stale.txt -- x",
    "echo 'pmc: SQ_WAVES' > stale.txt\nrocprofv3 -i stale.txt -- x",
    "cp new stale.yaml\nrocprofv3 -E stale.yaml --pmc MINE -- x",
    "export ROCPROFILER_METRICS_PATH=mine\nrocprofv3 --pmc MINE -- x",
    "rocprofv3 --pmc SQ_WAVES \"$@\"",
    "rocprofv3 --pmc SQ_WAVES $REST ./app --pmc NO_A",
    "srun -J rocprofv3 ./app --pmc NO_A",
    "die rocprofv3 --pmc failed",
    "python3 wrap.py --tool rocprofv3 --pmc NO_A -- x",
    "srun -p rocprofv3 -i stale.txt ./app",
    "rocprofv3 --pmc SQ_WAVES -d out $APP -i stale.txt",
    "A=NO_A\nsource site.sh\nrocprofv3 --pmc $A -- x",
    "declare -n A=OTHER\nrocprofv3 --pmc $A -- x",
    "declare -A A=([a]=SQ_WAVES)\nrocprofv3 --pmc \"${A[@]}\" -- x",
    "A=(SQ_WAVES)\nrocprofv3 --pmc $A[1] @COUNTERS@ -- x",
    "alias rocprofv3='rocprofv3 -E mine.yaml'\nrocprofv3 --pmc MINE -- x",
    "#SBATCH --chdir=/scratch\nrocprofv3 -i stale.txt -- x",
    "srun --chdir /scratch rocprofv3 -i stale.txt -- x",
    "rocprofv3 --kernel-trace -i options.yaml -- x",
    "rocprofv3() { :; }\nrocprofv3 --pmc NO_A",
    "echo \"open\nrocprofv3 --pmc NO_A -- x",
    "echo " + "$(" * 10000,
    "A0=xx\n" + "".join(f"A{i + 1}=$A{i}$A{i}\n" for i in range(99)) + "rocprofv3 -d $A99 -- x",
]


class Scripts(ProgramTest):
    def faults(self, *arguments):
        report = self.run_json(*arguments, "--gpu", "MI300X")
        return [found for found in report["diagnostics"] if found["severity"] != "note"]

    def test_names_are_those_that_bash_passes(self):
        self.write("bin/rocprofv3", STAND_IN).chmod(0o755)
        for text in FOLLOWED:
            with self.subTest(text):
                script, passed = self.write("job.sh", text + "\n"), self.write("passed", "")
                subprocess.run(["bash", script], cwd=self.folder, capture_output=True, check=True,
                               env={"PATH": f"{self.folder}/bin:{os.defpath}", "HOME": "h",
                                    "PASSED": passed, "BIN": self.folder / "bin"})
                names = re.findall(r"NO_\w+", passed.read_text())
                self.assertTrue(names)
                self.assertCountEqual([found["counter"] for found in self.faults(script)], names)

    def test_what_cannot_be_known_is_passed_over(self):
        self.write("stale.txt", "pmc: NO_A\n")
        self.write("options.yaml", "jobs:\n- output_directory: out\n")
        self.write("stale.yaml", HEADER + counter("A", "NO_A"))
        for text in PASSED_OVER:
            with self.subTest(text[:200]):
                self.assertEqual(self.faults(self.write("job.sh", text + "\n")), [])

    def test_a_script_as_people_save_it(self):
        text = "#!/bin/sh\n# caf\xe9\nrocprofv3 \\\n --pmc SQ_WAVS -- x\n"
        for saved in (text.encode("latin-1"), text.encode("utf-8-sig"),
                      text.replace("\n", "\r\n").encode(), text.replace("\n", "\r").encode(),
                      text.strip().encode()):
            [found] = self.faults(self.write("job", saved))
            self.assertEqual(found["range"]["start"], {"line": 4, "column": 8})

    def test_a_script_that_cannot_be_read_gets_the_cause(self):
        text = "rocprofv3 --pmc 'SQ_WAVES -- x\n"
        self.assertIn("never closed", self.run_program(self.write("a.sh", text)).stdout)
        self.assertIn("UTF-16, which a shell cannot read",
                      self.run_program(self.write("a.sh", text.encode("utf-16"))).stdout)

    def test_a_fix_goes_where_the_name_is_written(self):
        script = self.write("job.sh", "A='SQ_WAVES SQ_WAVS'; B=GRBM\n"
                            "rocprofv3 --pmc $A ${B}_CONT -- x\nrocprofv3 --pmc $A -- x\n")
        whole, pieced = self.faults(script)
        self.assertEqual(whole["fix"]["edits"][0]["range"]["start"], {"line": 1, "column": 13})
        self.assertIsNone(pieced["fix"])

    def test_in_a_folder_a_list_is_judged_with_the_definitions_of_its_script(self):
        self.write("jobs/extra.yaml", HEADER + counter("MINE", "2*SQ_WAVES_sum"))
        self.write("jobs/in.txt", "pmc: MINE NO_A\n")
        for name in "first", "second.slurm":
            self.write(f"jobs/{name}", "#!/bin/bash\nsrun rocprofv3 -E extra.yaml -i in.txt -- x\n")
        self.write("jobs/Makefile", "# Builds.\npmc: app\n\trocprofv3 --pmc NO_B -- app\n")
        self.assertEqual([(found["file"], found["counter"]) for found in self.faults(".")],
                         [("jobs/in.txt", "NO_A")])

    def test_an_ignore_covers_a_whole_command(self):
        script = self.write("job.sh", "# countercheck: ignore[unknown-counter]\nrocprofv3 \\\n"
                            " --pmc NO_A -- x\nrocprofv3 --pmc NO_B -- x\n")
        self.assertEqual([found["counter"] for found in self.faults(script)], ["NO_B"])

    def test_a_script_in_which_nothing_could_be_checked_says_so(self):
        for text in ["$ROCPROF --pmc A -- x", 'rocprofv3 "${ARGS[@]}"',
                     "echo 'open\nrocprofv3 --pmc A -- x"]:
            self.assertEqual(self.rules(self.write("job.sh", text), "--gpu", "MI300X"),
                             ["unchecked-argument"], text)

    def test_slips_in_the_command_itself(self):
        for text, rule in [("rocprofv3 --pmc -- x", "empty-pass"),
                           ("rocprofv3 --pmc SQ_WAVES --\nx", "invalid-job"),
                           ("rocprofv3 --pmc SQ_WAVES --output_format csv -- x", "invalid-job"),
                           ("rocprofv3 --pmc $1 --pmc $2 -- x", "overridden-option"),
                           ("mpirun -n 1 a : -n 1 rocprofv3 --pmc NO_A -- x", "unknown-counter")]:
            found = self.faults(self.write("job.sh", text), "--rocm", "7.2")
            self.assertEqual([one["rule"] for one in found], [rule], text)

    def test_a_branch_may_be_for_one_of_the_targets(self):
        script = self.write("job.sh", "if x; then rocprofv3 --pmc TCC_EA_RDREQ NO_A -- x; fi\n"
                            "rocprofv3 --pmc TCC_EA_RDREQ -- x\n")
        self.assertEqual([one["severity"] for one in self.faults(script, "--gpu", "MI210")],
                         ["warning", "error", "error"])
