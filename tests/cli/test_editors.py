"""The language server, and what docs/integrations.md offers."""
import json
import os
import random
import re
import subprocess
from pathlib import Path

import jsonschema
import yaml

from harness import BASIC_FIXTURES, BINARY, BUILD, HEADER, ROOT, ProgramTest, counter, environment


def snippet(language):
    page = (ROOT / "docs/integrations.md").read_text()
    return re.search(f"```{language}\n(.*?)```", page, re.S)[1]


def edit_of(text, begin, end, inserted):
    places = [{"line": text.count("\n", 0, at), "character": at - text.rfind("\n", 0, at) - 1}
              for at in (begin, end)]
    return {"range": dict(zip(["start", "end"], places)), "text": inserted}


def framed(message):
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Editors(ProgramTest):
    def test_neovim(self):
        self.write("extra.yaml", HEADER + "  - {name: A, description: 😀é, definitions: "
                   "[{architectures: [gfx942], expression: 2*SQ_WAVEZ}]}\n" + counter("B", "2*A"))
        done = subprocess.run(
            ["nvim", "--headless", "-n", "-i", "NONE", "-u", self.write("init.lua", snippet("lua")),
             "-S", Path(__file__).with_name("neovim.lua")], cwd=self.folder, timeout=200,
            env=environment(PATH=f"{BUILD}:{os.environ['PATH']}", XDG_CACHE_HOME=self.folder),
            stdin=subprocess.DEVNULL, capture_output=True)
        seen = json.loads(done.stdout)
        self.assertIsNone(seen.get("problem"))
        self.assertEqual(seen["marked"], "SQ_WAVEZ")
        self.assertTrue(seen["fixed"].endswith("2*SQ_WAVES}]}"))
        self.assertIn("SQ_WAVES: SQ event 4", seen["hover"])
        self.assertEqual((seen["definition"], seen["outline"]), (3, ["A", "B"]))
        self.assertLessEqual({"A", "TCC_EA0_RDREQ", "simd_count"}, set(seen["completion"]))
        self.assertNotIn("TCC_EA_RDREQ", seen["completion"])

    def test_the_schema_agrees_on_every_fixture(self):
        schema = json.loads((ROOT / "schemas/definitions.schema.json").read_text())
        jsonschema.Draft7Validator.check_schema(schema)
        for path in BASIC_FIXTURES.values():
            try:
                loaded = yaml.safe_load(path.read_text())
                valid = jsonschema.Draft7Validator(schema).is_valid(loaded)
            except yaml.YAMLError:
                valid = False
            self.assertEqual(valid, self.run_program(path).returncode == 0, path.name)


