"""Definition files that are loaded together: with -E, by jobs and by scripts."""
import json
import os

from harness import HEADER, ProgramTest, counter

GPU = ["--gpu", "MI300X"]
EVENT = ("  - name: {}\n    description: d\n    definitions:\n    - architectures: [gfx942]\n"
         "      block: SQ\n      event: 355\n")


class ExtraFiles(ProgramTest):
    def found(self, *arguments, status=0):
        done = self.run_program(*arguments, *GPU, "--format", "json", status=status)
        return [(one["file"], one["rule"]) for one in json.loads(done.stdout)["diagnostics"]]

    def test_they_use_each_other_in_any_order(self):
        self.write("user.yaml", HEADER + counter("USER", "2*BASE"))
        self.write("base.yaml", HEADER + counter("BASE", "reduce(SQ_WAVES,sum)"))
        self.write("a.txt", "pmc: USER\n")
        for extras in ["-Euser.yaml", "-Ebase.yaml"], ["-Ebase.yaml", "-Euser.yaml"]:
            for command in ["a.txt"], ["user.yaml"], ["plan", "USER"], ["explain", "USER"]:
                self.assertEqual(self.found(*command, *extras), [])

    def test_a_cycle_through_two_is_one_finding(self):
        self.write("a.yaml", HEADER + counter("A", "2*B"))
        self.write("b.yaml", HEADER + counter("B", "2*A"))
        for named in ["--pmc", "SQ_WAVES"], ["a.yaml"], ["b.yaml"], ["a.yaml", "b.yaml"]:
            self.assertEqual(self.found(*named, "-Ea.yaml", "-Eb.yaml", status=1),
                             [("a.yaml", "cyclic-definition")])

    def test_a_named_one_knows_its_users_in_the_others(self):
        self.write("a.yaml", HEADER + counter("PAIR", "select(TCC_HIT,[DIMENSION_XCC=[0,1]])")
                   + counter("RATIO", "TCC_HIT/TCC_REQ"))
        self.write("b.yaml", HEADER + counter("SUM", "reduce(PAIR,sum)")
                   + counter("MEAN", "reduce(RATIO,avr)"))
        self.assertEqual(self.found("a.yaml", "-Ea.yaml", "-Eb.yaml", "--rocm", "7.2"),
                         [("a.yaml", "index-list")])

    def test_a_fault_that_hides_a_counter_is_one_finding(self):
        self.write("misspelt.yaml", HEADER + counter("BASE", "SQ_WAVES_sum*2", "gfx924"))
        self.write("malformed.yaml", HEADER + counter("'BASE'", "1+1") + "\t: ]\n")
        self.write("user.yaml", HEADER + counter("USER", "2*BASE"))
        self.assertEqual(self.found("user.yaml", "-Emisspelt.yaml", "-Euser.yaml", status=1),
                         [("misspelt.yaml", "unknown-architecture")])
        self.assertEqual(self.found("user.yaml", "-Emalformed.yaml", status=1),
                         [("malformed.yaml", "yaml-syntax")])

    def test_a_fix_in_one_reaches_the_others_in_the_same_run(self):
        self.write("a.yaml", HEADER + counter("SWAPPED", "1-OWN"))
        self.write("b.yaml", HEADER + EVENT.format("OWN").replace("SQ", "sq"))
        both = ["a.yaml", "b.yaml", "-Ea.yaml", "-Eb.yaml"]
        left = self.found(*both, "--fix", status=1)
        self.assertIn(("a.yaml", "swapped-operands"), left)
        self.assertEqual(self.found(*both, status=1), left)

    def test_diff_counts_the_errors_that_a_check_would_leave(self):
        self.write("list.txt", "pmc: OWN\n")
        self.write("own.yaml", HEADER + counter("OWN", "2*SQ_WAVES_sum"))
        self.write("job.sh", "rocprofv3 -i list.txt -E own.yaml -- ./app\n")
        self.assertNotIn("error", self.run_program(".", *GPU, "--diff", status=0).stderr)
        self.write("own.yaml", HEADER + counter("OWN", "2*NOPE"))
        done = self.run_program("list.txt", "-Eown.yaml", *GPU, "--diff", status=1)
        self.assertIn("1 error would be left", done.stderr)

    def test_a_guess_does_not_rename_what_a_script_defines(self):
        self.write("own.yaml", HEADER + counter("SQ_WAVE", "2*SQ_WAVES_sum"))
        path = self.write("list.txt", "pmc: SQ_WAVE GRBM_CONUT\n")
        self.write("job.sh", "rocprofv3 -E own.yaml -i list.txt -- ./app\n")
        self.assertEqual(self.found(".", "--fix", "--unsafe-fixes"), [])
        self.assertEqual(path.read_text(), "pmc: SQ_WAVE GRBM_COUNT\n")

    def test_a_file_is_fixed_only_for_its_own_settings(self):
        self.write("sub/.countercheck.yaml", "gpu: MI210\n")
        self.write(".countercheck.yaml", "gpu: MI300X\n")
        text = HEADER + counter("OWN", "SQ_WAVES_sum*1.5") + counter("B", "1+1", "gfx90a")
        path = self.write("sub/own.yaml", text)
        self.write("job.sh", "rocprofv3 -E sub/own.yaml --pmc OWN -- ./app\n")
        self.assertNotIn("fixable", self.run_program(".", "--fix", status=1).stdout)
        self.assertEqual(path.read_text(), text)

    def test_standard_input_stands_for_its_file_wherever_that_is_named(self):
        self.write("list.txt", "pmc: OWN\n")
        self.write("own.yaml", HEADER + counter("OWN", "2*SQ_WAVES_sum"))
        self.write("job.sh", "rocprofv3 -i list.txt -E own.yaml -- ./app\n")
        renamed = HEADER + counter("RENAMED", "2*SQ_WAVES_sum")
        for others, name, text in [(["job.sh"], "list.txt", "pmc: NOPE\n"),
                                   (["job.sh"], "own.yaml", renamed),
                                   (["list.txt", "-Eown.yaml"], "own.yaml", renamed)]:
            done = self.run_program("-", *others, "--stdin-filename", name, *GPU, "--format",
                                    "line", stdin=text, status=1)
            self.assertRegex(done.stdout, r"\Alist.txt:1:6: .*\[unknown-counter\]\n\Z")

    def test_a_fix_reaches_the_other_names_of_its_file(self):
        path = self.write("a.yaml", HEADER + counter("A", "SQ_WAVES_sum*0.5"))
        os.link(path, self.folder / "link.yaml")
        self.assertEqual(self.found("link.yaml", "-Ea.yaml", "--fix"), [])

    def test_the_later_of_two_is_the_duplicate(self):
        self.write("a.yaml", HEADER + counter("A", "1+1"))
        self.write("b.yaml", HEADER + counter("A", "1+2"))
        self.assertEqual(self.found("a.yaml", "b.yaml", "-Ea.yaml", "-Eb.yaml"),
                         [("b.yaml", "conflicting-duplicate")])

    def test_each_of_many_knows_all_names_and_events(self):
        extras = [f"-E{self.write(f'{n}.yaml', HEADER + counter(f'C{n}', '1+1'))}"
                  for n in range(30)]
        self.write("first.yaml", HEADER + EVENT.format("FIRST_NAME"))
        self.write("second.yaml", HEADER + EVENT.format("SECOND_NAME"))
        self.write("typo.yaml", HEADER + counter("TYPO", "2*FRIST_NAME"))
        self.assertIn(("second.yaml", "shared-event"),
                      self.found("plan", "SECOND_NAME", "-Efirst.yaml", *extras, "-Esecond.yaml"))
        done = self.run_program("--pmc", "C1", *GPU, "-Efirst.yaml", *extras, "-Etypo.yaml",
                                status=1)
        self.assertIn("did you mean 'FIRST_NAME'", done.stdout)

    def test_lists_give_together_what_each_gives_alone(self):
        self.write("own.yaml", HEADER + counter("OWN", "2*FETCH_SIZE"))
        self.write("job.yaml", HEADER + counter("OF_JOB", "2*OWN"))
        texts = {"a.txt": "pmc: OWN SQ_WAVSE GL2C_HIT\n",
                 "b.sh": "rocprofv3 -E job.yaml --pmc OF_JOB OF_JBO GL2C_HIT -- ./app\n",
                 "c.txt": "pmc: OF_JOB OWN WRITE_SIZE GL2C_HIT\n",
                 "d.txt": "pmc: GL2C_HIT SQ_WAVSE\n"}
        for name, text in texts.items():
            self.write(name, text)
        for gpu in "MI300X", "RX 7900 XTX":
            def found(*names):
                done = self.run_program(*names, "-Eown.yaml", "--gpu", gpu, "--format", "json",
                                        status=1)
                return [(one["file"], one["message"], one["range"])
                        for one in json.loads(done.stdout)["diagnostics"] if one["file"] in texts]
            self.assertEqual(found(*texts), [one for name in texts for one in found(name)])
