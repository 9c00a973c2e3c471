"""Metrics: their checks, the standard ones, and plans for them."""
import json

import jsonschema
import yaml

from harness import HEADER, ROOT, ProgramTest, counter, metric, metrics

STANDARD = ROOT / "data/metrics.yaml"
RELEASES = ["6.4", "7.0", "7.1", "7.2", "7.11", "7.12", "7.13", "7.14", "10.0", "latest"]


class Checks(ProgramTest):
    def findings(self, text, *options):
        return self.run_json(self.write("m.yaml", text), "--gpu", "MI300X", *options)["diagnostics"]

    def test_the_traps_of_the_profiler_do_not_hold(self):
        for formula in ["0.5*SQ_WAVES_sum/1e9", "1-TCC_MISS_sum/TCC_REQ_sum", "FetchSize",
                        "(FETCH_SIZE+WRITE_SIZE)/duration_ns", "SQ_WAVES_sum/num_xcc",
                        "|\n        flops // All types.\n        / grid_size"]:
            self.assertEqual(self.findings(metrics(metric("m", formula))), [], formula)

    def test_other_faults_are_found_and_blame_no_profiler(self):
        for formula, rule in [("flop_rat*2", "unknown-counter"), ("2*m", "cyclic-definition"),
                              ("SQ_WAVES*TCC_HIT", "dimension-mismatch"), ("1 2", "dropped-text"),
                              ("reduce(SQ_WAVES,total)", "unknown-reduction"),
                              ("(1", "expression-syntax"), ("1/0", "division-by-zero"),
                              ("reduce(GRBM_COUNT,sum)/duration_ns", "summed-clock")]:
            [found] = self.findings(metrics(metric("m", formula)))
            self.assertEqual((found["rule"], found["range"]["start"]["line"]), (rule, 8), formula)
            self.assertNotIn("profiler", found["message"])

    def test_faults_of_structure(self):
        sound = metrics(metric("m", "1"))
        for old, new, rule in [("version: 1", "version: 2", "unknown-schema-version"),
                               ("metrics:", "metric:", "missing-counters"),
                               ("name: m", "name: my-rate", "invalid-name"),
                               ("description", "units", "unknown-key"),
                               ("[gfx942]", "[]", "empty-architectures"),
                               ("expression", "event", "missing-event-or-expression")]:
            self.assertEqual([found["rule"] for found in self.findings(sound.replace(old, new))],
                             [rule], new)

    def test_a_users_name_outranks_a_standard_one_but_not_a_counter(self):
        self.assertEqual(self.findings(metrics(metric("waves", "7"))), [])
        [found] = self.run_json("explain", "waves", "-E", "m.yaml")["counters"]
        self.assertEqual((found["kind"], found["expanded"]), ("metric", "7"))
        [found] = self.findings(metrics(metric("FETCH_SIZE", "7")), "--rocm", "7.0")
        self.assertEqual((found["rule"], found["severity"]), ("conflicting-duplicate", "warning"))

    def test_a_faulty_metric_blocks_only_those_who_ask_for_it(self):
        self.write("m.yaml", HEADER + counter("A", "2*SQ_WAVES_sum") + metrics(metric("m", "NOPE")))
        self.run_program("plan", "A", "-E", "m.yaml", "--gpu", "MI300X", status=0)
        self.run_program("plan", "m", "-E", "m.yaml", "--gpu", "MI300X", status=1)

    def test_a_folder_finds_a_file_of_metrics_and_the_schema_takes_it(self):
        self.write("m.yaml", metrics(metric("m", "NOPE")))
        self.assertEqual(self.rules("."), ["unknown-counter"])
        schema = json.loads((ROOT / "schemas/definitions.schema.json").read_text())
        jsonschema.validate(yaml.safe_load(STANDARD.read_text()), schema)
        with self.assertRaises(jsonschema.ValidationError):
            jsonschema.validate({"countercheck": {"metrics": [{"name": "m"}]}}, schema)

    def test_no_event_is_a_metric(self):
        self.run_program("event", "rocp_sdk:::waves", "--gpu", "MI300X", status=1)


