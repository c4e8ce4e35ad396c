// One term as a shard's owner: from a claim that has succeeded until the end or the loss of it.
#pragma once

#include <orrery/server/detail/chain.hpp>
#include <orrery/server/detail/desk.hpp>
#include <orrery/server/detail/replica.hpp>

namespace orrery::server {

struct ClaimedShard {
  const ShardSetup* setup;
  std::unique_ptr<Log> tail;
  Replica replica;  ///< up to the claim
};

enum class TermEnd : std::uint8_t { asked, fenced };

/// `began` is called once it takes commands.
Result<TermEnd> own_shard(ClaimedShard shard, Desk& desk, const std::optional<ChainSettings>& chain,
                          const std::atomic<bool>& ending, FunctionRef<void()> began);

}  // namespace orrery::server
