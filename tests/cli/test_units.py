"""Units and scopes, the examples from real GPUs, and the trial of advice."""
import random
import re

from harness import HEADER, ROOT, ProgramTest, counter, metric, metrics, with_fix

RULES = {"mixed-units", "misscaled-share", "missing-accumulate", "wrong-request-size"}
GPUS = {"gfx90a": "MI210", "gfx942": "MI300X", "gfx950": "MI355X", "gfx1201": "RX 9070 XT"}
CLOCK = "reduce(GRBM_GUI_ACTIVE,max)"


class UnitsTest(ProgramTest):
    def findings(self, text, *options):
        found = self.run_json("-", "--rocm", "latest", *options, stdin=text)["diagnostics"]
        return [one for one in found if one["rule"] != "may-read-zero"]

    def judged(self, formula, architecture="gfx942"):
        return self.findings(HEADER + counter("T", formula, architecture),
                             "--gpu", GPUS[architecture])

    def explained(self, formula, gpu="MI300X"):
        return self.run_json("explain", formula, "--gpu", gpu)["counters"][0]

    def stock_formulas(self, architecture):
        listed = self.run_json("list", "--arch", architecture)["counters"]
        return {one["name"]: one["expression"] for one in listed
                if re.search("[-+*/]", one["expression"] or "")}


class Units(UnitsTest):
    def test_nearly_every_counter_has_one(self):
        listed = self.run_json("list", "--gpu", "MI300X")["counters"]
        self.assertGreater(sum(bool(one["unit"]) for one in listed), 0.95 * len(listed))

    def test_a_formula_has_the_unit_that_follows(self):
        for formula, unit in [
                ("FETCH_SIZE/1024", "MiB"), ("4*SQ_WAVE_CYCLES", "cycles"),
                ("128*TCP_TCC_READ_REQ_sum", "bytes"), ("128*reduce(TCC_REQ,avr)", None),
                ("512*SQ_INSTS_VALU_MFMA_MOPS_F16", "operations"),
                ("64*(2*SQ_INSTS_VALU_FMA_F32+SQ_INSTS_VALU_ADD_F32)", "operations"),
                ("MAX_WAVE_SIZE*SQ_WAVES", "threads"), ("SQ_WAVES_sum/CU_NUM", "waves"),
                ("FETCH_SIZE*1024/duration_ns", "GB/s"), (f"FETCH_SIZE/{CLOCK}", "KiB/cycle"),
                ("TCC_HIT_sum/TCC_REQ_sum*100", "percent"), ("VALUBusy/100", "ratio"),
                (f"{CLOCK}/2100", "cycles divided by 2100")]:
            with self.subTest(formula):
                found = self.explained(formula)["unit"]
                self.assertEqual(found, unit or "requests times 128")
        self.assertIsNone(self.explained("2*SQ_ACCUM_PREV")["unit"])

    def test_requests_have_their_size(self):
        for name, gpu, size in [("TCC_EA0_RDREQ_sum", "MI300X", "32, 64 or 128 bytes"),
                                ("TCP_TCC_READ_REQ", "MI210", "mostly 64 bytes"),
                                ("SQ_WAVES", "MI210", None)]:
            self.assertEqual(self.explained(name, gpu)["request_size"], size)

    def test_an_event_has_its_unit_under_any_name(self):
        text = (HEADER + "  - name: MINE\n    description: d\n    definitions:\n"
                "    - {architectures: [gfx942], block: TCC, event: 17}\n"
                + counter("T", "reduce(MINE,sum)+SQ_WAVES_sum"))
        self.assertIn("mixed-units", [one["rule"] for one in self.findings(text)])


