#include <orrery/net/wire.hpp>

#include <enet/enet.h>
#include <fcntl.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstring>

namespace orrery::net {
namespace {

void start_enet() { [[maybe_unused]] static const int started = enet_initialize(); }

ENetAddress to_enet(Address address) { return {ENET_HOST_TO_NET_32(address.host), address.port}; }

Address from_enet(const ENetAddress& address) {
  return {ENET_NET_TO_HOST_32(address.host), address.port};
}

// ENet's sockets without its connections, whose handshake and disconnection anybody could forge.
class EnetSocket final : public UdpWire {
 public:
  explicit EnetSocket(ENetSocket socket) : socket_(socket) {}
  ~EnetSocket() override { enet_socket_destroy(socket_); }

  void send(Datagram datagram, RealTime /*now*/) override {
    const ENetAddress to = to_enet(datagram.peer);
    ENetBuffer buffer{};
    buffer.data = datagram.bytes.data();
    buffer.dataLength = datagram.bytes.size();
    enet_socket_send(socket_, &to, &buffer, 1);  // a failure is a loss like any other
  }

  std::optional<Datagram> receive(RealTime /*now*/) override {
    constexpr int most_useless = 256;  // so that a flood of them cannot hold up a frame
    std::array<char, longest_datagram> bytes;
    ENetBuffer buffer{};
    buffer.data = bytes.data();
    buffer.dataLength = bytes.size();
    for (int tries = 0; tries < most_useless; ++tries) {
      ENetAddress from{};
      const int size = enet_socket_receive(socket_, &from, &buffer, 1);
      // ENet gives 0 for an empty datagram too, but then it says from where.
      if (size == 0 && from.host == 0 && from.port == 0) break;
      if (size > 0)
        return Datagram{from_enet(from), {bytes.data(), static_cast<std::size_t>(size)}};
    }
    return std::nullopt;
  }

  [[nodiscard]] Address address() const override {
    ENetAddress bound{};
    enet_socket_get_address(socket_, &bound);
    return from_enet(bound);
  }

  void wait(std::chrono::milliseconds longest) override {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    enet_socket_wait(socket_, &condition, static_cast<enet_uint32>(longest.count()));
  }

 private:
  ENetSocket socket_;
};

}  // namespace

Result<Address> Address::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const std::string_view digits = text.substr(colon + 1);
  const std::string name(text.substr(0, colon == std::string_view::npos ? 0 : colon));
  std::uint16_t port = 0;
  const auto [end, problem] = std::from_chars(digits.begin(), digits.end(), port);
  if (problem != std::errc() || end != digits.end() || colon == 0) {
    return Error{ErrorCode::malformed,
                 fmt::format("expected PORT or ADDRESS:PORT, with a port up to 65535, and found "
                             "\"{}\".",
                             text)};
  }
  if (name.empty() || name == "localhost") return loopback(port);
  if (name.find(':') != std::string::npos)
    return Error{ErrorCode::unsupported, "only IPv4 addresses can be used."};
  start_enet();
  ENetAddress found{0, port};
  if (enet_address_set_host_ip(&found, name.c_str()) != 0 &&
      (name.find_first_not_of("0123456789.") == std::string::npos ||
       enet_address_set_host(&found, name.c_str()) != 0)) {
    return Error{ErrorCode::not_found, fmt::format("there is no address \"{}\".", name)};
  }
  return from_enet(found);
}

Result<std::unique_ptr<UdpWire>> UdpWire::open(Address local) {
  constexpr int buffer_bytes = 1 << 20;
  start_enet();
  const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
  std::unique_ptr<UdpWire> wire;
  if (socket != ENET_SOCKET_NULL) wire = std::make_unique<EnetSocket>(socket);
  const ENetAddress address = to_enet(local);
  if (!wire || enet_socket_bind(socket, &address) != 0) {
    return Error{ErrorCode::unavailable,
                 fmt::format("cannot listen on {}: {}.", local.text(), std::strerror(errno))};
  }
  fcntl(socket, F_SETFD, FD_CLOEXEC);  // or a child would keep the port
  enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
  enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, buffer_bytes);
  return wire;
}

Result<std::unique_ptr<UdpWire>> UdpWire::open_towards(Address remote) {
  return open(remote.is_loopback() ? Address::loopback(0) : Address());
}

}  // namespace orrery::net
