// Image files: PNG, JPEG, BMP, GIF (its first frame) and TGA in; PNG out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include <orrery/core/result.hpp>
#include <orrery/frame/image.hpp>

namespace orrery {

// A file whose header claims more than this is refused before any of it is decoded.
inline constexpr int longest_image_file_side = 16384;
inline constexpr std::int64_t most_image_file_pixels = std::int64_t{8192} * 8192;

/// Fails with `not_found`, `too_large`, `unsupported` or, also for a file cut short, `malformed`.
Result<Image> load_image(const std::filesystem::path& path);
/// The same for a file's bytes. `file` is its name in errors.
Result<Image> decode_image(std::string_view bytes, std::string_view file = "");
/// Checks the header as `load_image` does, and decodes no pixels.
Result<Int2> read_image_size(const std::filesystem::path& path);

/// An image has to have from 1 to 16384 x 16384 pixels.
Result<std::string> encode_png(const Image& image);
Result<> save_png(const std::filesystem::path& path, const Image& image);

}  // namespace orrery
