"""The C API gives the program's diagnostics on other people's files."""
from c_library import LibraryTest
from harness import needs_shared, read_cases


@needs_shared
class SameDiagnostics(LibraryTest):
    def test_basics(self):
        self.assert_same_diagnostics(read_cases("basics", reference=True))
