"""Checking definition files from the shell."""
import json
import subprocess

import jsonschema

from harness import BASIC_FIXTURES, BINARY, HEADER, ROOT, ProgramTest, counter, environment


class Fixtures(ProgramTest):
    def test_json_follows_its_schema(self):
        schema = json.loads((ROOT / "schemas/report.schema.json").read_text())
        report = self.run_json(*BASIC_FIXTURES.values(), ROOT / "examples/mistakes.yaml")
        jsonschema.validate(report, schema)
        self.assertTrue(any(found["fix"] for found in report["diagnostics"]))
        self.assertTrue(any(found["related"] for found in report["diagnostics"]))

    def test_strict_fails_on_warnings(self):
        self.run_program("--strict", BASIC_FIXTURES["duplicate-conflict"], status=1)
        self.run_program("--strict", BASIC_FIXTURES["valid"], status=0)


class Usage(ProgramTest):
    def test_options_stand_anywhere(self):
        self.write("a.yaml", HEADER + counter("A", "NOPE"))
        self.write("b.yaml", HEADER + counter("B", "1+"))
        report = self.run_json("--arch", "GFX942:xnack-", "check", "a.yaml", "--rocm=7.0", "b.yaml")
        self.assertEqual([found["file"] for found in report["diagnostics"]], ["a.yaml", "b.yaml"])
        self.assertEqual(report["target"]["architectures"], ["gfx942"])
        self.assertEqual(report["target"]["rocm"], "7.0")

    def test_standard_input(self):
        report = self.run_json("-", "--stdin-filename", "é.yaml", stdin=HEADER + counter("A", "X"))
        self.assertEqual(report["diagnostics"][0]["file"], "é.yaml")

    def test_wrong_usage(self):
        valid = BASIC_FIXTURES["valid"]
        for arguments, message in [([], "no file to check"),
                                   (["explian", "X"], "did you mean 'explain'?"),
                                   ([valid, "-E", "-"], "needs a file"),
                                   ([valid, "--nope"], "--nope"),
                                   ([valid, "--format", "xml"], "'xml' is not one of"),
                                   ([valid, "--rocm", "5.7"], "unknown ROCm release '5.7'"),
                                   ([valid, "--arch", "MI300X"], "'--arch gfx942'"),
                                   ([valid, "--gpu", "MI300X:TPX"], "no partition mode 'TPX'"),
                                   ([valid, "--gpu", "MI999"], "agent_info.csv"),
                                   ([valid, "--gpu", "MI210", "--arch", "gfx942"], "is gfx90a"),
                                   ([valid, "--arch", "gfx1300"], "--table"),
                                   ([valid, "--log-level", "loud"], "unknown log level"),
                                   ([valid, "--arch", "gfx924"], "did you mean 'gfx942'?"),
                                   (["rule", "unknown-countr"], "did you mean 'unknown-counter'?")]:
            with self.subTest(arguments):
                self.assertIn(message, self.run_program(*arguments, status=2).stderr)

    def test_a_release_without_its_dot(self):
        check = ["--pmc", "SQ_WAVES", "--arch", "gfx942"]
        for given, advice in [("72", "did you mean '7.2'?"), ("70", "'7.0'"), ("64", "'6.4'"),
                              ("712", "'7.12'"), ("100", "'10.0'"), ("641", "'6.4.1'"),
                              ("99", "is a dot missing?"), ("72.1", "is a dot missing?")]:
            self.assertIn(advice, self.run_program(*check, "--rocm", given, status=2).stderr)
        for given in "7", "10", "10.3", "11.0", "12":
            self.run_program(*check, "--rocm", given, status=0)
        self.write(".countercheck.yaml", "rocm: 72\n")
        self.assertIn("did you mean '7.2'?", self.run_program(*check, status=2).stderr)

    def test_colour(self):
        bad = BASIC_FIXTURES["no-name"]
        self.assertNotIn("\x1b", self.run_program(bad).stdout)
        self.assertIn("\x1b[1;31merror:", self.run_program(bad, "--color", "always").stdout)
        self.assertIn("\x1b", self.run_program(bad, env={"FORCE_COLOR": 1}).stdout)
        quiet = self.run_program(bad, env={"FORCE_COLOR": 1, "NO_COLOR": 1})
        self.assertNotIn("\x1b", quiet.stdout)


class BadInput(ProgramTest):
    def test_unreadable_files(self):
        self.assertEqual(self.run_program("no.yaml", status=2).stderr,
                         "countercheck: error: cannot read 'no.yaml': No such file or directory\n")
        self.assertIn("it is a folder", self.run_program("convert", ".", status=2).stderr)

    def test_other_files_are_still_checked(self):
        done = self.run_program("no.yaml", BASIC_FIXTURES["no-name"], status=2)
        self.assertIn("[missing-name]", done.stdout)
        self.assertEqual(self.run_json("no.yaml", status=2)["unreadable"], ["no.yaml"])

    def test_one_message_names_the_cause(self):
        valid = (BASIC_FIXTURES["valid"]).read_text()
        for content, cause in [(b"", "the file is empty"),
                               (bytes(range(256)), "the file is binary"),
                               (valid.encode("utf-16"), "UTF-16"),
                               (valid.encode("utf-16-be"), "UTF-16"),
                               (("# Größe\n" + valid).encode("latin-1"), "0xF6 is not UTF-8")]:
            with self.subTest(cause):
                findings = self.run_json(self.write("a.yaml", content), status=1)["diagnostics"]
                self.assertEqual(len(findings), 1)
                self.assertIn(cause, findings[0]["message"])

    def test_text_cannot_act_on_the_terminal(self):
        path = self.write("\x1b[2J.yaml", HEADER + counter('"\\e[2J"', "1\x1b[2J") * 2)
        for form in "text", "line", "json":
            self.assertNotIn("\x1b", self.run_program(path, "--format", form, status=1).stdout)

    def test_full_disk(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run([BINARY, BASIC_FIXTURES["valid"]], stdout=full, text=True,
                                  stderr=subprocess.PIPE, env=environment())
        self.assertEqual(done.returncode, 2)
        self.assertIn("No space left", done.stderr)

    def test_sarif_has_what_github_needs(self):
        path = self.write("a.yaml", HEADER + counter("A", "'{0}'"))
        log = json.loads(self.run_program(path, "--format", "sarif", status=1).stdout)
        run, = log["runs"]
        self.assertIn("sarif-2.1.0", log["$schema"])
        for rule in run["tool"]["driver"]["rules"]:
            self.assertRegex(rule["fullDescription"]["text"], r"^(?!Bad)\S", rule["id"])
        self.assertIn("'{{'", run["results"][0]["message"]["text"])
