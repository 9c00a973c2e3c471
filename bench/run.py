"""Prints the table of docs/performance.md. The status is 1 if a budget is missed.

usage: run.py BUILD
"""
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import inputs
from growth import GROWTH_CASES
from measuring import Measure, cpu_seconds, in_turns, peak_mebibytes
from protocol import keystroke_seconds

ROOT = Path(__file__).resolve().parents[1]
REAL_TABLE = ROOT.parent / "shared/tables/rocm-7.0/counter_defs.yaml"
READ_CSV = "import csv, sys\nfor row in csv.reader(open(sys.argv[1], newline='')): pass"
GROWTH_BUDGET = 15


class Row(NamedTuple):
    work: str
    amount: str
    compared_with: str
    ratio: float
    budget: float | None


def timed(work: str, measure: Measure, compared_with: str, other: Measure, budget: float | None,
          runs: int) -> Row:
    seconds, other_seconds, ratio = in_turns(measure, other, runs)
    return Row(work, f"{seconds * 1e3:.1f} ms", f"{compared_with}, {other_seconds * 1e3:.1f} ms",
               ratio, budget)


def check_rows(program: str, baseline: str) -> Iterator[Row]:
    def load_table() -> float:
        return float(subprocess.check_output([baseline, table]))

    def row(work: str, measure: Measure, budget: float | None, runs: int = 31) -> Row:
        return timed(work, measure, "Loading the table", load_table, budget, runs)

    has_real_table = REAL_TABLE.exists()
    table = inputs.write("rocm/share/rocprofiler-sdk/counter_defs.yaml",
                         REAL_TABLE.read_text() if has_real_table else inputs.generated_table(ROOT))
    inputs.write("rocm/.info/version", "7.0.2\n")
    usual = [program, inputs.write("usual.yaml", inputs.valid_file(20)), "--arch", "gfx942"]
    installed = {"COUNTERCHECK_NO_DETECT": "0", "ROCM_PATH": os.path.abspath("rocm")}
    releases = ",".join(inputs.releases_from("7.0", ROOT))

    yield row("A file of 20 counters, for one release",
              partial(cpu_seconds, [*usual, "--rocm", "7.0"]), 0.1)
    # The budget is for AMD's own file, which is known by its hash. Any other is parsed.
    yield row("The same, with that release installed", partial(cpu_seconds, usual, installed),
              0.1 if has_real_table else None)
    yield row("The same, on every release from 7.0 on",
              partial(cpu_seconds, [*usual, "--rocm", releases]), 0.3)
    yield row("A keystroke in 200 counters",
              partial(keystroke_seconds, program, inputs.valid_file(200)), 0.3, runs=7)
    yield row("A whole table, with every rule",
              partial(cpu_seconds, [program, "--standalone", table]), 1.2)


def eval_row(program: str) -> Row:
    results = inputs.write_results("results.csv", rows=1_000_000)
    return timed("`eval` on a million rows of CSV",
                 partial(cpu_seconds, [program, "eval", results, *inputs.GPU]), "Python's `csv`",
                 partial(cpu_seconds, [sys.executable, "-c", READ_CSV, results]), 0.3, runs=7)


def growth_rows(program: str) -> Iterator[Row]:
    for things, size, write_input in GROWTH_CASES:
        small, large = ([program, *write_input(f"{things}{count}", count)]
                        for count in (size, 10 * size))
        work, compared_with = f"{10 * size:,} {things}", f"{size:,} {things}"
        yield timed(f"{work}: time", partial(cpu_seconds, large), compared_with,
                    partial(cpu_seconds, small), GROWTH_BUDGET, runs=7)
        less, more = peak_mebibytes(small), peak_mebibytes(large)
        yield Row(f"{work}: memory", f"{more:.0f} MiB", f"{compared_with}, {less:.0f} MiB",
                  more / less, GROWTH_BUDGET)


def all_rows(build: Path) -> Iterator[Row]:
    program = str(build / "countercheck")
    yield from check_rows(program, str(build / "bench/bench_baseline"))
    yield eval_row(program)
    yield from growth_rows(program)


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    build = Path(sys.argv[1]).resolve()
    os.environ["COUNTERCHECK_NO_DETECT"] = "1"
    os.environ.pop("ROCPROFILER_METRICS_PATH", None)
    # The cores of a virtual machine differ in speed, so both sides of a ratio run on the same one.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| Work | Takes | Compared with | Ratio | Budget | Result |\n|---|---|---|---|---|---|")
    status = 0
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for work, amount, compared_with, ratio, budget in all_rows(build):
            result = "not judged" if budget is None else "met" if ratio <= budget else "MISSED"
            print(f"| {work} | {amount} | {compared_with} | {ratio:.3g} | {budget or ''} | "
                  f"{result} |", flush=True)
            if result == "MISSED":
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
