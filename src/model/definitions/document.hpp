#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.hpp"
#include "base/diagnostics/span.hpp"
#include "base/source.hpp"
#include "base/yaml/yaml.hpp"
#include "model/definitions/body.hpp"
#include "model/input/input.hpp"

namespace countercheck {

enum class DefinitionFormat : std::uint8_t {
  Sdk,        ///< 'rocprofiler-sdk' and a list of counters: ROCm 7.0 and later.
  NameKeyed,  ///< Counter names as top-level keys: ROCm 6.3 and 6.4.
  Xml,        ///< rocprof's metrics.xml, and ROCm 6.2.
};

/// A piece of text from the file. It is absent if it has no node.
struct Field {
  std::string_view value;
  Span span;
  const YamlNode* node = nullptr;
  explicit operator bool() const { return node != nullptr; }
};

/// A formula, or a block and event, for some architectures.
struct Definition {
  const YamlNode* node = nullptr;
  std::vector<Field> architectures;
  Field expression;
  Field block;
  Field event;
  std::uint64_t event_number = 0;
  Field description;    ///< The counter's, unless the format lets a definition have its own.
  bool broken = false;  ///< A finding says why it has no usable meaning.
};

inline CounterBody body_of(const Definition& definition) {
  return {definition.block.value, definition.event_number, definition.expression.value};
}

struct Counter {
  const YamlNode* node = nullptr;
  Field name;
  std::vector<Definition> definitions;
  /// A finding hides which architectures it is for, so its users get the benefit of the doubt.
  bool incomplete = false;
  Field unit{};  ///< Only of a metric.
};

/// Appends those of all its definitions, in the file's order.
void append_architectures(const Counter& counter, std::vector<std::string>& architectures);

/// A definition file as read, in any format. Everything in it points into its own text and tree.
struct Document {
  Source source;
  YamlDocument yaml;
  DefinitionFormat format = DefinitionFormat::Sdk;
  std::vector<Counter> counters;
  std::set<std::string_view> architectures;  ///< Of the counters.
  /// What countercheck computes from results. The profiler knows none of them.
  std::vector<Counter> metrics;
  Span metrics_section;
  std::deque<std::string> joined_formulas;  ///< Those of metrics that take several lines.
  Diagnostics diagnostics;                  ///< Faults of YAML and of structure.
};

using DocumentPtr = std::shared_ptr<const Document>;

std::vector<const Document*> pointers_to(const std::vector<DocumentPtr>& documents);

/// For an input that is no list.
DocumentPtr read_document(Input input);

/// Takes any text for definitions, as -E does.
DocumentPtr read_document(std::string name, std::string text);

/// rocprofv3 splits the names that it is asked for at each of these
/// (rocprofiler-sdk-tool/config.cpp: handle_special_chars).
inline constexpr std::string_view request_separators = " \t\r\n\v\f!@$%&(),*+-./;<>?{}^`~|#";

/// rocprofv3 hands the text of -E on in one environment variable, which Linux limits
/// (rocprofv3.py: run).
inline constexpr std::size_t max_extra_file_bytes = 131'039;

/// The counters, and then the metrics.
std::vector<const Counter*> counters_and_metrics(const Document& document);

}  // namespace countercheck
