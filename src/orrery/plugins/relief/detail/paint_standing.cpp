#include <orrery/plugins/relief/detail/standing.hpp>

#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>

namespace orrery::detail {
namespace {

constexpr int trees_a_cell = 3;

Mesh with_matte_surface(Mesh mesh) {
  mesh.parts = {{0, static_cast<std::uint32_t>(mesh.indices.size()), {.roughness = 1}}};
  return mesh;
}

Color shade_of(float light) { return mix(colors::black, colors::white, light); }

}  // namespace

void add_standing_meshes(Atlas& atlas) {
  const Color bark = rgb(0xb0603c);
  Mesh fir;
  fir.add_lathed({{0.04F, -0.1F, bark}, {0.03F, 0.25F, bark}}, 3);
  fir.add_lathed({{0.27F, 0.14F, shade_of(0.7F)}, {0, 0.75F}}, 6);
  fir.add_lathed({{0.19F, 0.48F, shade_of(0.8F)}, {0, 1}}, 5);
  atlas.meshes().add("orrery.fir", with_matte_surface(std::move(fir)));
  Mesh oak;
  oak.add_lathed({{0.04F, -0.1F, bark}, {0.03F, 0.3F, bark}}, 3);
  oak.add_lathed(
      {{0, 0.15F, shade_of(0.5F)}, {0.33F, 0.34F, shade_of(0.7F)}, {0.26F, 0.66F}, {0, 0.8F}}, 6,
      true);
  atlas.meshes().add("orrery.oak", with_matte_surface(std::move(oak)));
  Mesh prism;
  prism.add_lathed({{0.57735F, -0.5F}, {0.57735F, 0.5F}, {0, 0.5F}}, 6);
  atlas.meshes().add("orrery.prism", with_matte_surface(std::move(prism)));
}

void paint_walls(Frame& frame, const Grid& grid, const BoardLand& land) {
  const Quat turn = Quat::around({0, 0, 1}, grid.is_hex() && !grid.is_flat() ? pi / 6 : 0);
  for (const auto& [cell, height, color] : land.walls) {
    const Vec2 middle = grid.center_of(cell);
    // It goes on below the land, which may slope away.
    const float whole = height + grid.side;
    frame.mesh({grid.is_hex() ? Name("orrery.prism") : Name("cube"),
                to_vec3(middle, land.relief->height(middle) + height - whole / 2),
                turn,
                {grid.side, grid.side, whole},
                mix(color, colors::black, 0.12F * hash_random(cell.x, cell.y).unit())});
  }
}

void paint_trees(Frame& frame, const Grid& grid, const BoardLand& land, float reach) {
  // They shrink into the ground's own picture of woods: from afar, and towards the end of the
  // reach.
  const float from_afar = clamp_number(grid.side / frame.pixel_size() / 2 - 1.5F, 0, 1);
  if (from_afar == 0 || !(reach > 0)) return;
  const Camera& camera = frame.camera();
  const float metres = reach * grid.side;
  const Vec2 middle = camera.center;
  const auto row = [&](float y) {
    return std::ranges::lower_bound(land.woods, grid.cell_at({middle.x, y}).y, {},
                                    [](const BoardLand::Standing& one) { return one.cell.y; });
  };
  const Weathering& weather = frame.weathering();
  for (const auto& [cell, height, color] :
       std::span(row(middle.y - metres), row(middle.y + metres + grid.side))) {
    const float grown =
        from_afar * clamp_number(4 * (1 - length(grid.center_of(cell) - middle) / metres), 0, 1);
    if (grown == 0) continue;
    const float usual = clamp_number(height, 0.5F * grid.side, 2.5F * grid.side);
    const float firs = 0.4F + 1.2F * smooth_noise(7, to_vec2(cell) / 9);
    Random random = hash_random(cell.x, cell.y);
    for (int tree = 0; tree < (usual > grid.side ? 1 : trees_a_cell); ++tree) {
      const Vec2 at = grid.center_of(cell) + random.in_disc(0.52F * grid.side);
      const float foot = land.relief->height(at);
      const bool is_fir = random.chance(firs);
      Color tint = mix(color, is_fir ? rgb(0x1c4436) : rgb(0x8cb04c), random.between(0.1F, 0.55F));
      const Color turned = mix(weather.foliage, rgb(0xe8c040), random.between(-0.4F, 0.5F));
      if (!is_fir)
        tint = mix(tint, Color{turned.r, turned.g, turned.b},
                   static_cast<float>(weather.foliage.a) / 255);
      tint = mix(tint, rgb(0xe4ecf4), weather.snow_at(foot) * random.between(0.15F, 0.7F));
      const float size = usual * grown * random.between(0.7F, 1.2F);
      frame.mesh({is_fir ? Name("orrery.fir") : Name("orrery.oak"),
                  to_vec3(at, foot),
                  Quat::around({0, 0, 1}, random.between(0, tau)),
                  {size, size, size},
                  tint});
    }
  }
}

}  // namespace orrery::detail
