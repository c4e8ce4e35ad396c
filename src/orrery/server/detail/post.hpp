// Carries letters between shards, on a thread of its own. The broker only passes them on. A sender
// repeats each until the receiver's log has it, and the receiver takes them by number, so the two
// logs alone make that exactly once and in order.
#pragma once

#include <thread>

#include <orrery/server/detail/desk.hpp>
#include <orrery/server/detail/shard_setup.hpp>

namespace orrery::server {

class Post {
 public:
  Post(const ShardSetup& setup, Desk& desk, std::string world,
       std::unique_ptr<Broker::Inbox> inbox);

  static std::string subject_of(const Broker& broker, const std::string& shard);

 private:
  struct Packet;
  struct Sending {
    std::uint64_t sent = 0;
    std::uint64_t acknowledged = 0;
    Clock::time_point moved;
  };
  struct Receiving {
    std::string from;
    std::uint64_t taken = 0;
    std::string unfinished;
    std::optional<std::uint64_t> acknowledged;  ///< what the sender was last told
  };

  void take(const Packet& packet);
  /// Under the Desk's lock.
  std::vector<std::pair<std::string, Packet>> due(Clock::time_point now);
  void run(const std::stop_token& stop);

  const ShardSetup& setup_;
  Desk& desk_;
  std::string world_;
  std::unique_ptr<Broker::Inbox> inbox_;
  std::map<std::string, Sending> peers_;
  std::map<std::string, Receiving> lines_;
  std::jthread thread_;
};

}  // namespace orrery::server
