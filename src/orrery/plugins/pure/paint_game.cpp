// Makes a Game of a pure game's three functions, and draws its scenes.
#include <cmath>

#include <orrery/assets/gltf/model.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/pure/game.hpp>
#include <orrery/text/fonts.hpp>

namespace orrery::pure {
namespace {

using ViewOfWorld = std::function<Scene(const World&)>;

void aim(Painting& painting, const Camera& camera) {
  const float distance = length(camera.target - camera.eye);
  const float angle = camera.field_of_view;
  if (distance > 0 && std::isfinite(distance) && angle > 0 && angle < pi) {
    painting.feed.camera = orrery::Camera::looking_at(camera.eye, camera.target, angle);
  } else {
    notify_once(
        "A scene's camera needs an eye apart from its target, and a field of view between 0 and pi "
        "radians. It stays as it was.");
  }
  painting.feed.aimed = true;
  painting.frame.set_camera(painting.feed.camera);
}

void draw_captions(Painting& painting, const std::vector<Caption>& captions) {
  const Vec2 picture = to_vec2(painting.frame.size());
  const float unit = picture.y / 720;
  const Vec2 margin = Vec2{28, 20} * unit;
  for (const Caption& caption : captions) {
    auto& fonts = painting.shared<Fonts>();
    const TextAlign align = caption.at.x < 0.25F   ? TextAlign::start
                            : caption.at.x > 0.75F ? TextAlign::end
                                                   : TextAlign::center;
    const auto text = fonts.shape(caption.text, {.size = caption.size * unit,
                                                 .bold = true,
                                                 .width = picture.x - 2 * margin.x,
                                                 .align = align});
    const Vec2 corner =
        margin + (picture - margin * 2 - text->size) * Vec2{caption.at.x, 1 - caption.at.y};
    const Color shadow = rgba(0x00000090).faded(static_cast<float>(caption.color.a) / 255);
    fonts.draw(painting.frame.overlay(), painting.atlas, *text, corner + Vec2{0, 2 * unit}, shadow);
    fonts.draw(painting.frame.overlay(), painting.atlas, *text, corner, caption.color);
  }
}

void paint_scene(Painting& painting, const ViewOfWorld& view) {
  ZoneLaps laps("pure.view");
  Scene scene = view(painting.current);
  if (painting.fraction < 1)
    scene = between(view(painting.previous), std::move(scene), painting.fraction);
  laps.next("pure.draws");
  Frame& frame = painting.frame;
  aim(painting, scene.camera);
  frame.set_background(scene.background);
  frame.set_lighting(scene.lighting);
  for (const Lamp& lamp : scene.lamps) frame.lamp(lamp);
  for (const Draw& draw : scene.draws)
    frame.mesh({draw.mesh, draw.position, draw.rotation, draw.scale, draw.tint}, draw.pose);
  draw_captions(painting, scene.captions);
  const MemoryCounts memory = memory_counts();
  painting.report("Step", fmt::format("{} allocations, {} bytes of scratch",
                                      memory.step_allocations, memory.step_scratch_bytes));
  painting.report("Models", fmt::format("{} bytes, with history", memory.live_bytes));
}

std::vector<Landmark> landmarks_in(const Scene& scene, const MeshShelf& shelf) {
  std::vector<Landmark> marks;
  for (const Draw& draw : scene.draws) {
    if (draw.id == 0) continue;
    const ReadyMesh* found = shelf.find(draw.mesh);
    const Bounds box = (found != nullptr ? found : shelf.all()[MeshShelf::missing].get())->bounds;
    marks.push_back({draw.id, draw.mesh, draw.position,
                     draw.position + draw.rotation * (box.center() * draw.scale),
                     length(box.size() * draw.scale) / 2});
  }
  return marks;
}

}  // namespace

std::vector<Binding> usual_controls() {
  return {{"up", {Key::w, Key::up, Pad::left_stick_up, Pad::up}},
          {"down", {Key::s, Key::down, Pad::left_stick_down, Pad::down}},
          {"left", {Key::a, Key::left, Pad::left_stick_left, Pad::left}},
          {"right", {Key::d, Key::right, Pad::left_stick_right, Pad::right}},
          {"jump", {Key::space, Pad::south}},
          {"use", {Key::e, Pad::west}}};
}

Result<Config> detail::config_for(std::uint64_t seed, const Assets& assets) {
  ORRERY_TRY_ASSIGN(const auto files, list_meshes(assets));
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const auto& entry : files) names.push_back(entry.first);
  return Config{seed, Manifest::of(std::move(names))};
}

Game detail::assemble(GameSettings settings, Extras extras, System init, System step,
                      ViewOfWorld view) {
  const auto allocator =
      extras.allocator != nullptr ? std::make_shared<UsingAllocator>(*extras.allocator) : nullptr;
  const auto show = [view = std::move(view), more = std::move(extras.scenes),
                     allocator](Scenes& scenes) -> Result<> {
    ORRERY_TRY(load_meshes(scenes.assets(), scenes.atlas().meshes()));
    scenes.add([view](Painting& painting) { paint_scene(painting, view); });
    scenes.landmarks([view, &shelf = scenes.atlas().meshes()](const World& world) {
      return landmarks_in(view(world), shelf);
    });
    return more ? more(scenes) : Result<>();
  };
  return Game{settings, std::move(extras.migrations),
              stage("play")
                  .spawn(std::move(init))
                  .systems(std::move(step))
                  .controls(std::move(extras.controls))
                  .scenes(show)};
}

}  // namespace orrery::pure
