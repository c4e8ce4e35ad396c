#include <orrery/frame/movie.hpp>

#include <zlib.h>

#include <algorithm>

namespace orrery {
namespace {

std::string big_endian(std::initializer_list<std::uint32_t> words) {
  std::string bytes;
  for (const std::uint32_t word : words) {
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(word >> shift);
  }
  return bytes;
}

std::string png_chunk(std::string_view type, const std::string& content) {
  const std::string both = std::string(type) + content;
  const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(both.data()), both.size());
  return big_endian({static_cast<std::uint32_t>(content.size())}) + both +
         big_endian({static_cast<std::uint32_t>(sum)});
}

/// What has not changed is clear, and so packs into almost nothing.
std::string packed_changes(const Image& frame, const Image* before) {
  std::string rows;
  for (int y = 0; y < frame.height(); ++y) {
    rows += '\0';  // no filter, which suits pixel art
    for (int x = 0; x < frame.width(); ++x) {
      const bool stays = before != nullptr && before->at(x, y) == frame.at(x, y);
      const Color pixel = stays ? Color{0, 0, 0, 0} : frame.at(x, y);
      for (const std::uint8_t channel : {pixel.r, pixel.g, pixel.b, pixel.a})
        rows += static_cast<char>(channel);
    }
  }
  uLongf size = compressBound(rows.size());
  std::string packed(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size,
               reinterpret_cast<const Bytef*>(rows.data()), rows.size()) != Z_OK)
    stop("there is no memory to pack a movie's frame.");
  packed.resize(size);
  return packed;
}

}  // namespace

Result<std::string> encode_movie(std::span<const Image> frames, std::uint16_t frames_per_second) {
  const auto fits = [&](const Image& frame) {
    return !frame.empty() && frame.size() == frames[0].size() &&
           std::ranges::all_of(frame.pixels(), [](Color pixel) { return pixel.a == 255; });
  };
  if (frames.empty() || frames_per_second == 0 || !std::ranges::all_of(frames, fits))
    return Error{ErrorCode::malformed,
                 "a movie needs opaque frames of one size, and a rate above 0."};
  const auto width = static_cast<std::uint32_t>(frames[0].width());
  const auto height = static_cast<std::uint32_t>(frames[0].height());
  const std::string eight_bit_rgba{8, 6, 0, 0, 0};
  const std::string laid_over_the_last{0, 1};
  std::string file = "\x89PNG\r\n\x1a\n" +
                     png_chunk("IHDR", big_endian({width, height}) + eight_bit_rgba) +
                     png_chunk("acTL", big_endian({static_cast<std::uint32_t>(frames.size()), 0}));
  std::uint32_t serial = 0;
  const Image* before = nullptr;
  for (const Image& frame : frames) {
    file += png_chunk("fcTL",
                      big_endian({serial++, width, height, 0, 0, 1U << 16 | frames_per_second}) +
                          laid_over_the_last);
    const std::string changes = packed_changes(frame, before);
    file += before == nullptr ? png_chunk("IDAT", changes)
                              : png_chunk("fdAT", big_endian({serial++}) + changes);
    before = &frame;
  }
  return file + png_chunk("IEND", "");
}

}  // namespace orrery
