// The server's sockets, all on one thread and none of them ever waited for. A connection has one
// request at a time, which may be answered later.
#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include <orrery/core/function_ref.hpp>
#include <orrery/net/wire.hpp>
#include <orrery/server/detail/http.hpp>
#include <orrery/server/detail/limits.hpp>

namespace orrery::server {

/// Closes it.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

using ConnectionId = std::uint64_t;

class Connections {
 public:
  using Handler = FunctionRef<void(ConnectionId, std::uint32_t address, HttpRequest request)>;

  /// Each response gets `common_headers`, which are whole lines.
  static Result<Connections> listen(net::Address address, const ServerLimits& limits,
                                    std::string common_headers);

  [[nodiscard]] net::Address address() const { return address_; }
  /// The one call that any thread may make: `poll` returns.
  void wake() const;
  void poll(std::chrono::milliseconds longest_wait, Handler handle);

  // These do nothing for a connection that has closed.
  void respond(ConnectionId id, const HttpResponse& response);
  /// The body goes on with `send`, until `finish`.
  void begin_stream(ConnectionId id, const HttpResponse& response);
  void send(ConnectionId id, std::string_view bytes);
  void finish(ConnectionId id);

  /// Empty once it has closed.
  [[nodiscard]] std::optional<std::size_t> unsent(ConnectionId id) const;
  [[nodiscard]] std::size_t all_unsent() const { return all_unsent_; }
  [[nodiscard]] std::size_t size() const { return open_.size(); }
  /// By status.
  [[nodiscard]] const std::map<int, std::uint64_t>& responses() const { return responses_; }

 private:
  struct Connection {
    /// One that is `closing` still reads, so that the peer gets its response and not a reset.
    enum class State : std::uint8_t { reading, answering, streaming, closing };

    Descriptor socket;
    std::uint32_t address = 0;
    Clock::time_point since;  ///< of the request's first byte, or of the last that was sent
    State state = State::reading;
    std::string in;
    std::string out;
    std::size_t needs = 0;  ///< of `in`, for the request that has begun
    std::uint32_t watched = 0;
    bool is_last = false;
    bool wants_head_only = false;
    bool has_continued = false;
    bool has_ended = false;  ///< the peer sends no more
    bool is_broken = false;
  };

  Connections() = default;
  void accept_all();
  void receive(Connection& connection);
  void advance(ConnectionId id, Handler handle);
  void queue(ConnectionId id, Connection& connection, std::string_view bytes);
  void flush(Connection& connection);
  void sweep();

  ServerLimits limits_;
  std::string common_headers_;
  net::Address address_;
  Descriptor listener_;
  Descriptor events_;
  Descriptor waker_;
  std::unordered_map<ConnectionId, Connection> open_;
  std::unordered_map<std::uint32_t, std::uint32_t> by_address_;
  std::vector<ConnectionId> touched_;  ///< for the next `poll` to advance
  ConnectionId last_id_ = 1;
  std::size_t all_unsent_ = 0;
  Clock::time_point swept_;
  std::map<int, std::uint64_t> responses_;
};

}  // namespace orrery::server
