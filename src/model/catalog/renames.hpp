#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace countercheck {

/// What an architecture has in place of a name of another.
struct Replacement {
  std::string name;
  std::string_view difference;  ///< Empty if the two count the same.
};

/// By the rules of data/renames.tsv. A "_sum" or its like at the end stays.
std::optional<Replacement> find_replacement(std::string_view name, std::string_view architecture,
                                            const std::function<bool(std::string_view)>& exists);

/// "TCC_HIT" and "sum" from "TCC_HIT_sum". The second is empty if the name has no such ending.
std::pair<std::string_view, std::string_view> split_reduction(std::string_view name);

}  // namespace countercheck
