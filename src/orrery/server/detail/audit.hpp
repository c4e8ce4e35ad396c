// Reading a shard's whole history: to verify it, or to export a stretch as a replay. Both may run
// beside the server.
#pragma once

#include <cstdio>

#include <orrery/server/detail/catalog.hpp>

namespace orrery::server {

struct Trust {
  PlayerKey signer;                    ///< unless given, whoever signed epoch 0
  std::string chain;                   ///< a node's URL, or empty
  std::optional<std::string> account;  ///< 20 bytes; beside those that the epochs name
  std::string world;                   ///< in hexadecimal, or empty for any
  bool takes_part = false;             ///< passes although some could not be re-executed
};

/// Prints what it found. An error names the first epoch that is not as it should be.
Result<> verify_history(const Catalog& catalog, const LogOpener& open, const Trust& trust,
                        std::FILE* out);

/// From the state at tick `from` to that at `to`, which is the end unless given.
Result<> export_replay(const Catalog& catalog, const LogOpener& open,
                       const std::filesystem::path& file, std::optional<Tick> from,
                       std::optional<Tick> to, std::FILE* out);

}  // namespace orrery::server
