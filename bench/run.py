"""Measures countercheck beside a baseline, and prints the tables of docs/performance.md.

usage: run.py BUILD [checks] [results] [growth] [limits]
"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import inputs
from growth import measure_growth
from measuring import Comparison, compare, cpu_seconds, in_turns, peak_mebibytes, shown
from protocol import measure_typing

ROOT = Path(__file__).resolve().parents[1]
REAL_TABLE = ROOT.parent / "shared/tables/rocm-7.0/counter_defs.yaml"
BUILD = Path(sys.argv[1]).resolve()
PROGRAM = str(BUILD / "countercheck")
READ_CSV = "import csv, sys\nfor row in csv.reader(open(sys.argv[1], newline='')): pass"


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    print("|---" * len(cells) + "|")


def memory_of(command: list[str]) -> str:
    return f"{peak_mebibytes(command):.0f} MiB"


def measure_checks() -> None:
    def show(work: str, times: Comparison, target: str = "", memory: str = "") -> None:
        row(work, shown(times.seconds), memory, f"{times.ratio:.3g}", target)

    def beside_baseline(measure: Callable[[], float], runs: int) -> Comparison:
        return in_turns(measure, lambda: cpu_seconds(baseline), runs)

    def check(work: str, arguments: list[str], target: str, runs: int, status: int = 0) -> None:
        command = [PROGRAM, *arguments]
        show(work, compare(command, baseline, runs, status), target, memory_of(command))

    baseline = [str(BUILD / "bench/bench_baseline"), "table.yaml"]
    small = ["small.yaml", "--arch", "gfx942"]
    base = compare(baseline, baseline, 15).seconds
    heading("Checking", "Time", "Memory", "Share of the baseline", "Target")
    show("The baseline: yaml-cpp loads ROCm 7.0's table", Comparison(base, base, 1))
    check("A file of 20 counters", small, "0.045", 61)
    os.environ.update(COUNTERCHECK_NO_DETECT="0", ROCM_PATH=os.path.abspath("rocm"))
    check("That file, with ROCm 7.0 installed", small, "0.06", 61)
    os.environ.update(COUNTERCHECK_NO_DETECT="1")
    check("That file, with a patched table", [*small, "--table", "patched.yaml"], "0.9", 15)
    check("That file, for 3 GPUs on 2 releases",
          ["small.yaml", "--gpu", "MI300X,MI300A,MI325X", "--rocm", "7.2,7.14"], "0.07", 61)
    show("That file, through the C API", beside_baseline(lambda: api_seconds()[0], 9), "0.014")
    check("ROCm 7.0's whole table", ["--standalone", "table.yaml"], "0.85", 61)
    check("A folder of 1,000 files, 100 of them ours", ["project", "--arch", "gfx942"], "3", 9)
    check("A file with 2,000 unknown names", ["misspelt.yaml", "--format", "json"], "1.75", 21, 1)
    typed = inputs.valid_file(200)
    show("A keystroke in a file of 200 counters",
         beside_baseline(lambda: measure_typing(PROGRAM, typed)[0], 7), "0.12")
    if shutil.which("yamllint"):
        show("For comparison: yamllint on 20 counters",
             compare(["yamllint", "-d", "relaxed", "small.yaml"], baseline, 7))
    print(f"\nChecks for a burst of 50 keystrokes: {measure_typing(PROGRAM, typed)[1]}.")


def api_seconds() -> list[float]:
    """Of a check, of evaluating a counter, and of a plain loop that computes the same."""
    printed = subprocess.check_output([BUILD / "bench/bench_api", "small.yaml"])
    return [float(word) for word in printed.split()]


def measure_results() -> None:
    def show(work: str, rival: str, times: Comparison, target: str, memory: str) -> None:
        row(work, shown(times.seconds), memory, rival, f"{times.ratio:.3g}", target)

    inputs.write_results(Path("results.csv"), 1_000_000)
    inputs.write_database(ROOT, Path("results.db"), 5_000_000)
    heading("Work", "Time", "Memory", "Compared with", "Ratio", "Target")
    for work, arguments, rival, other, target in [
            ("`eval` on a million rows of CSV", ["eval", "results.csv", "--gpu", "MI300X"],
             "Python's `csv` reading them", [sys.executable, "-c", READ_CSV, "results.csv"], "0.3"),
            ("`eval` on five million rows of a database", ["eval", "results.db"],
             "A bare SQLite scan", [str(BUILD / "bench/bench_scan"), "results.db"], "2"),
            ("Checking ten copies of the table", ["--standalone", "large.yaml", "--format", "line"],
             "Checking one", [PROGRAM, "--standalone", "table.yaml"], "11")]:
        command = [PROGRAM, *arguments]
        show(work, rival, compare(command, other, 7), target, memory_of(command))
    _, ours, plain = api_seconds()
    show("Computing FETCH_SIZE through the C API", "A plain loop",
         Comparison(ours, plain, ours / plain), "3", "")
    plans = json.loads((ROOT / "tests/conformance/cases/plans.json").read_text())
    slowest = max(cpu_seconds([PROGRAM, "plan", *case["counters"], "--arch", case["arch"],
                               "--rocm", "7.0"]) for case in plans)
    show(f"The hardest of {len(plans)} plans", "One second", Comparison(slowest, 1, slowest),
         "1", "")


def measure_limits() -> None:
    heading("Input past a limit", "Time to refuse it", "Memory")
    for title, text in [("An expression of 15 MB", inputs.definitions(["1+" * 7_500_000 + "1"])),
                        ("4 million YAML nodes", "- a\n" * 4_000_000),
                        ("8 million items in one bracket", "[" + "a," * 8_000_000 + "]"),
                        ("A file of 17 MB", "#" * 17_000_000),
                        ("90,000 findings in 300 kB",
                         inputs.definitions([".5+" * 30_000 + str(n) for n in range(3)]))]:
        Path("huge.yaml").write_text(text)
        command = [PROGRAM, "huge.yaml", "--fix"]
        row(title, shown(cpu_seconds(command, 1)), memory_of(command))


def main() -> None:
    table = REAL_TABLE.read_text() if REAL_TABLE.exists() else inputs.generated_table(ROOT)
    os.environ["COUNTERCHECK_NO_DETECT"] = "1"
    # The cores of a virtual machine differ in speed, so both sides of a ratio run on the same one.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    parts = {"checks": measure_checks, "results": measure_results,
             "growth": lambda: measure_growth(PROGRAM), "limits": measure_limits}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in [("table.yaml", table), ("patched.yaml", table + "\n"),
                           ("rocm/share/rocprofiler-sdk/counter_defs.yaml", table),
                           ("rocm/.info/version", "7.0.2\n"),
                           ("large.yaml", inputs.repeated_table(table, 10)),
                           ("small.yaml", inputs.valid_file(20)),
                           ("misspelt.yaml", inputs.misspelt_file(ROOT, 2000))]:
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        inputs.write_project(Path(folder, "project"))
        for name in sys.argv[2:] or parts:
            os.chdir(folder)
            parts[name]()
            print()


if __name__ == "__main__":
    main()
