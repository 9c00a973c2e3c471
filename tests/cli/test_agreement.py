"""Every command treats findings alike: configured severities, ignores, counters not asked for."""
import json

from harness import HEADER, ProgramTest, counter

GPU = ["--gpu", "MI300A"]
CLOCK = "reduce(GRBM_COUNT,sum)"
RESULTS = ("Dispatch_Id,Agent_Id,Kernel_Name,Counter_Name,Counter_Value\n"
           "1,2,k,SQ_WAVES,10\n1,2,k,GRBM_COUNT,6\n")


class AgreementTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("results.csv", RESULTS)
        self.write("values.json", '{"inputs": {"SQ_WAVES": 10}}')

    def findings(self, *arguments, **options):
        report = self.run_json(*arguments, **options)
        return [(found["severity"], found["rule"]) for found in report["diagnostics"]]

    def collecting(self, name):
        """The commands that ask for one counter of extra.yaml."""
        target = ["-E", "extra.yaml", *GPU]
        return [["plan", name, *target],
                ["run", *target, "--dry-run", "--pmc", name, "--", "true"],
                ["eval", "results.csv", "--counter", name, *target],
                ["eval", "--values", "values.json", "--counter", name, *target]]

    def outcome(self, command, status):
        done = self.run_program(*command, status=status, env={"TMPDIR": self.folder})
        return done.stdout + done.stderr


class Severities(AgreementTest):
    def test_explain_warns_of_the_counters_that_it_shows(self):
        self.write("extra.yaml", HEADER + counter("T", CLOCK) + counter("U", "1+1"))
        for name, expected in ("T", [("warning", "summed-clock")]), ("U", []):
            self.assertEqual(self.findings("explain", name, "-E", "extra.yaml", *GPU), expected)

    def test_a_missing_result_has_a_note_when_its_rule_is_off(self):
        off = [*GPU, "--ignore", "unknown-counter,not-computable"]
        for command, status in [(["explain", "NOPE"], 0), (["plan", "NOPE"], 1),
                                (["eval", "--values", "values.json", "--counter", "NOPE"], 0)]:
            self.assertEqual(self.findings(*command, *off, status=status),
                             [("note", "not-computable")])

    def test_a_refusal_names_no_unrelated_counter(self):
        self.write("extra.yaml", HEADER + counter("OTHER", "CU_NUM*0.5") + counter("B", "NOPE+1"))
        found = self.findings("plan", "B", "-E", "extra.yaml", *GPU, "--ignore", "unknown-counter")
        self.assertEqual(found, [("error", "not-computable")])

    def test_eval_passes_over_warnings_about_collection(self):
        self.write("extra.yaml", HEADER + counter("T", "1+1").replace("gfx942", "gfx90a"))
        self.assertEqual(self.findings("extra.yaml", *GPU), [("warning", "nothing-for-target")])
        for command in self.collecting("SQ_WAVES")[2:]:
            self.assertNotIn(("warning", "nothing-for-target"), self.findings(*command))

    def test_each_command_takes_a_configured_severity_and_ignore(self):
        self.write("clock.yaml", HEADER + counter("T", CLOCK))
        self.write("half.yaml", HEADER + counter("T", "SQ_WAVES_sum*0.5"))
        self.write("old.yaml", HEADER + counter("T", "1+1") + "# A comment.\n")
        for rule, command in [
                ("summed-clock", ["clock.yaml"]),
                ("summed-clock", ["explain", CLOCK]),
                ("summed-clock", ["plan", "T", "-E", "clock.yaml"]),
                ("summed-clock", ["eval", "results.csv", "--expression", CLOCK]),
                ("truncated-number", ["eval", "--values", "values.json", "--expression", "0.5*2"]),
                ("truncated-number", ["list", "T", "-E", "half.yaml"]),
                ("truncated-number", ["diff", "6.4", "7.0", "-E", "half.yaml"]),
                ("ignored-index", ["event", "TCC_HIT[0]"]),
                ("not-convertible", ["convert", "old.yaml"])]:
            with self.subTest(command):
                self.write(".countercheck.yaml", f"rules: {{{rule}: error}}")
                self.assertEqual(self.findings(*command, *GPU, status=1), [("error", rule)])
                self.assertEqual(self.findings(*command, *GPU, "--ignore", rule, status=0), [])
                self.write(".countercheck.yaml", f"rules: {{{rule}: off}}")
                self.assertEqual(self.findings(*command, *GPU, status=0), [])

    def test_a_rule_that_is_off_refuses_no_column(self):
        self.write(".countercheck.yaml", "rules: {truncated-number: off}")
        report = self.run_json("eval", "results.csv", "--expression", "h=SQ_WAVES*0.5", *GPU)
        self.assertEqual(report["rows"][0]["values"], {"h": 5})

    def test_a_plan_goes_on_without_a_name_that_is_only_a_warning(self):
        self.write(".countercheck.yaml", "rules: {unknown-counter: warning}")
        done = self.run_program("plan", "NOPE", "SQ_WAVES", *GPU, "--format", "json", status=0)
        report = json.loads(done.stdout)
        self.assertEqual([found["rule"] for found in report["diagnostics"]], ["unknown-counter"])
        self.assertEqual(report["passes"][0]["counters"], ["SQ_WAVES"])
        self.assertIn("'NOPE' does not exist, and is left out", done.stderr)

    def test_a_missing_result_always_has_its_reason(self):
        self.write("extra.yaml", HEADER + counter("BIG", "FETCH_SIZE+WRITE_SIZE")
                   + counter("B", "NOPE+1  # countercheck: ignore[unknown-counter]"))
        for command in self.collecting("B"):
            with self.subTest(command):
                self.assertIn("uses 'NOPE', which does not exist", self.outcome(command, 1))
        self.assertEqual(self.findings("eval", "results.csv", "--counter", "TCC_HIT", *GPU,
                                       "--ignore", "not-computable", status=0),
                         [("note", "not-computable")])

    def test_a_wrong_ignore(self):
        for rule, cause in ("sumed-clock", "did you mean 'summed-clock'?"), ("yaml-syntax", "ends"):
            done = self.run_program("explain", "1", "--ignore", rule, status=2)
            self.assertIn(cause, done.stderr)

    def test_one_finding_for_a_formula_on_several_architectures(self):
        for subject in "SQ_WAVES*0.5", "NOPE":
            found = self.run_json("explain", subject, "--arch", "gfx942,gfx90a")["diagnostics"]
            self.assertEqual([one["architectures"] for one in found], [["gfx90a", "gfx942"]])


