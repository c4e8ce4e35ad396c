// `./run bench --against`, in a small repository whose benchmark takes 8 ms and then 2.
#include <fmt/format.h>

#include <regex>

#include "support/files.hpp"

namespace orrery::testing {

TEST(BenchCompare, builds_the_other_commit_and_gives_both_figures_and_their_ratio) {
  const Scratch scratch;
  const std::filesystem::path root =
      scratch
          .write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
project(small LANGUAGES NONE)
configure_file(timed bin/orrery-bench COPYONLY FILE_PERMISSIONS OWNER_READ OWNER_EXECUTE)
add_custom_target(orrery-bench)
)")
          .parent_path();
  const auto succeeds = [](const std::vector<std::string>& words) {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.error;
    return outcome.out;
  };
  const auto let_it_take = [&](int milliseconds) {
    scratch.write("timed", fmt::format(R"(#!/bin/sh
echo '{{"benchmarks": [{{"name": "case", "run_type": "iteration", "real_time": {}, "time_unit": "ms"}}]}}'
)",
                                       milliseconds));
  };
  let_it_take(8);
  succeeds({"git", "-C", root, "init", "-q"});
  succeeds({"git", "-C", root, "add", "."});
  succeeds({"git", "-C", root, "-c", "user.name=test", "-c", "user.email=test", "-c",
            "commit.gpgsign=false", "commit", "-qm", "Slow"});
  let_it_take(2);
  std::filesystem::create_directories(root / "bench");
  std::filesystem::create_directories(root / "examples");
  std::filesystem::copy_file(source_path("bench/compare.py"), root / "bench/compare.py");
  succeeds({ORRERY_CMAKE, "-G", "Ninja", "-S", root, "-B", root / "build/release"});
  const std::string table = succeeds({"python3", root / "bench/compare.py", "--against", "HEAD"});
  EXPECT_TRUE(std::regex_search(table, std::regex("case +2.000 +8.000 +0.25"))) << table;
}

}  // namespace orrery::testing
