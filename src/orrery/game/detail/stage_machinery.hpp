// The code of a stage, made ready to run. It holds no state.
#pragma once

#include <orrery/game/detail/kind_table.hpp>
#include <orrery/game/sketch.hpp>
#include <orrery/game/stage.hpp>
#include <orrery/game/stages.hpp>
#include <orrery/rules/detail/book.hpp>
#include <orrery/rules/rules.hpp>

namespace orrery::detail {

class StageMachinery {
 public:
  /// The stage, the World and the assets must outlive it.
  StageMachinery(const Stage& definition, World& world, Assets& assets)
      : stage(definition),
        book(world, mistakes, commands),
        world_(&world),
        assets_(&assets),
        plugins_(world, definition.plugin_sections, mistakes, kinds) {}

  /// Installs the plugins in the World, and schedules their systems and the stage's. What is wrong
  /// goes to `mistakes`.
  void install();
  /// Runs the `spawn` section. It fails with all the stage's mistakes.
  Result<> spawn(ScheduleObserver* observer);
  /// Has the plugins and the rules take up a World that came from elsewhere.
  Result<> take_up(ScheduleObserver* observer);
  /// That, and then the `loaded` section.
  Result<> resume(ScheduleObserver* observer);
  /// What its systems and its other sections take as parameters.
  [[nodiscard]] std::vector<const Type*> types_in_use();

  const Stage& stage;
  Mistakes mistakes;
  KindTable kinds{mistakes, !stage.kinds.empty()};
  CommandTypes commands;
  rules::Book book;

 private:
  void provide(Schedule& to, CommandTypes& known);
  void define_players();
  void survey();
  void check_sentences();
  Result<> begin_rules(bool resumed, ScheduleObserver* observer);
  Result<> run_section(const std::vector<System>& systems, std::string_view name,
                       ScheduleObserver* observer);

  World* world_;
  Assets* assets_;
  Rules rules_{book};
  Plugins plugins_;  ///< before the schedule, whose systems may point into them

 public:
  StageRequest request;
  Sketchbook sketchbook;
  Schedule schedule;
  std::vector<std::string> starting_resources;
};

}  // namespace orrery::detail
