#include "base/format.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "check/rules/families.hpp"
#include "model/catalog/behaviour.hpp"

namespace countercheck {
namespace {

// ROCm 6.4 pastes the file's text onto the end of its table before it parses the two as one
// (counters/metrics.cpp: loadYAML).
void check_pasted_text(const Document& document, const std::string& release,
                       Diagnostics& diagnostics) {
  const Source& source = document.source;
  const Span first_key = head_of(*document.yaml.root);
  const auto lost = [&](Span span, std::string_view cause, std::string help) {
    add(diagnostics, Rule::WrongFormat, span,
        fmt::format("{} pastes this file onto its table, where {} silently loses counters", release,
                    cause),
        std::move(help));
  };
  if (starts_with(source.text, byte_order_mark)) {
    lost(first_key, "a byte-order mark", "save the file as UTF-8 without one");
  }
  const Position start = position_of(source, first_key.begin);
  if (start.column > 1) lost(first_key, "indentation", "start each counter's name in column 1");
  for (std::uint32_t line = 1; line < start.line; ++line) {
    const Span span = line_span(source, line);
    if (starts_with(slice(source.text, span), "---")) lost(span, "a leading '---'", "remove it");
  }
}

void report_xml(const Document& document, Diagnostics& diagnostics) {
  constexpr std::string_view tag = "metric";
  const std::size_t start = find_xml_tag(document.source.text, tag);
  if (!document.diagnostics.empty()) {
    diagnostics = document.diagnostics;
  } else if (start == std::string_view::npos) {
    add(diagnostics, Rule::WrongFormat, {}, "this is XML: rocprofv3 aborts on it",
        "write the definitions in YAML");
  } else {
    add(diagnostics, Rule::WrongFormat, make_span(start, start + 1 + tag.size()),
        "this is the XML of the older rocprof: rocprofv3 aborts on it",
        "'countercheck convert' turns it into YAML");
  }
}

void check_size(const Document& document, Diagnostics& diagnostics) {
  const std::string& text = document.source.text;
  std::size_t size = text.size();
  // rocprofv3 reads CRLF as one character.
  for (auto at = text.find("\r\n"); at != std::string::npos; at = text.find("\r\n", at + 1)) --size;
  if (size <= max_extra_file_bytes) return;
  add(diagnostics, Rule::FileTooLarge, {},
      fmt::format("the file has {} bytes, but -E takes {} at most: rocprofv3 fails with 'Argument "
                  "list too long'",
                  size, max_extra_file_bytes),
      "keep only the counters of one run, or shorten the descriptions");
}

}  // namespace

bool check_file_format(const Document& document, const Check& check, Diagnostics& diagnostics) {
  const Target& target = check.target;
  const Purpose purpose = check.purpose;
  const bool standalone = check.standalone;
  if (document.format == DefinitionFormat::Xml) {
    report_xml(document, diagnostics);
    return false;
  }
  if (document.counters.empty() || !applies(Concern::Collection, purpose)) return true;

  const std::string release = describe_release(target.release.name);
  const Span head = head_of(*document.yaml.root);
  if (!standalone && !has(target.release, Behaviour::ExtraFile)) {
    add(diagnostics, Rule::WrongFormat, head,
        fmt::format("the rocprofv3 of {} has no -E, so it takes no extra counters", release),
        "use ROCm 6.4 or later; for a whole table, pass --standalone");
    return false;
  }
  if (!applies(Concern::DefinitionFile, purpose)) return true;
  // A whole table is for the release that it came with, unless the user says otherwise.
  if (document.format != format_of(target.release) && (!standalone || target.release.is_stated)) {
    const bool older = document.format == DefinitionFormat::NameKeyed;
    add(diagnostics, Rule::WrongFormat, head,
        fmt::format("the file has the format of ROCm {}: {} silently ignores all of it",
                    older ? "6.4" : "7.0 and later", release),
        older ? "'countercheck convert' rewrites it; for ROCm 6.4, check with --rocm 6.4"
              : "'countercheck convert --to 6.4' rewrites it");
    return false;
  }
  if (document.format == DefinitionFormat::NameKeyed && !standalone) {
    check_pasted_text(document, release, diagnostics);
  }
  if (!standalone) check_size(document, diagnostics);
  return true;
}

}  // namespace countercheck
