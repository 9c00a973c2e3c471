"""The extension in a real VS Code, served on loopback. Run by ./dev test-packages."""
import json
import os
import re
import shutil
import signal
import subprocess
import time
from urllib.parse import urlencode

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from browser import open_browser
from building import conda_tools, package
from harness import BINARY, HEADER, ProgramTest, counter, environment

PATIENCE = 180


class VsCode(ProgramTest):
    def start(self, text, **settings):
        """Opens the text as extra.yaml, with the extension installed."""
        tools = conda_tools("code-server", "code-server=4.114.0")
        command = [tools / "bin/node", tools / "share/code-server/out/node/entry.js",
                   "--user-data-dir", self.folder / "data", "--extensions-dir",
                   self.folder / "extensions", "--disable-telemetry", "--disable-update-check"]
        env = environment(EXTENSIONS_GALLERY="{}", XDG_CONFIG_HOME=self.folder / "xdg",
                          XDG_DATA_HOME=self.folder / "xdg")
        subprocess.run([*command, "--install-extension", package("vsix")], env=env, check=True,
                       capture_output=True)
        self.configure(**settings)
        self.write("data/User/settings.json", json.dumps({
            "workbench.startupEditor": "none", "chat.disableAIFeatures": True,
            "json.schemaDownload.enable": False}))
        path = self.write("work/extra.yaml", text)
        log = self.folder / "server.log"
        with log.open("w") as file:
            server = subprocess.Popen(
                [*command, "--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-proxy",
                 "--disable-workspace-trust"], env=env, stdout=file, stderr=file,
                start_new_session=True)
        self.addCleanup(server.wait)
        self.addCleanup(os.killpg, server.pid, signal.SIGKILL)  # Its extension hosts too.
        self.browser = open_browser(self)
        address = self.wait(lambda: re.search(r"http://127\.0\.0\.1:[1-9]\d*/", log.read_text()))[0]
        payload = json.dumps([["openFile", f"vscode-remote://{address[7:-1]}{path}"]])
        self.browser.get(address + "?" + urlencode({"folder": path.parent, "payload": payload}))

    def configure(self, **settings):
        self.write("data/Machine/settings.json",
                   json.dumps({f"countercheck.{name}": value for name, value in settings.items()}))

    def wait(self, condition):
        return WebDriverWait(self.browser, PATIENCE, ignored_exceptions=[
            StaleElementReferenceException]).until(lambda _: condition())

    def find(self, selector, text=""):
        return [element for element in self.browser.find_elements(By.CSS_SELECTOR, selector)
                if text in element.get_attribute("textContent")]

    def press(self, *keys, control=""):
        actions = ActionChains(self.browser)
        for key in control:
            actions.key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL)
        actions.send_keys(*keys).perform()

    def opens(self, control, selector, text):
        """VS Code drops a request that comes while it is busy, so the caller repeats this."""
        self.press(Keys.ESCAPE)
        self.press(control=control)
        time.sleep(1)
        return self.find(selector, text)

    def saves(self, configuration, status):
        """VS Code misses a save that comes before it watches files, so the caller repeats this."""
        self.write("work/.countercheck.yaml", configuration)
        time.sleep(3)
        return self.find(".statusbar-item", status)

    def test_a_finding_its_fix_the_hover_and_the_target(self):
        self.start(HEADER + counter("A", "FETCH_SIZEE"), path=str(BINARY), gpus=["MI300A"])
        self.wait(lambda: self.find(".squiggly-error"))
        self.wait(lambda: self.find(".statusbar-item", "gfx942, MI300A · ROCm latest"))

        self.find(".view-line span span", "FETCH_SIZEE")[0].click()
        self.wait(lambda: self.opens(".", ".action-widget .monaco-list-row.action", "FETCH_SIZE"))
        self.press(Keys.ENTER)
        self.wait(lambda: not self.find(".view-line", "SIZEE") and not self.find(".squiggly-error"))

        self.press(Keys.LEFT, Keys.LEFT)
        self.wait(lambda: self.opens("ki", ".monaco-hover", "TCC_EA0_RDREQ"))

    def test_a_missing_program_is_told_until_it_is_there(self):
        program = self.folder / "countercheck"
        self.start(HEADER + counter("A", "NOPE"), path=str(program))
        self.wait(lambda: self.find(".notification-list-item", "not found on the remote machine"))
        self.wait(lambda: self.find(".statusbar-item", "countercheck cannot start"))
        shutil.copy(BINARY, program)
        self.wait(lambda: self.saves("rocm: '7.2'\n", "gfx942 · ROCm 7.2"))
