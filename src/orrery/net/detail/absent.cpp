// In place of the sockets and the ciphers where ORRERY_WITH_NET is off.
#include <orrery/net/detail/secrets.hpp>
#include <orrery/net/wire.hpp>

namespace orrery::net {
namespace {

constexpr const char* no_net = "this game was built without ORRERY_WITH_NET.";

Error refusal() { return {ErrorCode::unavailable, no_net}; }

}  // namespace

Result<Address> Address::parse(std::string_view /*text*/) { return refusal(); }
Result<std::unique_ptr<UdpWire>> UdpWire::open(Address /*local*/) { return refusal(); }
Result<std::unique_ptr<UdpWire>> UdpWire::open_towards(Address /*remote*/) { return refusal(); }
Result<RoomKey> RoomKey::from_phrase(std::string_view /*phrase*/) { return refusal(); }
std::string RoomKey::make_phrase() { stop("{}", no_net); }

// Only a match on a Wire of the game's own comes this far.
namespace detail {

using Bytes = std::string_view;
std::string random_bytes(std::size_t) { stop("{}", no_net); }
Secret random_secret() { stop("{}", no_net); }
Secret derive(const Secret&, std::initializer_list<Bytes>) { stop("{}", no_net); }
bool are_same(Bytes, Bytes) { stop("{}", no_net); }
std::string seal(const Secret&, Bytes, Bytes, Bytes) { stop("{}", no_net); }
std::optional<std::string> unseal(const Secret&, Bytes, Bytes, Bytes) { stop("{}", no_net); }
KeyPair KeyPair::make() { stop("{}", no_net); }
std::optional<Secret> KeyPair::share_with(Bytes) const { stop("{}", no_net); }

}  // namespace detail
}  // namespace orrery::net
