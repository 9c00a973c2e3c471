"""The examples in the docs are true."""
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap

from harness import BUILD, HEADER, ROOT, ProgramTest, environment

EXAMPLE = re.compile(r"^(Bad|Good)(?:, with `(.*?)`)?:\n```(\w+)\n(.*?)^```", re.M | re.S)
SESSION = re.compile(r"^```console\n(.*?)^```", re.M | re.S)
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]
TUTORIAL = ROOT / "docs/tutorial.md"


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
        for page in set(PAGES) - {TUTORIAL}:
            for session in SESSION.findall(page.read_text()):
                for run in re.split(r"^\$ ", session, flags=re.M)[1:]:
                    command, _, shown = run.partition("\n")
                    with self.subTest(command):
                        done = self.run_program(*shlex.split(command)[1:], cwd=ROOT)
                        self.assertEqual(done.stdout, shown)
                    runs += 1
        self.assertGreater(runs, 0)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, _, anchor in re.findall(r"\]\((?!http)([\w./-]*)(#([\w-]+))?\)",
                                              re.sub(r"`.*?`", "", page.read_text())):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), (page, path))
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", heading).replace(" ", "-")
                                           for heading in headings], page)

    def test_shown_files_are_real(self):
        for page, language, path in [("docs/formulas.md", "yaml", "examples/formulas.yaml"),
                                     ("docs/library.md", "cpp", "examples/loader/loader.cpp")]:
            shown = re.search(f"```{language}\n(.*?)```", (ROOT / page).read_text(), re.S)[1]
            self.assertIn(shown, (ROOT / path).read_text())

    def test_the_worked_counters_are_right(self):
        self.assertEqual(self.rules(ROOT / "examples/formulas.yaml"), [])

    def test_the_tutorial(self):
        shutil.copytree(ROOT / "examples", self.folder, dirs_exist_ok=True)
        for name, stand_in in [("bin/rocprofv3", 'rocprofv3.py "$@"'),
                               ("app", "application.py TCC_HIT=3 TCC_MISS=1")]:
            self.write(name, f"#!/bin/sh\nexec {sys.executable} {ROOT}/tests/cli/stand_ins/"
                             f"{stand_in}\n").chmod(0o755)

        def run(command):
            path = f"{self.folder / 'bin'}:{BUILD}:{os.environ['PATH']}"
            return subprocess.run(["bash", "-ec", command], cwd=self.folder, encoding="utf-8",
                                  env=environment(PATH=path), stdout=subprocess.PIPE,
                                  stderr=subprocess.STDOUT)

        blocks = re.findall(r"^```(\w+)\n(.*?)^```", TUTORIAL.read_text(), re.M | re.S)
        for language, text in blocks:
            if language == "yaml":
                self.write("hits.yaml", text)
            elif language == "sh":
                done = run(text)
                self.assertEqual(done.returncode, 0, done.stdout)
            else:
                command, _, shown = text.removeprefix("$ ").partition("\n")
                self.assertEqual(run(command).stdout, shown)
        self.assertIn("laplacian_kernel", (self.folder / "report.html").read_text())
