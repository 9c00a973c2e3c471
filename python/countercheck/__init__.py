"""Checks counter definitions for AMD's GPU profiler, and reads its results.

    >>> countercheck.check("mistakes.yaml", arch="gfx942").diagnostics[0].rule
    'unknown-counter'

Each function takes the keywords of `Options`, and answers as its command does. A failure
raises `Error`. Warnings that are no findings go to the logger "countercheck".
"""
from ._commands import check, check_text, evaluate, explain, plan
from ._library import Error, Options, library_version
from ._reports import Diagnostic, Explanation, Kernel, Pass, Plan, Report, Results, Row

__all__ = ["Diagnostic", "Error", "Explanation", "Kernel", "Options", "Pass", "Plan", "Report",
           "Results", "Row", "check", "check_text", "evaluate", "explain", "plan"]
__version__: str = library_version()
