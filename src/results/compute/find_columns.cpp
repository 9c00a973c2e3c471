#include "results/compute/find_columns.hpp"

#include <map>
#include <set>
#include <tuple>

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/definition_files.hpp"
#include "check/finish.hpp"
#include "check/query.hpp"
#include "model/analysis/metrics.hpp"
#include "model/expression/lexer.hpp"
#include "results/compute/evidence.hpp"
#include "results/compute/fitting.hpp"
#include "results/compute/plausibility.hpp"

namespace countercheck {
namespace {

/// What timelines with the same GPU and the same series have in common.
struct Layout {
  std::shared_ptr<const std::vector<Column>> columns = std::make_shared<std::vector<Column>>();
  std::shared_ptr<const std::vector<Column>> evidence = columns;
  std::vector<Expectation> expectations{};
  Doubts known_wrong{};
  std::vector<std::pair<std::optional<Shape>, bool>> fits{};
};

// What the findings on the extra definitions depend on.
std::string software_key(const Target& target) {
  std::string key = target.release.name;
  for (const DocumentPtr& extra : target.extras) {
    key += fmt::format(" {}", static_cast<const void*>(extra.get()));
  }
  return key;
}

std::string layout_key(const Timeline& timeline) {
  const Gpu& gpu = timeline.possible_gpus.front();
  std::string key = gpu.architecture;
  for (const auto& [name, value] : gpu.properties) key += fmt::format(" {}={}", name, value);
  for (const Series& series : timeline.series) {
    key +=
        fmt::format("\n{} {} {} {}", series.pass, series.width, series.is_of_dispatch, series.name);
  }
  return key;
}

void require_gpu(const Timeline& timeline) {
  if (!timeline.possible_gpus.front().architecture.empty()) return;
  throw Error(fmt::format("there is no agent_info.csv beside '{}': name its GPU with --gpu",
                          printable(timeline.path)));
}

class ColumnFinder {
 public:
  ColumnFinder(const std::vector<ColumnRequest>& requests, const Settings& settings, Report& report)
      : requests_(requests), stated_(settings), report_(report) {}

  // Null if the extra definitions have errors that stand in the way.
  const Layout* layout_of(Timeline& timeline, const Run& run) {
    const Target collected = as_collected(*stated_.target, timeline, run, stated_.is_target_stated);
    const Settings settings = with_target(stated_, settle_gpu(timeline, collected, stated_.log));
    gather_channels(timeline, *settings.target);
    const auto [entry, is_new] =
        layouts_.try_emplace(software_key(*settings.target) + layout_key(timeline));
    Layout& layout = entry->second;
    if (!is_new) {
      for (std::size_t i = 0; i < layout.fits.size(); ++i) {
        std::tie(timeline.series[i].shape, timeline.series[i].has_other_count) = layout.fits[i];
      }
      return &layout;
    }
    tell_of_unknown_gpu(timeline, *settings.target);
    warn_of_changed_case(timeline, *settings.target, stated_.log);
    fit_instances(timeline, *settings.target, stated_.log);
    for (const Series& series : timeline.series) {
      layout.fits.emplace_back(series.shape, series.has_other_count);
    }
    return fill_in(layout, timeline, settings) ? &layout : nullptr;
  }

  // The ranks mostly have the same findings, so the first file stands for the others.
  void add_on_values(const Doubts& doubts, const std::string& path) {
    for (const Doubt& doubt : doubts) {
      Diagnostic finding = doubt.finding;
      finding.span = make_span(0, path.size());
      const auto [place, is_new] = places_on_values_.try_emplace(finding.cause, on_values_.size());
      if (is_new) on_values_.push_back({std::move(finding), path, {}});
      if (path != on_values_[place->second].path) {
        on_values_[place->second].other_paths.insert(path);
      }
    }
  }

  void finish() {
    for (auto& [finding, path, others] : on_values_) {
      if (!others.empty()) {
        finding.notes.push_back(fmt::format("the same holds in {}, such as '{}'",
                                            pluralize(others.size(), "more file"),
                                            printable(*others.begin())));
      }
      report_on_argument(report_, path, {std::move(finding)}, stated_);
    }
    const auto tell = [&](const CounterNames& names, std::string_view before,
                          std::string_view after) {
      if (!names.empty()) {
        stated_.log(LogLevel::Warn,
                    fmt::format("{}{}{}", before, printable(in_prose({names.begin(), names.end()})),
                                after));
      }
    };
    tell(not_given_, "these results do not give ", "; ask for one by name to see why");
    tell(left_out_, "left out for errors in their definitions: ", "");
    tell(spoiled_, "left out, since they conflict in one pass: ", "");
    tell(too_long_,
         fmt::format("left out, since their formulas expand to over {} steps: ", max_unasked_steps),
         "; ask for one by name to compute it");
  }

 private:
  struct FindingOnValues {
    Diagnostic finding;
    std::string path;
    std::set<std::string> other_paths;
  };

