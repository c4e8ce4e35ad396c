// A small real-time strategy game with selection, orders, fog, shots, a bot and a winner.
#include <orrery/app/app.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/stages.hpp>
#include <orrery/game/stand_ins.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/cameras/commands.hpp>
#include <orrery/plugins/minimap/mark.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/particles/particles.hpp>
#include <orrery/plugins/selection/paint.hpp>
#include <orrery/plugins/selection/selectable.hpp>
#include <orrery/plugins/shots/shots.hpp>
#include <orrery/plugins/space/box.hpp>
#include <orrery/plugins/vision/fog.hpp>
#include <orrery/rules/commands.hpp>

#include "paint.hpp"

namespace skirmish {
namespace {

/// Each side is a layer, so that shots pass through friends.
enum class Layer : std::uint8_t { blue, red };

void define_model(Kinds& kinds, int player, Model model) {
  const Specs& specs = specs_of(model);
  const std::string kind = kind_of(player, model);
  const std::string round = kind + " round";
  const bool lobs = model == Model::mortar;
  kinds.add(round, Round{model, player, lobs ? 4 : (specs.range + 2) / specs.shot_speed},
            Projectile{.pull = {0, 0, lobs ? -11.0F : 0},
                       .radius = 0.1F,
                       .hits = lobs ? Layers::none : layers(static_cast<Layer>(1 - player))});
  const auto add = [&](auto... more) {
    kinds
        .add(kind, Unit{model, player, specs.health, pi * (0.25F + static_cast<float>(player))},
             Box{Vec2{specs.width, specs.width} * 0.9F, layers(static_cast<Layer>(player))},
             Collider{}, Sight{.radius = specs.sight, .angle = tau, .sees = Layers::none},
             Arms{{{.kind = Name(round),
                    .speed = specs.shot_speed,
                    .pitch = lobs ? 0.85F : 0,
                    .height = 0.6F,
                    .spread = 0.04F,
                    .reload = specs.reload}}},
             more...)
        .side(std::string(side_names[player]));
  };
  if (model == Model::base) {
    // It is lower than any muzzle, so that only its Box takes shots.
    add(Fixture{.size = {3, 3}, .height = 0.2F},
        MinimapMark{.size = 18, .shape = MarkShape::square});
  } else {
    add(Mobility{.width = specs.width}, Steering{specs.speed, 14, 7},
        Selectable{specs.width * 0.65F}, MinimapMark{.size = 5, .z = 1});
  }
}

void define_kinds(Kinds& kinds) {
  kinds.add("well", Well{}, Fixture{.height = 0.2F},
            Sight{.radius = 5, .angle = tau, .sees = Layers::none},
            MinimapMark{.size = 13, .shape = MarkShape::diamond});
  for (const int player : {0, 1}) {
    for (const Model model : trainable) define_model(kinds, player, model);
    define_model(kinds, player, Model::base);
  }
}

void add_plugins(Plugins& plugins) {
  auto& motion = plugins.add<Motion>();
  auto& board = plugins.add<Board>();
  plugins.add<Navigation>(board, plugins.add<Travel>(motion));
  plugins.add<Shots>(motion);
  plugins.add<FogOfWar>(plugins.add<Vision>(), FogSettings{.every = 5});
  plugins.add<Particles>(define_particles);
}

void play_again(Commands<PlayAgain> asked, Resource<const Match> match, Stages stages) {
  if (match->is_over && !asked.empty()) stages.enter("valley");
}

std::vector<Binding> controls() {
  std::vector<Binding> all{
      {command(Order{{the_selected}, the_cursor}), {PointerButton::right}, "move or attack"},
      {command(SelectAll{}), {Key::e}, "select all"},
      {command(Rally{the_cursor}), {Key::f}, "rally here"},
      {command(ResetCamera{}), {Key::space}, "home"},
      {command(PlayAgain{}), {Key::enter}},
      {online_action},
      {"autopilot"}};
  constexpr std::array keys{Key::digit_1, Key::digit_2, Key::digit_3};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    all.emplace_back(command(Train{trainable[i]}), std::vector<Control>{keys[i]});
    all.push_back(Binding(command(Train{trainable[i], 5}), {keys[i]}).with_shift());
  }
  return all;
}

}  // namespace
}  // namespace skirmish

ORRERY_GAME {
  using namespace skirmish;
  return Game{{.title = "Skirmish",
               .tick_rate = 30,
               .demo = "demo.yaml",
               .online = {.rollback = 0, .usual_commands = false}},
              Options{},
              stage("valley")
                  .plugins(add_plugins)
                  .kinds(define_kinds)
                  .spawn(from_file("valley.yaml"), lay_cells(), camps())
                  .systems(before<Motion>(bots()), before<Motion>(orders()),
                           before<Motion>(gunnery()), before<Motion>(manoeuvres()), impacts(),
                           losses(), wells(), training(), play_again)
                  .players({{.name = "Blue", .color = rgb(0x4a9cff), .side = "Blue"},
                            {.name = "Red", .color = rgb(0xff5a48), .side = "Red"}})
                  .controls(controls())
                  .scenes(add_land, add_forces, add_hud, add_sounds)};
}
