"""What eval takes for one run, among results that rocprofv3 or countercheck 0.2.0 wrote."""
import os
import random
import shutil

from test_kernels import KernelsTest
from test_results import COLUMNS, GPU, as_csv

EVENTS = ["TCC_HIT", "TCC_MISS", "TCC_REQ"]
FOLDERS = ["", "a/", "b/", "a/pmc_1/", "a/pmc_2/", "b/pmc_1/n1/", "b/pmc_1/n2/", "b/pmc_2/n1/",
           "pmc_481516/", "a/rank_0/", "a/rank_1/", "n1/rank_0/", "n2/rank_1/", "c/d/"]


class Properties(KernelsTest):
    def scatter(self, chance, root):
        """Returns all values by counter. Each is a power of two, and so is found in a total."""
        totals = dict.fromkeys(EVENTS, 0)
        for pid in range(1, chance.randint(3, 9)):
            event = chance.choice(EVENTS)
            self.process(f"{root}/{chance.choice(FOLDERS)}{pid}", pid,
                         chance.choice([0, 10**6 * pid]), **{event: [2 ** pid]})
            totals[event] += 2 ** pid
        return totals

    def runs(self, *paths, cwd=None):
        report = self.run_json("eval", *paths, *GPU, cwd=cwd)
        return [kernel["values"] for kernel in report["kernels"]]

    def test_every_value_is_in_exactly_one_run(self):
        judged = 0
        for seed in range(60):
            totals = self.scatter(random.Random(seed), seed)
            runs = self.runs(seed)
            judged += bool(runs)  # Passes with other processes are an error.
            for event, total in totals.items() if runs else []:
                self.assertEqual(sum(run.get(event, 0) for run in runs), total, seed)
        self.assertGreater(judged, 50)

    def test_a_copy_the_working_folder_and_the_order_change_nothing(self):
        for seed in range(25):
            chance = random.Random(seed)
            self.scatter(chance, seed)
            copy = shutil.copytree(self.folder / str(seed), self.folder / f"pmc_2/rank_7/{seed}")
            files = sorted(copy.rglob("*.csv"))
            for path in files:
                os.utime(path, (0, chance.randrange(10**9)))
            chance.shuffle(files)
            expected = self.runs(seed)
            for paths, cwd in ([copy], None), (["."], copy), (files, None), (copy.iterdir(), None):
                self.assertEqual(self.runs(*paths, cwd=cwd), expected, seed)


class Folders(KernelsTest):
    def totals(self, *arguments):
        return [kernel["values"]["SQ_WAVES"] for kernel in self.kernels(*arguments)]

    def test_nodes_without_ranks_stay_apart_with_a_hint(self):
        for number, name in (1, "SQ_WAVES"), (2, "TCC_HIT"):
            for node in 1, 2:
                self.process(f"pmc_{number}/node{node}/{number}", number, 0, **{name: [node]})
        self.assertEqual((self.totals("."), self.totals(".", "--one-run")), ([1, 2], [3]))
        done = self.run_program("eval", ".", *GPU)
        self.assertIn("--one-run", done.stderr)
        self.assertIn("node2: run 2 of 2, MI300X, 2 passes", done.stdout)

    def test_ranks_of_two_experiments_stay_apart(self):
        self.process("before/rank_0/1", 1, 0, SQ_WAVES=[1])
        self.process("after/rank_1/2", 2, 0, SQ_WAVES=[2])
        self.assertEqual(self.totals("."), [2, 1])

    def test_a_pass_that_repeats_a_counter_is_still_one(self):
        for number, names in enumerate([["SQ_WAVES", "TCC_HIT"], ["TCC_MISS"], ["SQ_WAVES"]], 1):
            self.process(f"pmc_{number}/1", number, 0, **dict.fromkeys(names, [number]))
        self.assertEqual(self.totals("."), [1])

    def test_workers_are_matched_by_their_gpus(self):
        for number, name, agents in (1, "TCC_HIT", "23"), (2, "TCC_MISS", "32"):
            for place, agent in enumerate(agents, 10 * number):
                self.write(f"pmc_{number}/{place}_counter_collection.csv", as_csv(
                    [COLUMNS, [1, agent, place, "k", name, agent, 100 * place, 100 * place + 1]]))
        self.assertEqual([one["values"]["l2_hit_rate"] for one in self.kernels(".")], [50, 50])

    def launch(self, rank, second, waves):
        self.process(f"pass_1/n/rank_{rank}_part_{1790000000000 + 1000 * second}_abcdef12_{waves}",
                     waves, 0, SQ_WAVES=[waves])

    def test_each_ranks_last_file_counts_whatever_its_clock(self):
        for rank, second, waves in (0, 0, 1), (1, 15, 2), (0, 20, 4), (1, 35, 8):
            self.launch(rank, second, waves)
        self.assertEqual(self.totals("."), [12])

    def test_a_rerun_with_fewer_ranks_or_more(self):
        for rank, second, waves in (0, 0, 1), (1, 1, 2), (0, 60, 4):
            self.launch(rank, second, waves)
        self.assertEqual(self.totals("."), [4])
        for rank, second, waves in (0, 120, 8), (1, 121, 16), (2, 119, 32):
            self.launch(rank, second, waves)
        self.assertEqual(self.totals("."), [56])
