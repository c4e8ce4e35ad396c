#include <orrery/server/detail/filter.hpp>

#include <orrery/codec/compare.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/server/detail/words.hpp>

namespace orrery::server {
namespace {

Error bad_filter(std::string_view cause) {
  return {ErrorCode::malformed, fmt::format("in `where`: {}", cause)};
}

bool is_ordered(const Type& type) {
  return type.kind == TypeKind::signed_integer || type.kind == TypeKind::unsigned_integer ||
         type.kind == TypeKind::real || type.kind == TypeKind::string;
}

std::partial_ordering order_of(ValueView first, ValueView second) {
  switch (first.type().kind) {
    case TypeKind::real: return first.real() <=> second.real();
    case TypeKind::string: return first.string() <=> second.string();
    case TypeKind::signed_integer: return first.integer() <=> second.integer();
    default:
      return static_cast<std::uint64_t>(first.integer()) <=>
             static_cast<std::uint64_t>(second.integer());
  }
}

bool are_equal(ValueView first, ValueView second) {
  return is_ordered(first.type()) ? order_of(first, second) == 0
                                  : differences(first, second).empty();
}

}  // namespace

Result<const Type*> component_called(std::string_view name, const TypesByName& components) {
  std::vector<std::string> known;
  known.reserve(components.size());
  for (const auto& [one, type] : components) {
    if (Protobuf::name_of(*type) == name) return type;
    known.push_back(one);
  }
  ORRERY_TRY_ASSIGN(const std::size_t index, match_name(name, known, "component"));
  return components.at(known[index]);
}

class FilterParser {
  using Operation = Filter::Operation;

 public:
  FilterParser(std::string_view text, const TypesByName& components)
      : rest_(text), components_(components) {}

  Result<Filter> whole() {
    if (peek().empty()) return Filter();
    ORRERY_TRY_ASSIGN(Filter filter, joined(Operation::any));
    if (peek().empty()) return filter;
    return bad_filter(fmt::format("expected `and` or `or`, and found {:.40}.", peek()));
  }

 private:
  /// A word, a bracket, a comparison or a string with its quotes. Empty at the end.
  std::string_view peek() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    if (rest_.empty() || rest_[0] == '(' || rest_[0] == ')') return rest_.substr(0, 1);
    if (rest_[0] == '"') {
      std::size_t end = 1;
      while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
      return rest_.substr(0, end + 1);
    }
    const std::size_t signs = rest_.find_first_not_of("=!<>");
    return rest_.substr(0, signs != 0 ? signs : rest_.find_first_of(" \t\r\n()\"=!<>"));
  }

  std::string_view take() {
    const std::string_view token = peek();
    rest_.remove_prefix(token.size());
    return token;
  }

  bool accept(std::string_view token) { return peek() == token && !take().empty(); }

  Result<Filter> joined(Operation by) {
    Filter filter;
    filter.operation_ = by;
    do {
      ORRERY_TRY_ASSIGN(filter.parts_.emplace_back(),
                        by == Operation::any ? joined(Operation::all) : single());
    } while (accept(by == Operation::any ? "or" : "and"));
    return filter;
  }

  Result<Filter> single() {
    constexpr int most_terms = 64;
    if (++terms_ > most_terms) return bad_filter("it has more than 64 terms.");
    if (accept("not")) {
      Filter filter;
      filter.operation_ = Operation::none;
      ORRERY_TRY_ASSIGN(filter.parts_.emplace_back(), single());
      return filter;
    }
    if (!accept("(")) return comparison();
    ORRERY_TRY_ASSIGN(Filter filter, joined(Operation::any));
    if (accept(")")) return filter;
    return bad_filter("a bracket is not closed.");
  }

