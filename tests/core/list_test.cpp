#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <ranges>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include <orrery/core/hash.hpp>
#include <orrery/core/list.hpp>
#include <orrery/core/reflect.hpp>

namespace list_test {
using namespace orrery;

static_assert(std::ranges::random_access_range<List<int>> && std::ranges::sized_range<List<int>>);
static_assert(std::is_same_v<std::ranges::range_reference_t<List<bool>>, const bool&>);

/// One to a page, so a short list has a deep tree.
struct alignas(64) Wide {
  int number = 0;
  std::array<int, 80> rest{};
  bool operator==(const Wide& other) const { return number == other.number; }
  bool operator<(const Wide& other) const { return number < other.number; }
};

std::uint64_t hash_of(const auto& value) { return hash_value(ValueView::of(value)); }

/// Derives lists from each other at random, and does the same to vectors.
template <class T>
void compare_with_vectors(T (*make)(std::size_t), std::size_t longest, int steps) {
  std::uint64_t state = 1;
  const auto below = [&](std::size_t end) -> std::size_t {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (state >> 33) % end;
  };
  std::array<List<T>, 4> lists;
  std::array<std::vector<T>, 4> models;
  for (int step = 0; step < steps; ++step) {
    const std::size_t from = below(4);
    const std::size_t other = below(4);
    const std::size_t to = below(4);
    const List<T>& list = lists[from];
    std::vector<T> model = models[from];
    const T value = make(below(1000));
    // Half of the places are at or beside a power of two, where pages and branches end.
    const std::size_t edge = (std::size_t{1} << below(std::bit_width(longest))) + below(3) - 1;
    const std::size_t at = below(2) == 0 && edge <= model.size() ? edge : below(model.size() + 1);
    const auto place = model.begin() + static_cast<std::ptrdiff_t>(at);
    const auto small = [&](const T& one) { return one < value; };
    List<T> result = list;
    const std::size_t operation = below(14);
    if (operation == 0) {
      result = list.append(value);
      model.push_back(value);
    } else if (operation == 1) {
      result = list.insert(at, value);
      model.insert(place, value);
    } else if (operation == 2 && at < model.size()) {
      result = list.replace(at, value);
      model[at] = value;
    } else if (operation == 3 && at < model.size()) {
      result = list.without(at);
      model.erase(place);
    } else if (operation == 4) {
      result = list.filter(small);
      std::erase_if(model, std::not_fn(small));
    } else if (operation == 5 && model.size() < longest) {
      result = list.concat(lists[other]);
      model.insert(model.end(), models[other].begin(), models[other].end());
    } else if (operation == 6) {
      result = list.sorted();
      std::sort(model.begin(), model.end());
    } else if (operation == 7) {
      result = list.reversed();
      std::ranges::reverse(model);
    } else if (operation == 8) {
      result = list.unique();
      std::set<T> seen;
      std::erase_if(model, [&](const T& one) { return !seen.insert(one).second; });
    } else if (operation == 9) {
      const std::size_t first = below(2) * below(at + 1);
      result = list.slice(first, at);
      model = {model.begin() + static_cast<std::ptrdiff_t>(first), place};
    } else if (operation == 10) {
      ValueRef::of(result).resize(edge);
      model.resize(edge);
    } else if (operation == 11 && at < model.size()) {
      // As a binary reader does: the whole stretch from an element on.
      const ValueRef whole = ValueRef::of(result);
      auto* first = reinterpret_cast<T*>(const_cast<std::byte*>(whole.part(at).data()));
      const auto stretch = whole.type().operations.contents(whole.type(), whole.data(), at);
      std::fill_n(first, stretch.count, value);
      std::fill_n(place, stretch.count, value);
    } else if (operation >= 12) {
      for (std::size_t i = below(longest); i != 0 && model.size() < longest; --i) {
        model.push_back(make(below(1000)));
        result = std::move(result).append(model.back());
      }
    }
    lists[to] = std::move(result);
    models[to] = std::move(model);
    for (std::size_t i = 0; i < lists.size(); ++i) {
      ASSERT_TRUE(std::ranges::equal(lists[i], models[i])) << step << ": " << operation;
    }
    ASSERT_EQ(hash_of(lists[to]), hash_of(models[to])) << step << ": " << operation;
    ASSERT_TRUE(at >= models[to].size() || lists[to][at] == models[to][at]);
  }
}

TEST(List, of_numbers_acts_as_a_vector_and_never_writes_through) {
  compare_with_vectors<int>([](std::size_t n) { return static_cast<int>(n); }, 9000, 1500);
}

TEST(List, of_strings_acts_as_a_vector_and_never_writes_through) {
  compare_with_vectors<std::string>(
      [](std::size_t n) { return std::string(n % 30, '-') + std::to_string(n); }, 1100, 1500);
}

TEST(List, with_a_deep_tree_acts_as_a_vector_and_never_writes_through) {
  compare_with_vectors<Wide>([](std::size_t n) { return Wide{static_cast<int>(n)}; }, 2100, 600);
  const List<Wide> list{{1}, {2}};
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&list[1]) % 64, 0U);
}

