"""Stands in for an application on an MI300X, and writes what the profiler would for its one kernel.

Arguments are NAME=NUMBER: an event's total over all instances (else 0), the `clock` of one XCC, the
number of `workers` to fork, the `pid` to pretend to have, the kernel's `nanoseconds` and
`threads`, or the exit `status`. The variable SCALE multiplies all counts.
"""
import json
import os
import re
import sys
from pathlib import Path

import yaml

given = {key: int(value) for key, value in (word.split("=") for word in sys.argv[1:])}
options = json.loads(os.environ["PROFILER"])
defined = {}
if "definitions" in options:
    defined = {entry["name"]: entry["definitions"][0]["expression"]
               for entry in yaml.safe_load(options["definitions"])["rocprofiler-sdk"]["counters"]}


def value_of(name):
    if name in defined:
        formula = defined[name].replace("reduce(GRBM_GUI_ACTIVE,max)", "clock")
        formula = re.sub(r"reduce\(accumulate\((\w+),HIGH_RES\),sum\)", r"\1", formula)
        return eval(re.sub(r"[A-Za-z_]\w*", lambda word: str(value_of(word[0])), formula))
    assert not name.startswith("countercheck_"), "the profiler does not know " + name
    return given.get(name.removesuffix("_sum"), 0)


def write_results(scale):
    pid = given.get("pid", os.getpid())
    stem = options["stem"]
    for key, text in ("%hostname%", "node"), ("%pid%", str(pid)), ("%job%", "77"):
        stem = stem.replace(key, text)
    Path(stem).parent.mkdir(parents=True, exist_ok=True)
    if "csv" not in options.get("output_format", []):
        return
    names = options.get("pmc") or sum(options.get("pmc_groups", []), [])
    Path(stem + "_counter_collection.csv").write_text(
        "Dispatch_Id,Agent_Id,Process_Id,Grid_Size,Kernel_Name,Workgroup_Size,Counter_Name,"
        "Counter_Value,Start_Timestamp,End_Timestamp\n"
        + "".join(f"1,Agent 2,{pid},{given.get('threads', 4096)},k,256,{name},"
                  f"{scale * value_of(name)},1000,{1000 + given.get('nanoseconds', 2000)}\n"
                  for name in names))
    Path(stem + "_agent_info.csv").write_text(
        "Logical_Node_Id,Agent_Type,Name,Simd_Count,Simd_Per_Cu,Array_Count,Simd_Arrays_Per_Engine,"
        "Num_Xcc,Max_Waves_Per_Simd\n2,GPU,gfx942,1216,4,32,1,8,8\n")


for worker in range(1, given.get("workers", 0) + 1):
    if os.fork() == 0:
        write_results(worker)
        os._exit(0)
    os.wait()
if "workers" not in given:
    write_results(int(os.environ.get("SCALE", 1)))
sys.exit(given.get("status", 0))
