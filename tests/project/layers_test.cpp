// The folders of src/orrery may include only from the rows above them.
#include <fstream>
#include <regex>
#include <set>

#include "support/files.hpp"

namespace orrery::testing {
namespace {

const std::vector<std::set<std::string>> rows{
    {"core"},
    {"ecs"},
    {"contracts", "input", "codec", "frame"},
    {"timeline", "rules", "assets", "text"},
    {"game"},
    {"saves", "level_files", "raster", "gpu", "ui", "audio"},
    {"check", "net"},
    {"plugins"},
    {"app", "server"},
    {"workbench"},
    {"dev"},
};

struct Inclusion {
  std::string file;    ///< below src/orrery
  std::string header;  ///< as written
};

std::vector<Inclusion> all_inclusions() {
  std::vector<Inclusion> all;
  const std::filesystem::path root = source_path("src/orrery");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
    std::ifstream stream(entry.path());
    for (std::string line; std::getline(stream, line);) {
      if (!line.starts_with("#include <") && !line.starts_with("#include \"")) continue;
      all.push_back({entry.path().lexically_relative(root),
                     line.substr(10, line.find_first_of(">\"", 10) - 10)});
    }
  }
  return all;
}

/// "core", or "plugins/motion". Empty for the umbrella headers at the top.
std::string module_of(const std::string& file) {
  const std::size_t slash = file.find('/', file.starts_with("plugins/") ? 8 : 0);
  return slash == std::string::npos ? "" : file.substr(0, slash);
}

std::size_t row_of(const std::string& module) {
  const std::string folder = module.substr(0, module.find('/'));
  return std::ranges::find_if(rows, [&](const auto& row) { return row.contains(folder); }) -
         rows.begin();
}

using Graph = std::map<std::string, std::set<std::string>>;

bool leads_to(const Graph& graph, const std::string& from, const std::string& to,
              std::size_t steps) {
  return steps > 0 && graph.contains(from) &&
         std::ranges::any_of(graph.at(from), [&](const auto& next) {
           return next == to || leads_to(graph, next, to, steps - 1);
         });
}

TEST(Layers, a_folder_includes_only_from_the_rows_above_and_plugins_form_no_cycle) {
  Graph plugins;
  for (const auto& [file, header] : all_inclusions()) {
    const std::string from = module_of(file);
    EXPECT_FALSE(header.starts_with("..")) << file << " must name " << header << " from orrery/";
    if (from.empty() || !header.starts_with("orrery/")) continue;
    const std::string to = module_of(header.substr(7));
    ASSERT_LT(row_of(from), rows.size()) << from << " has no row";
    if (from == to) continue;
    if (from.starts_with("plugins/") && to.starts_with("plugins/")) {
      plugins[from].insert(to);
    } else {
      EXPECT_LT(row_of(to), row_of(from)) << file << " includes " << header;
    }
  }
  EXPECT_TRUE(leads_to(plugins, "plugins/collision", "plugins/motion", plugins.size()));
  for (const auto& [plugin, needed] : plugins) {
    EXPECT_FALSE(leads_to(plugins, plugin, plugin, plugins.size())) << plugin;
  }
}

TEST(Layers, sdl_and_vulkan_stay_in_their_folders) {
  int seen = 0;
  for (const auto& [file, header] : all_inclusions()) {
    const bool sdl = header.starts_with("SDL");
    if (!sdl && !header.starts_with("vulkan/") && !header.starts_with("volk")) continue;
    EXPECT_TRUE(file.starts_with(sdl ? "app/detail/sdl/" : "gpu/detail/"))
        << file << " includes " << header;
    ++seen;
  }
  EXPECT_GE(seen, 2);
}

// The linker would silently keep one of the two, and only a build that does not inline would show
// it.
TEST(Layers, no_two_headers_define_the_same_inline_function) {
  const std::regex definition(R"(^(?:inline|constexpr) [^(=]*?([\w:]+\((?:const )?[\w:]*))");
  std::map<std::string, std::string> files;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(source_path("src/orrery"))) {
    if (entry.path().extension() != ".hpp") continue;
    std::ifstream stream(entry.path());
    std::string space;
    for (std::string line; std::getline(stream, line);) {
      if (line.starts_with("namespace "))
        space = line.substr(line.find_last_of(" :", line.size() - 3) + 1);
      std::smatch found;
      if (!std::regex_search(line, found, definition)) continue;
      const auto first = files.try_emplace(space + found[1].str(), entry.path()).first;
      EXPECT_EQ(first->second, entry.path()) << line;
    }
  }
  EXPECT_GT(files.size(), 100U);
}

TEST(Layers, a_plugins_simulation_includes_no_drawing) {
  for (const auto& [file, header] : all_inclusions()) {
    if (!file.starts_with("plugins/") || contains(file, "/paint")) continue;
    const bool draws = header.starts_with("orrery/gpu/") || header.starts_with("orrery/raster/") ||
                       header.starts_with("orrery/ui/") || header == "orrery/frame/frame.hpp" ||
                       contains(header, "/paint.hpp");
    EXPECT_FALSE(draws) << file << " includes " << header;
  }
}

}  // namespace
}  // namespace orrery::testing
