#include <orrery/saves/difference.hpp>

#include <algorithm>
#include <set>

namespace orrery {
namespace {

using Values = std::vector<ValueView>;

Values event_lists_in(const detail::Singles& singles) {
  Values lists;
  for (const auto& column : singles.columns()) {
    if (column->size() != 0 && column->view(0)[0].size() != 0) lists.push_back(column->view(0));
  }
  return lists;
}

std::set<std::string_view> component_names(const World& world) {
  std::set<std::string_view> names;
  for (const detail::Table* table : world.storage().tables()) {
    for (const Type* type : table->signature) {
      if (table->size() != 0) names.insert(type->name);
    }
  }
  return names;
}

/// In the order of queries, and then the free slots in the order of their use.
std::vector<Entity> handles_in_order(const World& world) {
  std::vector<Entity> handles;
  for (const detail::Table* table : world.storage().tables()) {
    for (std::uint32_t row = 0; row < table->size(); ++row) {
      handles.push_back(table->entities.read<Entity>(row));
    }
  }
  const detail::Column& free = world.storage().free_slots();
  for (std::uint32_t row = free.size(); row-- > 0;) handles.push_back(free.read<Entity>(row));
  return handles;
}

class WorldComparer {
 public:
  WorldComparer(const World& first, const World& second, Comparison how, std::string_view only)
      : first_(first), second_(second), how_(how), only_(only) {
    std::ranges::set_intersection(component_names(first), component_names(second),
                                  std::inserter(common_components_, common_components_.end()));
  }

  std::vector<Difference> compare() {
    std::vector<Entity> entities;
    std::ranges::set_union(first_.entities(), second_.entities(), std::back_inserter(entities));
    for (const Entity entity : entities) {
      if (is_full()) break;
      compare_entity(entity);
    }
    compare_by_name({}, first_.resources(), second_.resources());
    for (const auto events : {&detail::Storage::events, &detail::Storage::earlier_events}) {
      compare_by_name({}, event_lists_in(first_.storage().*events),
                      event_lists_in(second_.storage().*events));
    }
    if (found_.empty() && only_.empty() && how_.added == nullptr) compare_order();
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_full() const { return found_.size() >= how_.most; }

  void compare_entity(Entity entity) {
    if (first_.alive(entity) && second_.alive(entity)) {
      compare_by_name(entity, first_.components_of(entity), second_.components_of(entity));
    } else if (only_.empty()) {
      const auto life = [&](const World& world) {
        return world.alive(entity) ? "alive" : "nothing";
      };
      found_.push_back({entity, "", "", life(first_), life(second_)});
    }
  }

  /// Both are in order of name.
  void compare_by_name(Entity entity, const Values& ours, const Values& theirs) {
    auto a = ours.begin();
    auto b = theirs.begin();
    while ((a != ours.end() || b != theirs.end()) && !is_full()) {
      const bool has_a = a != ours.end() && (b == theirs.end() || a->type().name <= b->type().name);
      const bool has_b = b != theirs.end() && (a == ours.end() || b->type().name <= a->type().name);
      const std::string& name = (has_a ? a : b)->type().name;
      const bool is_added = how_.added != nullptr && how_.added->contains({name, ""});
      if ((only_.empty() || name == only_) && !is_added) {
        if (has_a && has_b) {
          compare_values(entity, *a, *b);
        } else if (how_.added == nullptr || (entity && common_components_.contains(name))) {
          found_.push_back({entity, name, "", has_a ? brief_json(*a) : "nothing",
                            has_b ? brief_json(*b) : "nothing"});
        }
      }
      a += has_a ? 1 : 0;
      b += has_b ? 1 : 0;
    }
  }

  void compare_values(Entity entity, ValueView a, ValueView b) {
    // An event's place in the schedule means nothing to another build.
    const bool events_alone = how_.added != nullptr && !entity &&
                              a.type().name.starts_with("events of ") && !a.type().fields.empty() &&
                              !b.type().fields.empty();
    const Comparison rest{how_.most - found_.size(), how_.added};
    for (FieldDifference& one :
         events_alone ? differences(a[0], b[0], rest) : differences(a, b, rest)) {
      found_.push_back({entity, a.type().name, one.path.substr(one.path.starts_with('.') ? 1 : 0),
                        std::move(one.first), std::move(one.second)});
    }
  }

  void compare_order() {
    const std::vector<Entity> ours = handles_in_order(first_);
    const std::vector<Entity> theirs = handles_in_order(second_);
    const auto [a, b] = std::ranges::mismatch(ours, theirs);
    if (a == ours.end() && b == theirs.end()) return;
    const auto index = static_cast<std::size_t>(a - ours.begin());
    const std::string what =
        index < first_.size() ? fmt::format("place {} in the order of rows", index)
                              : fmt::format("place {} among the free slots", index - first_.size());
    found_.push_back({{},
                      "",
                      what,
                      a != ours.end() ? entity_text(*a) : "nothing",
                      b != theirs.end() ? entity_text(*b) : "nothing"});
  }

  const World& first_;
  const World& second_;
  Comparison how_;
  std::string_view only_;
  std::set<std::string_view> common_components_;
  std::vector<Difference> found_;
};

}  // namespace

std::string entity_text(Entity entity) {
  if (entity.generation == 1) return fmt::format("entity {}", entity.index);
  return fmt::format("entity {} (generation {})", entity.index, entity.generation);
}

std::string Difference::place() const {
  if (type.empty()) return entity ? entity_text(entity) : field;
  const std::string path = type + (field.empty() || field[0] == '[' ? "" : ".") + field;
  if (entity) return fmt::format("{}, {}", entity_text(entity), path);
  return (type.starts_with("events of ") ? "the " : "the resource ") + path;
}

std::string Difference::text() const {
  return fmt::format("{}: {} against {}", place(), first, second);
}

std::vector<Difference> differences(const World& first, const World& second, Comparison how,
                                    std::string_view type) {
  return WorldComparer(first, second, how, type).compare();
}

}  // namespace orrery
