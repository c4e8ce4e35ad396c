#include <orrery/app/detail/screens/screens.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/game/telemetry.hpp>
#include <orrery/ui/ui.hpp>

namespace orrery {
namespace {

struct FramePart {
  const char* label;
  float FrameTimes::* seconds;
  Color color;
};
constexpr std::array frame_parts{FramePart{"Input", &FrameTimes::input, rgb(0xc9a0ff)},
                                 FramePart{"Ticks", &FrameTimes::ticks, rgb(0xffc857)},
                                 FramePart{"Painting", &FrameTimes::paint, rgb(0x6fdc9a)},
                                 FramePart{"Rendering", &FrameTimes::present, rgb(0x66b8ff)}};

/// Summed over the last second, or as much of it as is kept.
struct RecentFrames {
  explicit RecentFrames(const FrameLog& log) {
    for (; count < std::min(log.count, log.frames.size()) && sum.whole < 1; ++count) {
      const FrameTimes& frame = log.frames.at((log.count - 1 - count) % log.frames.size());
      for (const FramePart& part : frame_parts) sum.*part.seconds += frame.*part.seconds;
      sum.whole += frame.whole;
      sum.steps += frame.steps;
    }
  }
  [[nodiscard]] std::string per_second(std::size_t things) const {
    return sum.whole > 0 ? fmt::format("{:.0f}", static_cast<float>(things) / sum.whole) : "–";
  }
  [[nodiscard]] std::string each(float seconds) const {
    return count > 0 ? fmt::format("{:.2f} ms", seconds * 1000 / static_cast<float>(count)) : "–";
  }

  FrameTimes sum;
  std::size_t count = 0;
};

void draw_frame_graph(const Painting& painting, Frame& frame) {
  const auto& log = painting.shared<FrameLog>();
  const Vec2 size = to_vec2(frame.size());
  const float width = size.x / static_cast<float>(log.frames.size());
  const float pixels_a_second = size.y * 30;  // the line half way up is a frame at 60 Hz
  frame.set_background(rgba(0x00000060));
  for (std::size_t age = 0; age < std::min(log.count, log.frames.size()); ++age) {
    const FrameTimes& times = log.frames.at((log.count - 1 - age) % log.frames.size());
    Vec2 corner{size.x - width * static_cast<float>(age), size.y};
    for (const FramePart& part : frame_parts) {
      const Vec2 extent{width, times.*part.seconds * pixels_a_second};
      frame.overlay().rectangle({corner - extent, corner}, part.color);
      corner.y -= extent.y;
    }
  }
  frame.overlay().rectangle({{0, size.y / 2}, {size.x, size.y / 2 + 1}}, rgba(0xffffff50));
}

ui::Element figure_line(const ui::Element& label, std::string figure) {
  return ui::row({label, ui::text(std::move(figure)).verbatim().align(ui::Align::end).grow()});
}

ui::Element figure_line(std::string label, std::string figure) {
  return figure_line(ui::text(std::move(label)).tone(ui::Tone::quiet), std::move(figure));
}

ui::Element telemetry_panel(const Painting& painting) {
  const RecentFrames recent(painting.shared<FrameLog>());
  const Time time = *painting.current.resource<Time>();
  const auto hundredths = static_cast<std::int64_t>(time.seconds() * 100);
  ui::Elements lines{
      figure_line("Frames a second", recent.per_second(recent.count)),
      figure_line("Ticks a second", recent.per_second(static_cast<std::size_t>(recent.sum.steps))),
      ui::drawing(draw_frame_graph).height(52).padding({0, 4})};
  for (const FramePart& part : frame_parts) {
    lines.push_back(
        figure_line(ui::text(part.label).color(part.color), recent.each(recent.sum.*part.seconds)));
  }
  lines.push_back(ui::rule());
  lines.push_back(figure_line("Entities", fmt::to_string(painting.current.size())));
  lines.push_back(figure_line(
      "Clock", fmt::format("{}:{:02}:{:02}.{:02}", hundredths / 360'000, hundredths / 6000 % 60,
                           hundredths / 100 % 60, hundredths % 100)));
  lines.push_back(figure_line("Tick", fmt::to_string(time.tick)));
  for (const auto& [label, text] : painting.shared<Telemetry>().lines)
    lines.push_back(figure_line(label, text));
  return ui::panel(lines)
      .gap(3)
      .padding(12)
      .text_size(14)
      .width(264)
      .background(painting.shared<ui::Theme>().panel.faded(0.88F))
      .at(pivots::right, {-12, 0});
}

}  // namespace

void add_telemetry_screen(Scenes& scenes) {
  scenes.add({.name = "telemetry", .shown = false}, ui::screen(telemetry_panel));
}

}  // namespace orrery
