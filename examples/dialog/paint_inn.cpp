// The room, its people and their labels, frame by frame.
#include <orrery/game/control_hints.hpp>
#include <orrery/plugins/motion/velocity.hpp>
#include <orrery/plugins/text/paint.hpp>
#include <orrery/rules/effects.hpp>
#include <orrery/ui/theme.hpp>

#include "paint.hpp"

namespace inn {
namespace {

constexpr Color friendly = rgb(0x86e08c);
constexpr Color hostile = rgb(0xff6c60);

/// The point of the world at a column and row of the room's picture.
Vec2 at_texel(float column, float row) { return Vec2{column, room_texels.y - row} * texel; }

void stand(Frame& frame, Sprite sprite) {
  sprite.size = to_vec2(frame.atlas().size_of(sprite.image)) * texel;
  sprite.pivot = pivots::bottom;
  frame.sprite(sprite);
}

void paint_fire(Frame& frame, float seconds) {
  for (const auto& [color, tallest] :
       {std::pair(rgb(0xd8482c), 17.0F), {amber, 12.0F}, {cream, 6.0F}}) {
    for (int column = -9; column < 9; ++column) {
      const auto x = static_cast<float>(column);
      const float flicker =
          orrery::sin(seconds * 9 + x * 1.9F) * orrery::sin(seconds * 5 - x * 0.7F);
      const float height = tallest * (1 + 0.25F * flicker) - (x + 0.5F) * (x + 0.5F) / 6;
      const Vec2 foot = at_texel(hearth_column + x, floor_row - 3);
      const auto rows = static_cast<float>(static_cast<int>(greater(height, 0)));
      frame.rectangle({foot, foot + Vec2{1, rows} * texel}, color);
    }
  }
}

/// `pace` is from -1 to 1 as it walks.
void paint_figure(Frame& frame, Sprite body, float row, float pace, float seconds) {
  const Vec2 feet{body.position.x, at_texel(0, row).y};
  const float stride = pace * orrery::sin(seconds * 14);
  const float breath = orrery::sin(seconds * 2 + row) > 0 ? 0.5F : 0;
  frame.line(feet - Vec2{0.4F, 0}, feet + Vec2{0.4F, 0}, 0.25F, ink.faded(0.35F));
  for (const float leg : {-1.0F, 1.0F}) {
    const Vec2 foot = feet + Vec2{leg * (2 + 2 * stride) - 1.5F, 0} * texel;
    frame.rectangle({foot, foot + Vec2{3, 9} * texel}, rgb(0x3c3048));
    frame.rectangle({foot, foot + Vec2{3, 3} * texel}, ink);
  }
  body.position = feet + Vec2{0, (5 + magnitude(stride) + breath) * texel};
  stand(frame, body);
}

void paint_mugs(Painting& painting) {
  const auto tick =
      static_cast<float>(painting.seconds() * painting.current.resource<Time>()->rate);
  painting.current.query<const Mug>().each([&](const Mug& mug) {
    const float part = clamp((tick - static_cast<float>(mug.thrown)) / Mug::flight, 0, 1);
    const float height = at_texel(0, 72).y + 7 * part * (1 - part);
    stand(
        painting.frame,
        {.image = "mug", .position = {mix(mug.from, mug.to, part), height}, .rotation = 9 * part});
  });
}

LabelStyle tag(const Painting& painting, Color color, Vec2 pivot = pivots::bottom) {
  return {.format = {.size = 0.28F / painting.frame.pixel_size(), .bold = true},
          .color = color,
          .backing = ink.faded(0.85F),
          .pivot = pivot};
}

/// Her attitude, over a scale from enemy to friend.
void paint_regard(Painting& painting, Vec2 head, int points) {
  const Color color = points == Regard::most ? friendly : points == -Regard::most ? hostile : amber;
  const Rect box = label(painting,
                         points == Regard::most    ? "Friend"
                         : points == -Regard::most ? "Enemy"
                                                   : "Wary",
                         head + Vec2{0, 0.36F}, tag(painting, color));
  const float step = box.size().y / 2;
  const Vec2 middle{box.center().x, box.max.y + 0.8F * step};
  Canvas& overlay = painting.frame.overlay();
  overlay.line(middle - Vec2{2 * step, 0}, middle + Vec2{2 * step, 0}, 1.2F * step,
               ink.faded(0.85F));
  for (int mark = -Regard::most; mark <= Regard::most; ++mark) {
    const Color own = mark < 0 ? hostile : mark > 0 ? friendly : amber;
    overlay.disc(middle + Vec2{static_cast<float>(mark) * step, 0},
                 step * (mark == points ? 0.42F : 0.2F), own.faded(mark == points ? 1 : 0.6F));
  }
}

}  // namespace

void set_theme(Scenes& scenes) {
  auto& theme = scenes.shared<ui::Theme>();
  theme.text = cream;
  theme.accent = amber;
  theme.panel = ink.faded(0.97F);
  theme.edge = amber.faded(0.35F);
  theme.control = rgb(0x38242c);
  theme.control_lit = rgb(0x5c3834);
}

void paint_inn(Painting& painting) {
  Frame& frame = painting.frame;
  const World& world = painting.current;
  const auto seconds = static_cast<float>(painting.seconds());
  const Rect room{{}, to_vec2(room_texels) * texel};
  painting.feed.camera = Camera::showing(room, frame.size());
  painting.feed.aimed = true;
  frame.set_camera(painting.feed.camera);
  frame.set_background(ink);
  stand(frame, {.image = "room", .position = {room.center().x, 0}});
  paint_fire(frame, seconds);
  signboard(painting, "The Drowned Lantern", at_texel(256, 23), 0.42F,
            {.format = {.bold = true}, .color = amber, .backing = ink, .pivot = pivots::center});

  const Entity visitor = world.named("traveller");
  const std::optional<Vec3> place = painting.position_of(visitor);
  const float here = place ? place->x : 0;
  const auto facing = [&](float x) { return here < x ? Flip::horizontal : Flip::none; };
  world.query<const Position, Optional<const Regard>, With<Talker>>().each(
      [&](const Position& at, const Regard* regard) {
        const Name picture = regard == nullptr                 ? Name("bram standing")
                             : regard->points == Regard::most  ? Name("odile beaming")
                             : regard->points == -Regard::most ? Name("odile fuming")
                                                               : Name("odile standing");
        paint_figure(frame, {.image = picture, .position = at.xy(), .flip = facing(at.x)},
                     regard != nullptr ? floor_row - 3 : floor_row + 5, 0, seconds);
        if (regard != nullptr) paint_regard(painting, {at.x, at_texel(0, 53).y}, regard->points);
      });
  stand(frame, {.image = "counter", .position = at_texel(270, floor_row + 6)});
  stand(frame, {.image = "table", .position = at_texel(176, floor_row + 6)});
  for (const Vec2 spot : {at_texel(172, floor_row - 10), at_texel(268, floor_row - 17)}) {
    stand(frame, {.image = "mug", .position = spot});
  }
  if (!place) return;

  const Conversation* talk = world.resource<Conversations>()->of_player(0);
  const Position* host = talk != nullptr ? world.get<Position>(talk->host) : nullptr;
  const float speed = world.get<Velocity>(visitor)->x;
  paint_figure(
      frame,
      {.image = "traveller standing",
       .position = place->xy(),
       .flip = (host != nullptr ? host->x < here : speed < 0) ? Flip::horizontal : Flip::none,
       .tint = bears(world, visitor, "soaked") ? amber : colors::white},
      floor_row + 10, clamp(speed, -1, 1), seconds);
  paint_mugs(painting);

  const std::string coins =
      painting.shared<Strings>()("{coins} coins", {{"coins", world.get<Purse>(visitor)->coins}});
  label(painting, coins, at_texel(5, 3), tag(painting, amber, pivots::top_left));
  if (talk != nullptr) return;
  const auto& hints = painting.shared<ControlHints>();
  auto& strings = painting.shared<Strings>();
  const bool near =
      static_cast<bool>(host_near(Position{here, 0}, world.query<const Position, With<Talker>>()));
  const std::string key =
      std::string(strings(near ? hints.of("talk") : hints.of_each({"left", "right"})));
  label(painting, strings(near ? "{key}: talk" : "{key}: walk", {{"key", key}}),
        {here, at_texel(0, 64).y}, tag(painting, cream));
}

}  // namespace inn
