// What --explain prints: the rule trace of some entities, tick by tick.
#pragma once

#include <cstdio>
#include <map>
#include <optional>

#include <orrery/game/running_game.hpp>

namespace orrery {

class Explainer {
 public:
  /// `WHO`, `WHO@TICK` or `WHO@FIRST-LAST`. Who is an entity's name or index, a group, a role, a
  /// plugin or "world". With no ticks, it tells of those in which something fired, began or ended.
  /// It leaves out a tick that is like the one before.
  static Result<Explainer> of(const std::string& text);

  void before_step(const RunningGame& game, const Input& input, std::FILE* out);
  /// Fails if it never found whom it was asked about.
  [[nodiscard]] Result<> verdict(const RunningGame& game) const;

 private:
  [[nodiscard]] std::vector<Entity> find(const World& world) const;

  std::string who_;
  std::optional<Tick> first_;
  Tick last_ = 0;
  std::map<Entity, std::string> told_;  ///< last, of each
  bool reached_ = false;
  bool found_ = false;
};

}  // namespace orrery
