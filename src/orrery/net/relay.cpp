#include <orrery/net/relay.hpp>

#include <map>

#include <orrery/net/detail/packets.hpp>
#include <orrery/net/detail/relay_packets.hpp>
#include <orrery/net/detail/secrets.hpp>

namespace orrery::net {

struct Relay::Inside {
  using Standing = detail::relaying::Standing;
  using Number = std::uint16_t;
  static constexpr RealTime longest_absence = std::chrono::seconds(5);

  struct Member {
    std::string room;
    Number number = 0;
    RealTime entered{};
    detail::RateLimit rate{1000, 500};
  };
  struct Open {
    std::map<Number, Address> members;
    Number last = 0;
  };

  void remove(std::map<Address, Member>::iterator member) {
    const auto room = rooms.find(member->second.room);
    room->second.members.erase(member->second.number);
    if (room->second.members.empty()) rooms.erase(room);
    members.erase(member);
  }

  [[nodiscard]] bool has_space(Address from, const std::string& id) const {
    const auto room = rooms.find(id);
    const auto neighbours =
        std::distance(members.lower_bound({from.host, 0}), members.upper_bound({from.host, 65535}));
    return members.size() < most_members &&
           static_cast<std::size_t>(neighbours) < most_from_a_machine &&
           (room == rooms.end() || room->second.members.size() < most_in_a_room);
  }

  [[nodiscard]] bool has_host(const std::string& id) const {
    const auto room = rooms.find(id);
    return room != rooms.end() && room->second.members.contains(0);
  }

  Standing admit(Address from, const std::string& id, bool as_host, RealTime now) {
    const auto known = members.find(from);
    if (known != members.end() && known->second.room == id &&
        (known->second.number == 0) == as_host) {
      known->second.entered = now;
      return has_host(id) ? Standing::inside : Standing::no_host;
    }
    if (known != members.end()) remove(known);
    if (as_host && has_host(id)) return Standing::has_host;
    if (!has_space(from, id)) return Standing::full;
    Open& room = rooms[id];
    Member member{id, 0, now};
    while (!as_host && (member.number == 0 || room.members.contains(member.number)))
      member.number = ++room.last;
    if (as_host) member.rate = {8000, 2000};
    room.members.emplace(member.number, from);
    members.emplace(from, std::move(member));
    return has_host(id) ? Standing::inside : Standing::no_host;
  }

  void enter(const Datagram& datagram, RealTime now) {
    using namespace detail::relaying;
    const std::string& bytes = datagram.bytes;
    if (bytes.size() > 2 && bytes[1] != version)
      return wire->send({datagram.peer, {standing, static_cast<char>(Standing::other_version)}},
                        now);
    if (bytes.size() != 3 + id_bytes + cookie_bytes) return;
    const detail::Secret hash = detail::derive(secret, {datagram.peer.text()});
    const std::string right(detail::bytes_of(hash).substr(0, cookie_bytes));
    if (!detail::are_same(bytes.substr(3 + id_bytes), right)) {
      wire->send({datagram.peer, cookie + right}, now);
      return;
    }
    const Standing outcome = admit(datagram.peer, bytes.substr(3, id_bytes), bytes[2] == 1, now);
    wire->send({datagram.peer, {standing, static_cast<char>(outcome)}}, now);
  }

  void forward(Datagram datagram, RealTime now) {
    const auto sender = members.find(datagram.peer);
    if (sender == members.end() ||
        datagram.bytes.size() <= detail::relaying::forward_header_bytes ||
        !sender->second.rate.allows(now)) {
      return;
    }
    const Number from = sender->second.number;
    const auto to = static_cast<Number>(detail::fixed_number(datagram.bytes.substr(1, 2)));
    const std::map<Number, Address>& room = rooms.at(sender->second.room).members;
    const auto receiver = room.find(to);
    if (receiver == room.end() || (from == 0) == (to == 0)) return;
    datagram.bytes.replace(1, 2, detail::fixed_bytes(from, 2));
    wire->send({receiver->second, std::move(datagram.bytes)}, now);
  }

  Wire* wire;
  detail::Secret secret = detail::random_secret();
  std::map<Address, Member> members;
  std::map<std::string, Open> rooms;
  detail::RateLimit sweeps{2, 1};
};

Relay::Relay(Wire& wire) : inside_(std::make_unique<Inside>(Inside{&wire})) {}
Relay::~Relay() = default;

std::size_t Relay::rooms() const { return inside_->rooms.size(); }

void Relay::serve(RealTime now) {
  constexpr int most_at_once = 4096;
  for (int count = 0; count < most_at_once; ++count) {
    std::optional<Datagram> datagram = inside_->wire->receive(now);
    if (!datagram) break;
    if (datagram->bytes.starts_with(detail::relaying::enter)) {
      inside_->enter(*datagram, now);
    } else if (datagram->bytes.starts_with(detail::relaying::forward)) {
      inside_->forward(std::move(*datagram), now);
    }
  }
  if (!inside_->sweeps.allows(now)) return;
  for (auto next = inside_->members.begin(); next != inside_->members.end();) {
    const auto member = next++;
    if (now - member->second.entered > Inside::longest_absence) inside_->remove(member);
  }
}

}  // namespace orrery::net
