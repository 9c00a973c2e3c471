"""GPUs as real machines describe them."""
from harness import SHARED, ProgramTest, needs_shared


@needs_shared
class Gpus(ProgramTest):
    def test_gpus_from_a_machine(self):
        for place, architecture, dimensions in [
                ("consumers/samples/kfd/mi210", "gfx90a", {"INSTANCE": 1, "SHADER_ENGINE": 8}),
                ("consumers/samples/kfd/mi300x-cpx", "gfx942", {"INSTANCE": 1, "SHADER_ENGINE": 4}),
                ("field/results/hipkittens-gfx950/agent_info.csv", "gfx950",
                 {"XCC": 8, "INSTANCE": 1, "SHADER_ENGINE": 4})]:
            found = self.run_json("explain", "SQ_WAVES", "--gpu", SHARED / place)["counters"][0]
            self.assertEqual(found["architecture"], architecture)
            self.assertEqual(found["dimensions"],
                             {"DIMENSION_" + name: size for name, size in dimensions.items()})

    def test_old_kernel(self):
        done = self.run_program("list", "--gpu", SHARED / "consumers/samples/kfd/old-kernel",
                                status=2)
        self.assertIn("gfx_target_version", done.stderr)
