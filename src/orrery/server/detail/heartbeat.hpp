// Says that a shard's owner is alive, on a thread that does nothing else. So a long tick or a large
// epoch, which holds up the tail, is not taken for a death. Safety does not rest on it.
#pragma once

#include <thread>

#include <orrery/server/detail/shard_setup.hpp>

namespace orrery::server {

class Heartbeat {
 public:
  /// It does nothing without a broker.
  explicit Heartbeat(const ShardSetup& setup);

  static std::string subject_of(const ShardSetup& setup);

 private:
  std::jthread thread_;
};

}  // namespace orrery::server
