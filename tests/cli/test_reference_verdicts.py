"""Verdicts on real results whose answers are known. They are the rows of known/truth.tsv."""
import re

from harness import ROOT, SHARED, ProgramTest, needs_shared

KNOWN = SHARED / "field/results/known"
GIB = 2**30


@needs_shared
class KnownAnswers(ProgramTest):
    def kernels(self, pattern, *options):
        report = self.run_json("eval", *sorted(KNOWN.glob(pattern)), *options, "--no-rows")
        return {kernel["kernel"]: kernel for kernel in report["kernels"]}

    def kernel(self, pattern, part, *options):
        kernel, = [one for name, one in self.kernels(pattern, *options).items() if part in name]
        return kernel

    def assert_verdict(self, kernel, limit, share):
        verdict = kernel["verdict"]
        self.assertEqual((verdict["limit"], round(verdict["shares"]["memory"])), (limit, share))

    def test_a_short_copy_has_no_verdict_and_no_blame(self):
        for folder in "copy-mi210", "passes-mi210", "copy-mi300x", "copy-mi350":
            kernel = self.kernel(folder, "vecCopy")
            self.assertEqual((kernel["verdict"]["limit"], kernel["verdict"]["facts"]),
                             ("unknown", []))
            self.assertEqual((kernel["vgprs"], kernel["max_waves_per_simd"]), (8, 8))
            for name in "l2_read_bytes", "l2_write_bytes":
                self.assertAlmostEqual(kernel["values"][name] / 3 / 2**23, 1, delta=0.02, msg=name)

    def test_the_caches_of_a_radeon(self):
        # Its sysinfo.csv names a release whose own table lacks these counters.
        for path in KNOWN.glob("passes-gfx1151/results*"):
            self.write(path.name, path.read_bytes())
        values = self.run_json("eval", ".", "--gpu", "Radeon 8050S")["kernels"][0]["values"]
        for name in "l1_read_bytes", "l1_write_bytes", "l2_read_bytes", "l2_write_bytes":
            self.assertAlmostEqual(values[name] / 3 / 2**23, 1, delta=0.02, msg=name)

    def test_the_stencil(self):
        for line, limit, share in ("l41", "memory", 65), ("l61", "none", 57):
            kernel = self.kernel("stencil-mi300a", line)
            self.assert_verdict(kernel, limit, share)
            self.assertIn(f"{share}% of 5,300 GB/s", kernel["verdict"]["text"])
            self.assertIn("only 55%", *kernel["verdict"]["facts"])
        first_touch = self.kernel("stencil-mi300a", "l18")["verdict"]
        self.assertEqual(first_touch["limit"], "none")
        self.assertIn("--skip 1", first_touch["facts"][0])

    def test_the_laplacians(self):
        for version, share, waves, reads in (1, 73, 8, 1.89), (2, 71, 4, 1.73), (3, 69, 5, 1.005):
            kernel = self.kernel(f"laplacian-mi250/kernel{version}_*", "laplacian", "--gpu=MI250")
            self.assert_verdict(kernel, "memory", share)
            self.assertEqual((kernel["max_waves_per_simd"], kernel["verdict"]["facts"]),
                             (waves, []))
            self.assertAlmostEqual(kernel["values"]["memory_read_bytes"] / GIB, reads, delta=0.005)
            if version != 2:
                name = "before" if version == 1 else "after"
                example = self.run_json("eval", ROOT / f"examples/results/laplacian-{name}.csv",
                                        "--gpu", "MI250")
                self.assertEqual(example["kernels"][0]["verdict"], kernel["verdict"])
        self.assert_verdict(self.kernel("laplacian-mi250/kernel1_*", "test_", "--gpu=MI250"),
                            "memory", 61)

    def test_the_streams_of_a_radeon(self):
        for folder, name, share in [("m0_rd", "read_f4", 69), ("m1_rd", "read_f1", 64),
                                    ("m2_rd", "read_stride32", 69), ("m3_wr", "write_f4", 84)]:
            self.assert_verdict(self.kernel("streams-gfx1201/" + folder, name), "memory", share)

    def test_a_series_that_mixes_two_measurements(self):
        warned = self.run_program("eval", KNOWN / "systems-gfx950.db", status=0).stderr
        self.assertEqual(re.findall(r"'(\w+)' has different values", warned),
                         ["process_page_fault"])

    def test_one_workgroup(self):
        kernel = self.kernel("lds-gfx950/phase_test_counter*", "micro_tk", "--rocm=7.0")
        self.assertEqual((kernel["verdict"]["limit"], kernel["verdict"]["facts"]),
                         ("workgroups", []))
        self.assertRegex(kernel["occupancy_text"], "at most|static LDS")

    def test_the_kernels_that_are_named_by_their_workgroups(self):
        for folder, options, count, with_scratch in [
                ("moe-gfx942", ["--gpu=MI300X"], 86, None),
                ("moe-gfx950", ["--gpu=MI355X", "--rocm=7.13"], 78, 3)]:
            for files in "traces.csv", "*.csv":
                kernels = self.kernels(f"{folder}/{files}", *options)
                named = {name: int(found[1]) for name in kernels
                         if (found := re.search(r"_(\d)tg_", name))}
                self.assertEqual(len(named), count)
                # A workgroup of 256 threads has one wave on each SIMD.
                self.assertEqual({name: kernels[name]["max_waves_per_simd"] for name in named},
                                 named)
            if with_scratch:
                self.assertEqual(sum("scratch" in " ".join(kernel["verdict"]["facts"])
                                     for kernel in kernels.values()), with_scratch)
