"""What a check covers: older releases, mentions, and which files of a repository."""
import random
import subprocess

from harness import HEADER, ROOT, ProgramTest, counter

GPU = ["--gpu", "MI300X"]


class OlderReleases(ProgramTest):
    def found(self, *arguments):
        return self.run_json(*arguments)["diagnostics"]

    def test_one_warning_names_them_and_no_setting_makes_it_an_error(self):
        self.write("e.yaml", HEADER + counter("A", "2*LdsUtil"))
        self.write(".countercheck.yaml", "rules: {unknown-counter: error}\n")
        [found] = self.found("e.yaml")
        self.assertEqual((found["severity"], found["fix"]), ("warning", None))
        self.assertRegex(found["message"], r"^with ROCm 7\.0\b.*'LdsUtil' does not exist")
        self.assertIn("--rocm", found["help"])
        self.assertEqual(self.found("e.yaml", "--rocm", "latest"), [])

    def test_a_release_without_the_architecture_speaks_for_no_other(self):
        self.write("e.yaml", HEADER + counter("A", "reduce(GL1A_BUSY,sum)", "gfx1151"))
        messages = [found["message"] for found in self.found("e.yaml", "--gpu", "MI300A")
                    if found["rule"] == "unknown-counter"]
        self.assertRegex("".join(messages), r"^with ROCm 7\.2 and 7\.10 to 7\.14, 'GL1A_BUSY'")

    def test_it_warns_just_where_naming_each_release_would(self):
        chance = random.Random(1)
        for architecture in "gfx90a", "gfx942", "gfx950", "gfx1201":
            listed = self.run_json("list", "--arch", architecture)["counters"]
            names = [one["name"] for one in listed]
            for number, name in enumerate(chance.sample(names, 25)):
                self.write(f"{architecture}_{number}.yaml",
                           HEADER + counter("A", f"2*{name}", architecture))

        def files(*options):
            return {one["file"] for one in self.found(".", *options)
                    if one["severity"] != "note" and one["rule"] != "counter-of-later-release"}
        on_any = files("--rocm", "7.0,7.1,7.2,7.11,7.12,7.13,7.14,10.0,latest")
        self.assertEqual(files(), on_any)
        self.assertGreater(len(on_any), len(files("--rocm", "latest")))

    def test_a_script_tells_of_the_file_that_it_names(self):
        self.write("e.yaml", HEADER + counter("A", "2*LdsUtil"))
        self.write("job.sh", "rocprofv3 -E e.yaml --pmc A -- x\n")
        self.assertEqual([one["file"] for one in self.found("job.sh", *GPU)], ["e.yaml"])

    def test_a_fault_of_all_releases_is_told_once_without_them(self):
        [found] = self.found(self.write("e.yaml", HEADER + counter("A", "2*NOPE")))
        self.assertNotIn("ROCm", found["message"])

    def test_no_word_of_releases_that_lack_the_architecture(self):
        self.write("e.yaml", HEADER + counter("A", "2*SQ_WAVES_sum", "gfx942, gfx1151"))
        self.assertEqual(self.found("e.yaml"), [])
        report = self.run_json("--pmc", "SQ_WAVES", "--arch", "gfx1151")
        self.assertEqual((report["diagnostics"], report["target"]["older_releases"][0]),
                         ([], "7.2"))


