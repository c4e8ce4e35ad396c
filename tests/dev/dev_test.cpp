// From `orrery new` through `orrery dev`, with the real compiler and a real window.
#include <fstream>

#include "project.hpp"

namespace orrery::testing {

class DailyLoop : public Project {
 protected:
  static Json model_in(const Json& state) { return state.at("resources").at("Model"); }
  static double tick_of(const Json& state) { return state.at("tick"); }

  /// Metres a second northwards, from two looks.
  double pace() {
    const Json first = look();
    Json second = look();
    while (tick_of(second) < tick_of(first) + 10 && !HasFailure()) second = look();
    const auto north = [](const Json& state) {
      return model_in(state).at("ball").at("y").get<double>();
    };
    return (north(second) - north(first)) * 60 / (tick_of(second) - tick_of(first));
  }

  void keeps_the_world_through_changes_of_code() {
    ASSERT_TRUE(in_the_end([&] { return tick_of(look()) > 50; }));
    EXPECT_NEAR(pace(), 5, 0.05);
    EXPECT_EQ(model_in(after([&] { change("game.cpp", "speed = 5", "speed = 2"); })).at("score"),
              1);
    EXPECT_NEAR(pace(), 2, 0.05);
    first_module = read_file(order().module).value();

    const Json reshaped = model_in(after([&] {
      change("game.hpp", "int score = 0;", "");
      change("game.hpp", "struct Model {", "struct Model { double lives = 3; long score = 0;");
    }));
    EXPECT_EQ(reshaped.at("lives"), 3);
    EXPECT_EQ(reshaped.at("score"), 1);
    EXPECT_EQ(reshaped.at("coins").size(), 3U);
    second_module = read_file(order().module).value();
  }

  void goes_on_with_the_old_code_when_the_build_breaks() {
    EXPECT_FALSE(shows_trouble());
    change("game.cpp", "speed = 2", "speed = sped");
    ASSERT_TRUE(in_the_end([&] { return shows_trouble(); }));
    EXPECT_TRUE(contains(order().message, "game.cpp:6:"));
    EXPECT_NEAR(pace(), 2, 0.05);
    after([&] { change("game.cpp", "speed = sped", "speed = 3"); });
  }

  void comes_back_from_a_crash_at_the_last_good_tick() {
    const double north = model_in(look()).at("ball").at("y");
    change("game.cpp",
           "  model.climb -=", "  if (++model.lives > 12) __builtin_trap();\n  model.climb -=");
    ASSERT_TRUE(
        in_the_end([&] { return !order().replay.empty() && report().serial == order().serial; }));
    EXPECT_TRUE(contains(order().message, "crashed (Illegal instruction)") ||
                contains(order().message, "crashed (Trace"));
    EXPECT_TRUE(in_the_end([&] { return shows_trouble(); }));
    const Json state = look();
    EXPECT_EQ(model_in(state).at("lives"), 12);
    EXPECT_GE(model_in(state).at("ball").at("y").get<double>(), north);
    EXPECT_EQ(run({tool, "inspect", order().replay}).status, 0);

    // New code that crashes as it loads never gets the game.
    const std::string crashes_in_step = report().module;
    after([&] { change("game.cpp", "ORRERY_GAME {", "ORRERY_GAME { __builtin_trap();"); });
    EXPECT_EQ(report().module, crashes_in_step);
    EXPECT_EQ(model_in(look()), model_in(state));

    after([&] {
      change("game.cpp", "ORRERY_GAME { __builtin_trap();", "ORRERY_GAME {");
      change("game.cpp", "  if (++model.lives > 12) __builtin_trap();\n", "");
    });
    EXPECT_NEAR(pace(), 3, 0.05);
    EXPECT_EQ(model_in(look()).at("score"), 1);
    EXPECT_TRUE(in_the_end([&] { return !shows_trouble(); }));
  }

  void gets_out_of_an_endless_loop_when_that_is_mended() {
    const std::string loop = "  if (model.lives > 0) for (std::fclose(std::fopen(\"" +
                             (scratch / "hung").string() + "\", \"w\"));;) sleep(1);\n";
    change("game.cpp", "namespace game {", "#include <unistd.h>\nnamespace game {");
    change("game.cpp", "  model.climb -=", loop + "  model.climb -=");
    ASSERT_TRUE(in_the_end([&] { return exists(scratch / "hung"); }));
    change("game.cpp", loop, "");
    ASSERT_TRUE(in_the_end(
        [&] { return contains(order().message, "hung") && report().serial == order().serial; }));
    EXPECT_EQ(model_in(after([&] { change("game.cpp", "speed = 3", "speed = 4"); })).at("score"),
              1);
    EXPECT_NEAR(pace(), 4, 0.05);
  }

