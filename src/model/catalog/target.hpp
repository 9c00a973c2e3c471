#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/catalog/gpu.hpp"
#include "model/catalog/release.hpp"
#include "model/catalog/table.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// What an input is judged against. It never changes once made, so threads may share it.
struct Target {
  Release release = latest_release();

  Table table{release};
  std::vector<std::string> architectures;   ///< Empty: every architecture that the input lists.
  std::vector<Gpu> gpus;                    ///< Empty: the known GPUs of each architecture.
  std::optional<std::size_t> device_count;  ///< How many GPUs the machine has, if known.
  bool standalone = false;                  ///< The checked file replaces the table.
  std::vector<DocumentPtr> extras;          ///< Definitions loaded after the table.
  /// The profiler's ROCPROFILER_METRICS_PATH, if that is known to be set.
  std::optional<std::string> metrics_path;
  std::vector<Gpu> machine;  ///< The GPUs that will run it, where those are at hand.
};

using Targets = std::vector<std::shared_ptr<const Target>>;

/// For what shows the descriptions of a table's file.
inline Target described(Target target) {
  target.table = target.table.described();
  return target;
}

bool is_targeted(const Target& target, std::string_view architecture);

/// The GPUs to judge an architecture on: never none.
std::vector<Gpu> gpus_for(const Target& target, std::string_view architecture);

/// "built-in table of ROCm 7.0", or the table's path.
std::string describe_table(const Target& target);

/// The same with the rules that go with it, and why, where the table does not tell.
std::string describe_table_and_rules(const Target& target);

/// Every architecture that the target's table or any built-in one has.
std::vector<std::string> existing_architectures(const Target& target);

/// The architectures, families aside, on which the table or the extra files define `name`.
std::vector<std::string> architectures_with(const Target& target, std::string_view name);

/// Every architecture, families aside, for which the table or the extra files have counters.
std::vector<std::string> architectures_with_counters(const Target& target);

/// The target's architectures; if it names none, all that have counters.
std::vector<std::string> candidate_architectures(const Target& target);

/// With `usual_architecture` in front, for where one of several must word an answer.
std::vector<std::string> usual_first(std::vector<std::string> architectures);

/// Throws Error if the target has none.
void require_architecture(const Target& target);

/// Throws Error unless the target has exactly one architecture.
const std::string& only_architecture(const Target& target);

inline constexpr const char* advice_on_newer_tables =
    "if it is newer than the tables here, pass your ROCm's own with --table";

}  // namespace countercheck
