// What a plugin says about a stage's kinds, before they are defined: the components that go with
// its own, and the sections that it reads from level files.
#pragma once

#include <orrery/core/reflect.hpp>
#include <orrery/core/value.hpp>
#include <orrery/rules/mistakes.hpp>

namespace orrery {

struct Node;

namespace detail {
class KindTable;
using SectionCheck = std::function<std::vector<Error>(ValueView, const Node&)>;
using KindsNamed = std::function<std::vector<Name>(ValueView)>;
}  // namespace detail

/// From `Setup::kinds`. A game's own Kinds has the same functions.
class KindNeeds {
 public:
  /// `wanted` is false in a stage with no kinds, where `supply` and `require` do nothing.
  KindNeeds(detail::KindTable& table, bool wanted) : table_(&table), wanted_(wanted) {}

  /// An entity of any kind that has a Has gets each of these that it lacks. Of several defaults for
  /// one component, the first that applies counts.
  template <class Has, class... Needs>
  void supply(const Needs&... defaults) const {
    static_assert(detail::is_storable<Has>() && (detail::is_storable<Needs>() && ...));
    if (wanted_) (add_default(type_of<Has>(), ValueView::of(defaults)), ...);
  }

  /// A kind that has a Has and, defaults included, lacks one of these is a mistake.
  template <class Has, class... Needs>
  void require() const {
    static_assert(detail::is_storable<Has>() && (detail::is_storable<Needs>() && ...));
    if (wanted_) (add_requirement(type_of<Has>(), type_of<Needs>()), ...);
  }

  /// `list(const Has&)` gives the kinds that the component names. In a kind's own Has, one that the
  /// stage lacks is a mistake.
  template <class Has, class List>
  void names_kinds(List list) const {
    if (wanted_)
      add_naming(type_of<Has>(), [list](ValueView value) { return list(*value.as<Has>()); });
  }

  /// Level files may have a section of that name, which fills the resource T.
  template <class T>
  void section(const SourceName& name) const {
    static_assert(detail::is_storable<T>());
    add_section(name, type_of<T>(), {});
  }
  /// The same with `check(const T&, const Node&)`, which gives the mistakes in what a file says, at
  /// their places. The T has defaults for what the file leaves out.
  template <class T, class Check>
  void section(const SourceName& name, Check check) const {
    static_assert(detail::is_storable<T>());
    add_section(name, type_of<T>(),
                [check](ValueView value, const Node& node) { return check(*value.as<T>(), node); });
  }

 protected:
  detail::KindTable* table_;

 private:
  void add_default(const Type& has, ValueView value) const;
  void add_requirement(const Type& has, const Type& needs) const;
  void add_naming(const Type& has, detail::KindsNamed list) const;
  void add_section(const SourceName& name, const Type& type, detail::SectionCheck check) const;

  bool wanted_;
};

}  // namespace orrery
