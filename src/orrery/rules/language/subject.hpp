// Subjects: whom a condition asks about, or a step acts on.
#pragma once

#include <orrery/ecs/spawner.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/hosts.hpp>
#include <orrery/rules/language/step.hpp>
#include <orrery/rules/messages.hpp>

namespace orrery::language {

/// Any number of living entities. A condition holds if it does of any, and a step acts on each.
class [[nodiscard]] Subject {
  using Binder = detail::rules::Binder;
  using Case = detail::rules::Case;

 public:
  explicit Subject(detail::rules::SubjectText text) : text_(std::move(text)) {}

  /// Only those that play the role.
  Subject playing(SourceName role) const;
  /// Only those of which the condition holds, as `it`. A chance is drawn for each.
  Subject where(const Condition& condition) const;
  /// For a subject that a plugin offers: without the plugin, the stage does not start.
  template <class APlugin>
  Subject needing() const {
    Subject next = *this;
    next.text_.plugins.emplace_back(plugin_name<APlugin>(), text_.word.place).code =
        ErrorCode::fault;
    return next;
  }

  // Conditions.

  Condition exists() const;
  /// At least that many times, if it stacks.
  Condition bears(SourceName effect, int stacked = 1) const;
  Condition plays(SourceName role) const;
  Condition is_on_side(SourceName side) const;
  /// Both have a side, which is the same.
  Condition sides_with(const Subject& another) const;
  /// `other.is(named("boss"))`, `other.is(group("wolves"))`
  Condition is(const Subject& another) const;

  /// A fact that a plugin tells.
  template <class Fact>
  Condition is() const {
    return about("is " + type_of<Fact>().name, [](Binder& binder) {
      binder.asks_for_fact(type_of<Fact>());
      return detail::rules::bind_predicate([](const Fact&) { return true; }, binder);
    });
  }

  template <class Component>
  Condition has() const {
    return about("has " + type_of<Component>().name, [](Binder& binder) {
      return detail::rules::bind_predicate([](const Component&) { return true; }, binder);
    });
  }

  /// `self.has([](const Health& health) { return health.points < 20; })`. It is false for an entity
  /// that lacks a component, unless that is taken by pointer. The function may also take the
  /// Entity, the moment, Parties, and any system parameter that only reads.
  template <class Predicate>
  Condition has(Predicate predicate, const SourceName& label = "") const {
    const auto reads = detail::rules::ReaderOf<Predicate>::names();
    return about("has " + detail::rules::test_text(label, reads), [predicate](Binder& binder) {
      return detail::rules::bind_predicate(predicate, binder);
    });
  }

  /// A message that has arrived and not expired.
  template <class Message>
  Condition has_received() const {
    return about("has received " + type_of<Message>().name, [](Binder& binder) {
      binder.waits_for(type_of<Message>());
      detail::rules::carry_messages<Message>(binder.access);
      return detail::rules::bind_predicate(
          [](const Inbox<Message>& inbox, Time time) { return !inbox.arrived(time.tick).empty(); },
          binder);
    });
  }

  // Steps.

  /// Gives a command. If it has a field `entity`, that becomes the subject. In place of the command
  /// there may be a function that makes it, which reads as one of `has` does.
  template <class Given>
  Step does(Given given) const {
    if constexpr (detail::rules::IsReader<Given>) {
      using Reader = detail::rules::ReaderOf<Given>;
      return giving<typename Reader::Result>(
          std::nullopt, [given](Binder& binder) { return Reader::bind(given, binder); });
    } else {
      static_assert(detail::is_storable<Given>());
      return giving<Given>(Value(ValueView::of(given)), [given](Binder& /*binder*/) {
        return [given](const Case&, Entity) { return std::optional(given); };
      });
    }
  }

  /// `self.does(GoTo{}, &GoTo::target, named("gate"))`: with the first of another subject in that
  /// field. It does not apply if there is none.
  template <class Given>
  Step does(Given given, Entity Given::* field, const Subject& object) const {
    return giving<Given>(Value(ValueView::of(given)),
                         [given, field, text = object.text_](Binder& binder) {
                           return [given, field, first = detail::rules::bind_first(text, binder)](
                                      const Case& now, Entity) {
                             std::optional<Given> made = given;
                             return ((*made).*field = first(now)) ? made : std::nullopt;
                           };
                         });
  }

  /// `self.edits([](Health& health) { --health.points; })`, at the end of the phase, so that the
  /// sentences of this one all see the same. It does not apply to an entity without the component.
  /// A resource that `the_world` edits is there from the start.
  template <class Function>
  Step edits(Function function) const {
    using T = typename detail::rules::EditedBy<Function>::Type;
    return deed("edits " + type_of<T>().name, [function, kind = text_.kind](Binder& binder) {
      binder.reads(type_of<T>());
      using Kind = detail::rules::SubjectText::Kind;
      if (kind == Kind::world) binder.access.claim(detail::Realm::resource, type_of<T>(), false);
      return [function](const Case& now, Entity entity, Tick /*lasting*/) {
        const Changes changes(now.run.changes);
        if (now.component<T>(entity) != nullptr) {
          changes.edit<T>(entity, function);
        } else if (now.is_host(entity)) {
          changes.edit_resource<T>(function);
        } else {
          return false;
        }
        return true;
      };
    });
  }

