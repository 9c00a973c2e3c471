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
    "R=$(command -v rocprofv3)\n$R --pmc NO_A -- x",
    "A=SQ_WAVES\nA=NO_A\nA+=' NO_B'\nrocprofv3 --pmc $A -- x",
    "for s in NO_A 'NO_B NO_C'; do for d in 1; do rocprofv3 --pmc $s -d $d -- x; done; done",
    "S=(NO_A 'NO_B NO_C')\nfor i in ${!S[@]}; do rocprofv3 --pmc ${S[$i]} -- x; done",
    "S=(NO_A NO_B)\nfor ((i = 0; i < ${#S[@]}; i++)); do rocprofv3 --pmc ${S[i]} -- x; done",
    "declare -A S=([a]=NO_A)\nS[b]=NO_B\n"
    "for k in \"${!S[@]}\"; do rocprofv3 --pmc ${S[$k]} -- x; done",
    "c=(rocprofv3 --pmc NO_A)\nc+=(NO_B -- x)\n\"${c[@]}\"",
    ": \"${A:=NO_A}\"\nB=${1:-NO_B NO_C}\nrocprofv3 --pmc $A $B ${UNSET-NO_D} -- x",
    "f() { local t=$1; shift; rocprofv3 --pmc \"$@\" -- x; }\nf NO_TAG NO_A NO_B\nf t NO_C",
    "function f { rocprofv3 --pmc ${@:2} -- x; }\ng() { f \"$1\" $2; }\ng NO_TAG 'NO_A NO_B'",
    "f() { if [ $1 = NO_MODE ]; then :; else rocprofv3 --pmc $1 -- x; fi; }\nf NO_MODE\nf NO_A",
    "f() { case $1 in t*) echo $2;; *) rocprofv3 --pmc $2 -- x;; esac; }\nf t NO_X\nf p NO_A",
    "for c in NO_A NO_B NO_C; do [[ $c == *_B || -z $c ]] && continue\n"
    "rocprofv3 --pmc $c -- x; done",
    "for g in t:NO_A,NO_B; do c=${g#*:}; rocprofv3 --pmc $(echo \"$c\" | tr , ' ') -- x; done",
    "g='NO_A,NO_B|NO_X'; c=${g%%|*}; rocprofv3 --pmc ${c//,/ } -- x",
    "IFS=: read -r tag c <<< 'NO_TAG:NO_A NO_B'\nrocprofv3 --pmc $c -- x",
    "A=NO_A\nwhile getopts c: o; do A=$OPTARG; done\nrocprofv3 --pmc $A -- x",
    "A=NO_A; export B=NO_B\nenv bash -ec \"rocprofv3 --pmc $A \\$B -- x\"",
    "A=NO_A\nbash <<E\nrocprofv3 --pmc $A \\\\\n NO_B -- x\nE\n"
    "cat <<'E' | sh\nrocprofv3 --pmc NO_C -- x\nE",
    "cat > j.sh <<E\nrocprofv3 --pmc NO_A -- x\nE\nsh j.sh",
    "c='rocprofv3 --pmc \"NO_A NO_B\"'\neval \"$c -- x\"",
    "rocprofv3() { command rocprofv3 --pmc NO_A \"$@\"; }\nrocprofv3 NO_B -- x",
]

