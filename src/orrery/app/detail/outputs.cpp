#include <orrery/app/detail/outputs.hpp>

#include <cstdio>

#include <orrery/core/file.hpp>
#include <orrery/core/log.hpp>
#include <orrery/frame/image_file.hpp>
#include <orrery/game/dump.hpp>
#include <orrery/gpu/gpu_renderer.hpp>
#include <orrery/raster/cpu_renderer.hpp>

namespace orrery {
namespace {

template <class T>
Result<std::unique_ptr<T>> as_chosen(std::optional<RendererChoice> choice, auto on_gpu,
                                     auto on_cpu) {
  if (choice == RendererChoice::cpu) return on_cpu();
  auto opened = on_gpu();
  if (opened) return std::move(*opened);
  if (choice) return opened.error();
  notify("Drawing on the CPU, because Vulkan is not available: {}", opened.error().message);
  return on_cpu();
}

Result<> take_screenshot(Play& play, const Flags& flags, Window* window, Renderer* renderer) {
  if (flags.screenshot.empty()) return {};
  const Int2 size = window != nullptr && window->size().x > 0 ? window->size() : flags.size;
  try {
    ORRERY_TRY_ASSIGN(const Frame* frame, play.paint_tick(size));
    ORRERY_TRY_ASSIGN(const Image picture,
                      (window != nullptr ? window->renderer() : *renderer).render(*frame));
    return save_png(flags.screenshot, picture);
  } catch (const std::exception& thrown) {
    return Error{ErrorCode::fault, fmt::format("drawing tick {}, the game threw: {}",
                                               play.game().tick(), thrown.what())};
  } catch (...) {
    return Error{ErrorCode::fault,
                 fmt::format("drawing tick {}, the game threw.", play.game().tick())};
  }
}

}  // namespace

Result<std::unique_ptr<Window>> open_window(const std::string& title, const Flags& flags) {
  const auto on_gpu = [&] { return open_gpu_window(title, flags.size); };
  const auto on_cpu = [&] { return open_cpu_window(title, flags.size); };
  ORRERY_TRY_ASSIGN(auto window, as_chosen<Window>(flags.renderer, on_gpu, on_cpu));
  if (flags.half) window->take_half(*flags.half == Half::right);
  notify("{} is drawn by: {}", title, window->renderer().name());
  return window;
}

Result<std::unique_ptr<Renderer>> open_renderer(const Flags& flags) {
  const auto on_gpu = [] { return GpuRenderer::open(); };
  const auto on_cpu = [] { return std::make_unique<CpuRenderer>(); };
  return as_chosen<Renderer>(flags.renderer, on_gpu, on_cpu);
}

Result<> write_outputs(Play& play, const Flags& flags, Window* window, Renderer* renderer) {
  const std::array outputs{
      flags.save.empty() ? Result<>() : save_game(play.game(), flags.save, &play.view()),
      play.history().finish_recording(),
      flags.dump.empty() ? Result<>() : write_report(flags.dump, dump_json(play.game())),
      take_screenshot(play, flags, window, renderer)};
  for (const Result<>& output : outputs) ORRERY_TRY(output);
  return {};
}

Result<> write_report(const std::string& file, const std::string& text) {
  if (file != "-") return write_file(file, text);
  if (std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0) return {};
  return Error{ErrorCode::cannot_write, "cannot write to standard output."};
}

std::string last_line(const RunningGame& game) {
  return fmt::format("tick {} fingerprint {:016x}\n", game.tick(), game.fingerprint());
}

}  // namespace orrery
