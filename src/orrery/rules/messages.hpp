// Messages between entities. One is any plain struct. It arrives in the tick after it was sent,
// and stays in the inbox until it expires or is forgotten.
#pragma once

#include <orrery/contracts/time.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {

inline constexpr Duration usual_message_life = std::chrono::seconds(1);

/// A message in an inbox, and the moment of its arrival.
template <class Message>
struct Received {
  static_assert(detail::is_storable<Message>());
  static std::string stored_name() { return "received " + type_of<Message>().name; }

  Message message;
  Entity entity;
  Entity sender;  ///< it may be dead by now
  Tick arrives = 0;
  Tick until = 0;

  [[nodiscard]] Entity counterpart() const { return sender; }
};

/// An entity has this while it has such messages. Systems read it through Mail.
template <class Message>
struct Inbox {
  static std::string stored_name() { return "inbox of " + type_of<Message>().name; }

  std::vector<Received<Message>> all;  ///< oldest first
  Tick noticed = 0;                    ///< rules have heard of those that had arrived by this tick

  [[nodiscard]] std::span<const Received<Message>> arrived(Tick tick) const {
    std::size_t count = all.size();
    while (count > 0 && all[count - 1].arrives > tick) --count;
    return {all.data(), count};
  }
};

namespace detail::rules {

struct Running {
  struct Source {
    explicit Source(Access& /*access*/) {}
    static Running make(const SystemRun& run) { return {run}; }
  };
  const SystemRun& run;
};

/// Makes sure that the stage has the system that `delivery` gives.
void carry_messages(Access& access, const Type& message, System (*delivery)(), bool sends);

template <class Message>
void post(ChangeList& changes, Received<Message> letter) {
  push_in_order(changes, [kept = std::move(letter)](Storage& storage) mutable {
    if (storage.get<Inbox<Message>>(kept.entity) == nullptr) {
      storage.set(kept.entity, Inbox<Message>{});
    }
    if (auto* inbox = storage.write<Inbox<Message>>(kept.entity)) {
      inbox->all.push_back(std::move(kept));
    }
  });
}

template <class Message>
void deliver(Time time, Query<Inbox<Message>> owners, Notice<Received<Message>> arrivals,
             Running running) {
  const auto has_expired = [&](const Received<Message>& one) { return one.until <= time.tick; };
  owners.each([&](Entity entity, Inbox<Message>& inbox) {
    // Rules may not have run at the very tick of an arrival.
    const auto arrived = inbox.arrived(time.tick);
    for (Received<Message>& one : std::span(inbox.all).first(arrived.size())) {
      if (one.arrives <= inbox.noticed) continue;
      one.until += time.tick - one.arrives;
      arrivals.on_return(one);
    }
    if (!arrived.empty()) inbox.noticed = arrived.back().arrives;
    std::erase_if(inbox.all, has_expired);
    if (inbox.all.empty())
      running.run.changes.push([entity](Storage& storage) {
        // Another message's rules may have answered meanwhile.
        const auto* now = storage.get<Inbox<Message>>(entity);
        if (now != nullptr && now->all.empty()) storage.remove<Inbox<Message>>(entity);
      });
  });
}

template <class Message>
void carry_messages(Access& access, bool sends = false) {
  carry_messages(
      access, type_of<Message>(),
      [] { return System("delivery of " + type_of<Message>().name, deliver<Message>); }, sends);
}

}  // namespace detail::rules

/// A system parameter: `alarms(Alarm{place}, sentry, captain)`.
template <class Message>
class Send {
 public:
  void operator()(Message message, Entity sender, Entity recipient,
                  Duration lasting = usual_message_life) const {
    const Tick arrives = time_.tick + 1;
    detail::rules::post<Message>(*changes_, {std::move(message), recipient, sender, arrives,
                                             arrives + std::max<Tick>(time_.ticks_in(lasting), 1)});
  }

  class Source {
   public:
    explicit Source(Access& access) : time_(access) {
      detail::rules::carry_messages<Message>(access, true);
    }
    [[nodiscard]] Send make(const SystemRun& run) const { return {time_.make(run), run.changes}; }

   private:
    SourceOf<Time>::Source time_;
  };

 private:
  Send(Time time, detail::ChangeList& changes) : time_(time), changes_(&changes) {}

  Time time_;
  detail::ChangeList* changes_;
};

/// A system parameter: `for (const Received<Alarm>& heard : mail.of(captain))`.
template <class Message>
class Mail {
  using Inboxes = Lookup<const Inbox<Message>>;

 public:
  /// What has arrived and not expired, oldest first.
  [[nodiscard]] std::span<const Received<Message>> of(Entity entity) const {
    const Inbox<Message>* inbox = inboxes_.get(entity);
    return inbox != nullptr ? inbox->arrived(tick_) : std::span<const Received<Message>>();
  }

  class Source {
   public:
    explicit Source(Access& access) : time_(access), inboxes_(access) {
      detail::rules::carry_messages<Message>(access);
    }
    [[nodiscard]] Mail make(const SystemRun& run) const {
      return {time_.make(run).tick, inboxes_.make(run)};
    }

   private:
    SourceOf<Time>::Source time_;
    typename Inboxes::Source inboxes_;
  };

 private:
  Mail(Tick tick, Inboxes inboxes) : tick_(tick), inboxes_(inboxes) {}

  Tick tick_;
  Inboxes inboxes_;
};

}  // namespace orrery
