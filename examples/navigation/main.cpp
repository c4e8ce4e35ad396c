// Walkers, a wagon and a hawk each find their own way over a river. Select them, and right-click.
#include <orrery/app/app.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/game/spawn_command.hpp>
#include <orrery/level_files/level_files.hpp>
#include <orrery/plugins/bridges/paint.hpp>
#include <orrery/plugins/navigation/navigation.hpp>
#include <orrery/plugins/selection/paint.hpp>
#include <orrery/plugins/vision/fog.hpp>
#include <orrery/rules/commands.hpp>

#include "vale.hpp"

namespace vale {

enum class Cells : std::uint8_t { square, hex };

struct Options {
  Cells grid = Cells::square;
};

namespace {

void add_plugins(Plugins& plugins) {
  const bool is_hex = plugins.world().resource<Options>()->grid == Cells::hex;
  auto& motion = plugins.add<Motion>();
  auto& board = plugins.add<Board>(BoardLayout{is_hex ? Tiling::pointy_odd : Tiling::square});
  plugins.add<Bridges>(board);
  plugins.add<Navigation>(board, plugins.add<Travel>(motion));
  plugins.add<FogOfWar>(plugins.add<Vision>(), FogSettings{.side = 0.5F});
}

void define_kinds(Kinds& kinds) {
  kinds.add("walker", Rambler{}, Mobility{.width = 0.7F}, Steering{3, 20}, Selectable{0.5F},
            Sight{.radius = 6, .angle = degrees(70), .near = 1.5F});
  kinds.add("wagon", Wagon{}, Mobility{.width = 1.8F}, Steering{2.6F, 6, 3}, Selectable{1.15F},
            Manners{.precedence = 1}, Sight{.radius = 5, .near = 2.5F});
  kinds.add("hawk", Hawk{}, Mobility{Medium::air, 1}, Steering{4.5F, 8, 4}, Selectable{0.8F},
            Sight{.radius = 8, .angle = degrees(80), .eye = 0, .near = 3});
  kinds.add("tent", Tent{}, Fixture{});
}

std::vector<Binding> controls() {
  const auto march = [](Queueing how) {
    return command(March{.units = {the_selected}, .place = the_cursor, .queueing = how});
  };
  return {
      {march(Queueing::replace), {PointerButton::right}, "send"},
      Binding(march(Queueing::append), {PointerButton::right}, "queue").with_shift(),
      {march(Queueing::patrol), {Key::q}, "patrol"},
      {command(SelectAll{}), {Key::a}, "all"},
      {command(Spawn{.kind = "walker", .at = Position::at(the_cursor)}), {Key::n}, "new walker"},
      {command(ChangeCell{.kind = "wall", .at = the_cursor}), {Key::w}, "wall"},
      {command(ChangeCell{.kind = "grass", .at = the_cursor}), {Key::g}, "grass"},
      {command(TakeBridgeTool{}), {Key::b}, "bridge"},
      {command(ToggleScene{"fog"}), {Key::f}, "fog"}};
}

}  // namespace
}  // namespace vale

ORRERY_GAME {
  using namespace vale;
  return Game{{.title = "Navigation", .demo = "demo.yaml"},
              Options{},
              stage("vale")
                  .plugins(add_plugins)
                  .kinds(define_kinds)
                  .spawn(from_file("vale.yaml"))
                  .controls(controls())
                  .scenes(add_picture)};
}
