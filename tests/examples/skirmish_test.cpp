#include <orrery/core/file.hpp>

#include "demo.hpp"

namespace orrery::testing {
namespace {

/// The World after three seconds of that script, as JSON. Red is online until tick `leaves`.
std::string skirmish_after(std::string_view script, int leaves = 90) {
  const Scratch scratch;
  const std::string input =
      fmt::format("- {{tick: 0, hold: online, player: 1, until: {}}}\n{}", leaves, script);
  const Outcome outcome = run({program("skirmish"), "--headless", "--ticks", "90", "--input",
                               scratch.write("input.yaml", input), "--dump", "-"});
  EXPECT_EQ(outcome.status, 0) << outcome.error;
  return outcome.out;
}

bool has_anyone_set_out(const std::string& world) {
  return world.find("orrery.TravelState") != std::string::npos;
}

}  // namespace

TEST(SkirmishExample, shows_the_manuals_picture) {
  expect_picture(picture_of_demo("skirmish", 1590, {"--size", "960x540"}), "skirmish");
}

TEST(SkirmishExample, passes_the_checks_in_a_battle) {
  const Scratch scratch;
  ASSERT_EQ(play_demo("skirmish", 1590, {"--save", scratch / "battle"}).status, 0);
  const Outcome outcome = play_demo("skirmish", 1605, {"--load", scratch / "battle", "--check"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.error;
}

TEST(SkirmishExample, the_valley_is_the_same_for_both_sides) {
  std::string cells = read_file(source_path("examples/skirmish/assets/valley.yaml")).value();
  cells.erase(0, cells.find('|') + 1);
  std::erase_if(cells, [](char cell) { return cell == ' ' || cell == '\n'; });
  std::ranges::replace(cells, 'R', 'B');
  EXPECT_EQ(cells.size(), 65U * 41);
  EXPECT_EQ(cells, std::string(cells.rbegin(), cells.rend()));
}

TEST(SkirmishExample, the_bot_plays_red_only_while_nobody_online_does) {
  EXPECT_FALSE(has_anyone_set_out(skirmish_after("")));
  EXPECT_TRUE(has_anyone_set_out(skirmish_after("", 45)));
}

TEST(SkirmishExample, a_player_orders_only_their_own_units) {
  const std::string order = "- {tick: 1, command: Order, with: {units: [Red 1], place: [32, 24]}";
  EXPECT_FALSE(has_anyone_set_out(skirmish_after(order + ", player: 0}")));
  EXPECT_TRUE(has_anyone_set_out(skirmish_after(order + ", player: 1}")));
}

TEST(SkirmishExample, a_player_buys_what_their_own_gold_pays_for) {
  const std::string world =
      skirmish_after("- {tick: 1, command: Train, with: {model: tank, count: 5}, player: 1}");
  // Each has 200 and earns 12 a second. Red gets three tanks at 60.
  const std::size_t blue = world.find("\"gold\": 236");
  ASSERT_NE(blue, std::string::npos);
  EXPECT_TRUE(contains(world.substr(blue), "\"gold\": 56"));
}

TEST(SkirmishExample, two_bots_fight_to_a_winner) {
  const Scratch scratch;
  std::vector<std::string> start{"--set", "bots=2"};
  std::string world;
  for (int minute = 3; minute <= 15 && !contains(world, "\"is_over\": true"); ++minute) {
    start.insert(start.begin(), {program("skirmish"), "--headless", "--dump", "-", "--ticks",
                                 std::to_string(minute * 1800), "--save", scratch / "match"});
    world = run(start).out;
    start = {"--load", scratch / "match"};
  }
  EXPECT_TRUE(contains(world, "\"winner\": 0") || contains(world, "\"winner\": 1"));
}

}  // namespace orrery::testing
