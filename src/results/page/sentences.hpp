#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/json.hpp"

namespace countercheck {

/// The sentences of a page, each once, since thousands of kernels share a few of them.
class Sentences {
 public:
  std::size_t place_of(const std::string& sentence) {
    const auto [entry, is_new] = places_.try_emplace(sentence, all_.size());
    if (is_new) all_.push_back(sentence);
    return entry->second;
  }

  Json places_of(const std::vector<std::string>& sentences) {
    Json places = Json::array();
    for (const std::string& sentence : sentences) places.push_back(place_of(sentence));
    return places;
  }

  const std::vector<std::string>& all() const { return all_; }

 private:
  std::map<std::string, std::size_t> places_;
  std::vector<std::string> all_;
};

}  // namespace countercheck
