#include <gtest/gtest.h>

#include <orrery/net/detail/smoothing.hpp>

#include "duel.hpp"

namespace net_test {
namespace {

struct RollingBack : ::testing::Test, net::RollbackListener {
  void play(const GivenCue& cue) override {
    log += fmt::format("{}:{} ", cue.key.tick, cue.value.view().as<Bang>()->player);
  }
  void cancel(const CueKey& key) override { log += fmt::format("cancel {} ", key.tick); }
  void correct(const net::Correction& correction) override { smoothing.note(correction); }

  /// Gives what was heard.
  std::string play_to(Tick goal, Tick known) {
    rollback.play_to(goal, known, [&](Tick tick) { return inputs[tick]; }).value();
    return std::exchange(log, "");
  }
  float drawn_x(int player) {
    World picture(game.world().snapshot());
    smoothing.apply(picture);
    return picture.get<Position>(units_of(picture, player)[0])->x;
  }

  RunningGame game = RunningGame::start(duel()).value();
  net::Rollback rollback{game, *this};
  net::Smoothing smoothing;
  std::map<Tick, Input> inputs;
  std::string log;
};

TEST_F(RollingBack, repeats_no_cue_plays_the_new_and_cancels_the_wrong) {
  inputs[1] = {{{"fire", 0}}};
  inputs[3] = {{{"fire", 1}}};
  EXPECT_EQ(play_to(5, 0), "1:0 3:1 ");
  inputs[0] = {{{"left", 1}}};
  EXPECT_EQ(play_to(5, 1), "");
  inputs[1].held.push_back({"fire", 1});
  inputs[3] = {};
  EXPECT_EQ(play_to(5, 5), "1:1 cancel 3 ");
  EXPECT_EQ(rollback.counts().ticks_again, 5U + 4U);
}

TEST_F(RollingBack, spawns_that_were_wrong_leave_no_trace_in_the_ids) {
  for (const Tick tick : {0, 2, 4}) inputs[tick] = {{{"fire", 1}}};
  play_to(20, 0);
  inputs = {{19, {{{"fire", 0}}}}};
  play_to(20, 20);
  RunningGame straight = RunningGame::start(duel()).value();
  straight.run(19).value();
  straight.step(inputs[19]).value();
  EXPECT_EQ(game.fingerprint(), straight.fingerprint());
  EXPECT_EQ(game.world().spawn(Spark{}), straight.world().spawn(Spark{}));
}

TEST_F(RollingBack, a_change_of_stage_or_a_failure_waits_until_it_is_certain) {
  for (const EncodedCommand& risky : {command(EnterStage{"cave"}), command(Break{})}) {
    const Tick start = game.tick();
    inputs[start + 2] = {{{"fire"}}, {risky}};
    EXPECT_EQ(play_to(start + 6, start), "");
    EXPECT_EQ(game.tick(), start + 2);
    EXPECT_EQ(game.stage().name, "field");
    inputs[start + 2] = {};
    play_to(start + 6, start + 6);
    EXPECT_EQ(game.tick(), start + 6);
  }
  inputs[12] = {.commands = {command(EnterStage{"cave"})}};
  play_to(16, 13);
  EXPECT_EQ(game.stage().name, "cave");
  EXPECT_EQ(game.tick(), 16U);
}

TEST_F(RollingBack, a_correction_glides_in_the_picture_alone_and_a_teleport_jumps) {
  play_to(8, 0);
  for (Tick tick = 0; tick < 8; ++tick) inputs[tick] = {{{"right", 1}}};
  inputs[3].held.push_back({"blink", 0});
  play_to(8, 8);
  const std::uint64_t before = game.fingerprint();
  EXPECT_EQ(drawn_x(0), 100);
  EXPECT_EQ(drawn_x(1), 0);
  smoothing.pass(net::Smoothing::half_life);
  EXPECT_NEAR(drawn_x(1), 4, 1e-3);
  smoothing.pass(1);
  EXPECT_EQ(drawn_x(1), 8);
  EXPECT_EQ(game.fingerprint(), before);
}

}  // namespace
}  // namespace net_test
