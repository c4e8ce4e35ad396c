#include <orrery/plugins/relief/detail/paint_standing.hpp>

#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/detail/mesh_view.hpp>
#include <orrery/frame/frame.hpp>

namespace orrery::detail {
namespace {

constexpr int trees_a_cell = 7;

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
  const Camera& camera = frame.camera();
  // An orthographic camera counts as standing where one in perspective would.
  const Vec3 eye =
      camera.field_of_view != 0 ? camera.eye() : camera.focus() - camera.forward() * camera.height;
  const float metres = reach * grid.side;
  if (!(metres > 0)) return;
  const Frustum seen(camera.to_pixels(frame.size()), to_vec2(frame.size()));
  const auto row = [&](float y) {
    return std::ranges::lower_bound(land.woods, grid.cell_at({eye.x, y}).y, {},
                                    [](const BoardLand::Standing& one) { return one.cell.y; });
  };
  const Weathering& weather = frame.weathering();
  for (const auto& [cell, height, color] :
       std::span(row(eye.y - metres), row(eye.y + metres + grid.side))) {
    if (magnitude(grid.center_of(cell).x - eye.x) > metres) continue;
    const Vec3 middle = to_vec3(grid.center_of(cell), land.relief->height(grid.center_of(cell)));
    const float nearness = 1 - length(middle - eye) / metres;
    // With room for the shadows of those just out of sight.
    if (!(nearness > 0) || !(camera.flat() || seen.touches(middle, 3 * greater(grid.side, height))))
      continue;
    const float usual = clamp_number(height, 0.48F * grid.side, 2.5F * grid.side);
    const float firs = 0.4F + 1.2F * smooth_noise(7, to_vec2(cell) / 9);
    Random random = hash_random(cell.x, cell.y);
    for (int tree = 0; tree < (usual > grid.side ? 1 : trees_a_cell); ++tree) {
      // One after another, they shrink into the ground's own picture of woods.
      const float grown = clamp(5 * nearness - 0.5F * static_cast<float>(tree), 0, 1);
      if (grown == 0) break;
      const Vec2 at = middle.xy() + random.in_disc(0.56F * grid.side);
      const float foot = land.relief->height(at);
      const bool is_fir = random.chance(firs);
      Color tint = mix(color, is_fir ? rgb(0x2c5c44) : rgb(0x98b448), random.between(0.1F, 0.7F));
      const Color turned =
          mix(weather.foliage, weather.foliage * rgb(0xffb090), random.between(-1.2F, 0.8F));
      if (!is_fir)
        tint = mix(tint, Color{turned.r, turned.g, turned.b},
                   static_cast<float>(weather.foliage.a) / 255);
      tint = mix(tint, rgb(0xf0f4fa),
                 weather.snow_at(foot) * (random.between(0.05F, 0.45F) + (is_fir ? 0 : 0.35F)));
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
