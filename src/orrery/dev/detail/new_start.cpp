#include <orrery/dev/detail/new_start.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include <orrery/codec/compare.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/ecs/detail/holder.hpp>
#include <orrery/game/edit.hpp>

namespace orrery::dev {
namespace {

using Handles = std::map<Entity, Entity>;

Entity looked_up(const Handles& handles, Entity entity) {
  const auto found = handles.find(entity);
  return found == handles.end() ? entity : found->second;
}

void translate(ValueRef value, const Handles& handles) {
  const Type& type = value.type();
  if (const auto* entity = value.as<Entity>())
    return value.assign(ValueView::of(looked_up(handles, *entity)));
  if (type.kind < TypeKind::structure ||
      (type.element && type.element().kind < TypeKind::structure))
    return;
  if (type.kind == TypeKind::map)
    return value.entries([&](ValueView key, ValueView) { translate(value.entry(key), handles); });
  for (std::size_t i = 0; i < value.size(); ++i) translate(value.part(i), handles);
}

bool are_equal(ValueView a, ValueView b) { return differences(a, b).empty(); }

/// Half of a new place and half of an old one would be nowhere that anybody meant.
bool is_indivisible(const Type& type) {
  return type.kind == TypeKind::structure && !type.fields.empty() &&
         (type.fields[0].name == "x" || &type == &type_of<Color>() || &type == &type_of<Entity>());
}

void merge(ValueRef live, ValueView before, ValueView after) {
  if (are_equal(before, after)) return;
  if (are_equal(before, live)) return live.assign(after);
  const TypeKind kind = live.type().kind;
  const bool has_parts =
      kind >= TypeKind::structure && kind <= TypeKind::optional && !is_indivisible(live.type());
  if (!has_parts || live.size() != before.size()) return;
  // A list that has grown or shrunk at its end keeps what play has made of the rest.
  if (kind == TypeKind::list || kind == TypeKind::optional) live.resize(after.size());
  for (std::size_t i = 0; i < after.size(); ++i)
    i < before.size() ? merge(live.part(i), before[i], after[i]) : live.part(i).assign(after[i]);
}

/// Which of the old start's entities each of the new start's is.
class Matching {
 public:
  Matching(const World& old_start, const World& new_start)
      : old_(old_start),
        new_(new_start),
        left_(old_start.entities()),
        arrived_(new_start.entities()) {
    const auto handle = [](const World&, Entity entity) { return std::to_string(entity.id()); };
    const auto with_handle = [&](auto key) {
      return [=](const World& world, Entity entity) {
        return handle(world, entity) + key(world, entity);
      };
    };
    pair_by([](const World& world, Entity entity) {
      return world.has<Named>(entity) ? std::to_string(world.get<Named>(entity)->name.id()) : "";
    });
    pair_by(with_handle(content));
    pair_by(content);
    pair_by(place);  // a level's things are often numbered in turn, so one more changes them all
    pair_by(with_handle(signature));
    pair_by(signature);
    pair_by(handle);
    pair_by([](const World&, Entity) { return std::string("any"); });
  }

  /// From the new start's handles to the old one's.
  [[nodiscard]] const Handles& pairs() const { return pairs_; }
  [[nodiscard]] const std::vector<Entity>& left() const { return left_; }
  [[nodiscard]] const std::vector<Entity>& arrived() const { return arrived_; }

 private:
  static std::string signature(const World& world, Entity entity) {
    std::string text = ",";
    for (const ValueView& component : world.components_of(entity))
      text += component.type().name + ",";
    return text;
  }

  static std::string content(const World& world, Entity entity) {
    std::string text = signature(world, entity);
    for (const ValueView& component : world.components_of(entity)) append_json(text, component);
    return text;
  }

  static std::string place(const World& world, Entity entity) {
    const auto* at = world.get<Position>(entity);
    return at != nullptr ? signature(world, entity) + to_json(ValueView::of(*at)) : "";
  }

