// Real servers on loopback, and a client that writes its HTTP by hand.
#pragma once

#include <atomic>
#include <deque>
#include <thread>

#include <orrery/codec/node.hpp>
#include <orrery/server/signing.hpp>

#include "support/display.hpp"

namespace orrery::testing {

using Flags = std::vector<std::string>;

struct Reply {
  int status = 0;  ///< 0 if none came
  std::string head;
  std::string body;

  /// The part of its JSON at a path such as "entities.0.components", as text.
  std::string operator[](const std::string& path) const;
  [[nodiscard]] std::int64_t number(const std::string& path) const {
    return std::stoll((*this)[path]);
  }
  [[nodiscard]] std::size_t count(const std::string& path) const;
};

class Socket {
 public:
  /// A read gives up after that time.
  explicit Socket(int port, int milliseconds = 20'000);
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  void send(std::string_view bytes) const;
  Reply reply();
  /// All that has come up to and with that text. Empty if it does not come.
  std::string read_through(std::string_view text);

 private:
  bool read_more();

  int socket_;
  std::string in_;
};

std::string request_text(const std::string& method, const std::string& target,
                         const std::string& headers = "", const std::string& body = "");
Reply ask(int port, const std::string& request, int milliseconds = 20'000);
inline Reply get(int port, const std::string& target) {
  return ask(port, request_text("GET", target));
}
/// Nothing listens on it, and no connection will get it by chance.
int free_port();
std::string tally();

class Server {
 public:
  /// It returns once the server listens.
  Server(const std::string& path, Flags flags, int on_port = 0, const Flags& environment = {});
  ~Server();

  /// Waits until it has a shard, and gives the world's name.
  std::string world() const;
  void signal(int number) const;
  Outcome end(int by_signal);

  Process process;
  int port = 0;
};

struct Player {
  [[nodiscard]] std::string command(const std::string& type, const std::string& body,
                                    std::uint64_t number,
                                    server::BodyFormat format = server::BodyFormat::json) const;
  [[nodiscard]] std::string read(const std::string& target, const std::string& headers = "",
                                 std::int64_t seconds_off = 0) const;
  /// With the next sequence number, which it keeps if that is used up.
  Reply give(int port, const std::string& type, const std::string& body = "{}");
  /// Their entity's components.
  [[nodiscard]] Reply own(int port) const;

  std::string world;
  server::SigningKey key;
  std::uint64_t sequence = 0;
};

/// Players who each give one command after another, to whichever of the ports takes it. One that
/// gets no receipt is sent again. The nth is `body(n)`.
class Load {
 public:
  Load(std::vector<int> ports, const std::string& world, int count, std::string type,
       std::function<std::string(std::uint64_t)> body);
  ~Load() { stop(); }

  /// Each waits for the receipt that it is owed.
  void stop();
  /// Waits for that many more receipts.
  [[nodiscard]] bool goes_on(std::uint64_t more) const;

  std::deque<Player> players;
  std::atomic<std::uint64_t> receipts = 0;
  std::atomic<std::uint64_t> repeats = 0;

 private:
  std::vector<std::jthread> threads_;
};

/// For a Load of Add whose nth amount is n.
std::string nth_amount(std::uint64_t n);
void expect_each_applied_once(const Load& load, int port);

}  // namespace orrery::testing
