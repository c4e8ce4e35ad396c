#include <orrery/net/detail/lag.hpp>

#include <map>

#include <orrery/codec/detail/settings.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/reflect.hpp>

namespace orrery::net {
namespace {

class LaggingWire final : public Wire {
 public:
  LaggingWire(std::unique_ptr<Wire> wire, Lag lag, std::uint64_t seed)
      : wire_(std::move(wire)), lag_(lag), random_{seed} {}

  void send(Datagram datagram, RealTime now) override {
    hold(datagram, outgoing_, now);
    send_what_is_due(now);
  }

  std::optional<Datagram> receive(RealTime now) override {
    send_what_is_due(now);
    for (std::size_t count = 0; count < most_held; ++count) {
      const std::optional<Datagram> come = wire_->receive(now);
      if (!come) break;
      hold(*come, incoming_, now);
    }
    return take_due(incoming_, now);
  }

  [[nodiscard]] std::string trouble() const override { return wire_->trouble(); }

 private:
  using Queue = std::multimap<RealTime, Datagram>;
  static constexpr std::size_t most_held = 16384;

  void hold(const Datagram& datagram, Queue& queue, RealTime now) {
    if (random_.chance(lag_.loss / 100) || queue.size() >= most_held) return;
    for (int copies = random_.chance(lag_.repeat / 100) ? 2 : 1; copies > 0; --copies) {
      float milliseconds = lag_.ping / 2 + lag_.jitter * random_.between(-1, 1);
      if (random_.chance(lag_.reorder / 100)) milliseconds += 50;
      queue.emplace(now + RealTime(static_cast<std::int64_t>(milliseconds * 1e6F)), datagram);
    }
  }

  static std::optional<Datagram> take_due(Queue& queue, RealTime now) {
    if (queue.empty() || queue.begin()->first > now) return std::nullopt;
    return std::move(queue.extract(queue.begin()).mapped());
  }

  void send_what_is_due(RealTime now) {
    while (std::optional<Datagram> due = take_due(outgoing_, now))
      wire_->send(std::move(*due), now);
  }

  std::unique_ptr<Wire> wire_;
  Lag lag_;
  Random random_;
  Queue outgoing_;
  Queue incoming_;
};

}  // namespace

Result<Lag> Lag::parse(std::string_view text) {
  Lag lag;
  Settings settings("--lag");
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t end = std::min(text.find(',', from), text.size());
    ORRERY_TRY(settings.apply(std::string(text.substr(from, end - from)), ValueRef::of(lag)));
    from = end + 1;
  }
  const auto is_up_to = [](float value, float most) { return value >= 0 && value <= most; };
  if (is_up_to(lag.ping, 4000) && is_up_to(lag.jitter, 4000) && is_up_to(lag.loss, 100) &&
      is_up_to(lag.reorder, 100) && is_up_to(lag.repeat, 100)) {
    return lag;
  }
  return Error{ErrorCode::malformed,
               "ping and jitter are from 0 to 4000 milliseconds, and loss, reorder and repeat from "
               "0 to 100 percent."};
}

std::unique_ptr<Wire> with_lag(std::unique_ptr<Wire> wire, Lag lag, std::uint64_t seed) {
  return std::make_unique<LaggingWire>(std::move(wire), lag, seed);
}

}  // namespace orrery::net
