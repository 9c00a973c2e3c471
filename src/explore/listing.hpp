// What `list` shows. A pattern without wildcards matches any part of a name, in any case, and no
// pattern at all matches every name.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/rule.hpp"
#include "check/config/settings.hpp"
#include "check/definition_files.hpp"
#include "model/analysis/scope.hpp"
#include "model/catalog/blocks.hpp"
#include "model/catalog/gpu.hpp"
#include "model/catalog/meanings.hpp"
#include "model/catalog/shape.hpp"
#include "model/catalog/target.hpp"
#include "model/definitions/body.hpp"

namespace countercheck {

using Patterns = std::vector<std::string>;

std::vector<RuleInfo> list_rules(const Patterns& patterns);

struct ListedGpu {
  KnownGpu known;
  Topology topology;
  std::vector<std::string_view> partition_modes;
};
std::vector<ListedGpu> list_gpus(const Patterns& patterns, const Target& target);

enum class ListedKind : std::uint8_t { Hardware, Derived, Constant, Metric };

struct CounterFilter {
  Patterns patterns;
  std::string block;  ///< A derived counter belongs to every block that it reads.
  std::optional<ListedKind> kind;
  bool searches = false;  ///< The patterns are plain words, even if names hold them.
};

struct ListedBlock {
  const Block* block;
  Gpu gpu;
  std::optional<Shape> shape;
};
std::vector<ListedBlock> list_blocks(const CounterFilter& filter, const Settings& settings);

/// One body of a counter. Its texts belong to the target.
struct ListedCounter : CounterBody {
  std::string_view name;
  SymbolKind kind;
  std::string_view description;
  std::string summary;  ///< The body on one line.
  std::vector<std::string> architectures;
  Meaning meaning{};
  bool is_metric = false;
  bool is_everywhere = false;  ///< On every architecture that is listed.
};
/// By name. If the patterns are plain words that no name holds: by meaning, the best first.
std::vector<ListedCounter> list_counters(const CounterFilter& filter, const Settings& settings);

/// How many more counters the patterns would find as plain words.
std::size_t count_others_by_meaning(const CounterFilter& filter,
                                    const std::vector<ListedCounter>& listed, const Target& target);

}  // namespace countercheck
