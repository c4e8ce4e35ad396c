// Kills, clean ends and upgrades on one machine.
#include <sys/resource.h>

#include <orrery/core/random.hpp>

#include "served.hpp"

namespace orrery::testing {
namespace {

using Durable = Served;

TEST_F(Durable, fifty_kills_under_load_lose_no_acknowledged_command_and_apply_none_twice) {
  const Flags flags{"--data", data, "--limit", "snapshot_epochs=2"};
  server.emplace(tally(), flags, port);
  Load load({port}, server->world(), 8, "Add", nth_amount);
  Random random = hash_random(9);
  for (int kills = 0; kills < 50; ++kills) {
    // Every fifth comes while it is still starting.
    ASSERT_TRUE(kills % 5 == 4 || load.goes_on(8));
    std::this_thread::sleep_for(
        std::chrono::microseconds(random.below(kills % 5 != 4 ? 150'000 : 10'000)));
    server->end(SIGKILL);
    server.emplace(tally(), flags, port);
  }
  load.stop();
  server->world();
  expect_each_applied_once(load, port);
  const Outcome verified = verify();
  EXPECT_EQ(verified.status, 0) << verified.error;
  EXPECT_TRUE(contains(verified.out, fmt::format("and {} commands", load.receipts.load())));
}

TEST_F(Durable, a_command_that_cannot_be_written_is_not_acknowledged) {
  start();
  alice.give(port, "Add");
  const rlimit no_room{1, 1};
  ASSERT_EQ(prlimit(server->process.id(), RLIMIT_FSIZE, &no_room, nullptr), 0);
  EXPECT_NE(alice.give(port, "Add").status, 200);
  EXPECT_EQ(server->process.wait().status, 2);
  start();
  EXPECT_EQ(alice.give(port, "Add")["answer.Total.count"], "2");
}

TEST_F(Durable, sigterm_ends_cleanly_and_the_next_start_goes_on_from_that_tick) {
  start();
  alice.give(port, "Add");
  const Outcome ended = server->end(SIGTERM);
  EXPECT_EQ(ended.status, 0) << ended.error;
  ASSERT_TRUE(ended.out.starts_with("tick "));
  start();
  EXPECT_TRUE(eventually([&] {
    return contains(server->process.error(),
                    fmt::format("from tick {}.", std::stoi(ended.out.substr(5))));
  }));
  EXPECT_EQ(alice.give(port, "Add")["answer.Total.count"], "2");
}

TEST_F(Durable, a_folder_has_one_server_and_a_standby_waits_for_it) {
  start({"--standby"});
  EXPECT_TRUE(contains(run({tally(), "--serve", "0", "--data", data}).error,
                       "another server has this folder"));
  const Server standby(tally(), {"--data", data, "--standby"});
  alice.give(port, "Add");
  EXPECT_EQ(alice.give(standby.port, "Add")["error"], "standby");
  server->end(SIGKILL);
  EXPECT_EQ(standby.world(), alice.world);
  EXPECT_EQ(alice.give(standby.port, "Add")["answer.Total.count"], "2");
}

TEST_F(Durable, a_log_is_not_taken_up_with_another_key_or_with_halves_from_two_moments) {
  namespace fs = std::filesystem;
  start();
  server->end(SIGTERM);
  EXPECT_EQ(fs::status(data).permissions(), fs::perms::owner_all);
  const Outcome other_key =
      run({tally(), "--serve", "0", "--data", data, "--key", scratch / "other"});
  EXPECT_EQ(other_key.status, 2);
  EXPECT_TRUE(contains(other_key.error, "that shard's key file"));
  EXPECT_TRUE(contains(
      run({tally(), "--serve", "0", "--data", data, "--nats", "127.0.0.1:" + std::to_string(port)})
          .error,
      "has a world"));

  fs::copy(data, scratch / "earlier");
  start();
  alice.give(port, "Add");
  server->end(SIGTERM);
  for (const char* half : {"tail.sqlite", "epochs.sqlite"}) {
    for (const bool is_gone : {false, true}) {
      fs::remove_all(scratch / "mixed");
      fs::copy(data, scratch / "mixed");
      fs::remove(scratch / "mixed" / half);
      if (!is_gone) fs::copy(scratch / "earlier" / half, scratch / "mixed");
      EXPECT_TRUE(contains(run({tally(), "--serve", "0", "--data", scratch / "mixed"}).error,
                           "do not belong together"));
    }
  }
}

// A fixture is never written again. For that of a new format: serve tally unsigned
// with this key, add 7 as "carol", and end it with SIGTERM.
TEST_F(Durable, a_log_of_each_format_is_served_on_and_verified) {
  std::filesystem::copy(source_path("tests/server/fixtures/format-1"), data);
  scratch.write("data/shard.key", std::string(64, '1'));
  start({"--unsigned"});
  const Reply receipt =
      ask(port, request_text("POST", "/commands/Add", "Orrery-Player: carol\r\n"));
  EXPECT_EQ(receipt["sequence"], "2");
  EXPECT_EQ(get(port, "/entities?with=Counter")["entities.0.components.Counter.sum"], "8");
  const Outcome verified = verify({"--partial"});
  EXPECT_EQ(verified.status, 0) << verified.error;
}

const Flags later_build{"TALLY_VERSION=2"};

TEST_F(Durable, a_later_build_migrates_the_world_behind_a_checkpoint) {
  start();
  alice.give(port, "Add", R"({"amount": 3})");
  server->end(SIGTERM);
  const std::string world = alice.world;
  for (const char* sum : {"400", "500"}) {
    start({}, later_build);
    EXPECT_EQ(alice.world, world);
    ASSERT_EQ(alice.give(port, "Add").status, 200);
    EXPECT_EQ(alice.own(port)["Counter.sum"], sum);
    server->end(SIGKILL);
  }
  for (const Outcome& verified : {verify({"--partial"}), verify({"--partial"}, later_build)}) {
    EXPECT_EQ(verified.status, 0) << verified.error;
    EXPECT_TRUE(contains(verified.out, "epochs are of other builds"));
    EXPECT_FALSE(contains(verified.out, "unclean"));
  }
  EXPECT_TRUE(contains(verify().error, "only a part"));
  EXPECT_TRUE(
      contains(run({program("realm-server"), "--verify", data}).error, "a log of \"Tally\""));
  EXPECT_EQ(run({tally(), "--serve", "0", "--data", data}).status, 2);
}

TEST_F(Durable, after_an_unclean_end_a_later_build_goes_on_only_if_told_to) {
  start({"--limit", "snapshot_epochs=1000"});
  alice.give(port, "Add", R"({"amount": 3})");
  server->end(SIGKILL);
  const Outcome refused = run({tally(), "--serve", "0", "--data", data}, later_build);
  EXPECT_EQ(refused.status, 2);
  EXPECT_TRUE(contains(refused.error, "did not end cleanly"));
  start({"--accept-changes"}, later_build);
  EXPECT_EQ(alice.own(port)["Counter.sum"], "300");
  EXPECT_EQ(alice.give(port, "Add")["sequence"], "2");
  for (const Outcome& verified : {verify({"--partial"}), verify({"--partial"}, later_build)}) {
    EXPECT_EQ(verified.status, 0) << verified.error;
    EXPECT_TRUE(contains(verified.out, "after an unclean end"));
  }
}

}  // namespace
}  // namespace orrery::testing
