#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <string>
#include <vector>

#include "config/target_options.hpp"
#include "driver/query.hpp"

namespace countercheck::testing {

/// A definition file with these entries under 'counters:'.
std::string file_of(const std::string& counters);

/// One entry. `body` is its definition's keys, with "; " between them.
std::string counter(const std::string& name, const std::string& body,
                    const std::string& architectures = "gfx942");
std::string derived(const std::string& name, const std::string& formula,
                    const std::string& architectures = "gfx942");

/// A file whose only counter, T, has this formula on gfx942.
std::string formula_file(const std::string& formula);

/// A target from options such as "arch=gfx942 rocm=7.0". An unknown option fails the test.
Target target_of(const std::string& options);

Settings settings_of(const std::string& options = {});

/// A counter or a formula on the only architecture of those options.
ResolvedQuery query_of(const std::string& text, const std::string& options);

Diagnostics diagnose(const std::string& text, const std::string& options = {});

/// The findings as "rule<marked text>", with "; " between them. A severity that is not the rule's
/// own stands before the rule, as in "error duplicate-counter<A>".
std::string findings(const std::string& text, const std::string& options = {});

/// The message, notes and help of the only finding, a line each.
std::string wording(const std::string& text, const std::string& options = {});

/// The rows of a TSV file under the reference folder, without its header. The test fails if there
/// are none, so tag it "[.reference]": ctest runs those apart, and only where the folder exists.
std::vector<std::vector<std::string>> shared_rows(const std::string& path);

}  // namespace countercheck::testing
