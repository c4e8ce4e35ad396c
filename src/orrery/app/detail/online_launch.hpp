// From the command line to a match: the socket, the room key, and a second window if one is wanted.
#pragma once

#include <orrery/app/detail/flags.hpp>
#include <orrery/app/play.hpp>
#include <orrery/core/detail/child.hpp>

namespace orrery {

class OnlineLaunch {
 public:
  /// Makes the play a host's or a guest's.
  Result<> start(Play& play, const Flags& flags);
  /// For a play with no window: in real time, until it is finished.
  Result<> run_unseen(Play& play);

 private:
  net::UdpWire* socket_ = nullptr;  ///< the match owns it
  std::optional<Child> second_window_;
};

}  // namespace orrery
