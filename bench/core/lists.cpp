// List beside std::vector, with a million ints. "Shared" means that the original must survive, as
// when a snapshot holds it, so the vector is copied.
#include <benchmark/benchmark.h>

#include <numeric>
#include <ranges>
#include <vector>

#include <orrery/core/list.hpp>

namespace list_bench {

using List = orrery::List<int>;
using Vector = std::vector<int>;
constexpr int length = 1'000'000;

template <class Sequence, class Work>
void add_case(const char* name, Work work) {
  benchmark::RegisterBenchmark(name, [work](benchmark::State& state) {
    const auto numbers = std::views::iota(0, length);
    const Sequence original(numbers.begin(), numbers.end());
    std::size_t index = 0;
    for ([[maybe_unused]] auto iteration : state) {
      index = (index + 618'033) % length;
      auto result = work(original, index);
      benchmark::DoNotOptimize(result);
    }
  });
}

const bool registered = [] {
  add_case<List>("list/append_shared",
                 [](const List& list, std::size_t) { return list.append(1); });
  add_case<Vector>("vector/append_shared", [](const Vector& vector, std::size_t) {
    Vector copy;
    copy.reserve(vector.size() + 1);
    copy = vector;
    copy.push_back(1);
    return copy;
  });
  add_case<List>("list/replace_shared",
                 [](const List& list, std::size_t index) { return list.replace(index, 1); });
  add_case<Vector>("vector/replace_shared", [](Vector copy, std::size_t index) {
    copy[index] = 1;
    return copy;
  });
  add_case<List>("list/build", [](const List&, std::size_t) {
    List list;
    for (int i = 0; i < length; ++i) list = list.append(i);
    return list;
  });
  add_case<List>("list/build_moved", [](const List&, std::size_t) {
    List list;
    for (int i = 0; i < length; ++i) list = std::move(list).append(i);
    return list;
  });
  add_case<Vector>("vector/build", [](const Vector&, std::size_t) {
    Vector vector;
    // NOLINTNEXTLINE(performance-inefficient-vector-operation): the list is not told its length
    for (int i = 0; i < length; ++i) vector.push_back(i);
    return vector;
  });
  const auto sum = [](const auto& all, std::size_t) {
    return std::accumulate(all.begin(), all.end(), std::int64_t{0});
  };
  add_case<List>("list/sum", sum);
  add_case<Vector>("vector/sum", sum);
  const auto read = [](const auto& all, std::size_t index) { return all[index]; };
  add_case<List>("list/index", read);
  add_case<Vector>("vector/index", read);
  return true;
}();

}  // namespace list_bench
