#include "components.hpp"

namespace ecs_test {

struct Click {
  int number = 0;
};
struct Chime {
  int number = 0;
};

System note(Log& log, const std::string& name) {
  return {name, [&log, name] { log.push_back(name); }};
}

TEST(Init, runs_first_and_once_for_each_world) {
  Log log;
  Schedule schedule;
  schedule.add(note(log, "post"), Phase::post_update)
      .add(SystemOver<Health>("hook").arrival([&] { log.emplace_back("arrival"); }))
      .add(note(log, "pre"), Phase::pre_update)
      .add([](World& world) { world.spawn(Health{}); }, Phase::init)
      .add(note(log, "init"), Phase::init);
  World world;
  const Snapshot start = world.snapshot();
  schedule.run(world).value();
  World loaded(world.snapshot());
  schedule.run(loaded).value();
  EXPECT_EQ(std::exchange(log, {}), (Log{"init", "arrival", "pre", "post", "pre", "post"}));
  world.restore(start);
  schedule.run(world).value();
  EXPECT_EQ(log, (Log{"init", "arrival", "pre", "post"}));
}

TEST(Sets, run_on_their_own_or_as_the_world_says) {
  Log log;
  Schedule schedule;
  schedule.add(note(log, "a").in_set("play"))
      .add(note(log, "b").in_set("menu").in_set("play"))
      .add(note(log, "c"))
      .add(note(log, "click").on<Click>());
  World world;
  schedule.run(world, "menu").value();
  schedule.run(world, "all").value();
  EXPECT_EQ(std::exchange(log, {}), (Log{"b", "a", "b", "c"}));
  EXPECT_EQ(schedule.systems_in("all"), (Log{"a", "b", "c"}));
  world.set_resource(RunningSets{{"menu", "play"}});
  schedule.run(world).value();
  EXPECT_EQ(log, (Log{"a", "b"}));
  EXPECT_EQ(schedule.run(world, "paly").error().message,
            R"(unknown set of systems "paly". Did you mean "play"? Known: all, menu, play.)");
}

TEST(Sets, a_reader_that_is_left_out_gets_each_event_later_and_once) {
  std::array<std::vector<int>, 2> heard;
  const auto reader = [](std::vector<int>& into) {
    return System([&into](Events<Chime> chimes) {
             for (const Chime chime : chimes) into.push_back(chime.number);
           })
        .in_set("hear");
  };
  Schedule schedule;
  schedule.add(reader(heard[0]))
      .add(System([](Resource<Chime> last, Emit<Chime> chime) {
             chime({++last->number});
           }).in_set("ring"))
      .add(reader(heard[1]));
  World world;
  for (const char* set : {"ring", "ring", "ring", "all", "ring", "hear", "hear", "all", "hear"}) {
    schedule.run(world, set).value();
    world = World(world.snapshot());
  }
  for (const auto& numbers : heard) EXPECT_EQ(numbers, (std::vector{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(world.resources().size(), 1U);
}

TEST(On, runs_once_for_each_event_in_any_tick) {
  Log log;
  Schedule schedule;
  schedule.add(note(log, "menu").in_set("menu"))
      .add([&](On<Click> click, Events<Chime> chimes) {
        log.push_back(fmt::format("click {} after {}", click->number, chimes.size()));
      })
      .add(System([](On<Click> click, World& world) {
             world.spawn(Health{click->number});
           }).in_set("play"));
  World world;
  world.emit(Chime{});
  for (int i = 0; i < 3; ++i) schedule.run(world).value();
  log.clear();
  world.emit(Click{1});
  world.emit(Click{2});
  schedule.run(world, "menu").value();
  EXPECT_EQ(log, (Log{"menu", "click 1 after 1", "click 2 after 0"}));
  EXPECT_EQ(world.size(), 0U);
  schedule.run(world).value();
  EXPECT_EQ(healths(world), (std::vector{1, 2}));
}

TEST(On, counts_as_access) {
  Schedule schedule;
  schedule.add({"emit", [](Emit<Click>) {}})
      .add(SystemOver<Health>("each").on<Click>().each([](On<Click>, Health&) {}))
      .add({"other", [](On<Chime>) {}});
  EXPECT_EQ(schedule.waves(), (std::vector<Log>{{"emit", "other"}, {"each"}}));
  EXPECT_STOPS(schedule.add([](On<Click>, On<Chime>) {}), "runs on both Click and Chime");
}

}  // namespace ecs_test
