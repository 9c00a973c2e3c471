"""The cases that bring their own files."""
import unittest

from runner import add_tests


class Conformance(unittest.TestCase):
    """Has a test for each file of cases."""


add_tests(Conformance, reference=False)
