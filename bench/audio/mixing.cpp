#include <benchmark/benchmark.h>

#include <vector>

#include <orrery/audio/mixer.hpp>
#include <orrery/core/random.hpp>

namespace orrery::bench {
namespace {

/// A second of output, with every voice in use.
void mix_a_second(benchmark::State& state, int rate, float pitch) {
  std::vector<float> noise(rate);
  Random random{1};
  for (float& sample : noise) sample = random.between(-0.1F, 0.1F);
  const SoundFile sound = SoundFile::of_samples(noise, rate);
  Mixer mixer;
  while (mixer.voices() < Mixer::most_voices) {
    mixer.play(sound, {.tone = {.pitch = pitch}, .loops = true});
  }
  std::vector<float> out(2 * static_cast<std::size_t>(mixer.rate()));
  for ([[maybe_unused]] const auto round : state) {
    mixer.mix(out);
    benchmark::DoNotOptimize(out.data());
  }
}

BENCHMARK_CAPTURE(mix_a_second, as_they_are, 48'000, 1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mix_a_second, resampled, 44'100, 1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mix_a_second, an_octave_up, 44'100, 2)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace orrery::bench
