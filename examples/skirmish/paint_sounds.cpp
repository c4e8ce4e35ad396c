// The four sounds of the game, each made of a gliding tone and a hiss.
#include <orrery/audio/sounds.hpp>
#include <orrery/core/random.hpp>

#include "paint.hpp"

namespace skirmish {
namespace {

struct Recipe {
  std::string_view name;
  float seconds = 0;
  float first_hertz = 0;
  float last_hertz = 0;
  float hiss = 0;  ///< its share of the whole
  float volume = 0;
};

/// In the order of Noise::Of.
constexpr std::array<Recipe, 4> recipes{{{"gun", 0.07F, 700, 250, 0.7F, 0.12F},
                                         {"cannon", 0.25F, 180, 50, 0.5F, 0.3F},
                                         {"blast", 0.7F, 90, 30, 0.7F, 0.55F},
                                         {"capture", 0.5F, 520, 1040, 0, 0.25F}}};

SoundFile synthesized(const Recipe& recipe) {
  constexpr int rate = 24'000;
  std::vector<float> samples(static_cast<std::size_t>(recipe.seconds * rate));
  Random random;
  float phase = 0;
  float rumble = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const float left = 1 - static_cast<float>(i) / static_cast<float>(samples.size());
    const float step = tau * mix(recipe.last_hertz, recipe.first_hertz, left) / rate;
    phase += step;
    rumble = mix(rumble, random.between(-2, 2), lesser(5 * step, 0.4F));
    samples[i] = mix(orrery::sin(phase), rumble, recipe.hiss) * left * left;
  }
  return SoundFile::of_samples(samples, rate);
}

}  // namespace

void add_sounds(Scenes& scenes) {
  for (const Recipe& recipe : recipes) {
    scenes.shared<Soundscape>().add(std::string(recipe.name), synthesized(recipe),
                                    {.volume = recipe.volume, .pitch_spread = 0.1F});
  }
  sound_for<Noise>(scenes, [](const Noise& noise) {
    return Sound{.name = Name(recipes[static_cast<std::size_t>(noise.of)].name), .at = noise.at};
  });
}

}  // namespace skirmish
