"""The page of `eval --format html` in a real browser. Run by ./dev test-packages."""
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from browser import open_browser
from harness import ROOT, SAMPLES
from test_page_data import FP64_AT_PEAK, MARKUP, NO_OPERATIONS, PageTest
from test_verdicts import MILLISECOND

GPU = ["--gpu", "MI210"]
LAPLACIAN = [ROOT / "examples/results/laplacian-after.csv", "--gpu", "MI250", "--baseline",
             ROOT / "examples/results/laplacian-before.csv"]


class Page(PageTest):
    def show(self, *arguments, width=1280):
        self.page(*arguments)
        self.browser = open_browser(self)
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        self.browser.get((self.folder / "report.html").as_uri())
        self.assertEqual(self.script("performance.getEntriesByType('resource').length"), 0)
        self.addCleanup(lambda: self.assertEqual(self.browser.get_log("browser"), []))

    def script(self, expression):
        return self.browser.execute_script("return " + expression)

    def find(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [found.get_attribute("textContent") for found in self.find(selector)]

    def until(self, condition):
        WebDriverWait(self.browser, 20).until(lambda _: condition())

    def open_first_kernel(self):
        self.find(".kernel > summary")[0].click()
        self.until(lambda: self.find(".view"))

    def test_the_first_screen_has_each_verdict_and_change(self):
        self.show(*LAPLACIAN)
        self.assertRegex(self.texts(".lead")[0], "^laplacian_kernel .* 48%. Bound by memory: 69%")
        self.assertEqual(self.texts(".badge")[0], "faster (-27%)")
        last = self.find(".kernel .verdict")[2].rect
        self.assertLess(last["y"] + last["height"], 800)

    def test_a_kernel_opens_by_keyboard(self):
        self.show(*LAPLACIAN)
        ActionChains(self.browser).send_keys(Keys.TAB * 4, Keys.ENTER).perform()
        self.until(lambda: self.find(".view"))
        for said in "69%", "5 of 8 waves", "Baseline: 2.648 ms", "was 2.027G · -47%", "duration_ns":
            self.assertIn(said, self.find(".view")[0].text)

    def test_search_and_sorting(self):
        self.calls("r.csv", [(3 * MILLISECOND, {"Kernel_Name": "b", "FETCH_SIZE": 9_000_000}),
                             (2 * MILLISECOND, {"Kernel_Name": "c", "FETCH_SIZE": 20_000_000}),
                             (MILLISECOND, {"Kernel_Name": "a" * 200 + "needle" + "a" * 200,
                                            "FETCH_SIZE": ""})])
        self.show("r.csv", *GPU)

        def initials():
            return "".join(name[0] for name in self.texts(".name"))

        choice = Select(self.find("select")[0])
        for key, order in ("time", "bca"), ("name", "abc"), ("FETCH_SIZE", "cba"):
            choice.select_by_visible_text(key)
            self.assertEqual(initials(), order)
        self.find("[type=checkbox]")[0].click()
        self.assertEqual(initials(), "bca")
        self.find("[type=search]")[0].send_keys("NEEDLE")
        self.assertEqual(initials(), "a")
        self.assertIn("1 of 1 matching", self.texts("[role=status]")[0])
        self.find("[type=search]")[0].send_keys(Keys.BACKSPACE * 6, "not measured")
        self.assertEqual(initials(), "a")

    def test_an_order_that_lacks_values_says_so(self):
        self.many_kernels("before.csv", 3000, seed=1)
        self.many_kernels("after.csv", 3000, seed=2)
        self.show("after.csv", "--baseline", "before.csv", *GPU)
        choice = Select(self.find("select")[0])
        for key, is_whole in ("memory_bandwidth", True), ("SQ_INSTS_VALU_FMA_F64", False):
            choice.select_by_visible_text(key)
            self.assertEqual(self.texts("[role=alert]") == [""], is_whole)

    def test_every_one_of_many_kernels_can_be_reached(self):
        self.many_kernels("r.csv", 3000, seed=1)
        self.show("r.csv", *GPU)
        self.assertIn("25 of 3,000", self.texts("[role=status]")[0])
        self.find("button")[0].click()
        self.assertEqual(len(self.find(".kernel")), 225)
        self.find("[type=search]")[0].send_keys("Type, 1234>")
        self.open_first_kernel()
        self.assertRegex(self.texts(".whole-name")[0], r"^void lib::kernel<.* 1234>\(float\*\)$")

    def test_names_stay_text_and_a_doubt_stands_beside_its_value(self):
        self.results("r.csv", Kernel_Name=MARKUP, SQ_WAVES=10**6)
        self.show("r.csv", *GPU)
        self.open_first_kernel()
        self.assertEqual(self.find("img"), [])
        self.assertIn(MARKUP, self.texts(".kernel code"))
        self.assertRegex(*self.texts("tr.doubted"), "^SQ_WAVES.*more waves than there are threads")

    def test_a_kernel_at_the_peak_is_on_its_roof_and_no_numbers_overlap(self):
        self.results("before.csv", [2 * MILLISECOND], **FP64_AT_PEAK)
        alike = {**NO_OPERATIONS, "SQ_INSTS_VALU_FMA_F64": 1000}
        self.calls("after.csv", [(MILLISECOND, FP64_AT_PEAK)]
                   + [(1000, {**alike, "Kernel_Name": f"small_{n}"}) for n in range(9)])
        self.show("after.csv", "--baseline", "before.csv", *GPU)
        point, roof, old = (float(self.script(f"[...document.querySelectorAll('{what}')].pop()"
                                              f".getAttribute('{name}')"))
                            for what, name in [("circle.now", "cy"), ("line.roof", "y1"),
                                               ("circle.old", "cy")])
        self.assertAlmostEqual(point, roof, delta=0.1)
        self.assertGreater(old, point + 5)
        middles = self.script("[...document.querySelectorAll('.number')].map("
                              "text => [+text.getAttribute('x'), +text.getAttribute('y')])")
        self.assertEqual(len(middles), 10)
        for i, (x, y) in enumerate(middles):
            self.assertTrue(all(abs(x - a) > 14 or abs(y - b) > 10 for a, b in middles[:i]))

    def test_heat_maps_on_a_phone(self):
        self.show(SAMPLES / "mi300x_results.db", width=390)
        self.open_first_kernel()
        self.assertIn("XCC 3, INSTANCE 5: 305", self.texts("rect title"))
        self.until(lambda: self.script("[...document.querySelectorAll('svg')].every("
                                       "svg => svg.clientWidth >= svg.viewBox.baseVal.width)"))
        self.assertLessEqual(self.script("document.documentElement.scrollWidth"), 390)

    def test_series_in_light_and_dark(self):
        self.show(SAMPLES / "systems-own-events.db")
        self.assertIn("RCCL Comm Send", self.texts("figcaption"))
        self.assertEqual(len(self.find("polyline")),
                         len(self.run_json("eval", SAMPLES / "systems-own-events.db")["series"]))
        papers = set()
        for scheme in "light", "dark":
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
                "features": [{"name": "prefers-color-scheme", "value": scheme}]})
            papers.add(self.find("body")[0].value_of_css_property("background-color"))
        self.assertEqual(len(papers), 2)

    def test_a_print_has_all_values_of_the_slowest_kernel(self):
        self.show(ROOT / "examples/results/stencil.csv", "--gpu", "MI300A", width=700)
        self.script("window.dispatchEvent(new Event('beforeprint'))")
        self.assertEqual(len(self.find("details[open] > table tr")),
                         self.script("report.runs[0].columns.length"))
        self.assertLessEqual(self.script("document.documentElement.scrollWidth"), 700)
        self.script("window.dispatchEvent(new Event('afterprint'))")
        self.assertEqual(self.find(".kernel[open]"), [])
