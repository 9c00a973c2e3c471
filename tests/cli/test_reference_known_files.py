"""A release's own table, which is known by its hash, gives what parsing it would."""
from harness import HEADER, ROOT, SHARED, ProgramTest, counter, needs_shared

FILES = [line.split("\t") for line in (ROOT / "data/table_files.tsv").read_text().splitlines()[2:]]
EVERY_NAME = sorted({line.split("\t")[0]
                     for line in (ROOT / "data/counters.tsv").read_text().splitlines()[3:]})


@needs_shared
class KnownFiles(ProgramTest):
    def test_every_command_agrees(self):
        self.write("a.yaml", HEADER + counter("SQ_WAVES_sum", "reduce(SQ_WAVES,sum)"))
        self.write("all.txt", "".join(f"pmc: {name}\n" for name in EVERY_NAME))
        for release, _, fingerprint in FILES:
            folder = SHARED / f"tables/rocm-{release}"
            text = next(path for path in (folder / "config.yaml", folder / "counter_defs.yaml")
                        if path.exists()).read_bytes()
            self.assertEqual(fingerprint.split(":")[0], str(len(text)))
            outputs = []
            for content, is_known in (text, True), (text + b"\n", False):
                target = ["--table", self.write("table.yaml", content), "--rocm", release]
                log = self.run_program("a.yaml", *target, "--log-level", "debug").stderr
                self.assertEqual("is known by its hash" in log, is_known, release)
                outputs.append([self.run_json(*command, *target) for command in [
                    ["a.yaml"], ["all.txt", "--arch", "gfx942,gfx1151"], ["explain", "FETCH_SIZE"],
                    ["list", "SQ_W*"]]])
            self.assertTrue(outputs[0] == outputs[1], release)
