"""One file in several roles: named, given with -E, or as a table, under several configurations."""
from harness import HEADER, ProgramTest, counter

WAVES = ("  - name: SQ_WAVES\n    description: d\n    definitions:\n"
         "    - {architectures: [gfx942], block: SQ, event: 4}\n")
TABLE = HEADER + WAVES + counter("A", "2*SQ_WAVES")


class Projects(ProgramTest):
    def findings(self, *arguments, **options):
        return [(found["file"], found["rule"], found["severity"])
                for found in self.run_json(*arguments, **options)["diagnostics"]]

    def assert_fix_leaves(self, path, *arguments):
        before = path.read_text()
        self.assertNotIn("--fix mends", self.run_program(*arguments, status=0).stdout)
        self.run_program(*arguments, "--fix", status=0)
        self.assertEqual(path.read_text(), before)

    def test_a_table_is_no_duplicate_of_itself(self):
        self.write(".countercheck.yaml", "table: t.yaml\n")
        table = self.write("t.yaml", TABLE + counter("A", "3*SQ_WAVES"))
        self.assertEqual(self.rules("."), ["conflicting-duplicate"])
        self.assert_fix_leaves(table, ".")
        self.write("t.yaml", TABLE + counter("B", "2*(A"))
        self.assertEqual(self.rules(".", status=1), ["expression-syntax"])

    def test_a_fix_of_the_table_counts_for_the_other_files_at_once(self):
        self.write(".countercheck.yaml", "table: t.yaml\n")
        self.write("t.yaml", HEADER + WAVES + counter("A", "SQ_WAVES*0.5"))
        extra = self.write("e.yaml", HEADER + counter("A", "SQ_WAVES/2") + counter("B", "3*A"))
        self.assertEqual(self.rules(".", "--fix", status=0), [])
        self.assertEqual(extra.read_text(), HEADER + counter("B", "3*A"))
