// The fuzz targets. COUNTERCHECK_FUZZ_TARGET chooses one, and inputs/ has a folder for each.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "check/definition_files.hpp"
#include "check/output/annotations.hpp"
#include "check/output/text.hpp"
#include "check/query.hpp"
#include "collect/plan_list.hpp"
#include "explore/convert/conversion.hpp"
#include "jobs/events/events.hpp"
#include "lsp/server.hpp"
#include "lsp/wire.hpp"
#include "model/evaluate/bindings.hpp"
#include "project/check_uses.hpp"
#include "project/fix/fix_files.hpp"
#include "results/page/page.hpp"
#include "results/show/kernel_tables.hpp"
#include "results/show/result_tables.hpp"

namespace countercheck {
namespace {

void require(bool condition, const char* promise) {
  if (condition) return;
  std::fprintf(stderr, "broken: %s\n", promise);
  std::abort();
}

const Settings& settings() {
  static const Settings made = [] {
    TargetOptions options;
    options.gpus = {"MI300X"};
    return Settings{std::make_shared<const Target>(make_target(options)), {}};
  }();
  return made;
}

void judge(const Report& report) {
  for (const FileReport& file : report.files) {
    const auto require_inside = [&](Span span) {
      require(span.begin <= span.end && span.end <= file.source->text.size(),
              "a span lies inside its source");
    };
    for (const Diagnostic& diagnostic : file.diagnostics) {
      require_inside(diagnostic.span);
      for (const Related& related : diagnostic.related) require_inside(related.span);
      for (const Edit& edit : diagnostic.fix ? diagnostic.fix->edits : std::vector<Edit>()) {
        require_inside(edit.span);
      }
    }
  }
  require(!contains(render_findings(report, Colour::Off) + render_github(report), "\x1b"),
          "no escape reaches a terminal");
}

Report report_on(const std::string& name, const std::string& text, const Settings& chosen) {
  ReferencedFiles referenced;
  Use use{parse_input(read_input({name, text}), referenced), chosen};
  use.is_own = true;
  Report report;
  report.files = {check_uses_of({use})};
  return report;
}

void check(const std::string& name, const std::string& text) {
  judge(report_on(name, text, settings()));
}

void fuzz_yaml(const std::string& text) { check("a.yaml", text); }

// Form feeds part the files. The last is checked, and the others are given with -E.
void fuzz_extras(const std::string& text) {
  Target target = *settings().target;
  for (const auto piece : split(text, "\f")) {
    target.extras.push_back(
        read_document(std::to_string(target.extras.size()), std::string(piece)));
  }
  if (target.extras.empty()) return;
  const DocumentPtr last = target.extras.back();
  target.extras.pop_back();
  const Settings with_extras = with_target({}, std::move(target));
  Report report = check_definition_file(last, FileRole::Unknown, with_extras);
  judge(report_on("a.txt", "pmc: A B C D\n", with_extras));
  check_extras(report, with_extras);
  judge(report);
}

void fuzz_expression(const std::string& text) {
  Report report;
  const ResolvedQuery subject =
      std::move(resolve_query(text, {"gfx942"}, settings(), report).front());
  judge(report);
  if (!subject.is_resolved() || has_errors(report)) return;
  Program program = compile(*subject.symbol, bindings_for(*subject.context));
  const std::vector<double> ones(4096, 1);
  run(program, std::vector(program.inputs.size(), ones.data()).data(), program.memory.data());
}

void fuzz_list(const std::string& text) {
  for (const char* name : {"a.txt", "a.yaml", "a.json"}) check(name, text);
  for (const char* name : {"a.yaml", "a.json"}) {
    const PlanOutcome outcome =
        plan_list(requested_list({{}, NamedText{name, text}}, all_targets(settings())), settings());
    judge(outcome.report);
    if (outcome.plan) write_plan(outcome.plan->jobs, name);
  }
}

void fuzz_script(const std::string& text) {
  // A path could lead to this machine's files. A module's name is none.
  for (auto at = text.find('/'); at != text.npos; at = text.find('/', at + 1)) {
    if (at < 4 || text.compare(at - 4, 4, "rocm") != 0) return;
  }
  for (const char* name : {"a.sh", "a.py"}) check(name, text);
}

void fuzz_event(const std::string& text) { judge(judge_events({text}, settings()).report); }

void fuzz_xml(const std::string& text) {
  if (contains(text, "#include")) return;  // It would read this machine's files.
  judge(convert_file({"a.xml", text}, latest_release(), settings()).report);
}

// A file in memory, and its path.
std::string as_file(const std::string& text) {
  static const int descriptor = ::memfd_create("input", 0);
  require(::ftruncate(descriptor, 0) == 0 && ::pwrite(descriptor, text.data(), text.size(), 0) >= 0,
          "the input is written");
  return "/proc/self/fd/" + std::to_string(descriptor);
}

// Each line is a message, framed for it; then the same bytes come without framing.
void fuzz_lsp(const std::string& text) {
  std::string messages = frame(R"({"id":0,"method":"initialize"})");
  for (const auto line : split(text, "\n")) messages += frame(line);
  serve(::fileno(open_file(as_file(messages + text)).get()), [](std::string_view) {},
        {{}, {{}, true}, {}, {}});
}

void fuzz_fix(const std::string& text) {
  Preferences preferences;
  preferences.target.gpus = {"MI300X"};
  preferences.configuration.isolated = true;
  const auto fix = [&](const std::string& now, FixMode mode, FixChoice choice) {
    CheckRequest request;
    request.standard_input = NamedText{"a.yaml", now, false};
    return fix_files(request, preferences, mode, choice).standard_input.value_or("");
  };
  fix(text, FixMode::Diff, FixChoice::AlsoUnsafe);
  const std::string fixed = fix(text, FixMode::Apply, FixChoice::Safe);
  require(fix(fixed, FixMode::Apply, FixChoice::Safe) == fixed, "a second --fix changes nothing");
}

void show_in_every_format(const ResultsOutcome& outcome) {
  judge(outcome.report);
  const Sink sink = [](std::string_view piece) {
    require(!contains(piece, "\x1b"), "no escape reaches a terminal");
  };
  write_kernel_tables(outcome, {}, sink);
  write_page(outcome, {}, sink);
  write_csv(outcome.results, outcome.columns, sink);
  write_results_as_json(outcome, std::nullopt, sink);
  write_trace(outcome.results, outcome.columns, {}, sink);
}

void fuzz_results(const std::string& text, const Settings& chosen = settings()) {
  show_in_every_format(evaluate_results({{{as_file(text)}}}, chosen));
}

/// A new folder, which goes with all that is in it.
struct ScratchFolder {
  std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("countercheck-fuzz-" + std::to_string(::getpid()));

