"""The wheel, a git URL and the conda package each do the main job. Run by ./dev test-packages."""
import shutil

from building import conda_tools, package, with_glibc_2_28
from harness import ROOT, SAMPLES, ProgramTest
from hooks import HookTest
from installed import run

MAIN_JOB = f"""import countercheck
print(countercheck.check("mistakes.yaml", arch="gfx942").diagnostics[0].rule)
print(countercheck.evaluate({str(SAMPLES / "mi300x_results.db")!r}).kernels[0].values["waves"])"""


class MainJob(ProgramTest):
    def assert_program_works(self, prefix):
        shutil.copy(ROOT / "examples/mistakes.yaml", self.folder)
        program = prefix / "bin/countercheck"
        self.assertIn("[unknown-counter]", run(program, "mistakes.yaml", status=1, cwd=self.folder))
        self.assertIn("4368", run(program, "eval", SAMPLES / "mi300x_results.db"))

    def assert_pip_installs(self, source, start=(), **variables):
        """On the oldest Python that is supported."""
        venv = self.folder / "venv"
        run(conda_tools("python", "python=3.8", "pip") / "bin/python", "-m", "venv", venv)
        run(venv / "bin/pip", "install", "--no-index", "--disable-pip-version-check", source,
            **variables)
        self.assert_program_works(venv)
        self.assertEqual(run(*start, venv / "bin/python", "-c", MAIN_JOB, cwd=self.folder,
                             PYTHONPATH=next(venv.glob("lib/python3.8/site-packages"))),
                         "unknown-counter\n4368\n")


class Wheel(MainJob):
    def test_on_glibc_2_28(self):
        libraries = conda_tools("python", "python=3.8", "pip") / "lib"
        self.assert_pip_installs(package("wheel"), with_glibc_2_28(libraries))


class GitUrl(MainJob, HookTest):
    def test_with_no_package_index(self):
        self.commit_a_copy("source")
        # Without optimisation, it builds in a third of the time.
        self.assert_pip_installs(f"git+{(self.folder / 'source').as_uri()}",
                                 CMAKE_BUILD_TYPE="None")


class Conda(MainJob):
    def test_in_a_new_environment(self):
        built = package("conda")
        run("micromamba", "create", "--yes", "--quiet", "--prefix", self.folder / "env",
            "--override-channels", "--channel", built.parents[1], "--channel", "conda-forge",
            "countercheck")
        self.assert_program_works(self.folder / "env")
