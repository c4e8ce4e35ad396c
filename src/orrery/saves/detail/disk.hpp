// The calls to the operating system behind saves and replays.
#pragma once

#include <filesystem>
#include <string>

#include <orrery/core/result.hpp>

namespace orrery::detail {

/// A file that is open for writing. Each write reaches the system at once, so it outlives a crash
/// of this process.
class OpenFile {
 public:
  enum class Mode { fresh, overwrite };  ///< `fresh` fails if there is such a file

  static Result<OpenFile> open(const std::filesystem::path& path, Mode mode);
  OpenFile(OpenFile&& other) noexcept;
  OpenFile& operator=(OpenFile&& other) noexcept;
  ~OpenFile();

  Result<> append(std::string_view bytes);
  Result<> write_at(std::uint64_t offset, std::string_view bytes);
  /// Waits until it would outlive a loss of power too.
  Result<> sync();

 private:
  OpenFile(int descriptor, std::filesystem::path path);

  int descriptor_;
  std::filesystem::path path_;
};

/// Whenever the process or the machine stops, the path has either its old bytes or all the new.
Result<> replace_file(const std::filesystem::path& path, std::string_view bytes);

/// At most that many bytes.
Result<std::string> read_start_of_file(const std::filesystem::path& path, std::size_t bytes);

}  // namespace orrery::detail
