"""The cases that read other people's files, in place."""
import unittest

from harness import needs_shared
from runner import add_tests


@needs_shared
class ReferenceConformance(unittest.TestCase):
    """Has a test for each file with such cases."""


add_tests(ReferenceConformance, reference=True)
