// Evaluating conditions.
#include <orrery/contracts/side.hpp>
#include <orrery/core/random.hpp>
#include <orrery/rules/detail/bound.hpp>

namespace orrery::detail::rules {
namespace {

constexpr double chance_scale = 0x1p53;

std::uint64_t draw(std::uint64_t luck, Entity self, Entity other) {
  return scramble(scramble(luck + self.id() * golden_step) + other.id()) >> 11;
}

}  // namespace

Test::Test(const ConditionText& text, Binder& binder)
    : kind_(text.kind), text_(&text), name_(text.word.name) {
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
  if (text.object) object_ = Finder(*text.object, binder);
  if (kind_ == Kind::bears) {
    binder.book.mistakes.mention(Noun::effect, text.word);
    EffectStore::claim(binder.access, false);
    least_ = static_cast<std::uint64_t>(std::max(text.number, 1.0));
  } else if (kind_ == Kind::plays) {
    binder.book.mistakes.mention(Noun::role, text.word);
    binder.access.claim(Realm::component, type_of<Roles>(), false);
  } else if (kind_ == Kind::side) {
    binder.access.claim(Realm::component, type_of<OnSide>(), false);
  } else if (kind_ == Kind::probe) {
    const std::size_t first = binder.access.claims().size();
    probe_ = text.bind(binder);
    // Steps change only effects, inboxes and events.
    const auto is_changeable = [](const Claim& claim) {
      return claim.realm == Realm::events || claim.type == &type_of<Effects>() ||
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
      return effects != nullptr && (least_ == 1 ? effects->has(name_) : effects->count(name_) >= least_);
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
    case Kind::among:
      return object_.contains(now, entity);
    default:
      return probe_(now, entity);
  }
}

bool Test::holds(const Case& now) const {
  const auto part_holds = [&](const Test& part) { return part.holds(now); };
  switch (kind_) {
    case Kind::all:
      return std::ranges::all_of(parts_, part_holds);
    case Kind::any:
      return std::ranges::any_of(parts_, part_holds);
    case Kind::negation:
      return !parts_[0].holds(now);
    case Kind::chance:
      return draw(now.luck ^ salt_, now.self, now.other) < least_;
    default:
      break;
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

void Test::sift(Case& now, RowSet& set) const {
  if (set.count == 0) return;
  const std::uint32_t first = set.rows[0] / page_rows * page_rows;
  const Entity* entities = &now.table->entities.read<Entity>(first);
  const auto keep = [&](const auto& wanted) {
    std::uint32_t kept = 0;
    for (std::uint32_t i = 0, count = set.count; i < count; ++i) {
      const std::uint32_t row = set.rows[i];
      set.rows[kept] = row;
      kept += wanted(row, entities[row - first]) ? 1 : 0;
    }
    set.count = kept;
  };
  if (kind_ == Kind::all) {
    for (const Test& part : parts_) {
      part.sift(now, set);
      // A function may count on the clauses before it, as on the left of &&.
      if (!part.steady_ && part.kind_ != Kind::chance) {
        for (const Test* later = &part + 1; later != parts_.data() + parts_.size(); ++later) {
          if (later->kind_ == Kind::chance) later->sift(now, set);
        }
        return;
      }
    }
  } else if (kind_ == Kind::chance) {
    keep([luck = now.luck ^ salt_, bound = least_](std::uint32_t /*row*/, Entity entity) {
      return draw(luck, entity, {}) < bound;
    });
  } else if (steady_) {
    keep([&](std::uint32_t row, Entity entity) {
      now.self = entity;
      now.row = row;
      return probe_(now, entity);
    });
  }
}

}  // namespace orrery::detail::rules
