// What every layer of packets needs: numbers of a fixed width, and a limit on their rate.
#pragma once

#include <algorithm>

#include <orrery/net/wire.hpp>

namespace orrery::net::detail {

/// The lowest byte first.
inline std::string fixed_bytes(std::uint64_t number, std::size_t width) {
  std::string bytes;
  for (std::size_t i = 0; i < width; ++i) bytes += static_cast<char>(number >> (8 * i));
  return bytes;
}

inline std::uint64_t fixed_number(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    number |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  return number;
}

inline double seconds_in(RealTime time) { return std::chrono::duration<double>(time).count(); }

/// So many a second, and a burst of so many after a rest.
class RateLimit {
 public:
  RateLimit(int per_second, int burst)
      : gap_(RealTime(std::chrono::seconds(1)) / per_second), slack_(gap_ * (burst - 1)) {}

  [[nodiscard]] bool has_room(RealTime now) const { return due_ <= now + slack_; }
  bool allows(RealTime now) {
    if (!has_room(now)) return false;
    due_ = std::max(due_, now) + gap_;
    return true;
  }

 private:
  RealTime gap_;
  RealTime slack_;
  RealTime due_{};
};

}  // namespace orrery::net::detail
