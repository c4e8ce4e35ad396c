// The files that a run leaves as it ends, and the choice of what draws it.
#pragma once

#include <orrery/app/detail/flags.hpp>
#include <orrery/app/detail/sdl/window.hpp>
#include <orrery/app/play.hpp>

namespace orrery {

// The GPU's unless the CPU was asked for. Only when neither was asked for do these fall back.
Result<std::unique_ptr<Window>> open_window(const std::string& title, const Flags& flags);
Result<std::unique_ptr<Renderer>> open_renderer(const Flags& flags);

/// The save, the replay, the dump and the screenshot. Each is tried, so that one that fails does
/// not cost the others. A screenshot needs the window or else the renderer.
Result<> write_outputs(Play& play, const Flags& flags, Window* window, Renderer* renderer);

/// "-" is standard output.
Result<> write_report(const std::string& file, const std::string& text);
/// "tick N fingerprint HEX"
std::string last_line(const RunningGame& game);

}  // namespace orrery
