// The tool with which a player shapes the ground.
#include <orrery/plugins/cameras/picking.hpp>
#include <orrery/plugins/relief/paint.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery {
namespace {

constexpr Tick ticks_a_stroke = 4;

struct ShovelInHand {
  bool is_held(Shared& shared) {
    if (shared.get<ToolInHand>().tool != Name("shovel")) {
      how.reset();
      level.reset();
    }
    return how.has_value();
  }

  bool take(Interaction& now) {
    if (!is_held(now.sharing)) return false;
    if (now.as<PointerMoved>() != nullptr || now.pressed(PointerButton::left))
      at = ground_under_pointer(now);
    if (now.released(PointerButton::left) || now.as<FocusLost>() != nullptr) level.reset();
    if (now.pressed(PointerButton::left)) {
      level = at.z;
      player = now.player;
      next_stroke = 0;
      dig(now);
      return true;
    }
    if (!now.pressed(PointerButton::right) && !now.pressed(Key::escape)) return false;
    how.reset();
    level.reset();
    return true;
  }

  void dig(const Situation& now) {
    const auto* map = now.world.resource<CellMap>();
    const Time time = *now.world.resource<Time>();
    if (!is_held(now.sharing) || !level || map == nullptr || !map->index_at(at.xy())) return;
    if (time.tick < next_stroke && time.tick + ticks_a_stroke >= next_stroke) return;
    next_stroke = time.tick + ticks_a_stroke;
    const float side = map->grid.side;
    now.give(command(ShapeGround{*how, at.xy(), shovel.radius * side,
                                 shovel.pace * side * ticks_a_stroke * time.dt(), level},
                     player));
  }

  Shovel shovel;
  std::optional<Shaping> how;  ///< empty while it is put down
  std::optional<float> level;  ///< of the ground where the button went down, while it is held
  Vec3 at;
  int player = 0;
  Tick next_stroke = 0;
};

}  // namespace

std::function<void(Scenes&)> shovel_tool(Shovel shovel) {
  return [shovel](Scenes& scenes) {
    scenes.expect_plugin("Board", "shovel_tool");
    const auto hand = std::make_shared<ShovelInHand>(ShovelInHand{shovel});
    scenes.on_command<TakeShovel>([hand](const TakeShovel& taken, Situation& now) {
      hand->how = hand->is_held(now.sharing) && hand->how == taken.how ? std::nullopt
                                                                       : std::optional(taken.how);
      now.shared<ToolInHand>().tool = "shovel";
      hand->at = ground_under_pointer(now);
    });
    scenes.on_input([hand](Interaction& now) { return hand->take(now); });
    scenes.each_tick([hand](Situation& now) { hand->dig(now); });
    scenes.add([hand](Painting& painting) {
      const auto* map = painting.current.resource<CellMap>();
      if (!hand->is_held(painting.sharing) || map == nullptr) return;
      constexpr std::array tints{rgb(0xffd27a), rgb(0x8fd0ff), rgb(0xffffff)};
      for (const float share : {1.0F, 0.5F, 0.05F})
        mark_ring(painting, hand->at.xy(), share * hand->shovel.radius * map->grid.side, 1 + share,
                  tints[static_cast<int>(*hand->how) % 3], board_depth::marks);
    });
  };
}

}  // namespace orrery
