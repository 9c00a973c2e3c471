"""explain, list and diff."""
from harness import HEADER, ProgramTest, counter


class Explain(ProgramTest):
    def test_built_in_counter(self):
        found = self.run_json("explain", "FETCH_SIZE", "--arch", "gfx942", "--used-by",
                              status=0)["counters"][0]
        self.assertEqual([(e["name"], e["block"], e["event"]) for e in found["events"]],
                         [("TCC_EA0_RDREQ", "TCC", 38), ("TCC_EA0_RDREQ_32B", "TCC", 39),
                          ("TCC_BUBBLE", "TCC", 56)])
        self.assertEqual(found["slots"], {"TCC": {"used": 3, "limit": 4}})
        self.assertEqual(found["used_by"], ["FetchSize"])

    def test_expression_over_an_extra_counter(self):
        self.write("extra.yaml", HEADER + counter("MINE", "TCC_HIT/CU_NUM"))
        found = self.run_json("explain", "2*MINE", "-E", "extra.yaml", "--gpu", "MI300A",
                              status=0)["counters"][0]
        self.assertEqual(found["expanded"], "2*(TCC_HIT/(simd_count/simd_per_cu))")
        self.assertEqual(found["constants"], {"simd_count": 912, "simd_per_cu": 4})
        self.assertEqual(found["dimensions"], {"DIMENSION_XCC": 6, "DIMENSION_INSTANCE": 16})
        self.assertIn("Description:   d\n",
                      self.run_program("explain", "MINE", "-E", "extra.yaml").stdout)

    def test_faults(self):
        self.assertIn("did you mean 'FETCH_SIZE'?",
                      self.run_program("explain", "FETCH_SZE", status=1).stdout)
        self.assertEqual(self.rules("explain", "1/SQ_WAVES", status=1), ["swapped-operands"])


class ListAndDiff(ProgramTest):
    def names(self, *arguments):
        return [c["name"] for c in self.run_json("list", *arguments)["counters"]]

    def test_list(self):
        self.assertEqual(self.names("tcc_hit", "--arch", "gfx942"), ["TCC_HIT", "TCC_HIT_sum"])
        self.assertEqual(self.names("*_SIZE", "--block", "TCC", "--kind", "derived", "--gpu",
                                    "MI300X"), ["FETCH_SIZE", "WRITE_SIZE"])
        blocks = self.run_json("list", "--blocks", "TCC", "--gpu", "MI300X:DPX")["blocks"]
        self.assertEqual(blocks[0]["dimensions"], {"DIMENSION_XCC": 4, "DIMENSION_INSTANCE": 16})
        self.assertIn("SPX TPX CPX", self.run_program("list", "--gpus", "MI300A").stdout)

    def test_diff_of_releases(self):
        changes = self.run_json("diff", "6.4", "7.0", "--gpu", "MI300A")["changes"][0]
        self.assertEqual(changes["added"],
                         ["LDSBankConflict", "LdsBankConflict", "SerializedAtomicRatio"])
        engines = [[block[side]["DIMENSION_SHADER_ENGINE"] for side in ("from", "to")]
                   for block in changes["dimensions"] if block["block"] == "SQ"]
        self.assertEqual(engines, [[24, 4]])

    def test_diff_of_architectures(self):
        changes = self.run_json("diff", "gfx90a", "gfx942")["changes"][0]
        self.assertIn({"from": "TCC_EA_RDREQ_sum", "to": "TCC_EA0_RDREQ_sum"}, changes["renamed"])
        self.assertIn("L2CacheHit", changes["removed"])
        self.assertIn("FETCH_SIZE", [counter["name"] for counter in changes["redefined"]])
        self.run_program("diff", "gfx90a", "7.0", status=2)

    def test_diff_of_tables_says_each_change_once_with_what_it_affects(self):
        def table(name, formula, description):
            text = (counter("BASE", formula, "gfx90a, gfx942").replace(": d\n", description)
                    + counter("USER", "2*BASE", "gfx90a, gfx942") + counter("OTHER", "3"))
            return self.write(name, HEADER + text)

        sides = table("old.yaml", "1+1", ": Old.\n"), table("new.yaml", "1+2", ": New.\n")
        text = self.run_program("diff", *sides, status=0).stdout
        self.assertEqual(text.count("1+2  [gfx90a gfx942]"), 1)
        change = self.run_json("diff", *sides)["changes"][0]
        self.assertEqual(change["affected"], [{"name": "USER", "through": "BASE"}])
        self.assertEqual(change["descriptions"], [{"name": "BASE", "from": "Old.", "to": "New."}])

    def test_coverage_finds_gaps_only_among_siblings(self):
        self.write("t.yaml", HEADER + counter("ALL", "1", "gfx908, gfx90a, gfx1100, gfx1101")
                   + counter("SOME", "1", "gfx90a, gfx1100"))
        self.assertEqual(self.run_json("list", "--coverage", "--table", "t.yaml")["coverage"][1],
                         {"name": "SOME", "architectures": ["gfx90a", "gfx1100"],
                          "gaps": ["gfx1101"]})

    def test_explain_of_a_rule_is_its_page(self):
        self.assertEqual(self.run_program("explain", "unknown-counter", status=0).stdout,
                         self.run_program("rule", "unknown-counter").stdout)
