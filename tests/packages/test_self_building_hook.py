"""The pre-commit hook that compiles countercheck. Run by ./dev test-packages."""
from hooks import HookTest


class PreCommit(HookTest):
    def test_the_hook_that_builds_itself(self):
        self.try_hook("countercheck")
