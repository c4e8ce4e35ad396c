// Typed events between systems. They are values in the World, so they rewind with it.
//
// Each reader sees each event exactly once, in the order of emission: in the same tick if the
// emitter ran before the reader, and otherwise in the next.
#pragma once

#include <orrery/ecs/access.hpp>
#include <orrery/ecs/detail/storage.hpp>

namespace orrery {

/// Publishes events: `shots(Shot{...})`. Systems that emit or read one type run in turn.
template <class Event>
class Emit {
  using List = detail::EventList<Event>;

 public:
  void operator()(const Event& event) const {
    if (detail::after_parallel_loop != nullptr) [[unlikely]] {
      detail::after_parallel_loop->push([*this, event](detail::Storage&) { (*this)(event); });
      return;
    }
    auto& list = column_->write<List>(0);
    list.events.push_back(event);
    list.sources.push_back(place_);
  }

  void all(std::span<const Event> events) const {
    if (detail::after_parallel_loop != nullptr) [[unlikely]] {
      for (const Event& event : events) (*this)(event);
    } else if (!events.empty()) {
      column_->write<List>(0).add(events, place_);
    }
  }

  struct Source {
    explicit Source(Access& access) { access.claim(detail::Realm::events, type_of<List>(), true); }
    static Emit make(const SystemRun& run) {
      return {run.storage.events.column(type_of<List>()), run.place};
    }
  };

 private:
  Emit(detail::Column& column, std::uint32_t place) : column_(&column), place_(place) {}

  detail::Column* column_;
  std::uint32_t place_;
};

/// The events that this system has not seen yet: `for (const Shot& shot : shots)`.
template <class Event>
class Events : public std::span<const Event> {
  using List = detail::EventList<Event>;
  using Span = std::span<const Event>;

 public:
  explicit Events(Span events) : Span(events) {}

  class Source {
   public:
    explicit Source(Access& access) { access.claim(detail::Realm::events, type_of<List>(), false); }

    Events make(const SystemRun& run) {
      Span late;
      Span fresh;
      if (const List* list = run.storage.earlier_events.find<List>()) {
        late = Span(list->events).subspan(detail::count_before(list->sources, run.earlier_place));
      }
      if (const List* list = run.storage.events.find<List>()) fresh = list->events;
      if (fresh.empty()) return Events(late);
      // A system that also emits would move the fresh ones as it reads them.
      if (late.empty() && !run.access.writes(detail::Realm::events, type_of<List>())) {
        return Events(fresh);
      }
      joined_.assign(late.begin(), late.end());
      joined_.insert(joined_.end(), fresh.begin(), fresh.end());
      return Events(joined_);
    }

   private:
    std::vector<Event> joined_;
  };
};

}  // namespace orrery
