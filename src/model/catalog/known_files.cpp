#include "model/catalog/known_files.hpp"

#include <cstring>

#include "base/format.hpp"
#include "model/catalog/data_fields.hpp"

namespace countercheck {
namespace {

constexpr KnownFile table_files_row(std::string_view table, std::string_view format,
                                    std::string_view fingerprint) {
  return {version_field(table),
          choice_field<bool>(format, "sdk name-keyed") ? DefinitionFormat::NameKeyed
                                                       : DefinitionFormat::Sdk,
          fingerprint};
}

constexpr KnownFile known_files[] = {
#include "table_files.inc"
};

}  // namespace

std::string fingerprint_of(std::string_view text) {
  std::uint64_t hash = 0;
  const auto mix = [&](std::uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32U;
  };
  std::size_t at = 0;
  for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
    std::memcpy(&word, text.data() + at, sizeof word);
    mix(word);
  }
  for (const char c : text.substr(at)) mix(static_cast<unsigned char>(c));
  return fmt::format("{}:{:016x}", text.size(), hash);
}

const KnownFile* find_known_file(std::string_view text) {
  const std::string fingerprint = fingerprint_of(text);
  for (const KnownFile& known : known_files) {
    if (known.fingerprint == fingerprint) return &known;
  }
  return nullptr;
}

}  // namespace countercheck
