#include <pure-games.snippets.hpp>

#include "examples/demo.hpp"
#include "garden.hpp"
#include "models.hpp"
#include "support/stops.hpp"

namespace orrery::testing {
namespace {

constexpr float sixtieth = 1 / 60.0F;

struct Walk {
  float x = 0;
  int jumps = 0;
  std::uint64_t seed = 0;
  pure::Vector<float> prints;
};

Walk begin_walk(const pure::Config& config) { return {.seed = config.seed}; }

Walk go(Walk walk, const pure::Input& input, float dt) {
  walk.x += input.axis("left", "right") * dt * 60;
  return walk;
}

Walk hop(Walk walk, const pure::Input& input) {
  const pure::Scratch<float> room(3000, input.scratch());
  if (input.pressed("jump"))
    walk.prints.push_back(walk.x + room.back() + static_cast<float>(walk.jumps++));
  return walk;
}

pure::Scene show_walk(const Walk& walk) {
  return {.draws = {{.id = 5, .mesh = "cube", .position = {walk.x, 0, 0}}}};
}

Game walk_game(pure::Extras extras = {}) {
  return pure_game({}, begin_walk, pure::pipeline(go, hop), show_walk, std::move(extras));
}

struct CountingHeap : std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    ++live;
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    --live;
    std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  int live = 0;
};

}  // namespace

TEST(PureGame, a_pipeline_runs_its_parts_in_order_on_a_model_that_cannot_even_be_copied) {
  using Only = std::unique_ptr<std::string>;
  const auto add = [](Only text, const std::string& more) {
    return *text += more, std::move(text);
  };
  const auto inner = pure::pipeline(
      [&](Only text) { return add(std::move(text), "a"); },
      [&](Only text, float dt) { return add(std::move(text), fmt::format("{}", dt)); });
  const auto step = pure::pipeline(inner, [&](Only text, const pure::Input& input) {
    return add(std::move(text), input.held("use") ? "!" : "?");
  });
  EXPECT_EQ(*step(std::make_unique<std::string>(), pure::Input().pressing("use"), 0.5F), "a0.5!");
}

TEST(PureGame, the_engine_gives_the_seed_held_and_pressed_actions_and_saves_the_model) {
  RunningGame game = RunningGame::start(walk_game(), {.seed = 9}).value();
  game.run(30, {.held = {{"right"}, {"jump"}}}).value();
  const Scratch scratch;
  save_game(game, scratch / "s").value();
  game.run(5, {.held = {{"left"}}}).value();
  load_game(game, scratch / "s").value();
  const Walk& walk = *game.world().resource<Walk>();
  EXPECT_NEAR(walk.x, 30, 1e-4);
  EXPECT_TRUE(walk.seed == 9 && walk.jumps == 1 && walk.prints.size() == 1);
  EXPECT_EQ(run_checks(walk_game(), {.ticks = 60}).value().first_failure(), nullptr);
}

TEST(PureGame, the_hosts_allocator_can_be_replaced_and_a_warm_step_allocates_nothing) {
  CountingHeap heap;
  const std::uint64_t bytes_before = pure::memory_counts().live_bytes;
  {
    RunningGame game = RunningGame::start(walk_game({.allocator = &heap})).value();
    game.run(3).value();
    EXPECT_EQ(pure::memory_counts().step_allocations, 0U);
    EXPECT_EQ(pure::memory_counts().step_scratch_bytes, 3000 * sizeof(float));
    EXPECT_EQ(heap.live, 1);
    game.step({.held = {{"jump"}}}).value();
    EXPECT_EQ(pure::memory_counts().step_allocations, 1U);
    EXPECT_EQ(heap.live, 2);
  }
  const pure::Vector<int> afterwards(3);
  EXPECT_EQ(heap.live, 0);
  EXPECT_EQ(pure::memory_counts().live_bytes, bytes_before + 3 * sizeof(int));
}

TEST(PureGame, an_unknown_mesh_is_id_0_with_one_line_that_names_the_nearest) {
  const pure::Manifest manifest = pure::Manifest::of({"lantern"});
  EXPECT_EQ(manifest.find("lantern"), Name("lantern"));
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(manifest.find("lanturn").id() + manifest.find("lanturn").id(), 0U);
  const std::string said = ::testing::internal::GetCapturedStderr();
  EXPECT_TRUE(contains(said, R"(Did you mean "lantern"?)"));
  EXPECT_EQ(std::ranges::count(said, '\n'), 1);
  Studio studio;
  studio.begin().mesh({manifest.find("lanturn")});
  EXPECT_TRUE(studio.picture().at(50, 50) == colors::magenta);
}

