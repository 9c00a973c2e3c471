// What differs by release: tables, doubts, blocks and devices.
#include <set>

#include "base/text.hpp"
#include "model/catalog/blocks.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

using Facts = std::set<std::vector<std::string>>;

std::vector<std::string> fact_of(const TableRow& row, std::string_view architecture) {
  return {std::string(row.name), std::string(architecture), std::string(row.block),
          row.block.empty() ? "" : std::to_string(row.event), std::string(row.expression)};
}

Facts certain_facts(const Table& table) {
  Facts facts;
  for (const std::string& architecture : table.architectures()) {
    for (const TableRow* row : table.rows_for(architecture)) {
      REQUIRE(table.find(row->name, architecture) == row);
      facts.insert(fact_of(*row, architecture));
    }
  }
  return facts;
}

Facts facts_in_doubt(Version table) {
  Facts facts;
  for (const TableRow& row : built_in_rows()) {
    if (!row.is_in_doubt || !covers(row.tables, table)) continue;
    for (const auto architecture : split(row.architectures)) {
      facts.insert(fact_of(row, architecture));
    }
  }
  return facts;
}

Facts changes_in(const std::string& path, const std::string& change) {
  Facts facts;
  for (const auto& row : shared_rows(path)) {
    if (row[0] == change) facts.emplace(row.begin() + 1, row.begin() + 6);
  }
  return facts;
}

std::string on(const std::string& architecture, const std::string& name,
               const std::string& release) {
  return findings(file_of(derived("T", "reduce(" + name + ",sum)", architecture)),
                  "rocm=" + release);
}

// "XCCs engines CUs arrays"
Gpu simulated_gpu(const std::string& architecture, const std::string& figures) {
  std::vector<std::uint32_t> numbers;
  for (const auto word : split(figures)) {
    numbers.push_back(static_cast<std::uint32_t>(*parse_decimal(word)));
  }
  return {"simulated", architecture, Topology{numbers[0], numbers[1], numbers[3], numbers[2]}, {}};
}

}  // namespace

TEST_CASE("the built-in tables hold exactly AMD's facts", "[.reference]") {
  for (const Version version : built_in_tables()) {
    const std::string release = version_name(version);
    INFO(release);
    const bool is_latest = version == latest_version;
    const auto rows =
        shared_rows("tables/" + (is_latest ? release : "rocm-" + release) + "/facts.tsv");
    Facts expected(rows.begin(), rows.end());
    if (is_latest) {
      expected.merge(changes_in("tables/latest/corrections.tsv", "added"));
      for (const auto& fact : changes_in("tables/latest/corrections.tsv", "remove")) {
        expected.erase(fact);
      }
    }
    CHECK((certain_facts(Table(require_release(release))) == expected));
  }
}

TEST_CASE("only what the sources leave in doubt is in doubt", "[.reference]") {
  CHECK((facts_in_doubt(latest_version) ==
         changes_in("tables/latest/corrections.tsv", "perhaps-added")));
  CHECK((facts_in_doubt(*version_number("10.0")) ==
         changes_in("tables/rocm-10.0/delta.tsv", "perhaps-added")));
  CHECK(facts_in_doubt(*version_number("7.2")).size() == 2);
  for (const char* exact : {"6.3", "6.4", "7.0", "7.1", "7.11", "7.12", "7.13", "7.14"}) {
    CHECK(facts_in_doubt(*version_number(exact)).empty());
  }
}

TEST_CASE("the blocks after ROCm 7.0 are those measured on aqlprofile", "[.reference]") {
  for (const auto& row : shared_rows("hardware/blocks-later.tsv")) {
    if (!version_number(row[0])) continue;
    INFO(join(row, " "));
    const Hardware hardware = hardware_of(row[1], require_release(row[0]));
    const Block* block = find_block(hardware, row[3]);
    REQUIRE(block != nullptr);
    const Shape shape = *shape_of(*block, hardware, simulated_gpu(row[1], row[2]));
    std::set<std::string> sizes;
    for (const Dimension dimension : dimensions_of(shape)) {
      sizes.insert(std::string(short_name_of(dimension)) + "=" + std::to_string(shape[dimension]));
    }
    const auto measured = split(row[9]);
    CHECK(sizes == std::set<std::string>(measured.begin(), measured.end()));
    if (row[5] == "?") continue;
    CHECK(std::to_string(block->slots) == row[5]);
    CHECK(std::to_string(block->max_event) == row[6]);
    CHECK(std::to_string(*block->event_bits) == row[7]);
    CHECK(block->accumulates == (row[8] == "yes"));
    // With the blocks of gfx1200, its per-WGP ones gave more records than any rule explains.
    if (row[0] != "7.13" || row[1] != "gfx1250") CHECK(std::to_string(shape.records) == row[10]);
  }
}

TEST_CASE("a name gets a definite answer, and the release that brings it") {
  CHECK(on("gfx942", "LdsUtil", "7.0") == "unknown-counter<LdsUtil>");
  CHECK(diagnose(formula_file("1*LdsUtil"), "rocm=7.0").at(0).help ==
        "use ROCm 7.1 or later; or define it yourself, as "
        "100*reduce(SQ_LDS_IDX_ACTIVE,sum)/(reduce(GRBM_GUI_ACTIVE,max)*CU_NUM)");
  for (const char* release : {"7.1", "7.9", "7.10", "7.14.1", "10.0", "10.1", "11.0"}) {
    CHECK(on("gfx942", "LdsUtil", release).empty());
  }
  CHECK(on("gfx1151", "SQ_WAVES", "7.9") == "error unknown-architecture<gfx1151>");
  CHECK(on("gfx1151", "SQ_WAVES", "7.10").empty());
}

