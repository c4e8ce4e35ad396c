// Whole files in and out, with errors that name the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <orrery/core/result.hpp>

namespace orrery {

/// The bytes of a file. One of more than `limit` bytes is refused without being read.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit = 256 << 20);

Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

/// The line and column of a byte of `text`, for an error.
Place place_of(std::string file, std::string_view text, std::size_t offset);

}  // namespace orrery
