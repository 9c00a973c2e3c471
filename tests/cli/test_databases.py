"""eval on results that hold each instance, and on those of rocprofiler-systems."""
import csv
import json
import re
import shutil
import sqlite3
from contextlib import closing

from harness import SAMPLES
from test_results import ResultsTest

SUFFIX = "_00000000_0000_7000_8000_000000000000"


def table(name):
    return list(csv.DictReader((SAMPLES / name).read_text().splitlines(), delimiter="\t"))


def expected_points(name):
    """(GPU, track, time, value) for each point of a sample of rocprofiler-systems."""
    return sorted((f"GPU {row['gpu']}", row["track" if row["call_bytes"].isdigit() else "pmc"],
                   int(row["time_ns"]) - 10**9,
                   float(row["direction_total" if row["call_bytes"].isdigit() else "stored_value"]))
                  for row in table("systems-series.tsv") if row["file"] == name)


class DatabaseTest(ResultsTest):
    def changed(self, script, sample="mi300x_results.db"):
        """A copy of the sample after the script, in which @ stands for the tables' suffix."""
        path = self.folder / "1_results.db"
        shutil.copyfile(SAMPLES / sample, path)
        with closing(sqlite3.connect(path)) as database:
            name, = database.execute("SELECT name FROM sqlite_master WHERE name LIKE "
                                     "'rocpd_string_%'").fetchone()
            database.executescript(script.replace("@", name[len("rocpd_string"):]))
        return path

    def failure(self, path):
        return self.run_program("eval", path, status=2).stderr


