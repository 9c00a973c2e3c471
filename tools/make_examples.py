"""Writes data/examples.tsv from public results of real GPUs.

    tools/make_examples.py build/countercheck ../shared/field/results/known
"""
import json
import subprocess
import sys
from pathlib import Path
from typing import Any, Dict, NamedTuple, Tuple

HEAD = """\
# Counts of one dispatch of a few real kernels, each summed over its instances. The measurements
# are those of the public projects in `source`, under the MIT licence. tools/make_examples.py
# writes this file. See docs/development.md.
gpu\tarchitecture\ttopology\tkernel\tsource\tcounts
"""
COPY = "a copy that reads and writes 8.4 MB"
MATRIX = "an FP8 matrix product"
COMPUTE = "ROCm/rocm-systems, rocprofiler-compute's tests"
HALF_MI350 = ("simd_count=512 simd_per_cu=4 array_count=16 simd_arrays_per_engine=1 num_xcc=8 "
              "wave_front_size=64 max_waves_per_simd=8")


class Sample(NamedTuple):
    gpu: str
    architecture: str
    topology: str  # A known GPU, or its properties.
    description: str
    source: str
    folder: str
    kernel: str  # A part of its name.
    has_times: bool = True  # False where the clock ran far longer than the kernel.
    left_out: Tuple[str, ...] = ()  # The starts of names that did not count there.


SAMPLES = [
    Sample("MI210", "gfx90a", "MI210", COPY, COMPUTE, "passes-mi210", "vecCopy"),
    Sample("MI300X", "gfx942", "MI300X", COPY, COMPUTE, "copy-mi300x", "vecCopy", False),
    Sample("MI300A", "gfx942", "MI300A", "a stencil over 1.1 GB with half of its threads idle",
           "amd/HPCTrainingExamples", "stencil-mi300a", "QQmain_l41"),
    Sample("MI300 series", "gfx942", "MI300X", MATRIX, "ROCm/aiter", "moe-gfx942", "cfg374_"),
    Sample("MI350 with 128 CUs", "gfx950", HALF_MI350, COPY, COMPUTE, "copy-mi350", "vecCopy",
           False),
    Sample("MI350 series", "gfx950", "MI350X", MATRIX, "ROCm/aiter", "moe-gfx950", "cfg434_"),
    Sample("Radeon 8050S", "gfx1151", "Radeon 8050S", COPY, COMPUTE, "passes-gfx1151", "vecCopy",
           left_out=("TCP_",)),
    Sample("RX 9070 XT", "gfx1201", "RX 9070 XT", "a stream that reads 268 MB",
           "doplxyz/rdna4-gfx1201-tooling-verification", "streams-gfx1201/m0_rd", "read_f4"),
    Sample("RX 9070 XT", "gfx1201", "RX 9070 XT", "a stream that writes 268 MB",
           "doplxyz/rdna4-gfx1201-tooling-verification", "streams-gfx1201/m3_wr", "write_f4"),
]


def ask(program: str, *arguments: str) -> Any:
    command = [program, *arguments, "--no-detect", "--format", "json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def counts_of(sample: Sample, program: str, results: Path) -> Dict[str, float]:
    target = ["--arch", sample.architecture]
    rows = ask(program, "eval", str(results / sample.folder), *target)["rows"]
    row = [row for row in rows if sample.kernel in row["kernel"]][-1]  # The first may warm up.
    counts = {"grid_size": row["grid_size"]}
    if sample.has_times:
        counts["duration_ns"] = row["duration_ns"]
    for counter in ask(program, "list", "--kind", "hardware", *target)["counters"]:
        name, unit = counter["name"], counter["unit"] or ""
        is_level = unit.endswith("in flight")
        is_time = is_level or unit.endswith("cycles")
        if not unit or name.startswith(sample.left_out) or (is_time and not sample.has_times):
            continue
        if is_level:
            counts[f"accumulate({name},HIGH_RES)"] = row["values"].get(name + "_ACCUM")
        else:
            counts[name] = row["values"].get(name + "_sum", row["values"].get(name))
    return {name: value for name, value in counts.items() if value is not None}


def main(program: str, results: str) -> None:
    text = HEAD
    for sample in SAMPLES:
        counts = counts_of(sample, program, Path(results))
        listed = " ".join(f"{name}={value:.0f}" for name, value in counts.items())
        text += "\t".join([*sample[:5], listed]) + "\n"
    (Path(__file__).parent.parent / "data/examples.tsv").write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
