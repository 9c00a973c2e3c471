"""Several files at once: each use is judged alone, and the findings are merged once."""
import json
import random

from harness import HEADER, ProgramTest, counter

WAVES = ("  - name: SQ_WAVES\n    description: mine\n    definitions:\n"
         "    - {architectures: [gfx942], block: SQ, event: 4}\n")
TABLE = HEADER + WAVES + counter("A", "2*SQ_WAVES")
# ROCm 7.14 has this counter, and 7.0 does not.
LDS_UTIL = counter("LdsUtil",
                   "100*reduce(SQ_LDS_IDX_ACTIVE,sum)/(reduce(GRBM_GUI_ACTIVE,max)*CU_NUM)")
OLD = "gpu: [MI300X]\nrocm: '7.0'\n"
NEW = "gpu: [MI300X]\nrocm: '7.14'\n"


def random_project(chance):
    """Configurations, and the files to check, in three folders."""
    folders = ["a", "b", "c"]

    def somewhere(name):
        return f"../{chance.choice(folders)}/{name}"

    def names():
        return " ".join(chance.sample(["SQ_WAVES", "SQ_WAVSE", "LdsUtil", "FETCH_SIZE", "MINE_0",
                                       "WRITE_SIZE", "TCC_EA_RDREQ_sum", "MINE_1"], 3))

    configurations, files = {}, {}
    for folder in folders:
        configurations[f"{folder}/.countercheck.yaml"] = "".join(map(chance.choice, [
            ["", "gpu: MI300X\n", "gpu: MI250X\n", "gpu: [MI300A, MI210]\n"],
            ["", "rocm: '7.0'\n", "rocm: ['7.2', '7.14']\n"],
            ["", "", f"extra-counters: [{somewhere('e.yaml')}]\n"],
            ["", "", "rules: {truncated-number: warning}\n"]]))
        files[f"{folder}/e.yaml"] = HEADER + "".join(
            counter(f"MINE_{number}", chance.choice([
                "SQ_WAVES_sum*0.5", "2*LdsUtil", "2*SQ_WAVES_sum", "1-TCC_HIT/TCC_REQ",
                "select(TCC_HIT,[DIMENSION_XCC=[7]])", "2*TCC_EA_RDREQ_sum"]), "gfx90a, gfx942")
            for number in range(2)) + chance.choice(["", WAVES, LDS_UTIL])
        files[f"{folder}/in.txt"] = f"pmc: {names()}\n"
        files[f"{folder}/job.sh"] = (
            chance.choice(["", "", "cd /scratch\n"]) + "rocprofv3 "
            + chance.choice(["", f"-E {somewhere('e.yaml')} ", '-E "$1" '])
            + chance.choice([f"-i {somewhere('in.txt')}", "-i in.txt", f"--pmc {names()}"])
            + " -- ./app\n")
    return configurations, files


class Properties(ProgramTest):
    def projects(self, count):
        for seed in range(count):
            chance = random.Random(seed)
            configurations, files = random_project(chance)
            for name, text in {**configurations, **files}.items():
                self.write(name, text)
            with self.subTest(seed=seed):
                yield chance, chance.sample(sorted(files), chance.randint(3, len(files)))

    def test_the_order_of_arguments_changes_nothing(self):
        findings = 0
        for chance, names in self.projects(25):
            first = self.run_program(*names, "--format", "json")
            findings += len(json.loads(first.stdout)["diagnostics"])
            chance.shuffle(names)
            self.assertEqual(self.run_program(*names, "--format", "json").stdout, first.stdout)
        self.assertGreater(findings, 150)

    def test_adding_a_file_removes_no_error_of_another(self):
        def errors(names):
            return {(str((self.folder / found["file"]).resolve()), found["rule"], found["counter"],
                     found["range"]["start"]["line"], found["range"]["start"]["column"])
                    for found in self.run_json(*names)["diagnostics"]
                    if found["severity"] == "error"}

        compared = 0
        for _, names in self.projects(40):
            before = errors(names[1:])
            compared += len(before)
            for path, rule, name, *_ in before - errors(names):
                # A script gives its list definitions. Nothing else of one file reaches another.
                self.assertTrue(names[0].endswith(".sh") and path.endswith("in.txt"), path)
                self.assertEqual(rule, "unknown-counter")
                self.assertIn(name, ["MINE_0", "MINE_1", "LdsUtil"])
        self.assertGreater(compared, 150)


