"""The axes along which an input can grow. Each writes one of some size, and gives its arguments."""
import json
import os
import tempfile
from pathlib import Path
from typing import Callable

from inputs import HEADER, definitions, valid_file
from measuring import cpu_seconds, in_turns, peak_mebibytes, shown
from protocol import changing, opening

Axis = Callable[[int], list[str]]
AXES: list[tuple[str, int, int, Axis]] = []
GPU = ["--gpu", "MI300X"]
COLUMNS = ("Dispatch_Id,Agent_Id,Process_Id,Kernel_Name,Counter_Name,Counter_Value,"
           "Start_Timestamp,End_Timestamp\n")


def axis(title: str, size: int, status: int = 0) -> Callable[[Axis], Axis]:
    def register(function: Axis) -> Axis:
        AXES.append((title, size, status, function))
        return function
    return register


def write(name: str, text: str) -> str:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def chain(length: int) -> str:
    return write("chain.yaml", definitions(["reduce(SQ_WAVES,sum)"]
                                           + [f"MINE_{n}+1" for n in range(length)]))


def result(name: str, pid: int = 1, start: int = 10) -> str:
    return write(f"{name}_counter_collection.csv",
                 f"{COLUMNS}1,Agent 2,{pid},k,SQ_WAVES,8,{start},{start + 5}\n")


@axis("Ranks in `eval`", 400)
def ranks(size: int) -> list[str]:
    for rank in range(size):
        result(f"out/rank_{rank}", rank)
    return ["eval", "out", *GPU]


@axis("Separate runs in `eval`", 400)
def runs(size: int) -> list[str]:
    for run in range(size):
        result(f"out/{run}", run, 100 * run + 1)
    return ["eval", "out", *GPU]


@axis("Kernels in a page with a baseline", 3000)
def kernels(size: int) -> list[str]:
    rows = (f'{n},Agent 2,1,"void a::k<{"long, " * 12}{n}>()",SQ_WAVES,8,{n + 1},{n + 9}\n'
            for n in range(size))
    path = write("a.csv", COLUMNS + "".join(rows))
    return ["eval", path, "--baseline", path, *GPU, "--format", "html"]


@axis("Columns of a wide CSV", 2000)
def columns(size: int) -> list[str]:
    names = "".join(f",C{n}" for n in range(size))
    return ["eval", write("a.csv", f"Kernel_Name{names}\nk{',1' * size}\n"), *GPU, "--all"]


@axis("Kernels in JSON results", 3000)
def json_results(size: int) -> list[str]:
    one = {"handle": 1}
    records = [{"dispatch_data": {"dispatch_info": {"agent_id": one, "kernel_id": n,
                                                    "dispatch_id": n}},
                "records": [{"counter_id": one, "value": 1}] * 8} for n in range(size)]
    process = {"metadata": {"pid": 1}, "counters": [{"id": one, "name": "GRBM_COUNT"}],
               "agents": [{"id": one, "name": "gfx942", "logical_node_id": 1}],
               "kernel_symbols": [{"kernel_id": n, "formatted_kernel_name": f"k{n}"}
                                  for n in range(size)],
               "callback_records": {"counter_collection": records}}
    return ["eval", write("a.json", json.dumps({"rocprofiler-sdk-tool": [process]}))]


@axis("A chain of counters in `eval`", 1000)
def chain_in_eval(size: int) -> list[str]:
    return ["eval", result("a"), "-E", chain(size), *GPU]


@axis("A chain of counters in `list --block`", 2000)
def chain_in_list(size: int) -> list[str]:
    events = [f"block: SQ\n      event: {n}" for n in range(300)]
    text = definitions(["1"] * 300 + [f"MINE_{n + 299}+MINE_{n % 300}" for n in range(size)])
    for event in events:
        text = text.replace("expression: 1\n", event + "\n", 1)
    return ["list", "--block", "SQ", "-E", write("a.yaml", text), *GPU,
            "--ignore", "too-many-events,shared-event"]


@axis("A chain of metrics in `plan`", 1000)
def chain_of_metrics(size: int) -> list[str]:
    header = "countercheck:\n  version: 1\n  metrics:\n"
    text = Path(chain(size)).read_text().replace(HEADER, header)
    return ["plan", f"MINE_{size}", "-E", write("a.yaml", text), *GPU]


