// A stage that is 8 by 4 metres, drawn at a pixel to the metre and read back as letters.
#pragma once

#include <orrery/app/presenter.hpp>
#include <orrery/raster/cpu_renderer.hpp>
#include <orrery/testing.hpp>

#include "support/files.hpp"

namespace looks_test {
using namespace orrery;
using namespace orrery::language;
using namespace std::string_literals;
using orrery::testing::contains;

inline constexpr Color red = rgb(0xff0000);
inline constexpr Color green = rgb(0x00ff00);
inline constexpr Color blue = rgb(0x0000ff);
inline constexpr Space studio{{8, 4}};

inline Image picture_of(RunningGame& game, Int2 size = {8, 4}) {
  return CpuRenderer().render(*Presenter().paint(game, size).value()).value();
}

/// Rows from the top, each ending in a bar.
inline std::string letters_of(RunningGame& game, Int2 size = {8, 4}) {
  const Image picture = picture_of(game, size);
  std::string letters;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const Color pixel = picture.at(x, y);
      letters += pixel == red             ? 'r'
                 : pixel == green         ? 'g'
                 : pixel == blue          ? 'b'
                 : pixel == colors::white ? 'w'
                 : pixel == colors::black ? '.'
                                          : '?';
    }
    letters += '|';
  }
  return letters;
}

inline RunningGame started(const Stage& stage, std::uint32_t tick_rate = 60) {
  return RunningGame::start(Game{{.tick_rate = tick_rate}, stage}).value();
}

inline std::string refusal_of(const Stage& stage) {
  const Result<RunningGame> game = RunningGame::start(Game{{}, stage});
  return game ? "it started" : game.error().text();
}

}  // namespace looks_test
