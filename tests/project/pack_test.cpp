// `orrery pack` on a game that is built: the example with a material.
#include <orrery/core/file.hpp>
#include <orrery/frame/image_file.hpp>

#include "support/files.hpp"

namespace orrery::testing {

class Pack : public ::testing::Test {
 protected:
  Pack() {
    std::filesystem::copy(program("material"), scratch / "");
    std::filesystem::copy(source_path("examples/material/assets"), scratch / "material-assets");
  }

  [[nodiscard]] Outcome pack(const std::string& output = "-it's $out") const {
    return run({program("orrery"), "pack", scratch / "material", "--output", scratch / output});
  }

  Scratch scratch;
};

TEST_F(Pack, its_archive_plays_on_a_system_that_has_only_a_shell_and_the_c_library) {
  const Outcome packed = pack();
  ASSERT_EQ(packed.status, 0) << packed.error;
  EXPECT_FALSE(contains(packed.error, "no licence notice"));
  const std::filesystem::path root = scratch / "root";
  std::filesystem::create_directories(root / "proc");
  ASSERT_EQ(run({"tar", "-xf", scratch / "-it's $out.tar.gz", "-C", root}).status, 0);
  const std::filesystem::path game = root / "-it's $out";
  EXPECT_TRUE(exists(game / "bin/material-assets/ember.frag.compiled"));
  EXPECT_TRUE(contains(read_file(game / "licences/libsdl2-2.0-0.txt").value(), "Sam Lantinga"));
  EXPECT_TRUE(contains(read_file(game / "licences/INDEX.txt").value(), "fonts-inter ("));
  EXPECT_TRUE(exists(game / "licences/common/LGPL-2.1"));
  EXPECT_EQ(read_file(game / "licences/orrery.txt").value(),
            read_file(source_path("LICENSE")).value());

  const Outcome here = run({scratch / "material", "--headless", "--ticks", "30", "--renderer",
                            "cpu", "--screenshot", scratch / "here.png"});
  if (run({"unshare", "--map-root-user", "--mount", "true"}).status != 0)
    GTEST_SKIP() << "this user may not make a namespace";
  const Outcome there = run({"unshare", "--map-root-user", "--mount", "sh", "-ec", R"sh(
      cp --parents /bin/sh $(ldd "$2" | grep -oE '/[^ ]*/(ld-linux[^ ]*|lib(c|m|dl|rt|pthread|resolv)\.so[^ ]*)') "$1"
      mount --rbind /proc "$1/proc"
      exec unshare --root "$1" "/$3/material" --headless --ticks 30 --screenshot /there.png)sh",
                             "sh", root, scratch / "material", game.filename()},
                            {"TSAN_OPTIONS"});  // they name a file that is not there
  ASSERT_EQ(there.status, 0) << there.error;
  EXPECT_FALSE(contains(there.error, "glslc"));
  EXPECT_EQ(there.out, here.out);
  EXPECT_EQ(load_image(root / "there.png").value(), load_image(scratch / "here.png").value());

  // A pack that fails leaves the last one, and nothing of its own.
  scratch.write("material-assets/ember.frag", "vec4 shade(vec2 uv) { return flikker; }");
  std::filesystem::remove(scratch / "material-assets/ember.frag.compiled");
  const Outcome refused = pack();
  EXPECT_EQ(refused.status, 2);
  EXPECT_TRUE(contains(refused.error, "flikker"));
  EXPECT_TRUE(exists(scratch / "-it's $out/bin/material-assets/ember.frag.compiled"));
  for (const auto& entry : std::filesystem::directory_iterator(scratch / ""))
    EXPECT_FALSE(entry.path().filename().string().starts_with('.'));
}

