#include <orrery/codec/node.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include <orrery/codec/detail/scalars.hpp>
#include <orrery/codec/detail/spelling.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/reflect.hpp>

namespace orrery {
namespace {

using detail::expected;

/// Whether the comma before an item may well be a decimal one. It may in [1,5, 2], where other
/// commas have a space, and in [1,05]. Nothing tells in [1,5], unless the list is too long.
bool is_doubtful(const Node& list, std::size_t index, bool other_signs) {
  const auto tight = [&](std::size_t at) {
    return at < list.children.size() && list.children[at].comma == Node::Comma::between_digits;
  };
  if (!tight(index) || index == 0) return false;
  const std::string& before = list.children[index - 1].text;
  const std::string& after = list.children[index].text;
  if (before.find('.') != std::string::npos || after.find('.') != std::string::npos) return false;
  const bool padded = after.size() > 1 && after[0] == '0' && detail::is_digit(after[1]);
  return (other_signs || padded) && !tight(index - 1) && !tight(index + 1);
}

bool has_spaced_comma(const Node& list) {
  return std::ranges::count(list.children, Node::Comma::spaced, &Node::comma) > 0;
}

Error decimal_comma(const Node& list, std::size_t index) {
  const Node& before = list.children[index - 1];
  return before.error(
      fmt::format(R"("{0:.30},{1:.30}" looks like a decimal comma. )"
                  R"(Write {0:.30}.{1:.30} for one number, or "{0:.30}, {1:.30}" for two.)",
                  before.text, list.children[index].text));
}

/// For a node whose type is not known, and so may hold fractions anywhere.
Result<> check_commas(const Node& node) {
  const bool spaced = has_spaced_comma(node);
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    if (is_doubtful(node, i, spaced)) return decimal_comma(node, i);
    ORRERY_TRY(check_commas(node.children[i]));
  }
  return {};
}

Error wrong_length(std::string_view wanted, const Node& node, std::size_t room) {
  const bool tight =
      std::ranges::count(node.children, Node::Comma::between_digits, &Node::comma) > 0;
  if (tight && node.children.size() > room) {
    return expected(wanted, node,
                    "A comma parts two items: write a fraction with a decimal point.");
  }
  if (node.text.find(',') != std::string::npos) {
    return expected(wanted, node, "Write a list in brackets, and a fraction with a decimal point.");
  }
  return expected(wanted, node, detail::missing_space_fix(node.text));
}

bool takes_fractions(const Type& type) {
  if (type.kind == TypeKind::optional) return takes_fractions(type.element());
  return type.kind == TypeKind::real || type.unit.seconds != 0;
}

/// How many fields a list must give. A vector is any struct whose fields are x, y and so on.
std::size_t shortest_list(const Type& type) {
  if (type.name == "orrery.Position") return 2;
  if (type.name == "orrery.Color") return 3;
  constexpr std::string_view axes = "xyzw";
  if (type.fields.size() > axes.size()) return 0;
  for (std::size_t i = 0; i < type.fields.size(); ++i) {
    if (type.fields[i].name != axes.substr(i, 1)) return 0;
  }
  return type.fields.size();
}

Result<> read_fields(const Node& node, ValueRef value) {
  ORRERY_TRY(check_commas(node));
  const bool verbatim = node.children.size() == 1 && node.children[0].key == Fields::verbatim_key &&
                        node.children[0].kind == Node::Kind::scalar;
  value.part(0).set_string(verbatim ? node.children[0].text : to_json(node));
  return {};
}

/// Each error is noted where it arises. The `read_...` functions return only their node's own.
class Reader {
 public:
  explicit Reader(const ReadOptions& reading) : reading_(reading) {}

  void read(const Node& node, ValueRef value) {
    if (stopped()) return;
    if (reading_.special) {
      const std::size_t before = reading_.errors != nullptr ? reading_.errors->size() : 0;
      if (const std::optional<Result<>> special = reading_.special(node, value)) {
        // It may have called read_value with the same list of errors.
        const bool listed = reading_.errors != nullptr && reading_.errors->size() > before;
        if (!listed) note(*special);
        if (outcome) outcome = *special;
        return;
      }
    }
    note(read_as_usual(node, value));
  }

  Result<> outcome;

 private:
  [[nodiscard]] bool stopped() const { return !outcome && reading_.errors == nullptr; }
  void note(const Result<>& result) {
    if (result) return;
    if (reading_.errors != nullptr) reading_.errors->push_back(result.error());
    if (outcome) outcome = result;
  }

  Result<> read_as_usual(const Node& node, ValueRef value) {
    switch (value.type().kind) {
      case TypeKind::structure: return read_struct(node, value);
      case TypeKind::array:
        if (node.kind != Node::Kind::list || node.children.size() != value.size()) {
          return wrong_length(fmt::format("a list of {}", value.size()), node, value.size());
        }
        return read_parts_in_order(node, value);
      case TypeKind::list:
      case TypeKind::optional: return read_list(node, value);
      case TypeKind::variant: return read_variant(node, value);
      case TypeKind::map: return read_map(node, value);
      default: return detail::read_scalar(node, value);
    }
  }

  Result<> read_parts_in_order(const Node& node, ValueRef value) {
    const bool spaced = has_spaced_comma(node);
    for (std::size_t i = 0; i < node.children.size() && !stopped(); ++i) {
      const ValueRef part = value.part(i);
      if (is_doubtful(node, i + 1, spaced) && takes_fractions(part.type())) {
        return decimal_comma(node, i + 1);
      }
      read(node.children[i], part);
    }
    return {};
  }

