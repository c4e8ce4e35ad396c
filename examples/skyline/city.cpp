#include <orrery/core/random.hpp>
#include <orrery/plugins/decals/decals.hpp>
#include <orrery/plugins/neon/neon.hpp>
#include <orrery/plugins/weather/weather.hpp>

#include "city.hpp"

namespace city {
namespace {

constexpr std::array gases{rgb(0xff3c8c), rgb(0x30e0f0), rgb(0xffa828),
                           rgb(0x60f070), rgb(0xb068ff), rgb(0xff4838)};

Neon emblem(int which) {
  if (which % 2 == 0) {
    return {.layout = {"..........c..", ".........c...", "aaaaaaaaaaaaa", ".a.....c...a.",
                       "..a..bb...a..", "...a.bb..a...", "....a...a....", ".....a.a.....",
                       "......a......", "......a......", "......a......", "......a......",
                       "...aaaaaaa..."},
            .colors = {gases[1], gases[3], gases[0]},
            .pause = 0.6F};
  }
  return {.layout = {"...b..c..d...", "..b..c..d....", "...b..c..d...", "..b..c..d....",
                     ".............", "aaaaaaaaaaaaa", "a...........a", ".a.........a.",
                     "..a.......a..", "...aaaaaaa..."},
          .colors = {gases[5], gases[2], gases[2], gases[2]},
          .pause = 0.6F};
}

}  // namespace

Calendar& add_evening(Plugins& plugins) {
  Climate climate{.mean = 7, .wind = {2.5F, 0}, .side_view = true};
  for (auto& [name, spell] : climate.spells) spell.chances = {};
  climate.spells["drizzle"] = {.clouds = 0.8F, .falls = 0.6F};
  auto& calendar = plugins.add<Calendar>(CalendarSettings{{2026, 9, 20}, 21, 3600, 0, {48, 0}});
  plugins.add<Weather>(calendar, climate);
  return calendar;
}

void build_street(const Spawner& spawner, std::uint64_t seed, Vec2 vacant) {
  constexpr std::array trades{"NOODLES", "RADIO",  "JAZZ", "BOOKS", "DINER",
                              "ARCADE",  "TAILOR", "CAFE", "VINYL"};
  constexpr std::array uprights{"H\nO\nT\nE\nL", "B\nA\nR", "C\nL\nU\nB"};
  Random random = hash_random(seed, 1);
  const int first_trade = random.integer(0, trades.size() - 1);
  float x = -4;
  for (int number = 0; x < length_of_street + 4; ++number) {
    const House house{.width = 2 * static_cast<float>(random.integer(3, 5)) + 0.5F,
                      .floors = random.integer(1, 3),
                      .seed = random.bits()};
    if (vacant.x < vacant.y && x < vacant.y && x + house.width > vacant.x) x = vacant.y;
    spawner.spawn(house, Position{x, 0, house_fronts}, Scars{.reach = 18});
    const Color gas = gases[random.below(gases.size())];
    spawner.spawn(Position{x + house.width / 2, 3.65F, house_fronts + 0.3F},
                  Neon{.text = trades[(first_trade + number) % trades.size()],
                       .colors = {gas},
                       .dot = 1.0F / 8,
                       .pause = 0.15F});
    if (house.floors > 1) {
      spawner.spawn(
          Position{x + house.width - 0.3F, 7, house_fronts + 0.9F},
          Neon{.text = uprights[number % 3], .colors = {gases[(number + 1) % gases.size()]}});
    } else {
      Neon sign = emblem(random.integer(0, 1));
      sign.dot = 1.0F / 8;
      spawner.spawn(Position{x + house.width / 2, house.height() + 1.2F, house_fronts}, sign);
    }
    // This one hangs the wrong way round, for those within to read.
    spawner.spawn(Position{x + 2, 1.9F, house_fronts + 0.2F},
                  Neon{.text = number % 2 == 0 ? "OPEN" : "EXIT",
                       .colors = {gases[number % 2 == 0 ? 5 : 3]},
                       .reversed = number % 2 == 1});
    x += house.width;
    if (number % 2 == 1) spawner.spawn(StreetLamp{}, Position{x + 0.9F, 0, kerb - 0.3F});
    if (number % 2 == 1) x += random.between(2, 4);
  }
}

}  // namespace city