  ScratchFolder() { std::filesystem::create_directory(path); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
};

// Form feeds part the files, and each starts with a line that has its path. Those under "old" are
// the baseline.
void fuzz_folder(const std::string& text) {
  const ScratchFolder folder;
  for (const auto piece : split(text, "\f")) {
    const std::string name(piece.substr(0, piece.find('\n')));
    if (name.empty() || name[0] == '/' || contains(name, "..") || name.find('\0') != name.npos) {
      return;
    }
    std::error_code ignored;
    std::filesystem::create_directories((folder.path / name).parent_path(), ignored);
    std::ofstream(folder.path / name) << piece.substr(std::min(name.size() + 1, piece.size()));
  }
  ResultsRequest request{{{folder.path / "new"}}};
  if (is_folder(folder.path / "old")) {
    request.baseline = {folder.path / "old"};
    request.allowed_slowdown = 5;
  }
  request.results.skipped_calls = text.size() % 2;
  show_in_every_format(evaluate_results(request, settings()));
}

// No fuzzer would make up a database. So the first byte picks a sample, and each four after it
// change one of its bytes.
void fuzz_database(const std::string& text) {
  constexpr const char* samples[] = {"mi300x_results.db", "systems-own-events.db",
                                     "systems-shared-events.db", "rccl-trace_results.db"};
  const auto byte = [&](std::size_t i) -> std::size_t {
    return static_cast<unsigned char>(text[i]);
  };
  if (text.empty()) return;
  std::string content = read_file(path_in(SAMPLES_FOLDER, samples[byte(0) % std::size(samples)]));
  for (std::size_t i = 1; i + 3 < text.size(); i += 4) {
    content[(byte(i) << 16U | byte(i + 1) << 8U | byte(i + 2)) % content.size()] = text[i + 3];
  }
  const ScratchFolder folder;
  std::ofstream(folder.path / "a_results.db") << content;
  show_in_every_format(evaluate_results({{{folder.path}}}, settings()));
}

void fuzz_metrics(const std::string& text) {
  check("a.yaml", text);
  TargetOptions options;
  options.gpus = {"MI300X"};
  options.extra_files = {as_file(text)};
  const Settings with_metrics = with_target({}, make_target(options));
  judge(
      plan_list(requested_list({{"@extra"}, {}}, all_targets(with_metrics)), with_metrics).report);
  fuzz_results("Kernel_Name,Grid_Size,TCC_HIT,TCC_MISS,SQ_WAVES\nk,64,3,1,2\nk,64,0,0,0\n",
               with_metrics);
}

void fuzz(std::string_view target, const std::string& text) {
  if (target == "yaml") return fuzz_yaml(text);
  if (target == "extras") return fuzz_extras(text);
  if (target == "expression") return fuzz_expression(text);
  if (target == "list") return fuzz_list(text);
  if (target == "script") return fuzz_script(text);
  if (target == "event") return fuzz_event(text);
  if (target == "xml") return fuzz_xml(text);
  if (target == "lsp") return fuzz_lsp(text);
  if (target == "fix") return fuzz_fix(text);
  if (target == "metrics") return fuzz_metrics(text);
  if (target == "database") return fuzz_database(text);
  if (target == "folder") return fuzz_folder(text);
  require(is_one_of(target, {"csv", "wide", "json"}), "COUNTERCHECK_FUZZ_TARGET names a target");
  fuzz_results(text);
}

}  // namespace
}  // namespace countercheck

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const char* target = std::getenv("COUNTERCHECK_FUZZ_TARGET");
  try {
    countercheck::fuzz(target != nullptr ? target : "",
                       {reinterpret_cast<const char*>(data), size});
  } catch (const countercheck::Error&) {
    // A refusal with a message is a right answer.
  }
  return 0;
}
