"""What counters mean: the glossary, the search, suggestions and errata."""
import re

from harness import HEADER, ProgramTest, counter

NODE = ("simd_count 256\nsimd_per_cu 2\narray_count 8\nsimd_arrays_per_engine 2\nnum_xcc 1\n"
        "gfx_target_version 120001\ndrm_render_minor {}\n")


class Meanings(ProgramTest):
    def counters(self, *arguments):
        return self.run_json("list", *arguments)["counters"]

    def test_every_built_in_counter_has_one(self):
        for release in "6.4", "7.2", "latest":
            counters = self.counters("--rocm", release)
            self.assertGreater(len(counters), 400)
            self.assertEqual([found["name"] for found in counters if not found["meaning"]], [])

    def test_a_unit_follows_the_architecture_and_is_never_guessed(self):
        def unit(name, architecture):
            return self.run_json("explain", name, "--arch", architecture)["counters"][0]["unit"]

        self.assertEqual(unit("TCC_HIT_sum", "gfx942"), "requests")
        self.assertEqual(unit("FETCH_SIZE", "gfx942"), "KiB")
        self.assertEqual(unit("SQ_WAVE_CYCLES", "gfx942"), "quad-cycles")
        self.assertEqual(unit("SQ_WAVE_CYCLES", "gfx1201"), "cycles")
        self.assertIsNone(unit("SQ_WAVE_CYCLES", "gfx1030"))

    def test_a_formula_of_the_users_is_not_explained_by_its_name(self):
        self.write("e.yaml", HEADER + counter("L2CacheHit", "2*SQ_WAVES_sum")
                   + counter("WORST", "reduce(TCC_MISS,max)"))
        own, worst = self.counters("L2CacheHit", "WORST", "-E", "e.yaml", "--arch", "gfx942")
        self.assertEqual((own["meaning"], own["description"]), (None, "d"))
        self.assertEqual(worst["meaning"], "L2 cache: requests that miss (most of the instances)")

    def test_search_puts_the_best_first(self):
        for words, architecture, best in [
                ("cache hit", "gfx942", "TCC_HIT_sum"), ("cache hit", "gfx1100", "L2CacheHit"),
                ("hbm", "gfx942", "FETCH_SIZE"), ("shared memory", "gfx90a", "SQ_INSTS_LDS"),
                ("warps", "gfx942", "SQ_WAVES_sum"), ("tensor cores", "gfx942", "SQ_INSTS_MFMA"),
                ("warp divergence", "gfx942", "VALUUtilization")]:
            names = [found["name"] for found in self.counters(words, "--arch", architecture)]
            self.assertIn(best, names[:3], words)
        self.assertEqual(self.counters("striped zebra"), [])

    def test_a_word_that_names_hold_is_a_pattern_unless_a_search_is_asked_for(self):
        done = self.run_program("list", "occupancy", "--arch", "gfx942")
        self.assertNotIn("SQ_LEVEL_WAVES ", done.stdout)
        self.assertIn("--search finds", done.stderr)
        self.assertIn("SQ_LEVEL_WAVES ", self.run_program("list", "occupancy", "--search").stdout)

    def test_the_name_of_a_part_brings_its_counters_first(self):
        found = self.counters("L2", "--arch", "gfx942")
        self.assertTrue(all(one["meaning"].startswith("L2 cache") for one in found[:50]))
        self.assertIn("TCC_MISS", [one["name"] for one in found[:12]])
        self.assertEqual(found[-1]["name"], "GRBM_UTCL2_BUSY")


class Suggestions(ProgramTest):
    def finding(self, name, architecture):
        return self.run_json("check", "--pmc", name, "--arch", architecture)["diagnostics"][0]

    def test_only_what_counts_the_same_is_a_fix(self):
        for name, architecture, meant in [
                ("sq_waves", "gfx942", "SQ_WAVES"), ("SQ_INST_VALU", "gfx942", "SQ_INSTS_VALU"),
                ("TCC_MISSES_sum", "gfx942", "TCC_MISS_sum"), ("FetchSze", "gfx942", "FetchSize"),
                ("TCC_EAO_RDREQ", "gfx942", "TCC_EA0_RDREQ"), ("GpuUtil", "gfx1100", "GPUBusy"),
                ("TCC_EA_ATOMIC", "gfx942", "TCC_EA0_ATOMIC"), ("TCC_HIT", "gfx1100", None),
                ("TCC_HIT_max", "gfx942", None), ("SQ_INSTS_VMEN", "gfx1201", None),
                ("TCC_EA0_RDREQ_16B", "gfx950", None), ("L1CacheHit", "gfx1100", None),
                ("TCC_BUBBLE", "gfx1250", None), ("TCP_MISS", "gfx942", None),
                ("SQ_INSTS_VALU_ADD_I32", "gfx942", None), ("TA_BUSY", "gfx942", "TA_TA_BUSY"),
                ("SQ_INSTS_VALU_MAD_F32", "gfx942", None),
                ("SQ_INSTS_VALU_MFMA_TF32", "gfx942", None),
                ("SQ_INSTS_VALU_ADD_FP32", "gfx942", "SQ_INSTS_VALU_ADD_F32"),
                ("LdsBankConflicts", "gfx942", "LdsBankConflict"),
                ("SQ_VALU_INSTS", "gfx942", "SQ_INSTS_VALU")]:
            fix = self.finding(name, architecture)["fix"]
            self.assertEqual(fix and fix["edits"][0]["text"], meant, name)

    def test_a_rename_that_is_wrong_on_another_architecture_of_the_definition_is_no_fix(self):
        self.write("e.yaml", HEADER + counter("T", "TCC_EA0_RDREQ_128B_sum*128", "gfx942, gfx950"))
        [found] = self.run_json("e.yaml")["diagnostics"]
        self.assertIsNone(found["fix"])
        self.assertIn("separate definition for gfx942", found["help"])

    def test_every_formula_that_is_offered_is_valid(self):
        names = sorted({found["name"] for found in self.run_json("list")["counters"]})
        for architecture in "gfx90a", "gfx942", "gfx1100", "gfx1201":
            offered = ""
            for first in range(0, len(names), 300):
                found = self.run_json("check", "--pmc", *names[first:first + 300],
                                      "--arch", architecture)["diagnostics"]
                offered += "".join(counter(one["counter"], match[1], architecture) for one in found
                                   if (match := re.search("define it yourself, as (.*)",
                                                          one["help"])))
            self.assertGreater(offered.count("name:"), 5)
            self.run_program(self.write("e.yaml", HEADER + offered), status=0)


