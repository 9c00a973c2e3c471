"""The examples in the docs are true."""
import json
import os
import re
import shlex
import subprocess
import textwrap

from harness import BUILD, HEADER, ROOT, ProgramTest, environment

EXAMPLE = re.compile(r"^(Bad|Good)(?:, with `(.*?)`)?:\n```(\w+)\n(.*?)^```", re.M | re.S)
SESSION = re.compile(r"^```console\n(.*?)^```", re.M | re.S)


def whole_file(language, example):
    if language == "sh":
        return subprocess.run(example, shell=True, cwd=ROOT, check=True,
                              capture_output=True).stdout
    if example.startswith(("expression:", "block:", "event:")):
        example = ("- name: T\n  description: d\n  definitions:\n  - architectures: [gfx942]\n"
                   + textwrap.indent(example, "    "))
    return HEADER + textwrap.indent(example, "  ") if example.startswith("- name:") else example


class Docs(ProgramTest):
    def rules_in(self, language, example, options):
        if language == "sh" and "countercheck " in example:
            done = subprocess.run(example.strip() + " --format json", shell=True, cwd=ROOT,
                                  env=environment(PATH=f"{BUILD}:{os.environ['PATH']}"),
                                  capture_output=True)
            return [found["rule"] for found in json.loads(done.stdout)["diagnostics"]]
        name = "input." + {"text": "txt", "json": "json", "bash": "sh"}.get(language, "yaml")
        return self.rules(self.write(name, whole_file(language, example)), *options.split(),
                          cwd=ROOT)

    def test_every_rule_has_true_examples(self):
        _, *parts = re.split(r"^### (.*)\n", (ROOT / "docs/rules.md").read_text(), flags=re.M)
        pages = dict(zip(parts[::2], parts[1::2]))
        self.assertEqual(list(pages), [r["id"] for r in self.run_json("list", "--rules")["rules"]])
        for rule, page in pages.items():
            examples = EXAMPLE.findall(page)
            self.assertEqual([example[0] for example in examples], ["Bad", "Good"], rule)
            for verdict, options, language, example in examples:
                with self.subTest(rule=rule, verdict=verdict):
                    self.assertEqual(self.rules_in(language, example, options),
                                     [rule] if verdict == "Bad" else [])

    def test_rule_prints_its_page(self):
        page = self.run_program("rule", "invalid-event", status=0).stdout
        self.assertIn("invalid-event (error): An event is not a decimal number", page)
        self.assertIn("    event: 0xE2\n", page)
        self.assertNotIn("duplicate", page)

    def test_shown_runs_are_real(self):
        runs = 0
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            for session in SESSION.findall(page.read_text()):
                for run in re.split(r"^\$ ", session, flags=re.M)[1:]:
                    command, _, shown = run.partition("\n")
                    with self.subTest(command):
                        done = self.run_program(*shlex.split(command)[1:], cwd=ROOT)
                        self.assertEqual(done.stdout, shown)
                    runs += 1
        self.assertGreater(runs, 0)
