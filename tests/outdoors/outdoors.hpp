// A stage with a board under a sky, and a count of the moments that its rules could hear.
#pragma once

#include "board/field.hpp"
#include "meshes/models.hpp"

namespace orrery::outdoors_test {
using board_test::give;
using board_test::start;
using testing::contains;
using testing::is_near;
using testing::looks_like;
using testing::Studio;

/// One word for each moment, in order.
struct Heard {
  std::string words;
};

template <class Moment>
void hear(const Events<Moment>& moments, Heard& heard, std::string_view word) {
  for ([[maybe_unused]] const Moment& moment : moments) heard.words += fmt::format("{} ", word);
}

inline void listen(Resource<Heard> heard, Events<NewDay> days, Events<NewSeason> seasons,
                   Events<Sunrise> rises, Events<Sunset> sets, Events<CalendarRefused> refusals,
                   Events<SnowSettled> settled, Events<SnowMelted> melted,
                   Events<GroundSoaked> soaked, Events<GroundDried> dried, Events<IceFormed> froze,
                   Events<IceMelted> thawed, Events<CellChangeRefused> unshaped) {
  hear(days, *heard, "day");
  hear(seasons, *heard, "season");
  hear(rises, *heard, "sunrise");
  hear(sets, *heard, "sunset");
  hear(settled, *heard, "snow");
  hear(melted, *heard, "melted");
  hear(soaked, *heard, "wet");
  hear(dried, *heard, "dry");
  hear(froze, *heard, "ice");
  hear(thawed, *heard, "thaw");
  for (const auto& one : refusals) heard->words += one.why;
  for (const auto& one : unshaped) heard->words += one.why;
}

inline std::string heard_by(RunningGame& game) {
  const Heard* heard = game.world().resource<Heard>();
  std::string words = heard != nullptr ? heard->words : "";
  game.world().set_resource(Heard{});
  return words;
}

struct Land {
  BoardLayout board{.rows = {"."}};
  CalendarSettings calendar;
  Climate climate;

  [[nodiscard]] auto stage() const {
    return orrery::stage("land").plugins([kept = *this](Plugins& plugins) {
      auto& motion = plugins.add<Motion>();
      auto& cells = plugins.add<Board>(kept.board, slope_mobility(3, 1));
      plugins.add<Bridges>(cells);
      plugins.add<Navigation>(cells, plugins.add<Travel>(motion));
      plugins.add<Ice>(cells,
                       plugins.add<Weather>(plugins.add<Calendar>(kept.calendar), kept.climate));
    });
  }
  [[nodiscard]] RunningGame start() const { return board_test::start(stage().systems(listen)); }
};

/// The same weather all year, but for the temperature's slow wandering of three degrees.
inline Climate steady(float mean, WeatherSpell spell = {}) {
  Climate climate{.mean = mean, .yearly_swing = 0, .daily_swing = 0};
  for (auto& [name, other] : climate.spells) other.chances = {};
  climate.spells["always"] = spell;
  return climate;
}

inline Instant instant_in(const RunningGame& game) {
  return game.world().resource<Almanac>()->now(*game.world().resource<Time>());
}
inline const WeatherNow& weather_in(const RunningGame& game) {
  return *game.world().resource<WeatherNow>();
}

inline double degrees_between(Vec3 a, Vec3 b) {
  return std::atan2(length(cross(a, b)), dot(a, b)) * 180 / M_PI;
}

inline Landscape landscape(Int2 count, const std::function<float(Vec2)>& height) {
  Landscape land{.count = count, .palette = {{.color = rgb(0xbcbcbc), .bumps = 0}}};
  for (int i = 0; i < count.x * count.y; ++i)
    land.heights.push_back(height(to_vec2({i % count.x, i / count.x})));
  return land;
}

inline Landscape hills(Int2 count, std::uint64_t seed) {
  return landscape(count, [&](Vec2 at) { return 14 * rough_noise(seed, at / 23, 4); });
}

}  // namespace orrery::outdoors_test
