// What carries a match's packets. It may lose, repeat or reorder them, and anybody may write to it.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <orrery/core/result.hpp>

namespace orrery::net {

/// A span of it. A `now` counts from any moment that its owner likes. Nothing in this folder reads
/// a clock.
using RealTime = std::chrono::nanoseconds;

/// IPv4.
struct Address {
  /// "PORT" is on the loopback interface. In "HOST:PORT", the host may be a name.
  static Result<Address> parse(std::string_view text);
  static Address loopback(std::uint16_t port) { return {0x7f000001, port}; }

  [[nodiscard]] bool is_loopback() const { return host >> 24 == 127; }
  [[nodiscard]] std::string text() const {
    return fmt::format("{}.{}.{}.{}:{}", host >> 24, host >> 16 & 255, host >> 8 & 255, host & 255,
                       port);
  }
  friend auto operator<=>(const Address&, const Address&) = default;

  std::uint32_t host = 0;  ///< the first number is the highest byte; 0 for every interface
  std::uint16_t port = 0;
};

struct Datagram {
  Address peer;
  std::string bytes;
};

/// Small enough not to be cut up on the way. Longer ones are never read.
inline constexpr std::size_t longest_datagram = 1200;

class Wire {
 public:
  Wire() = default;
  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;
  virtual ~Wire() = default;

  virtual void send(Datagram datagram, RealTime now) = 0;
  /// It never waits.
  virtual std::optional<Datagram> receive(RealTime now) = 0;
  /// A sentence on why nothing gets through, if it knows.
  [[nodiscard]] virtual std::string trouble() const { return {}; }
};

class UdpWire : public Wire {
 public:
  /// With the port 0, the system picks one.
  static Result<std::unique_ptr<UdpWire>> open(Address local);
  /// For reaching `remote`. It is on the loopback interface if that is.
  static Result<std::unique_ptr<UdpWire>> open_towards(Address remote);

  [[nodiscard]] virtual Address address() const = 0;
  /// Until a datagram has come, or for that long.
  virtual void wait(std::chrono::milliseconds longest) = 0;
};

}  // namespace orrery::net