TEST_CASE("a name in doubt is a warning") {
  CHECK(on("gfx1151", "LdsLatency", "7.2.4") == "counter-of-later-release<LdsLatency>");
  CHECK(on("gfx1151", "LdsLatency", "7.11") == "unknown-counter<LdsLatency>");
  CHECK(on("gfx1151", "GL1A_BUSY", "7.14") == "unknown-counter<GL1A_BUSY>");
  CHECK(on("gfx1151", "GL1A_BUSY", "10.0") == "counter-of-later-release<GL1A_BUSY>");
  CHECK(on("gfx1151", "GL1A_BUSY", "10.1").empty());
  // No table is known for a release between two others.
  CHECK(on("gfx1250", "SQ_WAVES_sum", "7.15") == "counter-of-later-release<SQ_WAVES_sum>");
}

TEST_CASE("gfx1250 has I/O dies, and sizes that are sure only where they were measured") {
  const auto pick = [](const std::string& axes, const std::string& release) {
    return findings(file_of(counter("E", "block: GL2A; event: 100", "gfx1250") +
                            derived("T", "select(E,[" + axes + "])", "gfx1250")),
                    "gpu=MI455X rocm=" + release);
  };
  CHECK(pick("DIMENSION_AID=[1],DIMENSION_INSTANCE=[23]", "7.14").empty());
  CHECK(pick("DIMENSION_AID=[2]", "7.14") == "index-out-of-range<2>");
  CHECK(pick("DIMENSION_XCC=[1]", "7.14") == "index-out-of-range<1>");
  CHECK(pick("DIMENSION_INSTANCE=[25]", "7.14") == "index-out-of-range<25>");
  CHECK(pick("DIMENSION_INSTANCE=[25]", "10.2") == "warning index-out-of-range<25>");
}

TEST_CASE("a GPU's name is never answered with one of another architecture") {
  const auto answer = [](const char* name) { return error_of([&] { require_known_gpu(name); }); };
  for (const char* other : {"MI450X", "MI430X", "RX 7800 XT", "RX 6700 XT", "RX 6800M", "RX 9060M",
                            "Radeon 680M", "Radeon 840M", "Strix Point", "Radeon Vega Graphics"}) {
    INFO(other);
    CHECK(contains(answer(other), "'countercheck list --gpus' names the known ones"));
  }
  CHECK(contains(answer("MI300"), "did you mean 'MI300X'?"));
  CHECK(contains(answer("RX 9070"), "did you mean 'RX 9070 XT'?"));
  CHECK(require_known_gpu("AMD Radeon AI PRO R9700").architecture == "gfx1201");
  CHECK(require_known_gpu("AMD Radeon(TM) 8060S Graphics").architecture == "gfx1151");
  CHECK(target_of("arch=gfx1250-strict").architectures == std::vector<std::string>{"gfx1250"});
  CHECK(contains(error_of([] { require_known_architectures(target_of("arch=gfx1036")); }),
                 "has counters for gfx1036"));
}

TEST_CASE("partial reduces pair up only after the same steps") {
  const auto pair = [](const std::string& left, const std::string& right) {
    const Diagnostics found =
        diagnose(file_of(derived("T", left + "*" + right, "gfx1100")), "rocm=7.0");
    return found.size() == 1 ? info(found.front().rule).id : "other";
  };
  const std::string by_wgp = "reduce(SQ_WAVES,sum,[DIMENSION_WGP])";
  const std::string at_once = "reduce(SQ_WAVES,sum,[DIMENSION_WGP,DIMENSION_SHADER_ARRAY])";
  const auto of_array = [](const std::string& operand, const char* index) {
    return "select(" + operand + ",[DIMENSION_SHADER_ARRAY=[" + index + "]])";
  };
  CHECK(pair(of_array(by_wgp, "0"), of_array(by_wgp, "1")) == "reordered-records");
  CHECK(pair(of_array(by_wgp, "1"), of_array(by_wgp, "1")) == "fragile-pairing");
  CHECK(pair("reduce(" + of_array("SQ_WAVES", "0") + ",sum,[DIMENSION_WGP])", at_once) ==
        "fragile-pairing");
  CHECK(pair(of_array(by_wgp, "0"), at_once) == "reordered-records");
}

TEST_CASE("faults that are reached through other counters") {
  const std::string list =
      derived("H", "select(TCC_HIT,[DIMENSION_XCC=[0,1]])") + derived("U", "2*H");
  CHECK(findings(file_of(list + derived("T", "reduce(U,sum)")), "rocm=7.0") ==
        "warning index-list<0,1>");
  CHECK(findings(file_of(list + derived("T", "reduce(U,sum)") + derived("V", "U+1")), "rocm=7.0") ==
        "index-list<0,1>");
  const std::string last_xcc = derived("H", "select(TCC_MISS,[DIMENSION_XCC=[7]])");
  CHECK(findings(file_of(last_xcc + derived("T", "H-1"))) == "depends-on-gpu<7>");
  CHECK(findings(file_of(last_xcc + derived("T", "1-H") + derived("USER", "2*T"))) ==
        "swapped-operands<1-H>");
}
