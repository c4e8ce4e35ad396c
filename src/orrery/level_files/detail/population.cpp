#include <orrery/level_files/detail/population.hpp>

#include <cmath>

#include <orrery/level_files/detail/values.hpp>

namespace orrery::detail {
namespace {

/// Later mistakes are only counted, and the nearest of many names takes long to find.
constexpr std::size_t most_suggestions = 100;

bool has_wildcard(const std::vector<std::string>& names) {
  return std::ranges::find(names, "*") != names.end();
}

}  // namespace

Population::Population(const LevelDocument& document, Spawning spawning, Directory directory,
                       Mistakes& mistakes)
    : document_(&document), spawning_(spawning), directory_(directory), mistakes_(&mistakes) {
  for (const Error& slip : document.slips) report(nullptr, slip);
  members_.reserve(document.entries.size());
  for (const LevelEntry& entry : document.entries) enrol(entry);
  read_sections();
  for (Member& member : members_) draft(member);
  check_parents();
}

void Population::report(Member* member, Error error) {
  if (member != nullptr) member->sound = false;
  if (error.code == ErrorCode::fault) error.code = ErrorCode::malformed;
  error.place.file = document_->file;
  if (document_->map) {
    error.place = {document_->file};
    error.message =
        fmt::format("{}: {}", member != nullptr ? member->entry->label : "the map", error.message);
  }
  ++reported_;
  mistakes_->add(std::move(error));
}

SourceName Population::word_at(const Node& node) const {
  Place place = document_->map ? Place{} : node.value_error("").place;
  place.file = document_->file;
  return {node.text, std::move(place)};
}

void Population::enrol(const LevelEntry& entry) {
  const std::optional<MapReading>& map = document_->map;
  if (map && has_wildcard(map->ignored_classes) && !spawning_.kinds().match(entry.kind->text)) {
    return;
  }
  Member& member = members_.emplace_back(Member{&entry});
  member.entity = spawning_.reserve();
  if (map) by_link_.try_emplace(entry.link, member.entity);
  find_kind(member);
  match_fields(member);
  take_name(member);
}

void Population::find_kind(Member& member) {
  const Node& fields = *member.entry->fields;
  const Node* kind =
      member.entry->kind != nullptr ? member.entry->kind : child_called(fields, "kind");
  if (kind == nullptr || kind->kind != Node::Kind::scalar) {
    report(&member, (kind != nullptr ? *kind : fields)
                        .error("an entity needs one kind, as in `- kind: coin` or "
                               "`- {kind: coin, at: [1, 2]}`."));
    return;
  }
  const Result<const Recipe*> recipe = spawning_.kinds().match(kind->text);
  if (recipe) {
    member.recipe = *recipe;
    return;
  }
  const char* advice = document_->map ? " To skip the class, list it in `ignored_classes`." : "";
  report(&member, kind->value_error(recipe.error().message + advice, ErrorCode::not_found));
}

void Population::match_fields(Member& member) {
  static const std::vector<std::string> common = entry_keys();
  const std::vector<std::string>& keys = member.recipe != nullptr ? member.recipe->keys : common;
  const std::optional<MapReading>& map = document_->map;
  std::vector<Error> errors;
  auto matched = match_keys(*member.entry->fields, keys, map ? "property" : "field", &errors);
  member.given = matched ? std::move(*matched) : std::vector<const Node*>(keys.size());
  if (member.entry->offers != nullptr) {
    for (const Node& offer : member.entry->offers->children) {
      const auto index =
          static_cast<std::size_t>(std::ranges::find(keys, offer.key) - keys.begin());
      if (index < keys.size() && member.given[index] == nullptr) member.given[index] = &offer;
    }
  }
  if (member.recipe == nullptr) return;
  if (map && member[EntryKey::kind] != nullptr) {
    errors.push_back({ErrorCode::not_found, "unknown property \"kind\". Its class is its kind."});
  }
  for (Error& error : errors) {
    if (map && error.code == ErrorCode::not_found) {
      if (has_wildcard(map->ignored_properties)) continue;
      error.message += " To skip the property, list it in `ignored_properties`.";
    }
    report(&member, std::move(error));
  }
}

void Population::take_name(Member& member) {
  const Node* node = member[EntryKey::name];
  if (node == nullptr || node->kind == Node::Kind::null) return;
  if (node->kind != Node::Kind::scalar) {
    report(&member, node->value_error("expected one name."));
    return;
  }
  const SourceName word = word_at(*node);
  // Tiled gives a copy of an object the same name.
  if (document_->map) {
    mistakes_->allow(Noun::entity, word);
  } else {
    mistakes_->define(Noun::entity, word);
  }
  member.particulars.name = word.name;
  by_name_[word.text].push_back(member.entity);
}

Result<Entity> Population::link(const Node& node) const {
  if (const auto linked = by_link_.find(node.text); linked != by_link_.end()) return linked->second;
  if (document_->elsewhere.contains(node.text)) return Entity{};
  if (document_->map && node.text.starts_with(LevelDocument::link_prefix)) {
    return node.error(fmt::format("\"{}\" refers to {}, which is not in the map or is of no kind. "
                                  "Give it a class.",
                                  node.key, node.text),
                      ErrorCode::not_found);
  }
  if (const auto named = by_name_.find(node.text); named != by_name_.end()) {
    if (named->second.size() == 1 || !document_->map) return named->second.front();
    return node.error(
        fmt::format("{} objects are named \"{:.60}\". Rename one, or make \"{}\" a "
                    "property of the type object.",
                    named->second.size(), node.text, node.key));
  }
  if (const Entity earlier = directory_.named(node.text)) return earlier;
  if (!entities_found_) return Entity{};
  if (reported_ >= most_suggestions) {
    return node.value_error(fmt::format("unknown entity \"{:.60}\".", node.text),
                            ErrorCode::not_found);
  }
  std::vector<std::string> names;
  names.reserve(by_name_.size());
  for (const auto& [name, entities] : by_name_) names.push_back(name);
  return node.value_error(unknown_name("entity", node.text, names), ErrorCode::not_found);
}

void Population::read(Member& member, const Node& node, ValueRef value) {
  std::vector<Error> errors;
  const auto find = [this](const Node& name) { return link(name); };
  if (LevelValues{find, document_->map.has_value(), &errors}.read(node, value)) return;
  for (Error& error : errors) report(&member, std::move(error));
}

void Population::take_words(Member& member, EntryKey key, Noun noun) {
  const Node* node = member[key];
  if (node == nullptr || node->kind == Node::Kind::null) return;
  std::vector<std::string> texts(1);
  if (noun == Noun::side || noun == Noun::plan || noun == Noun::player) {
    read(member, *node, ValueRef::of(texts[0]));
  } else {
    read(member, *node, ValueRef::of(texts));
  }
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (texts[i].empty()) continue;
    const Node& at = i < node->children.size() ? node->children[i] : *node;
    if (noun == Noun::group || noun == Noun::side) {
      mistakes_->allow(noun, {texts[i], Place{document_->file}});
    } else if (const Result<> known = spawning_.kinds().vocabulary().check(noun, texts[i]);
               !known) {
      report(&member, at.value_error(known.error().message, ErrorCode::not_found));
    }
    member.particulars.add(noun, texts[i]);
  }
}

