#include <orrery/app/detail/window_loop.hpp>

#include <thread>

#include <orrery/app/detail/speakers.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/game/control_hints.hpp>
#include <orrery/ui/desk.hpp>

namespace orrery {
namespace {

using WallClock = std::chrono::steady_clock;

class Stopwatch {
 public:
  /// Seconds since the last call.
  float lap() {
    const WallClock::time_point now = WallClock::now();
    return std::chrono::duration<float>(now - std::exchange(last_, now)).count();
  }

 private:
  WallClock::time_point last_ = WallClock::now();
};

void lend_window(Play& play, Window& window) {
  play.shared<ui::Desk>().paste = [&window] { return window.clipboard(); };
  play.shared<ui::Desk>().copy = [&window](const std::string& text) { window.set_clipboard(text); };
  play.shared<ControlHints>().label = [&window](Control control) {
    return window.label_of(control);
  };
}

}  // namespace

Result<> run_in_window(Play& play, Window& window, FunctionRef<Result<>(Result<>)> blame,
                       FunctionRef<bool()> goes_on) {
  const RunningGame& game = play.game();
  lend_window(play, window);
  // Five steps a frame must keep up with the ticks, however slow the display.
  const auto longest_wait =
      std::chrono::nanoseconds(std::chrono::seconds(2)) / game.game().settings.tick_rate;
  Speakers speakers(play.shared<Soundscape>());
  bool full_screen = false;
  WallClock::time_point due;
  for (WallClock::time_point last = WallClock::now(); !play.finished();) {
    Stopwatch whole;
    Stopwatch part;
    FrameTimes times;
    while (const std::optional<DeviceEvent> event = window.poll()) play.take(*event);
    // Only on a change, so as not to fight a window manager that has its own key for this.
    if (full_screen != play.full_screen()) window.set_full_screen(full_screen = play.full_screen());
    times.input = part.lap();

    const WallClock::time_point now = WallClock::now();
    const Tick before = game.tick();
    ORRERY_TRY(blame(play.pass(now - std::exchange(last, now))));
    times.steps = static_cast<int>(std::max(game.tick(), before) - std::min(game.tick(), before));
    times.ticks = part.lap();

    const Int2 size = window.size();
    const bool seen = size.x > 0 && size.y > 0;
    speakers.serve(seen);
    if (seen) {
      ORRERY_TRY_ASSIGN(const Frame* frame, play.paint(size));
      window.set_text_input(play.caret());
      times.paint = part.lap();
      const ProfileZone zone("present");
      ORRERY_TRY(window.present(*frame));
      times.present = part.lap();
    }
    // A little short of the period, so that a display that paces frames itself still does.
    const auto period =
        std::min(window.refresh_period() * (window.keeps_pace() ? 15 : 16) / 16, longest_wait);
    due = (window.keeps_pace() || now > due + period ? now : due) + period;
    std::this_thread::sleep_until(due);
    times.whole = whole.lap();
    play.shared<FrameLog>().add(times);
    if (!goes_on()) break;
  }
  return {};
}

}  // namespace orrery
