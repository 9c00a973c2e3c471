#pragma once

#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "definitions/document.hpp"

namespace countercheck {

/// Says, for one extra file after another, which of those before it it must be checked with.
class EarlierFiles {
 public:
  /// While there are few, all of them, so that any of their names can be suggested. Then only those
  /// that define a name which the file defines or needs, or a thousand files would cost a million
  /// loads.
  std::vector<DocumentPtr> needed_by(const Document& document) const;
  void add(DocumentPtr document);

 private:
  std::vector<DocumentPtr> documents_;
  std::unordered_map<std::string_view, std::vector<std::pair<std::size_t, const Counter*>>>
      by_name_;
};

}  // namespace countercheck
