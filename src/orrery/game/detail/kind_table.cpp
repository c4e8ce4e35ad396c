#include <orrery/game/detail/kind_table.hpp>

#include <orrery/codec/node.hpp>
#include <orrery/contracts/side.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/rules/plan_state.hpp>
#include <orrery/rules/roles.hpp>

namespace orrery::detail {

KindTable::KindTable(Mistakes& mistakes, bool wanted)
    : mistakes_(&mistakes), wanted_(wanted), sections_{{"space", &type_of<Space>()}} {}

void KindTable::define(std::span<const std::function<void(Kinds&)>> section) {
  for (const auto& function : section) function(kinds_);
  closed_ = true;
  if (!wanted_) return;
  for (Recipe& recipe : recipes_) {
    add_defaults(recipe);
    add_requirements(recipe);
    // An unknown one is told with the other mistakes, after the kind may have been spawned.
    std::erase_if(recipe.own.effects,
                  [&](Name effect) { return !mistakes_->knows(Noun::effect, effect); });
  }
  for (const auto& [text, recipe] : by_text_) names_.push_back(text);
  for (const Noun noun : {Noun::role, Noun::effect, Noun::plan, Noun::player}) {
    for (const std::string& text : mistakes_->names(noun)) vocabulary_.allow(noun, text);
  }
}

bool KindTable::in_time(const Place& place, std::string_view what) {
  if (!closed_) return true;
  misuse_ =
      Error{ErrorCode::fault,
            fmt::format("{} is defined in the wrong section. Define it in `kinds`.", what), place};
  mistakes_->add(misuse_.error());
  return false;
}

Recipe& KindTable::add(const SourceName& name, const Type& row, KindParts parts) {
  Recipe& recipe = recipes_.emplace_back(name, row);
  if (!in_time(name.place, fmt::format("the kind \"{}\"", name.text))) return recipe;
  if (mistakes_->define(Noun::kind, name)) {
    by_text_[name.text] = &recipe;
    by_name_[name.name] = &recipe;
  }
  take_row(recipe);
  for (Value& constant : parts.constants) {
    note_names_in(constant.view(), name);
    Recipe::Component& component = take_part(recipe, constant.type());
    component.constant = std::move(constant);
  }
  for (const Type* type : parts.made) take_part(recipe, *type).from_row = true;
  recipe.makers = std::move(parts.makers);
  return recipe;
}

void KindTable::take_row(Recipe& recipe) {
  const std::vector<Field>& fields = recipe.row->fields;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Field& field = fields[i];
    const Type* type = &field.type();
    const bool is_point =
        type == &type_of<Vec2>() || type == &type_of<Vec3>() || type == &type_of<Position>();
    if (field.name == "at" && is_point) {
      recipe.at_field = &field;
      recipe.at_has_z = type != &type_of<Vec2>();
      recipe.components[0].listed = true;
    } else if (std::ranges::find(recipe.keys, field.name) == recipe.keys.end()) {
      recipe.keys.push_back(field.name);
      recipe.field_of_key.push_back(i);
    } else {
      mistakes_->add(recipe.name.error(fmt::format(
          R"(the row {} of the kind "{}" has a field "{}", which is a key of every entity. {})",
          plain_name(*recipe.row), recipe.name.text, field.name,
          field.name == "at" ? "Make it a Vec2, Vec3 or Position, or rename it." : "Rename it.")));
    }
  }
}

Recipe::Component& KindTable::take_part(Recipe& recipe, const Type& type) {
  Recipe::Component& component = recipe.components[recipe.include(type)];
  if (component.constant || component.from_row) {
    mistakes_->add(recipe.name.error(fmt::format("the kind \"{}\" lists {} twice. Remove one.",
                                                 recipe.name.text, plain_name(type))));
  }
  component.listed = true;
  return component;
}

void KindTable::note_name(Noun noun, const SourceName& word) {
  if (noun == Noun::role || noun == Noun::effect || noun == Noun::plan || noun == Noun::player ||
      noun == Noun::kind) {
    mistakes_->mention(noun, word);
  } else {
    mistakes_->allow(noun, word);
  }
}

void KindTable::note_names_in(ValueView constant, const SourceName& kind) {
  const auto note = [&](Noun noun, Name name) {
    SourceName word = kind;
    word.text = name.text();
    word.name = name;
    if (name) note_name(noun, word);
  };
  if (const auto* roles = constant.as<Roles>()) {
    for (const Name role : roles->names) note(Noun::role, role);
  }
  if (const auto* groups = constant.as<Groups>()) {
    for (const Name group : groups->names) note(Noun::group, group);
  }
  if (const auto* state = constant.as<PlanState>()) note(Noun::plan, state->plan);
  if (const auto* on = constant.as<OnSide>()) note(Noun::side, on->side);
  if (const auto* owned = constant.as<OwnedBy>()) note(Noun::player, owned->player);
  if (const auto* named = constant.as<orrery::Named>()) note(Noun::entity, named->name);
  for (const auto& [has, list] : namings_) {
    if (has != &constant.type()) continue;
    for (const Name named : list(constant)) note(Noun::kind, named);
  }
}

