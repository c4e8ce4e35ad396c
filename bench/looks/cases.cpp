// Whole frames of looks and particles, from the World to a sorted draw list, and their ticks.
#include <benchmark/benchmark.h>

#include <orrery/app/presenter.hpp>
#include <orrery/core/random.hpp>
#include <orrery/plugins/animation/animation.hpp>
#include <orrery/plugins/looks/paint.hpp>
#include <orrery/plugins/particles/paint.hpp>

namespace looks_bench {
using namespace orrery;

constexpr Space field{{160, 90}};
constexpr std::size_t crowd = 100'000;

void define_figures(Figures& figures) {
  figures.add("walker").faces(Compass::east).clip("idle").frames({{}, {}, {}, {}}).event(2, "step");
}

void define_styles(ParticleStyles& styles) {
  styles.add("spark", {.rate = 100,
                       .speed = {1, 3},
                       .gravity = {0, -2, 0},
                       .drag = 1,
                       .sizes = {0.2F, 0.1F},
                       .colors = {rgb(0xffe080), rgba(0xff400040)}});
}

template <class... Components>
auto scatter(std::size_t count, Components... components) {
  return [=](Spawner spawner, Resource<Random> random) {
    for (std::size_t i = 0; i < count; ++i) {
      spawner.spawn(Position::at(random->within(field.bounds().grown({-9, -9}))), components...);
    }
  };
}

Stage still(const Looks& looks) {
  return stage("still").space(field).spawn(scatter(crowd, Look{})).scenes(looks);
}

Stage animated() {
  return stage("animated")
      .space(field)
      .plugins([](Plugins& plugins) { plugins.add<Animation>(define_figures); })
      .spawn(scatter(crowd, Animator{"walker"}))
      .scenes(Looks().animated(define_figures));
}

/// 1,000 emitters, each going round at 4 m/s.
Stage fireworks() {
  const auto circle = [](Time time, Query<Position> all) {
    all.each([&](Entity entity, Position& at) {
      const float angle = static_cast<float>(time.seconds()) * 2 + static_cast<float>(entity.index);
      at.set_xy(at.xy() + direction(angle) * (4 * time.dt()));
    });
  };
  return stage("fireworks")
      .space(field)
      .plugins([](Plugins& plugins) { plugins.add<Particles>(define_styles); })
      .spawn(scatter(crowd / 100, ParticleEmitter{"spark"}))
      .systems(circle)
      .scenes(particle_painter(define_styles));
}

RunningGame warmed(const Stage& stage) {
  RunningGame game = RunningGame::start(Game{{}, stage}).value();
  game.run(70).value();
  return game;
}

void frames(benchmark::State& state, const Stage& stage) {
  RunningGame game = warmed(stage);
  Presenter presenter;
  std::size_t drawn = 0;
  for ([[maybe_unused]] const auto round : state) {
    drawn = presenter.paint(game, {1920, 1080}).value()->list().size();
  }
  if (drawn < crowd * 99 / 100 || drawn > crowd) state.SkipWithError("not all were drawn");
}

void ticks(benchmark::State& state, const Stage& stage) {
  RunningGame game = warmed(stage);
  for ([[maybe_unused]] const auto round : state) game.step().value();
  state.counters["entities"] = static_cast<double>(game.world().size());
}

void blush(Appearance& one, const Position& at) { one.sprite.tint.g = at.x < 80 ? 128 : 255; }

BENCHMARK_CAPTURE(frames, plain, still(Looks()))->Name("looks/plain_100k");
BENCHMARK_CAPTURE(frames, sorted, still(Looks({Sorting::y})))->Name("looks/sorted_100k");
BENCHMARK_CAPTURE(frames, function, still(Looks().each(blush)))->Name("looks/function_100k");
BENCHMARK_CAPTURE(frames, animated, animated())->Name("looks/animated_100k");
BENCHMARK_CAPTURE(ticks, animated, animated())->Name("looks/animation_tick_100k");
BENCHMARK_CAPTURE(frames, particles, fireworks())->Name("particles/frame_100k");
BENCHMARK_CAPTURE(ticks, particles, fireworks())->Name("particles/tick_1k");

}  // namespace looks_bench
