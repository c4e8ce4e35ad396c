#include <rapidcheck/gtest.h>

#include <orrery/core/hash.hpp>
#include <orrery/core/reflect.hpp>
#include <orrery/core/small_list.hpp>

namespace orrery::testing {
namespace {

RC_GTEST_PROP(SmallList, behaves_and_hashes_as_a_vector_does, (const std::vector<int>& moves)) {
  SmallList<int, 2> small;
  std::vector<int> plain;
  for (const int move : moves) {
    const auto unwanted = [&](int one) { return (one ^ move) % 3 != 0; };
    const auto size = static_cast<std::size_t>(move & 7);
    if (move % 7 == 0) {
      RC_ASSERT(small.erase_if(unwanted) == std::erase_if(plain, unwanted));
    } else if (move % 7 == 1) {
      small.resize(size);
      plain.resize(size);
    } else if (move % 7 == 2) {
      SmallList<int, 2> copy = small;
      small.push_back(1);
      small = std::move(copy);
    } else {
      small.push_back(move);
      plain.push_back(move);
    }
    RC_ASSERT(std::vector(small.begin(), small.end()) == plain);
    RC_ASSERT(hash_value(ValueView::of(small)) == hash_value(ValueView::of(plain)));
  }
}

}  // namespace
}  // namespace orrery::testing
