"""Tries a hook with the real pre-commit in a scratch repository."""
import os
import shutil
import subprocess

from harness import BASIC_FIXTURES, BUILD, ROOT, ProgramTest, environment

WORKFLOW = "jobs:\n  rocprofiler-sdk:\n    runs-on: x\n    strategy: {matrix: {architectures: [a\n"


class HookTest(ProgramTest):
    def call(self, folder, *command):
        identity = {f"GIT_{role}_{part}": "test" for role in ("AUTHOR", "COMMITTER")
                    for part in ("NAME", "EMAIL")}
        env = environment(PRE_COMMIT_HOME=self.folder / "cache", GIT_CONFIG_GLOBAL=os.devnull,
                          PATH=f"{BUILD}:{os.environ['PATH']}", **identity)
        return subprocess.run(command, cwd=self.folder / folder, env=env, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def commit(self, folder):
        self.call(folder, "git", "add", "--all")
        return self.call(folder, "git", "commit", "--message", "change")

    def commit_a_copy(self, folder):
        ignored = shutil.ignore_patterns(".git", "build", "build-*", "node_modules")
        shutil.copytree(ROOT, self.folder / folder, ignore=ignored)
        self.call(folder, "git", "init")
        self.commit(folder)

    def try_hook(self, hook):
        self.commit_a_copy("hook")
        revision = self.call("hook", "git", "rev-parse", "HEAD").stdout.strip()
        self.write("work/.pre-commit-config.yaml",
                   f"repos:\n- repo: {(self.folder / 'hook').as_uri()}\n  rev: '{revision}'\n"
                   f"  hooks: [{{id: {hook}}}]\n")
        self.write("work/.github/workflows/ci.yaml", WORKFLOW)
        self.call("work", "git", "init")
        self.call("work", "pre-commit", "install")
        for fixture, status, shown in [("malformed", 1, "[yaml-syntax]"),
                                       ("no-root", 1, "[missing-root]"),
                                       ("duplicate-conflict", 0, "[conflicting-duplicate]"),
                                       ("valid", 0, "no problems")]:
            shutil.copy(BASIC_FIXTURES[fixture], self.folder / "work/extra.yaml")
            done = self.commit("work")
            self.assertEqual(done.returncode, status, done.stdout)
            self.assertIn(shown, done.stdout)
            self.assertNotIn("ci.yaml:", done.stdout)
        self.write("work/job", "#!/bin/sh\nrocprofv3 --pmc NO_SUCH -- ./app\n")
        self.assertIn("job:2:17: error", self.commit("work").stdout)
