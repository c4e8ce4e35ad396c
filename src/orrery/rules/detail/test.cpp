// Evaluating conditions.
#include <bit>

#include <orrery/contracts/side.hpp>
#include <orrery/core/random.hpp>
#include <orrery/rules/detail/bound.hpp>

namespace orrery::detail::rules {
namespace {

constexpr double chance_scale = 0x1p53;

/// The entities' draws are the numbers of one SplitMix64 stream, which the other parties pick.
std::uint64_t stream_for(std::uint64_t luck, Entity other, Entity it) {
  return other || it ? scramble(scramble(luck + other.id()) + it.id()) : luck;
}

std::uint64_t draw(std::uint64_t stream, Entity self) {
  return scramble(stream + std::rotl(self.id(), 32) * golden_step) >> 11;
}

}  // namespace

Test::Test(const ConditionText& text, Binder& binder)
    : kind_(text.kind),
      is_empty_(kind_ == Kind::all && text.parts.empty()),
      text_(&text),
      name_(text.word.name) {
  for (const ConditionText& part : text.parts) parts_.emplace_back(part, binder);
  if (kind_ <= Kind::negation) return;
  if (kind_ == Kind::chance) {
    const bool fits = text.number >= 0 && text.number <= 1;
    if (!fits) binder.mistake(fmt::format("has {}. Give one from 0 to 1.", text.text));
    least_ = fits ? static_cast<std::uint64_t>(text.number * chance_scale) : 0;
    salt_ = binder.salt = scramble(binder.salt + golden_step);
    return;
  }

  subject_ = Finder(text.subject, binder);
  of_self_ = subject_.is_self();
  if (text.object) object_ = Finder(*text.object, binder);
  if (kind_ == Kind::bears) {
    binder.book.mistakes.mention(Noun::effect, text.word);
    EffectStore::claim(binder.access, false);
    least_ = static_cast<std::uint64_t>(std::max(text.number, 1.0));
    const EffectKind* effect = binder.book.effects.kind(name_);
    if (least_ > 1 && effect != nullptr && !effect->stacks) {
      binder.mistake(fmt::format("asks whether {}, but that effect lacks stacks().", text.text));
    }
  } else if (kind_ == Kind::plays) {
    binder.book.mistakes.mention(Noun::role, text.word);
    binder.access.claim(Realm::component, type_of<Roles>(), false);
  } else if (kind_ == Kind::side) {
    binder.access.claim(Realm::component, type_of<OnSide>(), false);
  } else if (kind_ == Kind::probe) {
    const std::size_t first = binder.access.claims().size();
    probe_ = text.bind(binder);
    // Steps change only effects, inboxes and events, and plans their own state.
    const auto is_changeable = [](const Claim& claim) {
      return claim.realm == Realm::events || claim.type == &type_of<Effects>() ||
             claim.type == &type_of<PlanState>() ||
             (claim.type != nullptr && claim.type->name.starts_with("inbox of "));
    };
    steady_ = subject_.is_self() &&
              std::ranges::none_of(std::span(binder.access.claims()).subspan(first), is_changeable);
  }
}

inline bool Test::holds_of(const Case& now, Entity entity) const {
  switch (kind_) {
    case Kind::bears: {
      const auto* effects = now.component<Effects>(entity);
      if (effects == nullptr) effects = now.book.effects.newcomer(entity);
      return effects != nullptr &&
             (least_ == 1 ? effects->has(name_) : effects->count(name_) >= least_);
    }
    case Kind::plays: {
      const auto* roles = now.component<Roles>(entity);
      return roles != nullptr && roles->has(name_);
    }
    case Kind::side: {
      const auto* own = now.component<OnSide>(entity);
      return own != nullptr && own->side && object_.any(now, [&](Entity another) {
        const auto* theirs = now.component<OnSide>(another);
        return theirs != nullptr && theirs->side == own->side;
      });
    }
    case Kind::among: return object_.contains(now, entity);
    default: return probe_.holds(now, entity);
  }
}

bool Test::evaluate(const Case& now) const {
  if (kind_ == Kind::chance) {
    return draw(stream_for(now.luck ^ salt_, now.other, now.it), now.self) < least_;
  }
  if (of_self_) return now.self && holds_of(now, now.self);
  return evaluate_in_full(now);
}

[[gnu::noinline]] bool Test::evaluate_in_full(const Case& now) const {
  const auto part_holds = [&](const Test& part) { return part.holds(now); };
  switch (kind_) {
    case Kind::all: return std::ranges::all_of(parts_, part_holds);
    case Kind::any: return std::ranges::any_of(parts_, part_holds);
    case Kind::negation: return !parts_[0].holds(now);
    default: break;
  }
  if (!text_->subject.all) {
    return subject_.any(now, [&](Entity entity) { return holds_of(now, entity); });
  }
  bool some = false;
  return !subject_.any(now, [&](Entity entity) {
    some = true;
    return !holds_of(now, entity);
  }) && some;
}

std::string Test::blame(const Case& now) const {
  if (kind_ == Kind::all && text_->word.text.empty()) {
    for (const Test& part : parts_) {
      if (!part.holds(now)) return part.blame(now);
    }
  }
  const bool nobody = kind_ > Kind::negation && kind_ != Kind::chance &&
                      !subject_.any(now, [](Entity) { return true; });
  return nobody ? fmt::format("{} (there is no such entity)", text_->text) : text_->text;
}

void Test::sift(const Case& now, RowSet& set) const {
  if (set.count == 0) return;
  if (kind_ == Kind::all) {
    for (const Test& part : parts_) {
      if (part.kind_ == Kind::chance) part.sift(now, set);
    }
    // A function may count on the clauses before it, as on the right of &&.
    for (const Test& part : parts_) {
      if (part.kind_ == Kind::chance) continue;
      part.sift(now, set);
      if (!part.steady_) return;
    }
  } else if (kind_ == Kind::chance) {
    set.keep([stream = stream_for(now.luck ^ salt_, {}, {}), bound = least_,
              entities = set.entities](std::size_t place) {
      return draw(stream, entities[place]) < bound;
    });
  } else if (steady_) {
    probe_.sift(now, set);
  }
}

}  // namespace orrery::detail::rules
