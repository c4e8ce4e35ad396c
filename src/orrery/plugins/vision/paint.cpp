#include <orrery/plugins/vision/paint.hpp>

#include <orrery/frame/frame.hpp>
#include <orrery/game/players.hpp>
#include <orrery/plugins/board/detail/clip.hpp>
#include <orrery/plugins/board/paint.hpp>

namespace orrery {
namespace {

void paint_cone(Frame& frame, const Survey& survey, const Rect& room, Entity observer, Vec3 eye,
                float heading, const Sight& sight, float height, Color color) {
  struct Sample {
    Vec2 point;
    float clarity = 1;
  };
  constexpr int most_rings = 10;
  const int rings = survey.is_bare() ? 4 : most_rings;
  const float angle = clamp_number(sight.angle, 0, tau);
  const int wedges =
      static_cast<int>(clamp_number(angle * sight.radius / frame.pixel_size() / 7, 4, 240));
  std::array<Sample, most_rings + 1> last{};
  Vec2 last_step;
  for (int ray = 0; ray <= wedges; ++ray) {
    const Vec2 way =
        direction(heading + angle * (static_cast<float>(ray) / static_cast<float>(wedges) - 0.5F));
    std::array<Sample, most_rings + 1> samples{{{eye.xy()}}};
    const auto inside = detail::part_within(room, eye.xy(), way * sight.radius);
    const float step = sight.radius * (inside ? inside->second : 1) / static_cast<float>(rings);
    for (int ring = 1; ring <= rings; ++ring) {
      const float metres = step * static_cast<float>(ring);
      const Vec2 end = eye.xy() + way * metres;
      const Sightline line =
          survey.look(eye, to_vec3(end, survey.height(end) + height), {observer});
      samples[ring] = {eye.xy() + way * greater(metres * line.reach, metres - step), line.clarity};
      const Vec2 inner = eye.xy() + way * (metres - step);
      const Vec2 last_inner = eye.xy() + last_step * static_cast<float>(ring - 1);
      const float clarity = (greater(samples[ring - 1].clarity, line.clarity) +
                             greater(last[ring - 1].clarity, last[ring].clarity)) /
                            2;
      if (ray == 0 || clarity == 0) continue;
      frame.polygon(std::array{last_inner, last[ring].point, samples[ring].point, inner},
                    color.faded(clarity * (1 - 0.5F * metres / sight.radius)), board_depth::marks);
    }
    last = samples;
    last_step = way * step;
  }
}

bool is_selected(const Painting& painting, Entity entity) {
  return std::ranges::any_of(painting.view.selections, [&](const PlayerSelection& selection) {
    return selection.player == painting.feed.player &&
           std::ranges::binary_search(selection.entities, entity);
  });
}

}  // namespace

Painter cone_painter(ConeStyle look) {
  return [kept = std::move(look)](Painting& painting) {
    const Survey survey = survey_of(painting);
    // Cones end with the board.
    const bool has_edge =
        survey.grid().size() > 0 && !painting.space.wraps(0) && !painting.space.wraps(1);
    const Rect room = has_edge ? survey.grid().bounds() : Rect::around({}, {1e15F, 1e15F});
    painting.current.query<const Position, const Sight, const Sightings>().each(
        [&](Entity entity, const Position& position, const Sight& sight, const Sightings& seen) {
          Color color = seen.all.empty() ? kept.color : kept.alert;
          if (kept.dress) kept.dress(painting, entity, color);
          const Vec3 eye = painting.position_of(entity, position) + Vec3{0, 0, sight.eye};
          if (color.a == 0 || (kept.selected_only && !is_selected(painting, entity))) return;
          const Rect area = Rect::around(eye.xy(), Vec2{sight.radius, sight.radius} * 2);
          painting.space.each_copy(area, painting.frame.visible(), [&](Vec2 shift) {
            if (!area.moved(shift).overlaps(painting.frame.visible())) return;
            paint_cone(painting.frame, survey, room, entity, eye + to_vec3(shift),
                       painting.angle_of(entity), sight, kept.height, color);
          });
        });
  };
}

Painter fog_painter(FogStyle look) {
  return [look, drawn = std::map<int, FogMap::Knowledge>()](Painting& painting) mutable {
    const auto* fog = painting.current.resource<FogMap>();
    const int player = painting.feed.player;
    if (fog == nullptr || player < 0 || std::cmp_greater_equal(player, fog->players.size())) return;
    const std::string name = fmt::format("fog of player {}", player);
    if (drawn[player] != fog->players[player]) {
      drawn[player] = fog->players[player];
      // A long thin Space has more squares along it than an image may.
      Image image({std::min(fog->count.x, Image::longest_side),
                   std::min(fog->count.y, Image::longest_side)});
      for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
          const Vec2 point = fog->origin + (to_vec2({x, y}) + Vec2{0.5F, 0.5F}) *
                                               to_vec2(fog->count) / to_vec2(image.size()) *
                                               fog->side;
          image.at(x, image.height() - 1 - y) = fog->sees(player, point) ? look.remembered.faded(0)
                                                : fog->has_explored(player, point)
                                                    ? look.remembered
                                                    : look.unexplored;
        }
      }
      painting.atlas.add(name, std::move(image), Filter::smooth);
    }
    const Rect area{fog->origin, fog->origin + to_vec2(fog->count) * fog->side};
    painting.space.each_copy(area, painting.frame.visible(), [&](Vec2 shift) {
      painting.frame.sprite({.image = name,
                             .position = area.center() + shift,
                             .size = area.size(),
                             .z = board_depth::fog});
    });
  };
}

bool is_hidden_by_fog(const Painting& painting, Entity entity) {
  const auto* fog = painting.current.resource<FogMap>();
  const auto* at = painting.current.get<Position>(entity);
  if (fog == nullptr || at == nullptr || fog->sees(painting.feed.player, at->xy())) return false;
  const Players& players = Players::of(painting.current);
  return players.all.empty() || !players.owns(painting.feed.player, painting.current, entity);
}

}  // namespace orrery
