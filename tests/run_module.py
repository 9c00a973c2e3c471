"""Runs one test module of the working folder: run_module.py MODULE.

The exit status is 77 if every test was skipped, so that ctest can show that, and 1 if a test
failed or there is none.
"""
import sys
import unittest
from pathlib import Path

SKIPPED = 77


class Result(unittest.TextTestResult):
    """Counts the tests that ran to a verdict. testsRun does not: a skip may count, or not."""

    verdicts = 0

    def addSuccess(self, test):
        super().addSuccess(test)
        self.verdicts += 1

    def addExpectedFailure(self, test, err):
        super().addExpectedFailure(test, err)
        self.verdicts += 1


def run(module):
    sys.path[:0] = [str(Path.cwd()), str(Path(__file__).resolve().parent / "cli")]
    tests = unittest.defaultTestLoader.loadTestsFromName(module)
    result = unittest.TextTestRunner(verbosity=2, resultclass=Result).run(tests)
    if not result.wasSuccessful():
        return 1
    if result.verdicts:
        return 0
    if result.skipped:
        return SKIPPED
    print(f"{module} has no test", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(run(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
