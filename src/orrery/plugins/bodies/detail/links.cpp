// The contacts of a tick, each with the impulses that it had in the last.
#include <orrery/core/trace.hpp>
#include <orrery/plugins/bodies/detail/scenery.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::bodies {
namespace {

using GripKey = std::pair<std::uint64_t, std::uint64_t>;

GripKey key_of(Entity a, Entity b, std::uint32_t piece_a, std::uint32_t piece_b) {
  return {std::uint64_t{a.index} << 32 | (b ? b.index + 1 : 0),
          std::uint64_t{piece_a} << 32 | piece_b};
}
GripKey key_of(const Grip& grip) { return key_of(grip.a, grip.b, grip.piece_a, grip.piece_b); }

}  // namespace

/// Finds those of a run of bodies.
class Heap::Linker {
 public:
  Linker(const Heap& heap, std::vector<Link>& links, std::span<const Grip> old)
      : heap_(heap), links_(links), next_(old.begin()), end_(old.end()) {}

  void link_to_scenery(const Scenery& scenery, std::uint32_t slot) {
    const Figure& figure = heap_.figures[slot];
    const Sweep& sweep = heap_.sweeps_[slot];
    if (figure.lightness == 0 || sweep.box.min.y - length(sweep.travel) - nearness > scenery.top ||
        !figure.hits.meets(Layers::tiles))
      return;
    const auto first = static_cast<std::ptrdiff_t>(links_.size());
    for (std::uint32_t i = 0; i < figure.pieces; ++i) {
      meet_scenery(scenery, heap_.piece(figure.first_piece + i), sweep.z, sweep.travel,
                   sweep.slack + nearness / 2, [&](std::uint32_t feature, const Manifold& found) {
                     add(slot, scenery_slot, i, feature, found);
                   });
    }
    const auto order = [](const Link& link) { return std::pair(link.piece_a, link.piece_b); };
    // By insertion, which keeps ties in their order.
    for (auto link = links_.begin() + first; link != links_.end(); ++link)
      std::rotate(std::ranges::upper_bound(links_.begin() + first, link, order(*link), {}, order),
                  link, link + 1);
    for (auto link = links_.begin() + first; link != links_.end(); ++link) recall(*link);
  }

  void link(std::uint32_t a, std::uint32_t b) {
    const Sweep& of_a = heap_.sweeps_[a];
    const Sweep& of_b = heap_.sweeps_[b];
    if (!of_a.box.overlaps(of_b.box) || !heap_.may_meet(a, b)) return;
    const Figure& one = heap_.figures[a];
    const Figure& other = heap_.figures[b];
    const Vec2 travel = of_b.travel - of_a.travel;
    for (std::uint32_t i = 0; i < one.pieces; ++i) {
      const Placed piece_a = heap_.piece(one.first_piece + i);
      if (one.pieces > 1 && !comes_near(piece_a, of_a, of_b)) continue;
      for (std::uint32_t j = 0; j < other.pieces; ++j) {
        const Placed piece_b = heap_.piece(other.first_piece + j);
        if (other.pieces > 1 && !comes_near(piece_b, of_b, of_a)) continue;

        if (meet_moving(piece_a, piece_b, travel, of_a.slack + of_b.slack, found_))
          recall(add(a, b, i, j, found_));
      }
    }
  }

  [[nodiscard]] bool has_lost_any() const {
    return lost_ || std::ranges::any_of(next_, end_, &Grip::told);
  }

 private:
  static bool comes_near(const Placed& piece, const Sweep& own, const Sweep& other) {
    const Rect box = piece.box();
    return box.joined(box.moved(own.travel)).grown({own.slack, own.slack}).overlaps(other.box);
  }

  [[gnu::always_inline]] Link& add(std::uint32_t a, std::uint32_t b, std::uint32_t piece_a,
                                   std::uint32_t piece_b, const Manifold& found) {
    static constexpr Link
        blank{};  // copying it is quicker than what compilers make of clearing one
    Link& link = links_.emplace_back(blank);
    prefetch_beyond(link);
    link.a = a;
    link.b = b;
    link.piece_a = piece_a;
    link.piece_b = piece_b;
    link.normal = found.normal;
    link.friction = heap_.figures[a].grip * heap_.figures[b].grip;
    link.count = static_cast<std::uint8_t>(found.count);
    for (std::uint32_t i = 0; i < found.count; ++i) {
      const Manifold::Point& point = found.points[i];
      Link::Point& own = link.points[i];
      own.arm_a = point.at - heap_.movers[a].center;
      own.arm_b = point.at - found.shift - heap_.movers[b].center;
      own.gap = point.gap;
      own.id = static_cast<std::uint16_t>(point.id);
    }
    return link;
  }

  [[gnu::always_inline]] void recall(Link& link) {
    const Entity a = heap_.figures[link.a].entity;
    const Entity b = heap_.figures[link.b].entity;
    const GripKey key = key_of(a, b, link.piece_a, link.piece_b);
    for (; next_ != end_ && key_of(*next_) < key; ++next_) lost_ |= next_->told;
    if (next_ == end_ || next_->a != a || next_->b != b || next_->piece_a != link.piece_a ||
        next_->piece_b != link.piece_b)
      return;
    const Grip& grip = *next_++;
    prefetch_beyond(grip);
    link.touching = grip.touching;
    lost_ |= grip.told !=
             (grip.touching && !heap_.figures[link.a].quiet && !heap_.figures[link.b].quiet);
    for (Link::Point& point : std::span(link.points).first(link.count)) {
      const std::size_t old = point.id == grip.ids[0] ? 0 : 1;
      if (point.id != grip.ids[old]) continue;
      point.push = grip.push[old];
      point.rub = grip.rub[old];
    }
  }

  const Heap& heap_;
  std::vector<Link>& links_;
  std::span<const Grip>::iterator next_;
  std::span<const Grip>::iterator end_;
  Manifold found_;
  bool lost_ = false;
};

void Heap::find_links(const Scenery& scenery, std::span<const Grip> old) {
  const ProfileZone zone("bodies.links");
  const bool has_scenery = may_meet_scenery(scenery);
  links_.resize(pieces_in(figures.size(), run_length));
  news.resize(links_.size());
  in_pieces(figures.size(), run_length, threaded_,
            [&](std::size_t run, std::uint32_t begin, std::uint32_t end) {
              const auto grips_from = [&](std::uint32_t slot) {
                if (slot == figures.size()) return old.end();
                return std::ranges::partition_point(old, [&](const Grip& grip) {
                  return grip.a.index < figures[slot].entity.index;
                });
              };
              reuse(links_[run]);
              Linker linker(*this, links_[run], {grips_from(begin), grips_from(end)});
              for (std::uint32_t a = std::max(begin, 1U); a < end; ++a) {
                if (has_scenery) linker.link_to_scenery(scenery, a);
                for (std::uint32_t i = pair_starts_[a]; i < pair_starts_[a + 1]; ++i)
                  linker.link(a, partners_[i]);
              }
              news[run] = {static_cast<std::size_t>(grips_from(end) - old.begin()),
                           linker.has_lost_any()};
            });
}

}  // namespace orrery::detail::bodies
