"""The page of `eval --format html` in a real browser. Run by ./dev test-packages."""
from selenium.webdriver.common.by import By

from browser import open_browser
from harness import SAMPLES
from test_kernels import KernelsTest
from test_results import GPU

HOSTILE = "</title><img src=x onerror=alert(1)>'\"<!-- report -->"
FLOP_COUNTERS = [f"SQ_INSTS_VALU_{kind}_F{bits}" for kind in ("ADD", "MUL", "TRANS", "FMA")
                 for bits in (16, 32, 64)]
FLOP_COUNTERS += [f"SQ_INSTS_VALU_MFMA_MOPS_{kind}" for kind in "F64 F32 F16 BF16 F8".split()]
BYTE_COUNTERS = "TCC_BUBBLE TCC_EA0_RDREQ TCC_EA0_RDREQ_32B TCC_EA0_WRREQ TCC_EA0_WRREQ_64B".split()


class Page(KernelsTest):
    def show(self, *arguments):
        self.run_program("eval", *arguments, "-o", "report.html", status=0)
        self.browser = open_browser(self)
        self.browser.get((self.folder / "report.html").as_uri())
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.browser.execute_script(
            "return performance.getEntriesByType('resource').length"), 0)

    def find(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def names(self):
        return [cell.get_attribute("title") for cell in self.find(".kernels td:first-child")]

    def test_sorting_names_and_baseline(self):
        self.process("before/1", 1, 0, ["b", "gone"], TCC_HIT_sum=[1, 1], TCC_MISS_sum=[1, 1])
        self.process("after/2", 2, 0, [HOSTILE, "b", "c"], TCC_HIT_sum=[9, 10, 0],
                     TCC_MISS_sum=[1, 90, 0])
        self.show("after", "--baseline", "before", *GPU, "--counter", "l2_hit_rate")
        self.assertEqual((self.names(), self.find("img")), (["c", "b", HOSTILE], []))
        heading = self.find(".kernels th")[-1]
        self.assertIn("reduce(TCC_HIT,sum)", heading.get_attribute("title"))
        for order in [HOSTILE, "b", "c"], ["b", HOSTILE, "c"]:
            heading.click()
            self.assertEqual(self.names(), order)
        self.assertEqual(len(self.find("rect.before")), 1)
        self.assertIn("was 50 · -40 pt", self.find("body")[0].text)

    def test_heat_maps_in_light_and_dark(self):
        self.show(SAMPLES / "mi300x_results.db")
        cells = [cell.get_attribute("textContent") for cell in self.find("figure rect title")]
        self.assertIn("XCC 3, INSTANCE 5: 305", cells)
        papers = set()
        for scheme in "light", "dark":
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
                "features": [{"name": "prefers-color-scheme", "value": scheme}]})
            papers.add(self.find("body")[0].value_of_css_property("background-color"))
        self.assertEqual(len(papers), 2)

    def test_a_kernel_at_the_peak_is_on_the_roof(self):
        counters = {name: [0] for name in FLOP_COUNTERS + BYTE_COUNTERS}
        # 100 ns at 81.7 TFLOP/s, with 128 operations in each instruction.
        counters.update(SQ_INSTS_VALU_FMA_F64=[63840], TCC_EA0_RDREQ=[100])
        self.process("a", 1, 0, **counters)
        self.show(".", *GPU)
        point, = self.find("circle")
        self.assertEqual(point.get_attribute("cy"), self.find("line.roof")[-1].get_attribute("y1"))
