// A check that a misuse of the API stops the program with a message.
#pragma once

#include <gtest/gtest.h>

/// `message` is a regular expression.
#define EXPECT_STOPS(statement, message)                           \
  do {                                                             \
    GTEST_FLAG_SET(death_test_style, "threadsafe");                \
    EXPECT_EXIT(statement, ::testing::ExitedWithCode(1), message); \
  } while (false)
