"""What every installed tree must do, whether it came from cmake --install or from a package."""
import json
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import ROOT, environment

SMALL_PROGRAM = r"""#include <countercheck/countercheck.h>
#include <stdio.h>

int main(void) {
  countercheck_options* options;
  countercheck_context* context;
  countercheck_report* report;
  if (countercheck_options_new(&options) ||
      countercheck_options_set(options, COUNTERCHECK_OPTION_ARCHITECTURE, "gfx942") ||
      countercheck_context_new(options, &context, NULL) ||
      countercheck_check(context, "a: [", 4, "bad.yaml", COUNTERCHECK_APPEND, &report)) {
    return 1;
  }
  printf("errors: %zu\n", countercheck_report_error_count(report));
  return 0;
}
"""
TEXT_PROGRAM = SMALL_PROGRAM.replace("countercheck_check(", "countercheck_check_text(").replace(
    "COUNTERCHECK_APPEND, &report", "&report, NULL")
SMALL_PROJECT = """cmake_minimum_required(VERSION 3.20)
project(user LANGUAGES C)
{get_countercheck}
add_executable(with_shared main.c)
target_link_libraries(with_shared PRIVATE countercheck::countercheck)
add_executable(with_static main.c)
target_link_libraries(with_static PRIVATE countercheck::static)
"""


def run(*command, status=0, cwd=None, **variables):
    """Returns the command's output, and fails unless it ends with that status."""
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8",
                          env=environment(**variables), timeout=1200)
    if done.returncode != status:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def symbols(binary, *options):
    return run("nm", "--format=just-symbols", *options, binary).split()


def needed(binary):
    return re.findall(r"\(NEEDED\).*\[(.*)\]", run("readelf", "-d", binary, LC_ALL="C"))


def other_jobs_in(binary):
    """What it has besides checking, by signs that stripping leaves."""
    content = binary.read_bytes()
    imported = {name.partition("@")[0] for name in symbols(binary, "-D", "--undefined-only")}
    signs = {"page": b"<!DOCTYPE html>" in content,
             "database": b"sqlite3_" in content,
             "writer": imported & {"fchown", "fsync", "ftruncate", "rename", "unlink"}}
    return [job for job, is_there in signs.items() if is_there]


def declared_functions():
    header = (ROOT / "include/countercheck/countercheck.h").read_text()
    return set(re.findall(r"\b(countercheck_\w+)\(", re.sub(r"/\*.*?\*/", "", header, flags=re.S)))


