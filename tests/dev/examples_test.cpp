// The examples under `orrery dev`, and the gallery that starts them.
#include <set>

#include "project.hpp"

namespace orrery::testing {

class Examples : public Project {
 protected:
  /// By path, the hashes of the files that the running game has read.
  [[nodiscard]] std::map<std::string, std::string> content() const {
    const Json replay = Json::parse(run({tool, "inspect", report().replay}).out);
    std::map<std::string, std::string> hashes;
    for (const Json& file : replay.at("content")) hashes[file.at("path")] = file.at("hash");
    return hashes;
  }

  void develop_a_copy_of(const std::string& example) {
    std::filesystem::copy(source_path("examples/" + example), folder,
                          std::filesystem::copy_options::recursive);
    std::filesystem::remove_all(folder / "build");
    develop({"--"});
  }

  /// Replaces one file of each kind, alone, and expects the game to go on with its new bytes.
  void expect_reloads(const std::string& example, const std::set<std::string>& endings) {
    develop_a_copy_of(example);
    ASSERT_FALSE(HasFailure());
    for (const std::string& ending : endings) {
      const auto before = content();
      const auto found = std::ranges::find_if(
          before, [&](const auto& file) { return file.first.ends_with(ending); });
      ASSERT_NE(found, before.end()) << ending << " " << Json(before);
      const std::string file = "assets/" + found->first;
      const std::uint64_t tick = report().tick;
      after([&] { save(file, text_of(file) + "\n"); });
      EXPECT_EQ(report().refusal, "");
      EXPECT_GE(report().tick, tick);
      EXPECT_TRUE(in_the_end([&] { return content().at(found->first) != found->second; })) << file;
    }
  }
};

TEST_F(Examples, a_map_a_sheet_and_an_image_reload) {
  expect_reloads("platformer", {".tmx", ".json", ".png"});
}

TEST_F(Examples, a_shader_reloads) {
  renderer = "gpu";
  develop_a_copy_of("material");
  ASSERT_FALSE(HasFailure());
  EXPECT_EQ(pixels_like(0, 255, 0), 0);
  change("assets/ember.frag", "vec4 shade(vec2 uv) {",
         "vec4 shade(vec2 uv) { return vec4(0, 1, 0, 1);");
  EXPECT_TRUE(in_the_end([&] { return pixels_like(0, 255, 0) > 20; }));
}

TEST_F(Examples, dialog_reloads) { expect_reloads("dialog", {".yaml"}); }

TEST(Gallery, pictures_every_example_and_starts_the_one_that_is_chosen) {
  namespace fs = std::filesystem;
  const VirtualDisplay display(320, 180);
  const Scratch scratch;
  setenv("XDG_DATA_HOME", (scratch / "data").c_str(), 1);
  fs::copy_file(fs::path(ORRERY_BUILD) / "bin/gallery", scratch / "gallery");
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(source_path("examples"))) {
    const std::string name = entry.path().filename();
    if (name == "gallery" || !exists(entry.path() / "CMakeLists.txt")) continue;
    names.insert(name);
    fs::permissions(scratch.write(name, "#!/bin/sh\ntouch \"$0.ran$1\"\n"), fs::perms::owner_all);
  }
  const Process gallery({scratch / "gallery", "--renderer", "cpu", "--size", "320x180"});
  for (const std::string& name : names)
    ASSERT_TRUE(eventually([&] { return exists(scratch / (name + ".ran--headless")); })) << name;
  run({"xdotool", "search", "--name", "examples", "windowfocus", "--sync", "key", "Return"});
  EXPECT_TRUE(eventually([&] { return exists(scratch / (*names.begin() + ".ran")); }));
}

}  // namespace orrery::testing
