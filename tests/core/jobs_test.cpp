#include <gtest/gtest.h>

#include <barrier>
#include <cfenv>

#include <orrery/core/file.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/trace.hpp>

#include "support/files.hpp"

namespace orrery::jobs_test {

TEST(Jobs, nested_loops_do_each_piece_once) {
  std::vector<int> done(40 * 50);
  Workers(3).run([&] {
    parallel_for(
        40, [&](std::size_t i) { parallel_for(50, [&](std::size_t j) { ++done[i * 50 + j]; }); });
  });
  EXPECT_EQ(std::ranges::count(done, 1), 40 * 50);
  EXPECT_EQ(available_threads(), 1);
}

TEST(Jobs, four_threads_are_four_even_on_fewer_cores_and_all_have_standard_floats) {
  std::barrier meeting(4);
  std::atomic<int> standard = 0;
  std::fesetround(FE_UPWARD);
#if defined(__x86_64__)
  const unsigned before = __builtin_ia32_stmxcsr();
  __builtin_ia32_ldmxcsr(before | 0x8040);  // flush denormals, as audio libraries do
#endif
  Workers(4).run([&] {
    parallel_for(4, [&](std::size_t) {
      meeting.arrive_and_wait();
      volatile float tiny = 0x1p-126F;
      volatile float one = 1;
      standard += std::bit_cast<int>(tiny / 2) == 0x400000 && one + tiny == 1;
    });
  });
#if defined(__x86_64__)
  EXPECT_EQ(__builtin_ia32_stmxcsr() & 0x8040, 0x8040U);
  __builtin_ia32_ldmxcsr(before);
#endif
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(standard, 4);
}

TEST(Trace, keeps_only_zones_from_while_it_runs_and_escapes_their_names) {
  {
    const ProfileZone zone("too early");
  }
  start_trace();
  {
    const ProfileZone zone("say \"hi\"");
  }
  const std::string json = finish_trace();
  EXPECT_TRUE(testing::contains(json, R"({"name":"say \u0022hi\u0022","ph":"X")"));
  EXPECT_FALSE(testing::contains(json, "too early"));
}

TEST(File, errors_name_the_file_and_the_cause) {
  const testing::Scratch scratch;
  EXPECT_EQ(read_file(scratch.write("a", std::string_view("x\0y", 3))).value().size(), 3U);
  EXPECT_EQ(read_file(scratch / "a", 2).error().code, ErrorCode::too_large);
  EXPECT_EQ(read_file(scratch / "").error().code, ErrorCode::not_found);
  EXPECT_EQ(read_file(scratch / "b").error().text(),
            (scratch / "b").string() + ": cannot read the file: No such file or directory");
  EXPECT_EQ(write_file(scratch / "no/folder", "x").error().exit_status(), 2);
  EXPECT_EQ((Error{ErrorCode::malformed, "odd", place_of("f", "ab\ncd", 4)}.text()), "f:2:2: odd");
}

}  // namespace orrery::jobs_test
