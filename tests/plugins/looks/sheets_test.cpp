#include "studio.hpp"

namespace looks_test {
namespace {

using orrery::testing::data_path;

Result<std::shared_ptr<const Figures>> figure_from(const std::filesystem::path& file,
                                                   const SheetOptions& options = {}) {
  Assets assets;
  return Figures::define([&](Figures& all) { all.load("it", file, options); }, assets);
}

/// The sheet's frames in the order that a clip shows them, for two rounds.
std::string frames_shown(const Figures& figures, Name name, Vec2 heading = {1, 0}) {
  const AnimationClip& clip = *figures.find("it")->find(name);
  std::string shown;
  Name last;
  for (auto time = 0ms; time < 2 * clip.round(); ++time) {
    const Name image = clip.sprite(time, heading).image;
    if (std::exchange(last, image) != image) shown += image.text().substr(3) + " ";
  }
  return shown;
}

TEST(Sheets, real_tags_become_clips_with_their_directions) {
  ORRERY_NEEDS_DATA("aseprite");
  const auto man = figure_from(data_path("aseprite/man.json")).value();
  EXPECT_EQ(frames_shown(*man, "walk", {0, -1}), "1 2 1 2 ");
  EXPECT_EQ(frames_shown(*man, "walk", {0, 1}), "4 5 4 5 ");
  EXPECT_EQ(frames_shown(*man, "walk", {1, 1}), "7 8 7 8 ");
  EXPECT_EQ(frames_shown(*man, "idle", {-1, 0}), "9 ");
  EXPECT_EQ(man->find("it")->find("idle")->sprite(0ms).size, (Vec2{1, 1.5F}));

  const auto count = figure_from(data_path("aseprite/countAndColours.json")).value();
  EXPECT_EQ(frames_shown(*count, "numbers"), "0 1 2 3 0 1 2 3 ");
  EXPECT_EQ(frames_shown(*count, "numbersdown"), "14 13 12 11 14 13 12 11 ");
  EXPECT_EQ(frames_shown(*count, "pingpong"), "15 16 17 18 17 16 15 16 17 18 17 16 ");

  const auto runner = figure_from(data_path("aseprite/16x16Deliveryman.json")).value();
  const AnimatedFigure& figure = *runner->find("it");
  EXPECT_EQ(figure.find("idle")->round() + figure.find("walk")->round(), 1450ms);
}

/// Three frames of one pixel, each trimmed from another place of a canvas of 4 by 3. The pivot is
/// at the foot of the second column, and for the last frame one further right.
std::filesystem::path write_sheet(const orrery::testing::Scratch& scratch, std::string_view tags) {
  save_png(scratch / "dot.png", pixel_art({"rgb"}, {{'r', red}, {'g', green}, {'b', blue}}))
      .value();
  std::string frames;
  for (int frame = 0; frame < 3; ++frame) {
    frames += fmt::format(
        R"({1}{{"filename": "{0}", "frame": {{"x": {0}, "y": 0, "w": 1, "h": 1}}, "trimmed": true,
        "spriteSourceSize": {{"x": {0}, "y": {0}, "w": 1, "h": 1}}, "sourceSize": {{"w": 4, "h": 3}},
        "duration": 100}})",
        frame, frame == 0 ? "" : ",");
  }
  return scratch.write(
      "dot.json", R"({"frames": [)" + frames + R"(], "meta": {"image": "dot.png", "frameTags": [)" +
                      std::string(tags) + R"(], "slices": [{"name": "feet", "keys": [
      {"frame": 0, "bounds": {"x": 1, "y": 2, "w": 2, "h": 1}, "pivot": {"x": 0, "y": 1}},
      {"frame": 2, "bounds": {"x": 1, "y": 2, "w": 2, "h": 1}, "pivot": {"x": 1, "y": 1}}]}]}})");
}

