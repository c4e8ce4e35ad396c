// Finding a solver's links, and setting aside those that reach into another solver's band.
#include <orrery/plugins/collision/detail/solver.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::collision {

void Solver::begin(Scene& scene) {
  scene_ = &scene;
  bodies_ = scene.bodies.data();
  first_slot_ = end_slot_ = 0;
  seeker_ = none;
  touch_count_ = 0;
  reuse(links_);
  reuse(straddling_links_);
  reuse(braces_);
  reuse(straddling_braced_);
}

/// False if the last seeker has all that it may.
bool Solver::add_links(std::span<const BoxPair> pairs) {
  const Scene& scene = *scene_;
  // In a large scene the bodies are far off in memory, so they are sent for ahead of their turn.
  constexpr std::size_t lead = 12;
  const auto send_for = [&](std::size_t i) {
    if (i >= pairs.size()) return;
    __builtin_prefetch(&bodies_[scene.index.item(pairs[i].seeker)]);
    __builtin_prefetch(&bodies_[scene.index.item(pairs[i].other)]);
  };
  for (std::size_t i = 0; i < lead; ++i) send_for(i);
  const std::size_t first = links_.size();
  std::uint32_t last_seeker = seeker_;
  auto [kept_movable, kept_immovable] = kept_for_seeker_;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    send_for(i + lead);
    const BoxPair pair = pairs[i];
    const std::uint32_t one = scene.index.item(pair.seeker);
    const std::uint32_t two = scene.index.item(pair.other);
    const Body& seeker = bodies_[one];
    const Body& other = bodies_[two];
    if (((seeker.traits | other.traits) & Body::has_velocity) == 0) continue;

    // The pairs in a heap on one spot would grow as its square. Those with something immovable are
    // counted apart, so that no heap hides a wall.
    const std::uint32_t carried = std::exchange(last_seeker, pair.seeker) == pair.seeker ? ~0U : 0;
    kept_movable &= carried;
    kept_immovable &= carried;
    if (!scene.can_hit(one, two)) continue;
    if (seeker.movable() && other.movable()) {
      if (++kept_movable > Collision::most_neighbours) continue;
    } else if (++kept_immovable > Collision::most_neighbours) {
      continue;
    }

    const std::uint32_t swap =
        (one ^ two) & -std::uint32_t{other.entity.index < seeker.entity.index};
    const bool straddles = pair.other - first_slot_ >= end_slot_ - first_slot_ && other.movable();
    Link& link = (straddles ? straddling_links_ : links_).emplace_back();
    join(link, scene, one ^ swap, two ^ swap);
    if (straddles) examine(link, bodies_[link.a], bodies_[link.b], false);
  }
  seeker_ = last_seeker;
  kept_for_seeker_ = {kept_movable, kept_immovable};
  for (Link& link : std::span(links_).subspan(first)) {
    examine(link, bodies_[link.a], bodies_[link.b], false);
  }
  return pairs.empty() || pairs.back().seeker != seeker_ || scene.has_immovables ||
         kept_for_seeker_[0] < Collision::most_neighbours;
}

void Solver::find_links(std::uint32_t begin, std::uint32_t end) {
  first_slot_ = begin;
  end_slot_ = end;
  scene_->index.pairs(begin, end,
                      [this](std::span<const BoxPair> pairs) { return add_links(pairs); });
}

void Solver::mark_straddlers() {
  for (const Link& link : straddling_links_) {
    for (Body* body : {&bodies_[link.a], &bodies_[link.b]}) {
      if (body->movable()) body->marks |= Body::straddles;
    }
  }
}

/// True if it moved any link to the straddling ones.
bool Solver::spread_marks() {
  const std::size_t before = links_.size();
  for (std::size_t i = 0; i < links_.size();) {
    const Link& ahead = links_[std::min(i + 24, links_.size() - 1)];
    __builtin_prefetch(&bodies_[ahead.a]);
    __builtin_prefetch(&bodies_[ahead.b]);
    Body& a = bodies_[links_[i].a];
    Body& b = bodies_[links_[i].b];
    if (((a.marks | b.marks) & Body::straddles) == 0) [[likely]] {
      ++i;
      continue;
    }
    if (a.movable()) a.marks |= Body::straddles;
    if (b.movable()) b.marks |= Body::straddles;
    straddling_links_.push_back(links_[i]);
    links_[i] = links_.back();
    links_.pop_back();
  }
  return links_.size() < before;
}

void Solver::set_straddlers_aside() {
  constexpr int most_spreads = 12;
  for (int spread = 0; spread_marks(); ++spread) {
    if (spread < most_spreads) continue;
    // A pile that reaches this far probably fills the band.
    straddling_links_.insert(straddling_links_.end(), links_.begin(), links_.end());
    links_.clear();
    for (std::uint32_t slot = first_slot_; slot < end_slot_; ++slot) {
      Body& body = bodies_[scene_->index.item(slot)];
      if (body.movable()) body.marks |= Body::straddles;
    }
  }
}

void Solver::take_straddlers_of(const Solver& other) {
  make_room(links_, links_.size() + other.straddling_links_.size());
  links_.insert(links_.end(), other.straddling_links_.begin(), other.straddling_links_.end());
  for (const std::uint32_t item : other.straddling_braced_) watch_scenery(item);
}

void Solver::solve() {
  if (scene_->has_scenery()) find_braces();
  separate();
  exchange_momentum();
}

}  // namespace orrery::detail::collision
