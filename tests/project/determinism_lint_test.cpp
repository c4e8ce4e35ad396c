// In the samples, a line that ends with "// !" and a text must be reported with that text, and no
// other line may be.
#include <sstream>

#include "support/files.hpp"

namespace orrery::testing::determinism_lint {

Outcome lint(const std::vector<std::string>& arguments) {
  std::vector<std::string> command{"python3", "-B", source_path("cmake/determinism_lint.py")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run(command);
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

void expect_reports(const Outcome& outcome, const std::string& file, const std::string& sample) {
  const std::vector<std::string> reports = lines_of(outcome.out);
  int number = 0;
  for (const std::string& line : lines_of(sample)) {
    const std::string place = "/" + file + ":" + std::to_string(++number) + ":";
    const auto report = std::ranges::find_if(
        reports, [&](const std::string& one) { return one.find(place) != std::string::npos; });
    const std::string said = report == reports.end() ? "" : *report;
    const std::size_t mark = line.find("// ! ");
    if (mark == std::string::npos) {
      EXPECT_EQ(said, "") << line;
    } else {
      EXPECT_TRUE(contains(said, line.substr(mark + 5))) << line << "\n" << outcome.error;
    }
  }
}

const std::string maths = R"sample(#include <cmath>
#include <complex>
#include <orrery/core/math.hpp>
#define WAVE(x) std::cos(x)
float before_using(float x) { return sin(x); }  // ! Write orrery::sin
using namespace orrery;
struct Tree { float log(float x) const { return x; } };
void log(const char*) {}
template <class T> T never_used(T x) { return std::tan(x); }  // ! Write orrery::tan
template <class T> T either(T x) { return cos(x); }
void all(float x, double wide) {
  x = std::sin(x);  // ! std::sin is the platform's maths
  x = ::sinf(x);  // ! Write orrery::sin
  x = sin(wide);  // ! Write orrery::sin
  x = sin(x) + orrery::pow(x, 2) + either(x);
  x = std::pow(x, 2);  // ! Write orrery::pow
  x = __builtin_expf(x);  // ! Write orrery::exp
  x = std::hypot(x, x);  // ! Write orrery::length
  x = std::fma(x, x, x);  // ! Write a * b + c
  x = fminf(x, x);  // ! Write orrery::lesser
  x = std::acos(x);  // ! orrery/core/math.hpp
  x = std::abs(std::complex(x, x));  // ! std::abs is the platform's maths
  x = WAVE(x);  // ! WAVE
  float (*pointer)(float) = logf;  // ! Write orrery::log
  x = std::sqrt(x) + std::floor(x) + std::fmod(x, 2.0F) + std::abs(x) + Tree().log(x);
  log("std::sin(x)");  /* std::sin(x) */
  x = std::exp(x);  // determinism-ok: it only sizes a buffer
  // determinism-ok: it only goes into a message,
  // which nobody compares
  x = std::exp(x);
  x = std::exp(x);  // ! Write orrery::exp
  x = std::exp(x), log("// determinism-ok: not a comment");  // ! Write orrery::exp
  // determinism-ok:
  x = std::exp(x);  // ! give a reason
}
)sample";

const std::string containers = R"sample(#include <algorithm>
#include <map>
#include <random>
#include <ranges>
#include <unordered_map>
#include <unordered_set>
using Scores = std::unordered_map<int, int>;
struct Board { std::unordered_set<int> seen; const Scores& scores() const; };
int all(Scores& scores, const Board* board, std::map<int, int> sorted, std::vector<int> deck) {
  std::mt19937 engine(1);
  std::uniform_real_distribution<float> unit;  // ! Use orrery::Random
  std::normal_distribution bell(0.0, 1.0);  // ! Use orrery::Random
  std::random_device device;  // ! Use orrery::Random
  std::shuffle(deck.begin(), deck.end(), engine);  // ! Use orrery::Random
  std::ranges::shuffle(deck, engine);  // ! Use orrery::Random
  int sum = rand();  // ! Use orrery::Random
  sum += std::hash<int>()(3);  // ! Use orrery::hash_value
  for (auto [key, score] : scores) sum += score;  // ! Use std::map
  for (auto [key, score] : board->scores()) sum += score;  // ! Use std::map
  auto first = board->seen.begin();  // ! unordered container
  auto start = std::begin(scores);  // ! unordered container
  std::ranges::for_each(board->seen, [](int) {});  // ! unordered container
  auto keys = scores | std::views::keys;  // ! unordered container
  std::erase_if(scores, [&](auto) { return ++sum < 3; });  // ! unordered container
  auto next = ++scores.find(1);  // ! unordered container
  struct Derived : Scores {} derived;
  std::ranges::for_each(derived, [](auto) {});  // ! unordered container
  sum += std::ranges::size(board->seen);
  for (auto [key, score] : sorted) sum += score;
  if (scores.find(1) != scores.end() && board->seen.contains(2)) ++scores[3];
  const Scores moved = std::move(scores);
  const int random = 4, sample = 5, hash = 6;
  return sum + random + sample + hash;
}
)sample";

const std::string vectors = R"sample(#include <hwy/highway.h>
namespace hn = hwy::HWY_NAMESPACE;
void all(hn::Vec<hn::ScalableTag<float>> v) {
  v = hn::Add(hn::Mul(v, v), v);
  v = hn::MulAdd(v, v, v);  // ! Use Mul, Add and Div
}
)sample";

