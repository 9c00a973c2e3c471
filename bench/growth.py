"""The ways in which an input grows. Each writes one into a folder, and gives its arguments."""
from collections.abc import Callable

from inputs import GPU, valid_file, write, write_results


def counters(folder: str, count: int) -> list[str]:
    return [write(f"{folder}/extra.yaml", valid_file(count)), *GPU, "--ignore", "file-too-large"]


def files(folder: str, count: int) -> list[str]:
    for number in range(count):
        write(f"{folder}/{number}.yaml", valid_file(20))
    return [folder, *GPU]


def rows(folder: str, count: int) -> list[str]:
    return ["eval", write_results(f"{folder}/results.csv", rows=count), *GPU]


def kernels(folder: str, count: int) -> list[str]:
    return ["eval", write_results(f"{folder}/results.csv", rows=4 * count, kernels=count), *GPU]


def ranks(folder: str, count: int) -> list[str]:
    for rank in range(count):
        write_results(f"{folder}/rank_{rank}_counter_collection.csv", rows=80, process=rank + 1)
    return ["eval", folder, *GPU]


# Each smaller size takes many times as long as starting the program.
GROWTH_CASES: list[tuple[str, int, Callable[[str, int], list[str]]]] = [
    ("counters", 1000, counters), ("files", 100, files), ("rows", 100_000, rows),
    ("kernels", 3000, kernels), ("ranks", 400, ranks)]
