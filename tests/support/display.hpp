// A real X server for tests that need a window.
#pragma once

#include <functional>

#include "support/files.hpp"

namespace orrery::testing {

/// Whether `condition` comes true, given far longer than it should need.
bool eventually(const std::function<bool()>& condition);

/// Runs Xvfb, and points this process's DISPLAY at it.
class VirtualDisplay {
 public:
  VirtualDisplay(int width, int height);
  VirtualDisplay(const VirtualDisplay&) = delete;
  VirtualDisplay& operator=(const VirtualDisplay&) = delete;
  ~VirtualDisplay();

  /// What it shows: rows of blue, green, red and an unused byte.
  [[nodiscard]] std::string pixels() const;

 private:
  std::size_t bytes_;
  Scratch scratch_;
  Process server_;
};

}  // namespace orrery::testing
