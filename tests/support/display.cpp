#include "support/display.hpp"

#include <thread>

#include <orrery/core/file.hpp>

namespace orrery::testing {

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 6000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

VirtualDisplay::VirtualDisplay(int width, int height)
    : bytes_(std::size_t{4} * width * height),
      server_({"Xvfb", "-displayfd", "1", "-screen", "0", fmt::format("{}x{}x24", width, height),
               "-nocursor", "-nolisten", "tcp", "-noreset", "-fbdir", scratch_ / ""}) {
  if (!eventually([&] { return server_.out().ends_with('\n'); })) stop("Xvfb did not start");
  setenv("DISPLAY", fmt::format(":{}", std::stoi(server_.out())).c_str(), 1);
  unsetenv("WAYLAND_DISPLAY");
}

VirtualDisplay::~VirtualDisplay() { unsetenv("DISPLAY"); }

std::string VirtualDisplay::pixels() const {
  const std::string file = read_file(scratch_ / "Xvfb_screen0").value();
  return file.substr(file.size() - bytes_);
}

}  // namespace orrery::testing
