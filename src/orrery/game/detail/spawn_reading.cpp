#include <orrery/game/detail/spawn_reading.hpp>

#include <cmath>

#include <orrery/game/detail/kind_values.hpp>

namespace orrery::detail {
namespace {

/// The row as the command's fields have it, so that its errors have places there. Null if they
/// hold it as a text.
const Node* row_in(const Node* fields) {
  const Node* row = fields != nullptr ? child_called(*fields, "row") : nullptr;
  return row != nullptr && child_called(*row, Fields::verbatim_key) == nullptr ? row : nullptr;
}

/// As a level reads it, except that an Entity may also be a handle.
Result<> read_spawn_row(const Node& node, const Recipe& recipe, ValueRef row,
                        const Surroundings& around) {
  const auto link = [&](const Node& name) -> Result<Entity> {
    const Result<Entity> found = around.named(name.text);
    if (found) return *found;
    return name.value_error(found.error().message, found.error().code);
  };
  const Node* place = recipe.at_field != nullptr ? child_called(node, "at") : nullptr;
  const auto special = [&](const Node& at, ValueRef value) -> std::optional<Result<>> {
    if (value.as<Entity>() != nullptr && !at.children.empty()) return std::nullopt;
    if (&at != place) return read_short_form(at, value, link);
    Position point = recipe.place_in(row).value_or(Position{});
    ORRERY_TRY(read_value(at, ValueRef::of(point)));
    for (int axis = 0; axis < (recipe.at_has_z ? 3 : 2); ++axis) {
      value.part(axis).set_real(point.xyz()[axis]);
    }
    return Result<>();
  };
  return read_value(node, row, {.special = special});
}

bool gives(const Node& row, const Recipe& recipe, const std::string& field) {
  const Node* node = child_called(row, field);
  if (row.kind == Node::Kind::list) {
    const std::vector<Field>& fields = recipe.row->fields;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(fields, field, &Field::name) - fields.begin());
    if (index < row.children.size()) node = &row.children[index];
  }
  return node != nullptr && node->kind != Node::Kind::null;
}

Result<Particulars> particulars_of(const Spawn& order, const Mistakes& vocabulary) {
  Particulars given{.name = order.name, .side = order.side, .parent = order.parent};
  const auto take = [&](Noun noun, const std::string& text) -> Result<> {
    if (text.empty()) return {};
    if (noun != Noun::group) ORRERY_TRY(vocabulary.check(noun, text));
    given.add(noun, text);
    return {};
  };
  for (const std::string& group : order.groups) ORRERY_TRY(take(Noun::group, group));
  for (const std::string& role : order.roles) ORRERY_TRY(take(Noun::role, role));
  for (const std::string& effect : order.effects) ORRERY_TRY(take(Noun::effect, effect));
  ORRERY_TRY(take(Noun::plan, order.plan));
  return given;
}

/// All that goes into an entity, before its kind has had a say.
struct Request {
  const Recipe* recipe;
  Value row;
  Particulars given;
  bool starts_at_entity = false;
};

/// `written` is the row, if the caller has it parsed.
Result<Request> request_of(const Spawn& order, const Node* written, const KindTable& kinds,
                           const Surroundings& around) {
  ORRERY_TRY_ASSIGN(const Recipe* recipe, kinds.match(order.kind));
  ORRERY_TRY_ASSIGN(Particulars given, particulars_of(order, kinds.vocabulary()));
  Value row(*recipe->row);
  const std::optional<Position> usual = recipe->place_in(row.view());
  Node parsed;
  if (written == nullptr && !order.row.json.empty()) {
    ORRERY_TRY_ASSIGN(parsed, parse_json(order.row.json));
  }
  const Node& node = written != nullptr ? *written : parsed;
  ORRERY_TRY(read_spawn_row(node, *recipe, row.ref(), around));

  const std::optional<Position> in_row = recipe->place_in(row.view());
  const Position asked = order.at.value_or(in_row.value_or(Position{}));
  if (!std::isfinite(asked.x) || !std::isfinite(asked.y) || !std::isfinite(asked.z)) {
    return Error{ErrorCode::malformed, "`at` is not finite."};
  }
  bool starts_at_entity = false;
  if (order.at) {
    given.place(*order.at);
  } else if (in_row == usual) {
    if (order.entity && !around.alive(order.entity)) {
      return Error{ErrorCode::not_found, "the entity at which it would start is gone."};
    }
    if (const std::optional<Position> there = around.position_of(order.entity)) given.place(*there);
    starts_at_entity = given.at.has_value();
  }
  ORRERY_TRY(recipe->check_needs([&](const std::string& key) {
    return (key == "at" && given.at) || gives(node, *recipe, key);
  }));
  if (!order.parent_name.empty()) {
    if (order.parent)
      return Error{ErrorCode::malformed, "give `parent` or `parent_name`, not both."};
    ORRERY_TRY_ASSIGN(given.parent, around.named(order.parent_name));
  }
  if (order.parent && !around.alive(order.parent)) {
    return Error{ErrorCode::not_found, "its parent is gone."};
  }
  return Request{recipe, std::move(row), std::move(given), starts_at_entity};
}

}  // namespace

