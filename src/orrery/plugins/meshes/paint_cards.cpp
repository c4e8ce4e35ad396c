// A sprite that takes light is drawn as a card: a mesh of two triangles with its picture on it.
#include <fmt/format.h>

#include <orrery/frame/frame.hpp>
#include <orrery/plugins/meshes/paint.hpp>

namespace orrery {
namespace {

/// In `shared`: the cards that the atlas has.
struct Cards {
  struct Card {
    Name mesh;
    std::uint64_t atlas = 0;  ///< its identity
    std::uint64_t revision = 0;
    Atlas::Region region;
  };
  std::map<std::pair<std::uint32_t, bool>, Card> made;
};

/// It lies in XY. An upright one is lit as if it leant back, or a high sun would leave it dark.
Mesh card_of(Image picture, bool upright, bool smooth) {
  Mesh card{.indices = {0, 1, 2, 2, 1, 3}, .images = {std::move(picture)}};
  for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}})
    card.vertices.push_back({to_vec3(corner - Vec2{0.5F, 0.5F}),
                             upright ? Vec3{0, 0.6F, 0.8F} : Vec3{0, 0, 1},
                             {corner.x, 1 - corner.y}});
  const SurfaceMap map{0, MapEdge::clamp, MapEdge::clamp, smooth};
  card.parts.push_back(
      {0, 6, {.roughness = 1, .alpha = AlphaMode::mask, .two_sided = true, .maps = {map}}});
  return card;
}

Name card_for(const Painting& painting, const Sprite& sprite) {
  Atlas& atlas = painting.atlas;
  const std::uint32_t index = atlas.resolve(sprite.image);
  const Atlas::Region region = atlas.regions()[index];
  const Atlas::Sheet& sheet = atlas.sheets()[region.sheet];
  Cards::Card& card = painting.shared<Cards>().made[{index, sprite.upright}];
  if (card.atlas == atlas.identity() && card.revision == sheet.revision &&
      card.region.sheet == region.sheet && card.region.area == region.area)
    return card.mesh;
  const std::string name = fmt::format("{} card {}", sprite.upright ? "upright" : "lying", index);
  atlas.meshes().add(name, card_of(sheet.image.cropped(region.area), sprite.upright,
                                   region.filter == Filter::smooth));
  card = {name, atlas.identity(), sheet.revision, region};
  return card.mesh;
}

}  // namespace

void take_light(Appearance& appearance, Painting& painting, Entity entity, const Shading& shading) {
  const Sprite& sprite = appearance.sprite;
  if (std::exchange(appearance.hidden, true)) return;
  const Camera& camera = painting.frame.camera();
  const Vec3 place = to_vec3(sprite.position, painting.position_of(entity).value_or(Vec3{}).z);
  Quat turn = Quat::around({0, 0, 1}, sprite.rotation);
  if (sprite.upright)
    turn = Quat::around({0, 0, 1}, camera.rotation) * Quat::around({1, 0, 0}, camera.tilt) * turn;
  const Vec3 middle = turn * to_vec3((Vec2{0.5F, 0.5F} - sprite.pivot) * sprite.size);
  const bool mirrored = has(sprite.flip, Flip::horizontal);
  const Vec2 scale =
      sprite.size * Vec2{mirrored ? -1.0F : 1.0F, has(sprite.flip, Flip::vertical) ? -1.0F : 1.0F};
  // Just off the ground, which would otherwise show through one that lies on it.
  const Vec3 lift{0, 0, 0.02F * magnitude(sprite.size.y)};
  painting.frame.mesh({card_for(painting, sprite), place + middle + lift, turn, to_vec3(scale, 1),
                       sprite.tint, shading.casts == Casts::shape, shading.lit});

  if (shading.casts != Casts::patch && shading.casts != Casts::silhouette) return;
  const bool outlined = shading.casts == Casts::silhouette;
  const Vec2 own = sprite.size * Vec2{outlined ? 1 : 0.6F, 1};
  painting.frame.mover_shadow({place, shading.size == Vec2{} ? own : shading.size,
                               outlined ? sprite.image : Name(), mirrored});
}

}  // namespace orrery
