// The command line that every game has.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <orrery/app/detail/online_flags.hpp>
#include <orrery/core/simd.hpp>
#include <orrery/frame/renderer.hpp>
#include <orrery/game/game.hpp>

namespace orrery {

enum class Half : std::uint8_t { left, right };

/// A path that is empty was not given.
struct Flags {
  std::string help;  ///< the text to show, if it was asked for
  bool headless = false;
  std::optional<Tick> ticks;
  std::optional<std::uint64_t> seed;
  std::string stage;
  std::optional<Value> options;  ///< the game's, with each --set applied; empty without any
  int threads = 0;
  Simd simd = Simd::native;
  std::string input;
  std::string record;
  std::string replay;
  std::optional<Tick> seek;
  std::optional<float> tempo;
  std::optional<Pacing> pacing;
  std::string save;  ///< these two are paths, even if they were given as slot:NAME
  std::string load;
  bool slots = false;
  bool stages = false;
  bool check = false;
  std::optional<double> soak;  ///< minutes
  std::string dump;
  std::string screenshot;
  Int2 size;
  std::optional<RendererChoice> renderer;
  std::string trace;
  std::string time_frames;
  std::string explain;
  std::optional<Half> half;  ///< of the display, for the window
  OnlineFlags online;
};

/// `arguments` begins with the program's name.
Result<Flags> parse_flags(const Game& game, std::span<const char* const> arguments);

}  // namespace orrery
