#include "jobs/lists/request.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

RequestedName parse_requested_name(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  RequestedName name{text, text.substr(0, colon), text.substr(colon), std::nullopt};
  if (starts_with(name.qualifier, device_qualifier)) {
    name.device = parse_decimal(name.qualifier.substr(device_qualifier.size()));
  }
  return name;
}

// rocprofiler-sdk-tool/config.cpp: parse_counters.
std::vector<Request> parse_requests(std::string_view text, std::optional<std::uint32_t> offset,
                                    Span whole) {
  std::vector<Request> requests;
  for (const auto word : split(text, " \t\r\n\v\f,;\\")) {
    Request request{word, whole, {}};
    for (const auto name : split(word, request_separators)) {
      request.names.push_back(parse_requested_name(name));
    }
    if (request.names.empty()) continue;
    if (offset) {
      const std::size_t begin = *offset + static_cast<std::size_t>(word.data() - text.data());
      request.span = make_span(begin, begin + word.size());
    }
    requests.push_back(std::move(request));
  }
  return requests;
}

}  // namespace countercheck
