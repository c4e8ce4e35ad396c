#include "readers.hpp"

#include <orrery/core/random.hpp>

namespace orrery::testing {

class Readers : public ::testing::TestWithParam<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(All, Readers, ::testing::Range<std::size_t>(0, all_readers().size()),
                         [](const auto& given) { return all_readers()[given.param].name; });

TEST_P(Readers, take_their_sample_and_blame_the_input_for_any_damage_to_it) {
  const Reader& reader = all_readers()[GetParam()];
  const Feeder feeder(reader);
  if (feeder.sample().empty()) GTEST_SKIP() << reader.file << " is absent";
  const Result<> whole = feeder.feed(feeder.sample());
  ASSERT_TRUE(whole) << whole.error().text();
  Random random = hash_random(GetParam());
  for (int round = 0; round < 40; ++round) {
    std::string bytes = feeder.sample();
    bytes[random.below(std::min<std::size_t>(bytes.size(), 64 << round % 12))] =
        static_cast<char>(random.bits());
    if (round % 4 == 0) bytes.resize(random.below(bytes.size()));
    if (const Result<> read = feeder.feed(bytes); !read) {
      EXPECT_EQ(read.error().exit_status(), 2) << read.error().text();
    }
  }
}

}  // namespace orrery::testing
