"""Takes the time and the memory of commands."""
import os
import statistics
import subprocess
from collections.abc import Callable

Measure = Callable[[], float]


def cpu_seconds(command: list[str], variables: dict[str, str] | None = None) -> float:
    files = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in (0, 1, 2)]
    environment = {**os.environ, **(variables or {})}
    process = os.posix_spawnp(command[0], command, environment, file_actions=files)
    _, status, usage = os.wait4(process, 0)
    if status != 0:
        raise SystemExit(f"this failed: {' '.join(command)}")
    return float(usage.ru_utime + usage.ru_stime)


def in_turns(measure: Measure, other: Measure, runs: int) -> tuple[float, float, float]:
    """The medians of both, and of their ratio. A shared machine changes its speed for seconds at a
    time, so each ratio is of two runs that follow each other."""
    pairs = [(measure(), other()) for _ in range(runs)]
    ours, theirs = zip(*pairs)
    return (statistics.median(ours), statistics.median(theirs),
            statistics.median(one / next_one for one, next_one in pairs))


def peak_mebibytes(command: list[str]) -> float:
    """Through time(1), since a child of this process would start with its size."""
    done = subprocess.run(["time", "-f", "%M", *command], stdin=subprocess.DEVNULL, text=True,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.split()[-1]) / 1024
