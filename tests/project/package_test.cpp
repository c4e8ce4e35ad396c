// The ways for another project to get the engine, and to give its game to players.
#include <sstream>

#include <orrery/core/file.hpp>
#include <orrery/frame/image_file.hpp>

#include "support/display.hpp"

namespace orrery::testing {

class Package : public ::testing::Test {
 protected:
  static std::string succeed(const std::vector<std::string>& arguments,
                             const std::vector<std::string>& environment = {}) {
    const Outcome outcome = run(arguments, environment);
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.error;
    return outcome.out;
  }

  void configure(std::vector<std::string> options,
                 const std::vector<std::string>& environment = {}) const {
    options.insert(options.begin(),
                   {ORRERY_CMAKE, "-G", "Ninja", "-S", source_path("tests/project/samples"), "-B",
                    build, std::string("-DCMAKE_CXX_COMPILER=") + ORRERY_COMPILER});
    succeed(options, environment);
  }

  void expect_ecs_alone_works() const {
    succeed({ORRERY_CMAKE, "--build", build, "-j", "2", "--target", "ecs_alone"});
    EXPECT_EQ(run({build / "ecs_alone"}).out, "2 0\n");
    const std::string libraries = run({"ldd", build / "ecs_alone"}).out;
    EXPECT_TRUE(contains(libraries, "libstdc++"));
    EXPECT_FALSE(contains(libraries, "SDL") || contains(libraries, "vulkan"));
  }

  /// The one of that kind that CPack has made.
  [[nodiscard]] std::string package(const std::string& ending) const {
    for (const auto& entry : std::filesystem::directory_iterator(scratch / "packages")) {
      if (entry.path().extension() == ending) return entry.path();
    }
    return "none";
  }

  /// The commands that would build the game.
  [[nodiscard]] std::string commands() const {
    return succeed({"ninja", "-C", build, "-t", "commands", "game"});
  }

  Scratch scratch;
  const std::filesystem::path build = scratch / "build";
};

TEST_F(Package, a_game_is_built_and_packed_by_the_engine_from_its_deb_wherever_that_lies) {
  succeed({std::filesystem::path(ORRERY_CMAKE).replace_filename("cpack"), "--config",
           std::string(ORRERY_BUILD) + "/CPackConfig.cmake", "-B", scratch / "packages"});
  succeed({"dpkg-deb", "--extract", package(".deb"), scratch / "moved"});
  const std::string archive = succeed({"tar", "--list", "--file", package(".gz")});
  for (const char* file : {"/bin/orrery\n", "/orrery-config.cmake\n", "/docs/tutorial.md\n"})
    EXPECT_TRUE(contains(archive, file));

  // All that it asks for is among what `run` installs.
  const std::string script = read_file(source_path("run")).value();
  std::istringstream needs(succeed({"dpkg-deb", "--field", package(".deb"), "Depends"}));
  int count = 0;
  for (std::string need, name; std::getline(needs, need, ','); ++count) {
    std::istringstream(need) >> name;
    EXPECT_TRUE(contains(script, name));
  }
  EXPECT_GT(count, 20);

  std::filesystem::copy(source_path("tests/project/samples"), scratch / "tree",
                        std::filesystem::copy_options::recursive);
  const std::map<std::string, bool> is_notice{
      {"LICENSE-MIT", true},  {"credits.md", true},        {"LICENSES/CC0-1.0.txt", true},
      {"credits.cpp", false}, {"notice_board.txt", false}, {"license-keys/signing.pem", false}};
  for (const auto& [name, is_one] : is_notice) scratch.write("tree/" + name, "");
  succeed({scratch / "moved/usr/bin/orrery", "pack", scratch / "tree", "--build", build, "--output",
           scratch / "Tree 1.0"});
  ASSERT_FALSE(HasFailure());
  for (const auto& [name, is_one] : is_notice)
    EXPECT_EQ(exists(scratch / "Tree 1.0" / name), is_one) << name;
  const Outcome played =
      run({scratch / "Tree 1.0/game", "--dump", "-", "--screenshot", scratch / "a.png"},
          {"DISPLAY", "WAYLAND_DISPLAY"});
  EXPECT_TRUE(contains(played.out, R"("Tree": {"rings": 5})")) << played.error;
  EXPECT_EQ(load_image(scratch / "a.png")->at(9, 9), rgb(0x003300));  // from its own shader
  EXPECT_TRUE(contains(commands(), "-ffp-contract=off"));
  EXPECT_FALSE(contains(succeed({"nm", scratch / "Tree 1.0/bin/game"}), "ImGui"));
  expect_ecs_alone_works();

  // A whole game, which crosses the engine's parts.
  const std::filesystem::path hearth = scratch / "hearth";
  succeed({ORRERY_CMAKE, "-G", "Ninja", "-S", source_path("tests/project/hearth"), "-B", hearth,
           "-DCMAKE_PREFIX_PATH=" + (scratch / "moved/usr").string(),
           "-DCMAKE_CXX_FLAGS_INIT=-Werror"});
  succeed({ORRERY_CMAKE, "--build", hearth, "-j", "2"});
  succeed({"ctest", "--test-dir", hearth, "--no-tests=error", "--output-on-failure"});
  ASSERT_FALSE(HasFailure());
  const auto playing = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(),
                 {hearth / "hearth", "--headless", "--input", "demo.yaml", "--ticks", "700"});
    return flags;
  };
  const std::string alone = succeed(playing({}));
  succeed(playing({"--check"}));
  Process host(playing({"--host", "0", "--players", "2", "--tempo", "8"}));
  const std::string_view hosting = "Hosting on ";
  ASSERT_TRUE(eventually([&] { return contains(host.error(), "For others"); })) << host.error();
  const std::string address = host.error().substr(host.error().find(hosting) + hosting.size());
  EXPECT_EQ(succeed(playing({"--join", address.substr(0, address.find(','))})), alone);
  EXPECT_EQ(host.wait().out, alone);

  const std::string slip =
      "#include <cmath>\n#include <orrery/core/vector.hpp>\n"
      "float sway(orrery::Vec2 at) { return std::sin(at.x); }\n";
  const Outcome linted =
      run({scratch / "moved/usr/bin/orrery", "lint", scratch.write("a.cpp", slip)});
  EXPECT_EQ(linted.status, 1) << linted.error;
  EXPECT_TRUE(contains(linted.out, "a.cpp:3:38: error: std::sin"));

  // A slip in the level is told of.
  std::string level = read_file(hearth / "hearth-assets/yard.tmx").value();
  write_file(hearth / "hearth-assets/yard.tmx", level.erase(level.find("\"wall\"") + 1, 1)).value();
  EXPECT_TRUE(contains(run(playing({})).error, "unknown cell kind \"all\""));
}

