#include "explore/listing.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "check/definition_files.hpp"
#include "model/analysis/derivation.hpp"
#include "model/analysis/meaning.hpp"
#include "model/analysis/metrics.hpp"
#include "model/catalog/constants.hpp"
#include "model/catalog/search.hpp"

namespace countercheck {

namespace {

bool matches_any(std::string_view name, const Patterns& patterns) {
  const auto matches = [&](const std::string& pattern) {
    const std::string lower = lower_case(pattern);
    return matches_pattern(lower_case(name), has_wildcard(lower) ? lower : "*" + lower + "*");
  };
  return patterns.empty() || std::any_of(patterns.begin(), patterns.end(), matches);
}

ListedKind listed_kind_of(const Symbol& symbol) {
  if (symbol.kind == SymbolKind::Constant) return ListedKind::Constant;
  if (symbol.is_metric) return ListedKind::Metric;
  return symbol.kind == SymbolKind::Hardware ? ListedKind::Hardware : ListedKind::Derived;
}

std::vector<std::string_view> names_to_list(const CounterFilter& filter, Scope& scope) {
  if (filter.kind == ListedKind::Constant) return usable_constants();
  std::vector<std::string_view> names = scope.counter_names();
  for (const auto metric : scope.metric_names()) names.push_back(metric);
  return names;
}

/// Tells which of a scope's linked symbols read a block.
class BlockReaders {
 public:
  BlockReaders(const Scope& scope, std::string_view block)
      : scope_(scope), block_(lower_case(block)) {}

  bool has(const Symbol& symbol) {
    reads_.resize(scope_.size());
    const auto reads = [&](const Symbol* operand) {
      return operand != nullptr && reads_[operand->index];
    };
    for (; done_ < scope_.linked().size(); ++done_) {
      const Symbol& next = *scope_.linked()[done_];
      reads_[next.index] = is_measured(next)
                               ? lower_case(next.block) == block_
                               : std::any_of(next.operands.begin(), next.operands.end(), reads);
    }
    return reads_[symbol.index];
  }

