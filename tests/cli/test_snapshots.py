"""The program's text is that of the .expected files. tests/fixtures/README.md has the layout."""
import os
import re
import shlex
import shutil
import subprocess

from harness import BINARY, BUILD, FIXTURES, ProgramTest, environment

UPDATE = os.environ.get("COUNTERCHECK_UPDATE_SNAPSHOTS") == "1"
OTHER_FOLDERS = ("clean", "commands")
FOLDERS = sorted(path for path in FIXTURES.iterdir() if path.is_dir())


def commands_in(script):
    lines = script.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def cases_in(folder):
    """Each case's .expected file and its commands."""
    cases = [(script.with_suffix(".expected"), commands_in(script))
             for script in folder.glob("*.cmd")]
    named = {word for _, commands in cases for line in commands for word in shlex.split(line)}
    for path in folder.iterdir():
        is_input = path.is_file() and path.suffix not in (".cmd", ".expected")
        if is_input and path.name not in named:
            cases.append((path.with_suffix(".expected"), [f"countercheck {path.name}"]))
    return sorted(cases)


class Snapshots(ProgramTest):
    def transcript_of(self, command, folder):
        done = subprocess.run(command, shell=True, cwd=folder, stdin=subprocess.DEVNULL,
                              env=environment(PATH=f"{BUILD}:{os.environ['PATH']}"),
                              capture_output=True, timeout=120)
        errors = b"[stderr]\n" + done.stderr if done.stderr else b""
        output = (done.stdout + errors).decode()
        self.assertIn(done.returncode, (0, 1, 2), f"{command} crashed, or did not start:\n{output}")
        return f"$ {command}\n{output}[exit {done.returncode}]\n"

    def compare(self, expected, commands):
        self.assertTrue(commands, "the case has no command")
        copy = self.folder / expected.parent.name / expected.stem
        shutil.copytree(expected.parent, copy)
        transcript = "\n".join(self.transcript_of(command, copy) for command in commands)
        if UPDATE:
            expected.write_bytes(transcript.encode())
        self.assertTrue(expected.exists(), "no snapshot: './dev test --update' writes it")
        self.assertEqual(expected.read_bytes().decode(), transcript,
                         "if the change is meant, run './dev test --update'")

    def test_each_case_prints_its_snapshot(self):
        self.assertTrue(BINARY.is_file(), "the shell would find another countercheck, or none")
        for folder in FOLDERS:
            for expected, commands in cases_in(folder):
                with self.subTest(f"{folder.name}/{expected.name}"):
                    self.compare(expected, commands)

    def test_each_snapshot_has_one_case(self):
        wanted = [expected for folder in FOLDERS for expected, _ in cases_in(folder)]
        self.assertEqual([path for path in wanted if wanted.count(path) > 1], [])
        orphans = sorted(set(FIXTURES.rglob("*.expected")) - set(wanted))
        self.assertEqual(orphans, [], "remove these, or restore their inputs")

    def test_every_rule_has_a_folder_that_shows_it(self):
        rules = [rule["id"] for rule in self.run_json("list", "--rules")["rules"]]
        self.assertCountEqual([folder.name for folder in FOLDERS], [*rules, *OTHER_FOLDERS])
        for rule in rules:
            with self.subTest(rule):
                shown = "".join(path.read_text(encoding="utf-8")
                                for path in (FIXTURES / rule).glob("*.expected"))
                finding = rf": (error|warning|note): .* \[{rule}\]$"
                self.assertTrue(re.search(finding, shown, re.M), "no snapshot shows the rule")
