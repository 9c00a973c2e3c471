#pragma once

#include "report/json_writer.hpp"
#include "report/report.hpp"

namespace countercheck {

/// Opens the object that every command prints, with its version, target, diagnostics and summary.
/// The caller adds its own keys and ends it. schemas/report.schema.json describes it.
JsonWriter begin_json(const Report& report);

std::string render_json(const Report& report);

}  // namespace countercheck
