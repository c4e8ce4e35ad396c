// Saves of the examples at tick 330 of their demos, as NAME-VERSION.save. Between them they hold
// most of what the plugins store, so a type or a field that is renamed without a migration fails
// here.
#include "support/files.hpp"

namespace orrery::testing {

TEST(StoredExamples, load_whole_and_play_on) {
  int count = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(source_path("tests/examples/fixtures"))) {
    const std::string name = file.path().stem().string();
    const Outcome outcome = run({program(name.substr(0, name.rfind('-'))), "--headless", "--load",
                                 file.path(), "--ticks", "340"});
    EXPECT_EQ(outcome.error, "") << name;
    EXPECT_TRUE(outcome.out.starts_with("tick 340 ")) << name;
    ++count;
  }
  EXPECT_GE(count, 20);
}

}  // namespace orrery::testing
