// The three ways for another project to get the engine.
#include <sstream>

#include <orrery/frame/image_file.hpp>

#include "support/files.hpp"

namespace orrery::testing {

class Package : public ::testing::Test {
 protected:
  static void cmake(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), ORRERY_CMAKE);
    const Outcome outcome = run(arguments);
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.error;
  }

  void configure(const std::string& how) const {
    cmake({"-G", "Ninja", "-S", source_path("tests/project/samples"), "-B", scratch / "build",
           "-DHOW=" + how, "-DENGINE=" + source_path("").string(),
           std::string("-DCMAKE_CXX_COMPILER=") + ORRERY_COMPILER,
           "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
           "-DCMAKE_PREFIX_PATH=" + (scratch / "moved").string()});
  }

  void expect_ecs_alone_works() const {
    cmake({"--build", scratch / "build", "-j", "2", "--target", "ecs_alone"});
    ASSERT_FALSE(HasFailure());
    EXPECT_EQ(run({scratch / "build/ecs_alone"}).out, "2 0\n");
    const std::string libraries = run({"ldd", scratch / "build/ecs_alone"}).out;
    EXPECT_TRUE(contains(libraries, "libstdc++"));
    EXPECT_FALSE(contains(libraries, "SDL") || contains(libraries, "vulkan"));
  }

  void expect_the_game_works() const {
    cmake({"--build", scratch / "build", "-j", "2", "--target", "game"});
    ASSERT_FALSE(HasFailure());
    const Outcome outcome =
        run({scratch / "build/game", "--dump", "-", "--screenshot", scratch / "a.png"},
            {"DISPLAY", "WAYLAND_DISPLAY"});
    EXPECT_TRUE(contains(outcome.out, R"("Tree": {"rings": 5})")) << outcome.error;
    EXPECT_EQ(load_image(scratch / "a.png")->at(9, 9), rgb(0x003300));  // from its own shader
  }

  Scratch scratch;
};

TEST_F(Package, installed_and_then_moved_it_serves_find_package_and_bans_fused_multiply_add) {
  cmake({"--install", ORRERY_BUILD, "--prefix", scratch / "installed"});
  std::filesystem::rename(scratch / "installed", scratch / "moved");
  configure("package");
  expect_ecs_alone_works();
  expect_the_game_works();
  EXPECT_TRUE(
      contains(run({"cat", scratch / "build/compile_commands.json"}).out, "-ffp-contract=off"));
}

TEST_F(Package, serves_add_subdirectory) {
  configure("subdirectory");
  expect_ecs_alone_works();
}

TEST_F(Package, serves_fetch_content) {
  configure("fetch");
  // All the engine would take minutes to build again, so this runs the game's own commands only.
  cmake({"--build", scratch / "build", "--target", "game-assets"});
  EXPECT_TRUE(exists(scratch / "build/game-assets/demo.yaml"));
  const std::string commands =
      run({"ninja", "-C", scratch / "build", "-t", "commands", "game"}).out;
  EXPECT_TRUE(contains(commands, "liborrery_app.a"));
  std::istringstream lines(commands);
  for (std::string line; std::getline(lines, line);) {
    if (!contains(line, "samples/sap.frag") && !contains(line, "samples/game.cpp")) continue;
    cmake({"-E", "chdir", scratch / "build", "sh", "-c", line});
  }
  EXPECT_TRUE(exists(scratch / "build/CMakeFiles/game.dir/game.cpp.o"));
}

}  // namespace orrery::testing
