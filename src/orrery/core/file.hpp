// Whole files in and out, with errors that name the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <orrery/core/result.hpp>

namespace orrery {

/// The bytes of a file. One of more than `limit` bytes is refused without being read.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit = 256 << 20);

Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

/// For the engine. While it lives, it hashes all that `read_file` gives on this thread.
class ReadDigest {
 public:
  ReadDigest();
  ReadDigest(const ReadDigest&) = delete;
  ReadDigest& operator=(const ReadDigest&) = delete;
  ~ReadDigest();

  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  /// All that were asked for, also in vain.
  [[nodiscard]] const std::vector<std::filesystem::path>& paths() const { return paths_; }

 private:
  friend Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit);
  ReadDigest* outer_;
  std::uint64_t hash_ = 0;
  std::vector<std::filesystem::path> paths_;
};

/// The line and column of a byte of `text`, for an error.
Place place_of(std::string file, std::string_view text, std::size_t offset);

}  // namespace orrery
