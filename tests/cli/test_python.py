"""The Python module, packed into a wheel from this build."""
import copy
import dataclasses
import importlib
import os
import re
import signal
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from harness import BUILD, HEADER, ROOT, counter, environment
from installed import run
from test_kernels import KernelsTest

MISTAKES = ROOT / "examples/mistakes.yaml"


class Python(KernelsTest):
    @classmethod
    def setUpClass(cls):
        global countercheck, backend
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        site = Path(folder.name)
        run("cmake", "--install", BUILD, "--prefix", site / "tree")
        if not (site / "tree/lib").exists():
            (site / "tree/lib").symlink_to("lib64")
        sys.path[:0] = [str(site), str(ROOT / "packaging")]
        backend = importlib.import_module("wheel_backend")
        with zipfile.ZipFile(site / backend.pack(site / "tree", site, "any")) as wheel:
            wheel.extractall(site)
        kept = environment()
        os.environ.clear()
        os.environ.update(kept)
        countercheck = importlib.import_module("countercheck")

    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)

    def test_check_agrees_with_the_program(self):
        self.write(".countercheck.yaml", "gpu: MI300A\nrules: {summed-clock: error}\n")
        self.write("a.yaml", HEADER + counter("A", "reduce(GRBM_COUNT,sum)") * 2)
        self.write("job.sh", "rocprofv3 -E a.yaml --pmc A NOPE -- ./app\n")
        for options, flags in [({}, []), ({"config": None}, ["--isolated"]),
                               ({"rules": {"summed-clock": "off"}}, ["--ignore", "summed-clock"]),
                               ({"gpu": ["MI300X", "MI210"], "rocm": ("7.0", "7.2")},
                                ["--gpu", "MI300X,MI210", "--rocm", "7.0,7.2"])]:
            report = countercheck.check(".", **options)
            self.assertEqual(report.json, self.run_json(".", *flags))
            self.assertEqual(str(report), self.run_program(".", *flags).stdout)

    def test_each_file_has_its_own_configuration(self):
        self.write(".countercheck.yaml", "gpu: nope\n")
        self.write("project/.countercheck.yaml", "rules: {truncated-number: off}\n")
        text = HEADER + counter("A", "SQ_WAVES_sum*0.5")
        self.assertTrue(countercheck.check(self.write("project/a.yaml", text)).ok)
        self.assertTrue(countercheck.check_text(text, "project/b.yaml").ok)
        self.assertRaisesRegex(countercheck.Error, "unknown GPU 'nope'", countercheck.explain, "1")

    def test_copies_clashes_and_nothing_to_check(self):
        with self.assertLogs("countercheck", "WARNING"):
            countercheck.check(".")
        self.process("a", 1, 0, SQ_WAVES=[7])
        results = copy.deepcopy(countercheck.evaluate(".", expressions={"kernel": "SQ_WAVES"},
                                                      gpu=["MI210", "MI300X"]))
        self.assertEqual(results.rows[0].values, {"kernel": 7})
        self.assertEqual(results.to_pandas().loc[0, ["kernel", "kernel_value"]].tolist(), ["k", 7])

    def test_a_diagnostic(self):
        report = countercheck.check(MISTAKES, arch="gfx942")
        first = report.diagnostics[0]
        self.assertEqual((first.rule, first.line, first.column), ("unknown-counter", 9, 22))
        self.assertEqual(str(first), self.run_program(MISTAKES, "--arch", "gfx942", "--format",
                                                      "line").stdout.splitlines()[0])
        self.assertFalse(report.ok)
        self.assertTrue(countercheck.check_text("pmc: SQ_WAVES\n", "a.txt", gpu="MI300X").ok)

    def test_an_installed_rocm_is_found(self):
        self.write("rocm/.info/version", "7.0.1\n")
        self.write("rocm/share/rocprofiler-sdk/counter_defs.yaml", HEADER + counter("ONLY", "1+1"))
        self.addCleanup(os.environ.update, COUNTERCHECK_NO_DETECT="1", PATH=os.environ["PATH"])
        os.environ.update(COUNTERCHECK_NO_DETECT="0", ROCM_PATH=str(self.folder / "rocm"), PATH="")
        text = HEADER + counter("A", "2*ONLY")
        self.assertEqual([countercheck.check_text(text, detect=on).ok for on in (True, False)],
                         [True, False])

    def test_explain_and_plan(self):
        explained = countercheck.explain("L2_HIT_PERCENT", gpu="MI300X",
                                         extra=ROOT / "examples/extra.yaml")
        self.assertEqual([event["name"] for event in explained.events], ["TCC_REQ", "TCC_HIT"])
        plan = countercheck.plan(["FETCH_SIZE", "WRITE_SIZE", "gpu_busy"], gpu="MI300X")
        self.assertEqual((len(plan.passes), plan.minimal), (2, True))
        self.assertIn("reduce(GRBM_COUNT,max)", plan.definitions)

    def test_evaluate(self):
        self.process("before/1", 1, 0, TCC_HIT_sum=[1], TCC_MISS_sum=[1])
        self.process("after/1", 1, 0, "kk", TCC_HIT_sum=[1, 890], TCC_MISS_sum=[9, 100])
        results = countercheck.evaluate("after", "l2_hit_rate", expressions={"h": "2*TCC_HIT_sum"},
                                        baseline="before", gpu="MI300X")
        self.assertEqual(results.kernels[0].values, {"l2_hit_rate": 89.1, "h": 1782})
        self.assertEqual(results.rows[1].duration_ns, 200)
        self.assertIn("<!DOCTYPE html>", results.render("html"))
        self.assertEqual(results.to_pandas()["baseline_l2_hit_rate"].tolist(), [50])
        self.assertEqual(results.to_pandas(by="dispatch")["h"].tolist(), [2, 1780])
        self.assertEqual(results.units, {"l2_hit_rate": "percent"})

    def test_verdicts_and_changes_are_the_programs(self):
        after, before = (ROOT / f"examples/results/laplacian-{name}.csv"
                         for name in ("after", "before"))
        results = countercheck.evaluate(after, baseline=before, gpu="MI250",
                                        rename={"laplacian": "check"})
        printed = self.run_json("eval", after, "--baseline", before, "--gpu", "MI250", "--rename",
                                "laplacian=check")
        self.assertEqual([dataclasses.asdict(kernel) for kernel in results.kernels],
                         printed["kernels"])
        self.assertEqual(results.to_pandas().loc[0, ["limit", "direction"]].tolist(),
                         ["memory", "faster"])

    def test_skip_and_the_marks_in_pandas(self):
        self.process("a", 1, 0, "kkk", MfmaUtil=[90, 10, 30])
        frame = countercheck.evaluate(".", "MfmaUtil", gpu="MI300X", skip=1).to_pandas()
        self.assertEqual(frame.loc[0, ["MfmaUtil", "means"]].tolist(), [20, "MfmaUtil"])

    def test_names_are_listed_and_checked(self):
        self.assertEqual(countercheck.list_counters("TCC_HIT*", arch="gfx942"),
                         ["TCC_HIT", "TCC_HIT_sum"])
        self.assertTrue(countercheck.check_names("SQ_WAVES", gpu="MI300X"))
        report = countercheck.check_names(["FETCH_SIZE", "WRITE_SIZE"], gpu="MI300X")
        self.assertEqual(report.json, self.run_json("--pmc", "FETCH_SIZE", "WRITE_SIZE", "--gpu",
                                                    "MI300X"))

    def test_ctrl_c_stops_the_reading_of_endless_results(self):
        script = ("import countercheck\ntry: countercheck.evaluate('/dev/stdin', gpu='MI300X')\n"
                  "except KeyboardInterrupt: print('stopped')")
        rows = b"k,1\n" * 100_000
        with subprocess.Popen([sys.executable, "-c", script], bufsize=0, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE,
                              cwd=Path(countercheck.__file__).parents[1]) as child:
            child.stdin.write(b"Kernel_Name,SQ_WAVES\n" + rows)  # More than a pipe holds.
            child.send_signal(signal.SIGINT)
            with self.assertRaises(BrokenPipeError):
                for _ in range(100):
                    child.stdin.write(rows)
            self.assertEqual(child.stdout.read(), b"stopped\n")

    def test_failures_have_the_librarys_message(self):
        self.process("a", 1, 0, "kk", SQ_WAVES=[1, "nan"])
        for call, said in [(lambda: countercheck.check("absent.yaml"), "cannot read 'absent.yaml'"),
                           (lambda: countercheck.check(MISTAKES, gpu="MI3"), "unknown GPU 'MI3'"),
                           (lambda: countercheck.explain("SQ_WAVEZ"), "did you mean 'SQ_WAVES'"),
                           (lambda: countercheck.plan("NOPE", arch="gfx942"), "'NOPE'"),
                           (lambda: countercheck.evaluate(".", "TCC_HIT", gpu="MI210"), "usable")]:
            self.assertRaisesRegex(countercheck.Error, re.escape(said), call)
        self.assertRaises(TypeError, countercheck.check, MISTAKES, architecture="gfx942")
        self.assertRaises(TypeError, countercheck.check, MISTAKES, rocm=7.10)
        with self.assertLogs("countercheck", "WARNING") as logs:
            countercheck.evaluate(".", gpu="MI300X")
        self.assertIn("has no value for 1 of 2", logs.output[0])

    def test_the_manuals_example(self):
        code = re.search(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.S)[1]
        shown = run(sys.executable, "-c", code, cwd=ROOT / "examples",
                    PYTHONPATH=Path(countercheck.__file__).parents[1])
        self.assertRegex(shown, r"^9 unknown-counter (.*\n)+memory Bound by .*69%.*\nfaster\n$")

    def test_the_source_archive_has_all_that_cmake_needs(self):
        with tarfile.open(backend.build_sdist(".")) as archive:
            archive.extractall()
        run("cmake", "-S", f"countercheck-{countercheck.__version__}", "-B", "build")
