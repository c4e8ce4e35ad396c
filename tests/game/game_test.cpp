#include <orrery/assets/store.hpp>
#include <orrery/core/file.hpp>
#include <orrery/game/dump.hpp>

#include "walker.hpp"

namespace game_test {

TEST(Game, actions_and_commands_reach_systems_on_their_tick) {
  RunningGame game = start_walker();
  game.run(5, {{{"right"}, {"jump"}}, {command(Leap{100}), command(Leap{1000}, 1)}}).value();
  game.step({{{"jump", 0, true}, {"left", 1}}}).value();
  game.run(2).value();
  EXPECT_EQ(game.tick(), 8U);
  EXPECT_EQ(game.world().resource<Time>()->tick, 8U);
  EXPECT_EQ(tally(game).x, 5 + 100 + 2000);
  EXPECT_EQ(tally(game).jumps, 2);
  EXPECT_EQ(tally(game).landings, 1);
}

TEST(Game, a_command_that_does_not_fit_is_refused_and_changes_nothing) {
  RunningGame game = start_walker();
  const std::uint64_t before = game.fingerprint();
  EXPECT_TRUE(contains(game.step({{}, {command(Leap{1}), {"Leep", "{}"}}}).error().message,
                       R"(unknown command "Leep". Did you mean "Leap"?)"));
  EXPECT_TRUE(contains(game.step({{}, {{"Leap", R"({"metres": "far"})"}}}).error().message,
                       "expected a whole number"));
  EXPECT_EQ(game.fingerprint(), before);
}

TEST(Game, a_stage_is_entered_at_the_next_tick_with_a_fresh_world_and_what_was_carried) {
  RunningGame game = start_walker(3);
  game.run(4, {{{"right"}, {"jump"}}}).value();
  game.world().spawn(Leap{});
  game.step({{{"jump"}}, {command(Travel{"cave"}), command(Travel{"meadow"})}}).value();
  EXPECT_EQ(game.stage().name, "cave");
  EXPECT_EQ(game.tick(), 5U);
  EXPECT_EQ(game.entered(), 5U);
  EXPECT_EQ(game.world().size(), 3U);
  EXPECT_EQ(tally(game).x, 4);
  EXPECT_EQ(tally(game).steps, 0);
  game.step({{{"jump"}}}).value();
  EXPECT_EQ(tally(game).jumps, 0);  // the key was down already
}

TEST(Game, the_seed_decides_the_random_stream) {
  const auto after_play = [](std::uint64_t seed) {
    RunningGame game = start_walker(1, seed);
    game.run(3).value();
    return game.world().get<Wanderer>({0, 1})->mood;
  };
  EXPECT_EQ(after_play(5), after_play(5));
  EXPECT_NE(after_play(5), after_play(6));
}

struct Order {
  std::string letters;
};
PlacedSystem mark(char letter) {
  return [letter](Resource<Order> order) { order->letters += letter; };
}

struct Engine : Plugin {
  void install(Setup& setup) override {
    setup.world().set_resource(Order{">"});
    setup.add(mark('e'));
    setup.add(mark('E'));
  }
};
struct Wheels : Plugin {
  explicit Wheels(Engine& /*engine*/) {}
  void install(Setup& setup) override {
    setup.add(mark('w'));
    setup.add(before<Engine>(mark('v')));
  }
};

TEST(Game, systems_run_where_they_are_placed) {
  const Stage car =
      stage("car")
          .plugins([](Plugins& plugins) { plugins.add<Wheels>(plugins.add<Engine>()); })
          .systems(during(Phase::post_update, mark('9')), mark('8'), after<Engine>(mark('3')),
                   after<Engine>(mark('4')), before<Engine>(mark('1')), before<Engine>(mark('2')),
                   during(Phase::pre_update, mark('0')));
  RunningGame game = RunningGame::start(Game{{}, car}).value();
  game.step().value();
  EXPECT_EQ(game.world().resource<Order>()->letters, ">0v12eE34w89");
}

TEST(Game, mistakes_keep_it_from_starting_and_say_why) {
  const auto refusal = [](const Game& game, StartSettings start = {}) {
    return RunningGame::start(game, std::move(start)).error().text();
  };
  EXPECT_TRUE(contains(refusal(Game{{}, stage("a"), stage("a")}), R"(two stages are named "a")"));
  EXPECT_TRUE(contains(refusal(Game{{.tick_rate = 0}, stage("a")}), "tick_rate is 0"));
  EXPECT_TRUE(contains(refusal(Game{{}, stage("cave")}, {.stage = "cvae"}), R"(mean "cave"?)"));
  EXPECT_TRUE(contains(refusal(Game{{}, stage("a").systems(before<Engine>(mark('x')))}),
                       "placed before game_test::Engine, which has no systems"));
  EXPECT_TRUE(contains(refusal(Game{{}, stage("a").controls({{command(Leap{}), {Key::l}}})}),
                       R"(unknown command "Leap")"));
  const auto twice = [](Plugins& plugins) { plugins.add<Engine>(), plugins.add<Engine>(); };
  EXPECT_TRUE(contains(refusal(Game{{}, stage("a").plugins(twice)}), "added twice"));
}

TEST(Game, faults_in_play_name_the_stage_and_the_tick) {
  RunningGame game = start_walker();
  game.run(7).value();
  const Error error = game.step({{}, {command(Travel{"cove"})}}).error();
  EXPECT_TRUE(contains(error.message, R"(in the stage "meadow" at tick 7: unknown stage "cove")"));
  EXPECT_EQ(error.exit_status(), 1);

  const Game typo{
      {}, stage("a").systems([](Actions all) { (void)all.held("jupm"); }).controls({{"jump"}})};
  EXPECT_STOPS((void)RunningGame::start(typo)->step(),
               "unknown action \"jupm\". Did you mean \"jump\"");
}

TEST(Game, its_dump_is_json_by_name) {
  RunningGame game = start_walker(2);
  game.world().emit(Leap{4});
  const std::string json = dump_json(game);
  EXPECT_TRUE(parse_json(json));
  EXPECT_TRUE(contains(json, R"("Options": {"crowd": 2})"));
  EXPECT_TRUE(contains(json, R"("Leap": [{"metres": 4}])"));
  EXPECT_TRUE(contains(
      json,
      R"({"entity": {"index": 1, "generation": 1}, "components": {"Wanderer": {"mood": 0}}})"));
}

Result<std::string> whole_text(const std::filesystem::path& path) { return read_file(path); }
Result<std::string> file_name(const std::filesystem::path& path) {
  return path.filename().string();
}

TEST(Assets, a_file_is_loaded_once_for_each_loader_and_a_dot_keeps_a_path_out_of_the_folder) {
  const Scratch scratch;
  scratch.write("map.txt", "first");
  Assets assets(scratch / "");
  EXPECT_EQ(*assets.load("map.txt", whole_text).value(), "first");
  scratch.write("map.txt", "second");
  EXPECT_EQ(*assets.load("map.txt", whole_text).value(), "first");
  EXPECT_EQ(*assets.load("map.txt", file_name).value(), "map.txt");
  EXPECT_EQ(assets.load("./map.txt", whole_text).error().code, ErrorCode::not_found);
}

TEST(Interpolation, teleports_spawns_and_seams_do_not_smear) {
  World current;
  current.set_resource(Space{{100, 100}, {Edge::wrap, Edge::open}, {-50, -50}});
  const Entity walker = current.spawn(Position{0, 0, 4}, Rotation::from_angle(degrees(170)));
  const Entity jumper = current.spawn(Position{0, 0});
  const Entity sailor = current.spawn(Position{49, -40});
  const Entity dead = current.spawn(Position{});
  const World previous(current.snapshot());
  current.set(walker, Position{4, 8, 0});
  current.set(walker, Rotation::from_angle(degrees(-150)));
  current.set(jumper, Position{30, 0});
  current.emit(Teleported{jumper});
  current.set(sailor, Position{-43, 40});
  current.despawn(dead);
  const Entity born = current.spawn(Position{7, 7});

  const Interpolation between(previous, current, 0.25F);
  EXPECT_EQ(between.position_of(walker), (Vec3{1, 2, 3}));
  EXPECT_NEAR(orrery::cos(between.angle_of(walker)), -1, 1e-6);
  EXPECT_EQ(between.position_of(jumper), (Vec3{30, 0, 0}));
  EXPECT_EQ(between.position_of(sailor), (Vec3{-49, -20, 0}));
  EXPECT_EQ(between.position_of(born), (Vec3{7, 7, 0}));
  EXPECT_FALSE(between.position_of(dead));
}

}  // namespace game_test
