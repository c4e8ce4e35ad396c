// An alien vault with a huge moon: a game's own sky, over a shore made from noise.
#include <orrery/app/app.hpp>
#include <orrery/core/noise.hpp>
#include <orrery/plugins/board/board.hpp>
#include <orrery/plugins/weather/weather.hpp>
#include <orrery/rules/commands.hpp>

#include "shore.hpp"

namespace shore {
namespace {

BoardLayout islands() {
  constexpr int cells = 96;
  BoardLayout layout{.side = 66,
                     .kinds = {{"sea", {.land = false, .water = true, .color = rgb(0x1f8a8c)}},
                               {"sand", {.color = rgb(0xe0b8a8)}},
                               {"heath", {.color = rgb(0xa04878)}},
                               {"rock", {.color = rgb(0x6c5878)}}},
                     .legend = {{"~", {"sea"}}, {"h", {"heath"}}, {"^", {"rock"}}}};
  for (int y = 0; y < cells; ++y) {
    std::string& row = layout.rows.emplace_back();
    std::vector<float>& heights = layout.relief.emplace_back();
    for (int x = 0; x < cells; ++x) {
      const Vec2 place = to_vec2({x, y}) / cells;
      const float inland = clamp(7 * (0.49F - length(place - Vec2{0.5F, 0.5F})), 0, 1);
      const float strait =
          clamp(9 * magnitude(place.x - 0.47F + 0.1F * smooth_noise(3, place * 4)), 0, 1);
      const float ridges = 1 - 1.8F * magnitude(rough_noise(11, place * 7, 4));
      const float height =
          greater((120 + 330 * ridges * magnitude(ridges)) * inland * strait - 90, 0);
      heights.push_back(height);
      row += height == 0 ? '~' : height < 22 ? ',' : height < 170 ? 'h' : '^';
    }
  }
  return layout;
}

void add_plugins(Plugins& plugins) {
  const float hour = plugins.world().resource<Options>()->hour;
  plugins.add<Board>(islands());
  auto& calendar = plugins.add<Calendar>(CalendarSettings{{4021, 12, 20}, hour, 90, 12, {30, 0}});
  plugins.add<Weather>(
      calendar, Climate{.mean = 24,
                        .yearly_swing = 4,
                        .spells = {{"clear", {.clouds = 0.1F}}, {"fair", {.clouds = 0.2F}}}});
}

}  // namespace
}  // namespace shore

ORRERY_GAME {
  using namespace shore;
  return Game{{.title = "Sky"},
              Options{},
              stage("shore")
                  .plugins(add_plugins)
                  .controls({{command(SetCalendar{.hours_on = 2}), {Key::t}, "later"},
                             {command(SetCalendar{.day_seconds = 0}), {Key::z}, "stop"},
                             {command(SetCalendar{.day_seconds = 90}), {Key::x}, "go"},
                             {command(SetCalendar{.day_seconds = 10}), {Key::c}, "race"}})
                  .scenes(add_picture)};
}
