"""Checking and planning counter lists."""
import itertools
import json
import random

import yaml

from harness import CASES, HEADER, ProgramTest, counter

TARGET = ["--arch", "gfx942", "--rocm", "7.0"]


class Lists(ProgramTest):
    def check(self, name, text, *options):
        return self.rules(self.write(name, text), *TARGET, *options)

    def test_an_overfull_block_names_its_takers(self):
        path = self.write("a.txt", "pmc: FETCH_SIZE WRITE_SIZE\n")
        shown = self.run_program(path, *TARGET, status=1).stdout
        self.assertIn("needs 5 slots of TCC, which has 4 on gfx942", shown)
        self.assertIn("FETCH_SIZE (3) and WRITE_SIZE (2)", shown)
        self.assertEqual(self.check("a.txt", "pmc: FETCH_SIZE:device=0 WRITE_SIZE:device=1"), [])

    def test_habits(self):
        for name, text, rules in [
                ("a.txt", "\ufeffpmc:SQ_WAVES,\tGRBM_COUNT # x\r\n", []),
                ("a.txt", "pmc: SQ_WAVES \\\n  GRBM_COUNT\n", ["ignored-line"]),
                ("a.txt", "# pmc: X\npmc: SQ_WAVES\n", ["empty-pass"]),
                ("a.txt", "pmc: TCC_HIT[0]", ["unknown-counter"]),
                ("a.txt", "pmc: MeanOccupancyPerCU SQ_LEVEL_WAVES", ["mixed-accumulation"]),
                ("a.txt", "pmc: NOPE # countercheck: ignore[unknown-counter]", []),
                ("a.list", "pmc: SQ_WAVES", ["wrong-format"]),
                ("a.yaml", "jobs:\n- pmc: [ON, [SQ_WAVES]]", ["wrong-type"] * 2),
                ("a.yaml", "base: &b {pmc: [NOPE]}\njobs:\n- <<: *b", ["unknown-counter"]),
                ("a.yaml", "jobs:\n- {pmc: [SQ_WAVES], extra_counters: no}", ["invalid-job"]),
                ("a.json", '{"jobs": []}', ["no-passes"])]:
            self.assertEqual(self.check(name, text), rules, text)

    def test_xml_is_no_list(self):
        path = self.write("a.xml", '<gfx9><metric name="A" expr="1"></metric></gfx9>')
        done = self.run_program("plan", "-i", path, *TARGET, status=1)
        self.assertIn("this is XML, which rocprofv3", done.stdout + done.stderr)

    def test_a_jobs_definitions_are_its_own(self):
        self.write("extra.yaml", HEADER + counter("MINE", "1+1"))
        jobs = "jobs:\n- {pmc: [MINE], extra_counters: extra.yaml}\n- pmc: [MINE]\n"
        self.assertEqual(self.check("a.yaml", jobs), ["unknown-counter"])

    def test_fix_in_the_hooks_mode(self):
        for name, before, after in [
                ("a.txt", "pmc : SQ_WAVES\r\n", "pmc: SQ_WAVES\r\n"),
                ("a.yaml", "jobs:\n- pmc: SQ_WAVES TCC_HIT\n",
                 "jobs:\n- pmc: [SQ_WAVES, TCC_HIT]\n"),
                ("a.json", '{"jobs": [{"pmc": "SQ_WAVES"}]}', '{"jobs": [{"pmc": ["SQ_WAVES"]}]}')]:
            path = self.write(name, before)
            self.run_program(path, "--fix", "--only-counter-files", status=0)
            self.assertEqual(path.read_bytes().decode(), after)


class Plans(ProgramTest):
    def plan(self, *arguments):
        plan = self.run_json("plan", *arguments, "-o", "plan.json", status=0)
        self.run_program("plan.json", *arguments[arguments.index("--arch"):], status=0)
        return [one["counters"] for one in plan["passes"]], plan["lower_bound"]

    def test_other_keys_are_kept(self):
        options = {"output_format": ["csv"], "kernel_include_regex": "a: b", "pid": 7,
                   "stats": True}
        jobs = [{"pmc": ["FETCH_SIZE", "WRITE_SIZE"], **options}, {"kernel_trace": True}]
        self.write("in.yaml", yaml.safe_dump({"jobs": jobs}))
        for name in "out.yaml", "out.json":
            self.run_program("plan", "-i", "in.yaml", "-o", name, *TARGET, status=0)
            self.assertEqual(yaml.safe_load((self.folder / name).read_text())["jobs"],
                             [{"pmc": ["FETCH_SIZE"], **options},
                              {"pmc": ["WRITE_SIZE"], **options}, {"kernel_trace": True}])
        self.run_program("plan", "-i", "in.yaml", "-o", "out.txt", *TARGET, status=2)

    def test_each_device_has_its_own_slots(self):
        names = ["FETCH_SIZE:device=0", "WRITE_SIZE:device=1"]
        self.assertEqual(self.plan(*names, *TARGET), ([names], 1))
        self.assertEqual(self.plan(*names, "FETCH_SIZE", *TARGET)[1], 2)

    def test_faults(self):
        self.assertEqual(self.rules("plan", "NOPE", "NO_*", *TARGET), ["unknown-counter"] * 2)
        self.assertIn("needs a target", self.run_program("plan", "SQ_WAVES", status=2).stderr)

    def test_plans_are_valid_and_equal_brute_force(self):
        chance = random.Random(6)
        events = [f"TCC_{name}" for name in "HIT MISS REQ READ WRITE ATOMIC CYCLE BUSY".split()]
        events += ["TA_TA_BUSY", "TA_TOTAL_WAVEFRONTS", "TA_FLAT_WAVEFRONTS"]
        modes = ["SQ_WAVES", "accumulate(SQ_WAVES,LOW_RES)", "accumulate(SQ_WAVES,HIGH_RES)"]

        def fits(used):
            count = [sum(event.startswith(block) for event in used) for block in ("TCC", "TA")]
            return count[0] <= 4 and count[1] <= 2 and len(used & set(modes)) <= 1

        def fewest(items):
            for passes in itertools.count(1):
                for choice in itertools.product(range(passes), repeat=len(items)):
                    if all(fits(set().union(*(i for i, c in zip(items, choice) if c == one)))
                           for one in range(passes)):
                        return passes

        for _ in range(40):
            drawn = (set(chance.sample(events + modes, chance.randint(1, 3))) for _ in range(6))
            items = [item for item in drawn if fits(item)]
            names = [f"C{i}" for i in range(len(items))]
            self.write("extra.yaml", HEADER + "".join(
                counter(name, "+".join(f"reduce({event},sum)" for event in sorted(item)))
                for name, item in zip(names, items)))
            passes, bound = self.plan(*names, *TARGET, "-E", "extra.yaml")
            self.assertEqual(sorted(sum(passes, [])), names)
            self.assertEqual((len(passes), bound), (fewest(items),) * 2, items)

    def test_reference_plans(self):
        cases = json.loads((CASES / "plans.json").read_text())
        self.assertTrue(cases)
        for case in cases:
            passes, bound = self.plan(*case["counters"], "--arch", case["arch"], "--rocm", "7.0")
            self.assertEqual(sorted(sum(passes, [])), sorted(case["counters"]))
            self.assertTrue(bound <= len(passes) <= case["best_known"], case["id"])
