// Shards on NATS, while processes die and freeze.
#include <set>

#include <orrery/core/random.hpp>

#include <orrery/server/detail/broker.hpp>

#include "nats.hpp"

namespace orrery::testing {
namespace {

std::shared_ptr<server::Broker> broker_of(const Nats& nats) {
  return server::Broker::connect(
             {.urls = nats.with({}).back(), .cluster = "c", .gives_up = [](auto) { return false; }})
      .value();
}

/// Two servers for one shard. Either may own it.
struct Pair {
  Pair(const Nats& nats, const std::string& shard, const std::string& takeover)
      : flags(nats.serving({"--shard", shard, "--peers", "east,west", "--limit",
                            "snapshot_epochs=3", "--limit", "takeover_time=" + takeover})) {
    for (const int i : {0, 1}) restart(i);
    world = owner().world();
  }
  void restart(int i) { servers[i].emplace(tally(), flags, ports[i]); }
  Server& owner() {
    EXPECT_TRUE(eventually([&] {
      place = 1 - place;
      return ask(ports[place], request_text("GET", "/health"), 500).status == 200;
    }));
    return *servers[place];
  }

  Flags flags;
  std::vector<int> ports{free_port(), free_port()};
  std::array<std::optional<Server>, 2> servers;
  int place = 0;
  std::string world;
};

/// Players add in the east, and each shard ships parcels that cross three times.
struct Cluster : ::testing::Test {
  void start(const std::string& takeover) {
    east.emplace(nats, "east", takeover);
    west.emplace(nats, "west", takeover);
    const auto to = [](const char* shard) {
      return [=](std::uint64_t) { return fmt::format(R"({{"shard": "{}", "hops": 3}})", shard); };
    };
    adding.emplace(east->ports, east->world, 4, "Add", nth_amount);
    westwards.emplace(east->ports, east->world, 1, "Ship", to("west"));
    eastwards.emplace(west->ports, west->world, 1, "Ship", to("east"));
  }

  [[nodiscard]] bool goes_on() {
    return adding->goes_on(8) && westwards->goes_on(2) && eastwards->goes_on(2);
  }

  /// A shard that has just lost a broker may be stalled for a moment.
  static Reply answer_of(Pair& pair, const std::string& target) {
    Reply reply;
    EXPECT_TRUE(eventually([&] { return (reply = get(pair.owner().port, target)).status == 200; }));
    return reply;
  }

  /// Of the east's tail, once every stream has all its replicas.
  [[nodiscard]] int settled_leader() const {
    int leader = 0;
    for (const char* stream : {"west-epochs", "west-tail", "east-epochs", "east-tail"})
      leader = nats.leader_of(std::string("orrery-tally-") + stream);
    return leader;
  }

  static void expect_all_arrived(Pair& pair, const std::string& from, std::uint64_t count) {
    std::multiset<std::int64_t> serials;
    EXPECT_TRUE(eventually([&] {
      serials.clear();
      for (std::string next = "0.0"; next != "null";) {
        const Reply page =
            get(pair.owner().port, "/entities?limit=1000&where=Parcel.hops=0&after=" + next);
        if (page.status != 200) return false;
        for (std::size_t at = 0;
             (at = page.body.find("\"serial\": ", at + 1)) != std::string::npos;)
          serials.insert(std::stoll(page.body.substr(at + 10, 12)));
        next = page["next"];
      }
      return serials.size() >= count;
    }));
    EXPECT_EQ(serials.size(), count);
    EXPECT_EQ(std::set(serials.begin(), serials.end()).size(), count);
    const Reply pings = answer_of(pair, "/resources");
    EXPECT_EQ(pings["resources.Pings.heard"], std::to_string(count));
    EXPECT_EQ(pings["resources.Pings.out_of_order"], "0");
    EXPECT_EQ(pings["resources.Pings.from"], from);
  }

  void expect_nothing_lost_or_doubled() {
    for (std::optional<Load>* load : {&adding, &westwards, &eastwards}) (*load)->stop();
    expect_all_arrived(*west, "east", westwards->receipts);
    expect_all_arrived(*east, "west", eastwards->receipts);
    expect_each_applied_once(*adding, east->owner().port);
    for (Pair* pair : {&*east, &*west})
      EXPECT_EQ(answer_of(*pair, "/entities?where=Parcel.hops!=0").count("entities"), 0U);
    for (const char* shard : {"east", "west"}) {
      const Outcome verified = run(nats.with({tally(), "--verify", "--shard", shard}));
      EXPECT_EQ(verified.status, 0) << verified.error;
    }
  }

