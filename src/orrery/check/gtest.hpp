// The checks as GoogleTest assertions, for a game's own tests. Link GoogleTest yourself.
//
//     EXPECT_TRUE(passes_checks(define_game(), {.ticks = 600}));
//     EXPECT_TRUE(passes(Check::rollback, define_game()));
//     EXPECT_TRUE(same_world(one.world(), other.world()));
#pragma once

#include <gtest/gtest.h>

#include <orrery/check/checks.hpp>

namespace orrery {

inline ::testing::AssertionResult passes_checks(const Game& game,
                                                const CheckSettings& settings = {},
                                                std::span<const Check> checks = all_checks) {
  const Result<CheckReport> report = run_checks(game, settings, checks);
  if (!report) return ::testing::AssertionFailure() << report.error().text();
  return ::testing::AssertionResult(report->first_failure() == nullptr) << '\n' << report->text();
}

inline ::testing::AssertionResult passes(Check check, const Game& game,
                                         const CheckSettings& settings = {}) {
  return passes_checks(game, settings, {&check, 1});
}

/// A failure lists the first ten differences.
inline ::testing::AssertionResult same_world(const World& first, const World& second) {
  const std::vector<Difference> found = differences(first, second, {.most = 10});
  ::testing::AssertionResult result(found.empty());
  for (const Difference& difference : found) result << '\n' << difference.text();
  return result;
}

}  // namespace orrery
