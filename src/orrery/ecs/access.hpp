// How a type becomes a parameter of systems. Games need this only to write such a type.
//
// A parameter type P has a nested class P::Source. The schedule makes one for each system, from an
// Access in which it declares what it touches, and calls `P make(const SystemRun&)` at each run.
// A Source may hold other Sources, which is how a plugin builds a parameter out of the basic ones.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <orrery/core/reflect.hpp>
#include <orrery/core/result.hpp>
#include <orrery/ecs/detail/change_list.hpp>

namespace orrery {

class World;
struct SystemRun;

namespace detail {

enum class Realm : std::uint8_t { component, resource, events, cache, entity_slots };

struct Claim {
  Realm realm;
  Slot slot;
  bool writes;
  const Type* type = nullptr;  ///< of a component, resource or event list
};

/// The objects that a schedule holds for its systems, apart from the World.
struct Belongings {
  struct Cached {
    std::shared_ptr<void> object;
    void (*reset)(void* object);
  };
  std::map<Slot, Cached> caches;
  std::map<Slot, void*> services;
  std::vector<std::function<void()>> forgetters;  ///< each drops a cache that a Source holds
};

struct EventReader {
  Slot event;
  /// Called in place of a system that is left out of a run.
  void (*keep_for_later)(const SystemRun& run);
};

/// What an event-only system runs on.
struct AwaitedEvent {
  const Type* type;
  std::function<Neighbours(const SystemRun&)> unseen;
};

}  // namespace detail

/// What one system reads and writes.
class Access {
 public:
  /// An object given to Schedule::provide. This claims nothing: see Service for use during a run.
  template <class T>
  [[nodiscard]] T& service() const {
    auto* found = static_cast<T*>(belongings_->services[detail::slot_of<T>()]);
    if (found == nullptr) {
      stop("a system needs the service {}. Call Schedule::provide with one before adding it.",
           detail::spelling<T>());
    }
    return *found;
  }
  /// Has the function called each time the system returns.
  void afterwards(std::function<void(const SystemRun&)> finish) {
    finishers_.push_back(std::move(finish));
  }
  void claim_everything() { exclusive_ = true; }

  // For the engine.

  explicit Access(detail::Belongings& belongings) : belongings_(&belongings) {}
  void claim(detail::Claim claim) { claims_.push_back(claim); }
  void claim(detail::Realm realm, const Type& type, bool writes) {
    claim({realm, type.slot, writes, &type});
  }
  /// As `afterwards`, ahead of those that are there.
  void first_afterwards(std::function<void(const SystemRun&)> finish) {
    finishers_.insert(finishers_.begin(), std::move(finish));
  }
  void read_events(detail::EventReader reader);
  void await(detail::AwaitedEvent event) { awaited_ = std::move(event); }

  [[nodiscard]] bool exclusive() const { return exclusive_; }
  [[nodiscard]] bool writes(detail::Realm realm, const Type& type) const;
  [[nodiscard]] bool conflicts_with(const Access& other) const;
  [[nodiscard]] const std::vector<detail::Claim>& claims() const { return claims_; }
  [[nodiscard]] const auto& finishers() const { return finishers_; }
  [[nodiscard]] const auto& event_readers() const { return event_readers_; }
  [[nodiscard]] const std::optional<detail::AwaitedEvent>& awaited() const { return awaited_; }
  [[nodiscard]] detail::Belongings& belongings() const { return *belongings_; }

 private:
  detail::Belongings* belongings_;
  std::vector<detail::Claim> claims_;
  std::vector<std::function<void(const SystemRun&)>> finishers_;
  std::vector<detail::EventReader> event_readers_;
  std::optional<detail::AwaitedEvent> awaited_;
  bool exclusive_ = false;
};

/// What a Source gets when its system is about to run.
struct SystemRun {
  World& world;
  detail::Storage& storage;
  const Access& access;
  detail::ChangeList& changes;  ///< applied at the end of the phase
  std::uint32_t place;          ///< of the system in the schedule
  std::uint32_t earlier_place;  ///< in the last tick; it differs only after a load by another build
  std::string_view name;        ///< under which the World keeps the system's state
  const std::byte* event = nullptr;  ///< that an event-only system is running on
  bool again = false;                ///< it has already run on another in this tick
};

}  // namespace orrery