@axis("Renames in `diff`", 1000)
def renames(size: int) -> list[str]:
    text = definitions([f"{n}+1" for n in range(size)])
    return ["diff", write("a.yaml", text), write("b.yaml", text.replace("MINE_", "YOURS_"))]


@axis("Files given with `-E`", 100)
def extra_files(size: int) -> list[str]:
    names = [write(f"{n}.yaml", valid_file(4).replace("MINE", f"F{n}")) for n in range(size)]
    return [write("a.yaml", valid_file(1)), *GPU, *(f"-E{name}" for name in names)]


@axis("The same, if each uses the one before", 100)
def chained_files(size: int) -> list[str]:
    texts = (definitions([f"F{n - 1}_0+1" if n else "reduce(SQ_WAVES,sum)"]) for n in range(size))
    names = [write(f"{n}.yaml", text.replace("MINE", f"F{n}")) for n, text in enumerate(texts)]
    return [write("a.yaml", valid_file(1)), *GPU, *(f"-E{name}" for name in names)]


@axis("The same, if each is named too", 100)
def named_extra_files(size: int) -> list[str]:
    arguments = chained_files(size)
    return [*arguments, *(word[2:] for word in arguments if word.startswith("-E"))]


@axis("Lists, and at once the counters of their `-E` file", 250)
def lists_with_definitions(size: int) -> list[str]:
    names = [write(f"{n}.txt", f"pmc: MINE_{n}\n") for n in range(size)]
    return [*names, *GPU, "-E", write("a.yaml", definitions(["SQ_WAVES_sum*2"] * size))]


@axis("The same, if each list has a typo and uses a chain of them all", 250, status=1)
def lists_with_typos(size: int) -> list[str]:
    names = [write(f"{n}.txt", f"pmc: MINE_{size} SQ_WAVSE\n") for n in range(size)]
    return [*names, *GPU, "-E", chain(size)]


@axis("The same, if each list has an ignore comment that covers nothing", 250)
def lists_with_unused_ignores(size: int) -> list[str]:
    comment = "# countercheck: ignore[too-many-events]"
    names = [write(f"{n}.txt", f"pmc: MINE_{n} {comment}\n") for n in range(size)]
    return [*names, *GPU, "-E", write("a.yaml", definitions(["SQ_WAVES_sum*2"] * size))]


@axis("Definition files, and at once the counters of their `-E` file", 250)
def files_with_definitions(size: int) -> list[str]:
    texts = (definitions([f"MINE_{n}+1"]).replace("name: MINE", "name: OWN") for n in range(size))
    names = [write(f"{n}.yaml", text) for n, text in enumerate(texts)]
    return [*names, *GPU, "-E", write("a.yaml", definitions(["SQ_WAVES_sum*2"] * size))]


@axis("The same for scripts", 70)
def scripts_with_definitions(size: int) -> list[str]:
    write("a.yaml", definitions(["SQ_WAVES_sum*2"] * size))
    lines = (f"rocprofv3 -E a.yaml --pmc MINE_{n} -- ./app\n" for n in range(size))
    return [*(write(f"{n}.sh", line) for n, line in enumerate(lines)), *GPU]


@axis("Inputs in `--values`", 10_000)
def values(size: int) -> list[str]:
    inputs = {f"C{n}": {"values": [n]} for n in range(size)}
    return ["eval", "--counter", "C1", "--values", write("a.json", json.dumps({"inputs": inputs}))]


def edited(text: str, places: list[tuple[int, int]]) -> list[str]:
    positions = ({"line": line, "character": column} for line, column in places)
    changes = [{"range": {"start": one, "end": one}, "text": "x"} for one in positions]
    Path("stdin").write_bytes(opening(text) + changing(1, changes))
    return ["lsp"]


@axis("Edits in one message to the server", 2000)
def edits(size: int) -> list[str]:
    from_both_ends = (n if n % 2 else size - 1 - n for n in range(size))
    return edited(valid_file(size), [(4 + 5 * n, 20) for n in from_both_ends])


@axis("The same, all on one long line", 2000)
def edits_on_one_line(size: int) -> list[str]:
    text = valid_file(1).replace("of a usual length", "long " * 4 * size)
    return edited(text, [(4, 20 + 20 * n) for n in range(size)])


