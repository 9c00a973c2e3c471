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

    def test_a_save_during_fix_is_kept(self):
        path = self.write("a.yaml", FAULTY)
        # The program reads its files, and then waits for standard input.
        with subprocess.Popen([BINARY, "--fix", "--log-level", "info", path, "-"], text=True,
                              env=environment(), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as fixing:
            self.assertIn("using the", fixing.stderr.readline())
            path.write_text(FAULTY + "# Saved.\n")
            _, remarks = fixing.communicate(FIXED)
        self.assertEqual((fixing.returncode, path.read_text()), (2, FAULTY + "# Saved.\n"))
        self.assertIn("was changed meanwhile", remarks)

    def test_links_and_attributes_stay(self):
        path, other = self.write("a.yaml", FAULTY), self.write("b.yaml", FAULTY)
        os.link(path, self.folder / "twin.yaml")
        self.run_program("--fix", path, status=0)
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
        self.assertIn("--fix mends 1010\n", self.run_program("a.yaml", status=1).stdout)
        self.assertIn("fixed 1010 findings", self.run_program("a.yaml", "--fix", status=0).stderr)
        self.assertEqual(self.run_program("a.yaml", "--diff", status=0).stdout, "")

    def test_too_many_findings_are_refused_aloud(self):
        text = HEADER + "".join(counter(f"C{n}", ".5+" * 9000 + "1") for n in range(3))
        shown = self.run_program(self.write("a.yaml", text), "--fix", status=1).stdout
        self.assertIn("[limit-exceeded]", shown)
        self.assertEqual((self.folder / "a.yaml").read_text(), text)
