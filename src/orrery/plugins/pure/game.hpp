// A whole game from three functions over a plain struct:
//
//     Model init(const pure::Config& config);
//     Model step(Model model, const pure::Input& input, float dt);
//     pure::Scene view(const Model& model);
//     ORRERY_GAME { return pure_game(init, step, view); }
//
// The model is the one resource of a World, so it is saved, replayed and rewound as any other.
#pragma once

#include <orrery/contracts/time.hpp>
#include <orrery/game/game.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/plugins/pure/scene.hpp>

namespace orrery {

namespace pure {

/// "up", "down", "left" and "right" on WASD, the arrows and a gamepad; "jump" on Space; "use" on E.
std::vector<Binding> usual_controls();

struct Extras {
  std::vector<Binding> controls = usual_controls();
  Migrations migrations;
  /// In place of the heap, for as long as the Game lives. See UsingAllocator.
  std::pmr::memory_resource* allocator = nullptr;
  /// More for the `scenes` section, such as a menu or music.
  std::function<Result<>(Scenes&)> scenes;
};

namespace detail {
Result<Config> config_for(std::uint64_t seed, const Assets& assets);
Game assemble(GameSettings settings, Extras extras, System init, System step,
              std::function<Scene(const World&)> view);
}  // namespace detail

}  // namespace pure

template <class Init, class Step, class ViewOf>
Game pure_game(GameSettings settings, Init init, Step step, ViewOf view, pure::Extras extras = {}) {
  static_assert(std::is_invocable_v<const Init&, const pure::Config&>,
                "`init` takes a const pure::Config& and returns the Model.");
  using Model = std::invoke_result_t<const Init&, const pure::Config&>;
  static_assert(std::is_invocable_r_v<Model, const Step&, Model, const pure::Input&, float>,
                "`step` takes the Model by value, a const pure::Input& and a float, and returns "
                "the next Model.");
  static_assert(std::is_invocable_r_v<pure::Scene, const ViewOf&, const Model&>,
                "`view` takes a const Model& and returns a pure::Scene.");
  const auto begin = [init](Resource<const Seed> seed, Service<Assets> assets,
                            Resource<Model> model) -> Result<> {
    ORRERY_TRY_ASSIGN(const pure::Config config, pure::detail::config_for(seed->value, *assets));
    *model = init(config);
    return {};
  };
  const auto advance = [step](Time time, Actions actions, Cache<pure::ScratchArena> scratch,
                              Resource<Model> model) {
    scratch->begin_step();
    *model = step(std::move(*model), pure::Input(actions, *scratch), time.dt());
    scratch->end_step();
  };
  return pure::detail::assemble(
      std::move(settings), std::move(extras), System("init", begin), System("step", advance),
      [view](const World& world) { return view(*world.resource<Model>()); });
}

template <class Init, class Step, class ViewOf>
Game pure_game(Init init, Step step, ViewOf view) {
  return pure_game({}, std::move(init), std::move(step), std::move(view));
}

}  // namespace orrery