void Population::take_place(Member& member) {
  const Node* node = member[EntryKey::at];
  if (node == nullptr) return;
  // Whatever is still this afterwards was left out.
  constexpr float absent = std::numeric_limits<float>::lowest();
  Position point{absent, absent, absent};
  const bool too_short = node->kind == Node::Kind::list && node->children.size() < 2;
  const std::size_t before = reported_;
  if (!too_short && (node->kind != Node::Kind::scalar || document_->map)) {
    read(member, *node, ValueRef::of(point));
  }
  if (reported_ != before) return;
  if (point.x == absent || point.y == absent || !std::isfinite(point.x) ||
      !std::isfinite(point.y) || !std::isfinite(point.z)) {
    report(&member, node->value_error("`at` takes 2 or 3 finite numbers, as in `at: [4, 2.5]`."));
    return;
  }
  member.particulars.at = point.xy();
  if (point.z != absent) member.particulars.z = point.z;
}

void Population::draft(Member& member) {
  take_place(member);
  take_words(member, EntryKey::group, Noun::group);
  take_words(member, EntryKey::side, Noun::side);
  take_words(member, EntryKey::player, Noun::player);
  take_words(member, EntryKey::roles, Noun::role);
  take_words(member, EntryKey::effects, Noun::effect);
  take_words(member, EntryKey::plan, Noun::plan);
  if (const Node* parent = member[EntryKey::parent]) {
    read(member, *parent, ValueRef::of(member.particulars.parent));
  }
  if (member.recipe == nullptr) return;

  Value row(*member.recipe->row);
  const std::vector<std::size_t>& fields = member.recipe->field_of_key;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (const Node* node = member.given[entry_key_count + i]) {
      read(member, *node, row.ref().part(fields[i]));
    }
  }
  if (!member.sound) return;
  const auto is_given = [&](const std::string& key) {
    const std::vector<std::string>& keys = member.recipe->keys;
    const Node* node = member.given[std::ranges::find(keys, key) - keys.begin()];
    return node != nullptr && node->kind != Node::Kind::null;
  };
  if (const Result<> complete = member.recipe->check_needs(is_given); !complete) {
    report(&member, member.entry->fields->error(complete.error().message));
    return;
  }
  Result<Newcomer> drafted = draft_newcomer(*member.recipe, row.ref(), member.particulars);
  if (!drafted) {
    report(&member, member.entry->fields->error(drafted.error().message));
    return;
  }
  drafted->entity = member.entity;
  member.newcomer = std::move(*drafted);
}

