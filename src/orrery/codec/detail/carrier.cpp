#include <orrery/codec/detail/carrier.hpp>

#include <algorithm>

#include <orrery/codec/detail/numbers.hpp>
#include <orrery/codec/detail/schema.hpp>

namespace orrery {
namespace {

using Renamed = Migrations::Renamed;

bool is_sequence(const Type& type) {
  return type.kind >= TypeKind::array && type.kind <= TypeKind::optional;
}

Error does_not_fit(ValueView from, const Type& to) {
  return {ErrorCode::unsupported,
          fmt::format("the {} {} does not fit in this build's {}. Add an upgrade to the game's "
                      "migrations.",
                      from.type().name, brief_json(from), to.name)};
}

template <class Named>
Error has_gone(std::string_view what, const std::string& name, const std::vector<Named>& present) {
  std::vector<std::string> names;
  names.reserve(present.size());
  for (const Named& one : present) names.push_back(one.name);
  return {ErrorCode::unsupported, unknown_name(what, name, names) +
                                      " Add a rename or an upgrade to the game's migrations."};
}

}  // namespace

bool Carrier::is_unchanged(const Type& stored, const Type& present) {
  std::set<TypePair> assumed;
  return is_unchanged(stored, present, assumed);
}

bool Carrier::is_unchanged(const Type& stored, const Type& present,
                           std::set<TypePair>& assumed) const {
  constexpr std::size_t most_pairs = 4096;  // beyond that, the slow way is as good
  if (!assumed.insert({&stored, &present}).second) return true;
  const auto same_part = [&](TypeRef a, TypeRef b) {
    return !a || is_unchanged(a(), b(), assumed);
  };
  const auto same_field = [&](const Field& a, const Field& b) {
    return a.name == b.name && same_part(a.type, b.type);
  };
  const auto same_enumerator = [](const Enumerator& a, const Enumerator& b) {
    return a.name == b.name && a.value == b.value;
  };
  const auto applies = [&](const Migrations::Upgrade& upgrade) {
    return upgrade.to == &present && upgrade.version > stored.version;
  };
  return assumed.size() < most_pairs && stored.kind == present.kind &&
         (stored.kind > TypeKind::name || stored.size == present.size) &&
         stored.is_signed == present.is_signed && stored.unit == present.unit &&
         stored.length == present.length &&
         std::ranges::none_of(migrations_->upgrades(), applies) &&
         std::ranges::equal(stored.enumerators, present.enumerators, same_enumerator) &&
         std::ranges::equal(stored.fields, present.fields, same_field) &&
         same_part(stored.key, present.key) && same_part(stored.element, present.element);
}

Result<> Carrier::carry(ValueView stored, ValueRef present) {
  path_.clear();
  root_ = &present.type();
  Result<> outcome = carry_part(stored, present, [&] { return present.type().name; });
  if (outcome) return outcome;
  return Error{ErrorCode::unsupported, fmt::format("{}: {}", path_, outcome.error().message)};
}

Result<> Carrier::carry_part(ValueView from, ValueRef to, FunctionRef<std::string()> step) {
  // Wrapping a value in a list of itself would never end.
  Result<> outcome = ++depth_ > 2 * deepest_value
                         ? does_not_fit(from, to.type())
                         : carry_upgraded(from, to, migrations_->upgrades().size());
  --depth_;
  if (!outcome) path_.insert(0, step());
  return outcome;
}

Result<> Carrier::carry_upgraded(ValueView from, ValueRef to, std::size_t upgrades) {
  while (upgrades-- > 0) {
    const Migrations::Upgrade& upgrade = migrations_->upgrades()[upgrades];
    if (upgrade.to != &to.type() || upgrade.version <= from.type().version) continue;
    Value old(*upgrade.from);
    ORRERY_TRY(carry_upgraded(from, old.ref(), upgrades));
    return upgrade.convert(old.view(), to);
  }
  return carry_as_it_is(from, to);
}

Result<> Carrier::carry_as_it_is(ValueView from, ValueRef to) {
  const Type& stored = from.type();
  const TypeKind kind = to.type().kind;
  if (stored.kind == TypeKind::variant) {
    const std::string& name = stored.fields[from.alternative()].name;
    if (kind == TypeKind::variant) return carry_alternative(from[0], name, to);
    if (migrations_->present_name(Renamed::type, name) == to.type().name) {
      return carry_as_it_is(from[0], to);
    }
  }
  if (is_sequence(to.type())) return carry_elements(from, to);
  if (stored.kind == TypeKind::optional && from.size() == 1) return carry_as_it_is(from[0], to);
  if (kind == TypeKind::variant) return carry_alternative(from, stored.name, to);
  if (kind == stored.kind && kind == TypeKind::structure) return carry_fields(from, to);
  if (kind == stored.kind && kind == TypeKind::map) return carry_entries(from, to);
  if (kind == stored.kind && kind == TypeKind::enumeration) return carry_enumerator(from, to);

  if (kind == stored.kind && kind == TypeKind::string) {
    to.set_string(from.string());
  } else if (kind == TypeKind::name && stored.kind == TypeKind::name) {
    to.set_integer(from.integer());
  } else if (kind == TypeKind::name && stored.kind == TypeKind::string) {
    to.set_integer(static_cast<std::int64_t>(Name::remember(from.string()).id()));
  } else if (kind > TypeKind::real || stored.kind > TypeKind::real ||
             !detail::convert_exactly(from, to)) {
    return does_not_fit(from, to.type());
  }
  return {};
}

Result<> Carrier::carry_enumerator(ValueView from, ValueRef to) {
  const std::vector<Enumerator>& stored = from.type().enumerators;
  const std::vector<Enumerator>& present = to.type().enumerators;
  const auto named = std::ranges::find(stored, from.integer(), &Enumerator::value);
  const auto namesake = [&](const Enumerator& one) {
    return std::ranges::find(present, migrations_->member_in(to.type(), one.name),
                             &Enumerator::name);
  };
  // A value with no name, such as a sum of flags, keeps its number while the names keep theirs.
  if (named == stored.end()) {
    const bool renumbered = std::ranges::any_of(stored, [&](const Enumerator& one) {
      return namesake(one) != present.end() && namesake(one)->value != one.value;
    });
    if (renumbered || !detail::convert_exactly(from, to)) return does_not_fit(from, to.type());
    return {};
  }
  const auto found = namesake(*named);
  if (found == present.end()) return has_gone("enumerator", named->name, present);
  to.set_integer(found->value);
  return {};
}

const std::vector<int>& Carrier::places_of_fields(const Type& from, const Type& to) {
  const auto [found, is_new] = places_.try_emplace({&from, &to});
  for (std::size_t i = 0; is_new && i < from.fields.size(); ++i) {
    const std::string& name = from.fields[i].name;
    const auto field = std::ranges::find(to.fields, migrations_->member_in(to, name), &Field::name);
    found->second.push_back(field != to.fields.end() ? static_cast<int>(field - to.fields.begin())
                                                     : -1);
    if (field != to.fields.end()) continue;
    const std::string within = &to == root_ ? "" : fmt::format(", within {},", root_->name);
    dropped_.insert(
        fmt::format("{}{} no longer has the field \"{:.80}\", so its values are left out.", to.name,
                    within, name));
  }
  for (std::size_t i = 0; is_new && i < to.fields.size(); ++i) {
    if (std::ranges::count(found->second, i) == 0) added_.emplace(to.name, to.fields[i].name);
  }
  return found->second;
}

Result<> Carrier::carry_fields(ValueView from, ValueRef to) {
  const std::vector<int>& places = places_of_fields(from.type(), to.type());
  // Two structs with neither a name nor a field in common are not two shapes of one thing.
  if (depth_ > 1 && !places.empty() && std::ranges::max(places) < 0 &&
      migrations_->present_name(Renamed::type, from.type().name) != to.type().name) {
    return does_not_fit(from, to.type());
  }
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] < 0) continue;
    ORRERY_TRY(carry_part(from[i], to.part(places[i]),
                          [&] { return "." + to.type().fields[places[i]].name; }));
  }
  return {};
}

