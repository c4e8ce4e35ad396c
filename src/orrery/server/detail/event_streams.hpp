// Clients that follow the events. Each has a place in the Ledger and gets more only as it reads, so
// a slow one costs no memory. One that falls off the Ledger's end is told of the gap.
#pragma once

#include <orrery/server/detail/connections.hpp>
#include <orrery/server/detail/desk.hpp>

namespace orrery::server {

class EventStreams {
 public:
  EventStreams(Connections& connections, const Protobuf& protobuf)
      : connections_(connections), protobuf_(protobuf) {}

  /// Without `after`, from the present on.
  void add(ConnectionId id, PlayerKey reader, std::optional<std::uint64_t> after, bool as_protobuf);
  void feed(Desk& desk, Clock::time_point now);
  void end_all();
  [[nodiscard]] std::size_t size() const { return streams_.size(); }

 private:
  struct Stream {
    ConnectionId id;
    PlayerKey reader;
    std::optional<std::uint64_t> after;
    bool as_protobuf;
    Clock::time_point told;
  };

  /// With no event, it tells how far the stream has come.
  void append(std::string& out, const Stream& stream, Tick tick, const ToldEvent* event,
              bool is_gap = false) const;
  std::string news_for(Stream& stream, const Desk& desk, Clock::time_point now) const;

  Connections& connections_;
  const Protobuf& protobuf_;
  std::vector<Stream> streams_;
};

}  // namespace orrery::server
