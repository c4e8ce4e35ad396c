// Two wardens keep wolves from a hearth for three waves, by setting hay alight.
#pragma once

#include <orrery/orrery.hpp>

namespace hearth {
using namespace orrery;

constexpr int waves = 3;
constexpr int most_embers = 5;
constexpr float scare_radius = 1.5F;  // metres from a burning bale
constexpr float torch_reach = 1.3F;   // metres
constexpr float bare_radius = 2.5F;   // metres round the hearth with no hay, or one fire would do
constexpr const char* level_file = "yard.tmx";

struct Hearth {};
struct Warden {};
struct Bale {};
struct Den {
  int first_wave = 1;
};
struct Wolf {
  Entity den;
};

enum class Outcome : std::uint8_t { open, won, lost };

struct Night {
  int wave = 1;
  int packs_sent = 0;  // in this wave; a pack is a wolf from each den that is awake
  int wait = 300;      // ticks until the next pack
  int embers = most_embers;
  int hay = 2;  // bales that the wardens share
  int scared = 0;
  Outcome outcome = Outcome::open;
};

Result<> add_yard(Scenes& scenes);
void add_title(Scenes& scenes);
void add_night_screens(Scenes& scenes);
void add_sounds(Scenes& scenes);

}  // namespace hearth
