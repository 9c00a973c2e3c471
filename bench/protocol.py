"""Drives the language server."""
import json
import os
import subprocess
from pathlib import Path
from typing import Any

KEYSTROKES = 100


def framed(message: dict[str, Any]) -> bytes:
    body = json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def message_for(text: str, version: int) -> bytes:
    """Version 0 opens the file. Each later one has more or less of a name at its end."""
    document = {"uri": Path("typed.yaml").resolve().as_uri(), "version": version}
    if version == 0:
        return framed({"id": 0, "method": "initialize"}) + framed(
            {"method": "textDocument/didOpen",
             "params": {"textDocument": {**document, "text": text}}})
    typed = text[:-1] + "*SQ_WAVES_sum"[:version % 14] + "\n"
    return framed({"method": "textDocument/didChange",
                   "params": {"textDocument": document, "contentChanges": [{"text": typed}]}})


def keystroke_seconds(program: str, text: str) -> float:
    """The server's CPU time for each version. It gets the next only once it has sent its findings,
    since it would check just the last of a burst."""
    with subprocess.Popen([program, "lsp"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        for version in range(KEYSTROKES):
            server.stdin.write(message_for(text, version))
            server.stdin.flush()
            reply: dict[str, Any] = {}
            while reply.get("params", {}).get("version") != version:
                length = int(server.stdout.readline().split()[1])
                reply = json.loads(server.stdout.read(len(b"\r\n") + length))
        server.stdin.close()
        _, _, usage = os.wait4(server.pid, 0)
    return float(usage.ru_utime + usage.ru_stime) / KEYSTROKES
