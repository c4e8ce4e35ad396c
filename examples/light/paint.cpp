// The yard's meshes and sprites, and the lantern that the settings screen switches.
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/cameras/controls.hpp>
#include <orrery/plugins/cameras/following.hpp>
#include <orrery/plugins/looks/paint.hpp>
#include <orrery/plugins/meshes/paint.hpp>
#include <orrery/plugins/motion/velocity.hpp>
#include <orrery/plugins/relief/paint.hpp>
#include <orrery/plugins/sky/paint.hpp>
#include <orrery/plugins/sky/paint_widgets.hpp>
#include <orrery/ui/help.hpp>

#include "yard.hpp"

namespace yard {
namespace {

void add_meshes(MeshShelf& shelf) {
  const auto add = [&](std::string_view name, int sides,
                       std::initializer_list<std::initializer_list<LatheRing>> pieces) {
    Mesh mesh;
    for (const auto rings : pieces) mesh.add_lathed(rings, sides);
    mesh.parts = {{0, static_cast<std::uint32_t>(mesh.indices.size()), {.roughness = 0.9F}}};
    shelf.add(name, std::move(mesh));
  };
  constexpr Color stone = rgb(0xd0c6b2);
  constexpr Color dark = rgb(0x968c7c);
  constexpr Color tiles = rgb(0xb4483a);
  constexpr Color iron = rgb(0x3a3a44);
  add("tower", 10,
      {{{1.45F, 0, dark},
        {1.3F, 0.6F, dark},
        {1.15F, 0.65F, stone},
        {1, 4.2F, stone},
        {1.3F, 4.5F, dark},
        {1.3F, 5.1F, stone}},
       {{0, 5.1F, tiles}, {1.55F, 5.1F, tiles}, {0.6F, 6.1F, tiles}, {0, 7.4F, tiles}}});
  add("pillar", 8,
      {{{0.42F, 0, dark},
        {0.42F, 0.2F, dark},
        {0.28F, 0.25F, stone},
        {0.25F, 1.5F, stone},
        {0.4F, 1.6F, stone},
        {0.4F, 1.75F, stone},
        {0, 1.75F, stone}}});
  add("post", 6,
      {{{0.16F, 0, iron}, {0.05F, 0.3F, iron}, {0.04F, 2.1F, iron}, {0, 2.1F, iron}},
       {{0, 2.75F, iron}, {0.24F, 2.75F, iron}, {0, 3, iron}}});
}

void add_sprites(Atlas& atlas) {
  constexpr std::array<Swatch, 9> paints{{{'k', rgb(0x2a2030)},
                                          {'s', rgb(0xf4c8a0)},
                                          {'b', rgb(0x3c6cd8)},
                                          {'r', rgb(0xe04838)},
                                          {'m', rgb(0xd8e0ec)},
                                          {'w', rgb(0x7a4c2c)},
                                          {'y', rgb(0xf0c840)},
                                          {'g', rgb(0xc87c3c)},
                                          {'h', rgb(0xe8d088)}}};
  const auto add = [&](std::string_view name, std::vector<std::string_view> body,
                       std::array<std::string_view, 6> legs) {
    for (const std::size_t step : {0, 3}) {
      body.insert(body.end(), legs.begin() + step, legs.begin() + step + 3);
      atlas.add(std::string(name) + (step == 0 ? "" : " striding"), pixel_art(body, paints));
      body.resize(body.size() - 3);
    }
  };
  add("hero",
      {"....rrr.......m.", "...rr.mm......m.", "...r.mmmm.....m.", "....mmmmmm....m.",
       "....mmsksk....m.", "....mmssss....m.", ".....msss....yyy", "...rbbbbbb....w.",
       ".yyybbbbbbbbbss.", "ybbbybbybb....w.", "ybybybbbbb......", "ybbbywwyww......",
       ".yby.bbbbb......", "..y..bbbbbb....."},
      {".....kk.kk......", ".....kk.kk......", ".....www.www....", "....kk...kk.....",
       "...kk.....kk....", "...www....www..."});
  add("stroller",
      {"..hhhh..", "hhhhhhhh", "..sksk..", "..ssss..", ".gggggg.", "sggggggs", "sggwwggs",
       ".gggggg.", ".gggggg."},
      {"..k..k..", "..k..k..", "..ww.ww.", "..k..k..", ".k....k.", ".ww...ww"});
}

void stride(Appearance& one, Painting& painting, const Velocity& velocity, const Hero* hero) {
  const float speed = length(velocity.xy());
  if (velocity.x < -0.05F) one.mirror(Flip::horizontal);
  if (speed > 0.3F && static_cast<int>(painting.seconds() * (hero != nullptr ? 8 : 4)) % 2 == 1)
    one.sprite.image = hero != nullptr ? Name("hero striding") : Name("stroller striding");
}

void paint_lanterns(Painting& painting, bool on) {
  painting.current.query<const Position, With<Lantern>>().each([&](const Position& at) {
    const Vec3 flame = at.xyz() + Vec3{0, 0, 2.45F};
    painting.frame.mesh({"sphere",
                         flame,
                         {},
                         {0.38F, 0.38F, 0.6F},
                         on ? rgb(0xffe9b0) : rgb(0x8890a0),
                         false,
                         on ? Lit::glowing : Lit::shaded});
    const float night = greater(painting.frame.lighting().darkness, 0.1F);
    if (on) painting.frame.lamp({flame, rgb(0xffd090), 2.2F * night, 11, true});
  });
}

}  // namespace

Result<> add_picture(Scenes& scenes) {
  add_meshes(scenes.atlas().meshes());
  add_sprites(scenes.atlas());
  const auto lantern = std::make_shared<bool>();
  scenes.setting(SwitchSetting{"Lantern", true}, [lantern](bool on) { *lantern = on; });
  scenes.add(follow<Hero>({.height = 19,
                           .lag = 0.4F,
                           .offset = {1, 4.5F},
                           .tilt = degrees(48),
                           .field_of_view = degrees(35),
                           .range = 200}));
  ORRERY_TRY(scenes.add(sky_painter({.visibility = 2000})));
  ORRERY_TRY(relief_painter(
      {.kinds = {{"lava", {.liquid = true, .glow = 1}}, {"road", {.image_size = 6}}}})(scenes));
  scenes.add([lantern](Painting& painting) { paint_lanterns(painting, *lantern); });
  ORRERY_TRY(scenes.add(mesh_painter()));
  ORRERY_TRY(Looks({.upright = true}).each(stride).each(take_light)(scenes));
  camera_controls({.orbit = PointerButton::right})(scenes);
  almanac_widgets(WidgetPlaces::corners)(scenes);
  ui::help_bar({"Light", {{"WASD", "walk"}}})(scenes);
  return {};
}

}  // namespace yard
