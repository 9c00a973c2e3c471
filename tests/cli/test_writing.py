"""No command loses a file, another's edit, or what belongs to a file."""
import os
import shutil
import signal
import subprocess
import time
import unittest

from harness import BINARY, HEADER, ProgramTest, counter, environment

FAULTY = HEADER + counter("A", "SQ_WAVES_sum*0.5")
FIXED = HEADER + counter("A", "SQ_WAVES_sum/2")
GPU = ["--gpu", "MI300X"]


def raw_event(number, block):
    return (f"  - {{name: E{number}, description: d, definitions: [{{architectures: [gfx942], "
            f"block: {block}, event: {hex(4 + number % 50)}}}]}}\n")


class Writing(ProgramTest):
    def test_no_command_overwrites_its_input(self):
        texts = {"e.yaml": FIXED, "j.yaml": "jobs:\n- pmc: [SQ_WAVES]  # Mine.\n",
                 "c.yaml": "rocm: '7.2'\n", "v.json": '{"inputs": {"SQ_WAVES": 1}}',
                 "a.xml": '#include "b.xml"\n<gfx90a>\n</gfx90a>\n',
                 "b.xml": '<gfx942>\n<metric name="M" expr="1+1"></metric>\n</gfx942>\n'}
        for name, text in texts.items():
            self.write(name, text)
        (self.folder / "link.yaml").symlink_to("e.yaml")
        for command in ["plan A -E e.yaml -o e.yaml", "plan A -E e.yaml -o link.yaml",
                        "plan -i j.yaml -o j.yaml", "plan SQ_WAVES --config c.yaml -o c.yaml",
                        "convert e.yaml -o ./e.yaml", "convert a.xml -o b.xml",
                        "eval --counter A -E e.yaml --values v.json -o e.yaml",
                        "eval --counter SQ_WAVES --values v.json -o v.json"]:
            done = self.run_program(*command.split(), *GPU, status=2)
            self.assertIn("is an input of this command", done.stderr)
        self.assertEqual({name: (self.folder / name).read_text() for name in texts}, texts)

    def shell(self, line):
        return subprocess.run(["sh", "-c", f'countercheck() {{ "$0" "$@"; }}; {line}', BINARY],
                              cwd=self.folder, env=environment(), capture_output=True, text=True)

    def as_another_user(self, *arguments):
        self.folder.chmod(0o777)
        user = {"user": 1002} if os.geteuid() == 0 else {}
        return subprocess.run([shutil.copy(BINARY, self.folder), *arguments], cwd=self.folder,
                              env=environment(), capture_output=True, text=True, **user)

    def test_standard_input_is_an_input_too(self):
        for command, text in [("convert -", FIXED), ("plan -i -", "jobs:\n- pmc: [SQ_WAVES]\n"),
                              ("eval --counter X --values -", '{"inputs": {"X": 1}}')]:
            path = self.write("a.yaml", text)
            done = self.shell(f"countercheck {command} --gpu MI300X -o a.yaml < a.yaml")
            self.assertIn("is an input of this command", done.stderr)
            self.assertEqual(path.read_text(), text)

    def test_a_log_behind_a_descriptor_is_added_to(self):
        converted = self.run_program("convert", self.write("a.yaml", FIXED)).stdout
        self.shell("{ echo 1; countercheck convert a.yaml -o /dev/stdout; echo 2; } > log;"
                   "countercheck convert a.yaml -o /dev/fd/3 3>> log")
        self.assertEqual((self.folder / "log").read_text(), f"1\n{converted}2\n{converted}")

    def test_a_link_to_no_file_is_followed(self):
        (self.folder / "link.txt").symlink_to("real.txt")
        self.run_program("plan", "SQ_WAVES", *GPU, "-o", "link.txt", status=0)
        self.assertIn("SQ_WAVES", (self.folder / "real.txt").read_text())
        (self.folder / "loop.txt").symlink_to("loop.txt")
        self.run_program("plan", "SQ_WAVES", *GPU, "-o", "loop.txt", status=2)

    def test_a_read_only_plan_keeps_its_definitions(self):
        self.as_another_user("plan", "@overview", *GPU, "-o", "p.yaml")
        before = (self.folder / "p.counters.yaml").read_text()
        (self.folder / "p.yaml").chmod(0o444)
        self.assertIn("Permission denied",
                      self.as_another_user("plan", "@memory", *GPU, "-o", "p.yaml").stderr)
        self.assertEqual((self.folder / "p.counters.yaml").read_text(), before)

    def test_a_read_only_folder_is_named_as_the_cause(self):
        path = self.write("closed/a.yaml", FAULTY)
        path.chmod(0o666)
        path.parent.chmod(0o555)
        self.addCleanup(path.parent.chmod, 0o755)
        self.assertIn("in its folder", self.as_another_user("--fix", path).stderr)

    def test_a_save_during_fix_is_kept(self):
        path = self.write("a.yaml", FAULTY)
        # The program reads its files, and then waits for the extra definitions.
        with subprocess.Popen([BINARY, "--fix", "--log-level", "info", path, "-E", "/dev/stdin"],
                              text=True, env=environment(), stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as fixing:
            self.assertIn("using the", fixing.stderr.readline())
            path.write_text(FAULTY + "# Saved.\n")
            _, remarks = fixing.communicate(HEADER + counter("OTHER", "1+1"))
        self.assertEqual((fixing.returncode, path.read_text()), (2, FAULTY + "# Saved.\n"))
        self.assertIn("was changed meanwhile", remarks)

    def test_links_and_attributes_stay(self):
        path, other = self.write("a.yaml", FAULTY), self.write("b.yaml", FAULTY)
        os.link(path, self.folder / "twin.yaml")
        self.run_program("--fix", path, "twin.yaml", status=0)
        self.assertEqual((self.folder / "twin.yaml").read_text(), FIXED)
        try:
            os.setxattr(other, "user.note", b"mine")
        except OSError:
            self.skipTest("this file system has no attributes")
        self.run_program("--fix", other, status=0)
        self.assertEqual((other.read_text(), os.getxattr(other, "user.note")), (FIXED, b"mine"))

    @unittest.skipUnless(os.geteuid() == 0, "only root can act as two users")
    def test_a_colleagues_fix_keeps_owner_and_group(self):
        path = self.write("a.yaml", FAULTY)
        program = shutil.copy(BINARY, self.folder)
        self.folder.chmod(0o777)
        os.chown(path, 1001, 2000)
        path.chmod(0o660)
        subprocess.run([program, "--fix", path], user=1002, group=1002, extra_groups=[2000],
                       cwd=self.folder, env=environment(), capture_output=True, check=True)
        status = path.stat()
        self.assertEqual((path.read_text(), status.st_uid, status.st_gid, status.st_mode & 0o777),
                         (FIXED, 1001, 2000, 0o660))

    def test_fix_refuses_a_pipe(self):
        os.mkfifo(self.folder / "a.yaml")
        self.assertIn("no regular file", self.run_program("--fix", "a.yaml", status=2).stderr)

    def test_a_signal_leaves_the_old_file_and_no_other(self):
        self.write("a.csv", "Kernel_Name,TCC_HIT,TCC_MISS\n" + "k,1,2\n" * 300_000)
        path = self.write("out/rows.json", "old")
        with subprocess.Popen([BINARY, "eval", "a.csv", *GPU, "-o", path], cwd=self.folder,
                              env=environment()) as writing:
            while len(os.listdir(path.parent)) == 1 and writing.poll() is None:
                time.sleep(0.001)
            writing.terminate()
        self.assertEqual((writing.returncode, path.read_text()), (-signal.SIGTERM, "old"))
        self.assertEqual(os.listdir(path.parent), ["rows.json"])

    def test_fix_settles_in_one_run_and_its_count_is_true(self):
        self.write("a.yaml", HEADER + "".join(raw_event(n, "SQ" if n % 100 else "sq")
                                              for n in range(1000)))
        self.assertIn("1010 fixable with --fix\n", self.run_program("a.yaml", status=1).stdout)
        self.assertIn("fixed 1010 findings", self.run_program("a.yaml", "--fix", status=0).stderr)
        self.assertEqual(self.run_program("a.yaml", "--diff", status=0).stdout, "")

    def test_the_count_says_which_file_fix_must_be_given(self):
        self.write("a.yaml", FAULTY)
        self.write("l.txt", "pmc: A\n")
        self.write("job.sh", "rocprofv3 -E a.yaml --pmc A -- ./app\n")
        for named in ["l.txt", "-E", "a.yaml"], ["job.sh"]:
            self.assertIn("; 1 fixable with --fix on a.yaml\n",
                          self.run_program(*named, *GPU).stdout)
            self.assertIn("; 1 fixable with --fix\n",
                          self.run_program("a.yaml", *named, *GPU).stdout)
        self.assertIn("; 1 fixable with --fix\n", self.run_program("-", stdin=FAULTY).stdout)

    def test_the_count_covers_all_files_that_fix_must_be_given(self):
        self.write("a.yaml", HEADER + counter("A", "SQ_WAVES*0.5"))
        self.write("b.yaml", HEADER + counter("B", "SQ_WAVES*0.25"))
        named = [self.write("l.txt", "pmc: A B\n"), "-E", "a.yaml", "-E", "b.yaml", *GPU]
        self.assertIn("; 2 fixable with --fix on a.yaml and 1 other file\n",
                      self.run_program(*named).stdout)
        self.run_program("a.yaml", "b.yaml", *named, "--fix", status=0)

    def test_too_many_findings_are_refused_aloud(self):
        text = HEADER + "".join(counter(f"C{n}", ".5+" * 9000 + "1") for n in range(3))
        shown = self.run_program(self.write("a.yaml", text), "--fix", status=1).stdout
        self.assertIn("[limit-exceeded]", shown)
        self.assertEqual((self.folder / "a.yaml").read_text(), text)