class Standard(ProgramTest):
    def test_each_is_sound_on_every_gpu_and_can_be_planned_on_every_release_that_lists_it(self):
        self.assertEqual(set(self.rules(STANDARD, "--rocm", "latest", "--strict", status=0)),
                         {"may-read-zero"})
        planned = 0
        for release in RELEASES:
            listed = self.run_json("list", "--kind", "metric", "--rocm", release)["metrics"]
            for gpu in self.run_json("list", "--gpus")["gpus"]:
                names = [one["name"] for one in listed
                         if gpu["architecture"] in one["architectures"]]
                if names:
                    self.run_program("plan", *names, "--gpu", gpu["name"], "--rocm", release,
                                     status=0)
                planned += len(names)
        self.assertGreater(planned, 3000)

    def test_a_target_that_cannot_give_one_says_which_input_is_missing(self):
        for words, cause in [(["flops", "--arch", "gfx1100"], "SQ_INSTS_VALU_ADD_F16"),
                             (["l1_hit_rate", "--arch", "gfx1201", "--rocm", "7.0"],
                              "'TCP_REQ', which gfx1201 has only in ROCm 7.1 and later")]:
            for command in "plan", "explain":
                self.assertIn(cause, self.run_program(command, *words, status=1).stdout)

    def test_a_set_is_what_the_target_has_of_it(self):
        self.run_program("plan", "@roofline", "--gpu", "RX 7900 XTX", status=0)
        self.assertIn("the sets are", self.run_program("plan", "@x", "--gpu", "MI210").stderr)
        self.assertIn("no -E file", self.run_program("plan", "@extra", "--gpu", "MI210").stderr)


class Plans(ProgramTest):
    def passes(self, *arguments):
        report = self.run_json("plan", *arguments, "--gpu", "MI300X", status=0)
        return [set(one["counters"]) for one in report["passes"]]

    def test_hits_stay_with_misses_where_that_is_free(self):
        passes = self.passes("FETCH_SIZE", "WRITE_SIZE", "TCC_HIT_sum", "TCC_MISS_sum")
        self.assertEqual(passes, [{"FETCH_SIZE"}, {"WRITE_SIZE", "TCC_HIT_sum", "TCC_MISS_sum"}])

    def test_a_line_is_parted_only_to_save_a_pass_and_a_ratio_never(self):
        others = "pmc: TCC_REQ TCC_READ TCC_WRITE\npmc: FETCH_SIZE\n"
        self.write("l.txt", others + "pmc: TCC_HIT_sum TCC_MISS_sum\n")
        self.assertEqual(len(self.passes("-i", "l.txt")), 2)
        self.write("m.yaml", HEADER + counter("THREE", "TCC_REQ_sum+TCC_READ_sum+TCC_WRITE_sum"))
        passes = self.passes("THREE", "FETCH_SIZE", "l2_hit_rate", "-E", "m.yaml")
        self.assertEqual(passes, [{"THREE"}, {"FETCH_SIZE"}, {"TCC_HIT_sum", "TCC_MISS_sum"}])

    def test_the_number_of_passes_for_a_script(self):
        done = self.run_program("plan", "memory_bandwidth", "--count", "--gpu", "MI300X", status=0)
        self.assertEqual(done.stdout, "2\n")

    def test_a_part_that_the_profiler_would_get_wrong_is_refused(self):
        self.write("m.yaml", metrics(metric("worst", "reduce(1-TCC_MISS/TCC_REQ,min)")))
        done = self.run_program("plan", "worst", "-E", "m.yaml", "--gpu", "MI300X", status=1)
        self.assertIn("reduce(TCC_MISS/TCC_REQ*(0-1)+1,min)", done.stdout)
