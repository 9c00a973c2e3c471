"""All that the earlier releases offer still works. README.md describes their records."""
import csv
import io
import json
import shlex
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

import yaml

from harness import ROOT, ProgramTest, shared_library
from installed import run, symbols
from json_types import broken_promises

RECORDS = [Path(__file__).resolve().parent / release for release in ("0.1.0", "0.2.0", "0.3.0")]
GPU = ["--gpu", "MI300X", "--rocm", "7.0"]


def copy_inputs(folder):
    for record in RECORDS:
        shutil.copytree(record / "inputs", folder, dirs_exist_ok=True)


class ReleaseTest(ProgramTest):
    """Runs in a copy of the records' inputs, with a stand-in for rocprofv3 on PATH."""

    def setUp(self):
        super().setUp()
        copy_inputs(self.folder)

    def files(self, name):
        """The file of that name in each record that has one."""
        paths = [record / name for record in RECORDS if (record / name).exists()]
        self.assertTrue(paths)
        return paths

    def recorded(self, name):
        lines = [line for path in self.files(name) for line in path.read_text().splitlines()
                 if line and not line.startswith("#")]
        self.assertTrue(lines)
        return lines

    def entries(self, name):
        entries = [entry for path in self.files(name)
                   for entry in json.loads(path.read_text()).items()]
        self.assertTrue(entries)
        return entries

    def run_line(self, line, status=None):
        """In a copy of its own, as some commands change their input."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        copy_inputs(folder)
        arguments, _, source = line.partition(" < ")
        return self.run_program(*shlex.split(arguments), status=status, cwd=folder,
                                stdin=(folder / source).read_text() if source else "",
                                env={"PATH": folder / "bin", "TMPDIR": folder})

    def findings(self, *arguments, **options):
        report = self.run_json(*arguments, **options)
        return [(found["severity"], found["rule"]) for found in report["diagnostics"]]


class CommandLine(ReleaseTest):
    def test_flags_and_exit_statuses(self):
        for line in self.recorded("runs.txt"):
            status, _, rest = line.partition(" ")
            command, _, shown = rest.partition(" => ")
            with self.subTest(line):
                done = self.run_line(command, int(status))
                if shown:
                    self.assertIn(shown, done.stdout + done.stderr)
                # run hands a flag that it does not know to rocprofv3, and so does not fail.
                if command.startswith("run ") and not shown.startswith("--"):
                    flags = {word for word in command.split() if word.startswith("--")}
                    # These two are also what run itself gives to rocprofv3.
                    self.assertEqual(flags & set(done.stdout.split()) - {"--", "--pmc"}, set())

    def test_rule_ids(self):
        listed = [rule["id"] for rule in self.run_json("list", "--rules")["rules"]]
        for rule in self.recorded("rules.txt"):
            with self.subTest(rule):
                self.assertIn(rule, listed)
                self.assertIn(rule, self.run_program("rule", rule, status=0).stdout)


class Output(ReleaseTest):
    def test_json_keys_and_types(self):
        for name, group in self.entries("json.json"):
            with self.subTest(name):
                documents = [json.loads(self.run_line(line).stdout) for line in group["runs"]]
                self.assertEqual(broken_promises(group["types"], documents), [])

    def test_versions_of_the_formats(self):
        self.assertEqual(self.run_json("extra.yaml")["version"], 1)
        sarif = self.run_program("extra.yaml", "--format", "sarif").stdout
        self.assertEqual(json.loads(sarif)["version"], "2.1.0")

    def test_csv_columns(self):
        done = self.run_program("eval", "out", "--counter", "HITS", "--expression", "half=HITS/2",
                                "-E", "extra.yaml", "--format", "csv", status=0)
        rows = list(csv.reader(io.StringIO(done.stdout)))
        for path in self.files("eval.csv"):
            promised = list(csv.reader(path.read_text().splitlines()))
            self.assertEqual([row[:len(promised[0])] for row in rows], promised)


class Library(ReleaseTest):
    def test_exported_symbols(self):
        exported = symbols(shared_library(), "-D", "--defined-only")
        self.assertEqual(set(self.recorded("symbols.txt")) - set(exported), set())

    def test_soname(self):
        self.assertRegex(run("readelf", "-d", shared_library()),
                         r"\(SONAME\).*\[libcountercheck\.so\.0]")

    def assert_compiles(self, compiler, standard, name, source):
        self.assertEqual(run(compiler, f"-std={standard}", "-fsyntax-only", "-I", ROOT / "include",
                             self.write(name, source)), "")

    def test_values_of_the_enumerations(self):
        source = "#include <countercheck/countercheck.h>\n"
        for kind, name, value in map(str.split, self.recorded("enumerations.txt")):
            source += (f'_Static_assert({name} == {value}, "{name}");\n'
                       f'_Static_assert(sizeof({kind}) == sizeof(int), "{kind}");\n')
        self.assert_compiles("cc", "c11", "values.c", source)

    @unittest.skipUnless(sys.maxsize > 2**32, "the offsets are those of a 64-bit machine")
    def test_fields_of_the_structures(self):
        source = "#include <countercheck/countercheck.h>\n"
        for kind, field, offset, size in map(str.split, self.recorded("structures.txt")):
            source += (f"_Static_assert(offsetof({kind}, {field}) == {offset} && "
                       f'sizeof((({kind}*)0)->{field}) == {size}, "{kind}.{field}");\n')
        self.assert_compiles("cc", "c11", "fields.c", source)

    def test_cpp_header(self):
        source = ("#include <countercheck/countercheck.hpp>\nusing namespace countercheck;\n"
                  "template <typename T> T& a();\n")
        for line in self.recorded("cpp.txt"):
            kind, expression = line.split(" = ")
            source += f"static_assert(std::is_convertible_v<decltype({expression}), {kind}>);\n"
        self.assert_compiles("c++", "c++17", "names.cpp", source)

    def test_python_module(self):
        package = shutil.copytree(ROOT / "python/countercheck", self.folder / "site/countercheck")
        (package / "libcountercheck.so.0").symlink_to(shared_library())
        for path in self.files("python.txt"):
            self.assertRegex(run(sys.executable, "-m", "doctest", "-v", path, cwd=self.folder,
                                 PYTHONPATH=package.parent), r"\n[1-9]\d* passed")


class Files(ReleaseTest):
    def test_every_key_of_the_configuration(self):
        for name, target, findings in [
                ("plain.yaml", {"architectures": ["gfx90a", "gfx942"], "rocm": "7.0"},
                 [("error", "summed-clock"), ("warning", "truncated-number"),
                  ("note", "division-by-zero")]),
                ("apu/deep/own.yaml", {"gpu": "MI300A", "rocm": "7.2"},
                 [("note", "summed-clock")]),
                ("whole.yaml", {"table": "standalone", "architectures": ["gfx942"]}, []),
                ("on-table.yaml", {"architectures": ["gfx942"]}, [])]:
            with self.subTest(name):
                found = self.run_json(f"project/{name}")["target"]
                self.assertEqual({key: found[key] for key in target}, target)
                self.assertEqual(self.findings(f"project/{name}"), findings)

    def test_the_other_keys_at_the_top_of_a_configuration(self):
        report = self.run_json("project/on-table.yaml", "--config", "project/other.yaml", status=0)
        self.assertEqual(report["target"]["gpu"], "MI300A")
        self.assertTrue(report["target"]["table"].endswith("table.yaml"))

    def test_ignore_comments(self):
        for name, count in ("ignores.yaml", 5), ("ignores.txt", 1):
            with self.subTest(name):
                self.assertEqual(self.findings(name, *GPU, status=0), [])
                bare = (self.folder / name).read_text().replace("countercheck:", "")
                self.assertEqual(len(self.findings(self.write(name, bare), *GPU)), count)

    def test_values_file(self):
        formula = ("reduce(TCC_HIT,max,[DIMENSION_INSTANCE])/simd_per_cu"
                   "+SQ_WAVES_sum+accumulate(SQ_LEVEL_WAVES,HIGH_RES)")
        result = self.run_json("eval", "--expression", formula, "--values", "values.json", status=0)
        self.assertEqual(result["dims"], {"DIMENSION_XCC": 2})
        self.assertEqual(result["values"], [110.75, 111.5])

    def test_results_give_the_same_values(self):
        for line, promised in self.entries("results.json"):
            with self.subTest(line):
                kernels = self.run_json(*shlex.split(line), status=0)["kernels"]
                self.assertEqual([{key: kernel[key] for key in promised[0]} for kernel in kernels],
                                 promised)

    def test_lists_that_plan_wrote(self):
        for name in "planned.txt", "planned.yaml", "planned.json":
            with self.subTest(name):
                self.assertEqual(self.findings(name, *GPU, status=0), [])
                plan = self.run_json("plan", "-i", name, "-o", f"again-{name}", *GPU, status=0)
                self.assertCountEqual([one["counters"] for one in plan["passes"]],
                                      [["FETCH_SIZE"], ["WRITE_SIZE"]])
                read = str.splitlines if name.endswith(".txt") else yaml.safe_load
                self.assertEqual(read((self.folder / f"again-{name}").read_text()),
                                 read((self.folder / name).read_text()))


class Comparison(unittest.TestCase):
    PROMISED = {"$.a": "array", "$.a[].n": "integer", "$.a[].s": "null string"}

    def test_keys_may_be_added(self):
        self.assertEqual(broken_promises(self.PROMISED, [{"a": [{"n": 1, "s": "", "x": 1}]}]), [])

    def test_a_lost_key_or_another_type_is_found(self):
        for items in [[], [{"s": ""}], [{"n": 1.0, "s": ""}], [{"n": 1, "s": None}],
                      [{"n": 1, "s": ""}, {"n": 1}], [{"n": 1, "s": ""}, {"n": None, "s": ""}]]:
            self.assertNotEqual(broken_promises(self.PROMISED, [{"a": items}]), [], items)