class CountersNotAskedFor(AgreementTest):
    def define_other(self, text):
        self.write("extra.yaml", HEADER + counter("GOOD", "2*SQ_WAVES_sum") + text
                   + counter("USER", "2*OTHER"))

    def test_a_fault_blocks_only_those_who_need_its_counter(self):
        for formula in ["reduce(select(SQ_WAVES,[DIMENSION_XCC=[7]]),sum)", "SQ_WAVES_sum*0.5",
                        "reduce(SQ_WAVES,avg)", "1/SQ_WAVES", "SQ_WAVES_sum 2", "CU_NUM/num_xcc"]:
            self.define_other(counter("OTHER", formula))
            for good, user in zip(self.collecting("GOOD"), self.collecting("USER")):
                with self.subTest(formula=formula, command=good):
                    self.assertNotIn("extra.yaml:", self.outcome(good, 0))
                    self.assertIn("extra.yaml:13:", self.outcome(user, 1))

    def test_a_fault_that_stops_the_profiler_blocks_all(self):
        for formula in "NOPE+1", "1+", "SQ_WAVES/GRBM_COUNT", "SIMD_NUM", "OTHER+1":
            self.define_other(counter("OTHER", formula))
            for command in self.collecting("GOOD"):
                with self.subTest(formula=formula, command=command):
                    self.assertIn("extra.yaml:13:", self.outcome(command, 1))

    def test_the_release_decides_whether_a_fault_of_structure_stops_it(self):
        self.define_other(counter("OTHER", "1").replace("expression: 1", "block: SQ"))
        self.outcome([*self.collecting("GOOD")[0], "--rocm", "7.0"], 0)
        self.outcome([*self.collecting("GOOD")[0], "--rocm", "10.2"], 1)

    def test_eval_shows_no_faulty_counter_unasked(self):
        self.define_other(counter("OTHER", "SQ_WAVES_sum*0.5"))
        done = self.run_program("eval", "results.csv", "-E", "extra.yaml", *GPU, "--format", "json",
                                status=0)
        values = json.loads(done.stdout)["rows"][0]["values"]
        self.assertEqual(values["GOOD"], 20)
        self.assertFalse({"OTHER", "USER"} & set(values))
        self.assertIn("OTHER and USER", done.stderr)

    def test_what_no_pass_can_collect_may_be_evaluated(self):
        self.write("extra.yaml", HEADER + counter("BOTH", "FETCH_SIZE+WRITE_SIZE"))
        self.write("values.json", '{"inputs": {"FETCH_SIZE": 1, "WRITE_SIZE": 2}}')
        plan, _, _, values = self.collecting("BOTH")
        self.assertEqual(self.findings(*plan, status=1), [("error", "too-many-events")])
        self.assertEqual(self.run_json(*values, status=0)["values"], [3])

    def test_a_duplicate_is_an_error_only_in_check(self):
        self.write("extra.yaml", HEADER + counter("GOOD", "2*SQ_WAVES_sum") * 2)
        self.assertEqual(self.findings("extra.yaml", "--rocm", "7.0"),
                         [("error", "duplicate-counter")])
        self.assertEqual(self.findings(*self.collecting("GOOD")[0], "--rocm", "7.0"),
                         [("warning", "duplicate-counter")])
