// One primitive of a glTF mesh, as triangles in its own node's axes.
#pragma once

#include <orrery/assets/gltf/detail/surfaces.hpp>

namespace orrery::detail::gltf {

struct Primitive {
  /// It has no indices if it is points or lines, or the read fails.
  static Primitive read(Source& source, const Fields& fields, const MapPlacing& placing);

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  /// For each vertex. Joints count within the skin, and morphs within `morphs`.
  std::vector<Rig::Influence> influences;
  std::vector<Rig::Morph> morphs;
};

}  // namespace orrery::detail::gltf
