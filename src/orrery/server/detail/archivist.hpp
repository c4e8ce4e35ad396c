// Puts sealed epochs into the archive and makes snapshots, on a thread that no receipt waits for.
#pragma once

#include <orrery/server/detail/shard_setup.hpp>
#include <orrery/server/detail/work_line.hpp>

namespace orrery::server {

class Archivist {
 public:
  struct Job {
    std::optional<Epoch> epoch;
    std::optional<ShardSnapshot> snapshot;  ///< without its save
    GameState state;                        ///< for that
  };
  struct SealedSnapshot {
    std::uint64_t position = 0;
    std::string entry;
  };

  /// `twin` is a game that only this uses.
  Archivist(const ShardSetup& setup, RunningGame twin);

  void add(Job job) { line_.add(std::move(job)); }
  [[nodiscard]] Result<> outcome() const { return line_.outcome(); }
  Result<> finish() { return line_.finish(); }
  /// The latest that is ready. The archive has all the epochs before it.
  std::optional<SealedSnapshot> take_snapshot();

 private:
  Result<> work(Job& job);
  Result<> archive(const Epoch& epoch);
  Result<> find_end();

  const ShardSetup& setup_;
  RunningGame twin_;
  std::unique_ptr<Log> archive_;
  std::uint64_t end_ = 0;
  std::uint64_t epochs_ = 0;
  std::mutex mutex_;
  std::optional<SealedSnapshot> ready_;
  WorkLine<Job> line_;
};

}  // namespace orrery::server
