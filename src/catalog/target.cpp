#include "catalog/target.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace countercheck {

bool is_targeted(const Target& target, std::string_view architecture) {
  const auto& names = target.architectures;
  return names.empty() || std::find(names.begin(), names.end(), architecture) != names.end();
}

// Of several GPUs with one architecture, the profiler takes the sizes of the last.
std::vector<Gpu> gpus_for(const Target& target, std::string_view architecture) {
  for (auto gpu = target.gpus.rbegin(); gpu != target.gpus.rend(); ++gpu) {
    if (gpu->architecture == architecture) return {*gpu};
  }
  return gpus_of(architecture);
}

std::string describe_table(const Target& target) {
  if (const Document* file = target.table.document()) {
    return "table " + printable(file->source.name) + " for " +
           describe_release(target.release.name);
  }
  return "built-in table of " + describe_release(target.release.rules->table);
}

std::vector<std::string> existing_architectures(const Target& target) {
  std::vector<std::string> names = target.table.architectures();
  for (std::string& name : Table(latest_release()).architectures())
    names.push_back(std::move(name));
  sort_architectures(names);
  return names;
}

}  // namespace countercheck
