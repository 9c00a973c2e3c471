// fmt::format, from the lightest header that has it in this release of fmt.
#pragma once

#include <fmt/core.h>

#if FMT_VERSION >= 110000
#include <fmt/format.h>
#endif
