#include "support/files.hpp"

namespace orrery::testing {

TEST(Mistakes, fail_to_compile_with_a_readable_message) {
  const Outcome outcome =
      run({ORRERY_COMPILER, "-std=c++20", "-fsyntax-only", "-I", source_path("src"),
           source_path("tests/project/samples/mistakes.cpp")});
  EXPECT_NE(outcome.status, 0);
  // Only the lines of the errors, since the compiler also quotes the source.
  std::string errors;
  std::istringstream lines(outcome.error);
  for (std::string line; std::getline(lines, line);) {
    if (contains(line, "static assertion failed")) errors += line + "\n";
  }
  for (const char* message :
       {"sections are out of order, or one is repeated. The order is: space, plugins, spawn",
        "holds a C array", "not a plain value", "A template must state its name",
        "Wrap other values in a struct", "each component once", "This World is const",
        "const T& for const T", "not a system parameter", "State belongs in a Resource",
        "the plugins that it depends on"}) {
    EXPECT_TRUE(contains(errors, message));
  }
}

}  // namespace orrery::testing
