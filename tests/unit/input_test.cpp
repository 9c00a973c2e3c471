// What kind of file a text is, and how counter lists are read and written.
#include "model/input/input.hpp"

#include "base/text.hpp"
#include "jobs/lists/counter_list.hpp"
#include "jobs/lists/writer.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

std::string as_utf16(const std::string& ascii) {
  std::string wide = "\xFF\xFE";
  for (const char c : ascii) wide.append({c, '\0'});
  return wide;
}

CounterList list_of(const std::string& name, const std::string& text) {
  return read_counter_list(read_input({name, text}, Role::List));
}

// The text at each request's span, with " / " between groups and " | " between jobs.
std::string requests_of(const CounterList& list) {
  std::vector<std::string> jobs;
  for (const Job& job : list.jobs) {
    std::vector<std::string> groups;
    for (const Group& group : job.groups) {
      std::vector<std::string_view> words;
      words.reserve(group.requests.size());
      for (const Request& request : group.requests) {
        words.push_back(slice(list.input->source.text, request.span));
      }
      groups.push_back(join(words, " "));
    }
    jobs.push_back(join(groups, " / "));
  }
  return join(jobs, " | ");
}

}  // namespace

TEST_CASE("a file is known by its structure, whatever its comments and descriptions say") {
  using Kind = InputKind;
  const std::string sdk = formula_file("1");
  const std::string jobs = "jobs:\n- pmc: [A]\n";
  const std::string keyed = "A:\n  architectures:\n    gfx942:\n      expression: 1\n";
  const struct {
    std::string name;
    std::string text;
    Kind kind;
    bool is_for_profiler;
  } cases[] = {
      {"a.yaml", sdk, Kind::SdkDefinitions, true},
      {"a.yaml", "\xEF\xBB\xBF" + sdk, Kind::SdkDefinitions, true},
      {"a.yaml", "# jobs:\n# pmc: A\n# <metric name=A>\n" + sdk, Kind::SdkDefinitions, true},
      {"a", sdk + "    note: |\n      pmc: A\n      <metric name=A>\n", Kind::SdkDefinitions, true},
      {"a.json", R"({"rocprofiler-sdk": {"counters": [{"description": "<metric A>"}]}})",
       Kind::SdkDefinitions, true},
      {"a.yaml", "rocprofiler_sdk:\n  counters: []\n", Kind::SdkDefinitions, true},
      {"a.yaml", keyed, Kind::NameKeyedDefinitions, true},
      {"a.yaml", keyed + "  description: 'see rocprofiler-sdk: or <metric A>'\n",
       Kind::NameKeyedDefinitions, true},
      {"a.yaml", jobs, Kind::JobList, true},
      {"a", "jobs:\n- kernel_include_regex: k\n  pmc: [A]\n", Kind::JobList, false},
      {"a.yaml", "# pmc: [<metric>, ...]\n# rocprofiler-sdk:\n" + jobs, Kind::JobList, true},
      {"a.yaml", "job:\n- pmc: [A]\n", Kind::JobList, true},
      {"a.yaml", "jobs:\n- pmc:[A]\n", Kind::JobList, true},
      {"a.json", R"({"jobs": [{"pmc_groups": [["A"]]}]})", Kind::JobList, true},
      {"a.txt", "# jobs:\npmc: A\n", Kind::TextList, true},
      {"a.TXT", "PMC : A\n", Kind::TextList, true},
      {"a.text", "pmc: A\n", Kind::TextList, true},
      {"Makefile", "pmc: app\n", Kind::Text, false},
      {"a.sh", "cat <<E\npmc: A\nE\nrocprofv3 -L\n", Kind::Script, true},
      {"job", "#!/usr/bin/env bash\nrocprofv3 -L\n", Kind::Script, true},
      {"job.mi300", "#SBATCH -N 1\nrocprofv3 -L\n", Kind::Script, true},
      {"job", "srun rocprofv3 -L\n", Kind::Script, false},
      {"a.sh", "make\n", Kind::Script, false},
      {"a", "#!/usr/bin/python3\nrun('rocprofv3 -L')\n", Kind::Text, true},
      {"a.xml", "#include \"b.xml\"\n<gfx9>\n<metric name=A expr=1/>\n", Kind::Xml, false},
      {"a.yaml", "<?xml version=\"1.0\"?>\n<gfx9/>\n", Kind::Xml, false},
      // Broken YAML.
      {"a.yaml", sdk + "  - [\n", Kind::SdkDefinitions, true},
      {"a.yaml", "# <metric name=A>\njobs:\n- pmc: [A\n", Kind::JobList, true},
      {"a.yaml", "# rocprofiler-sdk:\nother: [\n", Kind::SdkDefinitions, false},
      // Other tools' files.
      {"notes.txt", "Lines start with 'pmc:'.\n", Kind::TextList, false},
      {"ci.yml", "jobs:\n  pmc:\n    runs-on: linux\n", Kind::JobList, false},
      {"ci.yml", "jobs:\n  test:\n    steps:\n    - run: |\n        pmc: A\n", Kind::JobList,
       false},
      {"a.yaml", "script: |\n  rocprofiler-sdk:\n    counters: []\n", Kind::SdkDefinitions, false},
      {"snap.yaml", "name: a\narchitectures: [amd64]\n", Kind::SdkDefinitions, false},
      {"a.yaml", "<<: {a: 1}\n", Kind::SdkDefinitions, false},
      {"a.yaml", "", Kind::SdkDefinitions, false},
      {"a.yaml", as_utf16("name: a\n"), Kind::SdkDefinitions, false},
  };
  for (const auto& one : cases) {
    INFO(one.name << ":\n" << one.text);
    CHECK(read_input({one.name, one.text}).kind == one.kind);
    // A text that only names the profiler is read for its mentions.
    const auto input = read_if_for_profiler({one.name, one.text});
    CHECK((input && input->kind == one.kind) == one.is_for_profiler);
  }
}

