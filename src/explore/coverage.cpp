#include "explore/coverage.hpp"

#include <algorithm>
#include <map>

#include "model/catalog/architecture.hpp"

namespace countercheck {

Coverage list_coverage(const CounterFilter& filter, const Settings& settings) {
  const Target& target = *settings.target;
  std::map<std::string_view, std::vector<std::string>> by_name;
  for (const ListedCounter& counter : list_counters(filter, settings)) {
    std::vector<std::string>& having = by_name[counter.name];
    having.insert(having.end(), counter.architectures.begin(), counter.architectures.end());
  }
  const std::vector<std::string> all = candidate_architectures(target);
  Coverage coverage;
  for (auto& [name, having] : by_name) {
    sort_architectures(having);
    CounterCoverage& counter =
        coverage.emplace_back(CounterCoverage{std::string(name), having, {}, {}});
    for (const std::string& architecture : all) {
      // A name in doubt is not listed, but neither is it known to be missing.
      if (std::count(having.begin(), having.end(), architecture) > 0 ||
          target.table.find(name, architecture) != nullptr) {
        continue;
      }
      for (const std::string& other : having) {
        if (!are_siblings(architecture, other)) continue;
        counter.gaps.push_back(architecture);
        counter.siblings.push_back(other);
      }
    }
    sort_architectures(counter.gaps);
    sort_architectures(counter.siblings);
  }
  return coverage;
}

}  // namespace countercheck
