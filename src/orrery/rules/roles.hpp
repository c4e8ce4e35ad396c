// The roles that an entity plays. Their rules are in the stage's `rules` section.
#pragma once

#include <orrery/core/name.hpp>
#include <orrery/core/small_list.hpp>
#include <orrery/core/type_of.hpp>

namespace orrery {

struct Roles {
  SmallList<Name, 2> names;

  [[nodiscard]] bool has(Name role) const {
    for (const Name name : names) {
      if (name == role) return true;
    }
    return false;
  }
  void add(Name role) {
    if (!has(role)) names.push_back(role);
  }
};

/// `spawner.spawn(plays("hunter", "swimmer"), Position{})`
template <class... Texts>
Roles plays(const Texts&... roles) {
  Roles all;
  (all.add(Name(std::string_view(roles))), ...);
  return all;
}

extern template const Type& type_of<Roles>();

}  // namespace orrery
