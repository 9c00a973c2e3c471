"""--fix and --diff."""
import json
import random
import resource
import subprocess

from harness import BINARY, HEADER, ProgramTest, counter, environment

BEFORE = (HEADER + "  - name: A  # mine\n    definitions:\n    - architectures: gfx942\n"
          "      expression: 'reduce(SQ_WAVES,avg)*0.5/1e3'\n"
          + counter("B", "|  # why\n        A\n        +1") + counter("C", "SIMD_NUM")
          + counter("D", "1 # again", "gfx90a, gfx942, gfx90a") * 2
          + "  - {name: E, description: d, definitions: [{architectures: [gfx942], block: SQ, "
          "event: 0xE2}]}")
AFTER = (HEADER + '  - name: A  # mine\n    description: ""\n    definitions:\n'
         "    - architectures: [gfx942]\n      expression: 'reduce(SQ_WAVES,avr)/2/1000'\n"
         + counter("B", "A +1  # why") + counter("C", "1*SIMD_NUM")
         + counter("D", "1 # again", "gfx90a, gfx942") + "  # again\n"
         + "  - {name: E, description: d, definitions: [{architectures: [gfx942], block: SQ, "
         "event: 226}]}")


class Fix(ProgramTest):
    def test_only_the_faults_change(self):
        for line_end in "\n", "\r\n":
            path = self.write("real.yaml", BEFORE.replace("\n", line_end))
            path.chmod(0o640)
            link = self.folder / f"link{len(line_end)}.yaml"
            link.symlink_to(path.name)
            self.run_program(link, "--fix", status=0)
            self.assertEqual(path.read_bytes().decode(), AFTER.replace("\n", line_end))
            self.assertTrue(link.is_symlink())
            self.assertEqual(path.stat().st_mode & 0o777, 0o640)

    def test_diff_changes_nothing_and_patch_takes_it(self):
        path = self.write("a.yaml", BEFORE)
        diff = self.run_program("a.yaml", "--diff", status=1).stdout
        self.assertEqual(path.read_text(), BEFORE)
        subprocess.run(["patch", "-p0", "--quiet"], input=diff, text=True, cwd=self.folder,
                       check=True)
        self.assertEqual(path.read_text(), AFTER)
        self.run_program("a.yaml", "--diff", status=0)

    def test_patch_takes_the_diff_however_the_file_is_named(self):
        (self.folder / "link.yaml").symlink_to("sub/a.yaml")
        for name in "link.yaml", "sub/../sub/a.yaml", self.folder:
            path = self.write("sub/a.yaml", BEFORE)
            subprocess.run(["patch", "-p0", "--quiet", "--batch"], text=True, cwd=self.folder,
                           input=self.run_program(name, "--diff").stdout, check=True)
            self.assertEqual(path.read_text(), AFTER)

    def test_text_that_becomes_a_list_loses_its_tag(self):
        for fixed, value in [(HEADER + counter("A", "1+1"), "gfx942"),
                             ("jobs:\n- pmc: [SQ_WAVES]\n", "SQ_WAVES")]:
            text = fixed.replace(f"[{value}]", f"!!str {value}")
            self.assertEqual(self.run_program("-", "--fix", stdin=text, status=0).stdout, fixed)

    def test_a_guess_is_not_applied(self):
        text = HEADER + counter("A", "SQ_WAVEZ")
        self.assertEqual(self.run_program("-", "--fix", stdin=text, status=1).stdout, text)
        done = self.run_program("-", "--fix", "--unsafe-fixes", stdin=text, status=0)
        self.assertEqual(done.stdout, text.replace("WAVEZ", "WAVES"))

    def test_a_duplicate_stays_if_more_would_go_with_it(self):
        first = counter("A", "1")
        for second in [first.replace(": d", ": other"), first + "    properties: [{key: mine}]\n",
                       first + "    notes: ticket 12\n",
                       first + "      notes: ticket 12\n",
                       "  # countercheck: ignore[unknown-counter]\n" + first]:
            text = HEADER + first + second + counter("B", "NOPE")
            self.assertEqual(self.run_program("-", "--fix", stdin=text, status=1).stdout, text)

    def assert_nothing_to_fix(self, *arguments):
        before = {path: path.read_text() for path in self.folder.iterdir()}
        summary = self.run_program(*arguments, status=0).stdout.splitlines()[-1]
        self.assertIn("warning", summary)
        self.assertNotIn("--fix", summary)
        self.run_program(*arguments, "--fix", "--unsafe-fixes", status=0)
        self.assertEqual({path: path.read_text() for path in self.folder.iterdir()}, before)

    def test_a_duplicate_of_another_file_stays(self):
        self.write("a.yaml", HEADER + counter("BOTH", "1+1") + counter("A", "1+2"))
        self.write("b.yaml", HEADER + counter("BOTH", "1+1") + counter("B", "1+3"))
        self.write(".countercheck.yaml", "overrides:\n"
                   "- {files: [a.yaml], extra-counters: [b.yaml]}\n"
                   "- {files: [b.yaml], extra-counters: [a.yaml]}\n")
        self.assert_nothing_to_fix(".")

    def test_it_fixes_as_many_as_it_has_promised(self):
        twice = counter("A", "1+1").replace("[gfx942]", "gfx942") * 2
        self.write("a.yaml", HEADER + twice)
        self.assertIn("3 fixable with --fix", self.run_program("a.yaml", status=1).stdout)
        self.assertIn("fixed 3 findings", self.run_program("a.yaml", "--fix", status=0).stderr)

    def test_a_file_is_never_emptied(self):
        self.write("a.yaml", HEADER + counter("SQ_WAVES_sum", "reduce(SQ_WAVES,sum)")
                   + counter("TCC_HIT_sum", "reduce(TCC_HIT,sum)"))
        self.assert_nothing_to_fix("a.yaml")

    def test_a_duplicate_with_an_anchor_stays(self):
        duplicate = counter("SQ_WAVES_sum", "reduce(SQ_WAVES,sum)").replace("[gfx", "&own [gfx")
        user = counter("B", "1+1").replace("[gfx942]", "*own")
        earlier = counter("A", "1+2", "gfx90a").replace("[gfx", "&own [gfx")
        for start in "", earlier:
            self.write("a.yaml", HEADER + start + duplicate + user)
            self.assert_nothing_to_fix("a.yaml")

    def test_a_failed_write_leaves_the_file_whole(self):
        path = self.write("a.yaml", BEFORE)
        done = subprocess.run([BINARY, path, "--fix"], env=environment(), capture_output=True,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)))
        self.assertEqual(done.returncode, 2)
        self.assertEqual(path.read_text(), BEFORE)
        self.assertEqual(list(self.folder.iterdir()), [path])

    def test_a_fixed_formula_means_the_same(self):
        chance = random.Random(5)
        values = self.write("v.json", json.dumps({"constants": {"simd_count": 7}}))

        def formula(depth):
            if depth == 0:
                return chance.choice("0.5 2.5 .125 1e3 1.5e-2 3 5000000001 1e12 simd_count".split())
            text = formula(depth - 1) + chance.choice(["*", "/", " / ", "+"]) + formula(depth - 1)
            return chance.choice([text, f"({text})"])

        for _ in range(60):
            text = formula(chance.randint(0, 3))
            style = chance.choice(["{}", '"{}"', ">\n        {}"])
            path = self.write("a.yaml", HEADER + counter("A", style.format(text)))
            self.assertEqual(self.rules(path, "--fix", status=0), [], text)
            self.run_program(path, "--diff", status=0)
            result = self.run_json("eval", "-E", path, "--arch", "gfx942", "--counter", "A",
                                   "--values", values)["values"][0]
            self.assertAlmostEqual(result / eval(text, {"simd_count": 7}), 1, 9, text)
