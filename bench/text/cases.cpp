#include <benchmark/benchmark.h>

#include <orrery/frame/frame.hpp>
#include <orrery/text/fonts.hpp>

namespace orrery::bench {
namespace {

/// 1,000 characters.
std::string sample_paragraph() {
  std::string text;
  for (int count = 0; count < 20; ++count)
    text += "The ferry waits for nobody, least of all for you. ";
  return text;
}

void shape_afresh(benchmark::State& state) {
  Fonts fonts;
  const std::string text = sample_paragraph();
  int round = 0;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(fonts.shape(text + std::to_string(++round), {.width = 600}));
  }
}
BENCHMARK(shape_afresh)->Name("text/shape")->Unit(benchmark::kMicrosecond);

void draw_again(benchmark::State& state) {
  Fonts fonts;
  Atlas atlas;
  Frame frame;
  const std::string text = sample_paragraph();
  for ([[maybe_unused]] auto iteration : state) {
    frame.begin(atlas, {1280, 720});
    fonts.draw(frame.overlay(), atlas, *fonts.shape(text, {.width = 600}), {}, colors::white);
    frame.finish();
  }
}
BENCHMARK(draw_again)->Name("text/draw")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace orrery::bench
