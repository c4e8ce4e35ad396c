#include "packets.hpp"

#include <orrery/codec/detail/binary.hpp>
#include <orrery/net/detail/messages.hpp>
#include <orrery/net/detail/switchboard.hpp>
#include <orrery/net/relay.hpp>
#include <orrery/saves/save.hpp>

#include "../simulated.hpp"

namespace orrery::fuzz {
namespace {

using namespace net_test;
using namespace net::detail;
using Texts = std::vector<std::string>;

enum Layer : char { datagrams, channel_packets, to_a_host, to_a_guest, layer_count };

void feed_datagrams(const Texts& texts) {
  Ether ether;
  const std::array<Address, 3> places{{{1, 1}, {1, 2}, {1, 3}}};
  const Address sender{2, 2};
  Switchboard host(ether.plug(places[0]), {}, std::nullopt);
  Switchboard guest(through_relay(ether.plug(places[1]), {sender, "a"}), {}, sender);
  const std::unique_ptr<Wire> wire = ether.plug(places[2]);
  Relay relay(*wire);
  for (std::string text : texts) {
    // With the cookie that the relay has given, so as to get further.
    for (const Datagram& answer : ether.waiting[sender]) {
      if (text.size() == 35 && answer.peer == places[2] && answer.bytes.size() == 17)
        text.replace(19, 16, answer.bytes.substr(1));
    }
    for (const Address place : places) ether.waiting[place].push_back({sender, text});
    host.receive({}, {});
    guest.receive({}, {});
    relay.serve({});
  }
  if (!host.links().empty() || !guest.links().empty()) stop("a stranger has a link");
}

void feed_channel(const Texts& texts) {
  Channel channel;
  channel.send(std::string(5000, 'x'), true);
  RealTime now{};
  for (const std::string& text : texts) {
    while (channel.next_packet(now += 1ms, 0)) {
    }
    std::ignore = channel.take_packet(text, now += 20ms, true);
    for (auto message = channel.receive(4096); message && *message; message = channel.receive(4096))
      std::ignore = decode_message(**message);
  }
}

Message welcome() {
  return Welcome{encode_game(RunningGame::start(duel()).value()).value(), 1, 8, {}, 5000};
}

/// A real peer, whose other side has said the right things so far.
Tick feed_messages(const Texts& texts, bool hosts) {
  static const Game game = duel();
  static const Texts as_guest{encode(Hello{Build::of(RunningGame::start(game).value())}),
                              encode(Ready{})};
  static const Texts as_host{encode(welcome())};
  Ether ether;
  const Address real{1, 1};
  const Address rogue{2, 2};
  Seat seat(game);
  const MatchSettings settings{.desync_folder = ""};
  seat.match = hosts ? Match::host(seat.game, seat, ether.plug(real), settings).value()
                     : Match::join(seat.game, seat, ether.plug(real), rogue, settings).value();
  Switchboard other(ether.plug(rogue), {}, hosts ? std::optional(real) : std::nullopt);
  RealTime now{};
  const auto pass = [&] {
    other.send(now += 20ms, 0);
    if (seat.outcome) seat.outcome = seat.match->pass(20ms);
    other.receive(now, {});
  };
  pass();
  pass();
  for (const Texts* part : {hosts ? &as_guest : &as_host, &texts}) {
    for (const std::string& text : *part) {
      other.links().begin()->second.channel.send(text, true);
      pass();
    }
  }
  pass();
  return seat.game.tick();
}

std::string joined(Layer layer, const Texts& texts) {
  Encoder out;
  out.number(layer);
  for (const std::string& text : texts) out.text(text);
  return out.bytes();
}

std::string joined(Layer layer, std::initializer_list<Message> messages) {
  Texts texts;
  for (const Message& message : messages) texts.push_back(encode(message));
  return joined(layer, texts);
}

}  // namespace

std::uint64_t read_packets(std::string_view bytes) {
  if (bytes.empty()) return 0;
  Allowance allowance;
  Decoder in(bytes.substr(1), allowance);
  Texts texts;
  for (auto text = in.text(); text && texts.size() < 40; text = in.text())
    texts.emplace_back(*text);
  const int layer = static_cast<unsigned char>(bytes[0]) % layer_count;
  if (layer == datagrams) feed_datagrams(texts);
  if (layer == channel_packets) feed_channel(texts);
  return layer >= to_a_host ? feed_messages(texts, layer == to_a_host) : 0;
}

std::vector<std::string> packet_seeds() {
  const Input input{{{"fire"}, {"left", 0, true, 40}},
                    {command(Order{{{1, 1}}, 2}), command(EnterStage{"cave"})}};
  Channel channel;
  Texts packets;
  for (RealTime now{}; now < 200ms; now += 40ms) {
    channel.send(encode(Turn{1, false, input}), true);
    packets.push_back(channel.next_packet(now, 7).value());
  }
  const std::string entry = "R\1" + std::string(32, 'r');
  const Evidence evidence{1, std::get<Welcome>(welcome()).save};
  return {
      joined(datagrams, Texts{entry, entry, "F\1\1abc", "S\1", "C" + std::string(16, 'c'),
                              "K" + std::string(107, 'k'), "D" + std::string(40, 'd')}),
      joined(channel_packets, packets),
      joined(to_a_host, {Turn{1, false, input}, SameTurn{1}, PauseWish{true}, Turn{1, true, input},
                         Fingerprints{{1, 2}}, evidence, Bye{3}}),
      joined(to_a_guest, {Table{{1, 1}}, Turn{0, false, input}, SameTurn{1}, Seated{1}, SameTurn{0},
                          SameTurn{0}, Agreed{1}, Table{{1, 0}, 0, 0, 0, 3}, Bye{9}}),
      joined(to_a_guest, {Turn{0}, Turn{1}, SameTurn{0}, evidence, Dismissal{"no"}})};
}

}  // namespace orrery::fuzz
