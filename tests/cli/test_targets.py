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
        self.rocm("venv/lib/python3.12/site-packages/_rocm_sdk_core", "7.13.0")
        self.write("venv/bin/rocprofv3", "").chmod(0o755)
        self.assertEqual(self.target(PATH=self.folder / "venv/bin"), ("7.13.0", "venv"))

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
