// Typed events between systems. They are values in the World, so they rewind with it.
//
// Each reader sees each event exactly once, in the order of emission: in the same tick if the
// emitter ran before the reader, and otherwise in the next. A reader that is left out of a run
// gets those events when it next runs.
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
    explicit Source(Access& access) {
      access.claim(detail::Realm::events, type_of<List>(), false);
      access.read_events({detail::slot_of<Event>(), keep_for_later});
    }

    Events make(const SystemRun& run) {
      if (run.again) return Events({});
      const Span kept = take_kept(run);
      const auto [late, fresh] = passing(run);
      if (kept.empty() && fresh.empty()) return Events(late);
      // A system that also emits would move the fresh ones as it reads them.
      if (kept.empty() && late.empty() &&
          !run.access.writes(detail::Realm::events, type_of<List>())) {
        return Events(fresh);
      }
      joined_.clear();
      for (const Span part : {kept, late, fresh}) {
        joined_.insert(joined_.end(), part.begin(), part.end());
      }
      return Events(joined_);
    }

   private:
    using Unread = detail::Unread<Event>;

    /// The last tick's events from this system's place on, and this tick's so far.
    static std::pair<Span, Span> passing(const SystemRun& run) {
      Span late;
      Span fresh;
      if (const List* list = run.storage.earlier_events.find<List>()) {
        late = Span(list->events).subspan(detail::count_before(list->sources, run.earlier_place));
      }
      if (const List* list = run.storage.events.find<List>()) fresh = list->events;
      return {late, fresh};
    }

    // Both change Unread by a deferred change, so that readers do not conflict with each other.

    static void keep_for_later(const SystemRun& run) {
      const auto [late, fresh] = passing(run);
      for (const Span part : {late, fresh}) {
        if (part.empty()) continue;
        run.changes.push([reader = std::string(run.name),
                          more = std::vector(part.begin(), part.end())](detail::Storage& storage) {
          detail::Column& column = storage.resources.filled_column(type_of<Unread>());
          auto& [events, readers] = column.write<Unread>(0);
          const auto [first, count] = detail::find_unread(readers, events.size(), reader);
          const Span added = more;
          events.insert(events.begin() + first + count, added.begin(), added.end());
          detail::note_unread(readers, reader, more.size());
        });
      }
    }

    static Span take_kept(const SystemRun& run) {
      const Unread* unread = run.storage.resources.find<Unread>();
      if (unread == nullptr) return {};
      const auto own = detail::find_unread(unread->readers, unread->events.size(), run.name);
      if (own.second == 0) return {};
      run.changes.push([reader = std::string(run.name)](detail::Storage& storage) {
        detail::Column& column = storage.resources.filled_column(type_of<Unread>());
        auto& [events, readers] = column.write<Unread>(0);
        const auto [first, count] = detail::find_unread(readers, events.size(), reader);
        events.erase(events.begin() + first, events.begin() + first + count);
        detail::note_unread(readers, reader, 0);
        if (events.empty()) column.clear();
      });
      return Span(unread->events).subspan(own.first, own.second);
    }

    std::vector<Event> joined_;
  };
};

/// A system that takes this runs only on that type of event: once for each, at its usual place.
/// `void aim(On<Click> click, ...) { ... click->at ... }`
template <class Event>
class On {
 public:
  explicit On(const Event& event) : event_(&event) {}
  const Event& operator*() const { return *event_; }
  const Event* operator->() const { return event_; }

  struct Source {
    explicit Source(Access& access) {
      const Type& type = type_of<Event>();
      if (const auto& awaited = access.awaited()) {
        if (awaited->type == &type) return;
        stop("a system runs on both {} and {}. Make two systems, or read one with Events<T>.",
             awaited->type->name, type.name);
      }
      // They are copied, because a system that takes World& could move them.
      access.await({&type, [source = typename Events<Event>::Source(access),
                            copy = std::vector<Event>()](const SystemRun& run) mutable {
                      const Events<Event> unseen = source.make(run);
                      copy.assign(unseen.begin(), unseen.end());
                      return detail::Neighbours{detail::bytes_of(copy.data()), copy.size()};
                    }});
    }
    static On make(const SystemRun& run) { return On(detail::as<Event>(run.event)); }
  };

 private:
  const Event* event_;
};

}  // namespace orrery