TEST_F(Package, serves_add_subdirectory) {
  configure({"-DHOW=subdirectory", "-DENGINE=" + source_path("").string()});
  expect_ecs_alone_works();
}

TEST_F(Package, serves_fetch_content_from_git_and_without_its_parts_needs_none_of_their_libraries) {
  const std::string repository = scratch / "engine.git";
  succeed({"git", "init", "--bare", "--initial-branch=main", repository});
  const auto git = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"git", "-C", source_path(""), "--git-dir", repository,
                                 "--work-tree=.", "-c", "user.name=test", "-c", "user.email=test"});
    succeed(words);
  };
  git({"add", "CMakeLists.txt", "LICENSE", "cmake", "src"});
  git({"commit", "--message=Engine"});

  const std::vector<std::string> optional{"enet", "sodium", "sqlite", "nats", "secp256k1",
                                          "curl", "imgui",  "tiff",   "volk"};
  std::filesystem::create_directory(scratch / "known");
  std::istringstream folders(succeed({"pkg-config", "--variable=pc_path", "pkg-config"}));
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::error_code ignored;
    for (const auto& file :
         std::filesystem::directory_iterator(folder.substr(0, folder.find('\n')), ignored)) {
      const std::string name = file.path().filename();
      if (std::ranges::none_of(
              optional, [&](const auto& one) { return name.find(one) != std::string::npos; }))
        std::filesystem::copy_file(file, scratch / "known" / name, ignored);
    }
  }
  configure({"-DHOW=fetch", "-DENGINE=file://" + repository, "-DORRERY_WITH_GPU=OFF",
             "-DORRERY_WITH_AUDIO=OFF", "-DORRERY_WITH_NET=OFF", "-DORRERY_WITH_WORKBENCH=OFF"},
            {"PKG_CONFIG_LIBDIR=" + (scratch / "known").string(), "PKG_CONFIG_PATH"});

  // All the engine would take minutes to build again. lean_test.cpp plays such a game.
  const std::string all = commands();
  EXPECT_TRUE(contains(all, "liborrery_app.a"));
  for (const std::string& library : optional) EXPECT_FALSE(contains(all, "lib" + library));
  EXPECT_FALSE(contains(all, "glslc"));
  succeed({ORRERY_CMAKE, "--build", build, "--target", "game-assets"});
  EXPECT_TRUE(exists(build / "game-assets/demo.yaml"));
}

}  // namespace orrery::testing
