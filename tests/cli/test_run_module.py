"""The launcher of the test modules tells a pass from a skip and from a failure."""
import subprocess
import sys

from harness import ROOT, ProgramTest

LAUNCHER = ROOT / "tests/run_module.py"
PASSES = "    def test_a(self): self.assertEqual(1, 1)\n"
FAILS = "    def test_b(self): self.assertEqual(1, 2)\n"
SKIPS = "    def test_c(self): self.skipTest('absent')\n"
CLASS_SKIPS = "    @classmethod\n    def setUpClass(cls): raise unittest.SkipTest('absent')\n"
EXPECTED_TO_FAIL = "    @unittest.expectedFailure\n"


class RunModule(ProgramTest):
    def test_exit_status(self):
        for body, status in [(PASSES, 0), (PASSES + SKIPS, 0), (EXPECTED_TO_FAIL + FAILS, 0),
                             (SKIPS, 77), (CLASS_SKIPS + PASSES, 77),
                             (PASSES + FAILS, 1), (SKIPS + FAILS, 1),
                             (EXPECTED_TO_FAIL + PASSES, 1), ("    pass\n", 1),
                             ("    import no_such_module\n", 1)]:
            with self.subTest(body):
                self.write("sample.py",
                           f"import unittest\nclass Sample(unittest.TestCase):\n{body}")
                done = subprocess.run([sys.executable, "-B", LAUNCHER, "sample"],
                                      cwd=self.folder, capture_output=True, text=True)
                self.assertEqual(done.returncode, status, done.stderr)
