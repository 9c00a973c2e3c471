"""One function for each command."""
from __future__ import annotations

import json
from ctypes import byref, c_size_t, c_void_p, sizeof
from typing import TYPE_CHECKING, Mapping

from ._library import (Error, Name, Names, Options, ResultsRequest, c_list, context_for, decoded,
                       each_encoded, encoded, library, make, render)
from ._reports import Explanation, Pass, Plan, Report, Results, diagnostics_in, record

if TYPE_CHECKING:
    from typing_extensions import Unpack


def check(paths: Names, **options: Unpack[Options]) -> Report:
    """Checks files and folders: definitions, lists and scripts. Findings are no failure."""
    return Report(make("report", "check_files", context_for(options), c_list(each_encoded(paths))))


def check_text(text: str | bytes, name: Name = "<text>", **options: Unpack[Options]) -> Report:
    """Checks a text. `name` stands for it in the findings, and its ending tells a list's format."""
    if not isinstance(text, (str, bytes)):
        raise TypeError(f"check_text takes a file's text, not {text!r}; check takes its path")
    content = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return Report(make("report", "check_text", context_for(options), content,
                       c_size_t(len(content)), encoded(name)))


def explain(name: str, **options: Unpack[Options]) -> Explanation:
    """Derives a counter, a metric or an expression, on one architecture."""
    report = Report(make("report", "explain", context_for(options), encoded(name)))
    found = report.json["counters"]
    if not report.ok or not found:
        raise Error(str(report).rstrip())
    if len(found) > 1:
        raise Error("explain takes one architecture: name it with arch or gpu")
    return record(Explanation, found[0], diagnostics=report.diagnostics)


def plan(counters: Names, **options: Unpack[Options]) -> Plan:
    """Splits counters, metrics, sets and patterns into the fewest passes."""
    names = each_encoded(counters)
    handle = make("plan", "plan_new", context_for(options), c_list(names), c_size_t(len(names)))
    report = json.loads(render(c_void_p(library.countercheck_plan_report(handle)), "json"))
    return record(Plan, report, passes=[record(Pass, item) for item in report["passes"]],
                  definitions=decoded(library.countercheck_plan_definitions(handle)),
                  diagnostics=diagnostics_in(report))


def evaluate(results: Names, counters: Names | None = None, *,
             expressions: Mapping[str, str] | None = None, baseline: Names | None = None,
             kernel: str = "", run: str = "", one_run: bool = False,
             **options: Unpack[Options]) -> Results:
    """Reads the profiler's results. With no counter or expression, it gives all they allow.

    `expressions` maps names to formulas, and `kernel` is a POSIX extended regular expression.
    """
    if not isinstance(expressions or {}, Mapping):
        raise TypeError("expressions maps a name to each formula")
    formulas = [f"{name}={formula}" for name, formula in (expressions or {}).items()]
    lists = [c_list(each_encoded(names)) for names in (results, counters, formulas, baseline)]
    request = ResultsRequest(sizeof(ResultsRequest), *lists, encoded(kernel), encoded(run), one_run)
    evaluated = Results(make("report", "evaluate_results", context_for(options), byref(request)))
    if not evaluated.ok:
        raise Error("\n".join(f"{found}; {found.help}" if found.help else str(found)
                              for found in evaluated.diagnostics if found.severity == "error"))
    return evaluated
