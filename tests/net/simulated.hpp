// Peers on a network in memory, under a clock that the test moves.
#pragma once

#include <deque>
#include <map>
#include <set>

#include <orrery/net/detail/lag.hpp>
#include <orrery/net/match.hpp>

#include "duel.hpp"

namespace net_test {
using namespace orrery::net;
using namespace std::chrono_literals;

struct Ether {
  class Plug final : public Wire {
   public:
    Plug(Ether& ether, Address address) : ether_(&ether), address_(address) {}
    void send(Datagram datagram, RealTime /*now*/) override {
      if (ether_->cut_off.contains(address_) || ether_->cut_off.contains(datagram.peer)) return;
      if (ether_->tap) ether_->tap(address_, datagram);
      ether_->waiting[datagram.peer].push_back({address_, std::move(datagram.bytes)});
    }
    std::optional<Datagram> receive(RealTime /*now*/) override {
      std::deque<Datagram>& queue = ether_->waiting[address_];
      if (queue.empty()) return std::nullopt;
      Datagram first = std::move(queue.front());
      queue.pop_front();
      return first;
    }

   private:
    Ether* ether_;
    Address address_;
  };

  std::unique_ptr<Wire> plug(Address address) { return std::make_unique<Plug>(*this, address); }

  std::map<Address, std::deque<Datagram>> waiting;
  std::set<Address> cut_off;
  std::function<void(Address from, const Datagram&)> tap;
};

struct Seat final : Participant {
  explicit Seat(Game definition) : game(RunningGame::start(std::move(definition)).value()) {}

  Input input_for(Tick tick) override {
    Input input = script ? script(tick) : Input();
    for (EncodedCommand& one : std::exchange(pressing, {})) input.commands.push_back(one);
    return given[tick] = input;
  }
  [[nodiscard]] bool insists() const override { return !pressing.empty(); }
  void hear_news(const std::string& more) override { news += more + "\n"; }
  void play(const GivenCue& cue) override { heard_twice += !sounding.insert(cue.key).second; }
  void cancel(const CueKey& key) override { cancelled += sounding.erase(key); }
  void refuse(const EncodedCommand&, const Error& why) override { news += why.message + "\n"; }
  void confirm(const ConfirmedTick& tick) override {
    inputs[tick.after.tick - 1] = tick.input;
    fingerprints[tick.after.tick] = tick.fingerprint;
    for (const GivenCue& cue : tick.cues) happened.insert(cue.key);
  }
  [[nodiscard]] MatchStatus status() const { return match->status(); }

  RunningGame game;
  std::unique_ptr<Match> match;
  Address address;
  Result<> outcome;
  bool frozen = false;
  std::function<Input(Tick)> script;
  std::vector<EncodedCommand> pressing;

  std::map<Tick, Input> given;
  std::map<Tick, Input> inputs;
  std::map<Tick, std::uint64_t> fingerprints;
  std::set<CueKey> sounding;
  std::set<CueKey> happened;
  std::size_t heard_twice = 0;
  std::size_t cancelled = 0;
  std::string news;
};

struct Party {
  static constexpr RealTime frame = 16'666'667ns;

  /// The first hosts.
  Seat& add(Game game, const MatchSettings& settings = {}, Lag lag = {}) {
    const Address address = Address::loopback(static_cast<std::uint16_t>(1 + seats.size()));
    std::unique_ptr<Wire> wire = with_lag(ether.plug(address), lag, seed + seats.size());
    if (dress) wire = dress(std::move(wire), seats.empty());
    Seat& seat = seats.emplace_back(std::move(game));
    seat.address = address;
    seat.match =
        seats.size() == 1
            ? Match::host(seat.game, seat, std::move(wire), settings).value()
            : Match::join(seat.game, seat, std::move(wire), seats[0].address, settings).value();
    return seat;
  }

  void pass() {
    now += frame;
    if (each_frame) each_frame();
    for (Seat& seat : seats) {
      if (!seat.frozen && seat.outcome) seat.outcome = seat.match->pass(frame);
    }
  }
  void pass(RealTime time) {
    for (const RealTime end = now + time; now < end;) pass();
  }
  /// Whether it comes true within two minutes.
  bool until(const std::function<bool()>& condition) {
    for (const RealTime end = now + 120s; !condition() && now < end;) pass();
    return condition();
  }
  bool finish() {
    return until([&] {
      return std::ranges::all_of(seats, [](const Seat& seat) {
        return seat.frozen || seat.status().phase == MatchPhase::over;
      });
    });
  }

  std::uint64_t seed = 0;
  Ether ether;
  std::deque<Seat> seats;
  RealTime now{};
  std::function<void()> each_frame;
  std::function<std::unique_ptr<Wire>(std::unique_ptr<Wire>, bool hosts)> dress;
};

/// It depends on the seed and the tick alone.
inline std::function<Input(Tick)> restless(std::uint64_t seed) {
  return [seed](Tick tick) {
    Input input;
    Random slow = hash_random(seed, tick / 7);
    if (slow.chance(0.7F)) input.held.push_back({slow.chance(0.5F) ? "left" : "right"});
    if (hash_random(seed, tick, 1).chance(0.1F)) input.held.push_back({"fire", 0, true});
    return input;
  };
}

}  // namespace net_test
