#include <orrery/game/detail/kind_recipe.hpp>

#include <orrery/contracts/side.hpp>
#include <orrery/rules/plan_state.hpp>
#include <orrery/rules/roles.hpp>

namespace orrery::detail {
namespace {

void add_once(std::vector<Name>& names, Name name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

}  // namespace

void Particulars::place(Position position) {
  at = position.xy();
  if (position.z != 0) z = position.z;
}

void Particulars::add(Noun noun, Name what) {
  if (noun == Noun::role) add_once(roles, what);
  if (noun == Noun::effect) add_once(effects, what);
  if (noun == Noun::group) add_once(groups, what);
  if (noun == Noun::plan) plan = what;
  if (noun == Noun::side) side = what;
  if (noun == Noun::player) player = what;
}

std::vector<std::string> entry_keys() {
  std::vector<std::string> keys;
  for (const Enumerator& key : type_of<EntryKey>().enumerators) keys.push_back(key.name);
  return keys;
}

std::string_view plain_name(const Type& type) {
  constexpr std::string_view prefix = "orrery.";
  return std::string_view(type.name).substr(type.name.starts_with(prefix) ? prefix.size() : 0);
}

Recipe::Recipe(SourceName kind, const Type& row_type)
    : name(std::move(kind)), row(&row_type), keys(entry_keys()) {
  const std::array<const Type*, common_components> common{
      &type_of<Position>(), &type_of<orrery::Named>(), &type_of<Groups>(), &type_of<OnSide>(),
      &type_of<Roles>(),    &type_of<PlanState>(),     &type_of<Parent>(), &type_of<OwnedBy>()};
  for (const Type* type : common) include(*type);
}

std::size_t Recipe::include(const Type& type) {
  if (const auto index = find(type)) return *index;
  components.push_back({&type});
  index_by_slot.resize(std::max<std::size_t>(index_by_slot.size(), type.slot + 1));
  index_by_slot[type.slot] = static_cast<std::uint32_t>(components.size());
  return components.size() - 1;
}

std::optional<std::size_t> Recipe::find(const Type& type) const {
  if (type.slot >= index_by_slot.size() || index_by_slot[type.slot] == 0) return std::nullopt;
  return index_by_slot[type.slot] - 1;
}

std::optional<Position> Recipe::place_in(ValueView values) const {
  if (at_field == nullptr) return std::nullopt;
  const auto* at = &as<float>(values.data() + at_field->offset);
  return Position{at[0], at[1], at_has_z ? at[2] : 0};
}

Result<> Recipe::check_needs(FunctionRef<bool(const std::string& key)> is_given) const {
  std::string missing;
  for (const std::string& key : needed) {
    if (!is_given(key)) missing += fmt::format("{}`{}`", missing.empty() ? "" : " and ", key);
  }
  if (missing.empty()) return {};
  return Error{ErrorCode::malformed, fmt::format("this \"{}\" needs {}.", name.text, missing)};
}

std::byte* room_in(Draft& draft, const Type& type) {
  const std::size_t index = draft.recipe_->index_by_slot[type.slot] - 1;
  std::optional<Value>& own = draft.own_[index];
  if (!own) own.emplace(type);
  draft.values_[index] = own->view().data();
  return const_cast<std::byte*>(draft.values_[index]);
}

/// Starts from the value that it has so far, or else from the default.
template <class T>
T& Draft::edit() {
  const Type& type = type_of<T>();
  const std::byte* before = values_[recipe_->index_by_slot[type.slot] - 1];
  std::byte* room = room_in(*this, type);
  if (before != room) as<T>(room) = before != nullptr ? as<T>(before) : T();
  return as<T>(room);
}

Result<> Draft::fill(ValueRef row, const Particulars& given) {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const std::optional<Value>& constant = recipe_->components[i].constant;
    values_[i] = constant ? constant->view().data() : nullptr;
  }
  if (given.at && recipe_->at_field != nullptr) {
    const ValueRef at = row.part(recipe_->at_field - recipe_->row->fields.data());
    at.part(0).set_real(given.at->x);
    at.part(1).set_real(given.at->y);
    if (given.z && recipe_->at_has_z) at.part(2).set_real(*given.z);
  }
  for (const KindParts::Maker& make : recipe_->makers) ORRERY_TRY(make(row.data(), *this));
  place(row, given);
  apply(recipe_->own);
  apply(given);
  return complete();
}

void Draft::place(ValueView row, const Particulars& given) {
  const Field* field = recipe_->at_field;
  if (field == nullptr) {
    if (given.at) edit<Position>().set_xy(*given.at);
  } else if (!recipe_->components[0].from_row || values_[0] == nullptr) {
    const auto* at = &as<float>(row.data() + field->offset);
    auto& position = edit<Position>();
    position.x = at[0];
    position.y = at[1];
    if (recipe_->at_has_z && at[2] != 0) position.z = at[2];
  } else if (recipe_->at_has_z) {
    return;  // a part has made the Position from the whole of the row's `at`
  }
  if (given.z) edit<Position>().z = *given.z;
}

void Draft::apply(const Particulars& given) {
  if (given.name) edit<orrery::Named>().name = given.name;
  if (given.side) edit<OnSide>().side = given.side;
  if (given.player) edit<OwnedBy>().player = given.player;
  if (given.plan) edit<PlanState>() = {given.plan};
  if (given.parent) edit<Parent>().entity = given.parent;
  for (const Name group : given.groups) add_once(edit<Groups>().names, group);
  for (const Name role : given.roles) edit<Roles>().add(role);
}

Result<> Draft::complete() {
  const auto unmet = [&](const Recipe::Need& need) {
    return values_[need.has] != nullptr && values_[need.needs] == nullptr;
  };
  // A default may itself need others.
  for (bool added = true; added;) {
    added = false;
    for (const Recipe::Need& need : recipe_->defaults) {
      if (!unmet(need)) continue;
      values_[need.needs] = need.fallback->view().data();
      added = true;
    }
  }
  const auto found = std::ranges::find_if(recipe_->requirements, unmet);
  if (found == recipe_->requirements.end()) return {};
  return Error{ErrorCode::malformed,
               fmt::format("it has {} and so needs {}, which it lacks.{}",
                           plain_name(*recipe_->components[found->has].type),
                           plain_name(*recipe_->components[found->needs].type),
                           found->needs == 0 ? " Give it an `at`." : "")};
}

const Recipe::Home& Draft::home_in(Storage& storage) const {
  if (std::exchange(recipe_->homes_epoch, storage.epoch()) != storage.epoch()) {
    recipe_->homes.clear();
  }
  const auto both_or_neither = [](const Column* column, const std::byte* value) {
    return (column == nullptr) == (value == nullptr);
  };
  for (const Recipe::Home& home : recipe_->homes) {
    if (std::ranges::equal(home.columns, values_, both_or_neither)) return home;
  }
  Signature signature;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (values_[i] != nullptr) signature.push_back(recipe_->components[i].type);
  }
  Recipe::Home home{&storage.table_with(std::move(signature))};
  for (const Recipe::Component& component : recipe_->components) {
    home.columns.push_back(home.table->by_type[component.type->slot]);
  }
  return recipe_->homes.emplace_back(std::move(home));
}

bool Draft::enter(Storage& storage, Entity entity) const {
  const Recipe::Home& home = home_in(storage);
  storage.enter(entity, *home.table);
  for (std::size_t i = 0; i < values_.size(); ++i) {
    Column* column = home.columns[i];
    if (column == nullptr || column == &home.table->entities) continue;  // absent, or a tag
    copy_values(column->type(), column->append(), values_[i], 1);
  }
  return home.table->has_relations;
}

}  // namespace orrery::detail
