"""A C project can build countercheck as a part of itself. Run by ./dev test-packages."""
import os
import shutil

from harness import ROOT, ProgramTest
from installed import SMALL_PROGRAM, SMALL_PROJECT, run


class Subproject(ProgramTest):
    def repository(self):
        """The working tree as a git repository, so that uncommitted changes are tested too."""
        copy = self.folder / "repository"
        for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
            if (ROOT / name).is_file():
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, copy / name)
        run("git", "init", "--initial-branch=main", cwd=copy)
        run("git", "add", ".", cwd=copy)
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit",
            "-m", "The working tree", cwd=copy)
        return copy

    def check_project(self, build, get_countercheck):
        self.write("user/CMakeLists.txt", SMALL_PROJECT.format(get_countercheck=get_countercheck))
        run("cmake", "-S", self.folder / "user", "-B", build, "-G", "Unix Makefiles")
        run("cmake", "--build", build, "--parallel", os.cpu_count())
        for program in "with_shared", "with_static":
            self.assertEqual(run(build / program), "errors: 1\n")
        self.assertNotRegex(self.targets(build), "countercheck_cli|test")
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", (build / "CMakeCache.txt").read_text())

    def targets(self, build):
        return run("cmake", "--build", build, "--target", "help")

    def test_fetch_content_and_add_subdirectory(self):
        self.write("user/main.c", SMALL_PROGRAM)
        build = self.folder / "build"
        self.check_project(build, f"""include(FetchContent)
FetchContent_Declare(countercheck GIT_REPOSITORY {self.repository().as_uri()} GIT_TAG main)
FetchContent_MakeAvailable(countercheck)""")

        # In the same folders, so that the library is compiled once.
        fetched = build / "_deps/countercheck"
        self.check_project(build, f"add_subdirectory({fetched}-src {fetched}-build)")

        run("cmake", "-DCOUNTERCHECK_BUILD_CLI=ON", build)
        self.assertIn("countercheck_cli", self.targets(build))
