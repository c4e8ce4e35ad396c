// What the host has to say, at the top of the game's window.
#pragma once

#include <string>
#include <utility>

#include <orrery/app/instrument.hpp>

namespace orrery::dev {

class Banner final : public Instrument {
 public:
  void attach(Play* play) override { play_ = play; }
  /// F2 asks for a fresh start.
  bool take(const DeviceEvent& event) override;
  void after_ticks(float seconds) override { news_left_ -= seconds; }
  void paint(Painting& painting) override;

  /// For a moment.
  void tell(std::string news);
  [[nodiscard]] bool take_restart() { return std::exchange(restart_, false); }

  std::string message;  ///< from the build
  std::string trouble;  ///< the host's own
  bool building = false;

 private:
  Play* play_ = nullptr;
  std::string news_;
  float news_left_ = 0;
  bool restart_ = false;
};

}  // namespace orrery::dev