class InstalledTree:
    """Mixed into a ProgramTest whose install(folder) puts a tree there and returns its prefix."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.prefix = Path(folder.name).resolve() / "moved"
        cls.install(cls.prefix.with_name("first")).rename(cls.prefix)
        cls.program = cls.prefix / "bin/countercheck"
        cls.library = next(cls.prefix.rglob("libcountercheck.so"))
        cls.libraries = cls.library.parent

    def pkg_config(self, *options):
        return shlex.split(run("pkg-config", *options, "countercheck",
                               PKG_CONFIG_PATH=self.libraries / "pkgconfig"))

    def build_with_cmake(self, source):
        build = self.folder / "build"
        run("cmake", "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run("cmake", "--build", build)
        return build

    def copy_example(self):
        return shutil.copytree(ROOT / "examples/embed", self.folder / "embed")

    def test_main_job(self):
        examples = self.prefix / "share/doc/countercheck/examples"
        run(self.program, "extra.yaml", "--arch", "gfx942", cwd=examples)
        report = run(self.program, "mistakes.yaml", "--arch", "gfx942", "--format", "json",
                     cwd=examples, status=1)
        self.assertEqual([found["rule"] for found in json.loads(report)["diagnostics"]],
                         ["unknown-counter", "invalid-event"])

    def test_schemas_are_installed(self):
        for schema in (ROOT / "schemas").iterdir():
            installed = self.prefix / "share/countercheck/schemas" / schema.name
            self.assertEqual(installed.read_text(), schema.read_text())

    def test_library_exports_the_header_and_nothing_else(self):
        self.assertEqual(set(symbols(self.library, "-D", "--defined-only")), declared_functions())
        self.assertRegex(run("readelf", "-d", self.library), r"SONAME.*\[libcountercheck\.so\.\d+]")

    def test_the_signs_of_other_jobs_are_in_the_program(self):
        self.assertEqual(other_jobs_in(self.program), ["page", "database", "writer"])

    def test_guard_is_the_validator_alone(self):
        guard = self.libraries / "libcountercheck-guard.so"
        self.assertEqual(symbols(guard, "-D", "--defined-only"),
                         ["rocprofiler_load_counter_definition"])
        self.assertEqual(other_jobs_in(guard), [])
        self.assertIn("libc.so.6", needed(guard))
        for library in needed(guard):
            self.assertRegex(library, r"^(ld-|lib(c|m|dl|pthread|gcc_s|stdc\+\+|fmt|yaml-cpp)\.so)")

    def test_guard_works_in_a_folder_of_its_own(self):
        """The stand-in for the SDK calls it before its initialisers run, as the real one does."""
        guard = shutil.copy(self.libraries / "libcountercheck-guard.so", self.folder)
        sdk = self.folder / "sdk.so"
        run("cc", "-shared", "-fPIC", *(ROOT / "tests/capi/stand_ins").glob("*.c"), "-o", sdk)
        variables = {"LD_PRELOAD": f"{guard}:{sdk}", "LD_BIND_NOW": 1, "COUNTERCHECK_GPU": "MI300X"}
        for text, status, shown in [((ROOT / "examples/extra.yaml").read_text(), 0, "status 0"),
                                    ((ROOT / "examples/mistakes.yaml").read_text(), 1,
                                     "[unknown-counter]"),
                                    ("a: [", 1, "[yaml-syntax]")]:
            self.write("given.yaml", text)
            done = subprocess.run("true", cwd=self.folder, env=environment(**variables),
                                  capture_output=True, encoding="utf-8")
            self.assertEqual(done.returncode, status, done.stderr)
            self.assertIn(shown, done.stdout + done.stderr)

    def test_package_files_name_no_old_folder(self):
        for path in [*self.libraries.glob("cmake/*/*"), *self.libraries.glob("pkgconfig/*")]:
            for folder in ROOT, self.prefix.parent:
                self.assertNotIn(f"{folder}/", path.read_text(), path)

    def test_example_through_cmake(self):
        example = self.copy_example()
        self.assertTrue(run(self.build_with_cmake(example) / "embed", cwd=example))

    def test_cpp_example(self):
        example = shutil.copytree(ROOT / "examples/loader", self.folder / "loader")
        loader = self.build_with_cmake(example) / "loader"
        self.assertIn("loading", run(loader, ROOT / "examples/extra.yaml", "MI300X"))
        self.assertEqual(run(loader, ROOT / "examples/mistakes.yaml", "MI300X", status=1), "")

    def test_example_through_pkg_config(self):
        example = self.copy_example()
        run("cc", "-std=c99", *example.glob("*.c"), "-o", example / "embed",
            *self.pkg_config("--cflags", "--libs"))
        self.assertTrue(run(example / "embed", cwd=example, LD_LIBRARY_PATH=self.libraries))

    def test_both_libraries_from_a_c_project(self):
        self.write("main.c", SMALL_PROGRAM)
        self.write("CMakeLists.txt",
                   SMALL_PROJECT.format(get_countercheck="find_package(countercheck REQUIRED)"))
        build = self.build_with_cmake(self.folder)
        for program in "with_shared", "with_static":
            self.assertEqual(run(build / program), "errors: 1\n")
        self.assertNotIn("countercheck", " ".join(needed(build / "with_static")))
        self.assert_is_the_validator_alone(build / "with_static")

    def link_statically(self, source):
        flags = ["-l:libcountercheck.a" if flag == "-lcountercheck" else flag
                 for flag in self.pkg_config("--static", "--cflags", "--libs")]
        program = self.folder / "main"
        run("cc", self.write("main.c", source), "-o", program, *flags)
        self.assertEqual(run(program), "errors: 1\n")
        return program

    def assert_is_the_validator_alone(self, program):
        self.assertEqual(other_jobs_in(program), [])
        run("strip", program)
        self.assertLessEqual(program.stat().st_size, 3_500_000)

    def test_static_library_through_pkg_config(self):
        self.assert_is_the_validator_alone(self.link_statically(SMALL_PROGRAM))

    def test_a_program_that_checks_any_text_has_no_other_job(self):
        self.assertEqual(other_jobs_in(self.link_statically(TEXT_PROGRAM)), [])

    def commands(self):
        listing = run(self.program, "--help").partition("\nCommands")[2]
        commands = re.findall(r"^  ([a-z-]+) ", listing, re.M)
        self.assertIn("explain", commands)
        return commands

    def options(self, command):
        return re.findall(r"^  (?:-\w,)?(--[a-z-]+)", run(self.program, command, "--help"), re.M)

    def test_man_page_has_every_command_and_option(self):
        done = subprocess.run(["groff", "-man", "-Tascii", "-ww", "-P-cbou",
                               self.prefix / "share/man/man1/countercheck.1"],
                              capture_output=True, encoding="utf-8", check=True)
        self.assertEqual(done.stderr, "")
        _, *parts = re.split(r"^   ([a-z-]+)\n", done.stdout, flags=re.M)
        sections = dict(zip(parts[::2], parts[1::2]))
        self.assertEqual(list(sections), self.commands())
        for command, section in sections.items():
            for option in self.options(command):
                self.assertIn(option, section)

    def complete(self, *words):
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                  '_countercheck "$1" "${@: -1}" "${@: -2:1}"; printf "%s\\n" "${COMPREPLY[@]}"')
        completion = self.prefix / "share/bash-completion/completions/countercheck"
        return run("bash", "-c", script, "bash", completion, self.program, *words,
                   cwd=self.folder).splitlines()

    def test_completion(self):
        self.write("my file.yaml", "")
        self.assertEqual(self.complete(""), [*self.commands(), "my file.yaml"])
        self.assertEqual(self.complete("--arch", "gfx942", "expl"), ["explain"])
        self.assertEqual(self.complete("-E", ""), ["my file.yaml"])
        self.assertEqual(self.complete("list", "--kind", "d"), ["derived"])
        self.assertEqual(self.complete("--color", "=", "a"), ["auto", "always"])
        for command in self.commands():
            self.assertEqual(self.complete(command, "--"), self.options(command))
