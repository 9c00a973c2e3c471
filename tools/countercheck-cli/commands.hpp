#pragma once

#include <string>

#include "options.hpp"

// A source file each. They return the exit status, or throw Error.

namespace countercheck::cli {

int run_check(const Options& options);
int run_convert(const Options& options);
int run_diff(const Options& options);
int run_eval(const Options& options);
int run_eval_values(const Options& options, const std::string& formula);
int run_event(const Options& options);
int run_explain(const Options& options);
int run_list(const Options& options);
int run_lsp(const Options& options);
int run_plan(const Options& options);
int run_run(const Options& options);
int run_rule(const Options& options);

}  // namespace countercheck::cli