class Mentions(ProgramTest):
    def words(self, name, text, *arguments):
        self.write(name, text)
        return [found["counter"] for found in self.run_json(name, *GPU, *arguments)["diagnostics"]
                if found["severity"] != "note"]

    def test_each_word_once_in_any_language(self):
        text = 'rocprofv3 with "SQ_WAVSE", TCC_EA_RDREQ_sum and SQ_WAVES: SQ_WAVSE\n'
        for name in "a.py", "a.md", "Makefile", "a.cfg", "a.cpp", "a.sh":
            self.assertEqual(self.words(name, text), ["SQ_WAVSE", "TCC_EA_RDREQ_sum"], name)

    def test_what_is_no_mention(self):
        for text in ["On an MI250X, TCC_EA_RDREQ_sum", "TCC_EA_RDREQ if arch == 'gfx90a'",
                     "TCC_EA_RDREQ* and f'SQ_INSTS_VALU_{kind}' and SQ_INSTS_VALU_MFMA",
                     "SQ_WAVSE = 3; print(SQ_WAVSE)", "WRITE_SIZES, TCP_NODELAY, Wavefronts",
                     "- name: SQ_WAVSE", "# countercheck: ignore[unknown-mention]\nSQ_WAVSE"]:
            self.assertEqual(self.words("a.py", f"rocprofv3\n{text}\n"), [], text)

    def test_a_quoted_definition_is_no_yaml_to_judge(self):
        self.assertEqual(self.words("a.md", f"# rocprofv3\n\n```\n{HEADER}  - [\n```\n"), [])

    def test_the_manual_and_the_sources_of_this_project(self):
        folders = [ROOT / name for name in "data docs python schemas src tools".split()]
        self.assertEqual(self.rules(*folders, ROOT / "README.md", *GPU, "--isolated"), [])

    def test_a_folder_and_the_hook_take_only_texts_that_name_a_profiler(self):
        self.write("a.py", "x = 'SQ_WAVSE'\n")
        self.write("ci.yml", "steps:\n- run: rocprofv3 --pmc SQ_WAVSE -- x\n")
        for arguments in ["."], ["--only-counter-files", "a.py", "ci.yml"]:
            self.assertEqual([found["file"] for found in self.run_json(*arguments)["diagnostics"]
                              if found["rule"] == "unknown-mention"], ["ci.yml"])


class OtherFiles(ProgramTest):
    def test_a_name_that_another_file_defines(self):
        self.write("e.yaml", HEADER + counter("SQ_WAVSE", "2*SQ_WAVES_sum"))
        self.write("in.txt", "pmc: SQ_WAVSE\n")
        self.write("a.md", "rocprofv3 gives SQ_WAVSE\n")
        [found] = self.run_json(".", *GPU)["diagnostics"]
        self.assertEqual((found["file"], found["fix"]), ("in.txt", None))
        self.assertIn("-E e.yaml", found["help"])

    def test_one_call_for_a_target(self):
        for name in "abc":
            self.write(f"{name}.txt", "pmc: SQ_WAVES\n")
        self.assertEqual(self.rules("."), ["needs-target"])

    def test_a_gpu_among_the_architectures(self):
        for written, fixed in ("MI300X", "gfx942"), ("MI300X, MI300A", "gfx942, MI300A"):
            path = self.write("e.yaml", HEADER + counter("A", "2*SQ_WAVES_sum", written))
            self.run_program(path, "--fix")
            self.assertEqual(path.read_text(), HEADER + counter("A", "2*SQ_WAVES_sum", fixed))


class LeftOut(ProgramTest):
    def setUp(self):
        super().setUp()
        for name in "a.txt", "old/b.txt", "sub/old/c.txt", "sub/d.txt":
            self.write(name, "pmc: NOPE\n")

    def files(self, *arguments, **options):
        report = self.run_json(*arguments, *GPU, **options)
        return [found["file"] for found in report["diagnostics"]]

    def test_exclude(self):
        self.assertEqual(self.files(".", "--exclude", "/old,d.*"), ["a.txt", "sub/old/c.txt"])
        self.write(".countercheck.yaml", "exclude: [old]\n")
        self.write("sub/.countercheck.yaml", "rocm: '7.14'\n")
        self.assertEqual(self.files("."), ["a.txt", "sub/d.txt"])
        self.assertEqual(self.files("old", "sub/old/c.txt"), ["old/b.txt", "sub/old/c.txt"])
        self.assertEqual(self.files("--only-counter-files", "a.txt", "old/b.txt"), ["a.txt"])

    def test_what_git_ignores_but_does_not_track(self):
        self.write(".gitignore", "old/\n*.txt\n!a.txt\n")
        self.assertEqual(len(self.files(".")), 4)
        for words in ["init", "-q"], ["add", "-f", "sub/d.txt"]:
            subprocess.run(["git", *words], cwd=self.folder, check=True, capture_output=True)
        self.assertEqual(self.files("."), ["a.txt", "sub/d.txt"])
        self.assertEqual((self.files("sub"), self.files("old")), (["sub/d.txt"], ["old/b.txt"]))
        self.assertEqual(len(self.files(".", env={"PATH": self.folder})), 4)