class Protocol(ProgramTest):
    def talk(self, *messages, start=({"id": 0, "method": "initialize"},)):
        sent = b"".join(m if isinstance(m, bytes) else framed(m) for m in [*start, *messages])
        with self.write("sent", sent).open("rb") as file:
            done = subprocess.run([BINARY, "lsp", "--clientProcessId=1"], stdin=file, timeout=60,
                                  env=environment(), capture_output=True, check=True)
        bodies = re.split(rb"Content-Length: \d+", done.stdout)[1 + len(start):]
        return [json.loads(body) for body in bodies]

    def changed(self, version, *changes):
        document = {"uri": (self.folder / "a.yaml").as_uri(), "version": version}
        return {"method": "textDocument/didChange",
                "params": {"textDocument": document, "contentChanges": changes}}

    def test_a_request_before_initialize_is_refused(self):
        reply, = self.talk({"id": 1, "method": "shutdown"}, start=())
        self.assertEqual(reply["error"]["code"], -32002)

    def test_a_burst_is_checked_once(self):
        burst = [self.changed(n, {"text": HEADER + counter("A", f"NOPE{n}")}) for n in range(2, 52)]
        _, last = self.talk(self.opened(HEADER), *burst)
        self.assertEqual(last["params"]["version"], 51)
        self.assertIn("'NOPE51'", last["params"]["diagnostics"][0]["message"])

    def test_edits_in_any_order(self):
        chance = random.Random(1)
        start = text = HEADER + "".join(counter(f"C{n}", "SQ_WAVES_sum") for n in range(9))
        edits, undoing = [], []
        for _ in range(200):
            begin = chance.randint(len(HEADER), len(text))
            end = min(len(text), begin + chance.choice([0, 1, 30]))
            inserted = chance.choice(["", "x", "\n", "a\n\nb" * 5])
            edits.append(edit_of(text, begin, end, inserted))
            removed, text = text[begin:end], text[:begin] + inserted + text[end:]
            undoing.insert(0, edit_of(text, begin, begin + len(inserted), removed))
        there = self.changed(2, *edits)
        self.assertTrue(self.talk(self.opened(start), there)[-1]["params"]["diagnostics"])
        back = self.talk(self.opened(start), there, self.changed(3, *undoing))
        self.assertEqual(back[-1]["params"]["diagnostics"], [])

    def opened(self, text):
        document = {"uri": (self.folder / "a.yaml").as_uri(), "version": 1, "text": text}
        return {"method": "textDocument/didOpen", "params": {"textDocument": document}}

    def completions(self, text):
        lines = text.split("\n")
        place = {"textDocument": {"uri": (self.folder / "a.yaml").as_uri()},
                 "position": {"line": len(lines) - 1, "character": len(lines[-1])}}
        request = {"id": 1, "method": "textDocument/completion", "params": place}
        return {item["label"] for item in self.talk(self.opened(text), request)[-1]["result"]}

    def test_completion_in_half_typed_files(self):
        start = HEADER + counter("MINE", "1") + "  - name: B\n    definitions:\n    - "
        on_rdna = start + "architectures: [gfx1100]\n      "
        self.assertIn("gfx942", self.completions(start + "architectures: [gfx90a, g"))
        self.assertEqual(self.completions(on_rdna + "ex"),
                         {"architectures", "expression", "block", "event"})
        self.assertEqual(self.completions(on_rdna + "block: ") & {"GL2C", "TCC"}, {"GL2C"})
        self.assertIn("MINE", self.completions(on_rdna + 'expression: "2*M'))
        self.assertIn("avr", self.completions(on_rdna + "expression: reduce(X,"))
        self.assertEqual(self.completions(on_rdna + "expression: select(X,[")
                         & {"DIMENSION_WGP", "DIMENSION_XCC"}, {"DIMENSION_WGP"})

    def test_unrelated_yaml_gets_no_word(self):
        self.assertEqual(self.talk(self.opened("architectures: [amd64\n")), [])

    def test_malformed_messages(self):
        replies = self.talk(b"junk\r\n\r\nContent-Length: x\r\n\r\n", framed(b"{"), framed(b"[]"),
                            {"method": "textDocument/didChange", "params": 1},
                            {"id": 1, "method": "textDocument/hover"}, {"id": 2, "method": "x"},
                            {"id": 3, "method": "shutdown"}, {"method": "exit"})
        self.assertEqual([(reply["id"], reply.get("error", {}).get("code")) for reply in replies],
                         [(None, -32700), (None, -32600), (1, -32602), (2, -32601), (3, None)])

    def test_a_broken_configuration_is_shown(self):
        self.write(".countercheck.yaml", "nope: 1\n")
        shown, published = self.talk(self.opened(HEADER + counter("A", "NOPE")))
        self.assertIn("unknown key 'nope'", shown["params"]["message"])
        self.assertEqual(len(published["params"]["diagnostics"]), 1)

    def test_the_target_is_judged_as_in_the_shell(self):
        self.write("base.yaml", HEADER + counter("BASE", "1+"))
        for configuration, problem in [("architectures: [gfx924]", "did you mean 'gfx942'?"),
                                       ("extra-counters: base.yaml", "base.yaml:8:20: error")]:
            self.write(".countercheck.yaml", configuration)
            shown, published = self.talk(self.opened(HEADER + counter("A", "1+1")))
            self.assertIn(problem, shown["params"]["message"])
            self.assertEqual(published["params"]["diagnostics"], [])
