// Who plays a stage. For what systems ask about their units, see owners.hpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <orrery/core/color.hpp>
#include <orrery/core/result.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

class World;
struct Feed;
struct OnSide;
struct OwnedBy;
struct View;

struct PlayerSettings {
  std::string name;
  Color color = colors::clear;  ///< clear for one that goes by their number
  std::string side;             ///< empty for none
  std::string feed;             ///< through which they act; empty for the one that has their number
  bool mouse = true;
  bool pad = true;  ///< false to be passed over when gamepads are given out
};

/// A resource, in a stage that has a `players` section. A player's number is their place in it.
struct Players {
  /// None for a stage without the section.
  static const Players& of(const World& world);

  [[nodiscard]] bool has(int player) const {
    return player >= 0 && static_cast<std::size_t>(player) < all.size();
  }
  /// Also for a player who is not listed.
  [[nodiscard]] Color color_of(int player) const;
  /// A unit is the player's whom its OwnedBy names. With none, it is of all the players on its
  /// side. Where no players are listed, every unit is everybody's.
  [[nodiscard]] bool owns(int player, const OwnedBy* owner, const OnSide* side) const;
  [[nodiscard]] bool owns(int player, const World& world, Entity entity) const;

  /// Whose the mouse is while it points into a feed: the feed's player's, or if they have no mouse,
  /// the first one's who has it and is not wired to another feed.
  [[nodiscard]] std::optional<int> at_mouse(const Feed& feed) const;
  /// The feed through which a player acts: the first, if none is theirs.
  [[nodiscard]] Feed& feed_of(int player, View& view) const;
  /// Gives each feed to the first player who names it. It fails for a name that no feed has, and
  /// for a feed of a player who is not listed.
  [[nodiscard]] Result<> wire(std::vector<Feed>& feeds) const;

  std::vector<PlayerSettings> all;
};

struct Stage;
/// For the engine. The players who take a gamepad, in order. Without a `players` section, those
/// whom the stage's controls and feeds know of.
std::vector<int> pad_players(const Stage& stage, const View& view);
/// For the engine. As many as it lists, or else as its controls know of.
int player_count(const Stage& stage);

}  // namespace orrery
