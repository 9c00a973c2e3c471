"""The C API gives the program's diagnostics on the conformance cases."""
from c_library import LibraryTest
from harness import read_cases


class SameDiagnostics(LibraryTest):
    def test_basics(self):
        self.assert_same_diagnostics(read_cases("basics"))

    def test_profiler(self):
        self.assert_same_diagnostics(read_cases("profiler"))
