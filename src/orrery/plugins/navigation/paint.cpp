#include <orrery/plugins/navigation/paint.hpp>

#include <orrery/frame/frame.hpp>
#include <orrery/plugins/board/paint.hpp>
#include <orrery/plugins/cameras/picking.hpp>

namespace orrery {
namespace {

/// From the end, so that the dashes stand still as the unit walks over them.
void dashes(const Painting& painting, Vec2 from, Vec2 to, const SurveyedDeck* deck, Color color) {
  const float z = deck != nullptr ? greater(deck->start.z, deck->end.z) + deck->deck.rise - 0.01F
                                  : board_depth::marks;
  const auto on_deck = [&](Vec2 point) {
    return to_vec3(point, deck->height_at(deck->measure(point).x));
  };
  const float pixel = painting.frame.pixel_size();
  const float metres = lesser(length(to - from), 4000 * pixel);
  const Vec2 back = normalized(from - to);
  for (int dash = 0; static_cast<float>(dash) * 11 * pixel < metres; ++dash) {
    const float start = static_cast<float>(dash) * 11 * pixel;
    const Vec2 first = to + back * start;
    const Vec2 last = to + back * lesser(start + 5 * pixel, metres);
    deck != nullptr ? mark_span(painting, on_deck(first), on_deck(last), 2.2F, color, z)
                    : mark_line(painting, first, last, 2.2F, color, z);
  }
}

void paint_route(Painting& painting, Entity entity, const RouteStyle& look) {
  const auto* journey = painting.current.get<Journey>(entity);
  const auto* state = painting.current.get<TravelState>(entity);
  const std::optional<Vec3> here = painting.position_of(entity);
  if (journey == nullptr || state == nullptr || !here ||
      journey->phase != Journey::Phase::under_way)
    return;
  const Color color = journey->has_no_way ? look.no_way : look.color;
  const Survey survey = survey_of(painting);
  Vec2 from = here->xy();
  for (std::size_t i = journey->next; i < journey->route.size(); ++i) {
    const Waypoint& to = journey->route[i];
    dashes(painting, from, to.place, survey.deck(to.deck), color);
    from = to.place;
  }
  const float pixel = painting.frame.pixel_size();
  mark_ring(painting, journey->goal, 7 * pixel, 2.2F, color, board_depth::marks);
  from = journey->goal;
  for (const Errand& errand : state->queue) {
    mark_line(painting, from, errand.place, 1.2F, color.faded(0.5F), board_depth::marks);
    mark_ring(painting, errand.place, 5 * pixel, 1.5F, color, board_depth::marks);
    from = errand.place;
  }
}

}  // namespace

Painter route_painter(RouteStyle look) {
  return [look](Painting& painting) {
    if (!look.selected_only) {
      painting.current.query<With<Journey>>().each(
          [&](Entity entity) { paint_route(painting, entity, look); });
      return;
    }
    for (const PlayerSelection& selection : painting.view.selections) {
      if (selection.player != painting.feed.player) continue;
      for (const Entity entity : selection.entities) paint_route(painting, entity, look);
    }
  };
}

}  // namespace orrery
