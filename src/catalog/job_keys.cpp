#include "catalog/job_keys.hpp"

#include <algorithm>

#include "catalog/data_fields.hpp"
#include "support/text.hpp"

namespace countercheck {

namespace {

struct JobKey {
  std::string_view name;
  bool collects;
};

constexpr JobKey row(std::string_view name, std::string_view collects) {
  return {name, choice_field<bool>(collects, "no yes")};
}

constexpr JobKey keys[] = {
#include "job_keys.inc"
};

}  // namespace

std::vector<std::string_view> job_keys() {
  std::vector<std::string_view> names;
  for (const JobKey& key : keys) {
    if (!has_wildcard(key.name)) names.push_back(key.name);
  }
  return names;
}

bool is_job_key(std::string_view key) {
  return std::any_of(std::begin(keys), std::end(keys),
                     [&](const JobKey& known) { return known.name == key; });
}

bool is_collecting_key(std::string_view key) {
  return std::any_of(std::begin(keys), std::end(keys), [&](const JobKey& known) {
    return known.collects &&
           (has_wildcard(known.name) ? matches_pattern(key, known.name) : key == known.name);
  });
}

}  // namespace countercheck
