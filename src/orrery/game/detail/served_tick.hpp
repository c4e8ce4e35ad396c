// What a server adds to a tick's input, as one command that every stage takes. So a stretch of its
// log is an ordinary replay.
#pragma once

#include <orrery/ecs/world.hpp>
#include <orrery/game/served.hpp>

namespace orrery::detail {

struct ShardPlace {
  std::string shard;
  std::vector<std::string> peers;
};

struct EncodedComponent {
  std::string type;
  std::string json;
};

struct Traveller {
  Entity former;  ///< on the shard that it came from
  std::vector<EncodedComponent> components;
};

/// An entity, and then its descendants.
struct TravellingParty {
  std::string from;
  std::vector<Traveller> travellers;
};

struct ServedTick {
  WallTime time;
  std::optional<ShardPlace> place;  ///< when it changes
  std::vector<PlayerKey> newcomers;
  std::vector<std::uint32_t> spent;  ///< a player's number for each sequence number that they used
  std::vector<TravellingParty> parties;
  std::map<std::string, std::vector<std::string>> sources;

  /// `in_use` settles which type is meant, where the program has two of one name.
  Result<> apply(World& world, FunctionRef<std::vector<const Type*>()> in_use) const;
};

}  // namespace orrery::detail