TEST_CASE("a file for the profiler that cannot be read fails the check, and does not escape it") {
  const std::pair<NamedText, Rule> cases[] = {
      {{"a.yaml", as_utf16(formula_file("1"))}, Rule::BadEncoding},
      {{"a.yaml", as_utf16("jobs:\n- pmc: [A]\n")}, Rule::BadEncoding},
      {{"a.txt", as_utf16("pmc: A\r\n")}, Rule::BadEncoding},
      {{"a.yaml", "rocprofiler-sdk:\n  counters: [\n"}, Rule::YamlSyntax},
      {{"a.json", R"({"jobs": [{"pmc": ["A",]}]})"}, Rule::JsonSyntax},
  };
  for (const auto& [text, rule] : cases) {
    INFO(text.name << ":\n" << text.text);
    CHECK(read_if_for_profiler(text).value().faults.at(0).rule == rule);
  }
}

TEST_CASE("a role decides between definitions and a list, and a pipe's name does not") {
  CHECK(read_input({"a.txt", "pmc: A\n"}, Role::Definitions).kind == InputKind::SdkDefinitions);
  CHECK(read_input({"a.yaml", "other: 1\n"}, Role::List).kind == InputKind::JobList);
  CHECK(read_input({"a.yaml", "pmc: A\n", true}).kind == InputKind::JobList);
  CHECK(read_input({"a.yaml", "pmc: A\n", false}).kind == InputKind::TextList);
}

TEST_CASE("lists give their requests with spans, and a slip is read as it was meant") {
  const struct {
    std::string name, text, requests, findings;
  } cases[] = {
      {"a.txt", "pmc: A B,C # D\r\n\npmc:\tE:device=1\rpmc: F", "A B C | E:device=1 | F", ""},
      {"a.txt", "pmc: A pmc: B\n", "A B", ""},
      {"a.txt", "PMC : A\n", "A", "misspelt-pmc<PMC :>"},
      {"a.txt", "pmc: A\n  B C\n", "A", "error ignored-line<B C>"},
      {"a.txt", "pmc: A\ngpu: 0\n", "A", "ignored-line<gpu: 0>"},
      {"a.txt", "pmc:\n", "", "empty-pass<pmc:>"},
      {"a.txt", "A B\n", "", "no-passes<>"},
      {"a.yaml", "jobs:\n- pmc: [[A], [B]]\n", "A / B", ""},
      {"a.yaml", "jobs:\n- pmc: [A, 'B C']\n- pmc:\n  - \"D\"\n", "A B C | D", ""},
      {"a.yaml", "jobs:\n- pmc_groups: [[A, B], [C]]\n", "A B / C", ""},
      {"a.yaml", "jobs:\n- &first {pmc: [A]}\n- <<: *first\n", "A | A", ""},
      {"a.yaml", "jobs:\n- pmc: A B\n", "A B", "wrong-type<A B>"},
      {"a.yaml", "jobs:\n- pmc: [A, 12, on]\n", "A", "wrong-type<12>; wrong-type<on>"},
      {"a.yaml", "jobs:\n- pmc: [A]\n  pmc: [B]\n", "B", "repeated-key<pmc>"},
      {"a.yaml", "jobs:\n- pmc: ['A # B']\n", "A", "dropped-text<'A # B'>"},
      {"a.yaml", "jobs:\n- counters: [A]\n", "", "error unknown-key<counters>"},
      {"a.yaml", "jobs:\n- pmc: [A]\n  zebra: 1\n", "A", "note unknown-key<zebra>"},
      {"a.yaml", "jobs:\n- pmc: [A]\noutput_file: x\n", "A", "unknown-key<output_file>"},
      {"a.yaml", "jobs: []\n", "", "no-passes<[]>"},
      {"a.json", "{\"jobs\":\t[{\"pmc\": [\"A\", \"B C\"]}, {\"pmc\": [\"on\"]}]}", "A B C | on",
       ""},
      {"a.json", R"({"jobs": [{"pmc": ["\u0041"]}]})", R"("\u0041")", ""},
      {"a.json", R"({"jobs": [{"pmc": "A"}]})", "A", R"(wrong-type<"A">)"},
  };
  for (const auto& one : cases) {
    INFO(one.name << ":\n" << one.text);
    const CounterList list = list_of(one.name, one.text);
    CHECK(requests_of(list) == one.requests);
    CHECK(marked(list.diagnostics, one.text) == one.findings);
  }
}

