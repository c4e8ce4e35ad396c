// The hour, the date and the weather, as elements of the UI.
#include <cmath>

#include <orrery/frame/frame.hpp>
#include <orrery/plugins/calendar/heavens.hpp>
#include <orrery/plugins/sky/paint.hpp>
#include <orrery/plugins/sky/paint_widgets.hpp>
#include <orrery/plugins/weather/weather.hpp>
#include <orrery/text/strings.hpp>
#include <orrery/ui/ui.hpp>

namespace orrery {
namespace {

constexpr Color icon_sun = rgb(0xffcf4a);

/// Draws in a square from -1 to 1, with Y down.
struct Icon {
  void disc(Vec2 at, float radius, Color color) const {
    canvas.disc(pixel(at), radius * half, color);
  }
  void line(Vec2 from, Vec2 to, float width, Color color) const {
    canvas.line(pixel(from), pixel(to), width * half, color);
  }
  [[nodiscard]] Vec2 pixel(Vec2 at) const { return (at + Vec2{1, 1}) * half; }

  /// Row by row, since its lit part is no simple shape.
  void moon(Vec2 at, float radius, float phase) const {
    disc(at, radius, rgb(0x3a4468));
    for (int row = -4; row <= 4; ++row) {
      const float y = static_cast<float>(row) / 4.6F;
      const float edge = square_root(1 - y * y) * (phase < 0.5F ? 0.85F : -0.85F);
      if (cos(tau * phase) < 0.95F)
        line(at + Vec2{edge * cos(tau * phase), y} * radius, at + Vec2{edge, y} * radius,
             0.3F * radius, rgb(0xe8ecf8));
    }
  }