  Nats nats{3};
  std::optional<Pair> east;
  std::optional<Pair> west;
  std::optional<Load> adding;
  std::optional<Load> westwards;
  std::optional<Load> eastwards;
};

TEST_F(Cluster, fifty_kills_and_freezes_of_owners_lose_and_double_nothing) {
  start("200ms");
  Random random = hash_random(5);
  for (int round = 0; round < 56; ++round) {
    ASSERT_TRUE(!HasFailure() && goes_on()) << round;
    Pair& pair = random.chance(0.7F) ? *east : *west;
    Server& owner = pair.owner();
    std::this_thread::sleep_for(std::chrono::microseconds(random.below(100'000)));
    if (round % 10 != 5) {
      owner.end(SIGKILL);
      pair.restart(pair.place);
      continue;
    }
    owner.signal(SIGSTOP);
    pair.servers[1 - pair.place]->world();
    owner.signal(SIGCONT);
    EXPECT_TRUE(eventually(
        [&] { return contains(owner.process.error(), "Another server has taken the shard"); }));
  }
  expect_nothing_lost_or_doubled();
}

TEST_F(Cluster, losing_the_brokers_leader_loses_and_doubles_nothing) {
  start("2s");
  const char* asked = std::getenv("ORRERY_BROKER_ROUNDS");
  for (int round = 0; round < std::stoi(asked != nullptr ? asked : "2"); ++round) {
    const int fate = round % 2 == 0 ? SIGKILL : SIGSTOP;
    const int leader = settled_leader();
    ASSERT_TRUE(goes_on());
    nats.signal(leader, fate);
    if (fate == SIGSTOP) {
      east->owner().end(SIGKILL);
      east->restart(east->place);
    }
    ASSERT_TRUE(adding->goes_on(100) && goes_on());
    fate == SIGKILL ? nats.start_node(leader) : nats.signal(leader, SIGCONT);
  }
  for (const int fate : {SIGSTOP, SIGKILL}) {
    nats.signal((settled_leader() + 1) % 3, fate);
    ASSERT_TRUE(adding->goes_on(100) && goes_on());
    for (const int node : {0, 1, 2}) nats.signal(node, SIGCONT);
  }
  expect_nothing_lost_or_doubled();
}

TEST(OneBroker, a_standby_that_is_several_ticks_away_from_it_takes_over) {
  const Nats nats(1);
  const Server east(tally(), nats.serving({"--shard", "east"}));
  Server west(tally(), nats.serving({"--shard", "west"}));
  const std::string world = west.world();
  const Distance distance(nats.port(), std::chrono::milliseconds(40));
  Flags flags = nats.serving({"--standby", "east,west"});
  flags.back() = fmt::format("127.0.0.1:{}", distance.port);
  const Server standby(tally(), flags);
  ASSERT_TRUE(eventually([&] { return get(east.port, "/health").number("epochs") > 8; }));
  west.end(SIGKILL);
  EXPECT_EQ(standby.world(), world);
}

TEST(OneBroker, an_owner_with_a_long_tick_is_not_taken_for_dead) {
  const Nats nats(1);
  const Server owner(tally(), nats.serving({"--limit", "takeover_time=500ms"}));
  Player player{owner.world()};
  const Server standby(tally(), nats.serving({"--standby", "--limit", "takeover_time=500ms"}));
  EXPECT_EQ(player.give(owner.port, "Ponder").status, 200);
  EXPECT_EQ(get(standby.port, "/health")["state"], "standby");
}

TEST(OneBroker, of_two_writers_that_expect_one_place_the_second_is_fenced_off) {
  using namespace server;
  const Nats nats(1);
  const auto broker = broker_of(nats);
  const auto open = [&] {
    return open_nats_log(broker, "s", LogName::tail, LogUse::write).value();
  };
  const auto owner = open();
  const auto fenced = open();
  const std::string large(1'200'000, 'a');
  EXPECT_EQ(owner->append(0, EntryKind::snapshot, "first").value(), 1U);
  EXPECT_FALSE(fenced->append(0, EntryKind::snapshot, "stray").value());
  EXPECT_EQ(open()->last(EntryKind::snapshot).value()->bytes, "first");
  const std::uint64_t end = owner->append(1, EntryKind::ticks, large).value().value();
  EXPECT_FALSE(fenced->append(1, EntryKind::ticks, "stray").value());
  const auto reader = open();
  EXPECT_GT(reader->end().value(), end);
  EXPECT_TRUE(reader->next(1).value()->bytes == large);
  EXPECT_FALSE(reader->next(end).value());
  // Its own earlier entry in that place is not this one.
  EXPECT_FALSE(owner->append(0, EntryKind::snapshot, "second").value());
}

TEST(OneBroker, a_stream_that_would_forget_is_refused) {
  const Nats nats(1);
  const auto broker = broker_of(nats);
  ASSERT_TRUE(eventually([&] {
    return broker
        ->request(
            "$JS.API.STREAM.CREATE.orrery-c-s-tail",
            R"({"name": "orrery-c-s-tail", "subjects": ["orrery.c.s.tail.>"], "max_msgs": 9})")
        .json.has_value();
  }));
  const auto log = open_nats_log(broker, "s", server::LogName::tail, server::LogUse::write);
  ASSERT_FALSE(log);
  EXPECT_TRUE(contains(log.error().message, "has max_msgs 9"));
}

TEST(ThreeBrokers, what_a_trim_keeps_outlasts_a_crash_of_them_all) {
  using namespace server;
  Nats nats(3);
  const auto log = open_nats_log(broker_of(nats), "s", LogName::tail, LogUse::write).value();
  const auto reader = [&] {
    return open_nats_log(broker_of(nats), "s", LogName::tail, LogUse::read).value();
  };
  for (std::uint64_t end = 0; end < 110; ++end) {
    ASSERT_EQ(log->append(end, EntryKind::ticks, std::to_string(end + 1)).value(), end + 1);
    if (end != 99) continue;
    log->trim(50).value();
    ASSERT_TRUE(eventually([&] { return reader()->next(0).value()->position == 51; }));
  }
  for (const int node : {0, 1, 2}) nats.signal(node, SIGKILL);
  for (const int node : {0, 1, 2}) nats.start_node(node);
  EXPECT_GE(nats.leader_of("orrery-c-s-tail"), 0);
  const auto later = reader();
  for (std::uint64_t after = 50; after < 110; ++after)
    ASSERT_EQ(later->next(after).value().value().bytes, std::to_string(after + 1));
}

TEST(OneBroker, entities_and_snapshots_beyond_its_payload_limit_travel_whole) {
  const Nats nats(1);
  const auto flags = [&](const char* role, const char* shards) {
    return nats.serving({role, shards, "--peers", "east,west", "--limit", "takeover_time=500ms"});
  };
  Server east(tally(), flags("--shard", "east"));
  Player player{east.world()};
  EXPECT_EQ(player.give(east.port, "Ship", R"({"shard": "north"})").status, 422);
  // It waits for a shard that has never run.
  ASSERT_EQ(player.give(east.port, "Ship", R"({"shard": "west", "size": 3000000})").status, 200);
  EXPECT_EQ(get(east.port, "/entities?where=Parcel+or+Label").count("entities"), 0U);
  Server west(tally(), flags("--shard", "west"));
  const Server standby(tally(), flags("--standby", "east,west"));
  std::deque<Player> talkers(80, Player{west.world()});
  for (Player& talker : talkers) {
    talker.key = server::SigningKey();
    talker.give(west.port, "Add",
                fmt::format(R"({{"note": "{}"}})", server::to_hex(server::random_bytes(30'000))));
  }
  ASSERT_TRUE(
      eventually([&] { return get(west.port, "/entities?with=Parcel").count("entities") == 1; }));
  EXPECT_EQ(west.end(SIGTERM).status, 0);
  EXPECT_EQ(standby.world(), talkers[0].world);

  const Server fresh(tally(), flags("--shard", "west"));
  standby.signal(SIGKILL);
  fresh.world();
  EXPECT_EQ(talkers.back().own(fresh.port)["Secret.note"].size(), 60'000U);
  const Reply parcel = get(fresh.port, "/entities?with=Parcel");
  const Reply label = get(fresh.port, "/entities?with=Label");
  EXPECT_EQ(parcel["entities.0.components.Parcel.filling"].size(), 3'000'000U);
  EXPECT_EQ(parcel["entities.0.components.Parcel.label"], label["entities.0.entity"]);
  EXPECT_EQ(parcel["entities.0.components.Parcel.left_behind.generation"], "0");
  EXPECT_EQ(label["entities.0.components.Label.text"], "fragile");
}

TEST(OneBroker, what_a_later_build_sends_waits_until_this_shard_is_upgraded) {
  const Nats nats(1);
  const auto flags = [&](const char* shard) {
    return nats.serving(
        {"--shard", shard, "--peers", "east,west", "--limit", "takeover_time=200ms"});
  };
  const Server east(tally(), flags("east"), 0, {"TALLY_VERSION=2"});
  Server west(tally(), flags("west"));
  ASSERT_EQ(Player{east.world()}.give(east.port, "Ship", R"({"shard": "west"})").status, 200);
  EXPECT_TRUE(eventually([&] { return contains(west.process.error(), "from a later version"); }));
  const Server upgraded(tally(), flags("west"), 0, {"TALLY_VERSION=2"});
  EXPECT_EQ(west.end(SIGTERM).status, 0);
  EXPECT_TRUE(eventually(
      [&] { return get(upgraded.port, "/entities?with=Parcel").count("entities") == 1; }));
}

}  // namespace
}  // namespace orrery::testing
