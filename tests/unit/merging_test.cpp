// One mistake gives one finding, whatever its architectures and the order of the file.
#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "check/findings.hpp"
#include "check/merge.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

using Names = std::vector<std::string>;

Finding finding_of(Severity severity, const std::string& message, const std::string& help = {}) {
  Finding finding(Rule::EventTooWide, {0, 1});
  finding.severity = severity;
  finding.message = message;
  finding.help = help;
  return finding;
}

Diagnostics merged_from(const std::vector<std::pair<std::string, Finding>>& reports) {
  FindingCollector findings;
  for (const auto& [architecture, finding] : reports) findings.report(finding, architecture);
  return merge(findings.take());
}

struct Entry {
  std::string name;
  std::string body;
  Names architectures;
};

constexpr std::uint32_t seeds = 100;

std::string random_term(Dice& dice) {
  const std::string event =
      dice.pick({"TA_TA_BUSY", "SQ_WAVES", "GRBM_COUNT", "TCC_HIT", "GL2C_HIT"});
  const std::string dimension =
      "DIMENSION_" + dice.pick({"INSTANCE", "XCC", "SHADER_ENGINE", "WGP"});
  const std::string index = dice.pick({"0", "1", "3", "7", "15", "40"});
  return dice.pick({
      event,
      "reduce(" + event + ",sum)",
      "reduce(" + event + ",max,[" + dimension + "])",
      "select(" + event + ",[" + dimension + "=[" + index + "]])",
      "select(TA_TA_BUSY,[DIMENSION_INSTANCE=[" + index + "]])",
      "select(GL2C_HIT,[DIMENSION_INSTANCE=[100]])",
      "accumulate(" + event + ",HIGH_RES)",
      dice.pick({"2", "0.5", "simd_count", "SQ_WAVES_sum", "TCC_EA_RDREQ_sum", "FETCH_SIZE"}),
      "reduce(GRBM_COUNT+GRBM_GUI_ACTIVE+GRBM_SPI_BUSY,max)",
  });
}

// No counter uses another, and no two have one event: the later name would get that finding.
std::vector<Entry> random_entries(Dice& dice) {
  std::vector<Entry> entries(3 + dice.below(3));
  Names events{"0", "4", "37", "70", "300", "1100", "5000"};
  dice.shuffle(events);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    Entry& entry = entries[i];
    entry.name = "MINE_" + std::to_string(i);
    if (dice.below(3) == 0) {
      entry.body =
          "block: " + dice.pick({"GRBM", "SQ", "TCC", "GL2C", "TA"}) + "; event: " + events[i];
    } else {
      entry.body = "expression: " + random_term(dice);
      for (auto more = dice.below(3); more > 0; --more) {
        entry.body += dice.pick({"+", "-", "*", "/"});
        entry.body += random_term(dice);
      }
    }
    entry.architectures = {"gfx90a",  "gfx942",  "gfx950", "gfx1100",
                           "gfx1151", "gfx1200", "gfx1250"};
    dice.shuffle(entry.architectures);
    entry.architectures.resize(2 + dice.below(3));
  }
  return entries;
}

std::string text_of(const std::vector<Entry>& entries) {
  std::string counters;
  for (const Entry& entry : entries) {
    counters += counter(entry.name, entry.body, join(entry.architectures));
  }
  return file_of(counters);
}

// A finding's rule, counter and marked text, with a column, since one text may be marked twice.
std::string identity_of(const Diagnostic& finding, const std::string& text) {
  const std::size_t column = finding.span.begin - text.rfind('\n', finding.span.begin);
  return join(Names{std::string(info(finding.rule).id), finding.counter, std::to_string(column),
                    std::string(slice(text, finding.span))},
              " ");
}

// All that is said about a file. The one depends-on-gpu note stands at the first place that it is
// about, so its wording follows the order of the counters.
Names statements_on(const std::vector<Entry>& entries, bool with_gpu_wording) {
  const std::string text = text_of(entries);
  Names statements;
  for (const Diagnostic& finding : diagnose(text)) {
    Names lines{std::string(name_of(finding.severity)), join(finding.architectures)};
    // These stand once in a file, at the first place that they concern.
    if (!with_gpu_wording && finding.rule == Rule::MayReadZero) continue;
    if (with_gpu_wording || finding.rule != Rule::DependsOnGpu) {
      lines.push_back(identity_of(finding, text));
      lines.push_back(full_message(finding));
    }
    statements.push_back(join(lines, "\n"));
  }
  std::sort(statements.begin(), statements.end());
  return statements;
}

