#include <orrery/plugins/collision/detail/islands.hpp>

#include <orrery/core/trace.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::collision {
namespace {

constexpr std::size_t seekers_in_piece = 2048;

/// Keeps the pairs that matter. In a heap on one spot it keeps only some for each box, or their
/// number would grow as the square of the heap's.
class PairFilter {
 public:
  PairFilter(const Scene& scene, std::vector<Islands::Pair>& kept) : scene_(scene), kept_(kept) {}

  void offer(BoxPair pair) {
    const Member a = scene_.member(pair.seeker);
    const Member b = scene_.member(pair.other);
    if (a.rows.colliders == nullptr || b.rows.colliders == nullptr) return;
    if (a.rows.velocities == nullptr && b.rows.velocities == nullptr) return;
    const std::uint32_t movables = (a.movable() ? 1 : 0) + (b.movable() ? 1 : 0);
    const bool same_seeker = std::exchange(seeker_, pair.seeker) == pair.seeker;
    for (std::uint32_t& count : counts_) count = same_seeker ? count : 0;
    // Counted apart, so that no heap hides a wall.
    std::uint32_t& count = counts_[movables == 2 ? 0 : 1];
    if (count == Collision::most_neighbours || !can_hit(a, b)) return;
    ++count;
    if (!a.movable()) std::swap(pair.seeker, pair.other);
    kept_.push_back({pair.seeker, pair.other, movables});
  }

 private:
  const Scene& scene_;
  std::vector<Islands::Pair>& kept_;
  std::uint32_t seeker_ = Islands::none;
  std::array<std::uint32_t, 2> counts_{};
};

/// Once the islands are whole, a root holds this and the number of its island.
constexpr std::uint32_t numbered = 0x80000000;

}  // namespace

void Islands::find_pairs(const Scene& scene) {
  const std::size_t piece_count = pieces_in(scene.index.slots(), seekers_in_piece);
  grow_to(pieces_, piece_count);
  in_pieces(scene.index.slots(), seekers_in_piece, scene.threaded,
            [&](std::size_t piece, std::uint32_t begin, std::uint32_t end) {
              std::vector<Pair>& kept = pieces_[piece].pairs;
              kept.clear();
              make_room(kept, (end - begin) / 3);
              PairFilter filter(scene, kept);
              scene.index.pairs(begin, end, [&](std::span<const BoxPair> pairs) {
                for (const BoxPair pair : pairs) filter.offer(pair);
              });
            });
  pairs_.clear();
  for (const Piece& piece : std::span(pieces_).first(piece_count)) {
    make_room(pairs_, pairs_.size() + piece.pairs.size());
    pairs_.insert(pairs_.end(), piece.pairs.begin(), piece.pairs.end());
  }
}

std::uint32_t Islands::root_of(std::uint32_t item) {
  while (parents_[item] < numbered) {
    const std::uint32_t parent = parents_[item];
    if (parents_[parent] < numbered) parents_[item] = parents_[parent];
    item = parent;
  }
  return item;
}

void Islands::find(const Scene& scene) {
  const Zone zone("collision.pairs");
  find_pairs(scene);

  grow_to(parents_, scene.item_count);
  std::fill_n(parents_.begin(), scene.item_count, none);
  for (const Pair& pair : pairs_) {
    if (pair.movables < 2) continue;
    const std::uint32_t a = root_of(pair.first);
    const std::uint32_t b = root_of(pair.second);
    if (a != b) parents_[b] = a;
  }

  heads_.clear();
  make_room(heads_, pairs_.size());
  for (std::uint32_t number = 0; number < pairs_.size(); ++number) {
    Pair& pair = pairs_[number];
    if (pair.movables > 0) {
      std::uint32_t& root = parents_[root_of(pair.first)];
      if (root != none) {
        pair.next = std::exchange(heads_[root - numbered], number);
        continue;
      }
      root = numbered + static_cast<std::uint32_t>(heads_.size());
    }
    heads_.push_back(number);
  }
}

}  // namespace orrery::detail::collision