void Population::check_parents() {
  struct Child {
    Member* member;
    bool visited = false;
    std::size_t ancestors = 0;  ///< in this file; 0 until it is known
  };
  std::map<Entity, Child> children;
  for (Member& member : members_) {
    if (member.particulars.parent) children.emplace(member.entity, Child{&member});
  }
  const auto refuse = [&](Member& member, std::string message) {
    report(&member, member[EntryKey::parent]->value_error(std::move(message)));
    member.newcomer.reset();
  };
  for (auto start = children.begin(); start != children.end(); ++start) {
    std::vector<Child*> line;
    auto above = start;
    for (; above != children.end() && !std::exchange(above->second.visited, true);
         above = children.find(above->second.member->particulars.parent)) {
      line.push_back(&above->second);
    }
    std::size_t ancestors = above != children.end() ? above->second.ancestors : 0;
    if (above != children.end() && ancestors == 0) {
      refuse(*above->second.member, "this entity is its own ancestor. Remove one `parent`.");
    }
    for (auto child = line.rbegin(); child != line.rend(); ++child) {
      (*child)->ancestors = ++ancestors;
      if (ancestors != LevelFiles::most_ancestors + 1) continue;
      refuse(*(*child)->member,
             fmt::format("this entity has more than {} ancestors.", LevelFiles::most_ancestors));
    }
  }
}

std::vector<Entity> Population::admit() {
  std::vector<Entity> entities;
  std::vector<Newcomer> newcomers;
  for (Member& member : members_) {
    entities.push_back(member.entity);
    if (member.newcomer) {
      newcomers.push_back(std::move(*member.newcomer));
    } else {
      spawning_.abandon(member.entity);
    }
  }
  spawning_.admit(std::move(newcomers));
  set_resources();
  return entities;
}

void Population::abandon() {
  for (const Member& member : members_) spawning_.abandon(member.entity);
}

}  // namespace orrery::detail
