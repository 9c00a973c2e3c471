#include "project/check_uses.hpp"

#include <deque>
#include <map>
#include <set>

#include "check/definition_files.hpp"
#include "check/older_releases.hpp"
#include "jobs/list_files.hpp"
#include "project/across_files.hpp"

namespace countercheck {
namespace {

class UseChecker {
 public:
  FileReport check(const UsedFile& file) {
    std::deque<CounterList> lists;  // As their commands run them.
    std::vector<Judgement> judgements;
    for (const Use& use : file) {
      const auto* list = std::get_if<CounterList>(&use.input);
      if (list != nullptr) {
        list = &lists.emplace_back(use.command ? as_run_by(*use.command, *list)
                                               : commands_with_release(*list, use.release));
      }
      Judgement& judgement =
          judgements.emplace_back(list != nullptr ? judge_list(*list, use.settings)
                                                  : judge(std::get<DocumentPtr>(use.input), use));
      judgement.is_own = use.is_own;
      const std::vector<std::string> older =
          add_older_releases(judgement, source_of(use.input), !use.is_own && list == nullptr);
      if (older.size() > report.older_releases.size() && (use.is_own || list != nullptr)) {
        report.older_releases = older;
      }
      if (use.is_own || list != nullptr) add_targets_of(report, judgement);
    }
    return finish(facts_for(file.front()), std::move(judgements));
  }

  Report report;

 private:
  static FileFacts facts_for(const Use& use) {
    const auto* document = std::get_if<DocumentPtr>(&use.input);
    if (document != nullptr && !use.is_own) return facts_of_supporting(*document);
    FileFacts facts =
        document != nullptr ? facts_of(*document) : facts_of(std::get<CounterList>(use.input));
    facts.report.is_named = use.is_own && source_of(use.input).name != arguments_name;
    return facts;
  }

  Judgement judge(const DocumentPtr& document, const Use& use) {
    const Target& target = *use.settings.target;
    const auto place =
        use.role == FileRole::Extra ? place_among_extras(target, *document) : std::nullopt;
    if (!place || target.extras[*place]->source.text != document->source.text) {
      return judge_definitions(document, use.role, use.settings);
    }
    // The extra files of one target are judged in one go.
    std::vector<Judgement>& all = extras_[&target];
    if (all.empty()) all = judge_extras(use.settings);
    Judgement judgement = all[*place];
    judgement.settings = use.settings;
    return judgement;
  }

  std::map<const Target*, std::vector<Judgement>> extras_;
};

// The first use of each distinct target.
std::vector<const Use*> one_for_each_target(const std::vector<UsedFile>& files) {
  std::vector<const Use*> uses;
  std::set<const Target*> seen;
  for (const UsedFile& file : files) {
    for (const Use& use : file) {
      if (seen.insert(use.settings.target.get()).second) uses.push_back(&use);
    }
  }
  return uses;
}

std::vector<DocumentPtr> documents_among(const std::vector<UsedFile>& files) {
  std::vector<DocumentPtr> documents;
  for (const UsedFile& file : files) {
    if (const auto* document = std::get_if<DocumentPtr>(&file.front().input)) {
      documents.push_back(*document);
    }
  }
  return documents;
}

}  // namespace

Report check_uses(const std::vector<UsedFile>& files) {
  if (files.empty()) return start_report(Target{});
  const std::vector<const Use*> distinct = one_for_each_target(files);
  const std::vector<DocumentPtr> documents = documents_among(files);
  for (const Use* use : distinct) require_known_architectures(*use->settings.target, documents);

  UseChecker checker;
  for (const UsedFile& file : files) {
    FileReport found = checker.check(file);
    if (!found.is_supporting || !found.diagnostics.empty()) {
      checker.report.files.push_back(std::move(found));
    }
  }
  point_to_other_files(checker.report, documents);
  keep_one_call_for_target(checker.report);
  for (const Use* use : distinct) check_environment(checker.report, use->settings);
  return std::move(checker.report);
}

FileReport check_uses_of(const UsedFile& file) { return UseChecker().check(file); }

}  // namespace countercheck
