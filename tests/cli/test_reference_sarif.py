"""SARIF output, against the standard's schema."""
import json

import jsonschema

from harness import BASIC_FIXTURES, HEADER, ROOT, SHARED, ProgramTest, counter, needs_shared


@needs_shared
class Sarif(ProgramTest):
    def test_sarif_follows_its_schema(self):
        odd = self.write("a b#é.yaml", HEADER + counter("A", "0.5"))
        done = self.run_program(odd.name, *BASIC_FIXTURES.values(), ROOT / "examples/traps.yaml",
                                "--format", "sarif", status=1)
        schema = json.loads((SHARED / "craft/sarif-schema-2.1.0.json").read_text())
        jsonschema.validate(json.loads(done.stdout), schema)
