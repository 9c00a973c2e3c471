"""One function for each command."""
from __future__ import annotations

import itertools
import json
import threading
from ctypes import byref, c_size_t, c_void_p, sizeof
from typing import TYPE_CHECKING, Mapping

from ._library import (Error, Name, Names, Options, ResultsRequest, StopCallback, c_list,
                       context_for, decoded, each_encoded, encoded, library, make, make_report,
                       render)
from ._reports import Explanation, Pass, Plan, Report, Results, diagnostics_in, record

if TYPE_CHECKING:
    from typing_extensions import Unpack


def check(paths: Names, **options: Unpack[Options]) -> Report:
    """Checks files and folders: definitions, lists and scripts. Findings are no failure."""
    return Report(make_report("check_files", context_for(options), c_list(each_encoded(paths))))


def check_text(text: str | bytes, name: Name = "<text>", **options: Unpack[Options]) -> Report:
    """Checks a text. `name` stands for it in the findings, and its ending tells a list's format."""
    if not isinstance(text, (str, bytes)):
        raise TypeError(f"check_text takes a file's text, not {text!r}; check takes its path")
    content = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return Report(make("report", "check_text", context_for(options), content,
                       c_size_t(len(content)), encoded(name)))


def check_names(names: Names, **options: Unpack[Options]) -> Report:
    """Checks the counters of one pass, as the profiler would get them."""
    return Report(make("report", "check_names", context_for(options), c_list(each_encoded(names))))


def list_counters(pattern: str = "", **options: Unpack[Options]) -> list[str]:
    """The counters that a pattern or some words find, or the metrics of a set such as "@memory"."""
    found = make("names", "list_counters", context_for(options), encoded(pattern))
    items = (library.countercheck_names_item(found, c_size_t(i)) for i in itertools.count())
    return [decoded(item) for item in itertools.takewhile(bool, items)]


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
             kernel: str = "", run: str = "", one_run: bool = False, skip: int = 0,
             rename: Mapping[str, str] | None = None,
             **options: Unpack[Options]) -> Results:
    """Reads the profiler's results. With no counter or expression, it gives all they allow.

    `expressions` maps names to formulas, and `kernel` is a regular expression. `skip` leaves out
    each kernel's first calls, and `rename` maps kernels' names in the baseline to their new ones.
    """
    if not isinstance(expressions or {}, Mapping):
        raise TypeError("expressions maps a name to each formula")
    formulas = [f"{name}={formula}" for name, formula in (expressions or {}).items()]
    lists = [c_list(each_encoded(names)) for names in (results, counters, formulas, baseline)]
    if skip < 0:
        raise ValueError(f"skip is a number of calls, not {skip!r}")
    renames = c_list(each_encoded([f"{old}={new}" for old, new in dict(rename or {}).items()]))
    stop = threading.Event()
    request = ResultsRequest(sizeof(ResultsRequest), *lists, encoded(kernel), encoded(run), one_run,
                             renames, skip, StopCallback(lambda _: stop.is_set()))
    evaluated = Results(make_report("evaluate_results", context_for(options), byref(request),
                                    stop=stop))
    if not evaluated.ok:
        raise Error("\n".join(f"{found}; {found.help}" if found.help else str(found)
                              for found in evaluated.diagnostics if found.severity == "error"))
    return evaluated
