#include <orrery/saves/detail/disk.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <fstream>

namespace orrery::detail {
namespace {

namespace fs = std::filesystem;

Error cannot_write(const fs::path& path, std::string_view cause = std::strerror(errno)) {
  return {
      ErrorCode::cannot_write, fmt::format("cannot write the file: {}", cause), {path.string()}};
}

/// Calls `write(rest, bytes done)` until all is written.
template <class Write>
bool write_all(std::string_view bytes, Write write) {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t written = write(bytes.substr(done), done);
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) done += static_cast<std::size_t>(written);
  }
  return true;
}

constexpr std::string_view temporary_mark = ".orrery-writing-";

/// Those that a killed process left. No save takes an hour to write.
void remove_stale_temporaries(const fs::path& folder) {
  std::error_code ignored;
  const auto stale = fs::file_time_type::clock::now() - std::chrono::hours(1);
  for (fs::directory_iterator entry(folder, ignored); entry != fs::directory_iterator();
       entry.increment(ignored)) {
    if (entry->path().filename().string().starts_with(temporary_mark) &&
        entry->last_write_time(ignored) < stale) {
      fs::remove(entry->path(), ignored);
    }
  }
}

Result<> write_and_rename(const fs::path& temporary, const fs::path& target,
                          std::string_view bytes) {
  ORRERY_TRY_ASSIGN(OpenFile file, OpenFile::open(temporary, OpenFile::Mode::fresh));
  std::error_code problem;
  if (const fs::file_status old = fs::status(target, problem); !problem) {
    fs::permissions(temporary, old.permissions(), problem);
  }
  ORRERY_TRY(file.append(bytes));
  ORRERY_TRY(file.sync());
  fs::rename(temporary, target, problem);
  if (problem) return cannot_write(target, problem.message());
  return {};
}

}  // namespace

OpenFile::OpenFile(int descriptor, fs::path path)
    : descriptor_(descriptor), path_(std::move(path)) {}

OpenFile::OpenFile(OpenFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), path_(std::move(other.path_)) {}

OpenFile& OpenFile::operator=(OpenFile&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(path_, other.path_);
  return *this;
}

OpenFile::~OpenFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

Result<OpenFile> OpenFile::open(const fs::path& path, Mode mode) {
  const int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (mode == Mode::fresh ? O_EXCL : O_TRUNC);
  const int descriptor = ::open(path.c_str(), flags, 0666);
  if (descriptor < 0) return cannot_write(path);
  return OpenFile(descriptor, path);
}

Result<> OpenFile::append(std::string_view bytes) {
  const auto write_some = [&](std::string_view rest, std::size_t) {
    return write(descriptor_, rest.data(), rest.size());
  };
  return write_all(bytes, write_some) ? Result<>() : cannot_write(path_);
}

Result<> OpenFile::write_at(std::uint64_t offset, std::string_view bytes) {
  const auto write_some = [&](std::string_view rest, std::size_t done) {
    return pwrite(descriptor_, rest.data(), rest.size(), static_cast<off_t>(offset + done));
  };
  return write_all(bytes, write_some) ? Result<>() : cannot_write(path_);
}

Result<> OpenFile::sync() {
  // A device or a pipe has nothing to sync.
  return fsync(descriptor_) == 0 || errno == EINVAL ? Result<>() : cannot_write(path_);
}

Result<> replace_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  if (fs::is_other(path, ignored)) {
    ORRERY_TRY_ASSIGN(OpenFile device, OpenFile::open(path, OpenFile::Mode::overwrite));
    return device.append(bytes);
  }
  // Through a link, so that the link stays.
  const fs::path target = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  if (target.empty()) return cannot_write(path, ignored.message());
  const fs::path folder = target.parent_path();
  remove_stale_temporaries(folder);

  static std::atomic<unsigned> count = 0;
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  const fs::path temporary =
      folder / fmt::format("{}{}-{}-{}", temporary_mark, getpid(), ++count, now);
  if (const Result<> written = write_and_rename(temporary, target, bytes); !written) {
    fs::remove(temporary, ignored);
    return Error{written.error().code, written.error().message, {path.string()}};
  }
  // The new name itself is safe only once its folder is synced. Some file systems cannot do that.
  if (const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
    fsync(descriptor);
    close(descriptor);
  }
  return {};
}

Result<std::string> read_start_of_file(const fs::path& path, std::size_t bytes) {
  std::error_code ignored;
  std::ifstream stream;
  if (fs::is_regular_file(path, ignored)) stream.open(path, std::ios::binary);
  if (!stream.is_open())
    return Error{ErrorCode::not_found, "cannot read the file.", {path.string()}};
  std::string start(bytes, '\0');
  stream.read(start.data(), static_cast<std::streamsize>(bytes));
  start.resize(static_cast<std::size_t>(stream.gcount()));
  return start;
}

}  // namespace orrery::detail
