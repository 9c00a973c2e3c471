#pragma once

#include <memory>
#include <string>
#include <vector>

#include "catalog/release.hpp"
#include "definitions/document.hpp"
#include "diagnostics/diagnostic.hpp"
#include "diagnostics/span.hpp"
#include "input/input.hpp"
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
  DocumentPtr definitions;         ///< That file; null if there is none, or it cannot be read.
  std::vector<YamlEntry> options;  ///< Every key but 'pmc' and 'pmc_groups', even if empty.
};

/// An input for `rocprofv3 -i`. A slip whose meaning is plain is reported, and read as it was
/// meant.
struct CounterList {
  std::shared_ptr<const Input> input;  ///< Holds the text and its tree.
  std::vector<Job> jobs;
  Diagnostics diagnostics;
};

/// Also reads each job's 'extra_counters': from the working folder as rocprofv3 does, or else from
/// the list's.
CounterList read_counter_list(Input input, const Release& release);

/// One group of names from the command line or a caller, where patterns are allowed.
CounterList list_of_names(const std::vector<std::string>& names);

/// The jobs' own definition files, each once.
std::vector<DocumentPtr> job_definitions(const CounterList& list);

}  // namespace countercheck
