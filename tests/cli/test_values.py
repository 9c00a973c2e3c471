"""eval --values, and event."""
import json

from harness import ProgramTest

GRID = {"dims": {"DIMENSION_INSTANCE": 3, "DIMENSION_XCC": 2}, "values": [1, 2, 3, 4, 5, 6]}
TURNED = {"dims": {"DIMENSION_XCC": 2, "DIMENSION_INSTANCE": 3}, "values": [1, 3, 5, 2, 4, 6]}


class Values(ProgramTest):
    def evaluate(self, formula, inputs, *options, status=0):
        path = self.write("values.json", json.dumps({"inputs": inputs}))
        return self.run_json("eval", "--expression", formula, "--values", path, *options,
                             status=status)

    def test_axes_keep_their_order_and_pair_by_coordinates(self):
        result = self.evaluate("A+B", {"A": GRID, "B": TURNED})
        self.assertEqual(list(result["dims"]), list(GRID["dims"]))
        self.assertEqual(result["values"], [2, 4, 6, 8, 10, 12])
        self.assertEqual(self.evaluate("reduce(A,max,[DIMENSION_XCC])", {"A": GRID})["values"],
                         [2, 4, 6])

    def test_a_table_supplies_formulas_and_a_gpu_constants(self):
        inputs = {"TCC_EA0_WRREQ": GRID, "TCC_EA0_WRREQ_64B_sum": 11}
        result = self.evaluate("1024*WRITE_SIZE/CU_NUM", inputs, "--gpu", "MI308X")
        self.assertEqual(result["values"], [(10 * 32 + 11 * 64) / 80])
        vague = self.evaluate("1*CU_NUM", {}, "--arch", "gfx942", status=1)
        self.assertIn("pass --gpu", vague["diagnostics"][0]["message"])

    def test_a_formula_with_errors_is_refused(self):
        for formula in "1-A", "A*0.5", "NOPE+1", "select(A,[DIMENSION_XCC=[2]])":
            self.assertNotIn("values", self.evaluate(formula, {"A": GRID}, status=1))

    def test_overflow_is_refused(self):
        self.assertNotIn("values", self.evaluate("H*H", {"H": 1e308}, status=1))

    def test_bad_files(self):
        for text, cause in [("{", "parse error at line 1"), ("[]", "must be an object"),
                            ('{"inputs": {"A": {"values": [1, 2]}}}', "has 2 values"),
                            ('{"inputs": {"A": {"values": ["1"]}}}', "string in place"),
                            ('{"inputs": {"A": {"dims": {"XCC": 1}, "values": [1]}}}',
                             "did you mean 'DIMENSION_XCC'")]:
            done = self.run_program("eval", "--expression", "A", "--values",
                                    self.write("v.json", text), status=2)
            self.assertIn(cause, done.stderr)


class Events(ProgramTest):
    def test_the_engine_that_left_mi300a(self):
        name = "rocp_sdk:::SQ_BUSY_CYCLES:DIMENSION_INSTANCE=0:DIMENSION_SHADER_ENGINE=4:device=0"
        self.run_program("event", name, "--gpu", "MI300A", "--rocm", "6.4", status=0)
        done = self.run_program("event", name, "--gpu", "MI300A", "--rocm", "7.0", status=1)
        self.assertIn("write DIMENSION_XCC=1:DIMENSION_SHADER_ENGINE=0", done.stdout)

    def test_a_mistyped_prefix_is_not_skipped(self):
        report = self.run_json("event", "rocp_sdk::SQ_WAVES", "rocp_sdk:::A rocp_sdk:::B", status=1)
        self.assertEqual([event["status"] for event in report["events"]], ["malformed"] * 2)

    def test_a_list_fills_the_slots_of_each_device(self):
        def rules(*names):
            return self.rules("event", ",".join(names), "--gpu", "MI300X", status=0)

        fetch, write = "rocp_sdk:::FETCH_SIZE", "rocp_sdk:::WRITE_SIZE"
        self.assertEqual(rules(fetch, write + ":device=0"), ["too-many-events"])
        self.assertEqual(rules(fetch, write + ":device=1"), [])
        self.assertEqual(rules("FETCH_SIZE", "WRITE_SIZE:device=1"), ["too-many-events"])
        self.assertEqual(rules("FETCH_SIZE:device=0", "WRITE_SIZE:device=1"), [])

    def test_a_list_of_rocprofiler_systems(self):
        report = self.run_json("event", "SQ_WAVES:device=1, TCC_HIT[3];NOPE\tSQ_WAVES:device=x",
                               "rocp_sdk:::TCC_HIT[3]", "--arch", "gfx942", status=1)
        self.assertEqual([event["status"] for event in report["events"]],
                         ["ok", "ok", "no-such-event", "malformed", "no-such-event"])
        self.assertEqual(report["diagnostics"][0]["rule"], "ignored-index")
