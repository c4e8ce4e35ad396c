#include <orrery/frame/atlas.hpp>
#include <orrery/plugins/relief/detail/paint_board_land.hpp>
#include <orrery/plugins/relief/detail/paint_grains.hpp>

namespace orrery::detail {
namespace {

constexpr std::size_t most_ground_kinds = 255;

Grain usual_grain(std::string_view name, const CellKind& kind) {
  if (kind.water || !kind.floor) return Grain::none;
  if (name == "rock" || name == "wall" || name == "scree") return Grain::rock;
  if (name == "sand" || name == "snow") return Grain::sand;
  if (name == "heath" || name == "swamp") return Grain::scrub;
  if (name == "road") return Grain::paving;
  if (kind.cover > 0) return Grain::woods;
  return kind.color.g > kind.color.r && kind.color.g > kind.color.b ? Grain::meadow : Grain::sand;
}

GroundKind ground_of(Grain grain) {
  switch (grain) {
    case Grain::meadow: return {.image_size = 7, .foliage = 0.55F, .bumps = 0.15F};
    case Grain::woods: return {.image_size = 4, .foliage = 1, .holds_snow = 0.68F, .bumps = 0.5F};
    case Grain::scrub: return {.image_size = 7, .foliage = 0.5F, .holds_snow = 0.9F};
    case Grain::rock: return {.image_size = 5, .holds_snow = 0.7F, .bumps = 0.9F};
    case Grain::paving: return {.image_size = 3, .holds_snow = 0.3F, .bumps = 0.05F};
    default: return {.bumps = 0.1F};
  }
}

}  // namespace

float relief_spacing(const Grid& grid) {
  if (!grid.is_hex() && std::max(grid.count.x, grid.count.y) <= Landscape::most_nodes)
    return grid.side;
  const Vec2 size = grid.bounds().size();
  return greater(grid.side / 3, greater(square_root(size.x * size.y) / 1024,
                                        greater(size.x, size.y) / (Landscape::most_nodes - 1)));
}

GroundPalette::GroundPalette(const CellMap& map, const ReliefStyle& look, const Atlas& atlas,
                             float spacing) {
  std::vector<Image> pictures;
  for (const auto& [name, kind] : map.kinds) {
    if (names.size() == most_ground_kinds) break;
    const auto found = look.kinds.find(name);
    const CellStyle own = found != look.kinds.end() ? found->second : CellStyle{};
    const Grain grain = own.grain.value_or(usual_grain(name, kind));
    GroundKind ground = ground_of(grain);
    ground.color = own.color.value_or(kind.color);
    ground.image_size = own.image_size.value_or(ground.image_size) * map.grid.side / spacing;
    ground.liquid = own.liquid.value_or(kind.water || name == "brook" || name == "stream");
    ground.glow = own.glow;
    if (name == "road") ground.holds_snow = 0.3F;
    if (look.style == GroundStyle::textured && !ground.liquid &&
        (own.image || grain != Grain::none)) {
      const Atlas::Region region = atlas.regions()[atlas.resolve(own.image)];
      ground.image = static_cast<int>(pictures.size());
      pictures.push_back(own.image ? atlas.sheets()[region.sheet].image.cropped(region.area)
                                   : grain_image(grain, ground.color));
    }
    names.emplace_back(name);
    kinds.push_back(ground);
  }
  kinds.push_back({.color = rgb(0x7cb0d4), .holds_snow = 0.12F, .bumps = 0});
  images = std::make_shared<const GroundImages>(pictures);
}

}  // namespace orrery::detail