  void reloads_a_mesh_when_only_a_file_that_it_names_changes() {
    const auto paint = [&](std::array<float, 3> color) {
      std::vector<float> numbers{0, 0, -9, 0, 0, 9, 0, 9, 0};
      for (int corner = 0; corner < 3; ++corner)
        numbers.insert(numbers.end(), color.begin(), color.end());
      scratch.write("elsewhere.bin", {reinterpret_cast<const char*>(numbers.data()),
                                      numbers.size() * sizeof(float)});
    };
    paint({1, 0, 1});  // times the ball's tint, e8604c
    after([&] {
      save("assets/meshes/sphere.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "material": 0}]}],
        "materials": [{"doubleSided": true, "extensions": {"KHR_materials_unlit": {}}}],
        "buffers": [{"uri": "../../../elsewhere.bin", "byteLength": 72}], "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC3"}]})");
    });
    EXPECT_TRUE(in_the_end([&] { return pixels_like(0xe8, 0, 0x4c) > 1000; }));
    after([&] { scratch.write("elsewhere.bin", "cut"); });
    EXPECT_TRUE(contains(report().refusal, "sphere.gltf"));
    EXPECT_TRUE(in_the_end([&] { return shows_trouble() && pixels_like(0xe8, 0, 0x4c) > 100; }));
    after([&] { paint({0, 1, 1}); });
    EXPECT_TRUE(in_the_end([&] { return pixels_like(0, 0x60, 0x4c) > 1000; }));
  }

  /// Gives a host orders directly, as a hundred builds would take minutes.
  void leaks_nothing_in_a_hundred_reloads() {
    const std::filesystem::path orders = scratch / "orders";
    dev::Order next{.assets = folder / "assets"};
    const auto give = [&] {
      std::filesystem::remove(next.module);
      ++next.serial;
      next.module = scratch.write(fmt::format("orders/{}.so", next.serial),
                                  next.serial % 2 == 0 ? first_module : second_module);
      dev::write_note(orders, next).value();
    };
    const auto is_obeyed = [&] {
      const Result<dev::Report> said = dev::read_note<dev::Report>(orders);
      return said && said->module == next.module;
    };
    give();
    const Process host({scratch / "engine/bin/orrery-host", orders, "--renderer", "cpu", "--size",
                        "64x36", "--tempo", "0.1"});
    const std::filesystem::path facts = fmt::format("/proc/{}", host.id());
    const auto lines_with = [&](const char* file, const char* part) {
      std::ifstream stream(facts / file);
      std::vector<std::string> found;
      for (std::string line; std::getline(stream, line);) {
        if (contains(line, part)) found.push_back(line);
      }
      return found;
    };
    const auto holdings = [&] {
      return std::array{std::stol(lines_with("status", "RssAnon:").at(0).substr(8)),
                        std::ssize(lines_with("maps", "/orders/")),
                        std::distance(std::filesystem::directory_iterator(facts / "fd"), {}),
                        std::ssize(lines_with("maps", ""))};
    };
    std::array<long, 4> early{};
    for (int reload = 0; reload < 110; ++reload, give()) {
      ASSERT_TRUE(in_the_end(is_obeyed));
      if (reload == 9) early = holdings();
    }
    ASSERT_TRUE(in_the_end(is_obeyed));
    const auto [kibibytes, mappings_of_modules, files, mappings] = holdings();
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // they keep what is freed
    EXPECT_LT(kibibytes - early[0], 1500);
#endif
    EXPECT_EQ(mappings_of_modules, early[1]);
    EXPECT_EQ(lines_with("maps", next.module.c_str()).size(),
              static_cast<std::size_t>(mappings_of_modules));
    EXPECT_LE(files, early[2] + 1);  // it may be reading its order
    EXPECT_LE(mappings, early[3] + 4);
  }

  void expect_its_own_test_passes() const {
    const std::filesystem::path build = folder / "build/release";
    for (const std::vector<std::string>& words : std::vector<std::vector<std::string>>{
             {ORRERY_CMAKE, "-S", folder, "--preset", "release", "-DCMAKE_BUILD_TYPE=None",
              "-DORRERY_WORKBENCH=OFF"},
             {ORRERY_CMAKE, "--build", build},
             {"ctest", "--test-dir", build, "--no-tests=error"},
             {build / "my_game", "--check", "--ticks", "30"}}) {
      const Outcome outcome = run(words);
      ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.error;
    }
    EXPECT_FALSE(contains(read_file(build / "my_game").value(), "Dear ImGui"));
  }

  std::string first_module;
  std::string second_module;
};

