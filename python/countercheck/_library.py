"""The C API of countercheck.h, through ctypes."""
from __future__ import annotations

import ctypes
import logging
import os
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any, Iterable, Literal, Mapping, TypedDict, Union, cast

Name = Union[str, "os.PathLike[str]"]
Names = Union[Name, Iterable[Name]]


class Options(TypedDict, total=False):
    """As the program's options. A check covers several GPUs and releases; others take the last."""

    arch: Names | None
    gpu: Names | None
    rocm: Names | None
    table: Name | None
    extra: Names | None  # As -E.
    rules: Mapping[str, Literal["error", "warning", "note", "off"]] | None
    config: Name | None  # By default the nearest .countercheck.yaml; None for none.
    detect: bool  # False does not look for an installed ROCm.


class Error(Exception):
    """The library could not do what was asked. The message says why."""


StopCallback = ctypes.CFUNCTYPE(c_int, c_void_p)


class ResultsRequest(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("paths", POINTER(c_char_p)), ("counters", POINTER(c_char_p)),
                ("expressions", POINTER(c_char_p)), ("baseline", POINTER(c_char_p)),
                ("kernel", c_char_p), ("run", c_char_p), ("is_one_run", c_int),
                ("renames", POINTER(c_char_p)), ("skip", c_uint64),
                ("should_stop", StopCallback), ("user_data", c_void_p)]


# The values of the header's enumerations.
OPTIONS = {"arch": 0, "gpu": 1, "rocm": 2, "table": 3, "config": 7}
SEVERITIES = {"off": 0, "note": 1, "warning": 2, "error": 3}
FORMATS = {"text": 0, "json": 1, "csv": 2, "html": 3, "trace": 4, "json-without-rows": 5}
LOG_LEVELS = [logging.DEBUG, logging.DEBUG, logging.INFO, logging.WARNING, logging.ERROR,
              logging.CRITICAL]
LOG_INFO = 2

library = ctypes.CDLL(str(Path(__file__).with_name("libcountercheck.so.0")))
for text_function in ("version", "last_error", "error_message", "report_render", "names_item",
                      "plan_definitions"):
    getattr(library, f"countercheck_{text_function}").restype = c_char_p
library.countercheck_plan_report.restype = c_void_p


def decoded(text: bytes) -> str:
    return text.decode(errors="replace")


def encoded(name: Name) -> bytes:
    if not isinstance(name, (str, os.PathLike)):
        raise TypeError(f"expected a string or a path, not {name!r}")
    text = os.fsencode(name)
    if b"\0" in text:
        raise ValueError(f"{name!r} holds a null character")
    return text


def each_encoded(names: Names | None) -> list[bytes]:
    if names is None:
        return []
    if isinstance(names, (str, bytes)) or not isinstance(names, Iterable):
        return [encoded(cast(Name, names))]
    return [encoded(name) for name in names]


def c_list(texts: list[bytes]) -> ctypes.Array[c_char_p]:
    return (c_char_p * (len(texts) + 1))(*texts)


def library_version() -> str:
    return decoded(library.countercheck_version())


def call(name: str, *arguments: object) -> None:
    if getattr(library, f"countercheck_{name}")(*arguments) != 0:
        raise Error(decoded(library.countercheck_last_error()))


class Handle:
    """Owns a handle of the library. ctypes takes it in the pointer's place."""

    def __init__(self, kind: str, pointer: c_void_p) -> None:
        self._as_parameter_ = pointer
        weakref.finalize(self, getattr(library, f"countercheck_{kind}_free"), pointer)


def make(kind: str, name: str, *arguments: object) -> Handle:
    """Calls a function whose last two parameters are its result and its error."""
    result, error = c_void_p(), c_void_p()
    if getattr(library, f"countercheck_{name}")(*arguments, byref(result), byref(error)) == 0:
        return Handle(kind, result)
    owned = Handle("error", error)
    raise Error(decoded(library.countercheck_error_message(owned)
                        or library.countercheck_last_error()))


def make_report(name: str, *arguments: object, stop: threading.Event | None = None) -> Handle:
    """As `make`, for a call that may take long. On Ctrl-C it sets `stop`, and waits for the call.

    The call runs on another thread, since ctypes would swallow a KeyboardInterrupt in a callback.
    """
    with ThreadPoolExecutor(1) as worker:
        try:
            return worker.submit(make, "report", name, *arguments).result()
        finally:
            if stop:
                stop.set()


def render(report: Handle | c_void_p, form: str) -> str:
    text = library.countercheck_report_render(report, FORMATS.get(form, len(FORMATS)))
    if text is None:
        raise Error(f"{form!r}: {decoded(library.countercheck_last_error())}")
    return decoded(text)


def log(level: int, message: bytes, _: object) -> None:
    logging.getLogger("countercheck").log(LOG_LEVELS[level], "%s", decoded(message))


LOG_CALLBACK = ctypes.CFUNCTYPE(None, c_int, c_char_p, c_void_p)(log)


def context_for(options: Options) -> Handle:
    for unknown in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown option {unknown!r}: the options are "
                        + ", ".join(Options.__annotations__))
    pointer = c_void_p()
    call("options_new", byref(pointer))
    made = Handle("options", pointer)
    call("options_set_log", made, LOG_INFO, LOG_CALLBACK, None)
    stated: dict[str, Any] = {"config": "nearest", **options}
    for name, number in OPTIONS.items():
        call("options_set", made, number, b",".join(each_encoded(stated.get(name))))
    for path in each_encoded(options.get("extra")):
        call("options_add_definitions", made, path)
    for rule, severity in dict(options.get("rules") or {}).items():
        if severity not in SEVERITIES:
            raise ValueError(f"unknown severity {severity!r}: use one of {', '.join(SEVERITIES)}")
        call("options_set_severity", made, encoded(rule), SEVERITIES[severity])
    if options.get("detect", True):
        call("options_detect_rocm", made, c_list([b"=".join(pair) for pair in os.environb.items()]))
    return make("context", "context_new", made)
