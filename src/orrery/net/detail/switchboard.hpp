// Connections over a Wire, each under keys of its own. A datagram has no effect at all until it has
// proved to be from a holder of the room key, and to be new. docs/network.md defines the packets.
#pragma once

#include <bitset>
#include <set>

#include <orrery/net/detail/channel.hpp>
#include <orrery/net/detail/secrets.hpp>

namespace orrery::net::detail {

/// Rises with any change to the packets or the messages.
inline constexpr std::uint8_t protocol_version = 1;

using LinkId = std::uint16_t;

struct Link {
  Channel channel;
  bool heard = false;  ///< until then, a host's link may be the echo of an old knock
  RealTime silence{};
  std::optional<RealTime> closes_at;

  Address address;
  Secret sending_key{};
  Secret receiving_key{};
  std::uint32_t sent = 0;
  std::uint32_t newest = 0;
  std::bitset<1024> seen{1};  ///< from the newest backwards
  RateLimit intake{1000, 500};
  std::string knocker;  ///< the guest's public key
  std::string answer;
};

struct Traffic {
  std::uint64_t sent = 0;  ///< bytes, with the headers of IP and UDP
  std::uint64_t received = 0;
  std::uint64_t ignored = 0;  ///< datagrams
};

class Switchboard {
 public:
  /// With `host`, it knocks there until it has a link. Without, it answers knocks.
  Switchboard(std::unique_ptr<Wire> wire, const RoomKey& key, std::optional<Address> host)
      : wire_(std::move(wire)), key_(key.bytes), host_(host) {}

  /// `waited` counts towards each link's silence.
  void receive(RealTime now, RealTime waited);
  void send(RealTime now, std::uint64_t clock);
  /// It stays a little, so that its last messages and receipts get through.
  void close(LinkId id, RealTime now);

  [[nodiscard]] std::map<LinkId, Link>& links() { return links_; }
  [[nodiscard]] const Traffic& traffic() const { return traffic_; }
  [[nodiscard]] const Wire& wire() const { return *wire_; }
  /// Of a host that has answered in another.
  [[nodiscard]] std::optional<int> other_version() const { return other_version_; }

 private:
  bool take(const Datagram& datagram, RealTime now);
  bool take_knock(const Datagram& datagram, RealTime now);
  bool take_answer(std::string_view bytes);
  bool take_data(const Datagram& datagram, RealTime now);
  void knock(RealTime now);
  [[nodiscard]] bool make_room();
  [[nodiscard]] std::string seal_greeting(char kind, std::string plain) const;
  [[nodiscard]] std::optional<std::string> unseal_greeting(std::string_view bytes) const;
  [[nodiscard]] std::optional<Link> link_with(const KeyPair& own, std::string_view other) const;
  void post(Address to, std::string bytes, RealTime now);

  std::unique_ptr<Wire> wire_;
  Secret key_;
  std::optional<Address> host_;
  std::map<LinkId, Link> links_;
  Traffic traffic_;

  std::set<std::string> knockers_;  ///< all so far, so that no knock works twice
  LinkId last_id_ = 0;
  RateLimit answers_{50, 50};

  KeyPair own_{};

  RateLimit knocking_{10, 1};
  bool answered_ = false;
  std::optional<int> other_version_;
};

}  // namespace orrery::net::detail
