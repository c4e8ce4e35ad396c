// Taking steps, and evaluating rules.
#include <fmt/format.h>

#include <orrery/codec/json.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/rules/detail/bound.hpp>
#include <orrery/rules/messages.hpp>

namespace orrery::detail::rules {

namespace {

/// Entities go by their names.
std::string fields_text(ValueView value, const World& world) {
  if (const auto* entity = value.as<Entity>()) {
    if (const auto* named = world.get<orrery::Named>(*entity)) return named->name.text();
    return *entity ? fmt::format("entity {}", entity->index) : "nobody";
  }
  if (value.type().kind != TypeKind::structure) return to_json(value);
  std::vector<std::string> fields;
  fields.reserve(value.size());
  for (std::size_t i = 0; i < value.size(); ++i) {
    fields.push_back(
        fmt::format("{}: {}", value.type().fields[i].name, fields_text(value[i], world)));
  }
  return fmt::format("{{{}}}", fmt::join(fields, ", "));
}

}  // namespace

Act::Act(const StepText& text, Binder& binder, bool heads_command)
    : kind_(text.kind), text_(&text), when_(text.when, binder), is_deferred_(binder.in_command) {
  const bool puts = kind_ == Kind::effect && text.verb != EffectVerb::take;
  const std::string said = text.text.empty() ? "several steps" : fmt::format("`{}`", text.text);
  if (!text.triggers.empty() && !heads_command) {
    binder.mistake(
        fmt::format("gives {} a trigger. Only the whole step of rules.command takes `by`.", said));
  }
  if (text.lasting && kind_ != Kind::message && !(puts && text.verb != EffectVerb::hold)) {
    binder.mistake(fmt::format("gives {} a time. Only put, toggle and send take one.", said));
  }
  if (text.strength && !puts) {
    binder.mistake(fmt::format("gives {} a strength. Only put, toggle and hold take one.", said));
  }
  if (text.lasting) lasting_ = binder.book.ticks_of(*text.lasting, binder.word, binder.owner);

  for (const StepText& part : text.parts)
    has_holds_ |= parts_.emplace_back(part, binder).has_holds_;
  if (kind_ > Kind::first_of && kind_ != Kind::give) subject_ = Finder(text.subject, binder);
  if (text.bind) deed_ = text.bind(binder);
  if (kind_ == Kind::message && !text.lasting) {
    lasting_ = binder.book.ticks_of({usual_message_life}, binder.word, binder.owner);
  }
  if (kind_ == Kind::effect) {
    binder.book.mistakes.mention(Noun::effect, text.word);
    EffectStore::claim(binder.access, true);
    effect_ = binder.book.effects.kind(text.word.name);
    has_holds_ = text.verb == EffectVerb::hold;
  }
  if (kind_ == Kind::trigger || kind_ == Kind::give) bind_commands(binder);
}

void Act::bind_commands(Binder& binder) {
  const bool by_name = kind_ == Kind::give;
  if (by_name) binder.book.mistakes.mention(Noun::command, text_->word);
  if (is_deferred_) {
    if (by_name) Emit<Command<NamedCommand>>::Source{binder.access};
    if (!by_name) Emit<Command<Triggering>>::Source{binder.access};
    return;
  }
  for (const auto& command : binder.book.commands) {
    if (by_name ? command.name.name != text_->word.name : command.text.triggers.empty()) continue;
    has_holds_ |= commands_.emplace_back(command, binder.access, binder.book).act.has_holds_;
  }
}

bool Act::apply_to(const Case& now, Entity entity) const {
  const bool holds = kind_ == Kind::effect && text_->verb == EffectVerb::hold;
  if (kind_ == Kind::trigger && !is_deferred_) {
    for (const BoundCommand& command : commands_) command.give_if_triggered(now, entity);
    return true;
  }
  if (now.only_holds && !holds) return true;
  if (kind_ == Kind::trigger) {
    Emit<Command<Triggering>>::Source::make(now.run)(
        {{{.entities = std::vector{entity}}}, no_player});
    return true;
  }
  if (kind_ != Kind::effect) return deed_(now, entity, lasting_);
  return now.book.effects.change(
      now.run, entity, *effect_,
      {text_->verb, holds ? now.next_chance : lasting_, text_->strength.value_or(1), now.self});
}

bool Act::apply(const Case& now) const {
  if (!when_.is_empty() && !when_.holds(now)) return false;
  bool applied = false;
  if (kind_ <= Kind::first_of) {
    for (const Act& part : parts_) {
      applied |= part.apply(now);
      if (applied && kind_ == Kind::first_of) break;
    }
    return applied;
  }
  const std::size_t told = now.done != nullptr ? now.done->size() : 0;
  if (kind_ == Kind::give) {
    applied = true;
    for (const BoundCommand& command : commands_) command.give(now, {});
    if (is_deferred_ && !now.only_holds) {
      Emit<Command<NamedCommand>>::Source::make(now.run)({{text_->word.text}, no_player});
    }
  } else {
    // All are chosen before any is acted on.
    SmallList<Entity, 8> chosen;
    subject_.any(now, [&](Entity entity) {
      chosen.push_back(entity);
      return false;
    });
    for (const Entity entity : chosen) applied |= apply_to(now, entity);
  }
  if (applied && now.done != nullptr) {
    now.done->insert(now.done->begin() + static_cast<std::ptrdiff_t>(told), text_->text);
  }
  return applied;
}

BoundCommand::BoundCommand(const Book::Definition<StepText>& definition, Access& access, Book& book)
    : name(&definition.name) {
  Binder binder = binder_for(access, book, *name, fmt::format("the command \"{}\"", name->text));
  binder.in_command = true;
  binder.has_self = false;
  for (const SubjectText& trigger : definition.text.triggers)
    triggers.emplace_back(trigger, binder);
  binder.has_self = !triggers.empty();
  act = Act(definition.text, binder, true);
}

void BoundCommand::give(const Case& outer, Entity trigger) const {
  Case now = outer;
  now.take_up(trigger);
  now.other = now.it = {};
  now.moment = nullptr;
  act.apply(now);
}

void BoundCommand::give_if_triggered(const Case& outer, Entity trigger) const {
  const auto is_it = [&](const Finder& finder) { return finder.contains(outer, trigger); };
  if (std::ranges::any_of(triggers, is_it)) give(outer, trigger);
}

BoundRule::BoundRule(const Book::OwnedRule& rule, Access& access, Book& book)
    : definition(&rule), role(rule.role.name) {
  const RuleText& text = rule.text;
  Binder binder =
      binder_for(access, book, text.name,
                 fmt::format(R"(the rule "{}" of the role "{}")", text.name.text, rule.role.text),
                 text.moment);
  access.claim(Realm::component, type_of<Roles>(), false);
  when = Test(text.when, binder);
  then = Act(text.then, binder);
  if (text.then.parts.empty()) binder.mistake("has no steps. Add .then(...).");
  if (text.concerns) book.mistakes.mention(Noun::effect, text.effect);
}

std::string moment_text(const RuleText& rule) {
  return rule.moment_text.empty() ? spoken(rule.moment.type->name) : rule.moment_text;
}

std::string apply_traced(const Act& act, Case& now) {
  std::vector<std::string> done;
  now.done = &done;
  act.apply(now);
  now.done = nullptr;
  return fmt::format("{}", fmt::join(done, "; "));
}

void BoundRule::evaluate_traced(Case& now) const {
  const RuleText& text = definition->text;
  RuleTrace::Line line{RuleTrace::Verdict::held_back,
                       fmt::format("role \"{}\"", definition->role.text), text.name.text,
                       moment_text(text)};
  if (now.moment != nullptr) {
    line.moment +=
        fmt::format(" {}", fields_text(ValueView(*text.moment.type, now.moment), now.run.world));
  }
  if (when.holds(now)) {
    line.verdict = RuleTrace::Verdict::fired;
    line.detail = apply_traced(then, now);
    if (line.detail.empty()) line.detail = "no step applied";
  } else {
    line.detail = fmt::format("needs {}", when.blame(now));
  }
  now.book.note(now.run, std::move(line));
}

}  // namespace orrery::detail::rules
