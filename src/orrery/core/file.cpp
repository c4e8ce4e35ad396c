#include <orrery/core/file.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include <orrery/core/hash.hpp>
#include <orrery/core/random.hpp>

namespace orrery {
namespace {
thread_local ReadDigest* read_digest = nullptr;
}

ReadDigest::ReadDigest() : outer_(std::exchange(read_digest, this)) {}
ReadDigest::~ReadDigest() { read_digest = outer_; }

Result<std::string> read_file(const std::filesystem::path& path, std::size_t limit) {
  const auto failure = [&](ErrorCode code, std::string_view cause) {
    return Error{code, fmt::format("cannot read the file: {}", cause), {path.string()}};
  };
  for (ReadDigest* digest = read_digest; digest != nullptr; digest = digest->outer_)
    digest->paths_.push_back(path);
  std::error_code problem;
  const auto status = std::filesystem::status(path, problem);
  if (problem) return failure(ErrorCode::not_found, problem.message());
  if (is_directory(status)) return failure(ErrorCode::not_found, "it is a folder");
  // A pipe or a device could keep the reader waiting for ever.
  if (!is_regular_file(status)) return failure(ErrorCode::not_found, "it is not a regular file");
  const std::uintmax_t size = std::filesystem::file_size(path, problem);
  if (problem) return failure(ErrorCode::not_found, problem.message());
  if (size > limit) {
    return failure(ErrorCode::too_large,
                   fmt::format("it has {} bytes, and the limit is {}", size, limit));
  }
  std::FILE* file = std::fopen(path.string().c_str(), "rb");
  if (file == nullptr) return failure(ErrorCode::not_found, std::strerror(errno));
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
  const int cause = std::ferror(file) != 0 ? errno : 0;
  std::fclose(file);
  if (cause != 0) return failure(ErrorCode::not_found, std::strerror(cause));
  for (ReadDigest* digest = read_digest; digest != nullptr; digest = digest->outer_) {
    digest->hash_ = hash_random(digest->hash_, hash_text(bytes)).state;
  }
  return bytes;
}

Result<> write_file(const std::filesystem::path& path, std::string_view bytes) {
  if (std::FILE* file = std::fopen(path.string().c_str(), "wb")) {
    const bool whole = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1;
    if (std::fclose(file) == 0 && whole) return {};
  }
  return Error{ErrorCode::cannot_write,
               fmt::format("cannot write the file: {}", std::strerror(errno)),
               {path.string()}};
}

Place place_of(std::string file, std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;
  return {std::move(file), static_cast<int>(std::ranges::count(before, '\n')) + 1,
          static_cast<int>(before.size() - line_start) + 1};
}

}  // namespace orrery
