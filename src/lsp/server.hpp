#pragma once

#include <cstdio>
#include <functional>
#include <string_view>

#include "config/settings.hpp"

namespace countercheck::cli {

/// Speaks the Language Server Protocol until the client says "exit" or its input ends. `new_finder`
/// is called again whenever a configuration may have changed. Returns the exit status.
int serve(std::FILE* input, const std::function<void(std::string_view)>& send,
          const std::function<SettingsFinder()>& new_finder);

}  // namespace countercheck::cli