class Errata(ProgramTest):
    def findings(self, *arguments):
        return [(found["rule"], found["severity"])
                for found in self.run_json(*arguments)["diagnostics"]]

    def test_each_right_definition_is_free_of_the_fault(self):
        for name, architecture in [("FETCH_SIZE", "gfx950"), ("FetchSize", "gfx1201"),
                                   ("BANDWIDTH_EA", "gfx950"), ("BANDWIDTH_EA", "gfx942")]:
            target = ["--arch", architecture, "--rocm", "7.2", "--ignore", "may-read-zero"]
            [found] = self.run_json("check", "--pmc", name, *target)["diagnostics"]
            self.assertEqual(found["rule"], "known-wrong-counter")
            formula = found["help"].rpartition(" as ")[2]
            self.write("e.yaml", HEADER + counter("RIGHT", formula, architecture))
            self.assertEqual(self.findings("e.yaml", *target), [])
            mended = re.search(r"use ROCm (\S+)", found["help"])[1]
            self.assertEqual(self.findings("check", "--pmc", name, *target[:2], *target[4:],
                                           "--rocm", mended), [])

    def test_a_table_with_the_mend_is_not_blamed(self):
        table = self.write("t.yaml", HEADER + counter("FETCH_SIZE", "simd_count", "gfx950"))
        self.assertEqual(self.findings("check", "--pmc", "FETCH_SIZE", "--table", table,
                                       "--arch", "gfx950", "--rocm", "7.2"), [])

    def test_a_list_rests_on_it_through_a_definition_and_is_told_once(self):
        self.write("e.yaml", HEADER + counter("MINE", "FETCH_SIZE+FetchSize", "gfx950"))
        for command in ["check", "--pmc"], ["plan"]:
            self.assertEqual(self.findings(*command, "MINE", "-E", "e.yaml", "--arch", "gfx950",
                                           "--rocm", "7.2"), [("known-wrong-counter", "warning")])

    def test_a_ratio_of_halved_counts_is_right(self):
        target = ["--arch", "gfx1151", "--rocm", "7.2"]
        self.assertEqual(self.findings("check", "--pmc", "L2CacheHit", *target), [])
        for formula, count in ("GL2C_HIT_sum/GL2C_MISS_sum", 0), ("GL2C_HIT_sum/Wavefronts", 1):
            self.write("e.yaml", HEADER + counter("T", formula, "gfx1151"))
            self.assertEqual(len(self.findings("e.yaml", *target)), count, formula)

    def test_explain_shows_the_unconfirmed_ones_too(self):
        [erratum] = self.run_json("explain", "MemUnitStalled")["counters"][0]["errata"]
        self.assertIn("not confirmed", erratum["certainty"])
        self.assertEqual(self.findings("check", "--pmc", "MemUnitStalled", "--arch", "gfx942"), [])

    def test_the_power_level_is_read_and_left_alone(self):
        topology = self.folder / "class/kfd/kfd/topology"
        self.write(topology / "nodes/0/properties", NODE.format(129))
        check = ["check", "--pmc", "SQ_WAVES", "SQ_INSTS_VALU", "GL2C_HIT", "--gpu", topology]
        self.assertEqual(self.findings(*check), [("may-read-zero", "note")])
        path = "class/drm/renderD129/device/power_dpm_force_performance_level"
        level = self.write(path, "auto\n")
        self.assertEqual(self.findings(*check), [("may-read-zero", "warning")])
        done = self.run_program("run", "--dry-run", *check[1:], "--", "app",
                                env={"TMPDIR": self.folder})
        self.assertEqual(done.stderr.count("'auto'"), 1)
        self.assertEqual(level.read_text(), "auto\n")
        self.write(path, "profile_standard\n")
        self.assertEqual(self.findings(*check), [])
