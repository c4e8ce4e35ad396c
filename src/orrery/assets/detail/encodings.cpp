#include <orrery/assets/detail/encodings.hpp>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <bit>
#include <cstdint>

#include <orrery/core/detail/utf8.hpp>

namespace orrery::detail {
namespace {

int base64_digit(char letter) {
  if (letter >= 'A' && letter <= 'Z') return letter - 'A';
  if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
  if (letter >= '0' && letter <= '9') return letter - '0' + 52;
  if (letter == '+') return 62;
  return letter == '/' ? 63 : -1;
}

Error unpacks_to_more(std::size_t limit) {
  return {ErrorCode::malformed,
          fmt::format("it unpacks to more than the {} bytes expected", limit)};
}

Error damaged_stream(std::string_view cause) {
  return {ErrorCode::malformed, fmt::format("the compressed data is damaged ({})", cause)};
}

void append_utf8(std::string& text, std::uint32_t point) {
  if (point < 0x80) {
    text += static_cast<char>(point);
    return;
  }
  int following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xff80 >> following | point >> 6 * following);
  while (following-- > 0) text += static_cast<char>(0x80 | (point >> 6 * following & 0x3f));
}

}  // namespace

Result<std::string> decode_base64(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("= \t\r\n") + 1);
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t pending = 0;
  int bits = 0;
  for (const char letter : text) {
    const int digit = base64_digit(letter);
    if (digit < 0) {
      if (letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r') continue;
      return Error{ErrorCode::malformed, "it has a character that is not base64"};
    }
    pending = pending << 6 | static_cast<std::uint32_t>(digit);
    bits += 6;
    if (bits >= 8) {
      bits -= 8;
      bytes += static_cast<char>(pending >> bits);
    }
  }
  return bytes;
}

Result<std::string> inflate_bytes(std::string_view packed, std::size_t limit) {
  // The spare byte tells a stream that is too long from one that is cut short.
  constexpr std::size_t greatest_ratio = 1032;  // that deflate can reach
  std::string bytes(std::min(limit, greatest_ratio * packed.size()) + 1, '\0');
  z_stream stream{};
  constexpr int either_header = 32;
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) stop("zlib did not start");
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  const int status = inflate(&stream, Z_FINISH);
  const std::string cause = stream.msg != nullptr ? stream.msg : "it is cut short";
  bytes.resize(stream.total_out);
  inflateEnd(&stream);
  if (bytes.size() > limit) return unpacks_to_more(limit);
  if (status != Z_STREAM_END) return damaged_stream(cause);
  return bytes;
}

Result<std::string> unpack_zstd(std::string_view packed, std::size_t limit) {
  std::string bytes(limit, '\0');
  const std::size_t size = ZSTD_decompress(bytes.data(), limit, packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return unpacks_to_more(limit);
  if (ZSTD_isError(size) != 0) return damaged_stream(ZSTD_getErrorName(size));
  bytes.resize(size);
  return bytes;
}

std::size_t utf8_length(std::string_view text) {
  std::size_t at = 0;
  while (at < text.size() && text[at] != '\0') {
    const std::size_t size = first_utf8_character(text.substr(at)).length;
    if (size == 0) break;
    at += size;
  }
  return at;
}

std::string utf8_from_utf16(std::string_view bytes) {
  const std::size_t high = bytes.starts_with("\xfe") ? 0 : 1;
  const auto unit = [&](std::size_t at) -> std::uint32_t {
    return static_cast<unsigned char>(bytes[at + high]) << 8 |
           static_cast<unsigned char>(bytes[at + 1 - high]);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    std::uint32_t point = unit(at);
    if (point >> 10 == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      point = 0x10000 + ((point & 0x3ff) << 10 | (unit(at) & 0x3ff));
    }
    append_utf8(text, point);
  }
  return text;
}

std::string utf8_from_latin1(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) append_utf8(text, static_cast<unsigned char>(byte));
  return text;
}

}  // namespace orrery::detail
