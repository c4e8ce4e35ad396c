// Copies the hashes of archived epochs to a chain, on a thread of its own. It keeps nothing: the
// chain says how far it has come, so a restart, a takeover or a lost block needs no care.
#pragma once

#include <thread>

#include <orrery/server/detail/chain.hpp>
#include <orrery/server/detail/desk.hpp>
#include <orrery/server/detail/shard_setup.hpp>

namespace orrery::server {

class Anchor {
 public:
  Anchor(const ShardSetup& setup, const ChainSettings& settings, Desk& desk,
         std::string_view world);

  /// Waits for the last epochs, for a while and unless the node is failing.
  void finish();

 private:
  Result<> go_on_from(std::uint64_t first, Chain& chain);
  void run(const std::stop_token& stop);
  /// Sends what one transaction can take.
  Result<> advance(Chain& chain);

  const ShardSetup& setup_;
  const ChainSettings& settings_;
  Desk& desk_;
  std::string world_;
  std::unique_ptr<Log> archive_;
  std::optional<std::uint64_t> next_epoch_;
  std::uint64_t position_ = 0;  ///< in the archive, before that
  std::size_t sent_bytes_ = 0;  ///< of its entry
  std::atomic<bool> is_failing_ = false;
  std::jthread thread_;
};

}  // namespace orrery::server