  Canvas& canvas;
  float half;
};

ui::Element icon(float units, std::function<void(const Icon&)> draw) {
  return ui::drawing([draw = std::move(draw)](const Painting&, Frame& frame) {
           draw({frame.overlay(), static_cast<float>(frame.size().y) / 2});
         })
      .size({units, units});
}

ui::Element two_lines(std::string main, std::string small) {
  return ui::column({ui::text(std::move(main)).verbatim().bold().text_size(16),
                     ui::text(std::move(small)).verbatim().tone(ui::Tone::quiet).text_size(13)})
      .gap(0);
}

void draw_weather(const Icon& pen, const Conditions& now, bool snows, const Heavens& heavens) {
  const bool cloudy = now.clouds > 0.25F;
  const Vec2 light = cloudy ? Vec2{0.35F, -0.35F} : Vec2{};
  if (now.clouds < 0.75F)
    heavens.sun.z > 0 ? pen.disc(light, 0.52F, icon_sun) : pen.moon(light, 0.52F, heavens.phase);
  const Color cloud = mix(rgb(0xeef2f8), rgb(0x8893a8), now.falls);
  if (cloudy) {
    pen.line({-0.58F, 0.14F}, {0.55F, 0.14F}, 0.56F, cloud);
    pen.disc({-0.2F, -0.16F}, 0.42F, cloud);
    pen.disc({0.25F, -0.04F}, 0.3F, cloud);
  }
  for (const float x : {-0.45F, 0.0F, 0.45F}) {
    if (now.falls < 0.1F) break;
    snows ? pen.disc({x, 0.74F}, 0.11F, colors::white)
          : pen.line({x, 0.58F}, {x - 0.12F, 0.9F}, 0.1F, rgb(0x7cb8ff));
  }
  for (const float y : {0.58F, 0.82F}) {
    if (now.fog > 0.5F) pen.line({-0.8F, y}, {0.8F, y}, 0.11F, rgb(0xb8c0d0));
  }
}

}  // namespace

ui::Element ui::clock(const Painting& painting) {
  const std::optional<Instant> when = instant_of(painting);
  if (!when) return {};
  const auto minutes = static_cast<int>(when->hour() * 60 + 1e-3F) % (24 * 60);
  const Element dial =
      icon(36, [hour = when->hour(), heavens = Heavens::at(*when)](const Icon& pen) {
        pen.disc({}, 0.98F, daylight_at(earthly_daylights(), altitude_of(heavens.sun)).zenith);
        pen.line({-0.9F, 0}, {0.9F, 0}, 0.05F, rgba(0xffffff50));
        const Vec2 sun = direction(tau * (hour + 6) / 24) * 0.55F;
        heavens.sun.z > 0 ? pen.disc(sun, 0.3F, icon_sun) : pen.moon(-sun, 0.34F, heavens.phase);
      });
  return row({dial, text(fmt::format("{:02}:{:02}", minutes / 60, minutes % 60))
                        .verbatim()
                        .bold()
                        .text_size(22)
                        .width(68)})
      .align(Align::center);
}

ui::Element ui::date(const Painting& painting) {
  const std::optional<Instant> when = instant_of(painting);
  if (!when) return {};
  const Strings& strings = painting.shared<Strings>();
  const Date day = when->date;
  return two_lines(
      strings("{day} {month} {year}",
              {{"day", day.day}, {"month", strings(name_of_month(day.month))}, {"year", day.year}}),
      std::string(strings(name_of(when->season()))));
}

ui::Element ui::weather(const Painting& painting) {
  const auto* kept = painting.current.resource<WeatherNow>();
  const auto* climate = painting.current.resource<Climate>();
  const std::optional<Instant> when = instant_of(painting);
  if (kept == nullptr || climate == nullptr || !when) return {};
  const Conditions now = kept->conditions;
  const float colder = climate->lapse * (painting.feed.camera.elevation - climate->lowest);
  const bool snows = now.falls >= 0.1F && now.frozen_share(colder) > 0.5F;
  std::string spell = snows ? "snow" : now.spell.text();
  for (const auto& [name, one] : climate->spells)
    spell = !snows && now.spell.spells(name) ? name : spell;
  if (spell[0] >= 'a' && spell[0] <= 'z') spell[0] = static_cast<char>(spell[0] - 'a' + 'A');
  const Strings& strings = painting.shared<Strings>();
  const Vec2 way =
      normalized(rotated(now.wind, -painting.feed.camera.rotation)) * Vec2{0.7F, -0.7F};
  const Element vane = icon(22, [way](const Icon& pen) {
    for (const Vec2 from :
         {-way, perpendicular(way) * 0.6F + way * 0.25F, perpendicular(way) * -0.6F + way * 0.25F})
      pen.line(from, way, 0.16F, rgb(0xb8c4dc));
  });
  const auto whole = [](float number) {
    return static_cast<int>(std::lround(clamp_number(number, -1e6F, 1e6F)));
  };
  return row({icon(36, [now, snows, heavens = Heavens::at(*when)](
                           const Icon& pen) { draw_weather(pen, now, snows, heavens); }),
              two_lines(std::string(strings(spell)),
                        strings("{degrees} °C, {speed} m/s",
                                {{"degrees", whole(now.temperature - colder)},
                                 {"speed", whole(length(now.wind))}}))
                  .width(100),
              vane})
      .align(Align::center);
}

std::function<void(Scenes&)> almanac_widgets(WidgetPlaces places) {
  const auto describe = [places](const Painting& painting) {
    const auto plate = [](ui::Elements parts) {
      return ui::panel({ui::row(std::move(parts)).gap(22).align(ui::Align::center)})
          .padding({14, 6});
    };
    const ui::Element weather = ui::weather(painting);
    if (places == WidgetPlaces::bar)
      return plate({ui::clock(painting), ui::date(painting), weather}).at(pivots::top, {0, 8});
    return ui::stack(
               {plate({ui::clock(painting), ui::date(painting)}).at(pivots::top_left, {12, 12}),
                weather ? plate({weather}).at(pivots::top_right, {-12, 12}) : weather})
        .grow();
  };
  return [describe](Scenes& scenes) {
    scenes.expect_plugin(plugin_name<Calendar>(), "almanac_widgets");
    scenes.add({"almanac"}, ui::screen(describe));
  };
}

}  // namespace orrery