const std::string header = R"sample(#include <cmath>
inline float fade(float x) { return std::exp(-x); }  // ! Write orrery::exp
)sample";

TEST(DeterminismLint, reports_each_banned_use_with_its_line_and_fix_and_nothing_else) {
  const Scratch game;
  game.write("maths.cpp", maths);
  game.write("a folder/containers.cpp", containers);
  game.write("vectors.cpp", vectors);
  game.write("included_by_nothing.hpp", header);
  game.write("paintball.cpp", "#include \"part.inl\"\n");
  game.write("part.inl", header);
  const Outcome outcome = lint({game / ""});
  EXPECT_EQ(outcome.status, 1) << outcome.error;
  expect_reports(outcome, "maths.cpp", maths);
  expect_reports(outcome, "containers.cpp", containers);
  expect_reports(outcome, "vectors.cpp", vectors);
  expect_reports(outcome, "part.inl", header);
  expect_reports(outcome, "included_by_nothing.hpp", header);
}

TEST(DeterminismLint, leaves_out_painters_and_build_trees) {
  const Scratch game;
  game.write("paint_fade.hpp", header);
  game.write("main.cpp", "#include \"paint_fade.hpp\"\n");
  game.write("out/CMakeCache.txt", "");
  game.write("out/generated.cpp", header);
  const Outcome outcome = lint({game / ""});
  EXPECT_EQ(outcome.status, 0) << outcome.error;
  EXPECT_EQ(outcome.out, "determinism: 1 files are clean\n");
}

TEST(DeterminismLint, refuses_code_that_it_cannot_read_and_takes_flags_from_a_build) {
  const Scratch game;
  const std::string code = "float f(float x) { return WAVE(x); }  // ! WAVE\n";
  game.write("a.cpp", code);
  const Outcome alone = lint({game / ""});
  EXPECT_EQ(alone.status, 2);
  EXPECT_TRUE(contains(alone.error, "--build"));

  game.write("compile_commands.json",
             R"([{"file": "a.cpp", "command": "c++ -DWAVE=__builtin_sinf -o a.o -c a.cpp", )"
             R"("directory": ")" +
                 (game / "").string() + "\"}]");
  expect_reports(lint({game / "", "--build", game / ""}), "a.cpp", code);
  EXPECT_EQ(lint({game / "missing"}).status, 2);
}

}  // namespace orrery::testing::determinism_lint
