// The record of the public API, and what the manual may call its own types.
#include <regex>
#include <sstream>

#include <orrery/core/file.hpp>

#include "support/files.hpp"

namespace orrery::testing {

TEST(Api, is_as_recorded_and_its_reference_is_up_to_date) {
  const Outcome outcome =
      run({source_path("cmake/api.py"), "--check"}, {"PYTHONDONTWRITEBYTECODE=1"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.error;
}

TEST(Api, a_field_that_has_changed_its_place_is_a_break) {
  const Scratch scratch;
  const std::string line = "contracts/placement.hpp ::Position #2: float x = 0";
  const Outcome outcome =
      run({source_path("cmake/api.py"), "--check", "--record", scratch.write("api.txt", line)},
          {"PYTHONDONTWRITEBYTECODE=1"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.out, "have left the API"));
  EXPECT_TRUE(contains(outcome.out, line));
}

TEST(Api, each_public_header_opens_with_what_it_is_for) {
  int count = 0;
  for (const std::filesystem::path& file :
       std::filesystem::recursive_directory_iterator(source_path("src"))) {
    if (file.extension() != ".hpp" || contains(file.string(), "/detail/")) continue;
    EXPECT_TRUE(read_file(file)->starts_with("// ")) << file;
    ++count;
  }
  EXPECT_GT(count, 200);
}

// The snippets are compiled within a namespace, where such a name would do no harm.
TEST(Api, no_page_that_uses_the_namespace_gives_a_type_the_name_of_one_of_the_engines) {
  const std::string record = read_file(source_path("tests/project/api.txt")).value();
  const std::regex definition(R"(^(?:struct|class|enum class) (\w+))");
  int count = 0;
  for (const std::filesystem::path& page :
       std::filesystem::directory_iterator(source_path("docs"))) {
    if (page.extension() != ".md") continue;
    std::istringstream lines(read_file(page).value());
    for (std::string line; std::getline(lines, line);) {
      std::smatch found;
      if (!std::regex_search(line, found, definition)) continue;
      ++count;
      for (const char* kind : {"struct ", "class ", "enum class "}) {
        for (const char* end : {"\n", " "})
          EXPECT_EQ(record.find(std::string("hpp: ") + kind + found[1].str() + end),
                    std::string::npos)
              << page << line;
      }
    }
  }
  EXPECT_GT(count, 50);
}

}  // namespace orrery::testing
