#include "model/catalog/job_keys.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"

namespace countercheck {

namespace {

using Text = std::string_view;

constexpr JobKey job_keys_row(Text name, Text short_option, Text collects, Text value,
                              Text default_value, Text choices) {
  return {name,
          short_option[0],
          choice_field<bool>(collects, "no yes"),
          choice_field<JobValue>(value, "any switch text list text-or-list"),
          optional_field(default_value),
          optional_field(choices)};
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

const JobKey* find_job_key(std::string_view name) {
  for (const JobKey& key : keys) {
    if (key.name == name) return &key;
  }
  return nullptr;
}

const JobKey* find_short_option(char letter) {
  for (const JobKey& key : keys) {
    if (key.short_option == letter && letter != '-') return &key;
  }
  return nullptr;
}

bool is_job_key(std::string_view key) { return find_job_key(key) != nullptr; }

bool is_collecting_key(std::string_view key) {
  return std::any_of(std::begin(keys), std::end(keys), [&](const JobKey& known) {
    return known.collects &&
           (has_wildcard(known.name) ? matches_pattern(key, known.name) : key == known.name);
  });
}

}  // namespace countercheck
