// The check of a counter list or a script. Every front end checks through here.
#pragma once

#include "check/config/settings.hpp"
#include "check/finish.hpp"
#include "check/report.hpp"
#include "jobs/lists/counter_list.hpp"

namespace countercheck {

/// Runs every rule on each target of the settings. The list must outlive the result.
Judgement judge_list(const CounterList& list, const Settings& settings);

/// Likewise.
FileFacts facts_of(const CounterList& list);

/// Adds what the profiler's environment would stop it on, unless the report has that.
void check_environment(Report& report, const Settings& settings);

}  // namespace countercheck
