#include <benchmark/benchmark.h>

#include <orrery/codec/yaml.hpp>

namespace orrery::bench {
namespace {

std::string repeated(std::string_view piece, std::size_t count) {
  std::string text;
  text.reserve(piece.size() * count);
  while (count-- > 0) text += piece;
  return text;
}

std::string script() { return repeated("- {tick: 1000, hold: right, until: 1090}\n", 10'000); }
std::string deep_nesting() { return repeated("[", most_yaml_bytes); }
std::string too_many_values() {
  return fmt::format("[{}]", repeated("1,", most_yaml_bytes / 2 - 1));
}
std::string most_values() { return fmt::format("[{}]", repeated("1,", most_yaml_nodes - 1)); }

/// A billion values when expanded.
std::string alias_bomb() {
  std::string text = "- &a0 x\n";
  for (int i = 1; i <= 9; ++i) {
    text += fmt::format("- &a{} [{}]\n", i, repeated(fmt::format("*a{}, ", i - 1), 10));
  }
  return text;
}

void yaml(benchmark::State& state, std::string (*make)(), bool accepted) {
  const std::string text = make();
  for ([[maybe_unused]] const auto round : state) {
    if (static_cast<bool>(parse_yaml(text)) != accepted) state.SkipWithError("the wrong outcome");
  }
}

BENCHMARK_CAPTURE(yaml, script, script, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(yaml, most_values, most_values, true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(yaml, alias_bomb, alias_bomb, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(yaml, deep_nesting, deep_nesting, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(yaml, too_many_values, too_many_values, false)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace orrery::bench