class Instances(DatabaseTest):
    def test_every_answer_in_every_format(self):
        answers = table("mi300x-answers.tsv")
        wanted = [f"--expression=v{i}={row['formula']}" for i, row in enumerate(answers)]
        for name in "mi300x_results.db", "mi300x-7.0_results.json", "mi300x-6.4_results.json":
            for number, values in enumerate(self.values(SAMPLES / name, *wanted), 1):
                for i, row in enumerate(answers):
                    self.assertAlmostEqual(values[f"v{i}"], float(row[f"dispatch_{number}"]))

    def test_a_kernels_utilisation_pools_each_dispatchs_maximum(self):
        path = self.changed("UPDATE rocpd_kernel_dispatch@ SET kernel_id = "
                            "(SELECT min(kernel_id) FROM rocpd_kernel_dispatch)")
        kernel, = self.run_json("eval", path, "--expression",
                                "u=reduce(SQ_WAVES,min)/reduce(GRBM_COUNT,max)")["kernels"]
        self.assertAlmostEqual(kernel["values"]["u"], 300 / 3014)

    def test_rows_that_do_not_fit_the_gpu(self):
        path = self.changed("UPDATE rocpd_info_agent@ SET extdata = json_set(extdata, '$.num_xcc', "
                            "6, '$.simd_count', 912, '$.array_count', 24) WHERE type = 'GPU'")
        for operation in "max", "avr":
            done = self.run_program("eval", path, "--expression", f"reduce(TCC_HIT,{operation})",
                                    status=1)
            self.assertIn("'GRBM_COUNT' has 8 instances and should have 6", done.stderr)
        self.assertEqual(self.values(path, "--counter", "SQ_WAVES_sum")[0], {"SQ_WAVES_sum": 4368})

    def test_a_dispatch_that_lost_a_row_has_no_value(self):
        for end, kept in ("min", 1), ("max", 0):
            path = self.changed(
                f"DELETE FROM rocpd_pmc_event@ WHERE id = (SELECT {end}(E.id) FROM rocpd_pmc_event "
                "E JOIN rocpd_info_pmc I ON I.id = pmc_id WHERE name = 'SQ_WAVES')")
            values = self.values(path, "--counter", "SQ_WAVES")
            self.assertEqual((len(values[kept]), values[1 - kept]), (1, {}))

    def test_renamed_kernels_and_streamed_samples(self):
        path = self.changed("""
            INSERT INTO rocpd_string@ (id, guid, string) SELECT 900, guid, 'solver'
                FROM rocpd_kernel_dispatch LIMIT 1;
            UPDATE rocpd_kernel_dispatch@ SET region_name_id = 900 WHERE dispatch_id = 1;
            ALTER TABLE rocpd_pmc_event@ ADD sample_id;
            INSERT INTO rocpd_pmc_event@ (guid, event_id, pmc_id, value, sample_id)
                SELECT guid, event_id, pmc_id, 5, 1 FROM rocpd_pmc_event LIMIT 3""")
        done = self.run_program("eval", path, "--counter", "SQ_WAVES", status=0)
        self.assertRegex(done.stdout, r"solver .* 4368\n")
        self.assertIn("left out 3 values", done.stderr)

    def test_a_range_renames_only_if_the_process_asked_for_that(self):
        for setting, is_renamed in ("true", True), ("false", False):
            path = self.changed(f"""
                INSERT INTO rocpd_string@ (id, guid, string) SELECT 900, guid, 'step'
                    FROM rocpd_kernel_dispatch LIMIT 1;
                UPDATE rocpd_kernel_dispatch@ SET region_name_id = 900;
                UPDATE rocpd_info_process@ SET extdata = '{{"kernel_rename": {setting}}}'""")
            names = [kernel["kernel"] for kernel in self.run_json("eval", path)["kernels"]]
            self.assertEqual((names == ["step"], len(names)), (is_renamed, 1 if is_renamed else 2))

    def test_json_with_new_names_and_bare_words(self):
        content = json.loads((SAMPLES / "mi300x-7.0_results.json").read_text())
        [process] = content["rocprofiler-sdk-tool"]
        first = process["callback_records"]["counter_collection"][0]
        first["dispatch_data"]["correlation_id"] = {"internal": 1, "external": 77}
        first["records"][0]["value"] = float("nan")
        process["strings"] = {"correlation_id": {"external": [{"key": 77, "value": 'NaN "-I'}]}}
        process["metadata"]["limit"] = float("-inf")
        rows = self.run_json("eval", self.write("a.json", json.dumps(content)), status=0)["rows"]
        self.assertEqual(rows[0]["kernel"], 'NaN "-I')
        self.assertLess(len(rows[0]["values"]), len(rows[1]["values"]))

    def test_only_dispatches(self):
        times = [row["duration_ns"]
                 for row in self.run_json("eval", SAMPLES / "mi300x_results.db")["rows"]]
        content = json.loads((SAMPLES / "mi300x-7.0_results.json").read_text())
        [process] = content["rocprofiler-sdk-tool"]
        process["buffer_records"] = {"kernel_dispatch": [
            record["dispatch_data"]
            for record in process["callback_records"].pop("counter_collection")]}
        for path in [self.write("1_results.json", json.dumps(content)),
                     self.changed("DELETE FROM rocpd_pmc_event@"), "."]:
            rows = self.run_json("eval", path, status=0)["rows"]
            self.assertEqual([row["duration_ns"] for row in rows], times)

    def test_nothing_is_written_beside_what_rocpd_has_merged(self):
        folder = self.folder / "50%?#"
        folder.mkdir()
        self.changed("PRAGMA journal_mode = WAL").rename(folder / "merged.db")
        self.assertEqual(len(self.values(folder)), 2)
        self.assertEqual([path.name for path in folder.iterdir()], ["merged.db"])
        self.changed("")
        self.assertEqual(len(self.values(".")), 2)

    def test_a_merged_database(self):
        script = ""
        for name in "pmc_event kernel_dispatch info_pmc info_agent info_kernel_symbol".split():
            script += f"""CREATE TABLE {name} AS SELECT * FROM rocpd_{name};
                UPDATE {name} SET guid = 'other'; DROP VIEW rocpd_{name};
                CREATE VIEW rocpd_{name} AS SELECT * FROM rocpd_{name}@
                    UNION ALL SELECT * FROM {name};"""
        path = self.changed(script + "UPDATE pmc_event SET value = 2 * value")
        self.assertEqual(sorted(row["SQ_WAVES"] for row in self.values(path)),
                         [4368, 7568, 8736, 15136])

    def test_a_process_in_several_formats_counts_once(self):
        self.changed("")
        self.write("json/other_results.json", (SAMPLES / "mi300x-7.0_results.json").read_bytes())
        self.assertEqual(len(self.values(".", "--expression", "reduce(SQ_WAVES,max)")), 2)
        self.results("1", "k", SQ_WAVES=[1])
        self.assertEqual(len(self.values(".", "--gpu", "MI300X")), 3)

    def test_only_the_view_of_sums(self):
        agent = {"simd_count": 912, "simd_per_cu": 4, "array_count": 24, "num_xcc": 6,
                 "simd_arrays_per_engine": 1}
        with closing(sqlite3.connect(self.folder / "1_results.db")) as database:
            database.executescript(
                "CREATE TABLE rocpd_info_agent AS SELECT 3 id, 'gfx942' name, "
                f"'{json.dumps(agent)}' extdata; CREATE TABLE counters_collection AS SELECT "
                "1 dispatch_id, 3 agent_id, 'k' kernel_name, 'SQ_WAVES' counter_name, 456.0 value")
        self.assertEqual(self.values(".", "--expression", "w=SQ_WAVES_sum/CU_NUM"), [{"w": 2}])


