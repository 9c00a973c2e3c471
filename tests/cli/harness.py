"""What the tests of the real program share."""
import itertools
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
FIXTURES = ROOT / "tests" / "fixtures"
SAMPLES = ROOT / "tests" / "samples"
CASES = ROOT / "tests" / "conformance" / "cases"
BUILD = Path(os.environ.get("COUNTERCHECK_BUILD", ROOT / "build")).resolve()
BINARY = BUILD / "countercheck"
HEADER = "rocprofiler-sdk:\n  counters-schema-version: 1\n  counters:\n"

needs_shared = unittest.skipUnless(SHARED.is_dir(), f"the reference files are not in {SHARED}")

# Definition files that are sound, or have one fault of structure, or one duplicate.
BASIC_FIXTURES = {Path(name).name: FIXTURES / f"{name}.yaml" for name in [
    "clean/valid", "clean/duplicate-other-architecture", "yaml-syntax/malformed",
    "missing-root/no-root", "missing-counters/no-counters", "missing-name/no-name",
    "empty-architectures/empty-architectures", "missing-event-or-expression/no-event-or-expression",
    "event-without-block/event-without-block", "block-without-event/block-without-event",
    "duplicate-counter/duplicate-same-architecture", "conflicting-duplicate/duplicate-conflict"]}


def counter(name, expression, architectures="gfx942"):
    return (f"  - name: {name}\n    description: d\n    definitions:\n"
            f"    - architectures: [{architectures}]\n      expression: {expression}\n")


def metric(name, expression, architectures="gfx942"):
    return counter(name, expression, architectures)


def metrics(*entries):
    return "countercheck:\n  version: 1\n  metrics:\n" + "".join(entries)


def with_fix(text, fix):
    """The text after the edits of a fix from the JSON output."""
    lines = text.splitlines(keepends=True)

    def offset(place):
        return sum(map(len, lines[:place["line"] - 1])) + place["column"] - 1

    for edit in sorted(fix["edits"], key=lambda edit: -offset(edit["range"]["start"])):
        start, end = offset(edit["range"]["start"]), offset(edit["range"]["end"])
        text = text[:start] + edit["text"] + text[end:]
    return text


def read_cases(name, reference=False):
    """The conformance cases that bring their own files, or else those that read reference files."""
    cases = map(json.loads, (CASES / f"{name}.jsonl").read_bytes().splitlines())
    return [case for case in cases if any("{shared}" in word for word in case["args"]) == reference]


def arguments_of(case):
    return [word.replace("{shared}", str(SHARED)) for word in case["args"]]


def environment(**changes):
    """The caller's environment without what changes a verdict. None removes a variable."""
    dropped = ("COUNTERCHECK", "ROCM", "ROCPROF", "NO_COLOR", "FORCE_COLOR", "CLICOLOR",
               "COLUMNS", "SLURM", "OMPI", "PMI", "PALS", "FLUX", "RANK", "WORLD_SIZE")
    kept = {key: value for key, value in os.environ.items() if not key.startswith(dropped)}
    merged = {**kept, "COUNTERCHECK_NO_DETECT": "1", **changes}
    return {key: str(value) for key, value in merged.items() if value is not None}


def shared_library():
    return next(BUILD.glob("libcountercheck.so"), None) or BUILD / "src/libcountercheck.so"


class ProgramTest(unittest.TestCase):
    """Runs the program in a folder of its own."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def assert_same_lines(self, text, expected):
        """As assertEqual, whose diff of two long texts takes minutes."""
        pairs = itertools.zip_longest(text.split("\n"), expected.split("\n"))
        for number, (line, expected_line) in enumerate(pairs, 1):
            self.assertEqual(line, expected_line, f"line {number}")

    def run_program(self, *arguments, status=None, stdin="", cwd=None, env=None):
        done = subprocess.run([BINARY, *map(str, arguments)], cwd=cwd or self.folder, input=stdin,
                              env=environment(**(env or {})), capture_output=True,
                              encoding="utf-8", timeout=120)
        self.assertGreaterEqual(done.returncode, 0, "ended by a signal")
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def run_json(self, *arguments, **options):
        return json.loads(self.run_program(*arguments, "--format", "json", **options).stdout)

    def rules(self, *arguments, **options):
        return [found["rule"] for found in self.run_json(*arguments, **options)["diagnostics"]]
