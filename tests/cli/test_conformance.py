"""The reference cases, read in place."""
import subprocess
import sys
import unittest

from harness import BINARY, SHARED, needs_shared

CASE_FILES = ["basics", "profiler", "generated", "tables", "reported", "values", "events", "lists"]


@needs_shared
class Conformance(unittest.TestCase):
    def test_cases(self):
        for name in CASE_FILES:
            with self.subTest(name):
                done = subprocess.run([sys.executable, SHARED / "tools/conformance", BINARY,
                                       SHARED / f"cases/{name}.jsonl"],
                                      capture_output=True, text=True)
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
