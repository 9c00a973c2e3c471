"""Drives the language server."""
import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import IO, Any


def framed(message: dict[str, Any]) -> bytes:
    body = json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def document(version: int) -> dict[str, object]:
    return {"uri": Path("typed.yaml").resolve().as_uri(), "version": version}


def opening(text: str) -> bytes:
    return (framed({"id": 0, "method": "initialize"})
            + framed({"method": "textDocument/didOpen",
                      "params": {"textDocument": {**document(0), "text": text}}}))


def changing(version: int, changes: list[dict[str, Any]]) -> bytes:
    return framed({"method": "textDocument/didChange",
                   "params": {"textDocument": document(version), "contentChanges": changes}})


def keystroke(text: str, version: int) -> bytes:
    return changing(version, [{"text": text[:-1] + "*SQ_WAVES_sum"[:version % 14] + "\n"}])


def checks_until(version: int, output: IO[bytes]) -> int:
    checks = 1
    while json.loads(output.read(int(output.readline().split()[1]) + 2)).get(
            "params", {}).get("version") != version:
        checks += 1
    return checks


def measure_typing(program: str, text: str) -> tuple[float, int]:
    """The 95th percentile of the wait for a keystroke's findings, and the checks of a burst."""
    times: list[float] = []
    with subprocess.Popen([program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          bufsize=1 << 16) as server:
        assert server.stdin and server.stdout
        for version in range(201):
            message = keystroke(text, version) if version else opening(text)
            start = time.perf_counter()
            server.stdin.write(message)
            server.stdin.flush()
            checks_until(version, server.stdout)
            times.append(time.perf_counter() - start)
        for version in range(201, 251):
            server.stdin.write(keystroke(text, version))
            server.stdin.flush()
        return statistics.quantiles(times[1:], n=20)[-1], checks_until(250, server.stdout)
