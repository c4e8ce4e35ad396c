// glTF's materials, textures and images.
#pragma once

#include <orrery/assets/gltf/detail/source.hpp>
#include <orrery/frame/mesh.hpp>

namespace orrery::detail::gltf {

/// A vertex has one place in all of a surface's maps: the one that its first map asks for.
struct MapPlacing {
  [[nodiscard]] Vec2 applied(Vec2 uv) const { return rotated(uv * scale, -rotation) + offset; }
  friend bool operator==(const MapPlacing&, const MapPlacing&) = default;

  std::int64_t set = 0;
  Vec2 offset;
  Vec2 scale{1, 1};
  float rotation = 0;
};

struct PlacedSurface {
  MeshSurface surface{.metallic = 1, .roughness = 1};
  std::optional<MapPlacing> placing;
};

class Surfaces {
 public:
  Surfaces(Source& source, std::vector<Image>& images) : source_(source), images_(images) {}

  /// It decodes each image when it is first used.
  PlacedSurface read(const Fields& material);

 private:
  void read_map(const Fields& owner, std::string_view key, MeshSurface::Map use,
                PlacedSurface& into);
  int image_at(std::size_t index);

  Source& source_;
  std::vector<Image>& images_;
  std::map<std::size_t, int> decoded_;
};

}  // namespace orrery::detail::gltf
