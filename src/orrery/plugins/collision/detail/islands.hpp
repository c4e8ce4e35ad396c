// The pairs of colliders that may meet, in islands: groups that share no movable box, and so can
// be solved on any thread in any order.
#pragma once

#include <orrery/plugins/collision/detail/scene.hpp>

namespace orrery::detail::collision {

class Islands {
 public:
  static constexpr std::uint32_t none = 0xffffffff;

  /// Two items. Where only one is movable, it is the first.
  struct Pair {
    std::uint32_t first;
    std::uint32_t second;
    std::uint32_t movables;
    std::uint32_t next = none;  ///< in its island
  };

  void find(const Scene& scene);

  /// The first pair of each island.
  [[nodiscard]] std::span<const std::uint32_t> heads() const { return heads_; }
  [[nodiscard]] const Pair& pair(std::uint32_t number) const { return pairs_[number]; }
  /// Whether a movable item is in any island.
  [[nodiscard]] bool holds(std::uint32_t item) const { return parents_[item] != none; }

 private:
  void find_pairs(const Scene& scene);
  std::uint32_t root_of(std::uint32_t item);

  struct alignas(64) Piece {
    std::vector<Pair> pairs;
  };
  std::vector<Piece> pieces_;
  std::vector<Pair> pairs_;
  std::vector<std::uint32_t> heads_;
  std::vector<std::uint32_t> parents_;
};

}  // namespace orrery::detail::collision
