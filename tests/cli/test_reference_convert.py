"""convert, on other people's files."""
from harness import SHARED, ProgramTest, needs_shared
from test_convert import facts_in


@needs_shared
class Convert(ProgramTest):
    def test_amds_old_table_keeps_its_facts(self):
        text = self.run_program("convert", SHARED / "tables/rocm-6.4/counter_defs.yaml").stdout
        rows = (SHARED / "tables/rocm-6.4/facts.tsv").read_text().splitlines()[1:]
        self.assertEqual(facts_in(text), {tuple(row.split("\t")) for row in rows})
        self.run_program("-", stdin=text, status=0)

    def test_files_from_the_field(self):
        folder = SHARED / "field/definitions"
        xml, name_keyed = list(folder.glob("*.xml")), list(folder.glob("*-old-*"))
        self.assertTrue(xml)
        self.assertTrue(name_keyed)
        for path in [*xml, *name_keyed, folder / "olcf-fragment.yaml"]:
            with self.subTest(path.name):
                self.run_program("convert", path, "-o", "out.yaml", status=0)
                self.run_program("out.yaml", status=0)
                if path in xml:
                    self.assertNotIn("duplicate", " ".join(self.rules("out.yaml")))