# Each would be a false error.
PASSED_OVER = [
    "C=${1:-all}; [ \"$C\" = all ] && C=SQ_WAVES; rocprofv3 --pmc $C -- x",
    "C=none\n[ -n \"$1\" ] && C=$1\nif [ $C = none ]; then exit 1; fi\nrocprofv3 --pmc $C -- x",
    "for c in SQ_WAVES skip; do [[ $c =~ ^s ]] && continue; rocprofv3 --pmc $c -- x; done",
    "echo 'rocprofv3 --pmc NAMES -- x' > t.sh\nsed s/NAMES/SQ_WAVES/ t.sh | sbatch",
    "xargs -I NAME rocprofv3 --pmc NAME -- x",
    "M=${1:-list}\ncase $M in list) exit;; esac\nrocprofv3 --pmc $M -- x",
    "case $1 in t) X=fast;; p) X=SQ_WAVES;; esac\nif [ $1 = p ]; then rocprofv3 --pmc $X -- x; fi",
    "if x; then A=FETCH_SIZE B=; else A= B=WRITE_SIZE; fi\nrocprofv3 --pmc $A $B -- x",
    "[ $1 = r ] && A=FETCH_SIZE\n[ $1 = w ] && A+=' WRITE_SIZE'\nrocprofv3 --pmc $A -- x",
    "A=\nfor c in FETCH_SIZE WRITE_SIZE; do has $c || continue; A+=\" $c\"; done\n"
    "rocprofv3 --pmc $A -- x",
    "f() { if [[ $1 =~ ^[a-z] ]]; then :; else rocprofv3 --pmc $1 -- x; fi; }\nf trace",
    "for f in lists/*; do rocprofv3 --pmc $f -- x; done",
    "A=NO_A\nbash -c 'rocprofv3 --pmc $A -- x'",
    "f() { f; f; g; g; }\ng() { f; f; }\nf\nrocprofv3 --pmc SQ_WAVES -- x",
    "for i in a b c d e f g h; do " * 12 + "rocprofv3 --pmc SQ_WAVES -d $i -- x; " + "done; " * 12,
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
    "countercheck run -E /a.yaml -E /b.yaml --pmc MINE -- x",
    "countercheck run --gpu MI210 --pmc TCC_EA_RDREQ 'SQ_I*' occupancy @memory --pass 1 -- x",
    "rocprofv3() { :; }\nrocprofv3 --pmc NO_A",
    "echo \"open\nrocprofv3 --pmc NO_A -- x",
    "echo " + "$(" * 10000,
    "A0=xx\n" + "".join(f"A{i + 1}=$A{i}$A{i}\n" for i in range(99)) + "rocprofv3 -d $A99 -- x",
]


