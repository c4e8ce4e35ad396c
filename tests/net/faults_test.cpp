// Whatever the network does, every peer confirms what one machine computes from the same input.
#include <gtest/gtest.h>

#include "simulated.hpp"

namespace net_test {
namespace {

/// Each peer's ticks against a game that is stepped straight through the host's input.
void expect_as_offline(const Party& party, const Game& game) {
  const Seat& host = party.seats[0];
  RunningGame offline = RunningGame::start(game).value();
  std::map<Tick, std::uint64_t> right;
  for (const auto& [tick, input] : host.inputs) {
    offline.step(input).value();
    right[offline.tick()] = offline.fingerprint();
  }
  for (const Seat& seat : party.seats) {
    ASSERT_TRUE(seat.outcome) << seat.outcome.error().text();
    ASSERT_EQ(seat.heard_twice, 0U);
    if (seat.frozen) continue;
    ASSERT_TRUE(seat.match->verdict()) << seat.match->verdict().error().text();
    ASSERT_EQ(seat.game.fingerprint(), offline.fingerprint());
    ASSERT_EQ(seat.sounding, seat.happened);
    for (const auto& [tick, print] : seat.fingerprints) ASSERT_EQ(print, right[tick]) << tick;
  }
}

/// All that each peer gave was played, at its tick and as its player's.
void expect_nothing_lost(const Party& party) {
  for (const Seat& seat : party.seats) {
    if (seat.frozen) continue;
    const int player = seat.status().player.value_or(no_player);
    for (auto [tick, given] : seat.given) {
      Input played = party.seats[0].inputs.at(tick);
      std::erase_if(played.held, [&](const HeldAction& one) { return one.player != player; });
      std::erase_if(played.commands, [&](const auto& one) { return one.player != player; });
      for (HeldAction& one : given.held) one.player = player;
      for (EncodedCommand& one : given.commands) one.player = player;
      ASSERT_EQ(played, given) << "tick " << tick << " of player " << player;
    }
  }
}

TEST(SimulatedNetwork, three_hundred_seeded_schedules_of_faults_all_end_as_offline) {
  std::size_t rollbacks = 0;
  std::size_t cancelled = 0;
  std::size_t returned = 0;
  for (std::uint64_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    const int players = seed % 25 == 0 ? 8 : random.integer(2, 3);
    const Game game = duel(players);
    const MatchSettings settings{
        .rollback = seed % 3 == 0 ? 0 : random.integer(1, 16),
        .input_delay = seed % 5 == 0 ? std::optional(random.integer(0, 6)) : std::nullopt,
        .stop_at = 200,
        .players_to_start = random.integer(1, players),
        .timeout = 2s};
    Party party{seed * 100};
    const auto add = [&](bool watches) {
      MatchSettings own = settings;
      own.watches = watches;
      const Lag lag{random.between(0, 200), random.between(0, 40), random.between(0, 20),
                    random.between(0, 10), random.between(0, 10)};
      Seat& seat = party.add(game, own, party.seats.empty() ? Lag() : lag);
      seat.script = [&seat, moves = restless(random.bits()), salt = random.bits()](Tick tick) {
        Input input = moves(tick);
        Random luck = hash_random(salt, tick);
        const int player = *seat.status().player;
        if (luck.chance(0.03F))
          input.commands.push_back(command(Order{units_of(seat.game.world(), player), 1}));
        if (luck.chance(0.003F))
          input.commands.push_back(command(EnterStage{luck.chance(0.5F) ? "cave" : "field"}));
        return input;
      };
    };
    for (int i = 0; i < players; ++i) add(false);
    Seat& host = party.seats[0];
    Seat& victim = party.seats[1];
    party.each_frame = [&] {
      for (const Seat& seat : party.seats) ASSERT_LE(seat.game.entered(), seat.status().confirmed);
    };
    ASSERT_TRUE(party.until([&] { return victim.status().player || host.game.tick() > 120; }));
    party.pass(Party::frame * random.integer(0, 20));

    const std::uint64_t mishap = host.game.tick() < 100 ? random.below(5) : 0;
    if (mishap == 1) add(true);
    if (mishap == 2) {
      party.ether.cut_off = {victim.address};
      party.pass(Party::frame * random.integer(1, 40));
      party.ether.cut_off = {};
    }
    if (mishap == 3) {
      victim.match->wish_pause(true);
      party.pass(Party::frame * random.integer(1, 40));
      victim.match->wish_pause(false);
    }
    if (mishap == 4) {
      victim.frozen = true;
      add(false);
    }
    ASSERT_TRUE(party.finish());
    ASSERT_EQ(host.game.tick(), 200U);
    expect_as_offline(party, game);
    expect_nothing_lost(party);
    returned += mishap == 4 && !party.seats.back().given.empty();
    for (const Seat& seat : party.seats) {
      rollbacks += seat.status().counts.rollbacks;
      cancelled += seat.cancelled;
      ASSERT_LE(seat.status().counts.deepest, static_cast<Tick>(*settings.rollback));
    }
  }
  EXPECT_GT(rollbacks, 3000U);
  EXPECT_GT(cancelled, 100U);
  EXPECT_GT(returned, 20U);
}

TEST(SimulatedNetwork, play_keeps_its_pace_at_150_ms_with_rollback_and_in_lockstep) {
  for (const int window : {12, 0}) {
    Party party;
    Seat& host = party.add(duel(), {.rollback = window});
    Seat& guest = party.add(duel(), {}, {.ping = 150, .jitter = 30, .loss = 5});
    host.script = restless(1);
    guest.script = restless(2);
    party.pass(5s);
    const Tick before = host.game.tick();
    party.pass(20s);
    EXPECT_NEAR(static_cast<double>(host.game.tick() - before), 1200, 24) << window;
    EXPECT_NEAR(static_cast<double>(guest.game.tick()), static_cast<double>(host.game.tick()), 3);
    EXPECT_NEAR(static_cast<double>(guest.status().ping / 1ms), 160, 30);
    EXPECT_EQ(guest.status().input_delay == 2, window > 0);
    EXPECT_EQ(guest.status().counts.rollbacks > 0, window > 0);
  }
}

TEST(SimulatedNetwork, a_guest_whose_clock_is_wrong_by_three_percent_stays_in_step) {
  for (const int percent : {97, 103}) {
    Party party;
    Seat& host = party.add(duel());
    Seat& guest = party.add(duel(), {}, {.ping = 60});
    guest.frozen = true;
    party.each_frame = [&] { guest.match->pass(Party::frame * percent / 100).value(); };
    party.pass(30s);
    EXPECT_GT(host.game.tick(), 1770U);
    EXPECT_NEAR(static_cast<double>(guest.game.tick()), static_cast<double>(host.game.tick()), 3);
  }
}

TEST(SimulatedNetwork, a_large_world_reaches_a_late_guest_while_the_others_play_on) {
  const Game game = duel(2, {.ballast = 100'000});
  Party party;
  Seat& host = party.add(game, {.stop_at = 900, .players_to_start = 1});
  host.script = restless(1);
  party.pass(1s);
  Seat& guest = party.add(game, {}, {.ping = 150, .jitter = 30, .loss = 5});
  party.pass(14s);
  EXPECT_GE(host.game.tick(), 890U);
  EXPECT_GT(guest.status().bytes_received, 800'000U);
  EXPECT_EQ(guest.status().player, 1);
  ASSERT_TRUE(party.finish());
  expect_as_offline(party, game);
}

}  // namespace
}  // namespace net_test
