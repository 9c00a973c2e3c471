#include "model/catalog/request_sizes.hpp"

#include "base/patterns.hpp"
#include "base/text.hpp"
#include "model/catalog/data_fields.hpp"

namespace countercheck {
namespace {

constexpr RequestKind request_sizes_row(std::string_view names, std::string_view architectures,
                                        std::string_view requests, std::string_view sizes,
                                        std::string_view holds, std::string_view metric) {
  return {names,
          architectures,
          requests,
          sizes,
          choice_field<SizeHolds>(holds, "each mostly at-most"),
          optional_field(metric)};
}

constexpr RequestKind request_kinds[] = {
#include "request_sizes.inc"
};

}  // namespace

const RequestKind* find_request_kind(std::string_view counter, std::string_view architecture) {
  for (const RequestKind& kind : request_kinds) {
    if (fits_any(counter, kind.names) && fits_any(architecture, kind.architectures)) return &kind;
  }
  return nullptr;
}

std::vector<RequestSize> sizes_of(const RequestKind& kind) {
  std::vector<RequestSize> sizes;
  for (const auto word : split(kind.sizes)) {
    sizes.push_back({number_field(word.substr(0, word.find('?'))), ends_with(word, "?")});
  }
  return sizes;
}

std::vector<RequestSize> all_sizes_of(const RequestKind& kind, std::string_view architecture) {
  for (const RequestKind& first : request_kinds) {
    if (first.requests == kind.requests && fits_any(architecture, first.architectures)) {
      return sizes_of(first);
    }
  }
  return sizes_of(kind);
}

std::string describe_sizes(const RequestKind& kind) {
  constexpr const char* leads[] = {"", "mostly ", "up to "};
  std::string text = leads[static_cast<std::size_t>(kind.holds)];
  const std::vector<RequestSize> sizes = sizes_of(kind);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (i > 0) text += i + 1 == sizes.size() ? " or " : ", ";
    text += std::to_string(sizes[i].bytes);
  }
  return text + " bytes";
}

}  // namespace countercheck
