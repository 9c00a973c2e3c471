"""A job list that the launcher's reader, PyYAML, refuses is an error, and no other is called so."""
import random

import yaml

from harness import ProgramTest

SOUND = """\
shared: &shared {output_format: [csv], stats: true}
jobs:
- pmc: [SQ_WAVES, "TCC_HIT"]  # Two names.
  kernel_include_regex: gemm
- <<: *shared
  pmc:
  - GRBM_COUNT
  output_file: 'a b'
  kernel_exclude_regex: copy
"""
SLIPS = ["\t", " ", ":", "!", "&", "*", "?", "=", "@", "%", "`", "{", "}", "[", "]", ",", "#", "'",
         '"', "\\", "\\'", "-", "|", ">", "\n", "\x01", "\x7f", "\u00a0", "---\n",
         "&shared ", ""]


def python_refuses(text):
    try:
        yaml.safe_load(text)
    except (yaml.YAMLError, ValueError):
        return True
    return False


class PythonYaml(ProgramTest):
    def findings_by_text(self, texts):
        names = [self.write(f"{number}.yaml", text).name for number, text in enumerate(texts)]
        found = {name: [] for name in names}
        for one in self.run_json(*names, "--arch", "gfx942")["diagnostics"]:
            found[one["file"]].append(one)
        return zip(texts, found.values())

    def test_random_slips(self):
        chance = random.Random(11)
        places = [chance.randrange(len(SOUND) + 1) for _ in range(1500)]
        texts = [SOUND[:at] + chance.choice(SLIPS) + SOUND[at + chance.randrange(2):]
                 for at in places]
        missed, false, refused = [], [], 0
        for text, findings in self.findings_by_text(texts):
            errors = [one["message"] for one in findings if one["severity"] == "error"]
            refused += python_refuses(text)
            if python_refuses(text) and not errors:
                missed.append(text)
            if not python_refuses(text) and any(": rocprofv3's YAML reader" in e for e in errors):
                false.append(text)
        self.assertEqual((missed, false), ([], []))
        self.assertTrue(300 < refused < 1200, refused)

    def test_each_cause_is_named(self):
        causes = {"  kernel_include_regex:gemm\n": "space",
                  "  kernel_include_regex:gemm\n  stats: true\n": "space",
                  "  kernel_include_regex:\u00a0gemm\n  stats: true\n": "no-break space",
                  "  stats:\ttrue\n": "tab",
                  "  kernel_include_regex: !gemm\n": "tag",
                  "  output_file: {{ name }}\n": "a key is a map",
                  "  output_format: [=]\n": "special meaning",
                  "---\n": "second YAML document"}
        head = "jobs:\n- pmc: [SQ_WAVES]\n"
        for text, findings in self.findings_by_text([head + slip for slip in causes]):
            with self.subTest(text):
                self.assertTrue(python_refuses(text))
                self.assertEqual([one["severity"] for one in findings], ["error"])
                self.assertIn(causes[text[len(head):]],
                              findings[0]["message"] + findings[0]["help"])

    def test_a_plan_keeps_the_types_of_options(self):
        values = ["0x6_000_000", "1_000", "1.0e+3", "1.0e3", ".5", "-.5", "1.", "010", "_1",
                  "1.2.3"]
        options = "".join(f"  key{number}: {value}\n" for number, value in enumerate(values))
        text = "jobs:\n- pmc: [SQ_WAVES]\n" + options
        self.write("a.yaml", text)
        self.run_program("plan", "-i", "a.yaml", "-o", "b.yaml", "--arch", "gfx942", status=0)
        self.assertEqual(yaml.safe_load((self.folder / "b.yaml").read_text()), yaml.safe_load(text))

    def test_every_key_beside_jobs_is_reported_unless_an_alias_uses_it(self):
        cases = {"Jobs: [{pmc: [GRBM_COUNT]}]\n": ["warning"], "pmc: &a [A]\n": ["warning"],
                 "author: me\n": ["note"], "version: 1\n": [], "parts: {a: &b gemm}\n": []}
        for key, severities in cases.items():
            value = "*b" if "&b" in key else "gemm"
            self.write("a.yaml", f"{key}jobs:\n- pmc: [SQ_WAVES]\n  output_file: {value}\n")
            found = self.run_json("a.yaml", "--arch", "gfx942")["diagnostics"]
            self.assertEqual([one["severity"] for one in found], severities, key)

    def test_definitions_given_as_a_list_are_called_so(self):
        self.write("a.yaml", "rocprofiler-sdk:\n  counters: []\n")
        done = self.run_program("plan", "-i", "a.yaml", "--arch", "gfx942", status=1)
        self.assertIn("give them with -E", done.stdout)

    def test_no_key_is_dropped_in_silence(self):
        self.write("a.yaml", "jobs:\n- {pmc: [SQ_WAVES], kernel_include_regex:gemm}\n")
        self.run_program("plan", "-i", "a.yaml", "--arch", "gfx942", status=1)
        job = {"pmc": ["SQ_WAVES"], "output_file": None, "shiny_new_option": 3}
        self.write("a.yaml", yaml.safe_dump({"jobs": [job]}))
        self.assertEqual(self.rules("plan", "-i", "a.yaml", "-o", "b.yaml", "--arch", "gfx942",
                                    status=0), ["unknown-key"])
        self.assertEqual(yaml.safe_load((self.folder / "b.yaml").read_text()), {"jobs": [job]})
