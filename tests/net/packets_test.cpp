// What strangers can do with packets, which is nothing, and the relay.
#include <orrery/net/detail/channel.hpp>
#include <orrery/net/relay.hpp>

#include "fuzz/packets.hpp"
#include "simulated.hpp"
#include "support/files.hpp"

namespace net_test {
namespace {
using orrery::testing::contains;

TEST(Packets, empty_datagrams_do_not_hold_up_what_comes_after_them) {
  const auto listener = UdpWire::open(Address::loopback(0)).value();
  const auto stranger = UdpWire::open(Address::loopback(0)).value();
  for (int i = 0; i < 100; ++i) stranger->send({listener->address(), ""}, {});
  stranger->send({listener->address(), "abc"}, {});
  int calls = 1;
  for (; calls < 50 && !listener->receive({}); ++calls) listener->wait(100ms);
  EXPECT_LT(calls, 10);
}

TEST(Packets, copies_forgeries_and_noise_change_nothing_and_no_input_can_be_read) {
  const auto play = [](bool disturbed) {
    Party party;
    Random random{1};
    std::vector<std::pair<Address, Datagram>> seen;
    std::size_t sent = 0;
    const Address stranger{0x0a000001, 9};
    party.ether.tap = [&](Address from, const Datagram& datagram) {
      EXPECT_EQ(datagram.bytes.find("right"), std::string::npos);
      EXPECT_EQ(datagram.bytes.find("Duel"), std::string::npos);
      EXPECT_LE(datagram.bytes.size(), longest_datagram);
      seen.emplace_back(from, datagram);
    };
    Seat& host = party.add(duel(), {.stop_at = 300});
    host.script = restless(1);
    party.add(duel()).script = restless(2);
    party.pass(200ms);
    party.each_frame = [&] {
      for (int i = 0; disturbed && i < 8 && host.game.tick() < 300; ++i, ++sent) {
        auto [from, copy] = seen[random.below(seen.size())];
        if (i % 4 == 1)
          copy.bytes[random.below(copy.bytes.size())] ^= static_cast<char>(1 << random.below(8));
        if (i % 4 == 2) copy.bytes.resize(random.below(copy.bytes.size()));
        if (i % 4 == 3) std::swap(from, copy.peer);  // back at its sender
        party.ether.waiting[copy.peer].push_back({i < 4 ? from : stranger, copy.bytes});
      }
    };
    EXPECT_TRUE(party.finish());
    EXPECT_TRUE(party.ether.waiting[stranger].empty());
    EXPECT_EQ(host.status().packets_ignored + party.seats[1].status().packets_ignored, sent);
    return std::tuple(host.fingerprints, host.news, host.status().bytes_sent);
  };
  EXPECT_EQ(play(true), play(false));
}

TEST(Packets, a_whole_visit_that_is_played_back_to_the_host_seats_nobody) {
  Party party;
  Seat& host = party.add(duel(), {.players_to_start = 1});
  std::deque<Datagram> visit;
  party.ether.tap = [&](Address from, const Datagram& datagram) {
    if (datagram.peer == host.address) visit.push_back({from, datagram.bytes});
  };
  Seat& guest = party.add(duel());
  party.pass(1s);
  guest.match->leave();
  party.pass(2s);
  EXPECT_EQ(std::exchange(host.news, ""), "Player 1 (p1) has joined.\nPlayer 1 (p1) has left.\n");
  party.ether.waiting[host.address] = visit;
  party.pass(1s);
  EXPECT_EQ(host.news, "");
  EXPECT_EQ(host.status().packets_ignored, visit.size());
}

TEST(Packets, mutated_ones_from_a_holder_of_the_key_never_stop_a_peer) {
  Random random{1};
  std::size_t reached = 0;
  const std::vector<std::string> seeds = orrery::fuzz::packet_seeds();
  for (int round = 0; round < 600; ++round) {
    std::string bytes = seeds[random.below(seeds.size())];
    for (int i = round % 3; i > 0; --i)
      bytes[random.below(bytes.size())] = static_cast<char>(random.bits());
    reached += orrery::fuzz::read_packets(bytes) > 0;
  }
  EXPECT_GT(reached, 100U);
}

TEST(Channel, messages_of_any_length_come_once_and_in_order_though_a_third_is_lost) {
  Ether ether;
  const Lag lag{.ping = 80, .jitter = 30, .loss = 20, .reorder = 10, .repeat = 10};
  const std::array addresses{Address::loopback(1), Address::loopback(2)};
  const std::array wires{with_lag(ether.plug(addresses[0]), lag, 1),
                         with_lag(ether.plug(addresses[1]), lag, 2)};
  std::array<net::detail::Channel, 2> ends;
  std::vector<std::string> sent;
  std::vector<std::string> received;
  Random random{1};
  for (RealTime now{}; now < 20s; now += 5ms) {
    if (sent.size() < 400) {
      std::string& message = sent.emplace_back(random.below(1 << random.below(16)), 0);
      for (char& byte : message) byte = static_cast<char>(random.bits());
      ends[0].send(message, random.chance(0.5F));
    }
    for (const int side : {0, 1}) {
      while (auto packet = ends[side].next_packet(now, 0))
        wires[side]->send({addresses[1 - side], *packet}, now);
      while (auto come = wires[side]->receive(now))
        ends[side].take_packet(come->bytes, now, true).value();
    }
    while (auto message = ends[1].receive(1 << 16).value()) received.push_back(*message);
  }
  EXPECT_TRUE(received == sent) << received.size();
  EXPECT_EQ(ends[0].backlog(), 0U);
}

TEST(Relay, admits_a_packet_of_the_first_version_and_tells_a_peer_of_a_later_one) {
  const Address at{1, 1};
  const Address peer{2, 2};
  Ether ether;
  const std::unique_ptr<Wire> wire = ether.plug(at);
  Relay relay(*wire);
  const auto answer_to = [&](const std::string& bytes) {
    ether.waiting[peer].clear();
    ether.waiting[at].push_back({peer, bytes});
    relay.serve({});
    return ether.waiting[peer].at(0).bytes;
  };
  const std::string host_of_a_room = "R\1\1sixteen bytes id";
  const std::string cookie = answer_to(host_of_a_room + std::string(16, 0)).substr(1);
  EXPECT_EQ(answer_to(host_of_a_room + cookie), std::string("S\0", 2));
  EXPECT_EQ(relay.rooms(), 1U);

  EXPECT_EQ(answer_to("R\2 and whatever that has"), "S\4");
  const std::unique_ptr<Wire> later = through_relay(ether.plug(peer), {at, "otter"});
  EXPECT_FALSE(later->receive({}));
  EXPECT_TRUE(contains(later->trouble(), "another version"));
}

TEST(Relay, joins_the_peers_of_one_code_and_key_and_no_others) {
  const Address at{0x0a000001, 7778};
  Party party;
  const std::unique_ptr<Wire> wire = party.ether.plug(at);
  Relay relay(*wire);
  Room room{at, "otter"};
  party.each_frame = [&] { relay.serve(party.now); };
  party.dress = [&](std::unique_ptr<Wire> inner, bool hosts) {
    room.as_host = hosts;
    return through_relay(std::move(inner), room);
  };
  party.ether.tap = [&](Address from, const Datagram& datagram) {
    EXPECT_TRUE(from == at || datagram.peer == at);
  };
  Seat& host = party.add(duel(3), {.stop_at = 800, .players_to_start = 3});
  for (int i = 0; i < 2; ++i) party.add(duel(3), {}, far).script = restless(i);
  room.code = "heron";
  Seat& astray = party.add(duel(3));
  party.pass(1s);
  room.code = "otter";
  room.as_host = true;
  const std::unique_ptr<Wire> usurper = through_relay(party.ether.plug({5, 5}), room);
  for (int i = 0; i < 60; ++i, party.pass()) EXPECT_FALSE(usurper->receive(party.now));
  EXPECT_TRUE(contains(usurper->trouble(), "has a host already"));
  EXPECT_EQ(relay.rooms(), 2U);

  ASSERT_TRUE(party.finish());
  EXPECT_EQ(host.game.tick(), 800U);
  EXPECT_EQ(party.seats[2].game.fingerprint(), host.game.fingerprint());
  EXPECT_TRUE(contains(astray.outcome.error().message, "nobody hosts the room \"heron\""));
  party.pass(6s);
  EXPECT_EQ(relay.rooms(), 0U);
}

TEST(Addresses, a_port_alone_is_on_this_machine) {
  EXPECT_EQ(Address::parse("7777")->text(), "127.0.0.1:7777");
  EXPECT_EQ(Address::parse("0.0.0.0:1")->text(), "0.0.0.0:1");
  EXPECT_EQ(Address::parse("192.0.2.7:65535")->host, 0xc0000207);
  for (const char* bad :
       {"", ":", ":5", "65536", "-1", "1.2.3.4", "1.2.3.4:", "1.2.3:5", "::1:5", "5 "})
    EXPECT_FALSE(Address::parse(bad)) << bad;
}

}  // namespace
}  // namespace net_test