TEST_F(DailyLoop, a_pure_game_is_made_changed_broken_and_crashed_and_keeps_its_state) {
  ASSERT_EQ(run({tool, "new", folder, "--pure"}).status, 0);
  const auto script = scratch.write(
      "keys.yaml", "- {tick: 0, hold: right, until: 36}\n- {tick: 36, hold: up, until: 1000000}\n");
  develop({"--", "--input", script});
  ASSERT_FALSE(HasFailure());
  EXPECT_TRUE(contains(run({tool, "dev", folder}).error, "another `orrery dev`"));
  ASSERT_NO_FATAL_FAILURE(keeps_the_world_through_changes_of_code());
  ASSERT_NO_FATAL_FAILURE(goes_on_with_the_old_code_when_the_build_breaks());
  ASSERT_NO_FATAL_FAILURE(comes_back_from_a_crash_at_the_last_good_tick());
  ASSERT_NO_FATAL_FAILURE(gets_out_of_an_endless_loop_when_that_is_mended());
  ASSERT_NO_FATAL_FAILURE(reloads_a_mesh_when_only_a_file_that_it_names_changes());
  developing.reset();
  leaks_nothing_in_a_hundred_reloads();
}

TEST_F(DailyLoop, the_tutorial_is_played_and_its_last_seconds_are_played_again_under_new_code) {
  ASSERT_EQ(run({tool, "new", folder, "--pure"}).status, 0);
  save("assets/meshes/gone.glb", "");
  ASSERT_EQ(
      run({ORRERY_CMAKE, "-S", folder, "--preset", "release", "-DCMAKE_BUILD_TYPE=None"}).status,
      0);
  ASSERT_EQ(
      run({ORRERY_CMAKE, "--build", folder / "build/release", "--target", "my_game-assets"}).status,
      0);
  std::filesystem::remove(folder / "assets/meshes/gone.glb");  // its copy would stop the game
  expect_its_own_test_passes();
  const std::string page = read_file(source_path("docs/tutorial.md")).value();
  std::map<std::string, std::string> files;
  for (std::size_t at = page.find("```cpp\n// "); at != std::string::npos;
       at = page.find("```cpp\n// ", at + 1)) {
    const std::string block = page.substr(at + 7, page.find("```", at + 7) - at - 7);
    files[block.substr(3, block.find_first_of(",\n") - 3)] += block;
  }
  ASSERT_EQ(files.size(), 3U);
  for (const auto& [name, text] : files) save(name, text);
  expect_its_own_test_passes();

  const auto script = scratch.write("keys.yaml", "- {tick: 0, hold: right, until: 30}\n");
  develop({"--again", "3600", "--trail", "1", "--", "--input", script});
  const auto east = [](const Json& state) {
    return model_in(state).at("hero").at("x").get<double>();
  };
  ASSERT_TRUE(in_the_end([&] { return tick_of(look()) > 30; }));
  EXPECT_NEAR(east(look()), 3, 1e-3);
  EXPECT_NEAR(east(after([&] { change("game.cpp", "speed = 6", "speed = 3"); })), 1.5, 1e-3);
  EXPECT_TRUE(in_the_end(
      [&] { return pixels_like(0xff, 0x7a, 0x70) > 5 && pixels_like(0x7f, 0xd9, 0x8a) > 5; }));
}

TEST_F(DailyLoop, the_starter_with_entities_passes_its_test_and_nothing_is_written_over) {
  ASSERT_EQ(run({tool, "new", folder}).status, 0);
  expect_its_own_test_passes();
  const std::string before = text_of("game.cpp");
  EXPECT_EQ(run({tool, "new", folder, "--pure"}).status, 2);
  EXPECT_EQ(text_of("game.cpp"), before);
  EXPECT_TRUE(
      contains(run({tool, "dev", scratch / "nowhere"}).error, "there is no CMakeLists.txt"));
}

}  // namespace orrery::testing
