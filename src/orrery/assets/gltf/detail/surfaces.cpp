#include <orrery/assets/gltf/detail/surfaces.hpp>

#include <orrery/frame/image_file.hpp>

namespace orrery::detail::gltf {
namespace {

float amount(const Fields& owner, std::string_view key, float fallback) {
  return static_cast<float>(owner.number(key, fallback, -1e30, 1e30));
}

MapEdge edge_of(const Fields& sampler, std::string_view key) {
  const std::int64_t code = sampler.whole(key, 0, 0, 0xffff);
  return code == 33071 ? MapEdge::clamp : code == 33648 ? MapEdge::mirror : MapEdge::repeat;
}

MapPlacing placing_of(const Fields& use) {
  MapPlacing placing{use.whole("texCoord", 0, 0, 255)};
  if (const std::optional<Fields> moved = extension(use, "KHR_texture_transform")) {
    placing = {moved->whole("texCoord", placing.set, 0, 255),
               read_value(*moved, "offset", placing.offset),
               read_value(*moved, "scale", placing.scale), amount(*moved, "rotation", 0)};
  }
  return placing;
}

}  // namespace

int Surfaces::image_at(std::size_t index) {
  const auto [entry, fresh] = decoded_.try_emplace(index, -1);
  if (!fresh) return entry->second;
  const Fields& image = source_.all("images")[index];
  const std::optional<Fields> view = source_.follow(image, "bufferView", "bufferViews");
  if (!view) image.require({"uri"}, "this image");
  Result<Image> pixels = decode_image(view ? std::string(source_.bytes_in(*view))
                                           : source_.bytes_at(image.near("uri")));
  if (!pixels)
    image.fail(fmt::format("image {}: {}", index, pixels.error().message), pixels.error().code);
  if (!pixels || !source_.spend(image, static_cast<double>(pixels->pixels().size_bytes())))
    return -1;
  images_.push_back(std::move(*pixels));
  return entry->second = static_cast<int>(images_.size() - 1);
}

void Surfaces::read_map(const Fields& owner, std::string_view key, MeshSurface::Map use,
                        PlacedSurface& into) {
  const std::optional<Fields> named = object_of(owner, key);
  if (!named) return;
  named->require({"index"}, key);
  const std::optional<Fields> texture = source_.follow(*named, "index", "textures");
  const std::optional<std::size_t> image = texture && texture->has("source")
                                               ? source_.index(texture->near("source"), "images")
                                               : std::nullopt;
  if (!image) return;
  if (!into.placing) into.placing = placing_of(*named);
  if (into.placing != placing_of(*named)) {
    source_.notes.insert(
        fmt::format("A material's {} is left out: all its maps must have one texCoord and one "
                    "texture transform.",
                    key));
    // These numbers are usually 1, for the map to scale down.
    if (use == MeshSurface::glow_map) into.surface.glow = {};
    if (use == MeshSurface::metal_map) into.surface.metallic = 0;
    return;
  }
  SurfaceMap& map = into.surface.maps[use];
  map.image = image_at(*image);
  if (const std::optional<Fields> sampler = source_.follow(*texture, "sampler", "samplers")) {
    constexpr int nearest = 9728;
    map = {map.image, edge_of(*sampler, "wrapS"), edge_of(*sampler, "wrapT"),
           sampler->whole("magFilter", 0, 0, 0xffff) != nearest};
  }
}

PlacedSurface Surfaces::read(const Fields& material) {
  PlacedSurface placed;
  MeshSurface& surface = placed.surface;
  if (const std::optional<Fields> finish = object_of(material, "pbrMetallicRoughness")) {
    surface.color = from_linear(read_value(*finish, "baseColorFactor", Vec4{1, 1, 1, 1}));
    surface.metallic = clamp(amount(*finish, "metallicFactor", 1), 0, 1);
    surface.roughness = clamp(amount(*finish, "roughnessFactor", 1), 0, 1);
    read_map(*finish, "baseColorTexture", MeshSurface::color_map, placed);
    read_map(*finish, "metallicRoughnessTexture", MeshSurface::metal_map, placed);
  }
  surface.glow = read_value(material, "emissiveFactor", Vec3{});
  if (const std::optional<Fields> stronger = extension(material, "KHR_materials_emissive_strength"))
    surface.glow *= amount(*stronger, "emissiveStrength", 1);
  read_map(material, "normalTexture", MeshSurface::normal_map, placed);
  read_map(material, "emissiveTexture", MeshSurface::glow_map, placed);
  read_map(material, "occlusionTexture", MeshSurface::occlusion_map, placed);
  surface.normal_scale = amount(material.near("normalTexture"), "scale", 1);
  surface.occlusion = amount(material.near("occlusionTexture"), "strength", 1);
  constexpr std::array<std::string_view, 3> modes{"OPAQUE", "MASK", "BLEND"};
  surface.alpha = material.choice("alphaMode", AlphaMode::opaque, modes);
  surface.cutoff = amount(material, "alphaCutoff", 0.5F);
  surface.two_sided = material.flag("doubleSided", false);
  surface.unlit = extension(material, "KHR_materials_unlit").has_value();
  return placed;
}

}  // namespace orrery::detail::gltf
