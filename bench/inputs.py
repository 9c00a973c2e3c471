"""The files that the benchmark measures on."""
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

HEADER = "rocprofiler-sdk:\n  counters-schema-version: 1\n  counters:\n"
FORMULAS = ["100*reduce(TCC_HIT,sum)/reduce(TCC_REQ,sum)", "1024*FETCH_SIZE/SQ_WAVES_sum",
            "select(TCC_MISS,[DIMENSION_XCC=[1],DIMENSION_INSTANCE=[2]])",
            "reduce(SQ_BUSY_CYCLES,sum)/reduce(GRBM_GUI_ACTIVE,max)/CU_NUM"]


def definitions(formulas: list[str]) -> str:
    return HEADER + "".join(
        f"  - name: MINE_{number}\n    description: A counter of my own, of a usual length.\n"
        f"    definitions:\n    - architectures: [gfx942]\n      expression: {formula}\n"
        for number, formula in enumerate(formulas))


def valid_file(counters: int) -> str:
    return definitions([FORMULAS[number % len(FORMULAS)] for number in range(counters)])


def built_in_rows(root: Path) -> list[list[str]]:
    """Those of ROCm 7.0."""
    def covers(releases: str) -> bool:
        first, dash, last = releases.partition("-")
        ends = [tuple(map(int, end.split("."))) for end in (first, last or "99" if dash else first)]
        return ends[0] <= (7, 0) <= ends[1]
    lines = (root / "data/counters.tsv").read_text().splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith(("#", "name\t")))
    return [row for row in rows if re.fullmatch(r"[\d.-]+", row[1]) and covers(row[1])]


def generated_table(root: Path) -> str:
    """The facts of ROCm 7.0, padded with descriptions to about the size of AMD's file."""
    text = HEADER
    for name, _, architectures, meaning in built_in_rows(root):
        kind, rest = meaning.split(" ", 1)
        body = f"expression: {rest}" if kind == "=" else f"block: {kind}\n      event: {rest}"
        text += (f"  - name: {name}\n    description: {'word ' * 8}\n    definitions:\n"
                 "    - architectures:\n"
                 + "".join(f"      - {one}\n" for one in architectures.split()) + f"      {body}\n")
    return text


def repeated_table(table: str, times: int) -> str:
    """The table, and copies of it under new names whose formulas use the first."""
    head, body = re.split(r"(?<=  counters:\n)", table, maxsplit=1)
    return head + body + "".join(re.sub(r"- name: (\w+)", rf"- name: \1_{copy}", body)
                                 for copy in range(1, times))


def misspelt_file(root: Path, count: int) -> str:
    names = [row[0] for row in built_in_rows(root) if "gfx942" in row[2] and len(row[0]) > 10]
    return definitions([f"2*{names[number % len(names)]}{'QRSTUVWXYZ'[number // len(names)]}"
                        for number in range(count)])


def write_results(path: Path, rows: int) -> None:
    names = ["SQ_WAVES", "TCC_HIT", "TCC_MISS", "SQ_INSTS_VALU"]
    with path.open("w") as file:
        file.write("Correlation_Id,Dispatch_Id,Agent_Id,Queue_Id,Process_Id,Thread_Id,Grid_Size,"
                   "Kernel_Id,Kernel_Name,Workgroup_Size,LDS_Block_Size,Scratch_Size,VGPR_Count,"
                   "Accum_VGPR_Count,SGPR_Count,Counter_Name,Counter_Value,Start_Timestamp,"
                   "End_Timestamp\n")
        for row in range(rows):
            dispatch = row // len(names) + 1
            start = 183049593275957 + 1000 * dispatch
            file.write(f'{dispatch},{dispatch},"Agent 2",1,61538,61538,5120,3,"gemm_{dispatch % 20}'
                       f'(float*, float*, unsigned long)",256,0,0,16,0,128,'
                       f'"{names[row % len(names)]}",{row}.000000,{start},{start + 900}\n')


def write_database(root: Path, path: Path, rows: int) -> None:
    """The sample of an MI300X, with its first dispatch repeated until it has so many values."""
    shutil.copyfile(root / "tests/samples/mi300x_results.db", path)
    suffix = "_00000000_0000_7000_8000_000000000000"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"""
            CREATE TEMP TABLE first AS SELECT * FROM rocpd_kernel_dispatch WHERE dispatch_id = 1;
            CREATE TEMP TABLE own AS SELECT * FROM rocpd_pmc_event
                WHERE event_id = (SELECT event_id FROM first);
            CREATE TEMP TABLE numbers AS WITH RECURSIVE counted(n) AS (SELECT 10 UNION ALL
                SELECT n + 1 FROM counted LIMIT {rows} / (SELECT count(*) FROM own))
                SELECT n FROM counted;
            INSERT INTO rocpd_kernel_dispatch{suffix}
                (guid, pid, agent_id, kernel_id, dispatch_id, start, "end", event_id)
                SELECT guid, pid, agent_id, kernel_id, n, start + n * 1000000,
                    "end" + n * 1000000, n FROM first, numbers;
            INSERT INTO rocpd_pmc_event{suffix} (guid, event_id, pmc_id, value, extdata)
                SELECT guid, n, pmc_id, value + n, extdata FROM numbers CROSS JOIN own;""")


def write_project(folder: Path) -> None:
    """1,000 files of the kinds that a check opens, of which 100 are for the profiler."""
    others = {".yaml": "name: build\nsteps:\n" + "- run: make all\n  env: {MODE: fast}\n" * 40,
              ".json": '{"results": [\n' + '  {"size": 1024, "seconds": 0.25},\n' * 40 + "{}]}",
              ".txt": "A line of notes, of a usual length for such a file.\n" * 30,
              ".sh": "#!/bin/bash\n" + "srun -n 8 ./app --size 1024 > log.txt\n" * 30}
    for number in range(1000):
        ending, text = list(others.items())[number % len(others)]
        if number % 10 == 0:
            ending, text = ".yaml", valid_file(20)
        path = folder / f"part{number // 50}" / f"file{number}{ending}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
