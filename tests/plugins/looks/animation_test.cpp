#include <orrery/check/gtest.hpp>

#include "studio.hpp"

namespace looks_test {
namespace {

using std::chrono::milliseconds;

/// Frames that are named by one letter each.
std::vector<Cel> cels(std::string_view letters, milliseconds each = 100ms) {
  std::vector<Cel> all;
  for (const char letter : letters) all.push_back({std::string(1, letter), each});
  return all;
}

std::shared_ptr<const Figures> defined(const Figures::Definition& definition) {
  Assets assets;
  return Figures::define(definition, assets).value();
}

struct Heard {
  std::vector<FrameEvent> frames;
  std::vector<ClipEnded> ends;
};

void listen(Events<FrameEvent> frames, Events<ClipEnded> ends, Resource<Heard> heard) {
  heard->frames.insert(heard->frames.end(), frames.begin(), frames.end());
  heard->ends.insert(heard->ends.end(), ends.begin(), ends.end());
}

void define_acting(Rules& rules) {
  rules.effect("dazed", alter([](Animator& animator) { animator.state = "dazed"; }));
  rules.effect("tally", stacks());
  rules.role("actor", on_frame("hit", "tallies").then(put("tally").on(self)));
}

Stage theatre(const Figures::Definition& definition) {
  return stage("theatre")
      .plugins([definition](Plugins& plugins) { plugins.add<Animation>(definition); })
      .rules(define_acting)
      .spawn([](Spawner spawner) {
        spawner.create(Animator{"actor"}, Velocity{}, plays("actor")).name("actor");
      })
      .systems(after<Animation>(listen));
}

/// One entity of the figure "actor".
struct Actor {
  explicit Actor(const std::function<void(AnimatedFigure&)>& define, std::uint32_t rate = 10)
      : definition([define](Figures& all) { define(all.add("actor")); }),
        figures(defined(definition)),
        game(started(theatre(definition), rate)),
        entity(game.world().named("actor")) {}

  [[nodiscard]] const AnimationState& state() const {
    return *game.world().get<AnimationState>(entity);
  }
  [[nodiscard]] const Heard& heard() const { return *game.world().resource<Heard>(); }
  [[nodiscard]] Sprite sprite() const {
    return figures->find("actor")
        ->find(state().clip)
        ->sprite(state().elapsed(*game.world().resource<Time>()), state().heading);
  }
  /// The frame after each of some ticks.
  std::string film(int ticks, Input first = {}) {
    std::string letters;
    for (int tick = 0; tick < ticks; ++tick) {
      game.step(std::exchange(first, {})).value();
      letters += sprite().image.text();
    }
    return letters;
  }
  /// The frame, with a mark if it is mirrored.
  std::string heading(Vec2 way) {
    game.world().set(entity, Velocity::of(way));
    const std::string frame = film(1);
    return has(sprite().flip, Flip::horizontal) ? frame + "'" : frame;
  }
  [[nodiscard]] Input playing(Name clip) const {
    return {.commands = {command(PlayClip{clip, entity})}};
  }

