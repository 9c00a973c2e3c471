#include "jobs/rules/written_files.hpp"

#include "check/rules/definitions.hpp"
#include "jobs/rules/list.hpp"

namespace countercheck {

namespace {

void add_in_script(Findings found, const Argument& file, Purpose purpose, Findings& all) {
  for (Finding& finding : found) {
    if (!applies(finding.concern, purpose)) continue;
    finding.span = outer_origin_of(file, finding.span);
    for (Related& related : finding.related) related.span = outer_origin_of(file, related.span);
    finding.fix.reset();  // The shell's quoting may stand in its way.
    if (finding.rule == Rule::NeedsTarget) finding.span = {};
    all.push_back(std::move(finding));
  }
}

}  // namespace

Findings check_written_files(const CounterList& script, const Target& target, Purpose purpose) {
  Findings all;
  if (script.input->kind != InputKind::Script) return all;
  for (const Job& command : script.jobs) {
    const Purpose own = command.is_own_run ? Purpose::Run : purpose;
    if (command.written_definitions) {
      add_in_script(check_definitions(*command.definitions, FileRole::Extra, target, own).findings,
                    *command.written_definitions, own, all);
    }
    if (command.written_list) {
      add_in_script(check_list(as_run_by(command, *command.list), target, own),
                    *command.written_list, own, all);
    }
  }
  return all;
}

}  // namespace countercheck
