#pragma once

#include <string>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/span.hpp"
#include "base/source.hpp"

namespace countercheck {

/// A <metric> of rocprof's XML.
struct XmlMetric {
  Span span;  ///< Of its name.
  std::string name;
  std::string block;
  std::string event;
  std::string expression;
  std::string description;
};

/// An element with metrics, or else an `#include "name"` line.
struct XmlSection {
  Span span;
  bool is_include = false;
  std::string name;
  std::string base;
  std::vector<XmlMetric> metrics;
};

/// Reads rocprof's dialect, which no XML library takes: it has several roots, unquoted values and
/// '#' lines (rocprofiler, src/xml/xml.h: Xml::Process).
std::vector<XmlSection> parse_xml(const Source& source, Diagnostics& diagnostics);

}  // namespace countercheck
