"""Each demand that a case can make is able to fail it."""
import unittest

from harness import HEADER, counter
from runner import judge

FAULTY = {"files": {"a.yaml": HEADER + counter("A", "NOPE") + counter("B", "1/0")},
          "args": ["a.yaml"]}


class Runner(unittest.TestCase):
    def test_demands_that_are_met(self):
        self.assertEqual(judge({**FAULTY, "expect": "error", "exit": 1, "max_errors": 1,
                                "max_warnings": 1, "finding": {"counter": "A"}, "says": ["NOPE"],
                                "never_says": ["OTHER"],
                                "json": {"version": {"between": [1, 2]},
                                         "diagnostics": {"has": [{"counter": "B"}], "count": 2}}}),
                         [])

    def test_demands_that_are_not(self):
        for demand in [{"expect": "clean"}, {"expect": "no-error"}, {"expect": "warning"},
                       {"exit": 0}, {"exit": 2}, {"max_errors": 0}, {"max_warnings": 0},
                       {"finding": {"counter": "C"}}, {"says": ["OTHER"]}, {"never_says": ["NOPE"]},
                       {"json": {"diagnostics": []}}, {"args": ["absent.yaml"]}, {"misspelt": 1},
                       {"json": {"version": {"between": [2, 3]}}},
                       {"json": {"diagnostics": {"has": [{"counter": "C"}]}}},
                       {"json": {"diagnostics": {"has": [], "count": 1}}},
                       {"files": {"a.yaml": HEADER + counter("A", "1+1")}}]:
            with self.subTest(demand):
                self.assertEqual(len(judge({**FAULTY, "expect": "error", **demand})), 1)

    def test_a_case_must_demand_something(self):
        self.assertEqual(judge(FAULTY), ["the case has neither 'expect' nor 'exit'"])
