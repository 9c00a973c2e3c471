// The keys of a job in a list for rocprofv3 -i, from data/job_keys.tsv.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace countercheck {

/// What a key takes. The launcher checks none of this in a job.
enum class JobValue : std::uint8_t { Any, Switch, Text, List, TextOrList };

struct JobKey {
  std::string_view name;
  char short_option;  ///< '-' for none.
  bool collects;
  JobValue value;
  /// If the option has one, a job with any other value clashes with it. Else empty.
  std::string_view default_value;
  /// The words that the option takes, or "NUMBER". Empty for any.
  std::string_view choices;
};

/// Null if there is none.
const JobKey* find_job_key(std::string_view name);
const JobKey* find_short_option(char letter);

std::vector<std::string_view> job_keys();
bool is_job_key(std::string_view key);

/// Whether a job with this key collects something without counters. Also for keys of later
/// releases.
bool is_collecting_key(std::string_view key);

}  // namespace countercheck