@axis("Commands in a script", 1000)
def commands(size: int) -> list[str]:
    lines = (f'V{n}=SQ_WAVES\nrocprofv3 --pmc "$V{n}" -- ./app\n' for n in range(size))
    return [write("a.sh", "".join(lines)), *GPU]


@axis("Scripts in a folder, each with its own files", 100)
def scripts(size: int) -> list[str]:
    for n in range(size):
        write(f"{n}.sh", f"rocprofv3 -E {n}.yaml -i {n}.txt -- ./app\n")
        write(f"{n}.yaml", valid_file(2))
        write(f"{n}.txt", "pmc: MINE_0\n")
    return [".", *GPU]


@axis("The same, if they take turns with two long chains of counters", 100)
def scripts_taking_turns(size: int) -> list[str]:
    write("other.yaml", Path(chain(size)).read_text())
    for n in range(size):
        write(f"{n}.sh", f"rocprofv3 -E {['chain', 'other'][n % 2]}.yaml --pmc MINE_{size} -- a\n")
    return [".", *GPU]


@axis("Folders with a configuration, and at once the counters that all share", 100)
def configurations(size: int) -> list[str]:
    write("shared.yaml", definitions(["SQ_WAVES_sum*2"] * size))
    for n in range(size):
        write(f"{n}/.countercheck.yaml", "extra-counters: [../shared.yaml]\n")
        write(f"{n}/a.txt", f"pmc: MINE_{n}\n")
    return [".", *GPU]


@axis("The same, if each folder has its own counters", 100)
def configurations_with_own_files(size: int) -> list[str]:
    for n in range(size):
        write(f"{n}/own.yaml", valid_file(2))
        write(f"{n}/.countercheck.yaml", "extra-counters: [own.yaml]\n")
        write(f"{n}/a.txt", "pmc: MINE_0\n")
    return [".", *GPU]


@axis("Jobs in a list", 1000)
def jobs(size: int) -> list[str]:
    return [write("a.yaml", "jobs:\n" + "- pmc: [SQ_WAVES, TCC_HIT_sum]\n" * size), *GPU]


@axis("Findings that `--diff` mends", 1000, status=1)
def fixes(size: int) -> list[str]:
    write("a.yaml", definitions(["SQ_WAVES_sum*0.5"] * size))
    return ["a.yaml", "--diff", *GPU]


@axis("Files that it mends, each also given with `-E`", 100, status=1)
def fixes_in_extra_files(size: int) -> list[str]:
    text = definitions(["SQ_WAVES_sum*0.5"])
    names = [write(f"{n}.yaml", text.replace("MINE", f"F{n}")) for n in range(size)]
    return [*names, "--diff", *GPU, *(f"-E{name}" for name in names)]


@axis("The length of an expression", 5000)
def expression(size: int) -> list[str]:
    return [write("a.yaml", definitions(["1+" * (size - 1) + str(n) for n in range(10)])), *GPU]


def prepare(program: str, write_input: Axis, size: int, status: int,
            folder: Path) -> tuple[Callable[[], float], float]:
    """Writes the input. Gives a function that times one run on it, and the memory of a run."""
    folder.mkdir()
    os.chdir(folder)
    command = [program, *write_input(size)]
    stdin = "stdin" if Path("stdin").exists() else os.devnull

    def time_one_run() -> float:
        os.chdir(folder)
        return cpu_seconds(command, status, stdin)

    return time_one_run, peak_mebibytes(command, stdin)


def measure_growth(program: str) -> None:
    print("| Input | Size | Time | At ten times the size | Factor of time | Factor of memory |")
    print("|---|---|---|---|---|---|")
    for title, size, status, write_input in AXES:
        with tempfile.TemporaryDirectory() as folder:
            small, memory = prepare(program, write_input, size, status, Path(folder, "small"))
            large, more_memory = prepare(program, write_input, 10 * size, status,
                                         Path(folder, "large"))
            times = in_turns(large, small, 7)
        print(f"| {title} | {size:,} | {shown(times.other_seconds)} | {shown(times.seconds)} | "
              f"{times.ratio:.1f} | {more_memory / memory:.1f} |", flush=True)