class Scripts(ProgramTest):
    def faults(self, *arguments):
        report = self.run_json(*arguments, "--gpu", "MI300X")
        return [found for found in report["diagnostics"] if found["severity"] != "note"]

    def rules_of(self, text, *arguments):
        return [found["rule"] for found in self.faults(self.write("job.sh", text), *arguments)]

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
            *line_ends, found = self.faults(self.write("job", saved))
            self.assertEqual(["Windows" in one["message"] for one in line_ends],
                             [True] * (b"\r\n" in saved))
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
                     "echo 'open\nrocprofv3 --pmc A -- x", "rocprofv3 --kernel-trace $MORE -- x",
                     "$R -i in.txt -- x",
                     "su -c 'rocprofv3 --pmc A -- x'", "f() { rocprofv3 --pmc $1 -- x; }",
                     "for a in 1 2; do rocprofv3 -E $1 --pmc $2 $3 -- x; done",
                     "".join(f"x && A{n}=SQ_WAVES\n" for n in range(7))
                     + "rocprofv3 --pmc $A0 $A1 $A2 $A3 $A4 $A5 $A6 -- x"]:
            self.assertEqual(self.rules(self.write("job.sh", text), "--gpu", "MI300X"),
                             ["unchecked-argument"], text)

    def test_the_summary_counts_the_commands_that_were_not_judged(self):
        script = self.write("job.sh", "rocprofv3 --pmc $1 -- x\nrocprofv3 --pmc $2 $3 -- x\n"
                            "echo 'usage: rocprofv3 --pmc NAMES'\nrocprofv3 --pmc SQ_WAVES -- x\n")
        self.assertIn("; 2 commands not fully checked", self.run_program(script).stdout)
        self.assertEqual(self.run_json(script)["summary"]["unchecked_commands"], 2)

    def test_every_branch_is_judged(self):
        for text in ["case $1 in a) C=NO_A;; *) C=NO_B;; esac\nrocprofv3 --pmc $C -- x",
                     "ON=0 C='NO_A NO_B'\nif [ $ON = 1 ]; then rocprofv3 --pmc $C -- x; fi",
                     "M=${1:-t}\ncase $M in a) C=NO_A;; b) C=NO_B;; *) exit;; esac\n"
                     "if [ -n \"$C\" ]; then rocprofv3 --pmc $C -- x; fi",
                     "docker run --entrypoint sh i -c 'rocprofv3 --pmc NO_A NO_B -- x'",
                     "sbatch --wrap 'rocprofv3 --pmc NO_A -- x'\ncountercheck run --pmc NO_B -- x"]:
            found = self.faults(self.write("job.sh", text))
            self.assertEqual([one["counter"] for one in found], ["NO_A", "NO_B"], text)

    def test_each_turn_of_a_loop_is_a_pass_of_its_own(self):
        self.assertEqual(self.rules_of(
            "for s in 'FETCH_SIZE WRITE_SIZE' SQ_WAVES 'WRITE_SIZE FETCH_SIZE'; do\n"
            "for n in 1 2; do rocprofv3 --pmc $s -d $n -f cvs -- x; done; done"),
            ["too-many-events", "too-many-events", "invalid-job"])

    def test_a_branch_for_another_gpu(self):
        text = "case $1 in {}) C=TCC_EA_RDREQ;; *) C=TCC_EA0_RDREQ;; esac\nrocprofv3 --pmc $C -- x"
        for label, severities in ("gfx90a", []), ("old", ["warning"]):
            found = self.faults(self.write("job.sh", text.format(label)))
            self.assertEqual([one["severity"] for one in found], severities)

    def test_a_name_that_the_script_first_looks_for(self):
        [found] = self.faults(self.write("job.sh", "for c in TCC_EA_RDREQ; do has $c || continue\n"
                                         "rocprofv3 --pmc $c -- x; done"))
        self.assertEqual(found["severity"], "warning")

    def test_files_that_the_script_writes(self):
        definitions = HEADER + counter("MINE", "$FACTOR*NO_B")
        found = self.faults(self.write(
            "job.sh", f"FACTOR=2\ncat > e.yaml <<E\n{definitions}E\nL=$(mktemp).txt\n"
            "echo 'pmc: MINE' > $L\nprintf 'pmc: %s\\n' SQ_WAVES NO_A >> \"${L}\"\n"
            "rocprofv3 -E e.yaml -i $L -- x\n"))
        self.assertEqual([(one["rule"], one["range"]["start"]["line"]) for one in found],
                         [("unknown-counter", 10), ("unknown-counter", 14)])

    def test_a_file_beside_the_script(self):
        self.write("jobs/in.txt", "pmc: NO_A\n")
        script = self.write("jobs/job.sh", 'HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\n'
                            'rocprofv3 -i "$HERE/in.txt" -- x\n')
        self.assertEqual([one["file"] for one in self.faults(script)], ["jobs/in.txt"])

    def test_a_module_states_the_release(self):
        self.write(".countercheck.yaml", "rocm: '7.14'\n")
        command = "rocprofv3 --pmc LdsUtil -- x\n"
        for text, options, lines in [
                (f"{command}ml rocm/7.0.2\n{command}module purge\n{command}", [], [3]),
                (f"V=7.0.0\nmodule load gcc rocm/$V\nbash -c '{command}'", [], [3]),
                (f"module load rocm/7.0\n{command}", ["--rocm", "7.14"], []),
                (f"module avail rocm/7.0\nmodule load rocm/5.7\n{command}", [], [])]:
            found = self.faults(self.write("job.sh", text), *options)
            self.assertEqual([one["range"]["start"]["line"] for one in found], lines, text)

    def test_a_list_for_our_own_run_needs_no_passes(self):
        self.write("in.txt", "pmc: FETCH_SIZE WRITE_SIZE occupancy\n")
        self.write("job.sh", "countercheck run -i in.txt -- x\n")
        self.assertEqual(self.faults("."), [])

    def test_options_and_their_values(self):
        for words, rules in [("-f CSV json --kernel-iteration-range '[1,3-5]' 7 --kfd-trace", []),
                             ("--kernel-include-regex '(a)\\1$' -T --replay-mode kernel", []),
                             ("--kernal-trace", ["unknown-option"]),
                             ("--basenames on", ["unknown-option"]),
                             ("-stats", ["invalid-job"]), ("\u2013\u2013stats", ["invalid-job"]),
                             ("-f csv,json", ["invalid-job"]),
                             ("--att-activity high", ["invalid-job"]),
                             ("--kernel-iteration-range 3-", ["invalid-job"]),
                             ("--kernel-exclude-regex 'a('", ["invalid-job"])]:
            self.assertEqual(self.rules_of(f"rocprofv3 --pmc SQ_WAVES {words} -- x"), rules, words)

    def test_an_output_name_that_processes_share(self):
        for text, count in [("mpirun -np 2 rocprofv3 --kernel-trace -o a -- x", 1),
                            ("srun -n4 rocprofv3 --kernel-trace -o a -- x", 1),
                            ("srun -n 1 rocprofv3 --kernel-trace -o a -- x -N 2", 0),
                            ("rocprofv3 --kernel-trace -o a -- x -n 2", 0),
                            ("srun -n 4 rocprofv3 --kernel-trace -o a -d %rank% -- x", 0),
                            ("srun -n 4 countercheck run --pmc SQ_WAVES -o a -- x", 0)]:
            self.assertEqual(self.rules_of(text), ["shared-output"] * count, text)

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