class Uses(ProgramTest):
    def findings(self, *arguments, **options):
        return [(found["file"], found["rule"], found["severity"])
                for found in self.run_json(*arguments, **options)["diagnostics"]]

    def test_a_table_is_no_duplicate_of_itself(self):
        self.write(".countercheck.yaml", "table: t.yaml\n")
        self.write("t.yaml", TABLE + counter("A", "3*SQ_WAVES"))
        self.assertEqual(self.rules("."), ["conflicting-duplicate"])

    def test_a_file_that_is_given_as_extra_is_never_taken_for_a_table(self):
        names = [one["name"] for one in self.run_json("list", "--arch", "gfx942", "--rocm",
                                                      "7.0")["counters"]][:250]
        self.write("big.yaml", HEADER + "".join(counter(name, "1+1") for name in names))
        self.write(".countercheck.yaml", OLD)
        self.assertEqual(self.rules("."), ["whole-table"])
        self.write("job.sh", "rocprofv3 -E big.yaml --pmc SQ_WAVES -- ./app\n")
        for arguments in ["."], ["job.sh"], ["--pmc", "SQ_WAVES", "-Ebig.yaml"]:
            self.assertEqual(self.rules(*arguments, status=1), ["conflicting-duplicate"] * 250)
        self.assertIn("conflicting-duplicate", self.run_program(
            "run", "-Ebig.yaml", "--pmc", "SQ_WAVES", "--dry-run", "--", "app").stderr)

    def test_a_link_and_its_file_are_each_judged_by_their_configuration(self):
        self.write(".countercheck.yaml", "overrides: [{files: [tables], standalone: true}]\n")
        self.write("tables/t.yaml", HEADER + counter("A", "2*SQ_WAVES"))
        (self.folder / "current.yaml").symlink_to("tables/t.yaml")
        self.assertEqual(self.rules(".", status=1), ["unknown-counter"])

    def test_an_extra_file_is_judged_under_every_configuration(self):
        self.write("e.yaml", HEADER + counter("C", "2*LdsUtil") + counter("GPU_UTIL", "2*C"))
        for folder, configuration in ("a", NEW), ("b", OLD):
            self.write(f"{folder}/.countercheck.yaml",
                       configuration + "extra-counters: [../e.yaml]\n")
            self.write(f"{folder}/in.txt", "pmc: SQ_WAVES\n")
        for named in ["a", "b"], ["."]:
            found = self.run_json(*named)["diagnostics"]
            self.assertEqual([one["rule"] for one in found],
                             ["unknown-counter", "conflicting-duplicate"])
            self.assertTrue(found[0]["message"].endswith("(with ROCm 7.0)"), found[0]["message"])

    def test_the_rules_of_a_file_hold_wherever_it_is_used(self):
        self.write(".countercheck.yaml", "extra-counters: [e.yaml]\noverrides:\n"
                   "- {files: [e.yaml], rules: {truncated-number: off}}\n")
        self.write("e.yaml", HEADER + counter("A", "SQ_WAVES*0.5"))
        self.write("in.txt", "pmc: SQ_WAVES\n")
        for named in ".", "in.txt":
            self.assertNotIn("truncated-number", self.rules(named, status=0))

    def test_a_list_has_its_own_target_and_that_of_its_script(self):
        self.write("b/e.yaml", HEADER + counter("MINE", "2*SQ_WAVES"))
        self.write("a/in.txt", "pmc: MINE LdsUtil\n")
        self.write("b/job.sh", "rocprofv3 -E e.yaml -i ../a/in.txt -- ./app\n")
        for of_list, of_script, errors in [(OLD, "", 1), ("", OLD, 1), (NEW, OLD, 1),
                                           (OLD, NEW, 1), (NEW, "", 0), ("", NEW, 0)]:
            self.write("a/.countercheck.yaml", of_list)
            self.write("b/.countercheck.yaml", of_script)
            for named in ".", "b/job.sh":
                found = self.run_json(named)["diagnostics"]
                self.assertEqual([one["counter"] for one in found],
                                 ["LdsUtil"] * errors, (of_list, of_script, named))

    def test_a_list_has_the_extra_counters_of_its_script(self):
        self.write("a/.countercheck.yaml", "extra-counters: [e.yaml]\n")
        self.write("a/e.yaml", HEADER + counter("MINE", "2*SQ_WAVES"))
        self.write("a/job.sh", "rocprofv3 -i ../b/in.txt -- ./app\n")
        self.write("b/in.txt", "pmc: MINE\n")
        self.assertEqual(self.rules(".", "--gpu", "MI300X"), [])

    def test_definitions_that_cannot_be_read_excuse_no_named_list(self):
        self.write("in.txt", "pmc: SQ_WAVSE\n")
        self.write("job.sh", 'rocprofv3 -E "$1" -i in.txt -- ./app\n')
        self.assertEqual(self.rules("job.sh", "--gpu", "MI300X"), ["unchecked-argument"])
        self.assertIn("unknown-counter", self.rules(".", "--gpu", "MI300X", status=1))

    def test_unknown_options_do_not_take_the_readable_definitions_from_a_list(self):
        self.write("e.yaml", HEADER + counter("MINE", "2*SQ_WAVES_sum"))
        self.write("in.txt", "pmc: MINE\n")
        self.write("job.sh", 'rocprofv3 -E e.yaml -i in.txt "$@" -- ./app\n')
        self.run_program(".", "--gpu", "MI300X", status=0)

    def test_a_name_is_unknown_even_if_the_rule_on_its_cause_is_turned_down(self):
        self.write("e.yaml", HEADER + counter("MINE", "2*SQ_WAVES_sum", "gfx924"))
        self.write("job.sh", "rocprofv3 -E e.yaml --pmc MINE -- ./app\n")
        for severity in ["warning", "off"]:
            self.write(".countercheck.yaml",
                       f"gpu: MI300X\nrules: {{unknown-architecture: {severity}}}\n")
            self.assertIn("unknown-counter", self.rules("job.sh", status=1))

    def test_a_use_without_a_target_adds_nothing_to_those_with_one(self):
        self.write("common/in.txt", "pmc: SQ_WAVSE\n")
        for folder, gpu in [("a", "MI300X"), ("b", "MI250X")]:
            self.write(f"{folder}/.countercheck.yaml", f"gpu: {gpu}\n")
            self.write(f"{folder}/job.sh", "rocprofv3 -i ../common/in.txt -- ./app\n")
        shown = self.run_program(".", status=1).stdout
        self.assertIn("does not exist on gfx90a and gfx942", shown)
        self.assertNotIn("any architecture", shown)

    def test_standard_input_stands_for_its_file_in_a_folder(self):
        stale = HEADER + counter("A", "SQ_WAVES*0.5")
        path = self.write("e.yaml", stale)
        text = HEADER + counter("A", "SQ_WAVES/2")
        for named in ["-", "."], [".", "-"]:
            arguments = [*named, "--stdin-filename", "e.yaml"]
            self.assertEqual(self.rules(*arguments, stdin=text), [])
            self.assertEqual(self.run_program(*arguments, "--fix", stdin=text).stdout, text)
            self.assertEqual(path.read_text(), stale)

    def test_one_mistake_is_one_finding_with_its_worst_severity(self):
        self.write("e.yaml", TABLE + counter("B", "2*NOPE"))
        self.write("jobs/.countercheck.yaml", "rocm: ['7.0', '10.2']\n")
        self.write("jobs/job.sh", "rocprofv3 -E ../e.yaml --kernel-trace -- ./app\n")
        self.assertEqual(self.findings("."), [("e.yaml", "duplicate-counter", "error"),
                                              ("e.yaml", "unknown-counter", "error")])

    def test_a_misspelt_architecture_is_reported_alone(self):
        self.write("e.yaml", HEADER + counter("A", "2*SQ_WAVES_sum", "gfx924")
                   + counter("B", "1+1", "gfx924"))
        self.write("user.yaml", HEADER + counter("C", "A+B"))
        self.write("in.txt", "pmc: A B\n")
        for arguments in ["in.txt"], ["user.yaml"], ["--pmc", "A"], ["plan", "A", "B"]:
            found = self.findings(*arguments, "-Ee.yaml", "--gpu", "MI300X", status=1)
            self.assertEqual({one[:2] for one in found}, {("e.yaml", "unknown-architecture")})
        self.write("e.yaml", HEADER + counter("B", "1+1", "gfx924"))
        self.run_program("--pmc", "B", "-Ee.yaml", "--gpu", "MI300X", status=1)


