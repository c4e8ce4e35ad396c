// Reads one scalar of a document as the type that it is for. Nothing here consults the locale.
#pragma once

#include <orrery/codec/node.hpp>

namespace orrery::detail {

/// For the kinds of type up to `TypeKind::string`.
Result<> read_scalar(const Node& node, ValueRef value);
Result<> read_color(const Node& node, ValueRef value);

}  // namespace orrery::detail