/// What some checks found at one place.
struct Tally {
  std::set<Severity> severities;
  std::set<std::string> architectures;
  std::set<std::string> messages;  ///< Without the names of architectures.
};
using Tallies = std::map<std::string, Tally>;

void add_findings(Tallies& tallies, const std::vector<Entry>& entries) {
  const std::string text = text_of(entries);
  for (const Diagnostic& finding : diagnose(text)) {
    Tally& tally =
        tallies[finding.rule == Rule::DependsOnGpu ? "depends-on-gpu" : identity_of(finding, text)];
    tally.severities.insert(finding.severity);
    tally.architectures.insert(finding.architectures.begin(), finding.architectures.end());
    std::vector<std::string_view> words = split(finding.message, " ,:");
    const auto is_architecture = [](std::string_view word) { return starts_with(word, "gfx"); };
    words.erase(std::remove_if(words.begin(), words.end(), is_architecture), words.end());
    tally.messages.insert(join(words, " "));
  }
}

// Checks the file once for each architecture, as if it listed no other.
Tallies tally_each_alone(const std::vector<Entry>& entries) {
  std::map<std::string, std::vector<Entry>> files;
  for (const Entry& entry : entries) {
    for (const std::string& architecture : entry.architectures) {
      files[architecture].push_back({entry.name, entry.body, {architecture}});
    }
  }
  Tallies tallies;
  for (const auto& [architecture, file] : files) add_findings(tallies, file);
  return tallies;
}

// Each place with its highest severity and all its architectures.
std::string summary_of(const Tallies& tallies) {
  std::string summary;
  for (const auto& [identity, tally] : tallies) {
    summary.append(identity).append(": ").append(name_of(*tally.severities.rbegin()));
    summary += " on " + join(Names(tally.architectures.begin(), tally.architectures.end())) + "\n";
  }
  return summary;
}

}  // namespace

TEST_CASE("the most severe finding words a mistake, and the others become notes") {
  const Diagnostics merged =
      merged_from({{"gfx90a", finding_of(Severity::Warning, "odd", "look")},
                   {"gfx1100", finding_of(Severity::Error, "wrong", "mend it")},
                   {"gfx1200", finding_of(Severity::Error, "wrong", "drop it")}});
  REQUIRE(merged.size() == 1);
  CHECK(merged[0].severity == Severity::Error);
  CHECK(merged[0].architectures == Names{"gfx90a", "gfx1100", "gfx1200"});
  CHECK(merged[0].message == "on gfx1100 and gfx1200, wrong");
  CHECK(merged[0].notes == Names{"only a warning: on gfx90a, odd"});
  CHECK(merged[0].help == "on gfx1100, mend it");
}

TEST_CASE("a statement names its architectures where it asks to, or holds on only some") {
  Finding plain = finding_of(Severity::Error, "absent on ", "mend it");
  plain.message_after_architectures = ": it aborts";
  plain.notes = {"always"};
  Finding detailed = plain;
  detailed.notes.emplace_back("sometimes");
  const Diagnostic merged = merged_from({{"gfx90a", plain}, {"gfx942", detailed}}).at(0);
  CHECK(merged.message == "absent on gfx90a and gfx942: it aborts");
  CHECK(merged.notes == Names{"always", "on gfx942, sometimes"});
  CHECK(merged.help == "mend it");
}

TEST_CASE("a merged finding has the widest reach, and a safe fix only if all agree on it") {
  Finding one = finding_of(Severity::Error, "wrong");
  one.fix = safe_fix("", {0, 1}, "A");
  Finding other = finding_of(Severity::Warning, "wrong");
  other.fix = safe_fix("", {0, 1}, "B");
  other.reach = Reach::Profiler;
  CHECK(merged_from({{"gfx90a", one}, {"gfx942", one}}).at(0).fix.value().safe);
  const Diagnostic merged = merged_from({{"gfx90a", one}, {"gfx942", other}}).at(0);
  CHECK(!merged.fix.value().safe);
  CHECK(merged.reach == Reach::Profiler);
  other.cause = other.message = "another mistake";
  CHECK(merged_from({{"gfx90a", one}, {"gfx942", other}}).size() == 2);
}