  Figures::Definition definition;
  std::shared_ptr<const Figures> figures;
  RunningGame game;
  Entity entity;
};

TEST(Animation, clips_loop_rest_and_swing_with_a_duration_for_each_frame) {
  const auto film = [](const std::function<void(AnimationClip&)>& how) {
    // A tick is 100 ms, so the first picture is that of 100 ms.
    return Actor([&](AnimatedFigure& figure) {
             how(figure.clip("idle").frames({{"1"s, 200ms}, {"2"s, 100ms}, {"3"s, 300ms}}));
           })
        .film(16);
  };
  EXPECT_EQ(film([](AnimationClip&) {}), "1233311233311233");
  EXPECT_EQ(film([](AnimationClip& clip) { clip.once(); }), "1233333333333333");
  EXPECT_EQ(film([](AnimationClip& clip) { clip.times(2); }), "1233311233333333");
  EXPECT_EQ(film([](AnimationClip& clip) { clip.reversed(); }), "3321133321133321");
  EXPECT_EQ(film([](AnimationClip& clip) { clip.ping_pong(); }), "1233321123332112");
  EXPECT_EQ(film([](AnimationClip& clip) { clip.ping_pong().once(); }), "1233321111111111");
}

TEST(Animation, does_not_drift_where_a_tick_is_no_whole_number_of_milliseconds) {
  Actor actor([](AnimatedFigure& figure) { figure.clip("idle").frames(cels("abc", 70ms)); }, 60);
  actor.game.world().set(actor.entity, Animator{.figure = "actor", .speed = 0.3F});
  const std::string film = actor.film(1500);
  // At 0.3 of the speed, a tick is 5 ms.
  for (std::size_t tick = 1; tick <= film.size(); ++tick) {
    ASSERT_EQ(film[tick - 1], "abc"[tick * 5 / 70 % 3]) << tick;
  }
}

TEST(Animation, each_event_is_heard_once_and_in_order_however_many_frames_a_tick_passes) {
  Random random{5};
  for (int trial = 0; trial < 25; ++trial) {
    std::vector<Cel> frames(random.integer(1, 4));
    for (Cel& cel : frames) cel.duration = milliseconds(random.integer(1, trial % 2 == 0 ? 9 : 90));
    const int count = static_cast<int>(frames.size());
    const bool swings = random.chance(0.5F);
    const int rate = random.integer(7, 70);
    Actor actor(
        [&](AnimatedFigure& figure) {
          AnimationClip& clip = figure.clip("idle").frames(frames);
          if (swings) clip.ping_pong();
          for (int frame = 0; frame < count; ++frame)
            clip.event(frame, frame == 0 ? "hit" : "step");
        },
        rate);
    actor.game.run(rate).value();

    // Frame by frame through one second.
    std::vector<int> expected;
    int way = 1;
    int frame = 0;
    for (milliseconds now{}; now <= 1s;) {
      expected.push_back(frame);
      now += frames[frame].duration;
      if (swings && (frame + way < 0 || frame + way >= count)) way = -way;
      frame = swings && count > 1 ? frame + way : (frame + 1) % count;
    }
    std::vector<int> heard;
    for (const FrameEvent& event : actor.heard().frames) heard.push_back(event.frame);
    EXPECT_EQ(heard, expected) << trial;
    EXPECT_EQ(actor.game.world().get<Effects>(actor.entity)->count("tally"),
              static_cast<std::size_t>(std::ranges::count(expected, 0)));
  }
}

TEST(Animation, a_clip_hands_the_rest_of_its_tick_to_the_next) {
  Actor actor([](AnimatedFigure& figure) {
    figure.clip("idle").frames(cels("ab", 20ms)).event(1, "hit").then("rise");
    figure.clip("rise").frames(cels("c", 10ms)).event(0, "hit").then("fly");
    figure.clip("fly").frames(cels("defghi", 40ms)).once();
  });
  EXPECT_EQ(actor.film(1), "e");
  EXPECT_EQ(actor.film(4), "giii");
  ASSERT_EQ(actor.heard().frames.size(), 2U);
  EXPECT_EQ(actor.heard().frames[1].clip, Name("rise"));
  ASSERT_EQ(actor.heard().ends.size(), 3U);
  EXPECT_EQ(actor.heard().ends[2].clip, Name("fly"));
}

void define_idler(AnimatedFigure& figure) {
  figure.clip("idle").frames(cels("i"));
  figure.clip("yawn").frames(cels("yz", 150ms)).then("idle");
  figure.clip("sleep").frames(cels("s"));
  figure.clip("walk").frames(cels("w"));
  figure.clip("run").frames(cels("rq")).paced(8);
  figure.clip("dazed").frames(cels("d"));
  figure.clip("strike").frames(cels("xk", 150ms)).event(1, "hit");
  figure.moves("run", 3).moves("walk", 0.5F);
  figure.after("idle", 1s, "sleep").after("idle", 300ms, "yawn");
}

TEST(Animation, an_idler_goes_through_its_stages_and_begins_again_after_moving) {
  Actor actor(define_idler);
  EXPECT_EQ(actor.film(12), "iiiyziiiiiss");
  EXPECT_EQ(actor.heading({0.4F, 0}), "s");
  EXPECT_EQ(actor.heading({0, 1}), "w");
  actor.game.world().set(actor.entity, Velocity{4, 0});
  EXPECT_EQ(actor.film(5), "rqqrr");  // at half its pace
  actor.game.world().set(actor.entity, Velocity{});
  EXPECT_EQ(actor.film(4), "iiiy");
}

TEST(Animation, a_command_plays_once_over_the_state_and_an_effect_sets_the_state) {
  Actor actor(define_idler);
  EXPECT_EQ(actor.film(4, actor.playing("strike")), "xkii");
  EXPECT_EQ(actor.heard().frames.size(), 1U);
  EXPECT_EQ(actor.heard().ends.size(), 1U);
  EXPECT_EQ(actor.film(1, actor.playing("strike")), "x");
  EXPECT_EQ(actor.film(2, actor.playing({})), "ii");
  EXPECT_EQ(actor.heard().frames.size(), 1U);
  EXPECT_EQ(actor.film(2, {.commands = {command(put("dazed").on(named("actor")))}}), "dd");

  const Result<> refused = actor.game.step(actor.playing("strkie"s));
  EXPECT_TRUE(contains(refused.error().text(), R"(unknown clip "strkie". Did you mean "strike"?)"));
  EXPECT_EQ(actor.film(1), "d");
}

TEST(Animation, eight_headings_come_from_eight_five_four_or_two_drawings) {
  using enum Compass;
  const auto round_the_compass = [](std::vector<Compass> drawn) {
    Actor actor([=](AnimatedFigure& figure) {
      for (const Compass way : drawn) {
        figure.clip("idle").frames(way, cels(std::to_string(static_cast<int>(way))));
      }
    });
    std::string seen;
    for (const Vec2 way :
         {Vec2{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
      seen += actor.heading(way) + " ";
    }
    return seen + actor.heading({});  // it keeps the last
  };
  EXPECT_EQ(
      round_the_compass({east, north_east, north, north_west, west, south_west, south, south_east}),
      "0 1 2 3 4 5 6 7 7");
  EXPECT_EQ(round_the_compass({east, north_east, north, south, south_east}),
            "0 1 2 1' 0' 7' 6 7 7");
  EXPECT_EQ(round_the_compass({east, north, west, south}), "0 0 2 4 4 4 6 0 0");
  EXPECT_EQ(round_the_compass({east, west}), "0 0 0 4 4 4 4 0 0");
  EXPECT_EQ(round_the_compass({west}), "4' 4' 4' 4 4 4 4 4' 4'");
}

TEST(Animation, a_heading_comes_before_the_rotation_and_that_before_the_velocity) {
  Actor actor([](AnimatedFigure& figure) {
    figure.clip("idle").frames(Compass::north, cels("n")).frames(Compass::south, cels("s"));
    figure.clip("idle").frames(Compass::east, cels("e"));
  });
  EXPECT_EQ(actor.heading({1, 0}), "e");
  actor.game.world().set(actor.entity, Rotation::from_angle(degrees(80)));
  EXPECT_EQ(actor.film(1), "n");
  actor.game.world().set(actor.entity, Animator{.figure = "actor", .heading = {0, -0.001F}});
  EXPECT_EQ(actor.film(1), "s");
}

TEST(Animation, is_drawn_as_the_camera_sees_it_and_mirrored_about_its_pivot) {
  const auto figures = [](Figures& all) {
    all.add("arrow")
        .clip("idle")
        .frames(Compass::east, {{"side", 1s, {2, 1}, pivots::left}})
        .frames(Compass::north, {{"back", 1s, {2, 1}}});
  };
  const auto row = [&](Vec2 heading, float rotation) {
    RunningGame game =
        started(stage("s")
                    .plugins([=](Plugins& plugins) { plugins.add<Animation>(figures); })
                    .spawn([=](Spawner spawner) {
                      spawner.spawn(Position{}, Animator{.figure = "arrow", .heading = heading});
                    })
                    .scenes(
                        [=](Scenes& scenes) {
                          scenes.atlas().add("side", pixel_art({"rg"}, {{'r', red}, {'g', green}}));
                          scenes.atlas().add("back", Image({2, 1}, blue));
                          scenes.add([=](Painting& painting) {
                            painting.frame.set_camera({.height = 1, .rotation = rotation});
                          });
                        },
                        Looks().animated(figures)));
    game.step().value();
    return letters_of(game, {4, 1});
  };
  EXPECT_EQ(row({1, 0}, 0), "..rg|");
  EXPECT_EQ(row({-1, 0}, 0), "gr..|");
  EXPECT_EQ(row({0, 1}, 0), ".bb.|");
}

TEST(Animation, mistakes_are_told_together_with_their_places) {
  const std::string told = refusal_of(theatre([](Figures& all) {
    AnimatedFigure& figure = all.add("actor");
    figure.clip("idle").frames(cels("ab")).event(2, "hit").then("idel");
    figure.clip("wlak").once();
    figure.clip("walk").frames(cels("a", 0ms));
    figure.after("idle", 1s, "bored");
    all.add("actor");
  }));
  for (const char* part : {"animation_test.cpp:", R"(unknown clip "idel". Did you mean "idle"?)",
                           R"(the event "hit" on frame 2, but its frames are 0 to 1)",
                           R"(Did you mean "walk"?)", "a frame with no duration",
                           R"(unknown clip "bored")", "is defined twice", "has no clips"}) {
    EXPECT_TRUE(contains(told, part));
  }

  Actor actor(define_idler);
  actor.game.world().set(actor.entity, Animator{"actor", "rnu"});
  EXPECT_TRUE(contains(actor.game.step().error().text(), R"(Did you mean "run"?)"));
}

TEST(Animation, passes_the_checks) {
  const Actor actor(define_idler);
  const auto input = [&](Tick tick) { return tick % 37 == 20 ? actor.playing("strike") : Input{}; };
  EXPECT_TRUE(
      passes_checks(actor.game.game(), {.ticks = 60, .input = input, .wait_for_clock = false}));
}

}  // namespace
}  // namespace looks_test
