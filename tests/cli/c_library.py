"""Compares the diagnostics of the C API with those of the program."""
import argparse
import ctypes
import json
import unittest
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_void_p

from harness import ProgramTest, arguments_of, shared_library

OPTIONS = {"arch": 0, "gpu": 1, "rocm": 2}
FORMAT_JSON = 1
DUPLICATES = ("duplicate-counter", "conflicting-duplicate")
SEVERITIES = {1: "note", 2: "warning", 3: "error"}
POSITIONS = ("line", "column", "end_line", "end_column")
TEXTS = ("rule", "message", "help", "counter")
SIGNATURES = {
    "options_new": (c_int, POINTER(c_void_p)),
    "options_set": (c_int, c_void_p, c_int, c_char_p),
    "context_new": (c_int, c_void_p, POINTER(c_void_p), c_void_p),
    "check": (c_int, c_void_p, c_char_p, c_size_t, c_char_p, c_int, POINTER(c_void_p)),
    "report_render": (c_char_p, c_void_p, c_int),
    "report_diagnostic_count": (c_size_t, c_void_p),
    "report_diagnostic": (c_void_p, c_void_p, c_size_t),
    **{f"diagnostic_{name}": (c_char_p, c_void_p) for name in TEXTS},
    **{f"diagnostic_{name}": (c_int, c_void_p) for name in (*POSITIONS, "severity")},
    **{f"{name}_free": (None, c_void_p) for name in ("options", "context", "report")},
}


def parse_arguments(arguments):
    parser = argparse.ArgumentParser()
    parser.add_argument("file")
    parser.add_argument("--standalone", action="store_true")
    for name in OPTIONS:
        parser.add_argument(f"--{name}", default="")
    return parser.parse_args(arguments)


def accessor_view(found):
    """What the accessors should give for a diagnostic in JSON."""
    start, end = found["range"]["start"], found["range"]["end"]
    return [found["severity"], *(found[name] or "" for name in TEXTS),
            start["line"], start["column"], end["line"], end["column"]]


class LibraryTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        path = shared_library()
        if any(name in path.read_bytes() for name in (b"__asan_init", b"__tsan_init")):
            raise unittest.SkipTest("Python cannot load a sanitized library")
        cls.library = ctypes.CDLL(str(path))

    def call(self, name, *arguments):
        function = getattr(self.library, f"countercheck_{name}")
        function.restype, *function.argtypes = SIGNATURES[name]
        return function(*arguments)

    def check(self, given):
        """The report on a command line's file. The caller frees it."""
        options, context, report = c_void_p(), c_void_p(), c_void_p()
        text = (self.folder / given.file).read_bytes()
        self.assertEqual(self.call("options_new", byref(options)), 0)
        for name, option in OPTIONS.items():
            value = getattr(given, name).encode()
            self.assertEqual(self.call("options_set", options, option, value), 0)
        self.assertEqual(self.call("context_new", options, byref(context), None), 0)
        self.assertEqual(self.call("check", context, text, len(text), given.file.encode(),
                                   given.standalone, byref(report)), 0)
        self.call("context_free", context)
        self.call("options_free", options)
        return report

    def read_diagnostics(self, report):
        for index in range(self.call("report_diagnostic_count", report)):
            found = self.call("report_diagnostic", report, index)
            yield [SEVERITIES[self.call("diagnostic_severity", found)],
                   *(self.call(f"diagnostic_{name}", found).decode() for name in TEXTS),
                   *(self.call(f"diagnostic_{name}", found) for name in POSITIONS)]

    def compare(self, case):
        for name, text in case.get("files", {}).items():
            self.write(name, text)
        arguments = arguments_of(case)
        expected = self.run_json(*arguments)["diagnostics"]
        for found in expected:
            # The API removes duplicates from the accepted text, so they are never errors.
            if found["rule"] in DUPLICATES and found["severity"] == "error":
                found["severity"] = "warning"
        report = self.check(parse_arguments(arguments))
        self.addCleanup(self.call, "report_free", report)
        rendered = json.loads(self.call("report_render", report, FORMAT_JSON))
        self.assertEqual(rendered["diagnostics"], expected)
        self.assertEqual(list(self.read_diagnostics(report)), list(map(accessor_view, expected)))

    def assert_same_diagnostics(self, cases):
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(case["id"]):
                self.compare(case)
