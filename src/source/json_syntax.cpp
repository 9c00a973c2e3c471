#include "source/json_syntax.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace countercheck {

bool is_strict_json(const Source& source, Diagnostics& diagnostics) {
  if (const std::uint32_t mark = source.line_starts.front(); mark > 0) {
    add(diagnostics, Rule::JsonSyntax, {0, mark},
        "rocprofv3 refuses JSON that starts with a byte-order mark",
        "save the file as UTF-8 without one")
        .fix = safe_fix("Remove the byte-order mark", {0, mark}, "");
    return true;
  }
  try {
    const auto keep_nothing = [](int /*depth*/, auto /*event*/, auto& /*value*/) { return false; };
    [[maybe_unused]] const auto nothing = nlohmann::json::parse(source.text, keep_nothing);
    return true;
  } catch (const nlohmann::json::parse_error& error) {
    const std::string_view text = error.what();
    const std::size_t end = std::min(error.byte, source.text.size());
    add(diagnostics, Rule::JsonSyntax, make_span(end > 0 ? end - 1 : 0, end),
        "malformed JSON: " + truncated(text.substr(text.find(": ") + 2), 200),
        "JSON has no comments and no trailing commas");
  } catch (const nlohmann::json::exception& error) {
    add(diagnostics, Rule::JsonSyntax, {}, "malformed JSON: " + truncated(error.what(), 200));
  }
  return false;
}

}  // namespace countercheck