  void tell_of_unknown_gpu(const Timeline& timeline, const Target& target) {
    const std::string& architecture = only_architecture(target);
    if (!has_counters(timeline) || target.table.has_architecture(architecture) ||
        !unknown_architectures_.insert(architecture).second) {
      return;
    }
    stated_.log(LogLevel::Warn,
                architecture.empty()
                    ? fmt::format("'{}' does not say which GPU it is from, so there are no "
                                  "metrics: name it with --gpu",
                                  printable(timeline.path))
                    : fmt::format("the {} has no counters for {}, so there are no metrics",
                                  describe_table(target), quote(architecture)));
  }

  bool fill_in(Layout& layout, const Timeline& timeline, const Settings& settings) {
    const Target& target = *settings.target;
    const Inputs inputs = undefined_series(timeline, target);
    ArchitectureContext context(target, only_architecture(target), nullptr, inputs);
    NeededCounters needed{{only_architecture(target)}};
    const std::vector<ColumnRequest> requests = one_by_one(timeline, context);
    std::vector<Report> findings(requests.size());
    std::vector<ResolvedQuery> queries;
    for (std::size_t i = 0; i < requests.size(); ++i) {
      queries.push_back(std::move(resolve_query(requests[i].formula, target.architectures, settings,
                                                findings[i], inputs, DefinitionKind::Metric)
                                      .front()));
      if (!queries.back().is_resolved()) require_gpu(timeline);
      if (queries.back().symbol != nullptr) add_needed(needed, *queries.back().symbol);
    }
    const CounterNames* faulty = check_extras_once(settings, needed, inputs);
    if (faulty == nullptr) return false;

    std::vector<Column> columns;
    if (requests_.empty()) {
      ColumnMaker maker(timeline, context, *faulty);
      columns = maker.all_columns(left_out_);
      too_long_.insert(maker.too_long().begin(), maker.too_long().end());
      spoiled_.insert(maker.spoiled().begin(), maker.spoiled().end());
    }
    std::set<std::string> served_sets;
    std::vector<bool> is_given(requests.size());
    for (std::size_t i = 0; i < requests.size(); ++i) {
      auto column = find_column(requests[i], queries[i], timeline, *faulty, findings[i]);
      if (!column) continue;
      columns.push_back(std::move(*column));
      served_sets.insert(requests[i].set);
      is_given[i] = true;
    }
    // A set stands for those of its members that the results give, if they give any.
    for (std::size_t i = 0; i < requests.size(); ++i) {
      if (is_given[i] || requests[i].set.empty() || served_sets.count(requests[i].set) == 0) {
        add_new_findings(requests[i], findings[i]);
      } else {
        not_given_.insert(requests[i].name);
      }
    }
    layout.known_wrong = find_known_wrong(columns, context);
    add_on_values(layout.known_wrong, timeline.path);
    layout.evidence =
        std::make_shared<std::vector<Column>>(find_evidence(timeline, context, *faulty));
    layout.expectations = expectations_for(timeline, context);
    layout.columns = std::make_shared<std::vector<Column>>(std::move(columns));
    return true;
  }

  // A set gives way to its members, and a pattern to the columns that it matches. One that matches
  // none may still be a product.
  std::vector<ColumnRequest> one_by_one(const Timeline& timeline, ArchitectureContext& context) {
    std::vector<ColumnRequest> requests;
    std::set<std::string> names;
    for (const ColumnRequest& request : requests_) names.insert(request.name);
    for (const ColumnRequest& request : requests_) {
      std::vector<std::string> members;
      if (is_set_name(request.formula)) {
        require_gpu(timeline);
        members = require_members(request.formula, context.scope);
      } else if (has_wildcard(request.formula) && request.name == request.formula) {
        const CounterNames none;
        CounterNames left_out;
        ColumnMaker maker(timeline, context, none);
        for (const Column& column : maker.all_columns(left_out)) {
          if (matches_pattern(column.legend.name, request.formula) &&
              is_identifier(column.legend.name)) {
            members.push_back(column.legend.name);
          }
        }
        for (const std::string& name : maker.too_long()) {
          if (matches_pattern(name, request.formula)) too_long_.insert(name);
        }
        const bool is_open =
            contains("*?", request.formula.substr(0, 1)) || ends_with(request.formula, "*");
        if (members.empty() && is_open) {
          throw Error("no counter of these results matches " + quote(request.formula));
        }
      }
      if (members.empty()) requests.push_back(request);
      for (const std::string& member : members) {
        if (names.insert(member).second) requests.push_back({member, member, request.formula});
      }
    }
    return requests;
  }

