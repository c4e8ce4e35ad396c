// Matches between real processes, over UDP on the loopback interface.
#include <csignal>
#include <regex>

#include <orrery/core/random.hpp>
#include <orrery/saves/replay.hpp>

#include "headless.hpp"
#include "support/display.hpp"

namespace orrery::testing {
namespace {

struct OnLoopback : ::testing::Test {
  static Process start(const std::string& path, std::vector<std::string> flags) {
    flags.insert(flags.begin(), {path, "--headless", "--threads", "1"});
    return Process(flags, {"ORRERY_ROOM_KEY=heron"});
  }
  static std::string found(const std::string& text, const char* pattern) {
    std::smatch match;
    return std::regex_search(text, match, std::regex(pattern)) ? match.str(1) : "";
  }
  static std::string address_of(const Process& listener) {
    std::string address;
    EXPECT_TRUE(eventually([&] {
      return !(address = found(listener.out() + listener.error(), R"(ing on ([\d.]+:\d+),)"))
                  .empty();
    }));
    return address;
  }

  /// Both foxes change what they hold about six times a second.
  std::string random_script(Tick ticks) {
    constexpr std::array actions{"left", "right", "right", "jump", "up", "down"};
    std::string text;
    for (const int player : {0, 1}) {
      Random random = hash_random(player);
      for (Tick tick = 0; tick < ticks; tick += 1 + random.below(40)) {
        const char* action = actions.at(random.below(actions.size()));
        text += fmt::format("- {{tick: {}, hold: {}, until: {}, player: {}}}\n", tick, action,
                            tick + 1 + random.below(40), player);
        if (random.chance(0.02F))
          text += fmt::format("- {{tick: {}, command: FlipGravity, player: {}}}\n", tick, player);
      }
    }
    return scratch.write("random.yaml", text);
  }

