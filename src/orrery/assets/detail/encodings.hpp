// The wrappings that asset files put around bytes and text. Errors here have no place: the caller
// knows it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <orrery/core/result.hpp>

namespace orrery::detail {

/// White space is skipped, and padding may be left out.
Result<std::string> decode_base64(std::string_view text);

/// Unpacks a zlib or gzip stream. One that holds more than `limit` bytes is an error.
Result<std::string> inflate_bytes(std::string_view packed, std::size_t limit);
/// The same for Zstandard.
Result<std::string> unpack_zstd(std::string_view packed, std::size_t limit);

/// How many leading bytes are UTF-8 with no NUL.
std::size_t utf8_length(std::string_view text);
/// `bytes` starts with a byte order mark, which is converted with the rest.
std::string utf8_from_utf16(std::string_view bytes);
std::string utf8_from_latin1(std::string_view bytes);

}  // namespace orrery::detail