TEST(PureGame, draws_glide_by_id_wherever_they_are_in_the_list) {
  const pure::Scene before{
      .camera = {.eye = {0, 0, 4}},
      .draws = {{.id = 2, .position = {8, 0, 0}}, {.id = 1}, {.id = 0}, {.id = 3}}};
  const Vec3 far{4, 4, 4};
  const pure::Scene now{
      .camera = {.eye = {0, 0, 8}},
      .draws = {
          {.id = 1, .position = far, .rotation = Quat::around({0, 0, 1}, 2), .scale = {5, 1, -1}},
          {.id = 0, .position = far},
          {.id = 9, .position = far},
          {.id = 3, .position = far, .teleported = true},
          {.id = 2}}};
  const pure::Scene shown = pure::between(before, now, 0.25F);
  EXPECT_TRUE(is_near(shown.camera.eye, {0, 0, 5}));
  EXPECT_TRUE(is_near(shown.draws[0].position, {1, 1, 1}));
  EXPECT_TRUE(is_near(shown.draws[0].scale, {2, 1, -1}));
  EXPECT_NEAR(Rotation{shown.draws[0].rotation}.angle(), 0.5, 1e-5);
  for (const int unmoved : {1, 2, 3}) EXPECT_TRUE(shown.draws[unmoved].position == far);
  EXPECT_TRUE(is_near(shown.draws[4].position, {6, 0, 0}));
}

TEST(PureGame, a_frame_between_two_ticks_has_the_mesh_between_its_places) {
  RunningGame game = RunningGame::start(walk_game()).value();
  const World before(game.world().snapshot());
  game.step({.held = {{"right"}}}).value();
  Presenter presenter;
  const Frame& frame = *presenter.paint(game, before, 0.75F, {64, 36}).value();
  EXPECT_TRUE(is_near(frame.mesh_list()[0].position, {0.75F, 0, 0}));
  EXPECT_TRUE(is_near(frame.camera().eye(), pure::Camera().eye, 1e-3F));
}

TEST(PureGame, the_manuals_game_plays) {
  using namespace manual::pure_games;
  EXPECT_TRUE(jumping_leaves_the_ground());
  RunningGame game = RunningGame::start(hopper()).value();
  game.run(60, {.held = {{"right"}}}).value();
  EXPECT_NEAR(game.world().resource<Model>()->place.x, 4, 1e-3);
}

TEST(Sprout, with_no_engine_gathering_all_eight_drops_opens_the_door_and_only_then) {
  sprout::Model model =
      sprout::init({.meshes = pure::Manifest::of({"sprout", "drop", "door", "garden"})});
  const auto walk_to = [&](Vec2 goal, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      const Vec2 way = goal - model.sprout.place;
      pure::Input input;
      if (magnitude(way.x) > 0.2F) input = input.holding(way.x > 0 ? "right" : "left");
      if (magnitude(way.y) > 0.2F) input = input.holding(way.y > 0 ? "up" : "down");
      model = sprout::step(std::move(model), input, sixtieth);
    }
  };
  const Vec2 beyond{0, sprout::garden_radius + 4};
  walk_to(beyond, 300);
  EXPECT_LT(model.sprout.place.y, sprout::garden_radius);
  ASSERT_EQ(model.drops.size(), 8U);
  for (std::size_t i = 0; i < 8; ++i) {
    EXPECT_EQ(model.door, 0);
    EXPECT_NEAR(length(model.drops[i].place), sprout::ring_radius, 1e-4);
    walk_to(model.drops[i].place, 150);
    EXPECT_TRUE(model.drops[i].taken);
  }
  EXPECT_EQ(model.score, 8);
  walk_to({}, 120);
  EXPECT_EQ(model.door, 1);
  walk_to(beyond, 300);
  EXPECT_TRUE(model.outside);
  EXPECT_TRUE(is_near(sprout::view(model).camera.target, to_vec3(beyond), 1.5F));
}

TEST(Sprout, the_demo_leaves_the_garden_and_looks_as_the_manual_shows) {
  EXPECT_TRUE(contains(play_demo("sprout", 700, {"--dump", "-"}).out,
                       R"("score": 8, "door": 1, "outside": true)"));
  expect_picture(picture_of_demo("sprout", 140, {"--size", "960x540"}), "sprout");
}

TEST(Sprout, time_frames_reports_each_frame_but_the_first_and_its_passes) {
  const Outcome outcome = run({program("sprout"), "--time-frames", "-", "--ticks", "4",
                               "--renderer", "cpu", "--size", "64x36"});
  EXPECT_TRUE(parse_json(outcome.out));
  for (const char* part : {R"("frames": 3)", "p95_ms", "raster.shadows", "pure.view"})
    EXPECT_TRUE(contains(outcome.out, part));
}

}  // namespace orrery::testing