 private:
  const Scope& scope_;
  std::string block_;
  std::vector<bool> reads_;  // By symbol index.
  std::size_t done_ = 0;
};

bool passes_filter(const Symbol& symbol, const CounterFilter& filter, BlockReaders& readers) {
  if (symbol.kind == SymbolKind::Broken || (filter.kind && filter.kind != listed_kind_of(symbol))) {
    return false;
  }
  return filter.block.empty() || readers.has(symbol);
}

using ListedCounters = std::vector<ListedCounter>;

ListedCounters counters_named(const Patterns& patterns, const CounterFilter& filter,
                              const Target& target) {
  const std::vector<std::string> architectures = candidate_architectures(target);
  std::map<std::tuple<std::string_view, std::string, std::string>, ListedCounter> distinct;
  for (const std::string& architecture : architectures) {
    ArchitectureContext context(target, architecture);
    BlockReaders readers(context.scope, filter.block);
    std::set<std::string> in_sets;
    for (const std::string& pattern : patterns) {
      if (!is_set_name(pattern)) continue;
      for (std::string& name : members_of_set(pattern, context.scope)) {
        in_sets.insert(std::move(name));
      }
    }
    for (const auto name : names_to_list(filter, context.scope)) {
      if (!matches_any(name, patterns) && in_sets.count(std::string(name)) == 0) continue;
      const Symbol& symbol = *context.scope.resolve_for_metric(name);
      if (!passes_filter(symbol, filter, readers)) continue;
      const CounterBody& body = symbol;
      const ListedCounter fresh{body,
                                name,
                                symbol.kind,
                                symbol.description,
                                describe_body(symbol),
                                {},
                                meaning_of(symbol, context.units),
                                symbol.is_metric};
      ListedCounter& counter =
          distinct.try_emplace({name, fresh.summary, text_of(fresh.meaning)}, fresh).first->second;
      counter.architectures.push_back(architecture);
      counter.is_everywhere = counter.architectures.size() == architectures.size();
    }
  }
  ListedCounters counters;
  counters.reserve(distinct.size());
  for (auto& [key, counter] : distinct) counters.push_back(std::move(counter));
  return counters;
}

ListedCounters counters_meaning(const CounterFilter& filter, const Target& target) {
  const WordSearch search(join(filter.patterns, " "));
  std::multimap<WordSearch::Score, ListedCounter, std::greater<>> by_score;
  for (ListedCounter& counter : counters_named({}, filter, target)) {
    const auto score = search.score(counter.name, counter.meaning, counter.description);
    if (score) by_score.emplace(*score, std::move(counter));
  }
  ListedCounters counters;
  for (auto& [score, counter] : by_score) {
    // Those with fewer of the words count only if none has more.
    if (score.first == by_score.begin()->first.first) counters.push_back(std::move(counter));
  }
  return counters;
}

bool are_plain_words(const Patterns& patterns) {
  return !patterns.empty() && join(patterns).find_first_of("*?_@") == std::string::npos;
}

// Few names say "L2", so words that name a part of the GPU bring its counters, the common ones
// first.
void put_part_first(ListedCounters& named, const CounterFilter& filter, const Target& target) {
  const std::string words = " " + lower_case(join(filter.patterns, " ")) + " ";
  const auto is_of_part = [&](const ListedCounter& counter) {
    return contains(" " + join(split(lower_case(counter.meaning.part), " ,()"), " ") + " ", words);
  };
  ListedCounters counters;
  for (ListedCounter& counter : counters_named({}, filter, target)) {
    if (is_of_part(counter)) counters.push_back(std::move(counter));
  }
  std::stable_partition(counters.begin(), counters.end(),
                        [](const ListedCounter& one) { return one.meaning.is_common; });
  for (ListedCounter& counter : named) {
    if (!is_of_part(counter)) counters.push_back(std::move(counter));
  }
  named = std::move(counters);
}

}  // namespace

std::vector<RuleInfo> list_rules(const Patterns& patterns) {
  std::vector<RuleInfo> rules;
  for (const RuleInfo& rule : all_rules()) {
    if (matches_any(rule.id, patterns)) rules.push_back(rule);
  }
  return rules;
}

std::vector<ListedGpu> list_gpus(const Patterns& patterns, const Target& target) {
  std::vector<ListedGpu> gpus;
  for (const KnownGpu& known : known_gpus()) {
    if (!is_targeted(target, known.architecture) || !matches_any(known.name, patterns)) continue;
    ListedGpu& gpu =
        gpus.emplace_back(ListedGpu{known, *require_known_gpu(known.name).topology, {}});
    for (const auto& [mode, xccs] : partition_modes(known)) gpu.partition_modes.push_back(mode);
  }
  return gpus;
}

std::vector<ListedBlock> list_blocks(const CounterFilter& filter, const Settings& settings) {
  const Target& target = *settings.target;
  std::vector<ListedBlock> blocks;
  for (const std::string& architecture : candidate_architectures(target)) {
    const Hardware hardware = hardware_of(architecture, target.release);
    if (hardware.blocks.empty() && !target.architectures.empty()) {
      settings.log(LogLevel::Warn, "the blocks of " + truncated(architecture) + " are not known");
    }
    const Gpu gpu = gpus_for(target, architecture).front();
    for (const Block* block : hardware.blocks) {
      const bool is_named =
          filter.block.empty() || lower_case(filter.block) == lower_case(block->name);
      if (is_named && matches_any(block->name, filter.patterns)) {
        blocks.push_back({block, gpu, shape_of(*block, hardware, gpu)});
      }
    }
  }
  return blocks;
}

std::vector<ListedCounter> list_counters(const CounterFilter& filter, const Settings& settings) {
  const Target target = described(*settings.target);
  ListedCounters counters =
      filter.searches ? ListedCounters() : counters_named(filter.patterns, filter, target);
  if (!counters.empty() && are_plain_words(filter.patterns)) {
    put_part_first(counters, filter, target);
  }
  if (counters.empty() && (filter.searches || are_plain_words(filter.patterns))) {
    counters = counters_meaning(filter, target);
  }
  if (counters.empty()) {
    settings.log(LogLevel::Warn,
                 "no counter matches in the " + describe_table(target) +
                     (filter.block.empty() ? "" : "; 'list --blocks' names the blocks"));
  }
  return counters;
}

std::size_t count_others_by_meaning(const CounterFilter& filter,
                                    const std::vector<ListedCounter>& listed,
                                    const Target& target) {
  if (!are_plain_words(filter.patterns)) return 0;
  std::set<std::string_view> others;
  for (const ListedCounter& counter : counters_meaning(filter, described(target))) {
    others.insert(counter.name);
  }
  for (const ListedCounter& counter : listed) others.erase(counter.name);
  return others.size();
}

}  // namespace countercheck
