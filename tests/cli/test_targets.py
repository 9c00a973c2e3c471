"""Choosing the table, the release and the GPU."""
from harness import HEADER, ProgramTest, counter

OLD_TABLE = "ONLY_HERE:\n  architectures:\n    gfx942:\n      expression: 1+1\n"
TABLE = HEADER + counter("ONLY_HERE", "1+1")


class InstalledRocm(ProgramTest):
    def rocm(self, root, version, table=TABLE, name="counter_defs.yaml"):
        self.write(f"{root}/.info/version", version + "\n")
        self.write(f"{root}/share/rocprofiler-sdk/{name}", table)
        self.write(f"{root}/bin/rocprofv3", "").chmod(0o755)
        return self.folder / root

    def target(self, *arguments, **env):
        report = self.run_json("list", "ONLY_HERE", *arguments,
                               env={"COUNTERCHECK_NO_DETECT": None, "PATH": "", **env})
        target = report["target"]
        return target["rocm"], target["table"].replace(f"{self.folder}/", "").split("/")[0]

    def test_order_of_places(self):
        a, b = self.rocm("a", "7.0.2-56"), self.rocm("b", "10.2.0", name="config.yaml")
        self.write("mine/counter_defs.yaml", TABLE)
        self.assertEqual(self.target(ROCM_PATH=a), ("7.0.2", "a"))
        self.assertEqual(self.target(ROCM_PATH=a, PATH=b / "bin"), ("10.2.0", "b"))
        self.assertEqual(self.target(ROCM_PATH=a, ROCPROFILER_METRICS_PATH="none:mine"),
                         ("7.0.2", "mine"))
        self.assertEqual(self.target("--no-detect", ROCM_PATH=a), ("latest", "built-in"))
        self.assertEqual(self.target("--rocm", "6.4", ROCM_PATH=a), ("6.4", "built-in"))
        self.assertEqual(self.target("--table", b, ROCM_PATH=a), ("10.2.0", "b"))

    def test_rocm_from_pip(self):
        for root, packages in ("venv", "site-packages"), ("local", "dist-packages"):
            self.rocm(f"{root}/lib/python3.12/{packages}/_rocm_sdk_core", "7.13.0")
            self.write(f"{root}/bin/rocprofv3", "").chmod(0o755)
            self.assertEqual(self.target(PATH=self.folder / root / "bin"), ("7.13.0", root))

    def test_a_metrics_path_that_only_later_releases_take(self):
        old, new = self.rocm("old", "7.0.1"), self.rocm("new", "7.14.0", name="config.yaml")
        share = old / "share/rocprofiler-sdk"
        path = self.write("a.yaml", HEADER + counter("A", "1"))

        def rules(root, value):
            return self.rules(path, env={"COUNTERCHECK_NO_DETECT": None, "ROCM_PATH": root,
                                         "ROCPROFILER_METRICS_PATH": value})

        for value in "", f"{share}:{share}", old, new / "share/rocprofiler-sdk", "nowhere":
            self.assertEqual(rules(old, value), ["unusable-metrics-path"], value)
            self.assertEqual(rules(new, value), [])
        self.assertEqual(rules(old, share), [])

    def test_a_table_alone_gets_the_newest_rules_for_its_format(self):
        self.assertEqual(self.target("--table", self.write("t.yaml", OLD_TABLE))[0], "6.4")
        self.assertEqual(self.target("--table", self.write("t.yaml", TABLE))[0], "latest")
        done = self.run_program("list", "--table", self.write("t.yaml", "a: ["), status=2)
        self.assertIn("is no counter table: line 1", done.stderr)

    def test_unusable_rocm_gives_one_warning(self):
        for root, cause in [(self.rocm("a", "6.3.1", OLD_TABLE), "older than 6.4"),
                            (self.rocm("b", "7.0.0", "junk: ["), "is no counter table")]:
            done = self.run_program("explain", "SQ_WAVES", status=0,
                                    env={"COUNTERCHECK_NO_DETECT": None, "ROCM_PATH": root})
            self.assertEqual(len(done.stderr.splitlines()), 1)
            self.assertIn(cause, done.stderr)
            self.assertIn("built-in table", done.stdout)

    def test_a_detected_release_leaves_duplicates_warnings(self):
        path = self.write("a.yaml", HEADER + counter("A", "1") * 2)
        env = {"COUNTERCHECK_NO_DETECT": None, "ROCM_PATH": self.rocm("a", "7.0.0")}
        self.assertEqual(self.rules(path, env=env, status=0), ["duplicate-counter"])

    def test_the_log_says_where_it_looked(self):
        env = {"COUNTERCHECK_NO_DETECT": None, "ROCM_PATH": "/nowhere",
               "COUNTERCHECK_LOG_LEVEL": "DEBUG"}
        self.assertIn("/nowhere/share", self.run_program("list", env=env).stderr)
        self.assertEqual(self.run_program("list", "--log-level", "off", env=env).stderr, "")


