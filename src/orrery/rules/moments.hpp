// How a plugin or any other system offers a moment to rules.
//
// A moment is a plain struct. It happens to its field `entity`, and its field `other` is the
// counterpart. Where those go by other names, give it `Entity who() const` or
// `Entity counterpart() const`. One with no entity, or a null one, happens to the world and to each
// plugin.
#pragma once

#include <memory>

#include <orrery/ecs/events.hpp>

namespace orrery {
namespace detail::rules {

struct MomentType {
  const Type* type = nullptr;  ///< null for the clock's moments
  const Type* events = nullptr;
  bool has_self = false;
  bool has_other = false;
};

struct Parties {
  Entity self;
  Entity other;
};

template <class Moment>
MomentType moment_type() {
  return {&type_of<Moment>(), &type_of<EventList<Moment>>(),
          requires(Moment one) { one.who(); } || requires(Moment one) { one.entity.id(); },
          requires(Moment one) { one.counterpart(); } || requires(Moment one) { one.other.id(); }};
}

template <class Moment>
Parties parties_of([[maybe_unused]] const Moment& moment) {
  Parties parties;
  if constexpr (requires { moment.who(); }) {
    parties.self = moment.who();
  } else if constexpr (requires { moment.entity.id(); }) {
    parties.self = moment.entity;
  }
  if constexpr (requires { moment.counterpart(); }) {
    parties.other = moment.counterpart();
  } else if constexpr (requires { moment.other.id(); }) {
    parties.other = moment.other;
  }
  return parties;
}

/// The rules of one moment, made ready for one system. What they touch becomes its access.
class Hearing {
 public:
  Hearing(Access& access, const MomentType& moment);

  [[nodiscard]] bool has_rules() const { return rules_ != nullptr; }
  [[nodiscard]] bool is_heeded() const { return heeded_ == nullptr || *heeded_; }
  void hear(const SystemRun& run, const Parties& parties, const std::byte* moment) const;
  /// What is to be done when the system returns.
  [[nodiscard]] ChangeList& on_return() const { return *on_return_; }

 private:
  struct BoundRules;
  std::shared_ptr<const BoundRules> rules_;
  std::shared_ptr<ChangeList> on_return_;
  const bool* heeded_ = nullptr;
};

}  // namespace detail::rules

/// A system parameter: `landings(Landed{entity, speed})`. The moment is also an event, which
/// systems may read with Events<T>.
template <class Moment>
class Notice {
  using Hearing = detail::rules::Hearing;

 public:
  /// Its rules are evaluated before this returns. From a parallel loop they are evaluated after the
  /// loop, in the order of its rows.
  void operator()(const Moment& moment) const {
    emit_(moment);
    if (!hearing_->has_rules()) return;
    if (detail::after_parallel_loop != nullptr)
      return detail::after_parallel_loop->push(job(moment));
    hear(moment);
  }

  /// For a system that is half-way through changing the entity: the rules wait until it returns.
  void on_return(const Moment& moment) const {
    emit_(moment);
    if (hearing_->has_rules()) detail::push_in_order(hearing_->on_return(), job(moment));
  }

  /// False if no rule waits for it and no system reads it, so that a costly one may be left out.
  [[nodiscard]] bool is_heeded() const { return hearing_->is_heeded(); }

  /// The rules alone, for a moment that is an event already.
  void hear(const Moment& moment) const {
    hearing_->hear(*run_, detail::rules::parties_of(moment), detail::bytes_of(&moment));
  }

  class Source {
   public:
    explicit Source(Access& access)
        : emit_(access), hearing_(access, detail::rules::moment_type<Moment>()) {}
    [[nodiscard]] Notice make(const SystemRun& run) const {
      return {emit_.make(run), hearing_, run};
    }

   private:
    typename Emit<Moment>::Source emit_;
    Hearing hearing_;
  };

 private:
  Notice(Emit<Moment> emit, const Hearing& hearing, const SystemRun& run)
      : emit_(emit), hearing_(&hearing), run_(&run) {}

  auto job(const Moment& moment) const {
    return [*this, moment](detail::Storage& /*storage*/) { hear(moment); };
  }

  Emit<Moment> emit_;
  const Hearing* hearing_;
  const SystemRun* run_;
};

}  // namespace orrery
