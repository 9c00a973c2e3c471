"""The pre-commit hook that uses the countercheck on PATH."""
from hooks import HookTest


class PreCommit(HookTest):
    def test_the_installed_program(self):
        self.try_hook("countercheck-system")
