"""Takes the time and the memory of commands."""
import os
import statistics
import subprocess
from collections.abc import Callable
from typing import NamedTuple


def cpu_seconds(command: list[str], status: int = 0, stdin: str = os.devnull) -> float:
    files = [(os.POSIX_SPAWN_OPEN, 0, stdin, os.O_RDONLY, 0),
             *((os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2))]
    process = os.posix_spawnp(command[0], command, os.environ, file_actions=files)
    _, ended, usage = os.wait4(process, 0)
    if os.waitstatus_to_exitcode(ended) != status:
        raise SystemExit(f"unexpected status from {command[:6]}")
    return float(usage.ru_utime + usage.ru_stime)


class Comparison(NamedTuple):
    seconds: float
    other_seconds: float
    ratio: float


def compare(command: list[str], other: list[str], runs: int, status: int = 0) -> Comparison:
    return in_turns(lambda: cpu_seconds(command, status), lambda: cpu_seconds(other), runs)


def in_turns(measure: Callable[[], float], other: Callable[[], float], runs: int) -> Comparison:
    """Medians. A shared machine changes its speed for seconds at a time, so each ratio is of two
    runs that follow each other."""
    pairs = [(measure(), other()) for _ in range(runs)]
    ours, theirs = zip(*pairs)
    return Comparison(statistics.median(ours), statistics.median(theirs),
                      statistics.median(one / next_one for one, next_one in pairs))


def peak_mebibytes(command: list[str], stdin: str = os.devnull) -> float:
    """Through time(1), since a child of this process would start with its size."""
    with open(stdin, "rb") as file:
        done = subprocess.run(["time", "-f", "%M", *command], stdin=file, text=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return int(done.stderr.split()[-1]) / 1024


def shown(seconds: float) -> str:
    return f"{seconds * 1e3:.1f} ms" if seconds > 1e-5 else f"{seconds * 1e9:.0f} ns"