TEST_CASE("a job list that PyYAML refuses is an error, though yaml-cpp reads it") {
  const std::pair<std::string, std::string> cases[] = {
      {"output_file:\tx", "yaml-syntax<\t>"},
      {"output_file: 'a\tb'", ""},
      {"output_file: !x y", "yaml-syntax<!x>"},
      {"output_file: !!str y", ""},
      {"output_file: &a.b y", "yaml-syntax<&a.b>"},
      {"output_format: [&a csv, &a json]", "yaml-syntax<&a>"},
      {"output_file: a?b", ""},
      {R"(output_file: "a\'b")", R"(yaml-syntax<\'>)"},
      {"output_file: =", "yaml-syntax<=>"},
      {"output_file: a\x7F", "yaml-syntax<\x7F>"},
      {"output_file", "yaml-syntax<output_file>"},
      {"<<: 1", "yaml-syntax<1>"},
      {"\n---\njobs: []", "extra-document<--->"},
  };
  for (const auto& [line, expected] : cases) {
    const std::string text = "jobs:\n- pmc: [A]\n  " + line;
    INFO(text);
    const CounterList list = list_of("a.yaml", text);
    CHECK(marked(list.diagnostics, text) == expected);
    CHECK(list.jobs.empty() == starts_with(expected, "yaml-syntax"));
  }
}

TEST_CASE("a requested name has a counter, and a device only if its qualifier is sound") {
  const std::pair<const char*, std::optional<std::uint64_t>> cases[] = {
      {"A:device=12", 12}, {"A", {}}, {"A:device=", {}}, {"A:device=1x", {}}, {"A:gpu=1", {}}};
  for (const auto& [text, device] : cases) {
    INFO(text);
    const RequestedName name = parse_requested_name(text);
    CHECK(std::string(name.counter) == "A");
    CHECK(name.device == device);
  }
  const auto requests = parse_requests("A B-C", 10, {});
  CHECK(requests.at(1).span == Span{12, 15});
  CHECK(std::string(requests.at(1).names.at(1).counter) == "C");
}

TEST_CASE("a written list reads back with the same counters and the values that Python saw") {
  const CounterList original = list_of(
      "a.yaml", "jobs:\n- pmc: [A]\n  stats: yes\n  output_file: 'no'\n  output_format: csv\n");
  const JobOptions options = options_of(original.jobs.at(0), original);
  CHECK(options ==
        JobOptions{{"stats", "true"}, {"output_file", R"("no")"}, {"output_format", R"(["csv"])"}});
  const std::vector<JobDraft> jobs{{{{"A", "ON"}}, false, options}, {{{"B"}, {"C"}}, true, {}}};
  for (const char* name : {"b.yaml", "b.yml", "b.json"}) {
    const std::string text = write_list(jobs, name);
    INFO(text);
    const CounterList list = list_of(name, text);
    CHECK(marked(list.diagnostics, text).empty());
    CHECK(requests_of(list) == "A ON | B / C");
    CHECK(options_of(list.jobs.at(0), list) == options);
  }
  CHECK(write_list({{{{"A", "B"}}, false, {}}, {{{"C"}}, false, {}}}, "b.txt") ==
        "pmc: A B\npmc: C\n");
  for (const JobDraft& job : jobs) {
    CHECK(contains(error_of([&] { write_list({job}, "b.txt"); }), "cannot keep"));
  }
  CHECK(contains(error_of([&] { write_list(jobs, "b.csv"); }), "ends in .json"));
}
