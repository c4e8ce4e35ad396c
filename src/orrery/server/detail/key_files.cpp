#include <orrery/server/detail/key_files.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>

#include <orrery/core/file.hpp>
#include <orrery/server/signing.hpp>

namespace orrery::server {
namespace {

Error cannot_write(const std::filesystem::path& path) {
  return {ErrorCode::cannot_write,
          fmt::format("cannot write the file: {}.", std::strerror(errno)),
          {path.string()}};
}

}  // namespace

Result<std::string> read_secret(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(std::string text, read_file(path, 4096));
  std::erase_if(text, [](unsigned char one) { return one <= ' '; });
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  if (text.starts_with("0x")) text.erase(0, 2);
  if (std::optional<std::string> secret = from_hex(text, 32)) return std::move(*secret);
  return Error{ErrorCode::malformed, "a key has 64 hexadecimal digits.", {path.string()}};
}

// It appears whole or not at all, and of two servers that start at once, one wins.
Result<> make_secret(const std::filesystem::path& path) {
  if (std::error_code ignored; std::filesystem::exists(path, ignored)) return {};
  std::string draft = path.string() + ".XXXXXX";
  const Descriptor file(mkstemp(draft.data()));
  if (file.get() < 0) return cannot_write(path);
  const std::string text = to_hex(random_bytes(32)) + "\n";
  const bool made = write(file.get(), text.data(), text.size()) == std::ssize(text) &&
                    fsync(file.get()) == 0 &&
                    (link(draft.c_str(), path.c_str()) == 0 || errno == EEXIST);
  const Result<> outcome = made ? Result<>() : cannot_write(path);
  unlink(draft.c_str());
  const Descriptor folder(open(std::filesystem::absolute(path).parent_path().c_str(), O_RDONLY));
  if (folder.get() >= 0) fsync(folder.get());
  return outcome;
}

Result<std::optional<Descriptor>> lock_folder(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / "lock";
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (file.get() >= 0 && flock(file.get(), LOCK_EX | LOCK_NB) == 0) return file;
  if (errno == EWOULDBLOCK) return std::nullopt;
  return cannot_write(path);
}

}  // namespace orrery::server
