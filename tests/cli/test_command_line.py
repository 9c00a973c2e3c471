"""Folders, --statistics, --quiet, help, and how the words of a command line are read."""
import json

import jsonschema

from harness import HEADER, ROOT, ProgramTest, counter

HALF = HEADER + counter("A", "CU_NUM*0.5")


class Folders(ProgramTest):
    def files_with_findings(self, *arguments, **options):
        return [found["file"] for found in self.run_json(*arguments, **options)["diagnostics"]]

    def test_only_our_files_are_checked(self):
        for name in ["a/deep/x.yaml", "b.YML", ".git/x.yaml", ".x.yaml", "build/x.yaml",
                     "build-scripts/x.yaml", "out/x.yaml", "node_modules/p/x.yaml", "notes.md",
                     "builder/x.yaml"]:
            self.write(name, HALF)
        self.write("out/CMakeCache.txt", "")
        self.write("list.txt", "pmc: NOPE\n")
        self.write("notes.txt", "hello\n")
        self.write("broken.yaml", "on: [push\n")
        self.write("ci.yaml",
                   "jobs:\n  a:\n    run: |\n      rocprofiler-sdk:\n        counters:\n")
        (self.folder / "a/loop").symlink_to("..")
        self.assertEqual(self.files_with_findings(".", "--arch", "gfx942", status=1),
                         ["a/deep/x.yaml", "b.YML", "build-scripts/x.yaml", "builder/x.yaml",
                          "list.txt"])
        self.assertEqual(self.files_with_findings("build", "a/", "a/deep/x.yaml"),
                         ["a/deep/x.yaml", "build/x.yaml"])

    def test_the_definitions_of_a_job_are_reported_once(self):
        self.write("p/half.yaml", HALF)
        for name in "a", "z":
            self.write(f"p/{name}.yaml", "jobs:\n- {pmc: [SQ_WAVES], extra_counters: p/half.yaml}")
        self.assertEqual(self.files_with_findings("p", "--arch", "gfx942"), ["p/half.yaml"])

    def test_a_list_stays_a_list_whatever_else_it_says(self):
        self.write("p/tag.txt", "<b>memory</b>\npmc: SQ_WAVES\n")
        self.write("p/root.txt", "rocprofiler-sdk: version 1\npmc: SQ_WAVES\n")
        self.write("p/meta.yaml", "meta: {architectures: [gfx942]}\njobs:\n- pmc: [SQ_WAVES]\n")
        self.write("p/committee.yml", "name: Foo\nPMC: [alice, bob]\n")
        self.run_program("p", status=0)

    def test_each_file_takes_its_own_configuration_and_is_fixed(self):
        strict, lax = self.write("team/a/x.yaml", HALF), self.write("team/b/x.yaml", HALF)
        self.write("team/b/.countercheck.yaml", "rules: {truncated-number: off}")
        self.run_program("team", "--fix", status=0)
        self.assertEqual((strict.read_text(), lax.read_text()), (HALF.replace("*0.5", "/2"), HALF))

    def test_a_folder_with_nothing_says_so(self):
        self.write("empty/notes.txt", "hello")
        self.assertIn("found no counter", self.run_program("empty", status=0).stderr)


class Output(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.yaml", HALF + counter("B", "CU_NUM*1.5") + counter("C", "1/0"))
        self.write("good.yaml", HEADER + counter("A", "1+1"))

    def test_statistics(self):
        lines = self.run_program("a.yaml", "--statistics", status=1).stdout.splitlines()
        self.assertRegex(lines[0], r"^2  error    truncated-number  .* \(2 fixable\)$")
        self.assertRegex(lines[1], "^1  warning  division-by-zero  ")
        self.assertRegex(lines[2], "^2 errors, 1 warning in 3 counters")
        report = self.run_json("a.yaml", "--statistics", status=1)
        jsonschema.validate(report, json.loads((ROOT / "schemas/report.schema.json").read_text()))
        self.assertEqual(report["statistics"][0],
                         {"rule": "truncated-number", "severity": "error", "count": 2,
                          "fixable": 2})

    def test_quiet_prints_findings_alone(self):
        done = self.run_program("good.yaml", "--quiet", status=0)
        self.assertEqual((done.stdout, done.stderr), ("", ""))
        done = self.run_program("-q", "a.yaml", "--fix", status=0)
        self.assertIn("[division-by-zero]", done.stdout)
        self.assertNotIn("3 counters", done.stdout)
        self.assertEqual(done.stderr, "")

    def test_a_diff_in_json(self):
        self.assertEqual(self.run_json("a.yaml", "--diff", status=1)["diff"],
                         self.run_program("a.yaml", "--diff", status=1).stdout)

    def test_a_filter_returns_other_text_whole(self):
        done = self.run_program("-", "--fix", "--only-counter-files", stdin="on: push\n", status=0)
        self.assertEqual(done.stdout, "on: push\n")


class Words(ProgramTest):
    def test_help(self):
        for words, same in [(["help"], ["--help"]), (["help", "plan"], ["plan", "--help"]),
                            (["help", "summed-clock"], ["rule", "summed-clock"])]:
            shown = self.run_program(*words, status=0).stdout
            self.assertEqual(shown, self.run_program(*same, status=0).stdout)
            self.assertGreater(len(shown), 100)
        self.assertIn("no command or rule", self.run_program("help", "zzz", status=2).stderr)

    def test_the_value_of_an_option_is_no_command(self):
        report = self.run_json("--stdin-filename", "list", "-", stdin=HALF, status=1)
        self.assertEqual(report["diagnostics"][0]["file"], "list")
        listed = self.run_json("--kind", "derived", "list", "TCC_HIT", "--arch", "gfx942")
        self.assertEqual([one["name"] for one in listed["counters"]], ["TCC_HIT_sum"])

    def test_files_with_the_names_of_commands_and_options(self):
        for name in "plan", "check", "-x", "help":
            self.write(name, HALF)
        self.assertIn("3 errors", self.run_program("check", "plan", "check", "--", "-x").stdout)
        self.assertIn("Commands", self.run_program("help", status=0).stdout)
        self.assertIn("1 error", self.run_program("check", "help").stdout)

    def test_nothing_is_ignored_in_silence(self):
        self.write("a.yaml", HEADER + counter("A", "SQ_WAVES*0.5", "gfx1100") + "# gfx1300\n")
        for words, cause in [(["list", "--gpus", "--block", "TCC"], "excludes"),
                             (["list", "--rules", "--kind", "derived"], "excludes"),
                             (["diff", "gfx90a,gfx908", "gfx942"], "several architectures"),
                             (["a.yaml", "--arch", "gfx110"], "unknown architecture"),
                             (["a.yaml", "--arch", "gfx1300"], "unknown architecture")]:
            self.assertIn(cause, self.run_program(*words, status=2).stderr, words)

    def test_versions_of_rocm(self):
        for version in "7", "7.0.2", "7.0.2.1", "6.4.0-47", "7.9.0rc20251008", "7.2.x":
            self.run_program("explain", "CU_NUM", "--rocm", version, status=0)
        for version in "7.0.banana", "7.0-banana", "7..0", "7.0.", "7.0.1x", "7.0.1.2.3":
            self.run_program("explain", "CU_NUM", "--rocm", version, status=2)
