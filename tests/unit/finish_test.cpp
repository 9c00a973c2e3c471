// Which findings a user sees: the configuration, ignore comments, purposes and needed counters.
#include "check/finish.hpp"

#include "base/text.hpp"
#include "check/config/configuration.hpp"
#include "check/definition_files.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

std::string checked(const std::string& text, const std::string& options = {}) {
  return marked(check_definition_file(read_document("test.yaml", text), FileRole::Unknown,
                                      settings_of(options))
                    .files.front()
                    .diagnostics,
                text);
}

FileReport report_of(Diagnostics diagnostics) {
  return {std::make_shared<const Source>(make_source("test", "")), std::move(diagnostics)};
}

}  // namespace

TEST_CASE("flags outrank overrides, and those the top of the nearest configuration") {
  const TemporaryFolder folder;
  folder.write(configuration_name,
               "architectures: [gfx90a]\nrocm: '7.0'\n"
               "rules: {summed-clock: off, shared-event: Error}\n"
               "overrides:\n- files: new/*.yaml\n  gpu: MI300X\n  rules: {summed-clock: note}\n");
  SettingsFinder finder({});
  const Settings& top = finder.for_file(folder.path() + "/old/a.yaml");
  CHECK(join(top.target->architectures) == "gfx90a");
  CHECK(top.severities ==
        Severities{{Rule::SummedClock, std::nullopt}, {Rule::SharedEvent, Severity::Error}});
  const std::string path = folder.path() + "/new/a.yaml";
  const Settings& overridden = finder.for_file(path);
  CHECK(join(overridden.target->architectures) == "gfx942");
  CHECK(std::string(overridden.target->release.name) == "7.0");
  CHECK(overridden.severities ==
        Severities{{Rule::SummedClock, Severity::Note}, {Rule::SharedEvent, Severity::Error}});

  Preferences flags;
  flags.target.architectures = {"gfx1100"};
  flags.ignored_rules = {"summed-clock,shared-event"};
  const Settings stated = SettingsFinder(flags).for_file(path);
  CHECK(join(stated.target->architectures) == "gfx1100");
  CHECK(stated.severities ==
        Severities{{Rule::SummedClock, std::nullopt}, {Rule::SharedEvent, std::nullopt}});

  Preferences isolated;
  isolated.configuration.isolated = true;
  CHECK(SettingsFinder(isolated).for_file(path).severities.empty());
}

TEST_CASE("a fault in a configuration is an error with its place") {
  const std::pair<const char*, const char*> cases[] = {
      {"version: 2", ":1:10: this countercheck reads only version 1 of the configuration"},
      {"standalone: maybe", ":1:13: write true or false"},
      {"rules:\n  sumed-clock: off",
       ":2:3: unknown rule 'sumed-clock'; did you mean 'summed-clock'?"},
      {"rules:\n  summed-clock: on",
       ":2:17: unknown severity 'on'; write error, warning, note or off"},
      {"rules:\n  yaml-syntax: off", ":2:3: 'yaml-syntax' ends the check, so it stays an error"},
      {"overrides:\n- gpu: MI210", ":2:3: an override needs 'files' with a pattern"},
  };
  const TemporaryFolder folder;
  for (const auto& [text, message] : cases) {
    const std::string path = folder.write(configuration_name, text);
    CHECK(error_of([&] { read_configuration(path); }) == path + message);
  }
}

TEST_CASE("an override's patterns match as those of .gitignore do") {
  const struct {
    std::string pattern, matching, other;
  } cases[] = {
      {"*.yaml", "a/b/c.yaml", "a/c.yml"},     {"/c.yaml", "c.yaml", "a/c.yaml"},
      {"./c.yaml", "c.yaml", "a/c.yaml"},      {"a/*.yaml", "a/c.yaml", "a/b/c.yaml"},
      {"a/**/c.yaml", "a/c.yaml", "b/c.yaml"}, {"a/**/c.yaml", "a/b/b/c.yaml", "b/a/c.yaml"},
      {"b", "a/b/c.yaml", "a/bb/c.yaml"},
  };
  for (const auto& one : cases) {
    ConfigurationLayer layer;
    layer.patterns = {one.pattern};
    INFO(one.pattern);
    CHECK(applies_to(layer, one.matching));
    CHECK(!applies_to(layer, one.other));
  }
}

TEST_CASE("an ignore comment covers its line, the next entry or the file") {
  const std::string ignore = "# countercheck: ignore[unknown-counter]\n";
  const std::string a = derived("A", "NOPE*1");
  const std::string b = derived("B", "NADA*1");
  const std::pair<std::string, const char*> cases[] = {
      {ignore + file_of(a + b), ""},
      {file_of(a + "  " + ignore + b), "unknown-counter<NOPE>"},
      {file_of(derived("A", "NOPE*1  " + ignore) + b), "unknown-counter<NADA>"},
      {formula_file("NOPE*0.5  # why # countercheck: ignore[unknown-counter, truncated-number]"),
       ""},
      {formula_file("1  " + ignore), "unused-ignore<unknown-counter>"},
      {formula_file("1  # countercheck: ignore[nope]"), "invalid-ignore<nope>"},
      {formula_file("1  # countercheck: ignore"), "invalid-ignore<# countercheck: ignore>"},
      {file_of("  - name: A\n    description: '# countercheck: ignore[missing-definitions]'\n"),
       "missing-definitions<name>"},
  };
  for (const auto& [text, expected] : cases) {
    INFO(text);
    CHECK(checked(text) == expected);
  }
  CHECK(starts_with(checked("# countercheck: ignore[yaml-syntax]\na: [\n"), "yaml-syntax<"));
  // It is not unused if another target needs it.
  CHECK(checked(file_of(derived("A", "TCC_EA0_RDREQ_sum*1  " + ignore, "gfx90a, gfx942")),
                "arch=gfx942")
            .empty());
}