  /// Gives the type at its end.
  Result<const Type*> path(Filter& filter) {
    std::vector<std::string> steps = split(take(), '.');
    if (steps.size() > 1 && steps[0] == "orrery") steps.erase(steps.begin())->insert(0, "orrery.");
    if (steps.empty()) return bad_filter("it ends too soon.");
    ORRERY_TRY_ASSIGN(filter.component_, component_called(steps[0], components_));
    const Type* type = filter.component_;
    for (const std::string& step : std::span(steps).subspan(1)) {
      const auto index = whole_number_in(step);
      if (index && (type->kind == TypeKind::list || type->kind == TypeKind::array)) {
        filter.path_.push_back(*index);
        type = &type->element();
      } else {
        std::vector<std::string> names;
        for (std::size_t i = 0; type->kind == TypeKind::structure && i < type->fields.size(); ++i)
          names.push_back(type->fields[i].name);
        ORRERY_TRY_ASSIGN(filter.path_.emplace_back(), match_name(step, names, "field"));
        type = &type->fields[filter.path_.back()].type();
      }
      for (; type->kind == TypeKind::optional; type = &type->element()) filter.path_.push_back(0);
    }
    return type;
  }

  Result<Filter> comparison() {
    static const std::map<std::string_view, Operation> signs{
        {"=", Operation::equal},     {"==", Operation::equal},         {"!=", Operation::unequal},
        {"<", Operation::less},      {"<=", Operation::at_most},       {">", Operation::greater},
        {">=", Operation::at_least}, {"contains", Operation::contains}};
    Filter filter;
    ORRERY_TRY_ASSIGN(const Type* type, path(filter));
    const auto sign = signs.find(peek());
    filter.operation_ = sign != signs.end() ? sign->second : Operation::has;
    if (filter.operation_ == Operation::has) {
      if (type->kind != TypeKind::boolean) return filter;
      filter.operation_ = Operation::equal;
      filter.literal_.emplace(ValueView::of(true));
      return filter;
    }
    take();
    const bool is_list = type->kind == TypeKind::list || type->kind == TypeKind::array;
    const bool is_equality = sign->second == Operation::equal || sign->second == Operation::unequal;
    if (sign->second == Operation::contains ? !is_list && type->kind != TypeKind::string
                                            : !is_equality && !is_ordered(*type)) {
      return bad_filter(fmt::format("`{}` does not apply to {}.", sign->first, type->name));
    }
    const std::string_view token = take();
    if (token.empty()) return bad_filter("it ends too soon.");
    Node literal{Node::Kind::scalar, std::string(token)};
    if (token[0] == '"') {
      ORRERY_TRY_ASSIGN(literal, parse_json(token));
    }
    filter.literal_.emplace(sign->second == Operation::contains && is_list ? type->element()
                                                                           : *type);
    if (const Result<> read = read_value(literal, filter.literal_->ref()); !read)
      return bad_filter(read.error().message);
    return filter;
  }

  std::string_view rest_;
  const TypesByName& components_;
  int terms_ = 0;
};

Result<Filter> Filter::parse(std::string_view text, const TypesByName& components) {
  return FilterParser(text, components).whole();
}

bool Filter::compares(ValueView value) const {
  const ValueView literal = literal_->view();
  switch (operation_) {
    case Operation::equal: return are_equal(value, literal);
    case Operation::unequal: return !are_equal(value, literal);
    case Operation::less: return order_of(value, literal) < 0;
    case Operation::at_most: return order_of(value, literal) <= 0;
    case Operation::greater: return order_of(value, literal) > 0;
    case Operation::at_least: return order_of(value, literal) >= 0;
    default: break;
  }
  if (value.type().kind == TypeKind::string)
    return value.string().find(literal.string()) != std::string::npos;
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (are_equal(value[i], literal)) return true;
  }
  return false;
}

bool Filter::passes(Components components) const {
  const auto passes_too = [&](const Filter& part) { return part.passes(components); };
  if (operation_ == Operation::all) return std::ranges::all_of(parts_, passes_too);
  if (operation_ == Operation::any) return std::ranges::any_of(parts_, passes_too);
  if (operation_ == Operation::none) return std::ranges::none_of(parts_, passes_too);
  std::optional<ValueView> value = components(*component_);
  for (const std::size_t step : path_)
    value = value && step < value->size() ? std::optional((*value)[step]) : std::nullopt;
  return value && (operation_ == Operation::has || compares(*value));
}

}  // namespace orrery::server