  Result<> read_struct(const Node& node, ValueRef value) {
    const std::vector<Field>& fields = value.type().fields;
    if (Fields::is(value.type())) return read_fields(node, value);
    if (node.kind == Node::Kind::list && node.children.size() <= fields.size()) {
      ORRERY_TRY(read_parts_in_order(node, value));
      const std::size_t least = shortest_list(value.type());
      if (node.children.size() >= least || stopped()) return {};
      return expected(fmt::format("a list of {}{} ({})", least,
                                  least < fields.size() ? fmt::format(" or {}", fields.size()) : "",
                                  fmt::join(detail::names_of(fields), ", ")),
                      node);
    }
    if (node.kind != Node::Kind::map) {
      if (value.as<Color>() != nullptr) return detail::read_color(node, value);
      if (node.kind == Node::Kind::null) return {};
      const auto is_text = [](const Field& field) { return field.type().kind == TypeKind::string; };
      if (node.kind == Node::Kind::scalar && fields.size() > 1 &&
          std::ranges::all_of(fields, is_text)) {
        value.part(0).set_string(node.text);
        return {};
      }
      return wrong_length(fmt::format("the fields of {} ({})", value.type().name,
                                      fmt::join(detail::names_of(fields), ", ")),
                          node, fields.size());
    }
    std::vector<const Node*> given(fields.size());
    for (const Node& child : node.children) {
      if (stopped()) break;
      const auto exact = std::ranges::find(fields, child.key, &Field::name);
      const Result<std::size_t> index = exact != fields.end()
                                            ? static_cast<std::size_t>(exact - fields.begin())
                                            : match_key(child, detail::names_of(fields), "field");
      if (!index) {
        note(index.error());
      } else if (given[*index] != nullptr) {
        note(duplicate_key(*given[*index], child));
      } else {
        given[*index] = &child;
        read(child, value.part(*index));
      }
    }
    return {};
  }

  Result<> read_list(const Node& node, ValueRef value) {
    value.resize(0);
    if (node.kind == Node::Kind::null) return {};
    const bool of_numbers = value.type().element().kind < TypeKind::name;
    if (value.type().kind == TypeKind::list && of_numbers &&
        node.text.find(',') != std::string::npos) {
      return wrong_length("a list", node, 1);
    }
    if (node.kind != Node::Kind::list || value.type().kind == TypeKind::optional) {
      value.resize(1);
      read(node, value.part(0));
      return {};
    }
    value.resize(node.children.size());
    return read_parts_in_order(node, value);
  }

  Result<> read_variant(const Node& node, ValueRef value) {
    const std::vector<std::string> names = detail::names_of(value.type().fields);
    if (node.kind != Node::Kind::map || node.children.size() != 1) {
      return expected(fmt::format("a map with one key, the name of an alternative ({})",
                                  fmt::join(names, ", ")),
                      node);
    }
    ORRERY_TRY_ASSIGN(const std::size_t index, match_key(node.children[0], names, "alternative"));
    value.choose(index);
    read(node.children[0], value.part(0));
    return {};
  }

  Result<> read_map(const Node& node, ValueRef value) {
    if (node.kind == Node::Kind::scalar) {
      return expected("a map", node, detail::missing_space_fix(node.text));
    }
    if (!reading_.keeps_entries) value.resize(0);
    std::set<std::string> kept;
    for (const Node& child : node.children) {
      if (stopped()) break;
      note(read_entry(child, node.kind == Node::Kind::list, value, kept));
    }
    return {};
  }

  Result<> read_entry(const Node& entry, bool paired, ValueRef map, std::set<std::string>& kept) {
    if (paired && (entry.kind != Node::Kind::list || entry.children.size() != 2)) {
      return wrong_length("a [key, value] pair", entry, 2);
    }
    const Node named{Node::Kind::scalar, entry.key, "", {}, entry.line, entry.column};
    const Node& name = paired ? entry.children[0] : named;
    Value key(map.type().key());
    Reader key_reader(reading_);
    key_reader.read(name, key.ref());
    if (!key_reader.outcome) {
      if (outcome) outcome = key_reader.outcome;
      return {};
    }
    const std::size_t before = map.size();
    const ValueRef element = map.entry(key.view());
    if (reading_.keeps_entries ? !kept.insert(to_json(key.view())).second : map.size() == before) {
      return name.error(fmt::format("the key {} is given twice. Remove one.", to_json(key.view())));
    }
    read(paired ? entry.children[1] : entry, element);
    return {};
  }

  const ReadOptions& reading_;
};

}  // namespace

Result<> read_value(const Node& node, ValueRef value, const ReadOptions& reading) {
  Reader reader(reading);
  reader.read(node, value);
  return reader.outcome;
}

Result<> all_of_errors(std::string_view file, std::vector<Error> errors) {
  std::multimap<std::pair<int, int>, const Error*> by_place;
  for (Error& error : errors) {
    if (error.place.file.empty()) error.place.file = file;
    by_place.emplace(std::pair(error.place.line, error.place.column), &error);
  }
  if (by_place.empty()) return {};
  auto next = by_place.begin();
  Error all = *next->second;
  for (std::size_t told = 1; ++next != by_place.end() && told < most_errors_told; ++told) {
    all.message += "\n" + next->second->text();
  }
  if (next != by_place.end()) all.message += "\nand more.";
  return all;
}

}  // namespace orrery