TEST(Sheets, trimmed_frames_lie_where_they_were_drawn_with_the_pivot_on_the_position) {
  const orrery::testing::Scratch scratch;
  const std::filesystem::path file = write_sheet(scratch, "");
  const auto figures = [file](Figures& all) {
    all.load("dot", file, {.pixels_per_metre = 1}).faces(Compass::east);
  };
  RunningGame game =
      started(stage("s")
                  .space(studio)
                  .plugins([=](Plugins& plugins) { plugins.add<Animation>(figures); })
                  .spawn([](Spawner spawner) {
                    spawner.spawn(Position{2, 1}, Animator{"dot"});
                    spawner.spawn(Position{6, 0}, Animator{.figure = "dot", .heading = {-1, 0}});
                  })
                  .scenes(Looks().animated(figures)),
              10);
  EXPECT_EQ(letters_of(game), ".r......|......r.|........|........|");
  game.step().value();
  EXPECT_EQ(letters_of(game), "........|..g.....|.....g..|........|");
  game.step().value();
  EXPECT_EQ(letters_of(game), "........|........|..b.....|.....b..|");
}

TEST(Sheets, tags_name_directions_in_many_ways_and_keep_their_repeats) {
  const orrery::testing::Scratch scratch;
  const auto file = write_sheet(scratch, R"(
      {"name": "Run North-East", "from": 0, "to": 0, "direction": "forward"},
      {"name": "run_s", "from": 1, "to": 1, "direction": "forward"},
      {"name": "RunDownLeft", "from": 2, "to": 2, "direction": "forward"},
      {"name": "sit down", "from": 0, "to": 2, "direction": "forward", "repeat": "1"},
      {"name": "swing", "from": 0, "to": 2, "direction": "pingpong"},
      {"name": "nod", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "2"})");
  const auto figures = figure_from(file).value();
  EXPECT_EQ(frames_shown(*figures, "run", {1, 1}), "0 ");
  EXPECT_EQ(frames_shown(*figures, "run", {0, -1}), "1 ");
  EXPECT_EQ(frames_shown(*figures, "run", {-1, -1}), "2 ");
  EXPECT_EQ(frames_shown(*figures, "sit down"), "0 1 2 ");
  EXPECT_EQ(frames_shown(*figures, "swing"), "0 1 2 1 0 1 2 1 ");
  EXPECT_EQ(frames_shown(*figures, "nod"), "2 1 0 1 2 ");
  EXPECT_EQ(frames_shown(*figure_from(file, {.directions = false}).value(), "run_s"), "1 ");

  EXPECT_TRUE(contains(figure_from(file, {.pivot_slice = "fete"}).error().text(),
                       R"(dot.json: unknown slice with a pivot "fete". Did you mean "feet"?)"));
}

TEST(Sheets, a_missing_one_is_bad_input_and_is_the_only_mistake_told) {
  const Stage lacking = stage("s").plugins([](Plugins& plugins) {
    plugins.add<Animation>([](Figures& all) { all.load("it", "absent.json").clip("walk").once(); });
  });
  const Error error = RunningGame::start(Game{{}, lacking}).error();
  EXPECT_EQ(error.exit_status(), 2);
  EXPECT_TRUE(contains(error.text(), "absent.json"));
  EXPECT_FALSE(contains(error.text(), "walk"));
}

TEST(Sheets, each_side_of_a_clip_keeps_its_tags_direction) {
  const orrery::testing::Scratch scratch;
  const auto figures =
      figure_from(write_sheet(scratch, R"({"name": "walk_right", "from": 0, "to": 2},
      {"name": "walk_left", "from": 0, "to": 2, "direction": "reverse"})"))
          .value();
  EXPECT_EQ(frames_shown(*figures, "walk", {1, 0}), "0 1 2 0 1 2 ");
  EXPECT_EQ(frames_shown(*figures, "walk", {-1, 0}), "2 1 0 2 1 0 ");
}

}  // namespace
}  // namespace looks_test
