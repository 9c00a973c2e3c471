"""convert."""
import yaml

from harness import HEADER, ProgramTest, counter, metric, metrics

XML = """# a comment with <metric name=NO>
<gfx9_expr>
  <metric name="HITS" expr=sum(TCC_HIT,32) descr="More > less, "quoted""></metric>
  <metric name=PER_CU expr=SQ_WAVES / CU_NUM * TCC_HIT[3] descr=d></metric>
  <metric name="TIMED" expr=HITS/KERNEL_DURATION></metric>
  <metric name="USER" expr=TIMED*2></metric>
</gfx9_expr>
<gfx90a base="gfx9_expr"><metric name="RAW" block=SQ event=226/></gfx90a>
"""

METRICS = metrics(metric("half", "SQ_WAVES_sum*0.5"), """\
  - name: rate
    description: 'Waves: in a nanosecond.'
    unit: '%'
    definitions:
    - architectures: [gfx90a, gfx942]
      expression: |
        SQ_WAVES_sum  // All of them.
        /duration_ns
    - {architectures: [gfx908], expression: 2*SQ_WAVES_sum/duration_ns}
  - {name: bare, definitions: [{architectures: [gfx942], expression: half+1}]}
""")


def facts_in(text):
    return {(entry["name"], architecture, definition.get("block", ""),
             str(definition.get("event", "")), definition.get("expression", ""))
            for entry in yaml.load(text, yaml.CSafeLoader)["rocprofiler-sdk"]["counters"]
            for definition in entry["definitions"] for architecture in definition["architectures"]}


class Convert(ProgramTest):
    def test_xml_that_only_includes(self):
        self.write("b.xml", '<gfx942>\n<metric name="M" expr="1+1"></metric>\n</gfx942>\n')
        done = self.run_program("convert", self.write("a.xml", '#include "b.xml"\n'), status=0)
        self.assertIn("name: M\n", done.stdout)

    def test_xml(self):
        done = self.run_program("convert", self.write("m.xml", XML), status=0)
        self.assertEqual(facts_in(done.stdout), {
            ("HITS", "gfx90a", "", "", "reduce(TCC_HIT,sum)"), ("RAW", "gfx90a", "SQ", "226", ""),
            ("PER_CU", "gfx90a", "", "", "reduce(SQ_WAVES,sum)/(simd_count/simd_per_cu)"
                                         "*select(TCC_HIT,[DIMENSION_INSTANCE=[3]])")})
        self.assertIn("'TIMED' is left out: 'KERNEL_DURATION' does not exist", done.stderr)
        self.assertIn("'USER' is left out", done.stderr)
        self.assertEqual(self.rules("-", stdin=done.stdout), [])
        self.assertIn("countercheck convert", self.run_program("m.xml", status=1).stdout)

    def test_the_number_of_xccs_does_not_make_up_for_a_clock_twice(self):
        self.write("m.xml", '<gfx942><metric name="M" '
                   'expr="100*SQ_BUSY_CU_CYCLES*XCC_NUM/CU_NUM/GRBM_COUNT"></metric></gfx942>')
        text = self.run_program("convert", "m.xml", status=0).stdout
        self.assertIn("name: M\n", text)
        self.assertEqual(self.rules("-", stdin=text), [])

    def test_there_and_back(self):
        text = HEADER + counter("A[0]", "'1 // a: #b'", "gfx90a, gfx942") + counter("'null'", "'2'")
        self.run_program("convert", "-", "--to", "6.4", "-o", "old.yaml", stdin=text, status=0)
        self.run_program("old.yaml", "--rocm", "6.4", "--strict", status=0)
        self.assertEqual(facts_in(self.run_program("convert", "old.yaml").stdout), facts_in(text))

    def test_metrics_are_kept(self):
        for text, words, summary in [
                (HEADER + counter("A", "1+1") + METRICS, [], "1 counter and 3 metrics"),
                (METRICS, [], "3 metrics"), (METRICS, ["--to", "6.4"], "3 metrics")]:
            done = self.run_program("convert", "-", "--strict", *words, stdin=text, status=0)
            self.assertEqual(yaml.safe_load(done.stdout), yaml.safe_load(text))
            self.assertIn(f"converted {summary}\n", done.stderr)
        self.run_program("-", "--rocm", "6.4", "--arch", "gfx942", stdin=done.stdout, status=0)

    def test_metrics_that_would_be_lost_stop_it(self):
        counters = HEADER + counter("A", "1+1")
        ignored = ["--ignore", "unknown-schema-version,missing-definitions"]
        for text, words, cause in [
                (METRICS, ["--to", "6.4"], "a file of its own"),
                (METRICS.replace("version: 1", "version: 2"), ignored, "cannot be read"),
                (metrics("  - name: a\n"), ignored, "faulty")]:
            done = self.run_program("convert", "-", *words, stdin=counters + text, status=1)
            self.assertEqual(done.stdout, "")
            self.assertIn(cause, done.stderr)
            done = self.run_program("convert", "-", *words, "--ignore", "not-convertible",
                                    stdin=counters + text, status=0)
            self.assertNotIn("countercheck", yaml.safe_load(done.stdout))
            self.assertIn(cause, done.stderr)

    def test_a_broken_file_gives_nothing(self):
        self.run_program("convert", "-", "-o", "out.yaml", stdin=HEADER + "  - name: A\n", status=1)
        self.assertFalse((self.folder / "out.yaml").exists())

    def test_xml_does_not_repeat_built_in_counters_and_keeps_its_own_meaning(self):
        self.write("m.xml", """<gfx90a>
            <metric name="TCC_HIT_sum" expr="sum(TCC_HIT,32)" descr="Same."></metric>
            <metric name="FETCH_SIZE" expr="TCC_HIT_sum*2" descr="A\u2028B"></metric>
            <metric name="MINE" expr="FETCH_SIZE+1" descr="Mine."></metric></gfx90a>""")
        text = self.run_program("convert", "m.xml", status=0).stdout
        self.assertEqual([(one["name"], one["description"], one["definitions"][0]["expression"])
                          for one in yaml.safe_load(text)["rocprofiler-sdk"]["counters"]],
                         [("FETCH_SIZE_xml", "A\u2028B", "TCC_HIT_sum*2"),
                          ("MINE", "Mine.", "FETCH_SIZE_xml+1")])
        self.assertEqual(self.rules("-", stdin=text), [])