TEST_CASE("a statement names the GPUs and releases where it holds, unless that is all") {
  MergeContext context{{}};
  for (const char* options : {"gpu=MI300X rocm=7.0", "gpu=MI300A rocm=7.0", "gpu=MI300X rocm=7.2",
                              "gpu=MI300A rocm=7.2"}) {
    context.targets.push_back(settings_of(options).target);
  }
  const auto message_on = [&](std::initializer_list<std::size_t> places) {
    Findings findings;
    for (const std::size_t place : places) {
      // Its words must play no part, though they name a GPU and a release.
      Finding& finding = findings.emplace_back(finding_of(Severity::Error, "on MI300X, ROCm 7.0"));
      finding.architectures = {"gfx942"};
      finding.target = context.targets[place].get();
    }
    return merge(findings, context).at(0).message.substr(19);
  };
  CHECK(message_on({0, 1, 2, 3}).empty());
  CHECK(message_on({1, 0}) == " (with ROCm 7.0)");
  CHECK(message_on({0, 2}) == " (on MI300X)");
  CHECK(message_on({3}) == " (on MI300A with ROCm 7.2)");
  CHECK(message_on({3, 1, 0}) == " (with ROCm 7.0; on MI300A with ROCm 7.2)");
}

TEST_CASE("a metric's findings do not speak of what the profiler would do") {
  for (const char* formula : {"(1",
                              "1)",
                              "1+",
                              "1 2",
                              "1#",
                              "TCC_HIT[0]",
                              "NOPE",
                              "m+1",
                              "1/0",
                              "reduce(TCC_HIT,avg)",
                              "reduce(TCC_HIT,sum,[X])",
                              "accumulate(TCC_HIT,HIGH_RES)",
                              "accumulate(SQ_WAVES,X)",
                              "TCC_HIT+SQ_WAVES",
                              "select(TCC_HIT,[DIMENSION_XCC=[9]])",
                              "select(TCC_HIT,[DIMENSION_XCC=[7]])",
                              "select(TCC_HIT,[DIMENSION_XCC=[0:1]])",
                              "select(TCC_HIT,[DIMENSION_XCC=[0,1]])",
                              "select(TCC_HIT,[DIMENSION_XCC=[99]])",
                              "reduce(TCC_HIT,sum,[DIMENSION_WGP])",
                              "1//2",
                              "f(1)"}) {
    INFO(formula);
    const Diagnostics found =
        diagnose("countercheck:\n  metrics:\n" + derived("m", '"' + std::string(formula) + '"'));
    REQUIRE(!found.empty());
    for (const Diagnostic& finding : found) {
      INFO(full_message(finding));
      CHECK(!contains(full_message(finding), "profiler"));
    }
  }
}

TEST_CASE("the order of architectures and of independent counters changes no finding") {
  std::size_t compared = 0;
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    Dice dice(seed);
    const std::vector<Entry> entries = random_entries(dice);
    INFO("seed " << seed << ":\n" << text_of(entries));
    const Names statements = statements_on(entries, true);
    compared += statements.size();

    std::vector<Entry> permuted = entries;
    for (Entry& entry : permuted) dice.shuffle(entry.architectures);
    INFO("with architectures permuted:\n" << text_of(permuted));
    REQUIRE(statements_on(permuted, true) == statements);

    dice.shuffle(permuted);
    INFO("with counters permuted too:\n" << text_of(permuted));
    REQUIRE(statements_on(permuted, false) == statements_on(entries, false));
  }
  CHECK(compared > std::size_t{3} * seeds);
}

TEST_CASE("a finding has the highest severity and all architectures of the separate checks") {
  int with_mixed_severities = 0;
  int with_mixed_wording = 0;
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    Dice dice(seed);
    const std::vector<Entry> entries = random_entries(dice);
    INFO("seed " << seed << ":\n" << text_of(entries));
    Tallies merged;
    add_findings(merged, entries);
    const Tallies alone = tally_each_alone(entries);
    REQUIRE(summary_of(merged) == summary_of(alone));
    for (const auto& [identity, tally] : alone) {
      with_mixed_severities += tally.severities.size() > 1 ? 1 : 0;
      with_mixed_wording += tally.messages.size() > 1 ? 1 : 0;
    }
  }
  // The test before this one has the same files, so these keep both from passing on easy ones.
  CHECK(with_mixed_severities >= 20);
  CHECK(with_mixed_wording >= 50);
}
