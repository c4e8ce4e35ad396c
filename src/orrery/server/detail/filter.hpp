// A query's condition: `Health.points < 10 and not (Tame or Label.text contains "wolf")`.
#pragma once

#include <orrery/server/detail/catalog.hpp>

namespace orrery::server {

class Filter {
 public:
  /// Gives the component, unless the entity lacks it or the reader may not see it.
  using Components = FunctionRef<std::optional<ValueView>(const Type&)>;

  /// An empty text lets everything pass.
  static Result<Filter> parse(std::string_view text, const TypesByName& components);
  [[nodiscard]] bool passes(Components components) const;

 private:
  friend class FilterParser;
  enum class Operation : std::uint8_t {
    all,
    any,
    none,
    has,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
    contains
  };

  [[nodiscard]] bool compares(ValueView value) const;

  Operation operation_ = Operation::all;
  std::vector<Filter> parts_;
  const Type* component_ = nullptr;
  std::vector<std::size_t> path_;  ///< of fields, elements and what optionals hold
  std::optional<Value> literal_;
};

/// By its name in the schema, or else by `match_name`.
Result<const Type*> component_called(std::string_view name, const TypesByName& components);

}  // namespace orrery::server
