"""Hostile input gets its right answer or limit-exceeded, in 1 GiB."""
import json
import os
import resource
import subprocess

from harness import BINARY, HEADER, ProgramTest, counter, environment

GPU = ["--gpu", "MI300X"]


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))  # Against hangs, not a speed goal.


def chain(length, formula, end):
    return HEADER + "".join(counter(f"C{i}", formula.format(f"C{i + 1}"))
                            for i in range(length)) + counter(f"C{length}", end)


class Limits(ProgramTest):
    def capped(self, *arguments, **options):
        done = subprocess.run([BINARY, *arguments], cwd=self.folder, env=environment(), text=True,
                              preexec_fn=cap, capture_output=True, **options)
        self.assertIn(done.returncode, (0, 1), done.stderr[:300])
        return done.stdout

    def answer(self, *arguments, **options):
        return json.loads(self.capped(*arguments, "--format", "json", **options))

    def check(self, text):
        found = self.answer(self.write("a.yaml", text))["diagnostics"]
        return {one["rule"] for one in found} - {"file-too-large"}

    def test_yaml(self):
        bomb = "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i},' * 9}]\n"
                                         for i in range(20))
        for text in [bomb, "a: &a {b: *a}", "[" * 10**7, "- " * 10**6, "? " * (8 * 10**6),
                     '["]",' * (3 * 10**6), "[" + "a," * (8 * 10**6) + "]",
                     HEADER + counter("A", "(" * 10**4), "- a\n" * 4_000_000]:
            self.assertEqual(self.check(text), {"limit-exceeded"}, text[:20])

    def test_mixed_line_ends_are_no_long_expression(self):
        rest = "".join(counter(f"C{i}", "1+1") for i in range(25_000)).replace("\n", "\r")
        self.assertEqual(self.check(HEADER + counter("A", "1+1").rstrip() + "\r" + rest), set())

    def test_long_chains_and_doubling(self):
        self.write("r_counter_collection.csv", "Dispatch_Id,Agent_Id,Kernel_Name,Counter_Name,"
                                               "Counter_Value\n1,2,k,SQ_WAVES,1\n")
        self.write("v.json", '{"inputs": {"SQ_WAVES": 1}}')
        for text, value in [(chain(50_000, "{}+1", "reduce(SQ_WAVES,sum)"), 50_001),
                            (chain(60, "{0}+{0}", "reduce(SQ_WAVES,sum)"), 2**60)]:
            self.assertEqual(self.check(text), set())
            target = [*GPU, "-E", "a.yaml"]
            self.assertIn("SQ 1/8", self.capped("explain", "C0", "--used-by", *target))
            self.assertEqual(len(self.answer("plan", "C?", "C1*", *target)["passes"]), 1)
            wanted = ["eval", "--counter", "C0", *target]
            self.assertEqual(self.answer(*wanted, "--values", "v.json")["values"], [value])
            self.assertEqual(self.answer(*wanted, ".")["rows"][0]["values"], {"C0": value})
        self.assertEqual(self.check(chain(50_000, "{}+1", "C0")), {"cyclic-definition"})

    def test_long_expressions(self):
        self.assertEqual(self.check(HEADER + counter("A", "1+" * 49_999 + "11")), set())
        for length in 50_000, 7_500_000:
            self.assertEqual(self.check(HEADER + counter("A", "1+" * length + "1")),
                             {"limit-exceeded"})
        for faulty, rule in [("+".join(f"N{i}" for i in range(9000)), "unknown-counter"),
                             ("0.5+" * 9000 + "1", "truncated-number"),
                             ("(1-TCC_HIT)+" * 8000 + "1", "swapped-operands")]:
            text = HEADER + "".join(counter(name, faulty) for name in "ABCDEFGHIJ")
            self.assertEqual(self.check(text), {rule, "limit-exceeded"})
            shown = self.capped("a.yaml")
            self.assertLess(len(shown), 200_000)
            self.assertIn("[limit-exceeded]", shown)

    def test_many_extra_files(self):
        for n in range(40):
            self.write(f"{n}.yaml", HEADER + counter(f"C{n}", f"2*C{n // 2}" if n else "TCC_HIT*1"))
        self.write("40.yaml", HEADER + counter("C3", "1+1") + counter("SWAPPED", "1-C39"))
        found = self.answer("explain", "SWAPPED", *GPU, *(f"-E{n}.yaml" for n in range(41)))
        self.assertEqual([(one["file"], one["rule"]) for one in found["diagnostics"]][-1:],
                         [("40.yaml", "swapped-operands")])

    def test_a_counter_for_each_dispatch(self):
        def results(counters):
            return self.write("a.csv", "Dispatch_Id,Kernel_Name,Counter_Name,Counter_Value\n"
                              + "".join(f"{n},k,C{n % counters},1\n" for n in range(12_000)))
        self.assertIn("C0", self.capped("eval", results(100), *GPU, "--counter", "C0"))
        self.assertIn("only a few dispatches",
                      self.run_program("eval", results(12_000), *GPU, status=2).stderr)

    def test_many_architectures(self):
        names = ", ".join(f"gfx{i}x" for i in range(10_000))
        self.assertEqual(self.check(HEADER + counter("A", "SQ_WAVES+NOPE", names)),
                         {"unknown-architecture", "unknown-counter"})

    def test_an_endless_pipe(self):
        with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
            self.assertIn("limit-exceeded", self.capped("-", stdin=endless.stdout))
            done = subprocess.run([BINARY, "lsp"], stdin=endless.stdout, preexec_fn=cap,
                                  env=environment(), capture_output=True, text=True)
            self.assertEqual(done.returncode, 2)
            self.assertIn("limit exceeded", done.stderr)

    def test_a_huge_expansion_is_not_printed(self):
        self.write("a.yaml", chain(11, "{0}+{0}", "reduce(SQ_WAVES,sum)"))
        self.assertIn("too long to print", self.capped("explain", "C0", *GPU, "-E", "a.yaml"))

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run([BINARY, "list"], stdout=writer, stderr=subprocess.PIPE,
                              env=environment())
        os.close(writer)
        self.assertEqual((done.returncode, done.stderr), (0, b""))

    def test_other_locales_and_paths(self):
        path = self.write("zähler/größe.yaml", HEADER + counter("A", "CU_NUM*0.5  ").rstrip("\n"))
        for locale in "C", "de_DE.UTF-8", "no_SUCH":
            done = self.run_program(path, env={"LC_ALL": locale}, status=1)
            self.assertIn("größe.yaml:8:26: error: '0.5' is read as 0", done.stdout)
