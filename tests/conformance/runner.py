"""Runs a case and judges the program's answer. README.md describes the cases."""
import json
import math
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import BINARY, CASES, arguments_of, environment, read_cases, with_fix

TIMEOUT = 30
EXPECTATIONS = {
    "error": lambda errors, warnings: errors > 0,
    "flagged": lambda errors, warnings: errors + warnings > 0,
    "warning": lambda errors, warnings: errors == 0 and warnings > 0,
    "no-error": lambda errors, warnings: errors == 0,
    "clean": lambda errors, warnings: errors + warnings == 0,
    "survives": lambda errors, warnings: True,
}
KEYS = {"id", "files", "args", "expect", "finding", "max_errors", "max_warnings", "says",
        "never_says", "exit", "json", "rewrite", "why", "profiler", "stage", "meaning"}
# Most cases use formulas that mean nothing, so these count only where a case asks for them.
RULES_OF_MEANING = {"mixed-units", "misscaled-share", "missing-accumulate", "wrong-request-size"}


def run(case):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in case.get("files", {}).items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        return subprocess.run([BINARY, *arguments_of(case), "--format", "json"], cwd=folder,
                              env=environment(), stdin=subprocess.DEVNULL, capture_output=True,
                              timeout=TIMEOUT)


def contains(got, wanted):
    """Whether `got` has everything in `wanted`. Objects may have more keys."""
    if isinstance(wanted, dict) and "between" in wanted:
        low, high = wanted["between"]
        return isinstance(got, (int, float)) and low <= got <= high
    if isinstance(wanted, dict) and "has" in wanted:
        return (isinstance(got, list) and len(got) == wanted.get("count", len(got))
                and all(any(contains(item, one) for item in got) for one in wanted["has"]))
    if isinstance(wanted, dict):
        return isinstance(got, dict) and all(key in got and contains(got[key], value)
                                             for key, value in wanted.items())
    if isinstance(wanted, list):
        return (isinstance(got, list) and len(got) == len(wanted)
                and all(map(contains, got, wanted)))
    if isinstance(wanted, (int, float)) and isinstance(got, (int, float)):
        return math.isclose(got, wanted, rel_tol=1e-9, abs_tol=1e-12)
    return got == wanted


def faults_of_verdict(case, status, findings):
    errors = sum(found["severity"] == "error" for found in findings)
    warnings = sum(found["severity"] == "warning" for found in findings)
    seen = sorted({f"{found['severity']} {found['rule']}" for found in findings})
    if status != int(errors > 0):
        yield f"exit {status} with {errors} errors"
    if not EXPECTATIONS[case["expect"]](errors, warnings):
        yield f"expected {case['expect']}, got {seen}"
    for key, count in ("max_errors", errors), ("max_warnings", warnings):
        if count > case.get(key, count):
            yield f"{key} is {case[key]}, got {count}: {seen}"


def faults_of_findings(case, findings):
    if "finding" in case and not any(contains(found, case["finding"]) for found in findings):
        yield f"no finding like {case['finding']}"
    said = "\n".join(text for found in findings
                     for text in (found["message"], found["help"] or "", *found["notes"]))
    yield from (f"should say {text!r}" for text in case.get("says", []) if text not in said)
    yield from (f"should not say {text!r}" for text in case.get("never_says", []) if text in said)


def faults_of_rewrite(case, findings):
    """Applies the first fix to extra.yaml, and evaluates its counter T."""
    fixes = [found["fix"] for found in findings if found["fix"]]
    if not fixes:
        yield "no finding has a fix"
        return
    files = {"extra.yaml": with_fix(case["files"]["extra.yaml"], fixes[0]),
             "values.json": json.dumps({"inputs": case["rewrite"]["inputs"]})}
    if run({"files": files, "args": case["args"]}).returncode:
        yield "the fixed file has errors"
    evaluate = ["eval", "--counter", "T", "--values", "values.json", "-E", *case["args"]]
    values = json.loads(run({"files": files, "args": evaluate}).stdout).get("values")
    if not any(contains(values, right) for right in case["rewrite"]["one_of"]):
        yield f"the fixed formula gives {str(values)[:80]}"


def faults_of_answer(case, status, output):
    if status != case.get("exit", status):
        yield f"expected exit {case['exit']}, got {status}"
    if not contains(output, case.get("json", {})):
        yield f"expected {str(case['json'])[:160]}, got {str(output)[-160:]}"
    findings = [found for found in output["diagnostics"]
                if case.get("meaning") or found["rule"] not in RULES_OF_MEANING]
    if "expect" in case:
        yield from faults_of_verdict(case, status, findings)
    yield from faults_of_findings(case, findings)
    if "rewrite" in case:
        yield from faults_of_rewrite(case, findings)


def judge(case):
    """Why the case fails. Empty if it passes."""
    if case.keys() - KEYS:
        return [f"the runner does not know {sorted(case.keys() - KEYS)}"]
    if not case.keys() & {"expect", "exit"}:
        return ["the case has neither 'expect' nor 'exit'"]
    try:
        done = run(case)
    except subprocess.TimeoutExpired:
        return [f"no answer in {TIMEOUT} s"]
    if case.get("exit") == 2:
        return [] if done.returncode == 2 else [f"expected exit 2, got {done.returncode}"]
    if done.returncode not in (0, 1):
        return [f"exit {done.returncode}: {done.stderr.decode(errors='replace').strip()[:160]}"]
    try:
        return list(faults_of_answer(case, done.returncode, json.loads(done.stdout)))
    except (ValueError, KeyError, TypeError) as fault:
        return [f"the output is not the documented JSON: {fault!r}"]


def test_of(cases):
    def test(self):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            verdicts = list(pool.map(judge, cases))
        failed = [f"{case['id']}: {'; '.join(faults)}"
                  + (f" ({case['why']})" if case.get("why") else "")
                  for case, faults in zip(cases, verdicts) if faults]
        if failed:
            self.fail("\n".join([f"{len(failed)} of {len(cases)} cases fail", *failed]))

    test.__doc__ = f"{len(cases)} cases"
    return test


def add_tests(test_class, reference):
    """Adds test_NAME for each cases/NAME.jsonl that has such cases as read_cases picks."""
    for path in CASES.glob("*.jsonl"):
        if cases := read_cases(path.stem, reference):
            setattr(test_class, f"test_{path.stem}", test_of(cases))
