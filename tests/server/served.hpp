// A tally server with a fresh world, and two players of it.
#pragma once

#include <csignal>

#include "rig.hpp"

namespace orrery::testing {

struct Served : ::testing::Test {
  void start(Flags flags = {}, const Flags& environment = {}) {
    flags.insert(flags.end(), {"--data", data});
    server.emplace(tally(), flags, port, environment);
    alice.world = bob.world = server->world();
  }
  [[nodiscard]] Outcome verify(Flags flags = {}, const Flags& environment = {}) const {
    flags.insert(flags.begin(), {tally(), "--verify", data});
    return run(flags, environment);
  }
  [[nodiscard]] bool reaches_epoch(int number) const {
    return eventually([&] { return get(port, "/health").number("epochs") > number; });
  }

  Scratch scratch;
  std::string data = scratch / "data";
  int port = free_port();
  std::optional<Server> server;
  Player alice;
  Player bob;
};

}  // namespace orrery::testing
