"""What the functions return: typed views of the JSON that the program prints."""
from __future__ import annotations

import importlib
import json
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal, TypeVar

from ._library import Error, Handle, library, render

Record = TypeVar("Record")


def record(kind: type[Record], source: dict[str, Any], **others: object) -> Record:
    """A dataclass from the keys of the same names. A key that is absent gives None."""
    return kind(**{**{field.name: source.get(field.name) for field in fields(kind)}, **others})


@dataclass(frozen=True)
class Diagnostic:
    file: str
    line: int
    column: int
    severity: Literal["error", "warning", "note"]
    rule: str
    message: str
    notes: list[str]
    help: str
    counter: str | None
    architectures: list[str]
    related: list[dict[str, Any]]
    fix: dict[str, Any] | None

    def __str__(self) -> str:
        return (f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} "
                f"[{self.rule}]")


def diagnostics_in(report: dict[str, Any]) -> list[Diagnostic]:
    return [record(Diagnostic, found, **found["range"]["start"]) for found in report["diagnostics"]]


class Report:
    """The findings of a call. `str` gives what the program would print."""

    def __init__(self, handle: Handle) -> None:
        self._handle: Handle | None = handle
        self._texts: dict[str, str] = {}
        self.ok = not library.countercheck_report_error_count(handle)  # It has no error.

    def _render(self, form: str) -> str:
        if form in self._texts:
            return self._texts[form]
        if self._handle is None:
            raise Error(f"a copy has only text and json: render {form} from the original")
        return render(self._handle, form)

    def __getstate__(self) -> dict[str, Any]:
        """The library's handle cannot go to another process."""
        return {"_handle": None, "ok": self.ok,
                "_texts": {form: self._render(form) for form in ("text", "json")}}

    @cached_property
    def json(self) -> dict[str, Any]:
        """As --format json."""
        loaded: dict[str, Any] = json.loads(self._render("json"))
        return loaded

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        return diagnostics_in(self.json)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self._render("text")

    def __repr__(self) -> str:
        return str(self).rstrip()


@dataclass(frozen=True)
class Explanation:
    name: str
    architecture: str
    kind: str
    meaning: str | None
    unit: str | None
    description: str | None
    expression: str | None
    expanded: str | None
    events: list[dict[str, Any]]
    constants: dict[str, int | None]
    dimensions: dict[str, int | None] | None
    slots: dict[str, dict[str, int | None]]
    errata: list[dict[str, Any]]
    examples: list[dict[str, Any]]  # Its value on real kernels.
    diagnostics: list[Diagnostic]


@dataclass(frozen=True)
class Pass:
    counters: list[str]
    slots: dict[str, dict[str, int | None]]


@dataclass(frozen=True)
class Plan:
    passes: list[Pass]
    lower_bound: int
    minimal: bool
    definitions: str  # If a metric needs helper counters: what to give to `rocprofv3 -E`.
    diagnostics: list[Diagnostic]


@dataclass(frozen=True)
class Verdict:
    """What limits a kernel."""

    limit: Literal["memory", "vector", "matrix", "workgroups", "occupancy", "none", "unknown"]
    text: str
    shares: dict[str, float | None]  # Of the peaks of memory, vector and matrix, in percent.
    facts: list[str]


@dataclass(frozen=True)
class Change:
    """Of the median call, against the baseline."""

    percent: float
    direction: Literal["faster", "slower", "same"]
    remarks: list[str]


@dataclass(frozen=True)
class Kernel:
    """One kernel of one run. Counts are totals, and ratios come from their summed inputs."""

    run: str
    kernel: str
    dispatches: int
    duration_ns: int | None
    values: dict[str, float]
    means: list[str]  # The values that are only a mean over the dispatches.
    from_different_passes: list[str]
    incomplete: list[str]
    baseline: dict[str, Any] | None
    totals: list[str]  # The values that add up over the dispatches.
    median_ns: int | None
    min_ns: int | None
    max_ns: int | None
    workgroups: int | None
    vgprs: int | None
    lds_bytes: int | None
    scratch_bytes: int | None
    max_waves_per_simd: int | None
    occupancy_text: str | None
    verdict: Verdict
    change: Change | None


@dataclass(frozen=True)
class Row:
    """One dispatch."""

    run: str
    process: str | None
    agent: str
    dispatch: int
    kernel: str
    start: int | None
    end: int | None
    duration_ns: int | None
    grid_size: int | None
    values: dict[str, float]
    from_different_passes: list[str]
    means: list[str]


# The lists that name the values which need a second look.
MARKS = ("means", "from_different_passes", "incomplete")


def flattened(item: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    plain = {name: value for name, value in item.items()
             if name not in ("baseline", "change") and not isinstance(value, (dict, list))}
    plain.update({mark: " ".join(item[mark]) for mark in MARKS if mark in item})
    if verdict := item.get("verdict"):
        plain.update(limit=verdict["limit"], verdict=" ".join([verdict["text"], *verdict["facts"]]))
        plain.update({f"{unit}_share": share for unit, share in verdict["shares"].items()})
    if change := item.get("change"):
        plain.update(direction=change["direction"], change_percent=change["percent"])
    values = {name + "_value" * (name in plain): value for name, value in item["values"].items()}
    columns = {prefix + name: value for name, value in {**plain, **values}.items()}
    if item.get("baseline"):
        columns.update(flattened(item["baseline"], "baseline_"))
    return columns


class Results(Report):
    """The profiler's results."""

    @cached_property
    def _summary(self) -> dict[str, Any]:
        """The JSON, but for the rows, of which there may be millions."""
        if self._handle is None:
            return self.json
        loaded: dict[str, Any] = json.loads(self._render("json-without-rows"))
        return loaded

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        return diagnostics_in(self._summary)

    @cached_property
    def kernels(self) -> list[Kernel]:
        """In each run, the longest first."""
        return [record(Kernel, item, verdict=record(Verdict, item["verdict"]),
                       change=record(Change, item["change"]) if item.get("change") else None)
                for item in self._summary["kernels"]]

    @cached_property
    def rows(self) -> list[Row]:
        return [record(Row, item) for item in self.json["rows"]]

    @property
    def units(self) -> dict[str, str]:
        return dict(self._summary["units"])

    def render(self, form: Literal["text", "json", "json-without-rows", "csv", "html",
                                   "trace"]) -> str:
        """As --format."""
        return self._render(form)

    def to_pandas(self, by: Literal["kernel", "dispatch"] = "kernel") -> Any:
        """A DataFrame with a column for each value, and for each mark. This alone needs pandas."""
        if by not in ("kernel", "dispatch"):
            raise ValueError(f"by is 'kernel' or 'dispatch', not {by!r}")
        pandas = importlib.import_module("pandas")
        items = self._summary["kernels"] if by == "kernel" else self.json["rows"]
        return pandas.DataFrame([flattened(item) for item in items])
