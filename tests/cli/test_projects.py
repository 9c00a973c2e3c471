"""One file in several roles: named, given with -E, or as a table, under several configurations."""
import os

from harness import HEADER, ProgramTest, counter

WAVES = ("  - name: SQ_WAVES\n    description: d\n    definitions:\n"
         "    - {architectures: [gfx942], block: SQ, event: 4}\n")
TABLE = HEADER + WAVES + counter("A", "2*SQ_WAVES")
# ROCm 7.14 has this counter, and 7.0 does not.
LDS_UTIL = counter("LdsUtil",
                   "100*reduce(SQ_LDS_IDX_ACTIVE,sum)/(reduce(GRBM_GUI_ACTIVE,max)*CU_NUM)")
OLD = "gpu: [MI300X]\nrocm: '7.0'\n"
NEW = "gpu: [MI300X]\nrocm: '7.14'\n"


class Projects(ProgramTest):
    def findings(self, *arguments, **options):
        return [(found["file"], found["rule"], found["severity"])
                for found in self.run_json(*arguments, **options)["diagnostics"]]

    def assert_fix_leaves(self, path, *arguments):
        before = path.read_text()
        self.assertNotIn("--fix mends", self.run_program(*arguments, status=0).stdout)
        self.run_program(*arguments, "--fix", status=0)
        self.assertEqual(path.read_text(), before)

    def test_a_table_is_no_duplicate_of_itself(self):
        self.write(".countercheck.yaml", "table: t.yaml\n")
        table = self.write("t.yaml", TABLE + counter("A", "3*SQ_WAVES"))
        self.assertEqual(self.rules("."), ["conflicting-duplicate"])
        self.assert_fix_leaves(table, ".")
        self.write("t.yaml", TABLE + counter("B", "2*(A"))
        self.assertEqual(self.rules(".", status=1), ["expression-syntax"])

    def test_a_fix_of_the_table_counts_for_the_other_files_at_once(self):
        self.write(".countercheck.yaml", "table: t.yaml\n")
        self.write("t.yaml", HEADER + WAVES + counter("A", "SQ_WAVES*0.5"))
        extra = self.write("e.yaml", HEADER + counter("A", "SQ_WAVES/2") + counter("B", "3*A"))
        self.assertEqual(self.rules(".", "--fix", status=0), [])
        self.assertEqual(extra.read_text(), HEADER + counter("B", "3*A"))

    def test_a_duplicate_stays_if_another_use_needs_it(self):
        self.write(".countercheck.yaml", NEW + "rules: {duplicate-counter: warning}\n")
        extra = self.write("e.yaml", HEADER + LDS_UTIL + counter("B", "2*LdsUtil"))
        self.assertIn("--fix mends 1", self.run_program(".", status=0).stdout)
        for configuration, user in [
                (OLD, "#!/bin/bash\nrocprofv3 -E ../e.yaml --pmc B -- ./app\n"),
                (OLD, "jobs:\n- {pmc: [B], extra_counters: e.yaml}\n"),
                (OLD + "extra-counters: [../e.yaml]\n", "pmc: B\n")]:
            self.write("jobs/.countercheck.yaml", configuration)
            name = "jobs/job" + {"#": ".sh", "j": ".yaml", "p": ".txt"}[user[0]]
            path = self.write(name, user)
            self.assert_fix_leaves(extra, ".")
            path.unlink()

    def test_a_duplicate_goes_if_every_use_can_spare_it(self):
        self.write(".countercheck.yaml", NEW)
        self.write("jobs/.countercheck.yaml", OLD + "extra-counters: [../e.yaml]\n")
        self.write("jobs/in.txt", "pmc: A\n")
        extra = self.write("e.yaml", TABLE)
        self.run_program(".", "--fix", status=0)
        self.assertEqual(extra.read_text(), HEADER + counter("A", "2*SQ_WAVES"))

    def test_the_table_of_another_configuration_stays_whole(self):
        table = self.write("t.yaml", TABLE)
        self.write("jobs/.countercheck.yaml", "table: ../t.yaml\n")
        self.write("jobs/in.txt", "pmc: A\n")
        self.assert_fix_leaves(table, ".")

    def test_a_link_and_its_file_are_each_judged_by_their_configuration(self):
        self.write(".countercheck.yaml", "overrides: [{files: [tables], standalone: true}]\n")
        table = self.write("tables/t.yaml", TABLE)
        (self.folder / "current.yaml").symlink_to("tables/t.yaml")
        self.assert_fix_leaves(table, ".")
        self.write("tables/t.yaml", HEADER + counter("A", "2*SQ_WAVES"))
        self.assertEqual(self.rules(".", status=1), ["unknown-counter"])

    def test_an_extra_file_is_judged_under_every_configuration(self):
        self.write("e.yaml", HEADER + counter("C", "2*LdsUtil") + counter("GPU_UTIL", "2*C"))
        for folder, configuration in ("a", NEW), ("b", OLD):
            self.write(f"{folder}/.countercheck.yaml",
                       configuration + "extra-counters: [../e.yaml]\n")
            self.write(f"{folder}/in.txt", "pmc: SQ_WAVES\n")
        for named in ["a", "b"], ["b", "a"], ["."]:
            self.assertEqual([found[1:] for found in self.findings(*named)],
                             [("unknown-counter", "error"), ("conflicting-duplicate", "error")])

    def test_an_override_turns_a_rule_off_for_an_extra_file(self):
        self.write(".countercheck.yaml", "extra-counters: [e.yaml]\noverrides:\n"
                   "- {files: [e.yaml], rules: {truncated-number: off}}\n")
        self.write("e.yaml", HEADER + counter("A", "SQ_WAVES*0.5"))
        self.write("in.txt", "pmc: SQ_WAVES\n")
        self.assertNotIn("truncated-number", self.rules(".", status=0))

    def test_a_list_keeps_its_target_if_a_script_names_it(self):
        self.write("a/.countercheck.yaml", NEW)
        self.write("a/in.txt", "pmc: FETCH_SIZE WRITE_SIZE MINE\n")
        self.write("b/e.yaml", HEADER + counter("MINE", "2*SQ_WAVES"))
        self.write("b/job.sh", "rocprofv3 -E e.yaml -i ../a/in.txt -- ./app\n")
        self.assertEqual(self.rules("."), ["too-many-events"])
        (self.folder / "b/in.txt").symlink_to("../a/in.txt")
        self.assertEqual(self.rules("b", "a"), ["too-many-events"])

    def test_a_list_has_the_definitions_and_the_release_of_its_script(self):
        self.write(".countercheck.yaml", NEW)
        self.write("a/e.yaml", HEADER + LDS_UTIL + counter("MINE", "2*LdsUtil"))
        self.write("b/in.txt", "pmc: MINE SQ_WAVEZ\n")
        for hardware in "", "gpu: [MI300X]\n":
            for configured, given in ("extra-counters: [e.yaml]\n", ""), ("", "-E e.yaml"):
                self.write("a/.countercheck.yaml", "rocm: '7.0'\n" + hardware + configured)
                self.write("a/job.sh", f"rocprofv3 {given} -i ../b/in.txt -- ./app\n")
                self.assertEqual([(found["rule"], found["counter"])
                                  for found in self.run_json(".")["diagnostics"]],
                                 [("unknown-counter", "SQ_WAVEZ")])

    def test_standard_input_stands_for_its_file_in_a_folder(self):
        stale = HEADER + counter("A", "SQ_WAVES*0.5")
        path = self.write("e.yaml", stale)
        text = HEADER + counter("A", "SQ_WAVES/2")
        for named in ["-", "."], [".", "-"]:
            arguments = [*named, "--stdin-filename", "e.yaml"]
            self.assertEqual(self.rules(*arguments, stdin=text), [])
            self.assertEqual(self.run_program(*arguments, "--fix", stdin=text).stdout, text)
            self.assertEqual(path.read_text(), stale)

    def test_what_an_older_release_lacks_is_spare_only_in_a_named_one(self):
        extra = self.write("e.yaml", HEADER + LDS_UTIL + counter("B", "2*LdsUtil"))
        self.assertIn("name yours with --rocm", self.run_program("e.yaml").stdout)
        self.assert_fix_leaves(extra, "e.yaml")
        self.run_program("e.yaml", "--rocm", "7.14", "--fix", status=0)
        self.assertEqual(extra.read_text(), HEADER + counter("B", "2*LdsUtil"))

    def test_a_duplicate_that_is_spare_on_only_some_architectures_stays(self):
        text = HEADER + LDS_UTIL.replace("gfx942", "gfx90a, gfx942") + counter("B", "2*LdsUtil")
        self.assert_fix_leaves(self.write("e.yaml", text), "e.yaml")

    def test_a_description_that_the_table_lacks_stays(self):
        self.write("t.yaml", TABLE)
        extra = self.write("e.yaml", HEADER + WAVES.replace(": d", ": mine") + counter("B", "3*A"))
        self.assert_fix_leaves(extra, "e.yaml", "--table", "t.yaml")

    def test_one_mistake_is_one_finding_with_its_worst_severity_and_its_fix(self):
        self.write("e.yaml", TABLE + counter("B", "2*NOPE"))
        self.write("jobs/.countercheck.yaml", "rocm: ['7.0', '10.2']\n")
        self.write("jobs/job.sh", "rocprofv3 -E ../e.yaml --kernel-trace -- ./app\n")
        self.assertEqual(self.findings("."), [("e.yaml", "duplicate-counter", "error"),
                                              ("e.yaml", "unknown-counter", "error")])
        self.assertEqual(self.rules(".", "--fix"), ["unknown-counter"])

    def test_what_a_standalone_file_needs_of_an_extra_one_stays(self):
        self.write(".countercheck.yaml", "extra-counters: [base.yaml]\n"
                   "overrides: [{files: [t.yaml], standalone: true}]\n")
        self.write("t.yaml", HEADER + counter("B", "3*SQ_WAVES"))
        self.assert_fix_leaves(self.write("base.yaml", TABLE), ".")
        self.assertIn("another use of this file may need it", self.run_program(".").stdout)

    def test_a_table_stays_whole_under_any_other_name(self):
        self.write("a/.countercheck.yaml", "standalone: true\n")
        table = self.write("a/t.yaml", TABLE)
        os.link(table, self.folder / "hard.yaml")
        self.assert_fix_leaves(table, ".")
        (self.folder / "soft.yaml").symlink_to("a/t.yaml")
        for named in ["a", "-"], ["-", "a"]:
            self.run_program(*named, "--stdin-filename", "soft.yaml", "--diff", stdin=TABLE,
                             status=0)