TEST(List, shares_all_but_one_page_with_what_it_came_from) {
  const auto before = List<int>::from(std::views::iota(0, 100'000));
  for (const List<int>& after :
       {before.append(1), before.replace(777, 1), before.slice(0, 99'000)}) {
    std::size_t copied = 0;
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
      copied += &before[i] != &after[i] ? 1 : 0;
    }
    EXPECT_LE(copied, 128U);
  }
}

TEST(List, works_with_range_algorithms) {
  const auto list = List<int>::from(std::views::iota(0, 1000));
  EXPECT_EQ(std::accumulate(list.begin(), list.end(), 0), 499'500);
  EXPECT_EQ(std::ranges::lower_bound(list, 640) - list.begin(), 640);
  EXPECT_EQ(List<int>::from(list | std::views::reverse | std::views::take(2)), (List{999, 998}));
  EXPECT_EQ(list.end()[-1], list.back());
  EXPECT_LT((List{1, 2}), (List{1, 3}));
}

TEST(List, maps_to_another_type_and_holds_bools) {
  const List<bool> odd = List{1, 2, 3}.map([](int number) { return number % 2 == 1; });
  EXPECT_EQ(odd, (List{true, false, true}));
  EXPECT_EQ(hash_of(odd), hash_of(std::vector<std::uint8_t>{1, 0, 1}));
}

struct Runner {
  int place = 0;
  char initial = 0;
  bool operator==(const Runner&) const = default;
};

TEST(List, keeps_the_order_of_ties_and_the_first_of_repeats) {
  const List<Runner> runners{{2, 'a'}, {1, 'b'}, {2, 'c'}, {1, 'b'}, {1, 'd'}};
  EXPECT_EQ(runners.sorted({}, &Runner::place).map(&Runner::initial),
            (List{'b', 'b', 'd', 'a', 'c'}));
  EXPECT_EQ(runners.unique().map(&Runner::initial), (List{'a', 'b', 'c', 'd'}));
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const List<float> reals{3, nan, 1, 3, nan, 1};
  EXPECT_EQ(hash_of(reals.unique()), hash_of(std::vector<float>{3, nan, 1, nan}));
  EXPECT_EQ(reals.sorted().filter([](float one) { return std::isnan(one); }).size(), 2U);
}

struct Tree {
  int label = 0;
  List<Tree> branches;
  bool operator==(const Tree&) const = default;
};

TEST(List, may_hold_the_struct_that_holds_it) {
  Tree tree{1, {}};
  tree.branches = tree.branches.append(tree);
  tree.branches = tree.branches.append(tree);
  EXPECT_EQ(tree, (Tree{1, {Tree{1, {}}, Tree{1, {Tree{1, {}}}}}}));
  EXPECT_EQ(&type_of<Tree>().fields[1].type().element(), &type_of<Tree>());
  tree.branches = tree.branches[1].branches;
  EXPECT_EQ(tree.branches.size(), 1U);
}

TEST(List, copies_are_independent_across_threads) {
  const auto shared = List<int>::from(std::views::iota(0, 5000));
  std::array<List<int>, 4> results;
  {
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (int t = 0; t < 4; ++t) {
      threads.emplace_back([&results, t, list = shared]() mutable {
        for (std::size_t i = 0; i < 5000; ++i) list = list.replace(i, t).append(t);
        results[t] = list;
      });
    }
  }
  for (int t = 0; t < 4; ++t) EXPECT_EQ(std::ranges::count(results[t], t), 10'000);
  EXPECT_TRUE(std::ranges::equal(shared, std::views::iota(0, 5000)));
}

TEST(List, stops_outside_its_bounds) {
  const List list{1, 2, 3};
  EXPECT_DEATH((void)list[3], "index 3 in a list of 3");
  EXPECT_DEATH((void)*list.end(), "iterator was asked for index 3");
  EXPECT_DEATH((void)list.insert(4, 0), "insert was asked for index 4");
  EXPECT_DEATH((void)list.replace(3, 0), "replace was asked for index 3");
  EXPECT_DEATH((void)list.without(3), "without was asked for index 3");
  EXPECT_DEATH((void)list.slice(2, 1), "2 up to 1 in a list of 3");
  EXPECT_DEATH((void)List<int>().back(), "back was asked for index -1 in a list of 0");
}

struct OnlyEqual {
  int value = 0;
  friend bool operator==(OnlyEqual, OnlyEqual) = default;
};

TEST(List, sorts_nans_last_and_finds_repeats_among_variants_with_no_order) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ((List<float>{3, nan, 1, nan, 2, 1, 3}.sorted().slice(0, 5)),
            (List<float>{1, 1, 2, 3, 3}));
  EXPECT_EQ((List<std::variant<OnlyEqual, int>>{OnlyEqual{1}, 1, OnlyEqual{1}}.unique().size()),
            2U);
}

}  // namespace list_test
