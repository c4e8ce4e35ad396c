// Coming, going and coming back.
#include <gtest/gtest.h>

#include "simulated.hpp"

namespace net_test {
namespace {

TEST(Seats, those_who_come_back_in_any_order_get_their_own_before_one_who_was_waiting) {
  const Game game = duel(3);
  Party party;
  party.add(game, {.players_to_start = 3});
  Seat& first = party.add(game, {.origin = 1});
  Seat& second = party.add(game, {.origin = 2});
  Seat& extra = party.add(game, {.origin = 3});
  party.pass(2s);
  first.frozen = second.frozen = true;
  party.pass(6s);
  Seat& second_again = party.add(game, {.origin = 2});
  party.pass(1s);
  Seat& first_again = party.add(game, {.origin = 1});
  party.pass(1s);
  EXPECT_EQ(second_again.status().player, 2);
  EXPECT_EQ(first_again.status().player, 1);
  EXPECT_FALSE(extra.status().player);
  first_again.match->leave();
  party.pass(1s);
  EXPECT_EQ(extra.status().player, 1);
}

TEST(Seats, one_who_is_back_before_the_timeout_is_never_away) {
  Party party;
  const Game game = duel(4, {}, true);
  Seat& host = party.add(game);
  Seat& guest = party.add(game, {}, {.ping = 100});
  party.pass(2s);
  guest.frozen = true;
  Seat& again = party.add(game, {}, {.ping = 100});
  party.pass(7s);
  EXPECT_EQ(again.status().player, 1);
  EXPECT_GT(host.game.tick(), 200U);
  for (const auto& [tick, input] : host.inputs)
    ASSERT_EQ(std::ranges::count(input.held, HeldAction{online_action, 1}), 1) << tick;
}

TEST(Seats, a_guest_can_leave_at_any_moment_of_joining) {
  for (int frames = 0; frames < 30; ++frames) {
    Party party;
    party.add(duel(), {.stop_at = 60, .players_to_start = 1});
    Seat& guest = party.add(duel(), {}, {.ping = 150});
    party.pass(Party::frame * frames);
    guest.match->leave();
    party.pass(4s);
    EXPECT_EQ(guest.status().phase, MatchPhase::over) << frames;
  }
}

TEST(Seats, nobody_is_dropped_for_the_hosts_long_delay_or_for_the_others_long_orders) {
  Party party;
  Seat& host = party.add(duel(3), {.input_delay = 120, .players_to_start = 1, .timeout = 1500ms});
  party.pass(1s);
  Seat& guest = party.add(duel(3), {.input_delay = 2}, {.ping = 150, .loss = 5});
  party.pass(4s);
  host.pressing = {{"Order", "{}" + std::string(1'000'000, ' ')}};
  party.pass(1s);
  host.pressing = {{"Order", "{}" + std::string(1'000'000, ' ')}};
  party.pass(15s);
  EXPECT_EQ(guest.status().phase, MatchPhase::playing) << host.news;
  EXPECT_EQ(guest.status().player, 1);
  EXPECT_GT(guest.status().bytes_received, 2'000'000U);
}

TEST(Seats, players_are_online_from_the_first_tick_of_a_stage_that_asks) {
  Game game = duel();
  game.stages[1].controls.all.emplace_back(online_action);
  Party party;
  Seat& host = party.add(game, {.rollback = 0});
  party.add(game, {}, {.ping = 150});
  party.pass(2s);
  host.pressing = {command(EnterStage{"cave"})};
  party.pass(1s);
  EXPECT_EQ(host.inputs.at(host.game.entered()).held.size(), 2U);
}

}  // namespace
}  // namespace net_test
