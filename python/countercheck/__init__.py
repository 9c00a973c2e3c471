"""Checks counter definitions for AMD's GPU profiler, and reads its results.

    >>> countercheck.check("mistakes.yaml", arch="gfx942").diagnostics[0].rule
    'unknown-counter'

Each function takes the keywords of `Options`, and answers as its command does. A failure
raises `Error`. Warnings that are no findings go to the logger "countercheck".
"""
from ._commands import check, check_names, check_text, evaluate, explain, list_counters, plan
from ._library import Error, Options, library_version
from ._reports import (Change, Diagnostic, Explanation, Kernel, Pass, Plan, Report, Results, Row,
                       Verdict)

__all__ = ["Change", "Diagnostic", "Error", "Explanation", "Kernel", "Options", "Pass", "Plan",
           "Report", "Results", "Row", "Verdict", "check", "check_names", "check_text", "evaluate",
           "explain", "list_counters", "plan"]
__version__: str = library_version()
