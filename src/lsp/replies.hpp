// Each gives the protocol's value for one kind of answer about the file at `uri`.
#pragma once

#include <cstdint>
#include <string>

#include "base/diagnostics/file_report.hpp"
#include "base/diagnostics/span.hpp"
#include "base/json.hpp"
#include "lsp/features.hpp"

namespace countercheck {

Json capabilities_reply();
Json diagnostics_reply(const std::string& uri, const FileReport& file);
Json code_actions_reply(const std::string& uri, const FileReport& file, Span range);
Json completions_reply(const Checked& checked, std::uint32_t offset);
Json hover_reply(const Checked& checked, std::uint32_t offset);
Json definitions_reply(const std::string& uri, const Checked& checked, std::uint32_t offset);
Json outline_reply(const Checked& checked);

}  // namespace countercheck
