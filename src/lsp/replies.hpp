#pragma once

#include <cstdint>
#include <string>

#include "definitions/document.hpp"
#include "diagnostics/span.hpp"
#include "driver/check.hpp"
#include "report/json_writer.hpp"
#include "report/report.hpp"

// Each writes the protocol's value for one kind of answer about the file at `uri`.

namespace countercheck::cli {

void write_capabilities(JsonWriter& json);
void write_diagnostics(JsonWriter& json, const std::string& uri, const FileReport& file);
void write_code_actions(JsonWriter& json, const std::string& uri, const FileReport& file,
                        Span range);
void write_completions(JsonWriter& json, const Checked& checked, std::uint32_t offset);
void write_hover(JsonWriter& json, const Checked& checked, std::uint32_t offset);
void write_definitions(JsonWriter& json, const std::string& uri, const Checked& checked,
                       std::uint32_t offset);
void write_outline(JsonWriter& json, const Document& document);

}  // namespace countercheck::cli