class SeveralTargets(ProgramTest):
    def test_the_findings_are_those_of_the_separate_checks_once_each(self):
        path = self.write("a.yaml", HEADER + "".join(
            counter(f"C{number}", formula, "gfx90a, gfx942") for number, formula in enumerate([
                "select(TCC_HIT,[DIMENSION_XCC=[5]])", "1*LdsUtil", "SQ_WAVES_sum*0.5",
                "reduce(select(TCC_HIT,[DIMENSION_INSTANCE=[0,1]]),sum)", "SQ_WAVES_sum/2"])))
        gpus, releases = ["MI300X", "MI308X", "MI210", "MI300A"], ["7.0", "7.2", "7.14"]

        def findings(*options):
            return [(found["counter"], found["rule"], found["severity"] == "error")
                    for found in self.run_json(path, *options)["diagnostics"]]

        worst = {}
        for gpu in gpus:
            for release in releases:
                for *mistake, is_error in findings("--gpu", gpu, "--rocm", release):
                    worst[tuple(mistake)] = worst.get(tuple(mistake)) or is_error
        self.assertEqual(len(worst), 4)
        for step in 1, -1:
            together = findings("--gpu", ",".join(gpus[::step]),
                                *(f"--rocm={release}" for release in releases[::step]))
            self.assertCountEqual(together, [(*key, value) for key, value in worst.items()])

    def test_a_headline_names_every_place_in_one_order(self):
        def line(gpus, releases):
            return self.run_program("check", "--pmc", "GL2C_HIT", "--gpu", gpus, "--rocm", releases,
                                    "--format", "line").stdout

        first = line("MI455X,MI300X", "10.0,7.14")
        self.assertEqual(first, line("MI300X,MI455X", "7.14,10.0"))
        self.assertIn("7.14", first)
        self.assertIn("10.0", first)

    def test_a_duplicate_that_one_release_needs_is_not_removed(self):
        formula = "100*reduce(SQ_LDS_IDX_ACTIVE,sum)/(reduce(GRBM_GUI_ACTIVE,max)*CU_NUM)"
        text = HEADER + counter("LdsUtil", formula) + counter("A", "1")
        path = self.write("a.yaml", text)
        self.run_program(path, "--fix", "--unsafe-fixes", "--rocm", "7.0,7.2", status=1)
        self.assertEqual(path.read_text(), text)
        self.run_program(path, "--fix", "--unsafe-fixes", "--rocm", "7.1,7.2", status=0)
        self.assertNotIn("LdsUtil", path.read_text())

    def test_an_ignore_is_used_if_any_target_needs_it(self):
        path = self.write("a.txt", "pmc: LdsUtil  # countercheck: ignore[unknown-counter]\n")
        self.assertEqual(self.rules(path, "--gpu", "MI300X", "--rocm", "7.0,7.2"), [])

    def test_a_plan_fits_every_gpu_and_release(self):
        self.write("e.yaml", HEADER + counter("MINE", "2*TCC_EA_RDREQ_sum", "gfx90a")
                   + counter("MINE", "2*TCC_EA0_RDREQ_sum", "gfx942"))
        names = ["FETCH_SIZE", "WRITE_SIZE", "TCC_HIT_sum", "MINE", "SQ_INSTS_V*", "-Ee.yaml"]
        for gpus in "MI300X,MI250X", "MI250X,MI300X":
            target = ["--gpu", gpus, "--rocm", "7.0,7.2"]
            self.run_program("plan", *names, *target, "-o", "plan.json", status=0)
            self.assertEqual(self.rules("plan.json", "-Ee.yaml", *target), [])
            self.assertEqual(self.rules("plan", "TCC_EA0_RDREQ_sum", *target, status=1),
                             ["unknown-counter"])
            done = self.run_program("plan", "memory_read_bytes", *target, status=1)
            self.assertIn("make a plan for each target", done.stdout)

    def test_other_commands_take_the_last_with_a_warning(self):
        self.write(".countercheck.yaml", "gpu: [MI300X, MI300A]\nrocm: [7.0, 7.10]\n")
        done = self.run_program("explain", "SQ_WAVES", status=0)
        self.assertIn("on MI300A", done.stdout)
        self.assertIn("using the last, MI300A", done.stderr)
        self.assertIn("using the last, 7.10", done.stderr)
        target = self.run_json("check", "--pmc", "SQ_WAVES")["target"]
        self.assertEqual((target["gpus"], target["releases"]),
                         (["MI300X", "MI300A"], ["7.0", "7.10"]))