Result<Newcomer> draft_order(const Spawn& order, const KindTable& kinds,
                             const Surroundings& around) {
  ORRERY_TRY_ASSIGN(Request request, request_of(order, nullptr, kinds, around));
  return draft_newcomer(*request.recipe, request.row.ref(), request.given);
}

Result<> check_spawn(const Spawn& order, const Node* fields, bool has_subject,
                     const KindTable& kinds, FunctionRef<Result<>(const std::string&)> check_name) {
  const auto anyone = [&](const std::string& name) -> Result<Entity> {
    ORRERY_TRY(check_name(name));
    return Entity{0, 1};
  };
  const auto always = [](Entity /*entity*/) { return true; };
  const auto somewhere = [&](Entity /*entity*/) {
    return has_subject ? std::optional(Position{}) : std::nullopt;
  };
  const Node* written = row_in(fields);
  Result<Request> request = request_of(order, written, kinds, {anyone, always, somewhere});
  if (!request) {
    if (written != nullptr) return request.error();
    return Error{request.error().code, request.error().message};  // its place is in no file
  }
  // The kind's parts see the place, which is not known yet.
  if (request->starts_at_entity && request->recipe->at_field != nullptr) return {};
  const Result<Newcomer> drafted =
      draft_newcomer(*request->recipe, request->row.ref(), request->given);
  if (drafted) return {};
  return written != nullptr ? written->error(drafted.error().message) : drafted.error();
}

Result<> prepare_spawn(Node& fields, const KindTable& kinds) {
  // A replay spells out every field, so it may have this beside a `parent` that is a name.
  std::erase_if(fields.children, [](const Node& child) {
    return child.key == "parent_name" && child.kind == Node::Kind::scalar && child.text.empty();
  });
  const Node* kind = child_called(fields, "kind");
  const Node* parent = child_called(fields, "parent");
  for (Node& child : fields.children) {
    if (&child == parent && child.kind == Node::Kind::scalar) child.key = "parent_name";
  }
  if (kind == nullptr) return {};
  const Result<const Recipe*> recipe = kinds.match(kind->text);
  if (!recipe) return kind->value_error(recipe.error().message, recipe.error().code);
  const std::vector<Field>& own = type_of<Spawn>().fields;
  for (const Field& field : (*recipe)->row->fields) {
    const Node* stray = child_called(fields, field.name);
    if (stray == nullptr || std::ranges::find(own, field.name, &Field::name) != own.end()) continue;
    return stray->error(fmt::format(
        R"("{0}" is a field of the kind "{1}". Put it under `row`: `row: {{{0}: ...}}`.)",
        field.name, (*recipe)->name.text));
  }
  return {};
}

}  // namespace orrery::detail
