// The keys of a job in a list for rocprofv3 -i, from data/job_keys.tsv.
#pragma once

#include <string_view>
#include <vector>

namespace countercheck {

std::vector<std::string_view> job_keys();
bool is_job_key(std::string_view key);

/// Whether a job with this key collects something without counters. Also for keys of later
/// releases.
bool is_collecting_key(std::string_view key);

}  // namespace countercheck
