// Reads UTF-8 strictly: no surrogates, and no forms that are longer than they need be.
#pragma once

#include <cstdint>
#include <string_view>

namespace orrery::detail {

struct Utf8Character {
  std::size_t length = 0;  ///< 0 if the bytes are not valid
  std::uint32_t code = 0;
};

/// `text` is not empty.
inline Utf8Character first_utf8_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {1, lead};
  const std::size_t length = lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (length == 0 || lead > 0xf4 || text.size() < length) return {};
  std::uint32_t code = lead & (0x7fU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xc0) != 0x80) return {};
    code = code << 6 | (text[i] & 0x3f);
  }
  const bool too_long = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  const bool surrogate = code >= 0xd800 && code < 0xe000;
  return too_long || surrogate || code > 0x10ffff ? Utf8Character{} : Utf8Character{length, code};
}

}  // namespace orrery::detail
