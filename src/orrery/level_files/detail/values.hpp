// The forms that values have in a level, beyond those of any document.
#pragma once

#include <orrery/codec/node.hpp>
#include <orrery/core/function_ref.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery::detail {

/// A scalar that a Color reads in Tiled's order, #aarrggbb, and any other type as it is written.
Node tiled_color(std::string text);

struct LevelValues {
  /// The entity that a scalar names.
  FunctionRef<Result<Entity>(const Node&)> link;
  bool from_tiled = false;
  std::vector<Error>* errors = nullptr;
  bool keeps_entries = false;  ///< as in ReadOptions

  Result<> read(const Node& node, ValueRef value) const;

 private:
  [[nodiscard]] std::optional<Result<>> read_special(const Node& node, ValueRef value) const;
  [[nodiscard]] std::optional<Result<>> read_tiled_text(const Node& node, ValueRef value) const;
};

}  // namespace orrery::detail
