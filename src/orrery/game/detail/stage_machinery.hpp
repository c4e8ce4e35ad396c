// The code of a stage, made ready to run. It holds no state.
#pragma once

#include <orrery/game/commands.hpp>
#include <orrery/game/stage.hpp>
#include <orrery/game/stages.hpp>

namespace orrery::detail {

class StageMachinery {
 public:
  /// The stage, the World and the assets must outlive it.
  StageMachinery(const Stage& definition, World& world, Assets& assets)
      : stage(definition), world_(&world), assets_(&assets), plugins_(world) {}

  /// Installs the plugins in the World, and schedules their systems and the stage's.
  Result<> install();
  /// Runs the systems of `spawn` or `loaded`, once.
  Result<> run_section(const std::vector<System>& systems, std::string_view name,
                       ScheduleObserver* observer);
  /// What its systems and its other sections take as parameters.
  [[nodiscard]] std::vector<const Type*> types_in_use();

  const Stage& stage;

 private:
  void provide(Schedule& to, CommandTypes& known);
  void survey();

  World* world_;
  Assets* assets_;
  Plugins plugins_;  ///< before the schedule, whose systems may point into them

 public:
  StageRequest request;
  CommandTypes commands;
  Schedule schedule;
  std::vector<std::string> starting_resources;
};

}  // namespace orrery::detail
