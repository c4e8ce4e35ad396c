// A World's state at one moment.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace orrery {

/// Changes whenever the same state would get another fingerprint.
inline constexpr std::uint32_t fingerprint_version = 1;

namespace detail {
struct SnapshotData;
}

/// An immutable value. It shares every page of 1,024 rows that has not been written since, so it is
/// cheap to take, copy and keep. Any thread may use it, and any World may restore it. The default
/// one is of an empty World.
class Snapshot {
 public:
  Snapshot() = default;

  /// Roughly the memory that it holds and `other` does not share.
  [[nodiscard]] std::size_t bytes_beyond(const Snapshot& other = {}) const;

 private:
  friend class World;
  std::shared_ptr<const detail::SnapshotData> data_;
};

}  // namespace orrery
