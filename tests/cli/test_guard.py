"""The preload guard, between stand-ins for rocprofv3's tool and the SDK (tests/capi/stand_ins)."""
import os
import shutil
import subprocess
import sys
import unittest

from harness import BUILD, HEADER, ProgramTest, counter, environment

GUARD = BUILD / "libcountercheck-guard.so"
WAVES = counter("WAVES", "reduce(SQ_WAVES,sum)")
CLEAN = "# A comment.\n" + HEADER + WAVES
TYPO = HEADER + counter("WAVES", "reduce(SQ_WAVS,sum)")
RAN = "flags 2\nstatus 0\nran\n"


def table(*names):
    return HEADER + "".join(
        f"  - name: {name}\n    description: d\n    definitions:\n"
        f"    - architectures: [gfx942]\n      block: SQ\n      event: {event}\n"
        for event, name in enumerate(names, 4))


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


class Guard(ProgramTest):
    @classmethod
    def setUpClass(cls):
        if any(name in GUARD.read_bytes() for name in (b"__asan_init", b"__tsan_init")):
            raise unittest.SkipTest("a sanitized library cannot be preloaded into a plain program")

    def setUp(self):
        super().setUp()
        self.lib = shutil.copytree(BUILD / "stand-ins", self.folder / "rocm/lib")
        self.tool = self.lib / "librocprofiler-sdk-tool.so"
        self.sdk = self.lib / "librocprofiler-sdk.so.1"
        self.write("rocm/.info/version", "7.0.1-42\n")
        self.table = self.write("rocm/share/rocprofiler-sdk/counter_defs.yaml",
                                table("SQ_WAVES", "ONLY_IN_THIS_ROCM"))

    def profile(self, text, status=0, preload=None, program=("echo", "ran"),
                stderr=subprocess.PIPE, **variables):
        """Runs a program with the libraries in rocprofv3's order."""
        if text is not None:
            self.write("given.yaml", text)
        libraries = ":".join(map(str, preload or [GUARD, self.tool, self.sdk]))
        env = environment(**{"COUNTERCHECK_GPU": "MI300X", "LD_PRELOAD": libraries, **variables})
        done = subprocess.run(program, cwd=self.folder, env=env, stdout=subprocess.PIPE,
                              stderr=stderr, encoding="utf-8", timeout=60)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def received(self):
        path = self.folder / "received.yaml"
        return path.read_text() if path.exists() else None

    def assert_passes_silently(self, text, **options):
        done = self.profile(text, **options)
        self.assertEqual((done.stdout, done.stderr, self.received()), (RAN, "", text))

    def test_clean_and_empty_text_pass_unchanged(self):
        self.assert_passes_silently(CLEAN)
        self.assert_passes_silently("")

    def test_the_real_status_comes_back(self):
        self.assertIn("status 19\n", self.profile(None).stdout)
        self.assertIn("status 7\n", self.profile(CLEAN, STAND_IN_STATUS=7).stdout)

    def test_child_processes_do_not_warn_again(self):
        done = self.profile(TYPO, program=("bash", "-c", "/bin/true; sh -c /bin/true; echo ran"),
                            COUNTERCHECK_GUARD="warn")
        self.assertEqual((done.stdout.count("status 0"), done.stderr.count("[unknown-counter]")),
                         (4, 1))

    def test_errors_stop_the_program(self):
        for text, rule in [(TYPO, "unknown-counter"), ("a: [", "yaml-syntax")]:
            done = self.profile(text, status=1)
            self.assertIn(rule, done.stderr)
            self.assertIn("<extra counters>:", done.stderr)
            self.assertEqual((done.stdout, self.received()), ("", None))

    def test_a_closed_pipe_is_no_signal(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.profile(TYPO, status=1, stderr=writer)

    def test_warn_only_prints(self):
        done = self.profile(TYPO, COUNTERCHECK_GUARD="warn")
        self.assertIn("unknown-counter", done.stderr)
        self.assertEqual((done.stdout, self.received()), (RAN, TYPO))

    def test_duplicates_are_removed(self):
        done = self.profile(CLEAN + WAVES + counter("ONLY_IN_THIS_ROCM", "SQ_WAVES"))
        self.assertEqual(done.stdout, RAN)
        self.assertIn("duplicate-counter", done.stderr)
        self.assertIn("conflicting-duplicate", done.stderr)
        self.assertEqual(self.received().count("name:"), 1)
        self.assert_passes_silently(self.received())

    def test_any_other_flag_replaces_the_table(self):
        for flags in (0, 1, 3):
            self.assertIn("SQ_WAVES", self.profile(CLEAN, status=1, STAND_IN_FLAGS=flags).stderr)
            done = self.profile(table("SQ_WAVES") + WAVES, STAND_IN_FLAGS=flags)
            self.assertEqual((done.stdout, done.stderr), (f"flags {flags}\nstatus 0\nran\n", ""))

    def test_the_table_is_that_of_the_loaded_rocm(self):
        self.write("other/share/rocprofiler-sdk/counter_defs.yaml", table("SQ_WAVES"))
        link = self.folder / "other/share/sdk.so"
        link.symlink_to(self.sdk)
        self.assert_passes_silently(HEADER + counter("T", "ONLY_IN_THIS_ROCM"),
                                    preload=[GUARD, self.tool, link],
                                    ROCM_PATH=self.folder / "other")
        self.profile(HEADER + counter("T", "GRBM_COUNT"), status=1)

    def test_the_metrics_path_comes_first(self):
        path = self.write("patched/counter_defs.yaml", table("PATCHED")).parent
        self.assert_passes_silently(HEADER + counter("T", "PATCHED"), ROCPROFILER_METRICS_PATH=path)

    def test_a_rocm_without_a_table_gives_a_built_in_one(self):
        self.table.unlink()
        done = self.profile(HEADER + counter("T", "GRBM_COUNT"))
        self.assertIn("built-in table of ROCm 7.0", done.stderr)

    def test_the_gpu_sets_the_sizes(self):
        text = HEADER + counter("T", "select(SQ_WAVES,[DIMENSION_XCC=[7]])")
        self.assert_passes_silently(text)
        self.profile(text, status=1, COUNTERCHECK_GPU="MI300A")

    @unittest.skipIf(os.path.exists("/sys/class/kfd"), "this machine may have a GPU")
    def test_without_a_gpu_every_architecture_is_checked(self):
        self.assert_passes_silently(CLEAN, COUNTERCHECK_GPU=None)
        self.profile(TYPO, status=1, COUNTERCHECK_GPU=None)

    def test_a_guard_that_cannot_work_says_so(self):
        done = self.profile(TYPO, COUNTERCHECK_GPU="MI300Z")
        self.assertRegex(done.stderr, "unchecked.*MI300Z")
        self.assertEqual((done.stdout, self.received()), (RAN, TYPO))

    def test_a_tool_that_is_opened_later(self):
        program = [sys.executable, "-c", f"import ctypes; ctypes.CDLL('{self.tool}'); print('ran')"]
        options = {"preload": [GUARD], "program": program, "LD_LIBRARY_PATH": self.lib}
        self.assert_passes_silently(HEADER + counter("T", "ONLY_IN_THIS_ROCM"), **options)
        self.profile(TYPO, status=1, **options)

    def test_a_process_without_the_sdk(self):
        call = "import ctypes as c; print(c.CDLL(None).rocprofiler_load_counter_definition(0,0,2))"
        done = self.profile(None, preload=[GUARD], program=[sys.executable, "-c", call])
        self.assertEqual(done.stdout, "1\n")
        self.assertIn("found no rocprofiler-sdk", done.stderr)

    def test_no_initialiser_would_run_too_late(self):
        if "[libyaml-cpp.so" not in output_of("readelf", "--dynamic", GUARD):
            self.skipTest("a static yaml-cpp brings initialisers of its own")
        names = output_of("nm", "--format=just-symbols", GUARD).split()
        self.assertIn("countercheck_check", names)
        self.assertEqual([name for name in names if name.startswith("_GLOBAL__sub_I")], [])
