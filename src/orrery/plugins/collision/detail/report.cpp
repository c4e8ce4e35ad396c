#include <orrery/plugins/collision/detail/report.hpp>

#include <orrery/core/trace.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::collision {
namespace {

/// No two contacts of one tick have the same key.
std::uint64_t key_of(const Contact& contact) {
  constexpr std::uint32_t kinds_of_scenery = 12;
  const std::uint32_t other = contact.b ? kinds_of_scenery + contact.b.index
                                        : 4 * static_cast<std::uint32_t>(contact.obstacle) +
                                              Face::towards(contact.normal).number;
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

template <class Entry>
void list_keys(std::span<const Entry> entries, std::vector<std::uint64_t>& keys) {
  grow_to(keys, entries.size() + 1);
  std::ranges::transform(entries, keys.begin(), [](const Entry& entry) { return key_of(entry); });
  keys[entries.size()] = ~std::uint64_t{0};
}

template <class Event, class Fill>
void emit_each(Emit<Event> emit, std::span<const std::uint32_t> numbers, const Fill& fill) {
  constexpr std::size_t at_once = 64;
  if (numbers.empty()) return;
  std::array<Event, at_once> events;
  for (std::size_t first = 0; first < numbers.size(); first += at_once) {
    const auto run = numbers.subspan(first, std::min(at_once, numbers.size() - first));
    for (std::size_t i = 0; i < run.size(); ++i) fill(events[i], run[i]);
    emit.all({events.data(), run.size()});
  }
}

}  // namespace

void Reporter::sort(std::span<const Solver> solvers) {
  std::size_t count = 0;
  for (const Solver& solver : solvers) count += solver.touches().size();
  const std::span<KeySort::Entry> entries = sort_.prepare(count);
  grow_to(unsorted_, count);
  std::uint32_t number = 0;
  for (const Solver& solver : solvers) {
    for (const Touch& touch : solver.touches()) {
      unsorted_[number] = &touch.contact;
      entries[number] = {key_of(touch.contact), number};
      ++number;
    }
  }
  sorted_.clear();
  make_room(sorted_, count);
  std::optional<std::uint64_t> last;
  for (const KeySort::Entry& entry : sort_.sorted(count)) {
    if (std::exchange(last, entry.key) == entry.key) [[unlikely]] {
      sorted_.back().impulse += unsorted_[entry.value]->impulse;
    } else {
      sorted_.push_back(*unsorted_[entry.value]);
    }
  }
}

template <class Entry>
Reporter::Difference Reporter::compare(std::span<const Entry> before, std::span<const Entry> now) {
  list_keys(before, old_keys_);
  list_keys(now, new_keys_);
  grow_to(gone_, before.size() + 1);
  grow_to(come_, now.size() + 1);
  std::size_t gone = 0;
  std::size_t come = 0;
  // Which list is ahead is a coin toss, so only a match takes a branch.
  for (std::uint32_t old = 0, next = 0; old + next < before.size() + now.size();) {
    const std::uint32_t old_first = old_keys_[old] <= new_keys_[next] ? 1 : 0;
    if (old_keys_[old] == new_keys_[next] && same_entities(before[old], now[next])) {
      ++old;
      ++next;
      continue;
    }
    gone_[gone] = old;
    come_[come] = next;
    gone += old_first;
    old += old_first;
    come += 1 - old_first;
    next += 1 - old_first;
  }
  return {{gone_.data(), gone}, {come_.data(), come}};
}

void Reporter::report_contacts(std::span<const Solver> solvers, std::vector<Contact>& touching,
                               Emit<ContactBegan> began, Emit<ContactEnded> ended) {
  const ProfileZone zone("collision.report");
  sort(solvers);
  const auto [gone, come] = compare<Contact>(touching, sorted_);
  emit_each(ended, gone, [&](ContactEnded& event, std::uint32_t i) {
    event.a = touching[i].a;
    event.b = touching[i].b;
    event.normal = touching[i].normal;
    event.obstacle = touching[i].obstacle;
  });
  emit_each(began, come, [&](ContactBegan& event, std::uint32_t i) { event.contact = sorted_[i]; });
  touching.swap(sorted_);
}

void Reporter::report_overlaps(std::span<const Overlap> now, std::vector<Overlap>& sensed,
                               Emit<SensorEntered> entered, Emit<SensorExited> exited) {
  const auto [gone, come] = compare<Overlap>(sensed, now);
  emit_each(exited, gone, [&](SensorExited& event, std::uint32_t i) {
    event = {sensed[i].sensor, sensed[i].other};
  });
  emit_each(entered, come, [&](SensorEntered& event, std::uint32_t i) {
    event = {now[i].sensor, now[i].other, now[i].fraction};
  });
  sensed.clear();
  if (!now.empty()) make_room(sensed, now.size());
  sensed.assign(now.begin(), now.end());
}

}  // namespace orrery::detail::collision