class Rules(UnitsTest):
    def test_what_may_be_meant_is_left_alone(self):
        for formula in [
                "100*reduce(TCC_REQ,max)/TCC_REQ_sum", "100*(reduce(TCC_REQ,max)/TCC_BUSY_avr)",
                "100*reduce(SQ_ACTIVE_INST_VALU,sum)/reduce(SQ_WAVE_CYCLES,sum)",
                "reduce(SQ_BUSY_CU_CYCLES,sum)-reduce(SQ_VALU_MFMA_BUSY_CYCLES,sum)/4",
                "reduce(SQ_BUSY_CU_CYCLES,sum)-reduce(SQ_ACTIVE_INST_VALU,sum)",
                "200*reduce(SQ_INSTS_VALU_FMA_F32,sum)/reduce(SQ_INSTS_VALU,sum)",
                "reduce(SQ_INSTS,sum)/reduce(SQ_BUSY_CYCLES,avr)",
                "TCC_REQ_sum/reduce(TCC_REQ,avr)", "SE_NUM*reduce(SQ_INSTS,avr)/SQ_WAVES_sum",
                "128*reduce(TCC_EA0_RDREQ,max)/TCC_EA0_RDREQ_sum",
                "100*reduce(SQ_LDS_BANK_CONFLICT,sum)/32/"
                "(reduce(SQ_LDS_IDX_ACTIVE,sum)-reduce(SQ_LDS_BANK_CONFLICT,sum))",
                "100*OccupancyPercent/50", f"SQ_WAVES_sum-4*reduce(SQ_WAVE_CYCLES,sum)/{CLOCK}",
                "TCC_REQ_sum-reduce(TCC_REQ,avr)",
                "(VALUBusy+SALUBusy)/2", "2*VALUBusy", "32*TCC_EA0_RDREQ_32B_sum",
                "64*(TCP_TCC_WRITE_REQ_sum+TCP_TCC_ATOMIC_WITH_RET_REQ_sum)",
                "128*TCP_TCC_NC_READ_REQ_sum+128*TCP_TCC_UC_READ_REQ_sum",
                "128*(TCC_NC_REQ_sum+TCC_UC_REQ_sum)",
                "64*TCC_EA0_RDREQ_sum+64*TCC_BUBBLE_sum", "8*128*TCC_BUBBLE_sum",
                f"{CLOCK}*CU_NUM-reduce(SQ_BUSY_CU_CYCLES,sum)", "reduce(SQ_LEVEL_WAVES,sum)*2",
                f"(100*TA_TA_BUSY_sum/{CLOCK}+100*TD_TD_BUSY_sum/{CLOCK})/CU_NUM/2"]:
            self.assertEqual(self.judged(formula), [], formula)

    def test_a_step_on_the_way_is_no_fault_and_a_user_of_a_fault_is_quiet(self):
        step = HEADER + counter("A", f"100*TA_TA_BUSY_sum/{CLOCK}")
        self.assertEqual(self.findings(step + counter("B", "A/CU_NUM")), [])
        for user in "100-A", "A*1":
            [found] = self.findings(step + counter("B", user))
            self.assertEqual((found["counter"], found["fix"]), ("A", None))

    def test_a_metric_that_says_percent_is_one(self):
        entry = metric("m", "TCC_HIT_sum/TCC_REQ_sum")
        [found] = self.findings(metrics(entry.replace("description: d", "unit: percent")))
        self.assertEqual(found["help"], "write 100*TCC_HIT_sum/TCC_REQ_sum")

    def test_a_metric_has_the_unit_that_it_states(self):
        for unit, formula, advice in [
                ("GB/s", "(FETCH_SIZE+WRITE_SIZE)/duration_ns", "duration_ns*1024"),
                ("FLOP/byte", "vector_flops_fp64/FETCH_SIZE", "FETCH_SIZE/1024"),
                ("cycles", "reduce(SQ_WAVE_CYCLES,sum)/waves", "waves*4"),
                ("bytes", "TCC_EA0_RDREQ_sum", "the KiB"), ("KiB", "FETCH_SIZE", None),
                ("widgets", "FETCH_SIZE", None), ("us", "duration_ns/1000", None)]:
            entry = metric("m", formula).replace("description: d", "unit: " + unit)
            self.assertEqual([(one["rule"], one["help"][-len(advice or ""):])
                              for one in self.findings(metrics(entry))],
                             [("mixed-units", advice)] if advice else [], formula)

    def test_the_standard_metrics_and_the_cures_of_errata_mean_something(self):
        self.assertEqual([one for one in self.findings((ROOT / "data/metrics.yaml").read_text())
                          if one["rule"] in RULES | {"depends-on-gpu"}], [])
        rows = [line.split("\t") for line in (ROOT / "data/errata.tsv").read_text().splitlines()]
        for _, architectures, *_, formula, _ in (row for row in rows[3:] if row[7] != "-"):
            architecture = architectures.split()[-1].replace("94?", "942").replace("0?", "01")
            found = self.findings(HEADER + counter("T", formula, architecture))
            self.assertEqual([one["rule"] for one in found], [], formula)

    def test_each_finding_on_a_stock_formula_has_an_erratum(self):
        flagged = 0
        for architecture in "gfx906 gfx908 gfx90a gfx942 gfx950 gfx1030 gfx1102 gfx1201".split():
            text = HEADER + "".join(counter("MY_" + name, formula, architecture)
                                    for name, formula in self.stock_formulas(architecture).items()
                                    if name[0].isupper() or name[1] == "L")
            for found in self.findings(text):
                if found["rule"] in RULES:
                    flagged += 1
                    [stock] = self.run_json("explain", found["counter"][3:], "--arch",
                                            architecture)["counters"]
                    self.assertTrue(stock["errata"], (architecture, found["message"]))
        self.assertGreater(flagged, 5)


