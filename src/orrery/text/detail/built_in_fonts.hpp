// The font files that are part of the library.
#pragma once

#include <string_view>

namespace orrery::detail {

std::string_view interface_font(bool bold);
/// Many scripts, and symbols.
std::string_view broad_font(bool bold);
/// Chinese characters and kana.
std::string_view cjk_font();

}  // namespace orrery::detail
