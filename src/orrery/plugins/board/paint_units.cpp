#include <orrery/frame/frame.hpp>
#include <orrery/game/players.hpp>
#include <orrery/plugins/board/detail/board_plan.hpp>
#include <orrery/plugins/board/holders.hpp>
#include <orrery/plugins/board/paint.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/cameras/picking.hpp>
#include <orrery/plugins/motion/velocity.hpp>

namespace orrery {

void outline_cells(Painting& painting, std::span<const Int2> cells, Color color) {
  const auto* map = painting.current.resource<CellMap>();
  if (map == nullptr) return;
  const Grid& grid = map->grid;
  const std::span<const Vec2> corners = grid.corners();
  for (const Int2 cell : cells) {
    for (std::size_t edge = 0; edge < corners.size(); ++edge) {
      if (std::ranges::find(cells, grid.neighbour(cell, static_cast<int>(edge))) != cells.end())
        continue;
      const Vec2 center = grid.center_of(cell);
      mark_line(painting, center + corners[edge] * grid.side,
                center + corners[(edge + 1) % corners.size()] * grid.side, 2, color,
                board_depth::marks);
    }
  }
}

void look_at_board(Painting& painting) {
  constexpr float bar = 1.0F / 9;  // of the window's height
  const Rect space = painting.space.bounds();
  const Vec2 window = greater(to_vec2(painting.frame.size()), Vec2{1, 1});
  const float height = greater(space.size().y / (1 - bar), space.size().x * window.y / window.x);
  free_camera({.height = height,
               .within_space = false,
               .min_zoom = 0.8F,
               .max_zoom = greater(height / 6, 1)},
              space.center() - Vec2{0, height * bar / 2})(painting);
}

void paint_figure(Painting& painting, Entity entity, Color coat, Color head) {
  const auto* unit = painting.current.get<Mobility>(entity);
  const std::optional<Vec3> at = painting.position_of(entity);
  if (unit == nullptr || !at) return;
  const auto* stance = painting.current.get<Stance>(entity);
  const auto* velocity = painting.current.get<Velocity>(entity);
  const float lift = stance != nullptr ? stance->lift : 0;
  const float size = unit->radius() * (1 + lift / 4);
  const Vec2 place = at->xy() + Vec2{0, lift / 2};
  const Vec2 ahead = direction(painting.angle_of(entity)) * size;
  const Vec2 left = perpendicular(ahead);
  const float pace = velocity != nullptr ? lesser(length(velocity->xy()), 1) : 0;
  const float stride = pace * orrery::sin(static_cast<float>(painting.seconds()) * 13 +
                                          static_cast<float>(entity.index % 7));
  const Color dark = mix(coat, rgb(0x14101c), 0.65F);
  Frame& frame = painting.frame;
  frame.disc(at->xy() + Vec2{0.25F, -0.3F} * size, size, rgba(0x0a102840), at->z - 0.01F);
  for (const float side : {-1.0F, 1.0F}) {
    frame.disc(place + left * (0.38F * side) + ahead * (0.62F * stride * side), size * 0.3F, dark,
               at->z);
    frame.disc(place + left * (0.9F * side) + ahead * (0.2F - 0.4F * stride * side), size * 0.24F,
               head, at->z);
  }
  frame.line(place - left / 2, place + left / 2, size * 1.25F, dark, at->z);
  frame.line(place - left / 2, place + left / 2, size, coat, at->z);
  frame.disc(place + ahead / 8, size * 0.54F, dark, at->z);
  frame.disc(place + ahead / 5, size * 0.43F, head, at->z);
}

void paint_units(Painting& painting) {
  const Players& players = Players::of(painting.current);
  painting.current.query<With<Mobility>>().each([&](Entity entity) {
    int owner = 0;
    while (players.has(owner) && !players.owns(owner, painting.current, entity)) ++owner;
    paint_figure(
        painting, entity,
        players.has(owner) || players.all.empty() ? players.color_of(owner) : rgb(0xb8b8c0));
  });
}

ScenesPart board_painter(BoardStyle look) {
  return [kept = std::move(look)](Scenes& scenes) -> Result<> {
    const auto* map = scenes.world().resource<CellMap>();
    if (map == nullptr)
      return Error{ErrorCode::fault,
                   "`board_painter` needs the plugin Board. Add it in `plugins`."};
    const auto check = [&](const auto& by_kind) -> Result<> {
      for (const auto& [name, value] : by_kind) {
        if (name.empty() || map->kinds.contains(name)) continue;
        return Error{ErrorCode::fault,
                     "in the board's look: " +
                         unknown_name("kind of cell", name, detail::kind_names(map->kinds))};
      }
      return {};
    };
    ORRERY_TRY(check(kept.images));
    ORRERY_TRY(check(kept.functions));
    for (const BoardStyle::Tint& tint : kept.tints) {
      if (std::ranges::find(scenes.effects(), tint.effect.text) == scenes.effects().end())
        return tint.effect.error(unknown_name("effect", tint.effect.text, scenes.effects()));
    }
    scenes.add([kept](Painting& painting) {
      paint_board_as(painting, kept);
      if (kept.held.a == 0) return;
      const Grid& grid = painting.current.resource<CellMap>()->grid;
      painting.current.query<const Stance, const Mobility>().each(
          [&](const Stance& stance, const Mobility& unit) {
            outline_cells(painting, cells_held(grid, stance, unit), kept.held);
          });
    });
    return {};
  };
}

}  // namespace orrery