  /// One has all the components of the other, or they share two thirds of the larger set.
  [[nodiscard]] bool are_akin(Entity before, Entity after) const {
    const std::vector<ValueView> had = old_.components_of(before);
    const std::size_t has = new_.components_of(after).size();
    const auto shared = static_cast<std::size_t>(std::ranges::count_if(
        had, [&](ValueView one) { return new_.value(after, one.type().name).has_value(); }));
    return shared == std::min(had.size(), has) || 3 * shared >= 2 * std::max(had.size(), has);
  }

  void pair_by(FunctionRef<std::string(const World&, Entity)> key_of) {
    std::map<std::string, std::deque<Entity>> waiting;
    for (const Entity entity : left_) waiting[key_of(old_, entity)].push_back(entity);
    waiting.erase("");
    std::set<Entity> taken;
    std::erase_if(arrived_, [&](Entity entity) {
      const auto found = waiting.find(key_of(new_, entity));
      if (found == waiting.end() || found->second.empty() ||
          !are_akin(found->second.front(), entity))
        return false;
      taken.insert(pairs_[entity] = found->second.front());
      found->second.pop_front();
      return true;
    });
    std::erase_if(left_, [&](Entity entity) { return taken.contains(entity); });
  }

  const World& old_;
  const World& new_;
  std::vector<Entity> left_;
  std::vector<Entity> arrived_;
  Handles pairs_;
};

struct StartInPlay {
  /// With the handles that they have in play.
  [[nodiscard]] std::map<std::string, Value> values_of(Entity entity) const {
    std::map<std::string, Value> values;
    for (const ValueView& held : entity ? world.components_of(entity) : world.resources()) {
      if (!is_editable(held.type())) continue;
      Value& value = values.emplace(held.type().name, held).first->second;
      if (!handles.empty()) translate(value.ref(), handles);
    }
    return values;
  }

  const World& world;
  Handles handles;
};

void merge_values(World& live, Entity entity, const std::map<std::string, Value>& before,
                  const std::map<std::string, Value>& after) {
  for (const auto& [name, value] : before) {
    if (!after.contains(name)) orrery::detail::remove_held_value(live, entity, value.type());
  }
  for (const auto& [name, value] : after) {
    const auto old = before.find(name);
    const std::optional<ValueView> present = orrery::detail::held_value(live, entity, name);
    if (old == before.end() && !present) orrery::detail::set_held_value(live, entity, value.view());
    if (old == before.end() || !present || &present->type() != &value.type() ||
        are_equal(old->second.view(), value.view()))
      continue;
    Value merged(*present);
    merge(merged.ref(), old->second.view(), value.view());
    orrery::detail::set_held_value(live, entity, merged.view());
  }
}

}  // namespace

void adopt_new_start(World& live, const World& old_start, const World& new_start) {
  if (old_start.fingerprint() == new_start.fingerprint()) return;
  StartInPlay before{old_start};
  if (const auto* moved = live.resource<StartingHandles>()) {
    for (const auto& [at_start, in_play] : moved->pairs) before.handles[at_start] = in_play;
  }
  const Matching matching(old_start, new_start);
  StartInPlay after{new_start};
  for (const auto& [now, then] : matching.pairs())
    after.handles[now] = looked_up(before.handles, then);
  for (const Entity entity : matching.arrived()) after.handles[entity] = live.spawn();
  std::erase_if(after.handles, [](const auto& pair) { return pair.first == pair.second; });

  merge_values(live, {}, before.values_of({}), after.values_of({}));
  for (const auto& [now, then] : matching.pairs()) {
    if (const Entity entity = looked_up(before.handles, then); live.alive(entity))
      merge_values(live, entity, before.values_of(then), after.values_of(now));
  }
  for (const Entity entity : matching.arrived())
    merge_values(live, looked_up(after.handles, entity), {}, after.values_of(entity));
  for (const Entity entity : matching.left()) live.despawn(looked_up(before.handles, entity));

  live.remove_resource<StartingHandles>();
  for (const auto& [at_start, in_play] : after.handles)
    live.edit_resource<StartingHandles>(
        [pair = StartingHandles::Pair{at_start, in_play}](StartingHandles& moved) {
          moved.pairs.push_back(pair);
        });
}

}  // namespace orrery::dev
