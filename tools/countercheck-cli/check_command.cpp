#include <algorithm>

#include "commands.hpp"
#include "driver/check.hpp"
#include "environment.hpp"
#include "output.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace countercheck::cli {

namespace {

// A file that is also given with -E must not be a duplicate of itself.
DocumentPtr read_input(const std::string& path, const Target& target) {
  for (const DocumentPtr& extra : target.extras) {
    if (is_file(path) && real_path(extra->source.name) == real_path(path)) return extra;
  }
  return read_document(path, read_file(path));
}

}  // namespace

int run_check(const Options& options) {
  const auto& paths = options.arguments;
  if (paths.empty()) throw Error("no file to check\nsee 'countercheck --help'");
  if (std::count(paths.begin(), paths.end(), "-") > 1) {
    throw Error("standard input can be checked only once");
  }
  const Target target = make_target(target_options_of(options), log_of(options));
  Report report = start_report(target);

  // One file that cannot be read does not keep the others from being checked.
  std::vector<DocumentPtr> documents;
  std::vector<std::string_view> texts;
  for (const std::string& path : paths) {
    try {
      documents.push_back(
          path == "-" ? read_document(options.stdin_filename, read_stream(stdin, "standard input"))
                      : read_input(path, target));
      texts.emplace_back(documents.back()->source.text);
    } catch (const Error& error) {
      print_error(error.what());
      report.unreadable.push_back(path);
    }
  }
  require_known_architectures(target, texts);

  for (const DocumentPtr& document : documents) check_document(document, target, report);
  check_extras(target, report);
  print_report(report, options);
  return exit_status(report, options);
}

}  // namespace countercheck::cli