  Scratch scratch;
  const std::string platformer = program("platformer");
  const std::string bad_network = "ping=150,jitter=30,loss=5";
};

// `./run crossplay` gives the guests another compiler's build.
TEST_F(OnLoopback, ten_thousand_ticks_with_one_killed_and_back_end_as_the_replay_does) {
  const char* other = std::getenv("ORRERY_OTHER_BUILD");
  const std::string guests = other != nullptr ? other + std::string("/bin/platformer") : platformer;
  // To be quick, time runs faster, and the window is as long as it usually is.
  const int speed = other != nullptr ? 1 : 8;
  const std::string script = random_script(10'000);
  const std::string replay = scratch / "host.replay";
  Process host =
      start(platformer, {"--host", "0", "--ticks", "10000", "--input", script, "--record", replay,
                         "--tempo", std::to_string(speed), "--rollback", std::to_string(12 * speed),
                         "--room-key", "otter"});
  const std::string guests_replay = scratch / "guest.replay";
  const std::vector<std::string> flags{"--join",   address_of(host), "--input",    script,
                                       "--lag",    bad_network,      "--room-key", "otter",
                                       "--record", guests_replay};
  {
    const Process killed = start(guests, flags);
    ASSERT_TRUE(eventually([&] {
      const Result<Replay> so_far = Replay::read(guests_replay);
      return so_far && so_far->last() > 1000;
    })) << killed.error();
    kill(killed.id(), SIGKILL);
  }
  const Outcome back = start(guests, flags).wait();
  const Outcome hosted = host.wait();
  ASSERT_EQ(hosted.status, 0) << hosted.error;
  ASSERT_EQ(back.status, 0) << back.error;
  EXPECT_TRUE(contains(hosted.error, "(Blue fox) is dropped: "));
  EXPECT_TRUE(contains(back.error, "You are player 1"));
  EXPECT_GT(std::stoi(found(back.error, R"((\d+) rollbacks)")), 100);
  EXPECT_TRUE(hosted.out.starts_with("tick 10000 fingerprint")) << hosted.out;
  EXPECT_EQ(back.out, hosted.out);
  EXPECT_GT(Replay::read(scratch / "guest.1.replay")->last(), 1000U);
  for (const std::string& file : {replay, guests_replay}) {
    const Outcome offline = headless("platformer", {"--replay", file});
    EXPECT_EQ(offline.status, 0) << offline.error;
    EXPECT_EQ(offline.out, hosted.out);
  }
}

TEST_F(OnLoopback, through_a_relay_a_script_for_two_ends_as_it_does_on_one_machine) {
  const Process relay({program("orrery"), "relay", "0"});
  const std::string room = "otter@" + address_of(relay);
  const std::string game = program("split_screen");
  const std::string script = source_path("examples/split_screen/assets/demo.yaml");
  Process guest = start(game, {"--join", room, "--input", script});
  Process watcher = start(game, {"--join", room, "--watch"});
  const Outcome hosted = start(game, {"--host", room, "--input", script, "--ticks", "300",
                                      "--tempo", "2", "--rollback", "0"})
                             .wait();
  ASSERT_EQ(hosted.status, 0) << hosted.error;
  EXPECT_EQ(hosted.out, headless("split_screen", {"--input", script, "--ticks", "300"}).out);
  EXPECT_EQ(guest.wait().out, hosted.out);
  EXPECT_EQ(watcher.wait().out, hosted.out);
}

TEST_F(OnLoopback, a_host_that_is_interrupted_saves_and_ends_where_its_guest_does) {
  const std::string save = scratch / "host.save";
  const std::string replay = scratch / "guest.replay";
  Process host = start(platformer, {"--host", "0", "--save", save});
  Process guest = start(platformer, {"--join", address_of(host), "--record", replay});
  ASSERT_TRUE(eventually([&] {
    const Result<Replay> so_far = Replay::read(replay);
    return so_far && so_far->last() > 30;
  }));
  kill(host.id(), SIGINT);
  const Outcome hosted = host.wait();
  EXPECT_EQ(hosted.status, 0) << hosted.error;
  EXPECT_EQ(guest.wait().out, hosted.out);
  EXPECT_EQ(headless("platformer", {"--load", save}).out, hosted.out);
}

TEST_F(OnLoopback, a_guest_with_other_options_is_told_which) {
  const Process host = start(platformer, {"--host", "0"});
  const std::string address = address_of(host);
  const std::string level = source_path("examples/platformer/assets/level.tmx");
  const Outcome refused = start(platformer, {"--join", address, "--set", "level=" + level}).wait();
  EXPECT_EQ(refused.status, 2);
  EXPECT_TRUE(contains(refused.error, "the option level"));
  EXPECT_TRUE(contains(start(platformer, {"--host", address}).wait().error, "cannot listen on"));
}

TEST_F(OnLoopback, flags_that_make_no_sense_are_refused) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"--host", "70000"}, "--host: expected PORT"},
      {{"--join", "0"}, "--join: give the address and the port"},
      {{"--join", "@1"}, "the room's code"},
      {{"--host", "0", "--join", "1"}, "not both"},
      {{"--watch"}, "--watch: it needs --host"},
      {{"--host", "0", "--lag", "los=5"}, "Did you mean \"loss\""},
      {{"--host", "0", "--lag", "loss=101"}, "0 to 100 percent"},
      {{"--host", "0", "--check"}, "--check: it cannot be used"},
      {{"--host", "0", "--tempo", "1000"}, "tempo from 0.1 to 64"},
      {{"--host", "0", "--timeout", "-1"}, "timeout is from"},
      {{"--join", "1", "--players", "2"}, "for the host to say"},
      {{"--two-windows"}, "it needs windows"}};
  for (const auto& [flags, message] : cases) {
    const Outcome outcome = start(platformer, flags).wait();
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_TRUE(contains(outcome.error, message));
  }
  EXPECT_TRUE(contains(headless("minimal", {"--host", "0"}).error, "for one player"));
}

}  // namespace
}  // namespace orrery::testing
