// How the World keeps one tick's events of one type.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <orrery/core/reflect.hpp>

namespace orrery::detail {

/// The source of an event that came from outside the schedule, between ticks.
inline constexpr std::uint32_t after_all_systems = 0xffffffff;

template <class Event>
struct EventList {
  static_assert(is_storable<Event>());
  static std::string stored_name() { return "events of " + type_of<Event>().name; }

  std::vector<Event> events;
  /// The place in the schedule of the system that emitted each, which never decreases. A reader
  /// takes this tick's events from before its own place and the last tick's from there on, so it
  /// sees each event once with no cursor to store.
  std::vector<std::uint32_t> sources;

  void add(std::span<const Event> more, std::uint32_t source) {
    // An emptied vector would grow to the exact size, and so again at each new record.
    if (const std::size_t needed = events.size() + more.size(); needed > events.capacity()) {
      events.reserve(2 * needed);
      sources.reserve(2 * needed);
    }
    events.insert(events.end(), more.begin(), more.end());
    sources.resize(events.size(), source);
  }
};

/// A resource, while there are any: the events that passed while a reader was left out of runs.
template <class Event>
struct Unread {
  static std::string stored_name() { return "unread events of " + type_of<Event>().name; }

  // Not a map, which would be slow to compile for each type of event.
  std::vector<Event> events;
  std::vector<std::string> readers;  ///< of each, in order
};

/// The first of a reader's and their count, among `events` of them. With none, it is where they go.
std::pair<std::ptrdiff_t, std::ptrdiff_t> find_unread(const std::vector<std::string>& readers,
                                                      std::size_t events, std::string_view reader);
/// Gives that reader so many more, or with 0 takes all of its own away.
void note_unread(std::vector<std::string>& readers, std::string_view reader, std::size_t more);

/// A resource for one tick, after a save is loaded by a build whose systems are in another order:
/// for each system, the place that it had when the saved events were emitted.
struct EarlierPlaces {
  std::vector<std::uint32_t> by_place;
};

/// How many of the events came from before that place in the schedule.
std::size_t count_before(const std::vector<std::uint32_t>& sources, std::uint32_t place);

}  // namespace orrery::detail
