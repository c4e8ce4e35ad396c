// NATS nodes on loopback, and shards on them.
#pragma once

#include <csignal>

#include "rig.hpp"

namespace orrery::testing {

class Nats {
 public:
  explicit Nats(int count);
  ~Nats();

  [[nodiscard]] int port() const { return std::stoi(urls_.substr(urls_.rfind(':') + 1)); }
  void start_node(int node);
  void signal(int node, int number);
  /// The node that leads that stream, by the broker's own account.
  [[nodiscard]] int leader_of(const std::string& stream) const;
  /// For a server or an audit.
  [[nodiscard]] Flags with(Flags flags) const;
  /// For a server.
  [[nodiscard]] Flags serving(Flags flags) const;

 private:
  Scratch scratch_;
  std::string urls_;
  std::string logs_;  ///< of the nodes that have been killed
  std::vector<std::optional<Process>> nodes_;
};

/// Passes one connection on to a port, and holds what goes there for a time.
class Distance {
 public:
  Distance(int to, std::chrono::milliseconds delay);

  const int port = free_port();

 private:
  std::jthread thread_;
};

}  // namespace orrery::testing
