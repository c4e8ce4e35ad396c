#include <orrery/check/gtest.hpp>
#include <orrery/plugins/particles/flight.hpp>

#include "studio.hpp"

namespace looks_test {
namespace {

void define_styles(ParticleStyles& styles) {
  styles.add("trail", {.rate = 30, .speed = {0}});
  styles.add("dot", {.count = 1, .spread = 0, .speed = {4}, .sizes = {1}, .colors = {red}});
  styles.add("spark", {.count = 40,
                       .rate = 90,
                       .life = {0.2F, 0.5F},
                       .speed = {1, 3},
                       .inherit = 0.5F,
                       .gravity = {0, -3, 0},
                       .drag = 2,
                       .spin = {-3, 3},
                       .sizes = {0.3F, 0},
                       .tints = {red, green}});
}

Stage fairground(Space space = studio) {
  return stage("fairground")
      .space(space)
      .plugins([](Plugins& plugins) {
        plugins.add<Motion>();
        plugins.add<Particles>(define_styles);
      })
      .rules([](Rules& rules) {
        rules.role("rocket", every(0.3s, "pops").then(self.does(Burst{"spark"})));
      })
      .scenes(particle_painter(define_styles));
}

/// In order of age, the youngest first.
std::vector<Particle> particles_of(const World& world) {
  Mistakes none;
  const ParticleStyles styles(define_styles, none);
  const Time time = *world.resource<Time>();
  std::vector<Particle> all;
  world.query<const Spray>().each([&](const Spray& spray) {
    const Flight flight(spray, *styles.find(spray.style), time.rate, time.seconds());
    for (std::size_t i = 0; i < flight.size(); ++i) {
      const std::optional<Particle> one = flight.particle(i);
      if (!one) continue;
      all.push_back(*one);
      EXPECT_LE(length(one->place - flight.center()), flight.reach() + 1e-4F);
    }
  });
  std::ranges::sort(all, {}, &Particle::age);
  return all;
}

std::size_t sprays_in(const RunningGame& game) { return game.world().query<With<Spray>>().count(); }

TEST(Particles, fly_as_small_steps_under_gravity_and_drag_would_lead) {
  for (const float drag : {0.0F, 1e-4F, 0.16F, 0.17F, 3.0F}) {
    const ParticleStyle style{.life = {2},
                              .angle = pi / 2,
                              .spread = 0,
                              .speed = {5},
                              .climb = {1},
                              .gravity = {1, -9, -2},
                              .drag = drag};
    const Spray spray{.since = 60, .until = 60, .from = {3, 4, 0}, .heading = {0, -1}};
    const Vec3 place = Flight(spray, style, 60, 2.5).particle(0)->place;
    for (int axis = 0; axis < 3; ++axis) {
      double at = spray.from[axis];
      double speed = Vec3{5, 0, 1}[axis];
      for (int step = 0; step < 30'000; ++step) {
        const double change = (style.gravity[axis] - drag * speed) * 5e-5;
        at += (speed + change / 2) * 5e-5;
        speed += change;
      }
      EXPECT_NEAR(place[axis], at, 1e-3) << drag;
    }
  }
}

TEST(Particles, size_colour_and_image_follow_their_lives) {
  const ParticleStyle style{.life = {4},
                            .images = {Name("a"), Name("b")},
                            .sizes = {0, 2, 1},
                            .colors = {rgb(0), rgb(0xc80064)}};
  const Spray spray;
  const auto at = [&](double seconds) { return *Flight(spray, style, 60, seconds).particle(0); };
  EXPECT_EQ(at(1).size, 1);
  EXPECT_EQ(at(3).size, 1.5F);
  EXPECT_EQ(at(1).color, rgb(0x320019));
  EXPECT_EQ(at(1).image, Name("a"));
  EXPECT_EQ(at(3).image, Name("b"));
  EXPECT_EQ(Flight(spray, style, 60, 4).size(), 0U);
}

TEST(Particles, a_burst_fills_its_fan_and_its_range_of_speeds_evenly) {
  const ParticleStyle style{.count = 4000, .life = {2}, .spread = 1, .speed = {2, 4}};
  const Spray spray{.heading = {0, 1}};
  const Flight flight(spray, style, 60, 1);
  std::array<int, 4> quarters{};
  for (std::size_t i = 0; i < flight.size(); ++i) {
    const Vec2 place = flight.particle(i)->place.xy();
    const float aside = angle_of(place) - pi / 2;
    ASSERT_LE(magnitude(aside), 0.5001F);
    ASSERT_LE(magnitude(length(place) - 3), 1.0001F);
    ++quarters[(aside < 0 ? 0 : 1) + (length(place) < 3 ? 0 : 2)];
  }
  for (const int count : quarters) EXPECT_NEAR(count, 1000, 110);  // four deviations
}

TEST(Particles, a_trail_lies_along_the_path_at_the_rate_and_outlives_its_emitter) {
  RunningGame game = started(fairground({}));
  World& world = game.world();
  const Entity comet = world.spawn(Position{}, ParticleEmitter{"trail"});
  const auto path = [](float seconds) { return direction(seconds * 2) * 3; };
  for (int tick = 1; tick <= 120; ++tick) {
    world.set(comet, Position::at(path(static_cast<float>(tick) / 60)));
    game.step().value();
  }
  const std::vector<Particle> trail = particles_of(world);
  ASSERT_EQ(trail.size(), 30U);
  for (std::size_t i = 0; i < trail.size(); ++i) {
    EXPECT_NEAR(trail[i].age - trail[0].age, static_cast<float>(i) / 30, 1e-4);
    EXPECT_LT(length(trail[i].place.xy() - path(2 - trail[i].age)), 0.025F);
  }
  EXPECT_LT(sprays_in(game), 30U);

  world.despawn(comet);
  game.run(30).value();
  const std::vector<Particle> later = particles_of(world);
  ASSERT_EQ(later.size(), 15U);
  EXPECT_EQ(later[0].place, trail[0].place);
  game.run(32).value();
  EXPECT_EQ(sprays_in(game), 0U);
}

TEST(Particles, a_steady_course_is_one_spray_across_seams_and_a_teleport_leaves_no_streak) {
  RunningGame game = started(fairground({{8, 4}, Edges::wrap}));
  World& world = game.world();
  const Entity comet = world.spawn(Position{1, 1}, Velocity{7, 0}, ParticleEmitter{"trail"});
  game.run(200).value();
  EXPECT_EQ(sprays_in(game), 1U);

  for (int jump = 0; jump < 20; ++jump) {
    world.edit<Position>(comet, [](Position& at) { at.y = at.y == 1 ? 2.5F : 1; });
    world.emit(Teleported{comet});
    game.step().value();
  }
  for (const Particle& one : particles_of(world)) {
    EXPECT_TRUE(one.place.y == 1 || one.place.y == 2.5F) << one.place.y;
  }
  world.set(comet, ParticleEmitter{"trail", false});
  game.run(62).value();
  EXPECT_EQ(sprays_in(game), 0U);
}

TEST(Particles, are_drawn_from_a_command_and_come_round_a_seam) {
  RunningGame game = started(fairground({{8, 4}, Edges::wrap}));
  game.run(15, {.commands = {command(Burst{"dot", {5.5F, 3.5F, 0}})}}).value();
  EXPECT_EQ(letters_of(game).substr(0, 8), "......r.");
  game.run(30).value();
  EXPECT_EQ(letters_of(game).substr(0, 8), "r.......");
  game.run(15).value();
  EXPECT_EQ(letters_of(game).substr(0, 8), "........");
}

TEST(Particles, look_the_same_after_a_seek_backwards_or_a_load_and_pass_the_checks) {
  Stage launch = fairground();
  launch.spawn.emplace_back([](Spawner spawner) {
    spawner.spawn(Position{1, 1}, Velocity{}, Steering{4, 6}, Course{{1, 0.3F}}, plays("rocket"),
                  ParticleEmitter{"spark"});
  });
  RunningGame game = started(launch);
  Timeline timeline(game, 1 << 20);
  std::map<Tick, Image, std::greater<>> seen;
  for (Tick tick = 1; tick <= 60; ++tick) {
    timeline.advance({}).value();
    if (tick % 20 == 0) seen[tick] = picture_of(game, {160, 80});
  }
  EXPECT_FALSE(seen[20] == seen[40]);
  for (const auto& [tick, picture] : seen) {
    timeline.seek(tick).value();
    EXPECT_TRUE(picture_of(game, {160, 80}) == picture) << tick;
  }
  const orrery::testing::Scratch scratch;
  save_game(game, scratch / "a.save").value();
  RunningGame other = started(launch);
  load_game(other, scratch / "a.save").value();
  EXPECT_TRUE(picture_of(other, {160, 80}) == seen[20]);
  EXPECT_TRUE(passes_checks(game.game(), {.ticks = 50, .wait_for_clock = false}));
}

TEST(Particles, mistakes_in_styles_and_in_rules_keep_the_stage_from_starting) {
  const std::string told =
      refusal_of(stage("s")
                     .plugins([](Plugins& plugins) {
                       plugins.add<Particles>([](ParticleStyles& styles) {
                         styles.add("smoke", {.life = {0}});
                         styles.add("rain", {.rate = 1e7F});
                         styles.add("ash", {.speed = {2, 1}});
                         styles.add("ash", {});
                       });
                     })
                     .rules([](Rules& rules) {
                       rules.role("stove", every(1s, "puffs").then(self.does(Burst{"smoek"})));
                     }));
  for (const char* part :
       {"particles_test.cpp:", R"("smoke" needs a life above 0)", R"("rain" needs a rate)",
        "with the lower first", "defined twice", R"(Did you mean "smoke"?)"}) {
    EXPECT_TRUE(contains(told, part));
  }
}

TEST(Particles, an_entity_that_dies_in_the_same_tick_still_bursts_where_it_was) {
  const auto explode = [](Query<With<Look>> bombs, Emit<Command<Burst>> burst, Changes changes) {
    bombs.each([&](Entity bomb) {
      burst({{.style = "dot", .entity = bomb}});
      changes.despawn(bomb);
    });
  };
  for (int place = 0; place < 6; ++place) {
    const Phase phase = std::array{Phase::pre_update, Phase::update, Phase::post_update}[place / 2];
    const bool last = place % 2 == 1;
    RunningGame game =
        started(stage("s")
                    .plugins([](Plugins& plugins) { plugins.add<Particles>(define_styles); })
                    .spawn([](Spawner spawner) {
                      spawner.spawn(Position{3, 2}, Rotation::from_angle(pi / 2), Look{});
                    })
                    .systems(last ? at_end_of(phase, explode) : during(phase, explode)));
    game.step().value();
    ASSERT_EQ(sprays_in(game), 1U);
    game.world().query<const Spray>().each([](const Spray& spray) {
      EXPECT_EQ(spray.from, (Vec3{3, 2, 0}));
      EXPECT_NEAR(spray.heading.y, 1, 1e-5);
    });
  }
}

TEST(Particles, their_painter_tells_of_a_stage_without_the_plugin) {
  ::testing::internal::CaptureStderr();
  RunningGame with = started(fairground());
  Presenter().prepare(with).value();
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  ::testing::internal::CaptureStderr();
  RunningGame without = started(stage("s").scenes(particle_painter(define_styles)));
  Presenter().prepare(without).value();
  EXPECT_TRUE(orrery::testing::contains(::testing::internal::GetCapturedStderr(),
                                        "needs the plugin Particles"));
}

}  // namespace
}  // namespace looks_test
