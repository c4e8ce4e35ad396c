// The secrets and the lock that a server keeps in files.
#pragma once

#include <filesystem>

#include <orrery/server/detail/connections.hpp>

namespace orrery::server {

/// 32 bytes, which the file has in hexadecimal.
Result<std::string> read_secret(const std::filesystem::path& path);
/// Unless there is such a file. Only its owner can read it.
Result<> make_secret(const std::filesystem::path& path);
/// Empty while another process has it. It lasts until the descriptor closes or the process dies.
Result<std::optional<Descriptor>> lock_folder(const std::filesystem::path& folder);

}  // namespace orrery::server
