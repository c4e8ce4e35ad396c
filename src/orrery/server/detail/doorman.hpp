// Checks commands, on a thread of its own, and leaves the good ones at the Desk. A signature costs
// more than all else that a command does, so a server has several of these.
#pragma once

#include <orrery/server/detail/desk.hpp>
#include <orrery/server/detail/http.hpp>
#include <orrery/server/detail/rates.hpp>
#include <orrery/server/detail/work_line.hpp>

namespace orrery::server {

class Doorman {
 public:
  struct Visitor {
    Ticket ticket = 0;
    HttpRequest request;
    std::uint32_t address = 0;
    Clock::time_point arrived;
    std::uint64_t term = 0;  ///< see Desk
    std::string world;
  };
  /// It is called on the Doorman's thread.
  using Refuse = std::function<void(Ticket, HttpResponse)>;

  Doorman(const Catalog& catalog, const ServerLimits& limits, bool takes_unsigned, Desk& desk,
          Refuse refuse);

  /// False if too many wait. One player's must all come to the same Doorman.
  [[nodiscard]] bool add(Visitor visitor);

 private:
  /// Empty if it is let in.
  std::optional<HttpResponse> check(Visitor& visitor);

  const Catalog& catalog_;
  ServerLimits limits_;
  bool takes_unsigned_;
  Desk& desk_;
  Rates<std::string> rates_;
  WorkLine<Visitor> line_;
};

}  // namespace orrery::server