void KindTable::describe(Recipe& recipe, Noun noun, const SourceName& word) {
  if (!in_time(word.place, fmt::format("a part of the kind \"{}\"", recipe.name.text))) return;
  const auto check_single = [&](const Type& type, Name had, std::string_view what) {
    const Recipe::Component& part = recipe.components[recipe.include(type)];
    if (!had && !part.constant && !part.from_row) return;
    mistakes_->add(word.error(
        fmt::format("the kind \"{}\" is given a {} twice. Remove one.", recipe.name.text, what)));
  };
  if (noun == Noun::plan) check_single(type_of<PlanState>(), recipe.own.plan, "plan");
  if (noun == Noun::side) check_single(type_of<OnSide>(), recipe.own.side, "side");
  if (noun == Noun::player) check_single(type_of<OwnedBy>(), recipe.own.player, "player");
  note_name(noun, word);
  recipe.own.add(noun, word.name);
}

void KindTable::need(Recipe& recipe, const std::string& field, const SourceName& where) {
  if (!in_time(where.place, fmt::format("a need of the kind \"{}\"", recipe.name.text))) return;
  const auto fields = std::span(recipe.keys).subspan(static_cast<std::size_t>(EntryKey::at));
  if (std::ranges::find(fields, field) == fields.end()) {
    mistakes_->add(where.error(fmt::format("the kind \"{}\" needs an {}", recipe.name.text,
                                           unknown_name("field", field, fields))));
  } else if (std::ranges::find(recipe.needed, field) == recipe.needed.end()) {
    recipe.needed.push_back(field);
  }
}

void KindTable::supply(const Type& has, ValueView value) {
  if (!in_time({}, fmt::format("a default for {}", plain_name(has)))) return;
  defaults_.push_back({&has, Value(value)});
}

void KindTable::require(const Type& has, const Type& needs) {
  if (!in_time({}, fmt::format("a requirement of {}", plain_name(has)))) return;
  requirements_.push_back({&has, &needs});
}

void KindTable::add_section(const SourceName& name, const Type& type, SectionCheck check) {
  if (!in_time(name.place, fmt::format("the level section \"{}\"", name.text))) return;
  if (name.text == entities_key || name.text == anchors_key || name.text == units_key ||
      std::ranges::find(sections_, name.text, &Section::name) != sections_.end()) {
    mistakes_->add(name.error(
        fmt::format("the level section \"{}\" is defined twice. Rename one.", name.text)));
    return;
  }
  sections_.push_back({name.text, &type, std::move(check)});
}

void KindTable::add_defaults(Recipe& recipe) const {
  // A default may itself need others.
  for (bool grew = true; grew;) {
    grew = false;
    for (const Default& one : defaults_) {
      const std::optional<std::size_t> has = recipe.find(*one.has);
      if (!has) continue;
      grew = grew || !recipe.find(one.value.type());
      Recipe::Component& needed = recipe.components[recipe.include(one.value.type())];
      if (recipe.components[*has].listed && !needed.listed) needed.listed = grew = true;
    }
  }
  for (const Default& one : defaults_) {
    const std::optional<std::size_t> has = recipe.find(*one.has);
    if (!has) continue;
    const std::size_t needs = recipe.include(one.value.type());
    if (!recipe.components[needs].constant) recipe.defaults.push_back({*has, needs, &one.value});
  }
}

void KindTable::add_requirements(Recipe& recipe) {
  const std::size_t possible = recipe.components.size();
  for (const Requirement& one : requirements_) {
    const std::optional<std::size_t> has = recipe.find(*one.has);
    if (!has) continue;
    const std::size_t needs = recipe.include(*one.needs);
    if (needs >= possible && recipe.components[*has].listed) {
      mistakes_->add(recipe.name.error(
          fmt::format("the kind \"{0}\" has {1} and so needs {2}. Add {2} to the kind.",
                      recipe.name.text, plain_name(*one.has), plain_name(*one.needs))));
    } else if (!recipe.components[needs].constant) {
      recipe.requirements.push_back({*has, needs});  // it depends on the entity
    }
  }
}

const Recipe* KindTable::find(std::string_view name) const {
  const auto found = by_text_.find(name);
  return found != by_text_.end() ? found->second : nullptr;
}

const Recipe* KindTable::find(Name name) const {
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? found->second : nullptr;
}

Result<const Recipe*> KindTable::match(std::string_view name) const {
  if (const Recipe* exact = find(name)) return exact;
  if (const Result<std::size_t> index = match_name(name, names_, "kind")) {
    return find(std::string_view(names_[*index]));
  }
  return Error{ErrorCode::not_found, unknown(name)};
}

std::string KindTable::unknown(std::string_view name) const {
  if (names_.empty()) {
    return fmt::format("unknown kind \"{:.60}\". This stage has none: define them in `kinds`.",
                       name);
  }
  const Result<std::size_t> loosely = match_name(name, names_, "kind");
  std::string message = loosely ? unknown_name("kind", name, names_) : loosely.error().message;
  constexpr std::string_view known = " Known: ";
  if (const std::size_t at = message.rfind(known); at != std::string::npos) {
    message.replace(at, known.size(), " Kinds in this stage: ");
  }
  return message;
}

void KindTable::list_types(std::vector<const Type*>& types) const {
  for (const Recipe& recipe : recipes_) {
    for (const Recipe::Component& component : recipe.components) types.push_back(component.type);
  }
  for (const Section& section : std::span(sections_).subspan(1)) types.push_back(section.type);
}

}  // namespace orrery::detail