TEST_CASE("a purpose drops the findings that are no matter for it") {
  Diagnostics all;
  for (const Rule rule :
       {Rule::ZeroConstant, Rule::SharedEvent, Rule::FileTooLarge, Rule::EmptyPass}) {
    add(all, rule, {}, "");
  }
  const std::pair<Purpose, const char*> cases[] = {
      {Purpose::StockProfiler, "file-too-large<>; zero-constant<>; shared-event<>; empty-pass<>"},
      {Purpose::Plan, "file-too-large<>; zero-constant<>; shared-event<>"},
      {Purpose::Run, "zero-constant<>; shared-event<>"},
      {Purpose::Evaluation, "zero-constant<>; empty-pass<>"},
  };
  Settings settings = settings_of();
  for (const auto& [purpose, expected] : cases) {
    settings.purpose = purpose;
    CHECK(marked(finish_report(report_of(all), settings).diagnostics, "") == expected);
  }
}

TEST_CASE("configured severities hold, but the reason for a missing result is never hidden") {
  Diagnostics all;
  add(all, Rule::SummedClock, {}, "");
  add(all, Rule::ZeroConstant, {}, "");
  add_blocking_error(all, Rule::ZeroConstant, {}, "");
  Settings settings = settings_of();
  settings.severities = {{Rule::SummedClock, Severity::Error}, {Rule::ZeroConstant, std::nullopt}};
  CHECK(marked(finish_report(report_of(all), settings).diagnostics, "") ==
        "note zero-constant<>; error summed-clock<>");
}

TEST_CASE("a supporting file's finding is kept only if it harms what is asked for") {
  enum class Fate : std::uint8_t { Kept, Dropped, ListedAsFaulty };
  const struct {
    Rule rule;
    const char* counter;
    const char* architecture;
    const char* options;
    Fate fate;
  } cases[] = {
      {Rule::ZeroConstant, "ASKED", "gfx942", "", Fate::Kept},
      {Rule::SummedClock, "ASKED", "gfx942", "", Fate::Kept},
      {Rule::TrailingLineBreak, "ASKED", "gfx942", "", Fate::Dropped},
      {Rule::ZeroConstant, "ASKED", "gfx90a", "", Fate::Dropped},
      {Rule::ZeroConstant, "OTHER", "gfx942", "", Fate::ListedAsFaulty},
      {Rule::SummedClock, "OTHER", "gfx942", "", Fate::Dropped},
      {Rule::ZeroConstant, "", "gfx942", "", Fate::Kept},
      {Rule::UnknownCounter, "OTHER", "gfx942", "", Fate::Kept},
      {Rule::InvalidEvent, "OTHER", "gfx942", "rocm=7.0", Fate::ListedAsFaulty},
      {Rule::InvalidEvent, "OTHER", "gfx942", "rocm=10.2", Fate::Kept},
  };
  for (const auto& one : cases) {
    INFO(info(one.rule).id << " in " << one.counter << " on " << one.architecture << ' '
                           << one.options);
    Diagnostic diagnostic = make_diagnostic(one.rule, {});
    diagnostic.counter = one.counter;
    diagnostic.architectures = {one.architecture};
    const auto is_kept = [&](NeededCounters* needed) {
      FileFacts file{report_of({})};
      file.report.is_supporting = true;
      return !finish(file, {{settings_of(one.options), {Finding(diagnostic)}}}, needed)
                  .diagnostics.empty();
    };
    NeededCounters needed{{"gfx942"}, {"ASKED"}};
    CHECK(is_kept(&needed) == (one.fate == Fate::Kept));
    CHECK((needed.faulty_others.count(one.counter) > 0) == (one.fate == Fate::ListedAsFaulty));
    const bool is_error = diagnostic.severity == Severity::Error;
    CHECK(is_kept(nullptr) == is_error);
    needed.wants_every_error = true;
    CHECK(is_kept(&needed) == (is_error || one.fate == Fate::Kept));
  }
}

TEST_CASE("the needed counters include all that they use") {
  Target target = target_of("");
  target.extras.push_back(read_document(
      "", file_of(derived("A", "B*2") + derived("B", "SQ_WAVES_sum*2") + derived("C", "C+1"))));
  ArchitectureContext context(target, "gfx942");
  NeededCounters needed{{"gfx942"}};
  add_needed(needed, *context.scope.resolve("A"));
  CHECK(needed.counters == CounterNames{"A", "B", "SQ_WAVES", "SQ_WAVES_sum"});
  CHECK(!needed.wants_every_error);
  add_needed(needed, *context.scope.resolve("C"));
  CHECK(needed.counters.count("C") == 1);
  CHECK(!needed.wants_every_error);  // A cycle is reported under the counter's own name.
}
