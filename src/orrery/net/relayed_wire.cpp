#include <orrery/net/detail/packets.hpp>
#include <orrery/net/detail/relay_packets.hpp>
#include <orrery/net/detail/secrets.hpp>
#include <orrery/net/relay.hpp>

namespace orrery::net {
namespace {

namespace relaying = detail::relaying;

/// A member of the room appears as an Address whose port is its number.
class RelayedWire final : public Wire {
 public:
  RelayedWire(std::unique_ptr<Wire> wire, const Room& room)
      : wire_(std::move(wire)),
        room_(room),
        id_(detail::bytes_of(detail::derive(room.key.bytes, {"room", room.code}))
                .substr(0, relaying::id_bytes)) {}

  void send(Datagram datagram, RealTime now) override {
    const std::string member = detail::fixed_bytes(room_.as_host ? datagram.peer.port : 0, 2);
    wire_->send({room_.relay, relaying::forward + member + datagram.bytes}, now);
  }

  std::optional<Datagram> receive(RealTime now) override {
    constexpr int most_others = 256;
    keep_place(now);
    for (int count = 0; count < most_others; ++count) {
      const std::optional<Datagram> datagram = wire_->receive(now);
      if (!datagram) break;
      const std::string& bytes = datagram->bytes;
      if (datagram->peer != room_.relay || bytes.size() < 2) continue;
      if (bytes[0] == relaying::forward && bytes.size() > relaying::forward_header_bytes) {
        const auto member = static_cast<std::uint16_t>(detail::fixed_number(bytes.substr(1, 2)));
        return Datagram{{0, member}, bytes.substr(relaying::forward_header_bytes)};
      }
      if (bytes[0] == relaying::standing) standing_ = static_cast<relaying::Standing>(bytes[1]);
      if (bytes[0] == relaying::cookie && bytes.size() == 1 + relaying::cookie_bytes) {
        cookie_ = bytes.substr(1);
        standing_.reset();
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string trouble() const override {
    const std::string relay = room_.relay.text();
    if (!standing_) return fmt::format("no relay answers at {}.", relay);
    switch (*standing_) {
      case relaying::Standing::no_host:
        return fmt::format("nobody hosts the room \"{}\" under this room key at {}.", room_.code,
                           relay);
      case relaying::Standing::has_host:
        return fmt::format("the room \"{}\" at {} has a host already.", room_.code, relay);
      case relaying::Standing::full:
        return fmt::format("the relay at {}, or the room, is full.", relay);
      case relaying::Standing::other_version:
        return fmt::format("the relay at {} is of another version of Orrery.", relay);
      default: return {};
    }
  }

 private:
  void keep_place(RealTime now) {
    if (now < next_entry_) return;
    next_entry_ = now + std::chrono::milliseconds(trouble().empty() ? 500 : 100);
    const std::string kind{relaying::enter, relaying::version, static_cast<char>(room_.as_host)};
    wire_->send({room_.relay, kind + id_ + cookie_}, now);
  }

  std::unique_ptr<Wire> wire_;
  Room room_;
  std::string id_;
  std::string cookie_ = std::string(relaying::cookie_bytes, 0);
  std::optional<relaying::Standing> standing_;
  RealTime next_entry_{};
};

}  // namespace

std::unique_ptr<Wire> through_relay(std::unique_ptr<Wire> wire, const Room& room) {
  return std::make_unique<RelayedWire>(std::move(wire), room);
}

}  // namespace orrery::net
