// Every block of C++ in the manual is compiled: here, in its frame, or by its module's tests.
#include <map>
#include <regex>
#include <sstream>

#include <orrery/core/file.hpp>

#include "support/files.hpp"

namespace orrery::testing {
namespace {

/// By "PAGE N". Each tells the compiler where it is from, and has its includes left blank.
std::map<std::string, std::string> blocks_of_the_manual() {
  std::map<std::string, std::string> blocks;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() != ".md") continue;
    std::istringstream lines(read_file(entry.path()).value());
    std::string* block = nullptr;
    int number = 0;
    int count = 0;
    for (std::string line; ++number, std::getline(lines, line);) {
      if (line == "```cpp") {
        block = &blocks[fmt::format("{} {}", entry.path().stem().string(), ++count)];
        *block = fmt::format("#line {} \"{}\"\n", number + 1, entry.path().filename().string());
      } else if (line == "```") {
        block = nullptr;
      } else if (block != nullptr) {
        *block += (line.starts_with("#include") ? "" : line) + "\n";
      }
    }
  }
  return blocks;
}

}  // namespace

TEST(Manual, has_no_block_of_cpp_that_does_not_compile) {
  std::map<std::string, std::string> blocks = blocks_of_the_manual();
  std::istringstream frames(read_file(source_path("tests/project/samples/manual.txt")).value());
  std::string source;
  for (std::string line; std::getline(frames, line);) {
    ASSERT_TRUE(!line.starts_with('@') || blocks.contains(line.substr(1))) << line;
    source += line.starts_with('@') ? blocks.extract(line.substr(1)).mapped() : line + "\n";
  }
  const Scratch scratch;
  const Outcome outcome =
      run({ORRERY_COMPILER, "-std=c++20", "-fsyntax-only", "-w", "-I", source_path("src"), "-I",
           source_path("tests"), scratch.write("manual.cpp", source)});
  EXPECT_EQ(outcome.status, 0) << outcome.error;

  std::string elsewhere = " tutorial ";  // the tests of `orrery dev` follow it
  const std::regex call(R"(orrery_snippets\(\S+( .*)\))");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("tests"))) {
    if (entry.path().filename() != "CMakeLists.txt") continue;
    const std::string text = read_file(entry.path()).value();
    if (std::smatch pages; std::regex_search(text, pages, call)) elsewhere += pages[1].str() + " ";
  }
  for (const auto& [name, code] : blocks)
    EXPECT_TRUE(contains(elsewhere, " " + name.substr(0, name.find(' ') + 1))) << name;
}

}  // namespace orrery::testing