TEST_F(Pack, replaces_an_earlier_one_unless_something_has_been_put_into_that) {
  scratch.write("material-assets/old.txt", "");
  scratch.write("material-assets/.git/config", "");
  ASSERT_EQ(pack("out").status, 0);
  EXPECT_TRUE(exists(scratch / "out/bin/material-assets/old.txt"));
  EXPECT_FALSE(exists(scratch / "out/bin/material-assets/.git"));
  std::filesystem::remove(scratch / "material-assets/old.txt");
  for (const std::string added : {"out/shard.key", "out/bin/material-assets/mod.yaml"}) {
    const std::filesystem::path file = scratch.write(added, "kept");
    EXPECT_TRUE(contains(pack("out").error, added + ": this is there already"));
    EXPECT_EQ(read_file(file).value(), "kept");
    std::filesystem::remove(file);
  }
  const Outcome again = pack("out");
  EXPECT_EQ(again.status, 0) << again.error;
  EXPECT_FALSE(contains(again.error, "The packed game says"));
  EXPECT_FALSE(exists(scratch / "out/bin/material-assets/old.txt"));
}

TEST_F(Pack, tells_of_a_mesh_that_the_game_lacks) {
  std::filesystem::copy(program("sprout"), scratch / "");
  std::filesystem::copy(source_path("examples/sprout/assets"), scratch / "sprout-assets",
                        std::filesystem::copy_options::recursive);
  std::filesystem::remove(scratch / "sprout-assets/meshes/drop.glb");
  EXPECT_TRUE(
      contains(run({program("orrery"), "pack", scratch / "sprout", "-o", scratch / "a"}).error,
               "unknown mesh"));
}

TEST_F(Pack, a_link_to_nothing_among_the_assets_is_named_and_the_rest_is_copied) {
  scratch.write("from/z/level.yaml", "kept");
  std::filesystem::create_symlink("nowhere", scratch / "from/.#level.yaml");
  const Outcome outcome =
      run({ORRERY_CMAKE, "-DFROM=" + (scratch / "from").string(),
           "-DTO=" + (scratch / "to").string(), "-P", source_path("cmake/OrreryCopyAssets.cmake")});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.error, ".#level.yaml is a link to nothing"));
  EXPECT_EQ(read_file(scratch / "to/z/level.yaml").value(), "kept");
}

TEST_F(Pack, refuses_names_that_differ_only_in_case_or_in_how_an_accent_is_written) {
  for (const auto& [one, other] : {std::pair("art/Hero.png", "art/hero.PNG"),
                                   {"maps/a", "Maps/b"},
                                   {"\u00c9cole", "\u00e9cole"},
                                   {"\u00e9", "e\u0301"}}) {
    scratch.write(std::string("material-assets/in/") + one, "");
    scratch.write(std::string("material-assets/in/") + other, "");
    const Outcome outcome = pack();
    EXPECT_EQ(outcome.status, 2) << one;
    EXPECT_TRUE(contains(outcome.error, "Rename one"));
    std::filesystem::remove_all(scratch / "material-assets/in");
  }
}

TEST_F(Pack, writes_over_nothing_of_the_users_and_takes_only_a_program_or_a_project) {
  const std::filesystem::path letter = scratch.write("mine/letter", "dear");
  EXPECT_TRUE(contains(pack("mine").error, "no earlier pack"));
  EXPECT_EQ(read_file(letter).value(), "dear");
  const std::string backup = scratch / "backup.tar.gz";
  ASSERT_EQ(run({"tar", "-czf", backup, "-C", scratch / "", "mine"}).status, 0);
  const std::string kept = read_file(backup).value();
  EXPECT_TRUE(contains(pack("backup").error, "backup.tar.gz: this is there already"));
  EXPECT_EQ(read_file(backup).value(), kept);
  std::filesystem::copy(program("material"), scratch / "lib");
  EXPECT_TRUE(contains(run({program("orrery"), "pack", scratch / "lib", "-o", scratch / "a"}).error,
                       "Rename the game"));
  EXPECT_TRUE(contains(run({program("orrery"), "pack", scratch / "lib", "--workbench"}).error,
                       "are for a project"));
  EXPECT_TRUE(contains(run({program("orrery"), "pack", letter, "-o", scratch / "a"}).error,
                       "not a game's program"));
  EXPECT_TRUE(contains(run({program("orrery"), "pack", scratch / "mine"}).error, "no CMakeLists"));
}

}  // namespace orrery::testing