def slips_of(formula):
    """Each formula that one slip makes of a right one, with the kind of the slip."""
    for kind, pattern, replacements in [
            ("dropped divisor", r"[*/](CU_NUM|SIMD_NUM|SE_NUM|MAX_WAVE_SIZE|simd_count|"
                                r"max_waves_per_simd|32$)", [""]),
            ("sum for avr or max", r",(avr|max)\)|_(avr|max)\b", [",sum)", "_sum"]),
            ("avr for sum", r",sum\)", [",avr)"]),
            ("lost accumulate", r"accumulate\((\w+), ?\w+\)", [r"\1"]),
            ("another request size", r"(?<![\w/])(32|64|96|128|256)(?![\w])", ["32", "64", "128"])]:
        for match in re.finditer(pattern, formula):
            if kind == "another request size" and not re.search("..REQ|BUBBLE", formula):
                continue
            for text in map(match.expand, replacements):
                if text != match[0] and (kind[:3] != "sum" or text[0] == match[0][0]):
                    yield kind, formula[:match.start()] + text + formula[match.end():]


class Slips(UnitsTest):
    def rules_for_each(self, formulas, architecture):
        text = metrics(*(metric(f"m{i}", one, architecture) for i, one in enumerate(formulas)))
        found = self.findings(text, "--gpu", GPUS[architecture])
        return [{one["rule"] for one in found if one["counter"] == f"m{i}"}
                for i in range(len(formulas))]

    def caught_by_kind(self):
        """Of the slips in the stock counters and standard metrics: [caught, all]."""
        tally = {}
        for architecture in GPUS:
            stock = list(self.stock_formulas(architecture).values())
            faulty = self.rules_for_each(stock, architecture)
            slips = [slip for formula, rules in zip(stock, faulty) if not rules & RULES
                     for slip in slips_of(formula)
                     # With one XCC, a clock's sum is its maximum.
                     if architecture in ("gfx942", "gfx950") or
                     not re.search(r"GRBM_\w+,sum", slip[1])]
            found = self.rules_for_each([formula for _, formula in slips], architecture)
            for (kind, _), rules in zip(slips, found):
                if "unknown-counter" not in rules:
                    counts = tally.setdefault(kind, [0, 0])
                    counts[0] += bool(rules & (RULES | {"summed-clock"}))
                    counts[1] += 1
        return tally

    def test_four_in_five_are_caught(self):
        tally = self.caught_by_kind()
        print(tally)
        caught, all_slips = map(sum, zip(*tally.values()))
        self.assertGreater(caught, 0.8 * all_slips)


class Examples(UnitsTest):
    def values(self, formula, gpu="MI300X"):
        return {one["gpu"]: one["value"] for one in self.explained(formula, gpu)["examples"]}

    def test_the_copy_reads_what_its_source_says(self):
        for gpu in "MI210", "MI300X":
            for formula in "memory_read_bytes", "waves*512":
                self.assertAlmostEqual(self.values(formula, gpu)[gpu] / 2**23, 1, 2)
        for gpu, size in ("MI210", 64), ("MI300X", 128):
            self.assertEqual(self.values(f"{size}*TCP_TCC_READ_REQ_sum", gpu)[gpu], 2**23)
            self.assertEqual(self.judged(f"{size}*TCP_TCC_READ_REQ_sum",
                                         "gfx90a" if size == 64 else "gfx942"), [])

    def test_an_example_has_the_constants_of_its_own_gpu(self):
        self.assertEqual(self.values("SQ_WAVES_sum/CU_NUM")["MI300A"], 3648 / 228)

    def test_none_is_given_that_would_mislead(self):
        self.assertNotIn("MI300X", self.values("VALUBusy"))  # Its clock ran far too long.
        self.assertEqual(self.values("reduce(TCC_REQ,max)"), {})
        self.assertEqual(self.values("TCC_EA0_RDREQ_sum-TCC_BUBBLE_sum"), {})
        self.assertEqual(self.values("SQ_WAVES_sum/reduce(SQ_INSTS_VALU_FMA_F16,sum)"), {})

    def test_no_real_kernel_passes_the_ceiling_of_a_counter_of_time(self):
        compared = 0
        for gpu, architecture in ("MI210", "gfx90a"), ("MI300A", "gfx942"), \
                ("Radeon 8050S", "gfx1151"):
            names = [one["name"] for one in self.run_json("list", "--kind", "hardware", "--gpu",
                                                          gpu)["counters"]
                     if (one["unit"] or "").endswith("cycles")]
            # 64 times too high, so that each has a finding that states its ceiling.
            formulas = [f"6400*reduce({name},sum)/{CLOCK}" for name in names]
            text = HEADER + "".join(counter(f"T{i}", formula, architecture)
                                    for i, formula in enumerate(formulas))
            path = self.write("e.yaml", text)
            answer = self.run_json("explain", *(f"T{i}" for i in range(len(names))), "-E", path,
                                   "--gpu", gpu)
            for found in answer["diagnostics"]:
                ceiling = re.search(r"can reach ([\d,]+)% on [^,]*$", found["message"])
                place = int(found["counter"][1:])
                for example in answer["counters"][place]["examples"] if ceiling else []:
                    if example["gpu"] == gpu:
                        compared += 1
                        self.assertLess(example["value"],
                                        1.15 * float(ceiling[1].replace(",", "")), names[place])
        self.assertGreater(compared, 100)


