#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/release.hpp"
#include "definitions/document.hpp"
#include "diagnostics/diagnostic.hpp"
#include "diagnostics/span.hpp"
#include "lists/request.hpp"
#include "source/yaml_keys.hpp"

namespace countercheck {

/// Counters that are collected together.
struct Group {
  Span span;
  std::vector<Request> requests;
};

/// One run of the application.
struct Job {
  std::vector<Group> groups;
  bool multiplexed = false;  ///< Its groups are 'pmc_groups'.
  Field extra_counters;
  std::vector<YamlEntry> options;  ///< Every key but 'pmc' and 'pmc_groups'.
};

/// An input for `rocprofv3 -i`. A slip whose meaning is plain is reported, and read as it was
/// meant.
struct CounterList {
  DocumentPtr document;  ///< Holds the text and its tree.
  std::vector<Job> jobs;
  Diagnostics diagnostics;
};

/// Whether a line is like "pmc: …", with any case and spacing.
bool is_pmc_line(std::string_view line);

/// Whether a file is a list in the text format, by its name or else by its lines.
bool is_text_list(std::string_view name, std::string_view text);
CounterList read_text_list(std::string name, std::string text, const Release& release);

/// Whether a YAML or JSON document is a list and not definitions.
bool is_job_list(const Document& document);
CounterList read_job_list(DocumentPtr document, const Release& release);

/// One group of names from the command line or a caller.
CounterList list_of_names(const std::vector<std::string>& names);

/// Adds the words of `text`, which starts at `offset` in the source, or else all lies in `whole`.
void add_requests(Group& group, std::string_view text, std::optional<std::uint32_t> offset,
                  Span whole);

/// Reports a file name whose ending is none of `endings`, by which rocprofv3 tells the format.
void check_ending(CounterList& list, std::string_view endings);

}  // namespace countercheck
