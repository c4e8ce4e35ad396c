#include <orrery/plugins/collision/detail/report.hpp>

#include <bit>
#include <numeric>

#include <orrery/core/trace.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::collision {
namespace {

/// No two contacts of one tick have the same key.
std::uint64_t key_of(const Contact& contact) {
  constexpr std::uint32_t kinds_of_scenery = 12;
  const std::uint32_t other = contact.b ? kinds_of_scenery + contact.b.index
                                        : 4 * static_cast<std::uint32_t>(contact.obstacle) +
                                              Face::towards(contact.normal).number();
  return std::uint64_t{contact.a.index} << 32 | other;
}

std::uint64_t key_of(const Overlap& overlap) {
  return std::uint64_t{overlap.sensor.index} << 32 | (overlap.other ? overlap.other.index + 1 : 0);
}

// A key leaves out the generations, so it may be the same for a later pair in the same slots.
bool same_entities(const Contact& a, const Contact& b) { return a.a == b.a && a.b == b.b; }
bool same_entities(const Overlap& a, const Overlap& b) {
  return a.sensor == b.sensor && a.other == b.other;
}

/// Walks two sorted lists, calling `ended` for what only the first has and `began` for what only
/// the second has.
template <class Entry, class Ended, class Began>
void compare(std::span<const Entry> before, std::span<const Entry> now, const Ended& ended,
             const Began& began) {
  std::size_t old = 0;
  for (const Entry& entry : now) {
    const std::uint64_t key = key_of(entry);
    while (old < before.size() && key_of(before[old]) < key) ended(before[old++]);
    if (old < before.size() && key_of(before[old]) == key && same_entities(before[old], entry)) {
      ++old;
    } else {
      began(entry);
    }
  }
  while (old < before.size()) ended(before[old++]);
}

template <class Entry>
void keep(std::span<const Entry> now, std::vector<Entry>& kept) {
  kept.clear();
  make_room(kept, now.size());
  kept.assign(now.begin(), now.end());
}

}  // namespace

/// Into buckets by the first entity, then by insertion.
void Reporter::sort(std::span<const Solver> solvers) {
  std::size_t count = 0;
  std::uint32_t highest = 0;
  for (const Solver& solver : solvers) {
    count += solver.contacts().size();
    for (const Contact& contact : solver.contacts()) highest = std::max(highest, contact.a.index);
  }
  const int shift = std::bit_width(highest / (4 * count + 1));
  const std::size_t buckets = (std::uint64_t{highest} >> shift) + 1;
  make_room(bucket_starts_, 4 * count + 2);
  bucket_starts_.assign(buckets + 1, 0);
  std::uint32_t fullest = 0;
  for (const Solver& solver : solvers) {
    for (const Contact& contact : solver.contacts()) {
      fullest = std::max(fullest, ++bucket_starts_[(contact.a.index >> shift) + 1]);
    }
  }
  std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
  grow_to(keyed_, count);
  const std::span<Keyed> keyed(keyed_.data(), count);
  for (const Solver& solver : solvers) {
    for (const Contact& contact : solver.contacts()) {
      keyed[bucket_starts_[contact.a.index >> shift]++] = {key_of(contact), &contact};
    }
  }

  constexpr std::uint32_t too_many_to_insert = 64;
  if (fullest >= too_many_to_insert) std::ranges::sort(keyed, {}, &Keyed::key);
  for (std::size_t i = 1; i < count; ++i) {
    for (std::size_t j = i; j > 0 && keyed[j].key < keyed[j - 1].key; --j) {
      std::swap(keyed[j], keyed[j - 1]);
    }
  }
  sorted_.clear();
  make_room(sorted_, count);
  for (const Keyed& one : keyed) sorted_.push_back(*one.contact);
}

void Reporter::report_contacts(std::span<const Solver> solvers, std::vector<Contact>& touching,
                               Emit<ContactBegan> began, Emit<ContactEnded> ended) {
  const Zone zone("collision.report");
  sort(solvers);
  began_.clear();
  ended_.clear();
  make_room(began_, sorted_.size());
  make_room(ended_, touching.size());
  compare<Contact>(
      touching, sorted_,
      [&](const Contact& old) { ended_.push_back({old.a, old.b, old.normal, old.obstacle}); },
      [&](const Contact& contact) { began_.push_back({contact}); });
  ended.all(ended_);
  began.all(began_);
  keep<Contact>(sorted_, touching);
}

void Reporter::report_overlaps(std::span<const Overlap> now, std::vector<Overlap>& sensed,
                               Emit<SensorEntered> entered, Emit<SensorExited> exited) {
  entered_.clear();
  exited_.clear();
  make_room(entered_, now.size());
  make_room(exited_, sensed.size());
  compare<Overlap>(
      sensed, now, [&](const Overlap& old) { exited_.push_back({old.sensor, old.other}); },
      [&](const Overlap& one) { entered_.push_back({one.sensor, one.other, one.fraction}); });
  exited.all(exited_);
  entered.all(entered_);
  keep(now, sensed);
}

}  // namespace orrery::detail::collision
