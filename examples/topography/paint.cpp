// The camera, the villages and the pieces, on what the engine draws.
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/bridges/paint.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/cameras/picking.hpp>
#include <orrery/plugins/meshes/paint.hpp>
#include <orrery/plugins/minimap/paint.hpp>
#include <orrery/plugins/navigation/paint.hpp>
#include <orrery/plugins/relief/paint.hpp>
#include <orrery/plugins/selection/paint.hpp>
#include <orrery/plugins/sky/paint.hpp>
#include <orrery/plugins/sky/paint_widgets.hpp>
#include <orrery/plugins/text/paint.hpp>
#include <orrery/ui/help.hpp>
#include <orrery/ui/ui.hpp>

#include "land.hpp"

namespace land {
namespace {

void add_meshes(MeshShelf& shelf) {
  const auto add = [&](std::string_view name, Mesh mesh) {
    mesh.parts = {{0, static_cast<std::uint32_t>(mesh.indices.size())}};
    shelf.add(name, std::move(mesh));
  };
  Mesh walker;
  walker.add_lathed({{0.22F, 0}, {0.1F, 0.5F}, {0, 0.55F}}, 10, true);
  walker.add_lathed({{0, 0.48F}, {0.13F, 0.56F}, {0.13F, 0.68F}, {0, 0.77F}}, 10, true);
  add("walker", walker);
  Mesh wagon;
  wagon.add_lathed({{0, -0.26F}, {0.17F, -0.26F}, {0.17F, 0.26F}, {0, 0.26F}}, 8);
  for (const float axle : {-0.17F, 0.17F})
    wagon.add_lathed({{0, axle - 0.03F, rgb(0x6a4428)},
                      {0.2F, axle, rgb(0x6a4428)},
                      {0, axle + 0.03F, rgb(0x6a4428)}},
                     8);
  const Quat laid_down = Quat::around({0, 1, 0}, pi / 2);
  for (Vertex& vertex : wagon.vertices)
    vertex = {laid_down * vertex.position + Vec3{0, 0, 0.2F},
              laid_down * vertex.normal,
              {},
              vertex.color};
  add("wagon", wagon);
  Mesh roof;
  roof.add_lathed({{0, 0}, {0.85F, 0}, {0, 0.6F}}, 4);
  for (Vertex& vertex : roof.vertices) {
    const Quat turn = Quat::around({0, 0, 1}, pi / 4);
    vertex = {turn * vertex.position, turn * vertex.normal};
  }
  add("roof", roof);
}

void paint_village(Painting& painting, const Survey& survey, Int2 cell) {
  Frame& frame = painting.frame;
  const Grid& grid = survey.grid();
  const float dark = frame.lighting().darkness;
  const Vec2 middle = grid.center_of(cell);
  frame.lamp({to_vec3(middle, survey.height(middle) + 1.4F * grid.side), rgb(0xffb060), 2.2F * dark,
              5 * grid.side});
  Random random = hash_random(cell.x, cell.y);
  for (int house = 0; house < 26; ++house) {
    const auto rank = static_cast<float>(house);
    const Vec2 at =
        middle + direction(2.4F * rank) * (grid.side * (0.55F + 0.42F * square_root(rank)));
    const Quat turn = Quat::around({0, 0, 1}, random.between(0, pi));
    const Vec3 size =
        (house == 0 ? Vec3{0.26F, 0.26F, 0.75F}
                    : random.within_bounds({{0.34F, 0.24F, 0.2F}, {0.5F, 0.3F, 0.3F}})) *
        grid.side;
    const Color tiles = mix(rgb(0xb8503a), rgb(0x7a4a40), random.unit());
    const SurveyedCell& ground = survey.at(grid.cell_at(at));
    if (ground.cost < 1 || ground.admits(Medium::water) || !ground.admits(Medium::land)) continue;
    const Vec3 foot = to_vec3(at, survey.height(at));
    frame.mesh({"cube", foot, turn, size * Vec3{1, 1, 2}, rgb(0xf0e6d2)});
    frame.mesh({"roof", foot + Vec3{0, 0, size.z}, turn, size,
                mix(tiles, colors::white, 0.85F * frame.weathering().snow_at(foot.z))});
    for (const Vec3 panes : {Vec3{0.4F, 1.03F, 0.3F}, Vec3{1.03F, 0.35F, 0.3F}}) {
      if (dark > 0.5F)
        frame.mesh({.mesh = "cube",
                    .position = foot + Vec3{0, 0, 0.6F * size.z},
                    .rotation = turn,
                    .scale = size * panes,
                    .tint = rgb(0xffd880),
                    .lit = Lit::glowing});
    }
  }
}

/// A name is left out behind a hill, and where it would lie over another.
void paint_places(Painting& painting, bool named) {
  const Survey survey = survey_of(painting);
  const Frame& frame = painting.frame;
  std::vector<Rect> taken;
  for (const auto& [name, cell] : painting.current.resource<BoardLayout>()->places) {
    paint_village(painting, survey, cell);
    const Vec2 at = survey.grid().center_of(cell);
    const Vec3 above = to_vec3(at, survey.height(at) + 2 * survey.grid().side);
    const std::optional<Vec2> pixel = frame.project(above);
    if (!named || !pixel) continue;
    const Ray sight = frame.ray(*pixel);
    const auto is_near = [&](const Rect& other) {
      return other.overlaps({*pixel - Vec2{45, 24}, *pixel + Vec2{45, 0}});
    };
    if (std::ranges::any_of(taken, is_near) ||
        shown_relief(painting.sharing)->hit(sight, length(above - sight.origin)))
      continue;
    taken.push_back(
        caption(painting, name, *pixel,
                {.format = {.size = 14}, .backing = rgba(0x10141c90), .translated = false}));
  }
}

void add_camera(Scenes& scenes, const Options& options, const Grid& grid) {
  const float extent = greater(length(grid.bounds().size()), 200 * grid.side);
  const auto across = static_cast<float>(std::max(grid.count.x, grid.count.y));
  const auto rig = std::make_shared<CameraRig>(
      CameraRig{.height = clamp_number(options.cells, 4, greater(across, 4)) * grid.side,
                .rotation = -degrees(clamp_number(options.bearing, -360, 360)),
                .tilt = degrees(90 - clamp_number(options.pitch, -20, 90)),
                .field_of_view = degrees(50),
                .lift = clamp_number(options.lift, 0, 1000) * grid.side,
                .range = 1.6F * extent,
                .min_zoom = 0.2F,
                .max_zoom = 12,
                .max_tilt = degrees(115)});
  Vec2 start = grid.center_of(home_in(*scenes.world().resource<BoardLayout>(), grid));
  if (const auto look = options.look)
    start = grid.origin +
            grid.bounds().size() * Vec2{clamp_number(look->x, 0, 1), clamp_number(look->y, 0, 1)};
  scenes.add([rig, start](Painting& painting) { free_camera(*rig, start)(painting); });
  scenes.on_command<SwitchProjection>([rig](const SwitchProjection&, Situation&) {
    rig->field_of_view = rig->field_of_view == 0 ? degrees(50) : 0;
  });
  camera_controls(
      {.pan = PointerButton::none, .orbit = PointerButton::middle, .held = camera_keys()})(scenes);
}

}  // namespace

Result<> add_picture(Scenes& scenes) {
  const Options options = *scenes.world().resource<Options>();
  const Grid grid = scenes.world().resource<CellMap>()->grid;
  const float side = grid.side;
  add_meshes(scenes.atlas().meshes());
  add_camera(scenes, options, grid);
  ORRERY_TRY(sky_painter({.visibility = 520 * side,
                          .cloud_height = 26 * side,
                          .cloud_size = 30 * side,
                          .fog_depth = 1.3F * side,
                          .cloud_pace = side / 8})(scenes));
  ReliefStyle ground{.style = options.style, .tree_reach = options.trees};
  if (scenes.world().resource<CellMap>()->kinds.contains("road"))
    ground.kinds["road"] = {.grain = Grain::sand};
  ORRERY_TRY(scenes.add(relief_painter(ground)));
  scenes.add(paint_bridges);
  scenes.add([named = !options.bare](Painting& painting) { paint_places(painting, named); });
  ORRERY_TRY(scenes.add(mesh_painter()));
  scenes.add(route_painter());
  selection()(scenes);
  bridge_tool(scenes);
  shovel_tool()(scenes);
  if (options.bare) return {};
  almanac_widgets()(scenes);
  corner_minimap({.turning = true,
                  .metres = 0.7F * grid.bounds().size().y,
                  .ground = paint_relief_chart})(scenes);
  const std::string credit = scenes.world().resource<BoardLayout>()->credit;
  scenes.add({.name = "credit", .shown = !credit.empty()}, ui::screen([credit](const Painting&) {
               return ui::text(credit)
                   .verbatim()
                   .text_size(11)
                   .width(330)
                   .padding(6)
                   .background(rgba(0x10141c90))
                   .at(pivots::top_left, {8, 8});
             }));
  ui::help_bar({"Topography", {{"Arrows, Q, E", "look"}}})(scenes);
  return {};
}

}  // namespace land
