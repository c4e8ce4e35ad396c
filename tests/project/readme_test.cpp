#include <orrery/core/file.hpp>

#include "support/files.hpp"

namespace orrery::testing {

TEST(Readme, shows_the_minimal_example_as_it_is_and_that_is_under_40_lines) {
  const std::string example = read_file(source_path("examples/minimal/minimal.cpp")).value();
  EXPECT_TRUE(contains(read_file(source_path("README.md")).value(), example));
  EXPECT_LT(std::ranges::count(example, '\n'), 40);
}

}  // namespace orrery::testing
