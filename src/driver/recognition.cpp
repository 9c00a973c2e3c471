#include "driver/recognition.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "lists/counter_list.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace countercheck {
namespace {

/// The words that stand before a colon, outside comment lines.
struct Keys {
  std::set<std::string_view> all;
  std::vector<std::string_view> unindented;
};

Keys keys_in(std::string_view text) {
  Keys keys;
  for (const auto line : split(text, "\r\n")) {
    if (starts_with(trim(line), "#")) continue;
    for (auto colon = line.find(':'); colon != line.npos; colon = line.find(':', colon + 1)) {
      std::size_t end = colon;
      while (end > 0 && contains("\"' ", line.substr(end - 1, 1))) --end;
      std::size_t begin = end;
      while (begin > 0 && (is_name_character(line[begin - 1]) || line[begin - 1] == '-')) --begin;
      const auto key = line.substr(begin, end - begin);
      keys.all.insert(key);
      if (begin <= 2 && !is_space(line[0])) keys.unindented.push_back(key);
    }
  }
  return keys;
}

// Other tools have these keys too: snapcraft has 'architectures', and a workflow may have a job
// called rocprofiler-sdk. So one of them alone is not enough, unless it is the root.
bool has_definitions(const Keys& keys, std::string_view text) {
  const auto has = [&](std::string_view key) { return keys.all.count(key) > 0; };
  if (has("counters-schema-version")) return true;
  const auto is_root = [&](std::string_view key) {
    return key == "rocprofiler-sdk" ||
           (has("counters") && !nearest(key, {"rocprofiler-sdk"}).empty());
  };
  if (std::any_of(keys.unindented.begin(), keys.unindented.end(), is_root)) return true;
  if (has("rocprofiler-sdk") && has("counters")) return true;
  return has("architectures") && contains(text, "gfx") &&
         (has("expression") || has("definitions") || (has("block") && has("event")));
}

// A workflow has 'jobs' too, and might have a 'pmc' in its matrix.
bool has_jobs(const Keys& keys) {
  const auto has = [&](std::string_view key) { return keys.all.count(key) > 0; };
  const auto is_pmc = [](std::string_view key) {
    return is_one_of(lower_case(key), {"pmc", "pmcs", "pmc_groups"});
  };
  if (has("runs-on") || has("steps")) return false;
  return std::any_of(keys.unindented.begin(), keys.unindented.end(), is_pmc) ||
         ((has("jobs") || has("job")) && std::any_of(keys.all.begin(), keys.all.end(), is_pmc));
}

}  // namespace

bool is_counter_file(std::string_view name, std::string_view text) {
  std::string narrow;
  if (contains(text, {"\0", 1})) {  // UTF-16 must fail the check, not escape it.
    std::copy_if(text.begin(), text.end(), std::back_inserter(narrow),
                 [](char c) { return c > 0 && c < 0x7f; });
    text = narrow;
  }
  if (starts_with(text, byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  if (ends_with(lower_case(name), ".txt")) {
    const auto lines = split(text, "\r\n");
    return std::any_of(lines.begin(), lines.end(), is_pmc_line);
  }
  const Keys keys = keys_in(text);
  return has_definitions(keys, text) || has_jobs(keys);
}

}  // namespace countercheck
