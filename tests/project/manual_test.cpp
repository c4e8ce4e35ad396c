// The manual's links, and its gallery.
#include <regex>
#include <set>
#include <sstream>

#include <orrery/core/file.hpp>

#include "support/files.hpp"

namespace orrery::testing {
namespace {

/// As GitHub makes them of the headings.
std::set<std::string> anchors_in(const std::filesystem::path& page) {
  std::set<std::string> anchors;
  std::istringstream lines(read_file(page).value());
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const unsigned char letter : line.substr(line.find(' ') + 1)) {
      if (std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == ' ')
        anchor += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

}  // namespace

TEST(Manual, every_link_leads_somewhere_and_the_readme_lists_every_page) {
  const std::string readme = read_file(source_path("README.md")).value();
  std::vector pages{source_path("README.md")};
  for (const std::filesystem::path& page :
       std::filesystem::directory_iterator(source_path("docs"))) {
    if (page.extension() != ".md") continue;
    pages.push_back(page);
    EXPECT_NE(readme.find("(docs/" + page.filename().string()), std::string::npos) << page;
  }
  const std::regex link(R"(\]\(([\w./-]+\.\w+|)(?:#([\w-]+))?\))");
  int count = 0;
  for (const std::filesystem::path& page : pages) {
    const std::string text = read_file(page).value();
    for (std::sregex_iterator found(text.begin(), text.end(), link), end; found != end;
         ++found, ++count) {
      const auto target = found->length(1) == 0 ? page : page.parent_path() / found->str(1);
      ASSERT_TRUE(exists(target)) << page << found->str();
      EXPECT_TRUE(found->length(2) == 0 || anchors_in(target).contains(found->str(2)))
          << page << found->str();
    }
  }
  EXPECT_GT(count, 300);
}

TEST(Manual, the_gallery_has_every_example) {
  const std::string gallery = read_file(source_path("docs/gallery.md")).value();
  for (const std::filesystem::path& example :
       std::filesystem::directory_iterator(source_path("examples")))
    EXPECT_NE(gallery.find("`./run " + example.filename().string() + "`"), std::string::npos)
        << example;
}

}  // namespace orrery::testing