class DuplicatesOfTheTable(ProgramTest):
    def test_only_an_unsafe_fix_removes_one(self):
        text = HEADER + WAVES + LDS_UTIL + counter("B", "2*LdsUtil")
        for options in [], ["--rocm", "7.14"]:
            path = self.write("e.yaml", text)
            self.assertIn("2 fixable with --fix --unsafe-fixes",
                          self.run_program(path, *options).stdout)
            self.run_program(path, "--fix", *options)
            self.run_program(path, "--unsafe-fixes", *options)
            self.assertEqual(path.read_text(), text)
            self.run_program(path, "--fix", "--unsafe-fixes", *options, status=0)
            self.assertEqual(path.read_text(), HEADER + counter("B", "2*LdsUtil"))

    def test_no_fix_removes_one_that_a_job_in_the_check_needs(self):
        text = HEADER + counter("X", "SQ_WAVES_sum*0.5") + LDS_UTIL
        path = self.write("common/e.yaml", text)
        self.write("common/.countercheck.yaml", NEW)
        self.write("a/.countercheck.yaml", OLD)
        self.write("a/job.sh", "rocprofv3 -E ../common/e.yaml --pmc LdsUtil -- ./app\n")
        self.assertIn("fixed 1 finding", self.run_program(".", "--fix", "--unsafe-fixes").stderr)
        self.assertIn(LDS_UTIL, path.read_text())

    def test_a_safe_fix_beside_it_leaves_it(self):
        text = HEADER + WAVES + counter("B", "SQ_WAVES*0.5") * 2
        path = self.write("e.yaml", text)
        self.run_program(path, "--fix", status=0)
        self.assertEqual(path.read_text(), HEADER + WAVES + counter("B", "SQ_WAVES/2"))
