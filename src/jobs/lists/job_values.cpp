#include "jobs/lists/job_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "jobs/lists/python_values.hpp"
#include "model/catalog/job_keys.hpp"

namespace countercheck {
namespace {

bool is_python_text(const YamlNode* node) {
  return node->kind == YamlKind::Scalar && !python_literal(*node);
}

// Like "[1, 2]" or "true". Lists below the first level are left as they are written.
std::string flow_text(const YamlNode& value, const Input& input) {
  const auto item_text = [&](const YamlNode& item) {
    return item.kind == YamlKind::Scalar ? item.value
                                         : std::string(slice(input.source.text, item.span));
  };
  if (value.kind != YamlKind::Sequence) return python_literal(value).value_or(item_text(value));
  std::vector<std::string> items;
  items.reserve(value.children.size());
  for (const YamlNode* item : value.children) items.push_back(item_text(*item));
  return "[" + join(items) + "]";
}

void report_no_text(const YamlEntry& entry, const JobKey& key, const Input& input,
                    Diagnostics& diagnostics) {
  const YamlNode& value = *entry.value;
  const bool takes_text = key.value == JobValue::TextOrList;
  Diagnostic& diagnostic = add(diagnostics, Rule::WrongType,
                               value.style == YamlStyle::Flow ? value.site : head_of(value),
                               fmt::format("{} must be {}a list of texts: {}", quote(key.name),
                                           takes_text ? "text, or " : "", crashes),
                               "put each value in quotes");
  const std::string meant = flow_text(value, input);
  if (!takes_text || value.kind == YamlKind::Map ||
      meant.find_first_of("\"\\\n#") != std::string::npos) {
    return;
  }
  const std::string quoted = "\"" + meant + "\"";
  diagnostic.help = "write " + truncated(quoted);
  const bool is_one_piece = (value.kind == YamlKind::Scalar || value.style == YamlStyle::Flow) &&
                            !value.shared && !contains(slice(input.source.text, value.span), "#");
  if (is_one_piece) diagnostic.fix = safe_fix("Put it in quotes", value.span, quoted);
}

// rocprofv3.py: get_args.
void report_clash_with_default(const YamlEntry& entry, const JobKey& key,
                               Diagnostics& diagnostics) {
  std::string option(key.name);
  std::replace(option.begin(), option.end(), '_', '-');
  add(diagnostics, Rule::InvalidJob, entry.key->site,
      fmt::format("in a job, {} conflicts with the default of its own option: {}", quote(key.name),
                  crashes),
      fmt::format("remove it, and pass --{} to rocprofv3", option));
}

}  // namespace

bool check_job_value(const YamlEntry& entry, const Input& input, Diagnostics& diagnostics) {
  const JobKey* key = find_job_key(entry.key->value);
  const YamlNode& value = *entry.value;
  if (key == nullptr) return true;
  if (!key->default_value.empty() && flow_text(value, input) != key->default_value) {
    report_clash_with_default(entry, *key, diagnostics);
    return false;
  }
  if (key->value == JobValue::Text) {
    return expect_kind(value, YamlKind::Scalar, quote(key->name),
                       key->name == "extra_counters"
                           ? crashes
                           : "rocprofv3 takes the brackets and quotes for part of it",
                       diagnostics);
  }
  if (key->value == JobValue::List && value.kind == YamlKind::Scalar && is_true_in_python(value)) {
    report_text_for_list(value, quote(key->name), TextMeans::OneList, input, diagnostics);
    // A plan mends this only in a job's counters and its format.
    if (key->name != "output_format") diagnostics.back().concern = Concern::Any;
    return false;
  }
  const bool takes_texts = key->value == JobValue::List || key->value == JobValue::TextOrList;
  const bool has_texts =
      value.kind == YamlKind::Sequence
          ? std::all_of(value.children.begin(), value.children.end(), is_python_text)
          : is_python_text(&value);
  if (!takes_texts || has_texts || !is_true_in_python(value)) return true;
  report_no_text(entry, *key, input, diagnostics);
  return false;
}

void report_text_for_list(const YamlNode& text, const std::string& what, TextMeans meaning,
                          const Input& input, Diagnostics& diagnostics) {
  std::vector<std::string> items;
  for (const auto word : split(text.value, " \t\r\n,;")) {
    items.push_back(is_json(input) ? "\"" + std::string(word) + "\"" : yaml_flow_text(word));
  }
  const std::string list = "[" + join(items) + "]";
  Diagnostic& diagnostic = add(diagnostics, Rule::WrongType, text.site,
                               what + " must be a list: rocprofv3 splits text into single letters",
                               "write " + truncated(list));
  if (!text.shared && text.value.find_first_of("\"\\#") == std::string::npos) {
    diagnostic.fix = safe_fix("Make it a list", text.site, list);
    diagnostic.fix->safe = meaning == TextMeans::OneList;
    if (diagnostic.fix->safe) diagnostic.concern = Concern::ListFile;
  }
}

}  // namespace countercheck
