// How a system causes something outside the world, such as a sound. See timeline/cues.hpp.
#pragma once

#include <orrery/ecs/events.hpp>
#include <orrery/timeline/cues.hpp>

namespace orrery {

class World;

namespace detail {

inline constexpr std::string_view cue_prefix = "cue ";

template <class T>
struct CueEvent {
  static_assert(is_storable<T>());
  static std::string stored_name() { return std::string(cue_prefix) + type_of<T>().name; }

  T value;
  Entity source;
};

/// Appends the cues among the World's latest events, numbered after those that `cues` has.
void collect_cues(const World& world, Tick tick, std::vector<GivenCue>& cues);

}  // namespace detail

/// A system parameter: `booms(Boom{place}, bomb)`. T is any plain struct. A stage hears its cues
/// through `Scenes::on_cue`.
template <class T>
class Cue {
  using Event = detail::CueEvent<T>;

 public:
  explicit Cue(Emit<Event> emit) : emit_(emit) {}

  /// A source lets a rollback tell this cue from others of its type in the tick.
  void operator()(const T& value, Entity source = {}) const { emit_(Event{value, source}); }

  class Source {
   public:
    explicit Source(Access& access) : emit_(access) {}
    Cue make(const SystemRun& run) { return Cue(emit_.make(run)); }

   private:
    typename Emit<Event>::Source emit_;
  };

 private:
  Emit<Event> emit_;
};

}  // namespace orrery
