// Whole frames of the pixel world: a tick, all the painting, and the rendering, on one thread.
#include <orrery/frame/pixels/backdrop.hpp>
#include <orrery/frame/pixels/detail/plan.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/plugins/flora/flora.hpp>
#include <orrery/plugins/plants/paint.hpp>
#include <orrery/plugins/sky/pixel_sky.hpp>
#include <orrery/plugins/weather/weather.hpp>
#include <orrery/rules/commands.hpp>

#include "../frame/pictures.hpp"
#include "woods.hpp"

namespace {
using namespace orrery;
using namespace orrery::bench;

double share_of_trees(const PixelLayer& layer, Int2 size) {
  int trees = 0;
  int all = 0;
  for (int y = 3; y < size.y; y += size.y / 45) {
    for (int x = 3; x < size.x; x += size.x / 80) {
      const std::optional<PixelHit> hit = layer.pick(to_vec2({x, y}));
      trees += hit && hit->mark != 0 ? 1 : 0;
      ++all;
    }
  }
  return static_cast<double>(trees) / all;
}

/// With `years`, the calendar leaps by one each frame, so that every plant is painted anew.
void pixel_forest(benchmark::State& state, RendererChoice choice, int zoom, bool years) {
  const std::unique_ptr<Renderer> renderer = renderer_for(state, choice);
  if (!renderer) return;
  const Int2 size{480 * zoom, 270 * zoom};
  RunningGame game = wood();
  const Atlas atlas;
  Frame frame;
  Image picture;
  Image before;
  WoodPainter painter;
  time_frames(state, [&] {
    game.step(years ? Input{.commands = {command(SetCalendar{.years_on = 1})}} : Input()).value();
    painter.paint(frame, atlas, size, game.world());
    frame.finish();
    std::swap(picture, before);
    renderer->render_into(frame, picture).value();
  });
  const double covered = share_of_trees(std::as_const(frame).pixels(), size);
  state.counters["pixels"] = size.x * size.y;
  state.counters["covered"] = covered;
  double specks = 0;
  for (const auto& draw : std::as_const(frame).pixels().plan().draws)
    specks += static_cast<double>(draw.painting->specks.size());
  state.counters["posed"] = specks;
  state.counters["moved"] = share_unlike(picture, before, 0);
  if (const auto* gpu = dynamic_cast<const GpuRenderer*>(renderer.get())) {
    state.counters["uploaded"] = static_cast<double>(gpu->work().uploaded_bytes);
    state.counters["unlike_cpu"] =
        share_unlike(picture, CpuRenderer().render(frame).value(), 1) * 480 * 270;
  }
  if (covered < 0.5 || picture == before)
    state.SkipWithError("the trees must cover half, and move");
}

void paint_night_street(const Pen& pen) {
  pen.finished(PixelFinish::paved)
      .floor({{-20, -4}, {20, 12}}, 0, Brush::dithered(rgb(0x848080), rgb(0x747070)));
  for (int house = 0; house < 4; ++house) {
    const Pen own = pen.moved({5.5F * static_cast<float>(house) - 11, 0, -3});
    own.box({{0, 0, -3}, {5, 4.5F + static_cast<float>(house % 2), 0}},
            Brush::shaded({rgb(0x805040), rgb(0xb07c60)}));
    own.glowing(1.3F).box({{1, 1, 0}, {2, 2.2F, 0.05F}}, rgb(0xffc870));
  }
  for (int post = -9; post <= 9; post += 2) {
    const Vec3 foot{static_cast<float>(post), 0, post % 4 == 1 ? 2.0F : -1.5F};
    pen.cone(foot, 0.2F, foot + Vec3{0, 1.1F, 0}, 0.15F, rgb(0x607478));
  }
}

void pixel_lamps(benchmark::State& state, RendererChoice choice, int zoom) {
  const std::unique_ptr<Renderer> renderer = renderer_for(state, choice);
  if (!renderer) return;
  const Int2 size{320 * zoom, 180 * zoom};
  RunningGame game = outdoors(0);
  const Atlas atlas;
  Frame frame;
  Image picture;
  PixelBackdrop street;
  const auto whole_frame = [&](bool shadows) {
    frame.begin(atlas, size);
    frame.set_camera({{0, 3}, 11.25F});
    PixelLayer& layer = frame.begin_pixels({});
    paint_pixel_sky(layer, game.world(), 1);
    street.draw(layer.pen(), 0, paint_night_street);
    const auto seconds = static_cast<float>(game.tick() % 600) / 60;
    const Vec3 walker{4 * orrery::sin(seconds) - 3, 0, 0.5F};
    layer.pen().stroke(walker, 0.25F, walker + Vec3{0, 1.6F, 0}, 0.2F, rgb(0x4878b0));
    layer.lamp({{4, 3.7F, 1}, rgb(0xffdc98), 2, 8, shadows}, {.shade = degrees(200)});
    layer.lamp({walker + Vec3{0.6F, 0.9F, 0.3F}, rgb(0xffa850), 1.5F, 5, shadows});
    for (int i = 0; i < 5; ++i) {
      const Vec3 at{4.4F * static_cast<float>(i) - 8.8F, 2.6F, -2.4F};
      layer.pen().glowing(3).ball(at, 0.12F, rgb(0xffe0a0));
      layer.lamp({at, hsv(0.2F * static_cast<float>(i), 0.5F, 1), 1.5F, 4.5F},
                 {.cone = i % 2 == 0 ? 0 : degrees(120)});
    }
    frame.finish();
    renderer->render_into(frame, picture).value();
  };
  time_frames(state, [&] {
    game.step({}).value();
    whole_frame(true);
  });
  if (choice == RendererChoice::gpu)
    state.counters["unlike_cpu"] =
        share_unlike(picture, CpuRenderer().render(frame).value(), 1) * 320 * 180;
  const Image shadowed = picture;
  whole_frame(false);
  state.counters["pixels"] = size.x * size.y;
  state.counters["shadowed"] = share_unlike(picture, shadowed, 0);
  if (picture == shadowed) state.SkipWithError("there are no shadows");
}

const bool registered = [] {
  const auto add = [](const char* name, auto function, auto... arguments) {
    benchmark::RegisterBenchmark(name, function, arguments...)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime();
  };
  add("pixels/forest", pixel_forest, RendererChoice::cpu, 1, false);
  add("pixels/forest_years", pixel_forest, RendererChoice::cpu, 1, true);
  add("pixels/forest_1080", pixel_forest, RendererChoice::cpu, 4, false);
  add("pixels/forest_1080_gpu", pixel_forest, RendererChoice::gpu, 4, false);
  add("pixels/lamps", pixel_lamps, RendererChoice::cpu, 1);
  add("pixels/lamps_1080_gpu", pixel_lamps, RendererChoice::gpu, 6);
  return true;
}();

}  // namespace
