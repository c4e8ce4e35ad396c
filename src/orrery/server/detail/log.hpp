// Where a shard's entries last: in SQLite or in JetStream. A shard has two logs. Its tail has what
// a restart needs, and its archive has every epoch.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <orrery/core/result.hpp>

namespace orrery::server {

enum class EntryKind : std::uint8_t {
  claim,     ///< an OwnerClaim
  ticks,     ///< LooseTicks
  seal,      ///< an EpochHead, over the ticks since the last
  snapshot,  ///< a ShardSnapshot
  epoch,     ///< an Epoch, in the archive
};

std::string_view name_of(EntryKind kind);
Result<EntryKind> entry_kind_named(std::string_view name);

struct LogEntry {
  std::uint64_t position = 0;  ///< from 1, with gaps
  EntryKind kind = EntryKind::claim;
  std::string bytes;
};

/// For one thread at a time. A call may wait for as long as its store is out of reach.
class Log {
 public:
  virtual ~Log() = default;

  virtual Result<std::optional<LogEntry>> next(std::uint64_t after) = 0;
  virtual Result<std::optional<LogEntry>> last(EntryKind kind) = 0;
  /// The highest position that is taken, perhaps by half an entry.
  virtual Result<std::uint64_t> end() = 0;
  /// Gives the entry's position once it is durable, or nothing if `end` was no longer the end.
  virtual Result<std::optional<std::uint64_t>> append(std::uint64_t end, EntryKind kind,
                                                      std::string_view bytes) = 0;
  /// Drops the entries up to that position, which is not the last. They may go later, in any order.
  virtual Result<> trim(std::uint64_t last_dropped) = 0;
};

enum class LogName : std::uint8_t { tail, archive };
enum class LogUse : std::uint8_t { read, write };
using LogOpener = std::function<Result<std::unique_ptr<Log>>(LogName)>;

Result<std::unique_ptr<Log>> open_sqlite_log(const std::filesystem::path& folder, LogName name,
                                             LogUse use);

}  // namespace orrery::server
