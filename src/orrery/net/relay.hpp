// A relay passes datagrams between peers who can all reach it, but not each other. It has no room
// key, so it can neither read nor change what it passes.
#pragma once

#include <orrery/net/room_key.hpp>
#include <orrery/net/wire.hpp>

namespace orrery::net {

/// For the engine.
class Relay {
 public:
  static constexpr std::size_t most_members = 8192;
  static constexpr std::size_t most_in_a_room = 48;
  static constexpr std::size_t most_from_a_machine = 128;

  /// The wire must outlive it.
  explicit Relay(Wire& wire);
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay();

  /// Deals with what has come.
  void serve(RealTime now);
  [[nodiscard]] std::size_t rooms() const;

 private:
  struct Inside;
  std::unique_ptr<Inside> inside_;
};

struct Room {
  Address relay;
  std::string code;
  RoomKey key;  ///< one code under two keys is two rooms
  bool as_host = false;
};

/// A wire into that room. Whatever a guest sends goes to the room's host.
std::unique_ptr<Wire> through_relay(std::unique_ptr<Wire> wire, const Room& room);

}  // namespace orrery::net
