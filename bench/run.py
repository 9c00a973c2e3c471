"""Measures countercheck beside a baseline, and prints the table of docs/performance.md."""
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import inputs

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
BUILD = Path(sys.argv[1]).resolve()
PROGRAM = str(BUILD / "countercheck")
READ_CSV = "import csv, sys\nfor row in csv.reader(open(sys.argv[1], newline='')): pass"


def cpu_seconds(command: list[str], status: int) -> float:
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    _, ended, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ,
                                               file_actions=quiet), 0)
    if os.waitstatus_to_exitcode(ended) != status:
        raise SystemExit(f"unexpected status from {command[:4]}")
    return float(usage.ru_utime + usage.ru_stime)


def compare(command: list[str], other: list[str], runs: int,
            status: int = 0) -> tuple[float, float]:
    """The median CPU time of each, run in turns so that both see the same machine."""
    pairs = [(cpu_seconds(command, status), cpu_seconds(other, 0)) for _ in range(runs)]
    ours, theirs = zip(*pairs)
    return statistics.median(ours), statistics.median(theirs)


def peak_memory(command: list[str]) -> str:
    """Through time(1), since a child of this process would start with its size."""
    done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True)
    return f", {int(done.stderr.split()[-1]) / 1024:.0f} MiB"


def keystroke_seconds(text: str) -> float:
    """The 95th percentile of the time from a change to its diagnostics."""
    times: list[float] = []
    with subprocess.Popen([PROGRAM, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as lsp:
        assert lsp.stdin and lsp.stdout
        for version in range(201):
            typed = text[:-1] + "*SQ_WAVES_sum"[:version % 14] + "\n"
            document = {"uri": Path("typed.yaml").resolve().as_uri(), "version": version}
            parameters: dict[str, object] = {"textDocument": document}
            if version:
                parameters["contentChanges"] = [{"text": typed}]
            else:
                document["text"] = typed
            body = json.dumps({"method": "textDocument/did" + ("Change" if version else "Open"),
                               "params": parameters}).encode()
            start = time.perf_counter()
            lsp.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            lsp.stdin.flush()
            lsp.stdout.read(int(lsp.stdout.readline().split()[1]) + 2)
            times.append(time.perf_counter() - start)
    return statistics.quantiles(times[1:], n=20)[-1]


def show(work: str, seconds: float, base: float, target: str, memory: str = "") -> None:
    spent = f"{seconds * 1e3:.1f} ms" if seconds > 1e-5 else f"{seconds * 1e9:.0f} ns"
    print(f"| {work} | {spent}{memory} | {seconds / base:.3g} | {target} |", flush=True)


def measure_checks(baseline: list[str]) -> float:
    small, whole = [PROGRAM, "small.yaml", "--arch", "gfx942"], [PROGRAM, "--standalone"]
    seconds, base = compare(small, baseline, 31)
    show("Baseline", base, base, "")
    show("20 counters, whole process", seconds, base, "0.07")
    check, ours, plain = map(float, subprocess.check_output([BUILD / "bench/bench_api",
                                                             "small.yaml"]).split())
    show("The same through the C API, with a new context", check, base, "0.03")
    table, large = [*whole, "table.yaml"], [*whole, "large.yaml", "--format", "line"]
    show("The whole table", *compare(table, baseline, 15), "1.0, 32 MiB", peak_memory(table))
    show("Ten times that table, to its time", *compare([*whole, "large.yaml"], table, 3),
         "11, 96 MiB", peak_memory(large))
    show("20 counters against that table, installed",
         *compare([*small, "--table", "table.yaml"], baseline, 15), "0.9")
    show("2,000 unknown names",
         *compare([PROGRAM, "misspelt.yaml", "--format", "json"], baseline, 5, status=1), "4")
    show("A keystroke in 200 counters", keystroke_seconds(inputs.valid_file(200)), base, "0.3")
    show("Evaluating FETCH_SIZE, to a plain loop", ours, plain, "3")
    return base


def measure_the_rest(base: float) -> None:
    inputs.write_results(Path("results.csv"), 1_000_000)
    command = [PROGRAM, "eval", "results.csv", "--gpu", "MI300X"]
    show("`eval` on a million rows, to Python's `csv` reading them",
         *compare(command, [sys.executable, "-c", READ_CSV, "results.csv"], 3), "0.3, 200 MiB",
         peak_memory(command))
    inputs.write_database(ROOT, Path("results.db"), 5_000_000)
    command = [PROGRAM, "eval", "results.db"]
    show("`eval` on five million rows of a database, to a bare scan of them",
         *compare(command, [str(BUILD / "bench/bench_scan"), "results.db"], 3), "2, 200 MiB",
         peak_memory(command))
    plans = json.loads((ROOT / "tests/conformance/cases/plans.json").read_text())
    slowest = max(cpu_seconds([PROGRAM, "plan", *case["counters"], "--arch", case["arch"],
                               "--rocm", "7.0"], 0) for case in plans)
    show("The slowest reference plan, to one second", slowest, 1, "1")
    schema = str(ROOT / "schemas/definitions.schema.json")
    for tool in (["yamllint", "-d", "relaxed"], ["check-jsonschema", "--schemafile", schema]):
        for name, file in ("20 counters", "small.yaml"), ("the whole table", "table.yaml"):
            if shutil.which(tool[0]):
                show(f"{tool[0]}, {name}", cpu_seconds([*tool, file], 0), base, "")
            else:
                print(f"| {tool[0]}, {name} | not installed | | |")


def main() -> None:
    real = SHARED / "tables/rocm-7.0/counter_defs.yaml"
    table = real.read_text() if real.exists() else inputs.generated_table(ROOT)
    os.environ["COUNTERCHECK_NO_DETECT"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, text in [("table", table), ("large", inputs.repeated_table(table, 10)),
                           ("small", inputs.valid_file(20)),
                           ("misspelt", inputs.misspelt_file(ROOT, 2000))]:
            Path(f"{name}.yaml").write_text(text)
        print("| Work | CPU time | Ratio | Target |\n|---|---|---|---|")
        measure_the_rest(measure_checks([str(BUILD / "bench/bench_baseline"), "table.yaml"]))


if __name__ == "__main__":
    main()