  /// Gives the named commands that this entity is a trigger of.
  Step triggers() const;

  /// Drops the messages of that type that have arrived.
  template <class Message>
  Step forgets() const {
    return deed("forgets " + type_of<Message>().name, [](Binder& binder) {
      detail::rules::carry_messages<Message>(binder.access);
      binder.access.claim(detail::Realm::component, type_of<Inbox<Message>>(), true);
      return [](const Case& now, Entity entity, Tick /*lasting*/) {
        auto* inbox = now.run.storage.write<Inbox<Message>>(entity);
        return inbox != nullptr && std::erase_if(inbox->all, [&](const Received<Message>& one) {
                                     return one.arrives <= now.time.tick;
                                   }) != 0;
      };
    });
  }

  [[nodiscard]] const detail::rules::SubjectText& text() const { return text_; }

 private:
  Condition about(const std::string& predicate,
                  std::function<detail::rules::Probe(Binder&)> bind) const;
  Step deed(const std::string& predicate, std::function<detail::rules::Deed(Binder&)> bind) const;

  template <class T, class BindMaker>
  Step giving(std::optional<Value> constant, BindMaker bind_maker) const {
    return deed("does " + type_of<T>().name, [constant, bind_maker](Binder& binder) {
      binder.gives(type_of<T>(), constant);
      return [emit = typename Emit<Command<T>>::Source(binder.access), make = bind_maker(binder)](
                 const Case& now, Entity entity, Tick /*lasting*/) {
        std::optional<T> made = make(now, entity);
        if (!made) return false;
        if constexpr (requires { made->entity = entity; }) made->entity = entity;
        emit.make(now.run)({*std::move(made), no_player});
        return true;
      };
    });
  }

  detail::rules::SubjectText text_;
};

/// Whom the moment happened to, who follows the plan, or who triggered the command.
inline const Subject self{{detail::rules::SubjectText::Kind::self}};
/// The moment's counterpart.
inline const Subject other{{detail::rules::SubjectText::Kind::other}};
/// Within `where`: each of those that it chooses among.
inline const Subject it{{detail::rules::SubjectText::Kind::it}};
/// Its components are the resources.
inline const Subject the_world{{detail::rules::SubjectText::Kind::world}};

Subject plugin(SourceName name);
template <class APlugin>
Subject plugin(std::source_location where = std::source_location::current()) {
  return plugin(SourceName(plugin_name<APlugin>(), where));
}
Subject named(SourceName name);
Subject group(SourceName name);
Subject side(SourceName name);
/// Whoever plays the role.
Subject players_of(SourceName role);
Subject entities(std::vector<Entity> list);
/// A condition must then hold of each of them, and there must be at least one.
Subject all_of(const Subject& subject);

/// Those that a function finds, which is how a plugin offers a subject. It reads as one of
/// `self.has` does, and returns an Entity or a vector of them.
template <class Function>
Subject found_by(SourceName description, Function function) {
  using namespace detail::rules;
  SubjectText text{SubjectText::Kind::found, std::move(description)};
  text.bind = [function](Binder& binder) -> Find {
    return [read = ReaderOf<Function>::bind(function, binder)](const Case& now,
                                                               std::vector<Entity>& found) {
      auto result = read(now, now.self);
      if (result) found = {*std::move(result)};
    };
  };
  return Subject(std::move(text));
}

/// Who sent the latest such message that `self` has received.
template <class Message>
Subject sender_of() {
  return found_by("the sender of " + detail::rules::spoken(type_of<Message>().name),
                  [](Entity entity, Mail<Message> mail) {
                    const auto arrived = mail.of(entity);
                    return arrived.empty() ? Entity{} : arrived.back().sender;
                  });
}

/// `send(Alarm{}).to(group("sentries"))`, from `self`. In place of the message there may be a
/// function that makes it, which reads as one of `self.has` does.
template <class Given>
Unaimed send(Given given) {
  using namespace detail::rules;
  if constexpr (IsReader<Given>) {
    using Message = typename ReaderOf<Given>::Result;
    StepText text{StepText::Kind::message, "send " + spoken(type_of<Message>().name)};
    text.bind = [given](Binder& binder) -> Deed {
      carry_messages<Message>(binder.access, true);
      return [make = ReaderOf<Given>::bind(given, binder)](const Case& now, Entity recipient,
                                                           Tick lasting) {
        std::optional<Message> made = make(now, now.self);
        if (!made) return false;
        const Tick arrives = now.time.tick + 1;
        post<Message>(now.run.changes,
                      {*std::move(made), recipient, now.self, arrives, arrives + lasting});
        return true;
      };
    };
    return Unaimed(std::move(text));
  } else {
    return send([given] { return given; });
  }
}

}  // namespace orrery::language
