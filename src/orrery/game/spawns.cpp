#include <orrery/game/spawns.hpp>

#include <orrery/game/detail/kind_spawning.hpp>

namespace orrery {
namespace {

/// A row that code gives has all its fields.
void stop_unless_complete(const detail::Recipe& recipe, bool has_place, bool has_row) {
  if (recipe.needed.empty()) return;
  const Result<> complete = recipe.check_needs([&](const std::string& key) {
    return key == "at" ? has_place || (has_row && recipe.at_field != nullptr) : has_row;
  });
  if (!complete) stop("a system spawns too little: {}", complete.error().message);
}

}  // namespace

KindSpawner::Source::Source(Access& access) : kinds_(&access.service<detail::KindTable>()) {
  const Spawner::Source in_turn(access);
  if (kinds_->may_have_effects()) affects_.emplace(access);
}

KindSpawner KindSpawner::Source::make(const SystemRun& run) const {
  return {*kinds_, run, affects_ ? std::optional(affects_->make(run)) : std::nullopt};
}

const detail::Recipe& KindSpawner::recipe_of(const KindName& kind, const Type* row) const {
  const detail::Recipe* recipe = kind.name ? kinds_->find(kind.name) : kinds_->find(kind.text);
  if (recipe == nullptr) {
    stop("a system spawns an {}",
         kinds_->unknown(kind.name ? likely_text(kind.name, kinds_->names()) : kind.text));
  }
  if (row != nullptr && row != recipe->row) {
    const bool has_row = recipe->row != &type_of<detail::NoRow>();
    stop("a system spawns the kind \"{}\" with a {}, and it takes {}{}.", recipe->name.text,
         detail::plain_name(*row), has_row ? "a " : "no row",
         has_row ? detail::plain_name(*recipe->row) : "");
  }
  return *recipe;
}

Entity KindSpawner::reserve() const {
  detail::forbid_in_parallel("spawning");
  return storage_->reserve();
}

EntityRef KindSpawner::spawn_default(const KindName& kind,
                                     const std::optional<Position>& at) const {
  const detail::Recipe* recipe = &recipe_of(kind, nullptr);
  if (recipe->row == &type_of<detail::NoRow>()) return spawn_row(kind, at, detail::NoRow{});
  stop_unless_complete(*recipe, at.has_value(), false);
  const Entity entity = reserve();
  changes_->push([recipe, entity, at](detail::Storage& storage) {
    build(storage, *recipe, entity, at, Value(*recipe->row).ref());
  });
  return finish(*recipe, entity);
}

void KindSpawner::put_effects(Entity entity, std::span<const Name> effects) const {
  if (!affects_) return;
  for (const Name effect : effects) affects_->put(entity, effect);
}

EntityRef KindSpawner::finish(const detail::Recipe& recipe, Entity entity) const {
  put_effects(entity, recipe.own.effects);
  return {detail::Editor(*changes_), entity};
}

void KindSpawner::build(detail::Storage& storage, const detail::Recipe& recipe, Entity entity,
                        const std::optional<Position>& at, ValueRef row) {
  stop_unless_complete(recipe, at.has_value(), true);
  if (!recipe.spare_draft) recipe.spare_draft = std::make_shared<detail::Draft>(recipe);
  detail::Particulars& given = recipe.spare_particulars;
  given.at.reset();
  given.z.reset();
  if (at) given.place(*at);
  if (const Result<> filled = recipe.spare_draft->fill(row, given); !filled) {
    stop("a system spawns a \"{}\" that is refused: {}", recipe.name.text, filled.error().message);
  }
  if (recipe.spare_draft->enter(storage, entity)) storage.relate({&entity, 1});
}

namespace detail {

Result<Newcomer> draft_newcomer(const Recipe& recipe, ValueRef row, const Particulars& given) {
  Draft draft(recipe);
  if (const Result<> filled = draft.fill(row, given); !filled) {
    return Error{ErrorCode::malformed, fmt::format("this \"{}\" is refused: {}", recipe.name.text,
                                                   filled.error().message)};
  }
  Particulars both{.effects = recipe.own.effects};
  for (const Name effect : given.effects) both.add(Noun::effect, effect);
  return Newcomer{{}, std::move(draft), std::move(both.effects)};
}

void Spawning::admit(std::vector<Newcomer> newcomers) const {
  std::vector<std::pair<Entity, std::vector<Name>>> bearers;
  for (Newcomer& one : newcomers) {
    if (!one.effects.empty()) bearers.emplace_back(one.entity, std::move(one.effects));
  }
  changes().push([all = std::move(newcomers)](Storage& storage) {
    std::vector<Entity> related;
    for (const Newcomer& one : all) {
      if (one.draft.enter(storage, one.entity)) related.push_back(one.entity);
    }
    storage.relate(related);
  });
  for (const auto& [entity, effects] : bearers) spawns.put_effects(entity, effects);
}

void Spawning::abandon(Entity reserved) const {
  changes().push([reserved](Storage& storage) {
    storage.spawn(reserved);
    storage.despawn(reserved);
  });
}

}  // namespace detail
}  // namespace orrery
