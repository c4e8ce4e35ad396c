// Bridges: builds decks on the board, by one set of rules for levels, tools and players. What a
// deck does once it stands is the Board's: see Deck in board/cell.hpp.
#pragma once

#include <orrery/plugins/board/board.hpp>
#include <orrery/plugins/board/survey.hpp>

namespace orrery {

/// Lengths are in metres.
struct BridgeType {
  float width = 1;
  float longest = 8;      ///< between the centres of its ends
  float steepest = 0.3F;  ///< the slope from end to end
  float rise = 1.5F;      ///< of its arch, which is the headroom over level ground
  float cost = 1;
  float min_drop = 1;  ///< where there is no water, how deep a dip must be to be bridged
  Color color = rgb(0xa9784a);
};

/// The component of a bridge, beside its Deck and the Position of its middle.
struct Bridge {
  Name type;
};

struct BridgeSite {
  std::string type;
  Int2 from;  ///< cells
  Int2 to;
  std::string name;
};

/// A resource, and a level's section `bridges`, which adds types or changes fields of those there
/// are.
struct BridgeLayout {
  std::map<std::string, BridgeType> types;
  std::vector<BridgeSite> built;  ///< as the stage begins, which empties this
};

/// What the Survey does not know yet.
struct BridgeWorks {
  std::vector<Deck> built;
  std::vector<Entity> removed;
};

Result<> check_bridge_type(const BridgeType& type);
/// The deck that would stand there, or why none may.
Result<Deck> plan_bridge(const Survey& survey, const BridgeType& type, Int2 from, Int2 to,
                         const BridgeWorks& works = {});

// Commands, carried out as a tick begins. Places are in the world, and stand for their cells.

struct BuildBridge {
  std::string type;
  Vec2 from;
  Vec2 to;
};

struct RemoveBridge {
  std::optional<Vec2> at;  ///< in place of `entity`
  Entity entity;
};

// Moments. These happen to the world.

struct BridgeBuilt {
  Entity other;  ///< alive from the end of the phase
  int player = 0;
};

struct BridgeRefused {
  std::string why;
  int player = 0;
};

/// A fact: the unit is on a deck.
struct OnBridge {
  Entity bridge;
};

class Bridges : public Plugin {
 public:
  /// There are also the types "footbridge", a metre wide, and "stone", three metres wide.
  explicit Bridges(Board& /*needed*/, BridgeLayout layout = {}) : layout_(std::move(layout)) {}
  void install(Setup& setup) override;

 private:
  BridgeLayout layout_;
};

}  // namespace orrery