  // For each kind of GPU. Returns the faulty counters that are not asked for; null if any other is.
  const CounterNames* check_extras_once(const Settings& settings, NeededCounters& needed,
                                        const Inputs& inputs) {
    const Gpu gpu = gpus_for(*settings.target, needed.architectures.front()).front();
    const Topology topology = gpu.topology.value_or(Topology{});
    const auto [entry, is_new] = faulty_by_gpu_.try_emplace(
        {software_key(*settings.target) + gpu.architecture, topology.xccs, topology.compute_units});
    if (!is_new) return &entry->second;
    if (!gpu.architecture.empty()) report_.architectures = needed.architectures;
    report_.rocm = settings.target->release.name;
    Report extras;
    check_extras(extras, settings, &needed, inputs);
    add_new_findings({}, extras);
    entry->second = std::move(needed.faulty_others);
    return has_errors(extras) ? nullptr : &entry->second;
  }

  std::optional<Column> find_column(const ColumnRequest& request, const ResolvedQuery& query,
                                    const Timeline& timeline, const CounterNames& faulty,
                                    Report& findings) const {
    if (!require_resolved(query, stated_, findings) || query.has_errors) return std::nullopt;
    try {
      return ColumnMaker(timeline, *query.context, faulty).column_for(*query.symbol, request.name);
    } catch (const CannotCompute& cause) {
      const CannotCompute reason(
          fmt::format("{} cannot be computed: {}", quote(request.name), cause.what()), cause.help);
      report_not_computable(findings, request.formula, make_span(0, request.formula.size()), reason,
                            stated_, request.name);
      return std::nullopt;
    }
  }

  // The ranks mostly have the same findings.
  void add_new_findings(const ColumnRequest& request, const Report& findings) {
    for (const FileReport& file : findings.files) {
      FileReport fresh{file.source, {}};
      for (const Diagnostic& diagnostic : file.diagnostics) {
        const bool is_new =
            reported_
                .emplace(request.name, file.source->name, diagnostic.span.begin, diagnostic.message)
                .second;
        if (is_new) fresh.diagnostics.push_back(diagnostic);
      }
      if (!fresh.diagnostics.empty()) report_.files.push_back(std::move(fresh));
    }
  }

  const std::vector<ColumnRequest>& requests_;
  const Settings& stated_;
  Report& report_;
  std::map<std::string, Layout> layouts_;
  std::map<std::tuple<std::string, std::uint32_t, std::uint32_t>, CounterNames> faulty_by_gpu_;
  std::set<std::tuple<std::string, std::string, std::uint32_t, std::string>> reported_;
  std::vector<FindingOnValues> on_values_;
  std::map<std::string, std::size_t> places_on_values_;  // By cause.
  std::set<std::string> unknown_architectures_;
  CounterNames left_out_;
  CounterNames not_given_;
  CounterNames spoiled_;
  CounterNames too_long_;
};

}  // namespace

std::vector<ColumnRequest> column_requests(const std::vector<std::string>& counters,
                                           const std::vector<std::string>& formulas) {
  std::vector<ColumnRequest> wanted;
  for (const std::string& names : counters) {
    for (const auto name : split(names, ", ")) {
      wanted.push_back({std::string(name), std::string(name)});
    }
  }
  for (const std::string& text : formulas) {
    // The '=' of a select stands inside brackets.
    const auto sign = text.find('=');
    const bool named = sign < text.find('(') && !trim(text.substr(0, sign)).empty();
    wanted.push_back({std::string(trim(named ? text.substr(0, sign) : text)),
                      named ? text.substr(sign + 1) : text});
  }
  std::map<std::string, std::string> by_name;
  std::vector<ColumnRequest> distinct;
  for (const ColumnRequest& one : wanted) {
    const auto [first, is_new] = by_name.emplace(one.name, one.formula);
    if (first->second != one.formula) {
      throw Error(quote(one.name) + " names two different formulas");
    }
    if (is_new) distinct.push_back(one);
  }
  return distinct;
}

FoundColumns find_columns(Results& results, const std::vector<ColumnRequest>& requests,
                          const Settings& settings, Report& report) {
  ColumnFinder finder(requests, settings, report);
  FoundColumns columns;
  for (Timeline& timeline : results.timelines) {
    const Layout* layout = finder.layout_of(timeline, results.runs[timeline.run]);
    if (layout == nullptr) {
      const Columns none(results.timelines.size(), Layout().columns);
      return {none, none, std::vector<SharedDoubts>(none.size())};
    }
    columns.shown.push_back(layout->columns);
    columns.evidence.push_back(layout->evidence);
    Doubts doubts =
        find_implausible(timeline, layout->expectations, *layout->columns, results.kernels);
    finder.add_on_values(doubts, timeline.path);
    doubts.insert(doubts.end(), layout->known_wrong.begin(), layout->known_wrong.end());
    const auto is_off = [&](const Doubt& doubt) {
      const auto chosen = settings.severities.find(doubt.finding.rule);
      return chosen != settings.severities.end() && !chosen->second;
    };
    doubts.erase(std::remove_if(doubts.begin(), doubts.end(), is_off), doubts.end());
    columns.doubts.push_back(on_columns(doubts, timeline, *layout->columns));
  }
  finder.finish();
  return columns;
}

}  // namespace countercheck
