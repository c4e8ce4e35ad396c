// The decoder checks no sums, and would meet damage in a streamed file only when it got there. This
// finds it at load.
#include <array>

#include <orrery/audio/detail/formats.hpp>

namespace orrery::detail::audio {
namespace {

// Offsets in a page's header.
constexpr std::size_t page_flags_at = 5;
constexpr std::size_t page_stream_at = 14;
constexpr std::size_t page_number_at = 18;
constexpr std::size_t page_sum_at = 22;
constexpr std::size_t page_header_size = 27;

constexpr std::array<std::uint32_t, 256> page_sum_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t rest = byte << 24;
    for (int bit = 0; bit < 8; ++bit) rest = rest << 1 ^ (rest >> 31 != 0 ? 0x04c1'1db7 : 0);
    table[byte] = rest;
  }
  return table;
}();

/// Its own four bytes count as zero.
std::uint32_t page_sum(std::string_view page) {
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i < page.size(); ++i) {
    const bool own = i >= page_sum_at && i < page_sum_at + 4;
    sum = sum << 8 ^ page_sum_table[sum >> 24 ^ (own ? 0 : static_cast<unsigned char>(page[i]))];
  }
  return sum;
}

/// More than `rest` has, if the page is cut short.
std::size_t page_size(std::string_view rest) {
  if (rest.size() < page_header_size) return page_header_size;
  const std::size_t segments = little_endian(rest, page_header_size - 1, 1);
  std::size_t size = page_header_size + segments;
  for (const char length : rest.substr(page_header_size, segments)) {
    size += static_cast<unsigned char>(length);
  }
  return size;
}

}  // namespace

Result<std::size_t> check_ogg_pages(std::string_view bytes) {
  constexpr std::uint64_t last_page_flag = 4;
  const Error several{ErrorCode::unsupported,
                      "it holds several Ogg streams. Save the sound as a file of its own."};
  std::size_t at = 0;
  for (std::uint64_t number = 0; at < bytes.size(); ++number) {
    const std::string_view rest = bytes.substr(at);
    const std::size_t size = page_size(rest);
    if (size > rest.size()) {
      return Error{ErrorCode::malformed,
                   fmt::format("it is cut short, within the page at byte {}.", at)};
    }
    const std::string_view page = rest.substr(0, size);
    if (!page.starts_with("OggS") || page_sum(page) != little_endian(page, page_sum_at, 4)) {
      return Error{ErrorCode::malformed,
                   fmt::format("it is damaged: the page at byte {} fails its checksum.", at)};
    }
    if (page.substr(page_stream_at, 4) != bytes.substr(page_stream_at, 4)) return several;
    if (little_endian(page, page_number_at, 4) != number) {
      return Error{ErrorCode::malformed,
                   fmt::format("it is damaged: a page is missing before byte {}.", at)};
    }
    at += size;
    if ((little_endian(page, page_flags_at, 1) & last_page_flag) == 0) continue;
    // Anything else that follows is a tag.
    if (bytes.substr(at).starts_with("OggS")) return several;
    return at;
  }
  return Error{ErrorCode::malformed, "it is cut short: its last page is missing."};
}

}  // namespace orrery::detail::audio
