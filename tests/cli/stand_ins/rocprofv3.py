"""Stands in for the launcher of ROCm 7.0, with its rules for options, folders and names.

With one job it becomes the application, as the real one does. It refuses several, for which the
real one would stay as a parent. Each start adds a line to given.jsonl.
"""
import argparse
import json
import os
import sys
from pathlib import Path

own, application = (sys.argv[1:sys.argv.index("--")], sys.argv[sys.argv.index("--") + 1:])
parser = argparse.ArgumentParser(allow_abbrev=False)
for names in ["-E --extra-counters", "-i --input", "-d --output-directory", "-o --output-file",
              "--kernel-include-regex", "--rocm-root"]:
    parser.add_argument(*names.split())
parser.add_argument("--pmc", nargs="*")
parser.add_argument("-f", "--output-format", nargs="+")
parser.add_argument("-T", "--truncate-kernels", nargs="?", const="true")
options = {key: value for key, value in vars(parser.parse_args(own)).items() if value is not None}

pass_folder = ""
if "input" in options:
    [job] = json.loads(Path(options["input"]).read_text())["jobs"]
    assert not job.keys() & options.keys(), "an option is both in the job and on the command line"
    options.update(job)
    pass_folder = "pass_1" if "pmc" in job else ""
if "extra_counters" in options:
    options["definitions"] = Path(options["extra_counters"]).read_text()
folder = options.get("output_directory", os.environ.get("ROCPROF_OUTPUT_PATH", "."))
name = options.get("output_file", os.environ.get("ROCPROF_OUTPUT_FILE_NAME", "%hostname%/%pid%"))
options["stem"] = os.path.join(folder, pass_folder, name)  # An absolute name discards the folder.

with open("given.jsonl", "a") as log:
    print(json.dumps({**options, "application": application}), file=log)
os.execve(application[0], application, {**os.environ, "PROFILER": json.dumps(options)})
