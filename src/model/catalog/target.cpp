#include "model/catalog/target.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "model/catalog/architecture.hpp"
#include "model/catalog/constants.hpp"
#include "model/catalog/standard_metrics.hpp"

namespace countercheck {

namespace {

std::vector<std::string> without_families(std::vector<std::string> names) {
  names.erase(std::remove_if(names.begin(), names.end(), is_family), names.end());
  sort_architectures(names);
  return names;
}

}  // namespace

bool is_targeted(const Target& target, std::string_view architecture) {
  const auto& names = target.architectures;
  return names.empty() || std::find(names.begin(), names.end(), architecture) != names.end();
}

// Of several GPUs with one architecture, the profiler takes the sizes of the last
// (counters/dimensions.cpp: getBlockDimensions).
std::vector<Gpu> gpus_for(const Target& target, std::string_view architecture) {
  for (auto gpu = target.gpus.rbegin(); gpu != target.gpus.rend(); ++gpu) {
    if (gpu->architecture == architecture) return {*gpu};
  }
  return gpus_of(architecture);
}

std::string describe_table(const Target& target) {
  if (const TableFile* file = target.table.file()) {
    return "table " + printable(file->path);
  }
  return "built-in table of " + describe_release(version_name(target.release.table));
}

std::string describe_table_and_rules(const Target& target) {
  const std::string table = describe_table(target);
  const std::string release = describe_release(target.release.name);
  if (target.release.is_assumed) {
    return fmt::format("{}, with the rules of {} as no --rocm is given", table, release);
  }
  if (target.table.file() != nullptr) return fmt::format("{} for {}", table, release);
  const bool is_own = target.release.name == "latest" ||
                      version_number(target.release.name) == target.release.table;
  return is_own ? table : fmt::format("{}, for {}", table, release);
}

std::vector<std::string> existing_architectures(const Target& target) {
  std::vector<std::string> names = target.table.architectures();
  for (std::string& name : Table(latest_release()).architectures()) {
    names.push_back(std::move(name));
  }
  sort_architectures(names);
  return names;
}

std::vector<std::string> architectures_with(const Target& target, std::string_view name) {
  if (find_constant(name) != nullptr) return architectures_with_counters(target);
  std::vector<std::string> names = target.table.architectures_of(name);
  for (const DocumentPtr& extra : target.extras) {
    for (const Counter* counter : counters_and_metrics(*extra)) {
      if (counter->name.value == name) append_architectures(*counter, names);
    }
  }
  if (const Counter* metric = find_standard_metric(name)) append_architectures(*metric, names);
  if (is_dispatch_value(name)) return architectures_with_counters(target);
  return without_families(std::move(names));
}

std::vector<std::string> architectures_with_counters(const Target& target) {
  std::vector<std::string> names = target.table.architectures();
  for (const DocumentPtr& extra : target.extras) {
    names.insert(names.end(), extra->architectures.begin(), extra->architectures.end());
  }
  return without_families(std::move(names));
}

std::vector<std::string> candidate_architectures(const Target& target) {
  return target.architectures.empty() ? architectures_with_counters(target) : target.architectures;
}

std::vector<std::string> usual_first(std::vector<std::string> architectures) {
  std::stable_partition(architectures.begin(), architectures.end(),
                        [](const std::string& name) { return name == usual_architecture; });
  return architectures;
}
void require_architecture(const Target& target) {
  if (!target.architectures.empty()) return;
  throw Error(
      "this needs a target: name a GPU or an architecture, as in '--gpu MI300X' or '--arch "
      "gfx942'");
}

const std::string& only_architecture(const Target& target) {
  require_architecture(target);
  if (target.architectures.size() == 1) return target.architectures.front();
  throw Error(fmt::format("this needs one architecture: choose among {} with --arch",
                          in_prose(target.architectures)));
}

}  // namespace countercheck
