// Where two Worlds differ, by name, so that they may come from different builds or from files.
#pragma once

#include <orrery/codec/compare.hpp>
#include <orrery/ecs/world.hpp>

namespace orrery {

struct Difference {
  Entity entity;      ///< null for a resource, events, or the World as a whole
  std::string type;   ///< the stored name; empty for an entity or the World as a whole
  std::string field;  ///< the path within the type, such as "wounds[2].depth"
  std::string first;  ///< as JSON, or "nothing" where that side lacks it
  std::string second;

  /// "entity 12, Health.points", "the resource Score.total" and so on.
  [[nodiscard]] std::string place() const;
  /// The place, and both values.
  [[nodiscard]] std::string text() const;
};

/// Entities in order of their handles, then resources, then events. Only if all of those agree does
/// it look at the order of rows and of the free slots. With `type`, only values of that stored name
/// count.
std::vector<Difference> differences(const World& first, const World& second, Comparison how = {},
                                    std::string_view type = {});

/// For the engine. "entity 12", with its generation if that is not the first.
std::string entity_text(Entity entity);

}  // namespace orrery