Result<> Carrier::carry_elements(ValueView from, ValueRef to) {
  const bool single = !is_sequence(from.type());
  const std::size_t count = single ? 1 : from.size();
  if (to.type().kind == TypeKind::array) {
    if (count > to.size()) return does_not_fit(from, to.type());
  } else {
    if (to.type().kind == TypeKind::optional && count > 1) return does_not_fit(from, to.type());
    to.resize(0);
    to.resize(count);
  }
  for (std::size_t i = 0; i < count; ++i) {
    ORRERY_TRY(carry_part(single ? from : from[i], to.part(i), [&] {
      return to.type().kind == TypeKind::optional ? "" : fmt::format("[{}]", i);
    }));
  }
  return {};
}

Result<> Carrier::carry_entries(ValueView from, ValueRef to) {
  to.resize(0);
  Result<> outcome;
  from.entries([&](ValueView stored_key, ValueView element) {
    if (!outcome) return;
    const auto step = [&] { return fmt::format("[{}]", brief_json(stored_key)); };
    Value key(to.type().key());
    outcome = carry_part(stored_key, key.ref(), step);
    const std::size_t before = to.size();
    if (outcome) outcome = carry_part(element, to.entry(key.view()), step);
    if (outcome && to.size() == before) {
      outcome = Error{ErrorCode::unsupported,
                      fmt::format("two keys would both become {}.", brief_json(key.view()))};
    }
  });
  return outcome;
}

Result<> Carrier::carry_alternative(ValueView from, const std::string& name, ValueRef to) {
  const std::vector<Field>& alternatives = to.type().fields;
  auto found =
      std::ranges::find(alternatives, migrations_->present_name(Renamed::type, name), &Field::name);
  // Numbers and containers are named after their shape, so a changed one goes by its kind.
  const TypeKind kind = from.type().kind;
  const auto is_like = [&](const Field& one) { return one.type().kind == kind; };
  if (found == alternatives.end() && kind != TypeKind::structure && kind != TypeKind::enumeration &&
      std::ranges::count_if(alternatives, is_like) == 1) {
    found = std::ranges::find_if(alternatives, is_like);
  }
  if (found == alternatives.end()) return has_gone("alternative", name, alternatives);
  to.choose(static_cast<std::size_t>(found - alternatives.begin()));
  return carry_part(from, to.part(0), [&] { return "." + found->name; });
}

Result<> decode_described(std::string_view bytes, ValueRef value, Allowance& allowance) {
  ORRERY_TRY_ASSIGN(const DescribedValue stored, DescribedValue::read(bytes, allowance));
  const Migrations none;
  return Carrier(none).carry(stored.value.view(), value);
}

}  // namespace orrery
