#include <algorithm>
#include <array>
#include <regex>
#include <sstream>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace orrery::testing {

#ifdef __clang__
constexpr const char* no_limit_of_errors = "-ferror-limit=0";
#else
constexpr const char* no_limit_of_errors = "-fmax-errors=0";
#endif

TEST(Mistakes, fail_to_compile_with_a_readable_message) {
  const Outcome outcome =
      run({ORRERY_COMPILER, "-std=c++20", "-fsyntax-only", no_limit_of_errors, "-I",
           source_path("src"), source_path("tests/project/samples/mistakes.cpp")});
  EXPECT_NE(outcome.status, 0);
  // Only the lines of the errors, since the compiler also quotes the source.
  std::string errors;
  std::istringstream lines(outcome.error);
  for (std::string line; std::getline(lines, line);) {
    if (contains(line, "error: ")) errors += line + "\n";
  }
  for (const char* message :
       {"sections are out of order, or one is repeated. The order is: space, plugins, rules",
        "holds a C array",
        "holds a pointer",
        "A template must state its name",
        "Wrap other values in a struct",
        "each component once",
        "This World is const",
        "const T& for const T",
        "not a system parameter",
        "State belongs in a Resource",
        "the plugins that it depends on",
        "This part does not fit the kind",
        "`rules` takes functions of Rules&",
        "A function of Plugins& goes in",
        "This step lacks its subject",
        "This is not a step",
        "A rule only reads components",
        "An effect goes in rules.effect",
        "An alteration is void(Knob&)",
        "cannot be written in place. Ask for them as const, and",
        "A system gives one with Cue<T>"}) {
    EXPECT_TRUE(contains(errors, message));
  }
}

namespace {

/// Each error's own line, and the notes that go with it.
struct Diagnosis {
  std::string headline;
  std::string notes;
};

std::vector<Diagnosis> diagnoses_in(const std::string& output) {
  std::vector<Diagnosis> all;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    if (contains(line, "error: ")) all.push_back({line.substr(line.find("error: ")), ""});
    if (contains(line, "note: ") && !all.empty())
      all.back().notes += line.substr(line.find("note: "));
  }
  return all;
}

void expect_fields_and_fixes(const std::string& compiler) {
  const bool clang = contains(run({compiler, "--version"}).out, "clang");
  const Outcome outcome =
      run({compiler, "-std=c++20", "-fsyntax-only", clang ? "-ferror-limit=0" : "-fmax-errors=0",
           "-I", source_path("src"), source_path("tests/project/samples/mistakes_fields.cpp")});
  const std::vector<Diagnosis> all = diagnoses_in(outcome.error);
  ASSERT_FALSE(all.empty());
  EXPECT_TRUE(contains(all[0].headline, "owned"));  // and not the failure to copy it

  const auto first_about = [&](const std::string& type) {
    const std::regex word("[< ']" + type + "[,;:']|‘" + type + "::");
    const auto found = std::ranges::find_if(
        all, [&](const Diagnosis& one) { return std::regex_search(one.headline, word); });
    return found == all.end() ? Diagnosis() : *found;
  };
  const char* const pointer = "holds a pointer";
  const char* const view = "does not own what it shows";
  const char* const function = "holds a function";
  const char* const pattern = "[A-Za-z_][A-Za-z0-9_]*";
  const std::vector<std::array<const char*, 3>> cases{
      {"Owner", "owned", pointer},
      {"Pointer", "target", pointer},
      {"Unique", "only", pointer},
      {"Shared", "common", pointer},
      {"Weak", "watched", pointer},
      {"Keyed", "by_address", pointer},
      {"Inner", "deep", pointer},
      {"Hit", "victim", pointer},
      {"Wordy", "a_name_that_is_longer_than_clang_would_quote", pointer},
      {"Span", "window", view},
      {"Text", "label", view},
      {"Wrapped", "alias", view},
      {"Settings", "title", view},
      {"Callback", "on_hit", function},
      {"Address", "handlers", function},
      {"Order", "action", function},
      {"Hashed", "table", "Use std::map"},
      {"HashedSet", "groups", "Use std::map"},
      {"Ordered", "ranks", "comparison has state"},
      {"Set", "members", "Use std::vector"},
      {"Precise", "exact", "Use double"},
      {"Slow", "wait", "Use double"},
      {"Fixed", "limit", "Remove the qualifier"},
      {"Bits", "flags", "Use List<bool>"},
      {"Paired", "both", "named fields"},
      {"Tupled", "several", "named fields"},
      {"Twins", "either", "Wrap one in a struct"},
      {"Classy", "secret", "not a plain value"},
      {"Foreign", "Foreign", pattern},
      {"Unnamed", "part", pattern},
      {"Season", "Season::", pattern}};
  for (const auto& [type, field, fix] : cases) {
    EXPECT_TRUE(contains(first_about(type).headline, field)) << type;
    EXPECT_TRUE(contains(first_about(type).headline, fix)) << type;
  }
  for (const auto& [type, field] : {std::pair{"Referring", "borrowed"}, {"Reading", "lent"}}) {
    EXPECT_TRUE(contains(first_about(type).headline + first_about(type).notes, field)) << type;
  }
  const auto count = [&](const char* message) {
    return std::ranges::count_if(
        all, [&](const Diagnosis& one) { return one.headline.find(message) != std::string::npos; });
  };
  EXPECT_EQ(count("This struct holds a reference"), 2);
  EXPECT_EQ(count("A stored name must match"), 2);
  EXPECT_EQ(count("Make the base a field"), 1);
}

}  // namespace

TEST(Mistakes, in_a_value_name_the_struct_the_field_and_the_fix) {
  expect_fields_and_fixes(ORRERY_COMPILER);
}

TEST(Mistakes, in_a_value_are_as_clear_with_clang) {
  if (run({"/bin/sh", "-c", "command -v clang++-22"}).status != 0) GTEST_SKIP() << "no clang++-22";
  expect_fields_and_fixes("clang++-22");
}

}  // namespace orrery::testing
