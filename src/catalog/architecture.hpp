#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace countercheck {

/// "gfx942" from what people and tools write: "GFX942", "gfx942:sramecc+:xnack-".
std::string normal_architecture(std::string_view name);

/// gfx9, gfx10, gfx11, gfx12: the tables list them, but no GPU reports them.
bool is_family(std::string_view architecture);

/// Whether a GPU could report this name: "gfx", the major and minor version, and a hex digit.
bool looks_like_architecture(std::string_view name);

/// The `known` names that an unknown one probably means: one, or several that ran together.
std::vector<std::string> suggest_architectures(std::string_view name,
                                               const std::vector<std::string>& known);

}  // namespace countercheck
