// Taking steps, and evaluating rules.
#include <fmt/format.h>

#include <cmath>

#include <orrery/codec/json.hpp>
#include <orrery/ecs/world.hpp>
#include <orrery/rules/detail/wiring.hpp>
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
    : kind_(text.kind), text_(&text), when_(text.when, binder), owner_(&binder.word) {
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
  if (!std::isfinite(text.strength.value_or(1))) {
    binder.mistake(fmt::format("gives {} a strength that is no finite number.", said));
  }
  if (text.lasting) lasting_ = binder.book.ticks_in(*text.lasting, binder.word, binder.owner);

  for (const StepText& part : text.parts) parts_.emplace_back(part, binder);
  if (kind_ > Kind::first_of && kind_ != Kind::give) subject_ = Finder(text.subject, binder);
  if (text.bind) deed_ = text.bind(binder);
  if (kind_ == Kind::message && !text.lasting) {
    lasting_ = binder.book.ticks_in({usual_message_life}, binder.word, binder.owner);
  }
  if (kind_ == Kind::effect) {
    binder.book.mistakes.mention(Noun::effect, text.word);
    EffectStore::claim(binder.access, true);
    effect_ = binder.book.effects.kind(text.word.name);
  }
  if (kind_ == Kind::trigger || kind_ == Kind::give) bind_commands(binder);
}

void Act::bind_commands(Binder& binder) {
  const bool by_name = kind_ == Kind::give;
  if (by_name) binder.book.mistakes.mention(Noun::command, text_->word);
  Wiring* wiring = binder.wiring;
  if (wiring == nullptr) {
    own_wiring_ = std::make_shared<Wiring>(binder.book);
    wiring = own_wiring_.get();
  } else {  // it may come round to a command that is in progress
    Emit<CameRound>::Source{binder.access};
  }
  wiring_ = wiring;
  const std::size_t wired = wiring->bind(binder.access, binder.book, [&](const auto& command) {
    return by_name ? command.name.name == text_->word.name : !command.text.triggers.empty();
  });
  if (!by_name && wired == 0) {
    binder.mistake(
        fmt::format("says `{}`, but no command has a trigger. Add .by(...) to one.", text_->text));
  }
}

bool Act::apply_to(const Case& now, Entity entity) const {
  if (kind_ == Kind::trigger) return wiring_->trigger(now, entity);
  if (kind_ != Kind::effect) return deed_(now, entity, lasting_);
  const bool holds = text_->verb == EffectVerb::hold;
  const float strength = text_->strength.value_or(1);
  if (holds && now.holds != nullptr)
    now.holds->push_back({{}, effect_->name, entity, now.self, strength});
  return now.book.effects.change(
      now.run, entity, *effect_,
      {text_->verb, holds ? now.next_chance : lasting_, strength, now.self});
}

bool Act::apply(const Case& now) const {
  if (!when_.holds(now)) {
    if (now.done == nullptr) return false;
    now.done->push_back(fmt::format("({} needs {})", text_->text.empty() ? "a step" : text_->text,
                                    when_.blame(now)));
    return false;
  }
  bool applied = false;
  if (kind_ <= Kind::first_of) {
    for (const Act& part : parts_) {
      applied |= part.apply(now);
      if (applied && kind_ == Kind::first_of) break;
    }
    return applied;
  }
  if (kind_ == Kind::give) return wiring_->give(now, text_->word.name);

  // All are chosen before any is acted on.
  SmallList<Entity, 8> chosen;
  subject_.any(now, [&](Entity entity) {
    chosen.push_back(entity);
    return false;
  });
  const std::size_t told = now.done != nullptr ? now.done->size() : 0;
  for (const Entity entity : chosen) {
    if (!apply_to(now, entity)) continue;
    applied = true;
    if (now.done != nullptr || !now.book.traces(entity)) continue;
    now.book.note(
        now.run,
        {RuleTrace::Verdict::fired,
         now.self ? fmt::format("for {}", fields_text(ValueView::of(now.self), now.run.world))
                  : "command",
         owner_->text, "", text_->text});
  }
  if (now.done != nullptr) {
    now.done->insert(now.done->begin() + static_cast<std::ptrdiff_t>(told),
                     applied ? text_->text : fmt::format("({} does not apply)", text_->text));
  }
  return applied;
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
  if (text.moment.type != nullptr && !text.moment.has_self) {
    for (const Field& field : text.moment.type->fields) {
      if (&field.type() != &type_of<Entity>() || field.name == "other") continue;
      binder.mistake(fmt::format(
          "waits for a moment that does not say whom it happens to. Call its field `{0}` `entity`, "
          "or add `Entity who() const {{ return {0}; }}`. For the world, return a null Entity.",
          field.name));
    }
  }
  if (text.message != nullptr) binder.waits_for(*text.message);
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
  } else {
    line.detail = fmt::format("needs {}", when.blame(now));
  }
  now.book.note(now.run, std::move(line));
}

}  // namespace orrery::detail::rules
