// A project from `orrery new`, beside an installed engine, with `orrery dev` running on it.
#pragma once

#include <nlohmann/json.hpp>
#include <thread>

#include <orrery/dev/detail/protocol.hpp>

#include "support/display.hpp"

namespace orrery::testing {

class Project : public ::testing::Test {
 protected:
  using Json = nlohmann::json;

  Project() {
    setenv("XDG_DATA_HOME", (scratch / "data").c_str(), 1);
    EXPECT_EQ(run({ORRERY_CMAKE, "--install", ORRERY_BUILD, "--prefix", scratch / "engine"}).status,
              0);
  }

  /// A build may be slow while other tests run.
  static bool in_the_end(const std::function<bool()>& condition) {
    for (int minute = 0; minute < 5; ++minute) {
      if (eventually(condition)) return true;
    }
    return false;
  }

  [[nodiscard]] std::string text_of(const std::string& file) const {
    return read_file(folder / file).value();
  }

  /// As editors do: a new file takes the old one's place.
  void save(const std::string& file, const std::string& text) const {
    write_file(folder / ".draft", text).value();
    std::filesystem::rename(folder / ".draft", folder / file);
  }

  void change(const std::string& file, const std::string& from, const std::string& to) const {
    std::string text = text_of(file);
    ASSERT_TRUE(contains(text, from));
    save(file, text.replace(text.find(from), from.size(), to));
  }

  [[nodiscard]] dev::Order order() const {
    const Result<dev::Order> read = dev::read_note<dev::Order>(play);
    return read ? *read : dev::Order();
  }
  [[nodiscard]] dev::Report report() const {
    const Result<dev::Report> read = dev::read_note<dev::Report>(play);
    return read ? *read : dev::Report();
  }

  void develop(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {tool, "dev", folder});
    flags.insert(flags.end(), {"--renderer", renderer, "--size", "320x180"});
    after([&] { developing.emplace(flags); });
  }

  /// The state as the game has it just after the reload that `deed` causes.
  Json after(const std::function<void()>& deed) {
    const std::uint64_t before = report().serial;
    deed();
    EXPECT_TRUE(in_the_end([&] {
      return report().serial > before && report().serial == order().serial && !order().building;
    })) << order().message;
    const dev::Report now = report();
    return Json::parse(run({tool, "inspect", now.replay, "--tick", std::to_string(now.tick)}).out)
        .at("keyframe");
  }
  Json look() {
    return after([&] { save("assets/note.txt", std::to_string(++looks)); });
  }

  /// How many pixels of the screen have that colour, roughly.
  [[nodiscard]] int pixels_like(int red, int green, int blue) const {
    const std::string pixels = display.pixels();
    int count = 0;
    const auto near = [&](std::size_t at, int wanted) {
      return std::abs(static_cast<unsigned char>(pixels[at]) - wanted) < 14;
    };
    for (std::size_t at = 0; at < pixels.size(); at += 4)
      count += near(at, blue) && near(at + 1, green) && near(at + 2, red) ? 1 : 0;
    return count;
  }
  [[nodiscard]] bool shows_trouble() const { return pixels_like(0x38, 0x1a, 0x1e) > 1000; }

  VirtualDisplay display{320, 180};
  Scratch scratch;
  const std::string tool = scratch / "engine/bin/orrery";
  const std::filesystem::path folder = scratch / "my game";
  const std::filesystem::path play = folder / "build/dev/play";
  std::optional<Process> developing;
  std::string renderer = "cpu";
  int looks = 0;
};

}  // namespace orrery::testing
