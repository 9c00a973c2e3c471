"""The files that the benchmark measures on."""
import re
from pathlib import Path

GPU = ["--gpu", "MI300X"]
HEADER = "rocprofiler-sdk:\n  counters-schema-version: 1\n  counters:\n"
FORMULAS = ["100*reduce(TCC_HIT,sum)/reduce(TCC_REQ,sum)", "1024*FETCH_SIZE/SQ_WAVES_sum",
            "select(TCC_MISS,[DIMENSION_XCC=[1],DIMENSION_INSTANCE=[2]])",
            "reduce(SQ_BUSY_CYCLES,sum)/reduce(GRBM_GUI_ACTIVE,max)/CU_NUM"]


def write(name: str, text: str) -> str:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def valid_file(counters: int) -> str:
    return HEADER + "".join(
        f"  - name: MINE_{number}\n    description: A counter of my own, of a usual length.\n"
        "    definitions:\n    - architectures: [gfx942]\n"
        f"      expression: {FORMULAS[number % len(FORMULAS)]}\n" for number in range(counters))


def releases_from(first: str, root: Path) -> list[str]:
    names = re.findall(r"^\d+\.\d+", (root / "data/releases.tsv").read_text(), re.MULTILINE)
    return names[names.index(first):]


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


def write_results(name: str, rows: int, kernels: int = 20, process: int = 61538) -> str:
    """CSV as rocprofv3 writes it, with four rows for each dispatch."""
    counters = ["SQ_WAVES", "TCC_HIT", "TCC_MISS", "SQ_INSTS_VALU"]
    write(name, "Correlation_Id,Dispatch_Id,Agent_Id,Queue_Id,Process_Id,Thread_Id,Grid_Size,"
                "Kernel_Id,Kernel_Name,Workgroup_Size,LDS_Block_Size,Scratch_Size,VGPR_Count,"
                "Accum_VGPR_Count,SGPR_Count,Counter_Name,Counter_Value,Start_Timestamp,"
                "End_Timestamp\n")
    with open(name, "a") as file:
        for row in range(rows):
            dispatch = row // len(counters) + 1
            start = 183049593275957 + 1000 * dispatch
            file.write(f'{dispatch},{dispatch},"Agent 2",1,{process},{process},5120,3,'
                       f'"gemm_{dispatch % kernels}(float*, float*, unsigned long)",256,0,0,16,0,'
                       f'128,"{counters[row % len(counters)]}",{row}.000000,{start},'
                       f'{start + 900}\n')
    return name