class Damage(DatabaseTest):
    def test_cut_files(self):
        for name in "mi300x_results.db", "mi300x-7.0_results.json":
            whole = (SAMPLES / name).read_bytes()
            self.assertIn("cut off", self.failure(self.write(name, whole[:len(whole) // 2])))

    def test_locked_and_left_by_a_killed_writer(self):
        path = self.changed("")
        with closing(sqlite3.connect(path, isolation_level=None)) as writer:
            writer.executescript("PRAGMA cache_size = 1; BEGIN EXCLUSIVE; "
                                 f"UPDATE rocpd_pmc_event{SUFFIX} SET extdata = zeroblob(9000)")
            self.assertIn("another program has locked it", self.failure(path))
            for ending in "", "-journal":
                shutil.copyfile(f"{path}{ending}", self.folder / f"killed.db{ending}")
        self.assertIn("its writer was killed", self.failure("killed.db"))

    def test_files_of_other_programs(self):
        self.assertIn("not from rocprofv3", self.failure(self.write("a.json", '{"a": [1]}')))
        self.assertIn("layout of rocpd", self.failure(self.changed("DROP VIEW rocpd_string")))

    def test_json_in_other_encodings(self):
        text = (SAMPLES / "mi300x-7.0_results.json").read_text().replace("gfx942", "gfx942\xe9")
        for encoding in "utf-16", "latin-1":
            path = self.write("saved/a_results.json", text.encode(encoding))
            self.assertIn("save it in UTF-8", self.failure(path.parent))

    def test_json_with_other_kinds_of_number(self):
        text = (SAMPLES / "mi300x-7.0_results.json").read_text()
        for key in "handle", "dispatch_id", "kernel_id", "start_timestamp", "x":
            pattern = rf'("{key}": *)(\d+)'
            for wrong in "4e30", "-1", "1.5", "true":
                path = self.write("a.json", re.sub(pattern, rf"\g<1>{wrong}", text))
                self.assertIn(f'"{key}" is no whole number', self.failure(path))
        self.write("a.json", re.sub(r'("(dispatch_id|kernel_id|x)": *\d+)', r"\1.0", text))
        self.assertEqual(self.values("a.json"), self.values(SAMPLES / "mi300x_results.db"))

    def test_json_as_jq_saves_it(self):
        content = json.loads((SAMPLES / "mi300x-7.0_results.json").read_text())
        self.write("a.json", "\ufeff" + json.dumps(content, sort_keys=True, indent=2))
        self.assertEqual(self.values("a.json"), self.values(SAMPLES / "mi300x_results.db"))


class Systems(DatabaseTest):
    def trace(self, path):
        done = self.run_program("eval", path, "--format", "trace", status=0)
        return json.loads(done.stdout)["traceEvents"], done.stderr

    def points(self, path):
        events, _ = self.trace(path)
        titles = {event["pid"]: event["args"]["name"] for event in events if event["ph"] == "M"}
        return sorted((titles[event["pid"]], event["name"], round(event["ts"] * 1000),
                       event["args"]["value"]) for event in events if event["ph"] == "C")

    def test_every_point_is_in_the_trace_once(self):
        for name, count in ("systems-shared-events.db", 41), ("systems-own-events.db", 37):
            self.assertEqual(len(expected_points(name)), count)
            self.assertEqual(self.points(SAMPLES / name), expected_points(name))

    def test_a_sensor_that_is_not_there_and_a_unit_that_cannot_be(self):
        path = self.changed("""
            UPDATE rocpd_pmc_event@ SET value = 65535
                WHERE pmc_id IN (SELECT id FROM rocpd_info_pmc WHERE units = '%');
            UPDATE rocpd_pmc_event@ SET value = 3e8
                WHERE pmc_id IN (SELECT id FROM rocpd_info_pmc WHERE lower(units) = 'w');
            UPDATE rocpd_info_pmc@ SET units = 'MB' WHERE lower(units) = 'w'""",
                            "systems-own-events.db")
        before, after = ({one["unit"] for one in self.run_json("eval", file)["series"]}
                         for file in (SAMPLES / "systems-own-events.db", path))
        self.assertEqual((before - after, after - before), ({"%", "W"}, {""}))

    def test_sizes_follow_from_the_shared_total(self):
        path = self.changed("UPDATE rocpd_pmc_event@ SET extdata = '{}'", "systems-own-events.db")
        self.assertEqual(self.points(path), expected_points("systems-own-events.db"))

    def test_the_text_sums_them_up(self):
        text = self.run_program("eval", SAMPLES / "systems-own-events.db", status=0).stdout
        self.assertRegex(text, r"RCCL Comm Send +GPU 0 +bytes +2 +4048\n")
        self.assertRegex(text, r"device_power +GPU 1 +W +3 +251 +351\n")

    def test_calls_of_rccl_are_slices(self):
        events, remarks = self.trace(SAMPLES / "rccl-trace_results.db")
        calls = [event for event in events if event["name"].startswith("nccl")]
        self.assertEqual((len(calls), calls[0]["dur"]), (12, 2))
        self.assertIn("stores no sizes", remarks)
