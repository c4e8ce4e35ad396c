#include <orrery/plugins/bridges/detail/paint_spans.hpp>

namespace orrery::detail {

void paint_span(Frame& frame, const Survey& survey, const SurveyedDeck& deck, Color color) {
  const float side = survey.grid().side;
  // A deck is as wide as those who may cross it, which on a map's scale is far more than a road.
  const float width = side > 8 ? lesser(deck.deck.width, 0.45F * side) : deck.deck.width;
  const float thickness = 0.14F * lesser(width, side);
  const Quat heading = Quat::around({0, 0, 1}, angle_of(deck.along));
  const Vec3 aside = to_vec3(perpendicular(deck.along) * (width / 2));
  const auto top_at = [&](float metres) {
    return to_vec3(deck.start.xy() + deck.along * metres, deck.height_at(metres));
  };

  const float ramp = lesser(2 * deck.ramp, deck.length / 2);
  const std::array bends{0.0F, ramp, deck.length - ramp, deck.length};
  for (std::size_t i = 1; i < bends.size(); ++i) {
    const Vec3 way = top_at(bends[i]) - top_at(bends[i - 1]);
    if (!(length(way) > 1e-3F * side)) continue;
    const Vec3 middle = top_at(bends[i]) - way / 2;
    const Quat turn = heading * Quat::around({0, 1, 0}, -atan2(way.z, length(way.xy())));
    frame.mesh({"cube",
                middle - Vec3{0, 0, thickness * 0.45F},
                turn,
                {length(way), width, thickness},
                mix(color, colors::white, 0.15F)});
    for (const Vec3 edge : {aside, -aside})
      frame.mesh({"cube",
                  middle + edge,
                  turn,
                  {length(way) + thickness / 4, thickness * 0.7F, 2.4F * thickness},
                  color});
  }

  const int bays = static_cast<int>(clamp_number(deck.length / (0.55F * side), 2, 200));
  for (int pier = 1; pier < bays; ++pier) {
    const Vec3 top = top_at(deck.length * static_cast<float>(pier) / static_cast<float>(bays)) -
                     Vec3{0, 0, thickness / 2};
    const float foot =
        lesser(survey.height((top + aside).xy()), survey.height((top - aside).xy())) -
        2 * thickness;
    if (!(foot < top.z)) continue;
    frame.mesh({"cube",
                to_vec3(top.xy(), (top.z + foot) / 2),
                heading,
                {2 * thickness, 1.05F * width, top.z - foot},
                mix(color, colors::black, 0.2F)});
  }
}

}  // namespace orrery::detail
