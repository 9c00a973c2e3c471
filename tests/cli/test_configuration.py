"""Configuration, ignore comments, and the formats for CI."""
import json

from harness import BASIC_FIXTURES, HEADER, ProgramTest, counter

CLOCK = "reduce(GRBM_COUNT,sum)"


class Configuration(ProgramTest):
    def test_the_nearest_one_with_its_overrides(self):
        self.write(".countercheck.yaml", "gpu: MI300A\nextra-counters: base.yaml\n"
                   "rules: {summed-clock: error}\n"
                   "overrides:\n- files: ['old/**/x*.yaml']\n  rules: {summed-clock: off}\n")
        self.write("base.yaml", HEADER + counter("BASE", "1+1"))
        self.write("own/.countercheck.yaml", "version: 1\n")
        for name in "a/x.yaml", "old/deep/x1.yaml", "own/x.yaml":
            self.write(name, HEADER + counter("A", "BASE*" + CLOCK))
        self.assertEqual(self.rules("x.yaml", cwd=self.folder / "a", status=1), ["summed-clock"])
        self.assertEqual(self.rules("old/deep/x1.yaml", "base.yaml"), [])
        self.assertIn("unknown-counter", self.rules("own/x.yaml"))
        self.assertIn("unknown-counter", self.rules("a/x.yaml", "--isolated"))
        self.assertEqual(self.rules("a/x.yaml", "--gpu", "MI300X:CPX"), [])
        self.assertIn("228 on MI300A", self.run_program("explain", "CU_NUM").stdout)

    def test_mistakes(self):
        for text, message in [("architecture: [gfx942]", ":1:1: unknown key 'architecture'"),
                              ("rules: {sumed-clock: off}", "did you mean 'summed-clock'?"),
                              ("rules: {summed-clock: loud}", "unknown severity 'loud'"),
                              ("rules: {yaml-syntax: off}", "stays an error"),
                              ("version: 2", "only version 1"), ("gpu: [", "malformed YAML")]:
            self.write(".countercheck.yaml", text)
            self.assertIn(message, self.run_program(BASIC_FIXTURES["valid"], "--config",
                                                    ".countercheck.yaml", status=2).stderr)
            self.run_program("--only-counter-files", ".countercheck.yaml", status=2)


class Ignores(ProgramTest):
    def check(self, text, *options):
        return self.rules(self.write("a.yaml", text), *options)

    def test_a_comment_covers_its_node_and_no_other(self):
        ignore = "# countercheck: ignore[summed-clock]"
        first, second = counter("A", CLOCK), counter("B", "2*" + CLOCK)
        for text in [f"  {ignore}\n\n{first}", first.replace("A\n", f"A  {ignore}\n"),
                     counter("A", f">- {ignore}\n        {CLOCK}")]:
            self.assertEqual(self.check(HEADER + text + second), ["summed-clock"])
        self.assertEqual(self.check(f"{ignore}\n{HEADER}{first}{second}"), [])
        self.assertEqual(self.check(HEADER + first.replace(": d", f": d {ignore}")),
                         ["unused-ignore", "summed-clock"])
        self.assertEqual(self.check(HEADER + first.replace(": d", f": '{ignore}'")),
                         ["summed-clock"])

    def test_an_ignore_for_another_target_is_not_unused(self):
        text = HEADER + counter("A", CLOCK + " # countercheck: ignore[summed-clock]",
                                "gfx90a, gfx942")
        self.assertEqual(self.check(text, "--arch", "gfx90a"), [])


class Annotations(ProgramTest):
    def test_sarif_escapes_a_name(self):
        odd = self.write("a b#é.yaml", HEADER + counter("A", "0.5"))
        log = json.loads(self.run_program(odd.name, "--format", "sarif", status=1).stdout)
        place = log["runs"][0]["results"][0]["locations"][0]["physicalLocation"]
        self.assertEqual(place["artifactLocation"]["uri"], "a%20b%23%C3%A9.yaml")

    def test_no_name_injects_a_workflow_command(self):
        path = self.write("a,b\n::stop.yaml", HEADER + counter('"x\\n::error::%0A##[error]"', "1"))
        lines = self.run_program(path.name, "--format", "github").stdout.splitlines()
        self.assertEqual(len(lines), 1)
        self.assertTrue(lines[0].startswith("::warning file=a%2Cb\\n%3A%3Astop.yaml,line=4,"))
        self.assertIn("%250A", lines[0])
        self.assertNotIn("##[", lines[0])