class Advice(UnitsTest):
    def test_a_help_gives_the_right_formula_or_none(self):
        for formula, advice in [
                ("100*SQ_VALU_MFMA_BUSY_CYCLES/(GRBM_GUI_ACTIVE*CU_NUM*4)",
                 [f"100*reduce(SQ_VALU_MFMA_BUSY_CYCLES,sum)/({CLOCK}*CU_NUM*4)"]),
                ("SQ_WAIT_ANY/SQ_BUSY_CYCLES", []),
                ("SQ_INST_LEVEL_VMEM/SQ_INSTS_VMEM",
                 ["reduce(accumulate(SQ_INST_LEVEL_VMEM,HIGH_RES),sum)/reduce(SQ_INSTS_VMEM,sum)"]),
                (f"100*(1-TA_TA_BUSY_sum/{CLOCK})", [f"100*(1-TA_TA_BUSY_sum/{CLOCK}/CU_NUM)"]),
                (f"100-100*reduce(SQ_WAIT_ANY,sum)/{CLOCK}", []),
                (f"100*reduce(select(TCC_BUSY,[DIMENSION_XCC=[0]]),sum)/{CLOCK}", []),
                ("100*reduce(TCC_REQ,avr)/TCC_REQ_sum", []), ("1-VALUBusy", ["100-VALUBusy"])]:
            self.assertEqual([one["fix"]["edits"][0]["text"] for one in self.judged(formula)
                              if one["fix"]], advice)

    def test_no_fix_breaks_a_file_or_changes_another_counter(self):
        dice = random.Random(24)
        styles = ["{}", "'{}'", '"{}"', ">-\n        {}", "{}  # why"]
        leaves = ["TCC_HIT", "TCC_REQ_sum", "SQ_WAVES", "GRBM_GUI_ACTIVE", "TA_TA_BUSY_sum", CLOCK,
                  "SQ_LEVEL_WAVES", "CU_NUM", "1", "64", "0.5", "TCC_MISS_sum", "100*TCC_BUSY"]
        tried = 0
        for _ in range(120):
            formula = dice.choice(leaves)
            for _ in range(dice.randint(1, 2)):
                formula += dice.choice(["/", "/", "*", "-", "\n        *"]) + dice.choice(leaves)
            is_shared, is_used = dice.random() < 0.3, dice.random() < 0.4
            text = HEADER + counter("T", "&e " + dice.choice(styles).format(formula),
                                    "gfx90a, gfx942")
            text += counter("V", "*e") if is_shared else ""
            text += counter("U", f"reduce({'V' if is_shared else 'T'},min)") if is_used else ""
            before = self.findings(text)
            for found in (one for one in before if one["fix"]):
                tried += 1
                with self.subTest(text=text, help=found["help"]):
                    errors = {(one["rule"], one["counter"]) for one in before}
                    for after in self.findings(with_fix(text, found["fix"])):
                        if after["severity"] == "error":
                            self.assertIn((after["rule"], after["counter"]), errors)
                    if is_used:
                        self.assertIn(found["rule"], ["truncated-number", "swapped-operands"])
                        self.assertNotIn("pooled", found["help"])
        self.assertGreater(tried, 40)
