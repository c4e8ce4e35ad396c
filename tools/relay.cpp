// `orrery relay`: passes the packets of matches on, until it is stopped.
#include <orrery/net/relay.hpp>

#include "commands.hpp"

namespace orrery::tool {

Result<> relay(const RelayOptions& options) {
  ORRERY_TRY_ASSIGN(const net::Address address, net::Address::parse(options.address));
  ORRERY_TRY_ASSIGN(const auto wire, net::UdpWire::open(address));
  const net::Address bound = wire->address();
  ORRERY_TRY(print(fmt::format(
      "Relaying on {}{}\n", bound.text(),
      bound.is_loopback()
          ? fmt::format(", for this machine only. For others: orrery relay 0.0.0.0:{}", bound.port)
          : ".")));
  net::Relay rooms(*wire);
  for (const auto start = std::chrono::steady_clock::now();;) {
    wire->wait(std::chrono::milliseconds(500));
    rooms.serve(std::chrono::steady_clock::now() - start);
  }
}

}  // namespace orrery::tool
