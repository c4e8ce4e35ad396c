// Becoming a shard's owner. On one machine that is whoever has the folder's lock. With a broker it
// is whoever appends a claim to a tail that has stood still, which fences the last owner off.
#pragma once

#include <orrery/server/detail/owner.hpp>

namespace orrery::server {

struct Claiming {
  std::string own;          ///< the one shard whose world it may begin, or empty
  Clock::duration silence;  ///< after which an owner counts as gone
};

/// Follows those shards until it has claimed one, or gives nothing once `ending` is set.
Result<std::optional<ClaimedShard>> claim_a_shard(std::span<const ShardSetup> shards,
                                                  const Claiming& claiming,
                                                  const std::atomic<bool>& ending);

}  // namespace orrery::server
