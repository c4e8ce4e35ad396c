// The rules of a match: who may join, who may command what, pauses, timeouts and desyncs.
#include <orrery/assets/store.hpp>
#include <orrery/core/file.hpp>
#include <orrery/game/edit.hpp>
#include <orrery/game/stand_ins.hpp>
#include <orrery/rules/ready_commands.hpp>
#include <orrery/saves/replay.hpp>
#include <orrery/saves/save_file.hpp>

#include "simulated.hpp"
#include "support/files.hpp"

namespace net_test {
namespace {
using orrery::testing::contains;
using orrery::testing::Scratch;

constexpr Lag far{.ping = 150, .jitter = 30, .loss = 5};

float y_of(const Seat& seat, Entity unit) { return seat.game.world().get<Position>(unit)->y; }

TEST(Match, the_handshake_names_what_differs_and_the_host_plays_on) {
  const Scratch scratch;
  const auto with_file = [&](const char* folder, const char* text) {
    const auto path = scratch.write(fmt::format("{}/map.txt", folder), text).parent_path();
    RunningGame game = RunningGame::start(duel(), {.asset_folder = path}).value();
    const auto loader = +[](const std::filesystem::path& file) { return read_file(file); };
    game.assets().load("map.txt", loader).value();
    return game;
  };
  Party party;
  Seat& host = party.add(duel());
  host.game.assets() = with_file("a", "hills").assets();
  Game other = duel();
  other.settings.title = "Chess";
  Game more = duel();
  more.stages[0].systems.emplace_back([](Query<Ballast>) {});
  Seat& by_title = party.add(other);
  Seat& by_options = party.add(duel(2, {.units = 3}));
  Seat& by_types = party.add(more);
  Seat& by_key = party.add(duel(), {.key = {{1}}});
  Seat by_file(duel());
  by_file.game = with_file("b", "dales");
  by_file.match =
      Match::join(by_file.game, by_file, party.ether.plug({1, 1}), host.address).value();
  party.each_frame = [&] {
    if (by_file.outcome) by_file.outcome = by_file.match->pass(Party::frame);
  };
  party.pass(11s);
  EXPECT_TRUE(contains(by_title.outcome.error().message, R"("Duel" on the host, "Chess" on)"));
  EXPECT_TRUE(contains(by_options.outcome.error().message, "option units (1 on the host, 3 on"));
  EXPECT_TRUE(contains(by_types.outcome.error().message, "the game's types"));
  EXPECT_TRUE(contains(by_file.outcome.error().message, "the file map.txt"));
  EXPECT_TRUE(contains(by_key.outcome.error().message, "another room key"));
  EXPECT_EQ(host.status().phase, MatchPhase::waiting);
  EXPECT_EQ(host.game.tick(), 0U);
  party.add(duel());
  party.pass(1s);
  EXPECT_GT(host.game.tick(), 40U);
}

TEST(Match, settings_beyond_their_limits_are_refused) {
  const auto problem = [](Game game, const MatchSettings& settings) {
    Ether ether;
    Seat seat(std::move(game));
    return Match::host(seat.game, seat, ether.plug({}), settings).error().message;
  };
  EXPECT_TRUE(contains(problem(duel(1), {}), "for one player"));
  EXPECT_TRUE(contains(problem(duel(), {.player = 2}), "from 0 to 1"));
  EXPECT_TRUE(contains(problem(duel(), {.rollback = -1}), "rollback window is from 0 to 240"));
  EXPECT_TRUE(contains(problem(duel(), {.input_delay = 241}), "input delay"));
  EXPECT_TRUE(contains(problem(duel(), {.players_to_start = 3}), "1 to 2 players"));
}

TEST(Match, an_order_to_thousands_of_units_arrives_and_only_the_owners_counts) {
  Party party;
  const Game game = duel(2, {.units = 2000});
  Seat& host = party.add(game);
  Seat& guest = party.add(game, {}, far);
  ASSERT_TRUE(party.until([&] { return guest.game.tick() > 10; }));
  const std::vector<Entity> hosts = units_of(host.game.world(), 0);
  std::vector<Entity> guests = units_of(host.game.world(), 1);
  guests.push_back({99'999, 0});  // one that has died on the way spoils nothing
  guest.pressing = {command(Order{guests, 3}),
                    command(Order{{guests[0], hosts[0]}, 50}, 0),  // under the host's number
                    command(Cheat{}),
                    command(EditValue{}),
                    {"Order", "{\"metres\": \"far\"}"},
                    {"Nonsense", "{}"},
                    command(Quit{})};
  party.pass(2s);
  for (const Seat& seat : party.seats) {
    EXPECT_EQ(y_of(seat, guests[0]), 3);
    EXPECT_EQ(y_of(seat, guests[1999]), 3);
    EXPECT_EQ(y_of(seat, hosts[0]), 0);
    EXPECT_EQ(seat.status().phase, MatchPhase::playing);
  }
  EXPECT_TRUE(contains(guest.news, "is not player 1's"));
  EXPECT_TRUE(contains(guest.news, "players cannot give Cheat"));
  EXPECT_TRUE(contains(guest.news, "cannot be edited"));
  EXPECT_FALSE(contains(host.news, "Cheat"));

  guest.pressing = {{"Order", std::string(most_input_bytes, ' ')}};
  party.pass(1s);
  EXPECT_TRUE(contains(guest.news, "is over 1048576 bytes"));
  EXPECT_EQ(guest.status().phase, MatchPhase::playing);
}

struct MoveHero {
  Entity hero;
};
struct PointAt {
  Entity target;
};

TEST(Authority, a_command_must_say_whose_its_entities_are) {
  Game game = duel();
  game.stages[0].systems.emplace_back([](Commands<MoveHero>, Commands<PointAt>) {});
  RunningGame running = RunningGame::start(game).value();
  const Entity theirs = units_of(running.world(), 0)[0];
  Input input{.commands = {command(MoveHero{theirs}, 1), command(PointAt{theirs}, 1)}};
  running.admit(input, [](const auto&, const Error& why) {
    EXPECT_TRUE(contains(why.text(), "whose MoveHero.hero must be"));
  });
  EXPECT_EQ(input.commands, std::vector{command(PointAt{theirs}, 1)});
}

TEST(Authority, the_engines_commands_are_shut_unless_bound_or_opened) {
  const auto admits = [](Game game, const EncodedCommand& given) {
    game.stages[0].systems.emplace_back([](Commands<Despawn>) {});
    Input input{.commands = {given}};
    RunningGame::start(game).value().admit(input, [](const auto&, const auto&) {});
    return !input.commands.empty();
  };
  const RunningGame sample = RunningGame::start(duel()).value();
  const Entity own = units_of(sample.world(), 1)[0];
  const Entity theirs = units_of(sample.world(), 0)[0];
  Game opened = duel();
  opened.settings.online.open_commands = {&type_of<Despawn>()};
  Game bound = duel();
  bound.stages[0].controls.all.push_back({command(Despawn{own}), {Key::x}});
  EXPECT_FALSE(admits(duel(), command(Despawn{own}, 1)));
  EXPECT_TRUE(admits(opened, command(Despawn{own}, 1)));
  EXPECT_FALSE(admits(opened, command(Despawn{theirs}, 1)));
  EXPECT_TRUE(admits(bound, command(Despawn{own}, 1)));
  EXPECT_FALSE(admits(bound, command(Despawn{theirs}, 0)));

  Game strict = duel();
  strict.settings.online.usual_commands = false;
  EXPECT_TRUE(admits(duel(), command(EnterStage{"cave"}, 1)));
  EXPECT_FALSE(admits(strict, command(EnterStage{"cave"}, 1)));
  EXPECT_TRUE(admits(strict, command(Order{{own}}, 1)));
}

struct Bless {
  static constexpr bool for_players = false;
  std::vector<Entity> whom;
  std::optional<Entity> entity;
  Vec2 at;
  int power = 1;
};

TEST(Authority, a_binding_leaves_only_its_stand_ins_free_and_the_selected_are_ones_own) {
  Game game = duel(2, {.ballast = 1});
  game.stages[0].systems.emplace_back([](Commands<Bless>) {});
  game.stages[0].controls.all.push_back({command(Bless{{the_selected}, {}, the_cursor}), {Key::b}});
  game.stages[0].controls.all.push_back({command(Bless{{}, the_hovered}), {Key::h}});
  const Entity theirs{0, 1};
  const Entity own{1, 1};
  const Entity nobodys{2, 1};
  const auto admits = [&](const Bless& given) {
    Input input{{{"unheard of"}}, {command(given, 1)}};
    RunningGame::start(game).value().admit(input, [](const auto&, const auto&) {});
    EXPECT_TRUE(input.held.empty());
    return !input.commands.empty();
  };
  ASSERT_EQ(units_of(RunningGame::start(game)->world(), 1), std::vector{own});
  EXPECT_TRUE(admits({{own}, {}, {3, 4}}));
  EXPECT_FALSE(admits({{own}, {}, {3, 4}, 99}));
  EXPECT_FALSE(admits({{own, theirs}}));
  EXPECT_FALSE(admits({{nobodys}}));
  EXPECT_TRUE(admits({{}, theirs}));
  game.settings.online.open_commands = {&type_of<Bless>()};
  EXPECT_TRUE(admits({{}, nobodys, {}, 99}));
  EXPECT_FALSE(admits({{}, theirs, {}, 99}));
}

TEST(Match, a_pause_stops_all_at_one_confirmed_tick_and_a_screens_command_still_gets_through) {
  Party party;
  Seat& host = party.add(duel(3), {.players_to_start = 3});
  Seat& near = party.add(duel(3));
  Seat& distant = party.add(duel(3), {}, far);
  for (Seat& seat : party.seats) seat.script = restless(seat.address.port);
  party.pass(2s);
  distant.match->wish_pause(true);
  party.pass(8s);  // longer than the timeout
  const Tick held = host.game.tick();
  for (const Seat& seat : party.seats) {
    EXPECT_EQ(seat.status().phase, MatchPhase::paused);
    EXPECT_EQ(seat.status().table.paused_by, distant.status().player);
    EXPECT_EQ(seat.status().confirmed, held);
    EXPECT_EQ(seat.game.fingerprint(), host.game.fingerprint());
  }
  near.pressing = {command(Order{})};  // it is not this one's pause
  party.pass(1s);
  EXPECT_EQ(host.game.tick(), held);
  distant.pressing = {command(EnterStage{"cave"})};
  party.pass(1s);
  for (const Seat& seat : party.seats) {
    EXPECT_EQ(seat.game.stage().name, "cave");
    EXPECT_EQ(seat.game.tick(), seat.game.entered());
    EXPECT_EQ(seat.game.tick(), host.game.tick());
  }
  distant.frozen = true;  // a pause ends with the one who wished it
  party.pass(6s);
  EXPECT_GT(near.game.tick(), held + 40);
}

TEST(Match, a_silent_player_is_gone_from_the_same_tick_on_all_peers_and_gets_the_seat_back) {
  const Game game = duel(4, {}, true);
  Party party;
  Seat& host = party.add(game, {.players_to_start = 3});
  Seat& stays = party.add(game, {.player = 1}, far);
  Seat& goes = party.add(game, {.player = 3}, far);
  goes.script = [](Tick) { return Input{{{"right"}}}; };
  party.pass(2s);
  goes.frozen = true;
  party.pass(4800ms);
  const Tick stuck = host.game.tick();
  EXPECT_GT(host.status().stalled, 4s);
  EXPECT_FALSE(contains(host.news, "dropped"));
  party.pass(1s);
  Seat& back = party.add(game);
  party.pass(3s);
  EXPECT_TRUE(contains(stays.news, "Player 3 (p3) has left"));
  EXPECT_TRUE(contains(host.news, "Player 3 (p3) is dropped: nothing came from it for 5 seconds"));
  EXPECT_EQ(back.status().player, 3);

  const auto first_without = [](const Seat& seat) {
    return std::ranges::find_if(seat.inputs,
                                [](const auto& entry) {
                                  return std::ranges::count(entry.second.held,
                                                            HeldAction{online_action, 3}) == 0;
                                })
        ->first;
  };
  EXPECT_EQ(first_without(host), stuck - 12);
  EXPECT_EQ(first_without(stays), first_without(host));
  EXPECT_EQ(std::ranges::count(host.inputs.rbegin()->second.held, HeldAction{online_action, 3}), 1);
}

TEST(Match, guests_end_on_a_confirmed_tick_when_the_host_leaves_or_falls_silent) {
  for (const bool says_so : {true, false}) {
    Party party;
    Seat& host = party.add(duel());
    Seat& guest = party.add(duel(), {}, far);
    host.script = restless(1);
    party.pass(3s);
    host.match->leave();
    host.frozen = !says_so;
    ASSERT_TRUE(party.finish());
    EXPECT_EQ(static_cast<bool>(guest.match->verdict()), says_so);
    EXPECT_EQ(guest.game.fingerprint(), guest.fingerprints.rbegin()->second);
    EXPECT_TRUE(!says_so || guest.game.tick() == host.game.tick());
  }
}

TEST(Match, a_host_may_only_watch_and_spectators_follow_without_predicting) {
  Party party;
  Seat& host = party.add(duel(), {.watches = true, .spectators = 1});
  for (int i = 0; i < 4; ++i)
    party.add(duel(), {.watches = i >= 2}, {.ping = 100}).script = restless(i);
  party.pass(6s);
  EXPECT_GT(host.game.tick(), 280U);
  EXPECT_TRUE(contains(party.seats[4].outcome.error().message, "no more spectators"));
  EXPECT_EQ(host.status().table.spectators, 1);
  EXPECT_TRUE(party.seats[3].given.empty());
  EXPECT_EQ(party.seats[3].status().counts.rollbacks, 0U);
  EXPECT_NEAR(static_cast<double>(party.seats[3].game.tick()),
              static_cast<double>(host.game.tick()), 25);
}

TEST(Match, a_planted_desync_is_pinned_to_its_tick_entity_and_field_on_both_sides) {
  const auto planted = [](int damage) {
    Game game = duel(2, {.units = 3});
    game.stages[0].systems.emplace_back([damage](Time time, Query<Fighter> fighters) {
      fighters.each([&](Entity unit, Fighter& fighter) {
        if (time.tick == 99 && unit.index == 4) fighter.health -= damage;
        if (time.tick == 100) fighter.health = 100;  // it shows for one tick only
      });
    });
    return game;
  };
  const Scratch hosts;
  const Scratch guests;
  Party party;
  party.add(planted(1), {.stop_at = 300, .desync_folder = hosts / ""}).script = restless(1);
  party.add(planted(2), {.desync_folder = guests / ""}, far).script = restless(2);
  ASSERT_TRUE(party.finish());
  EXPECT_EQ(party.seats[0].game.tick(), 300U);
  for (const Seat& seat : party.seats) {
    EXPECT_TRUE(contains(seat.match->verdict().error().message,
                         "desync at tick 100: entity 4, Fighter.health is 99 on the host and 98"));
    const std::filesystem::path folder = (&seat == &party.seats[0] ? hosts : guests) / "desync-100";
    EXPECT_EQ(SaveFile::read_info(folder / "host.save")->fingerprint,
              party.seats[0].fingerprints[100]);
    EXPECT_EQ(SaveFile::read_info(folder / "guest.save")->fingerprint,
              party.seats[1].fingerprints[100]);
    const Replay replay = Replay::read(folder / "match.replay").value();
    EXPECT_EQ(replay.input.at(99), seat.inputs.at(99));
    EXPECT_EQ(replay.fingerprint_at(100), seat.fingerprints.at(100));
  }
}

TEST(Match, a_confirmed_tick_that_fails_ends_the_replay_with_its_input) {
  const Scratch scratch;
  Party party;
  party.add(duel(3), {.replay = scratch / "match.replay", .players_to_start = 3});
  party.add(duel(3), {.player = 2}, far);
  party.add(duel(3), {.player = 1}, far).script = [](Tick tick) {
    return tick == 50 ? Input{.commands = {command(Break{})}} : Input();
  };
  ASSERT_TRUE(party.finish());
  for (const Seat& seat : party.seats)
    EXPECT_TRUE(contains(seat.outcome.error().message, "at tick 50"));
  const Replay replay = Replay::read(scratch / "match.replay").value();
  EXPECT_FALSE(replay.finished);
  EXPECT_EQ(replay.input.at(50).commands, std::vector{command(Break{}, 1)});
}

}  // namespace
}  // namespace net_test
