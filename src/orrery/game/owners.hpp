// Which units are whose, and what their owners are doing, as systems see it.
#pragma once

#include <limits>

#include <orrery/contracts/side.hpp>
#include <orrery/game/players.hpp>
#include <orrery/input/actions.hpp>

namespace orrery {

/// One player's Actions. Those of nobody are never held.
class PlayerActions {
 public:
  PlayerActions(const Actions& actions, std::optional<int> player)
      : actions_(actions), player_(player.value_or(nobody)) {}

  [[nodiscard]] bool held(std::string_view action) const { return actions_.held(action, player_); }
  [[nodiscard]] bool pressed(std::string_view action) const {
    return actions_.pressed(action, player_);
  }
  [[nodiscard]] bool released(std::string_view action) const {
    return actions_.released(action, player_);
  }
  [[nodiscard]] float amount(std::string_view action) const {
    return actions_.amount(action, player_);
  }
  [[nodiscard]] float axis(std::string_view negative, std::string_view positive) const {
    return actions_.axis(negative, positive, player_);
  }

 private:
  static constexpr int nobody = std::numeric_limits<int>::min();

  Actions actions_;
  int player_;
};

/// A system parameter. `Players::owns` says what counts as a player's.
class Owners {
 public:
  /// The first player who owns it.
  [[nodiscard]] std::optional<int> of(Entity entity) const;
  [[nodiscard]] bool owns(int player, Entity entity) const;
  /// False only for a unit that is another player's. The engine's commands ask this. One with a
  /// PlayerKey is left to the server, which has checked it.
  [[nodiscard]] bool may_command(int player, Entity entity) const;
  /// `owners.actions_of(hero).axis("left", "right")`
  [[nodiscard]] PlayerActions actions_of(Entity entity) const { return {actions_, of(entity)}; }
  /// Those with an OwnedBy or an OnSide that are the player's, in order of handles.
  [[nodiscard]] std::vector<Entity> units_of(int player) const;
  [[nodiscard]] const Players& players() const { return *players_; }

  class Source {
   public:
    explicit Source(Access& access);
    [[nodiscard]] Owners make(const SystemRun& run) const;

   private:
    Actions::Source actions_;
  };

 private:
  Owners(const World& world, const Players& players, const Actions& actions)
      : world_(&world), players_(&players), actions_(actions) {}

  const World* world_;
  const Players* players_;
  Actions actions_;
};

}  // namespace orrery
