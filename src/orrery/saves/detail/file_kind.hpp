// The engine's own two kinds of file, and telling them from others.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace orrery {

enum class FileKind { save, replay };

/// Of both kinds. A build reads this version and all earlier ones.
inline constexpr std::uint32_t file_format_version = 1;
/// The largest file that is read.
inline constexpr std::size_t most_file_bytes = std::size_t{4} << 30;

/// By its first bytes, or by as many of them as it has.
std::optional<FileKind> kind_of_bytes(std::string_view bytes);
std::optional<FileKind> kind_of_file(const std::filesystem::path& path);

}  // namespace orrery
