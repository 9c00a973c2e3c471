// The check of a definition file. Every front end checks through here.
#pragma once

#include <vector>

#include "check/config/settings.hpp"
#include "check/finish.hpp"
#include "check/report.hpp"
#include "check/rules/definitions.hpp"
#include "model/definitions/document.hpp"

namespace countercheck {

/// Table if the settings say so or have this file for their table, Extra if it is one of their
/// extra files, and else Unknown.
FileRole role_in(const Settings& settings, const Document& document);

/// The place of the file among the target's extra files, under any of its names.
std::optional<std::size_t> place_among_extras(const Target& target, const Document& document);

/// Runs every rule on each target of the settings. If the file is one of their extra files, its
/// text counts in the place of theirs.
Judgement judge_definitions(const DocumentPtr& document, FileRole role, const Settings& settings);

/// The same for each of the settings' extra files, which load together.
std::vector<Judgement> judge_extras(const Settings& settings, const Inputs& inputs = {});

FileFacts facts_of(const DocumentPtr& document);

/// The same for a file that only supplies definitions to the files that are checked.
FileFacts facts_of_supporting(const DocumentPtr& document);

/// Makes the report's target cover that of a use.
void add_targets_of(Report& report, const Judgement& use);

/// The report on one file, with no other.
Report check_definition_file(const DocumentPtr& document, FileRole role, const Settings& settings);

/// Adds the findings of the settings' extra files, since the profiler would load them too.
void check_extras(Report& report, const Settings& settings, NeededCounters* needed = nullptr,
                  const Inputs& inputs = {});

/// For a command that only shows counters: the errors of the extra files.
Report report_on_extras(Settings settings);

}  // namespace countercheck
