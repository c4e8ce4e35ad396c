// What each sentry is doing, the hint line and the banners.
#include <orrery/rules/plan_state.hpp>

#include "paint.hpp"

namespace guard {
namespace {

void write(Frame& frame, std::string_view text, Vec2 at, float lines, Color color) {
  // The font has ten rows, so whole `lines` are crisp at 1280 by 720.
  const TextStyle style{lines * 10 / 48, color, colors::clear, pivots::center, depth::captions};
  const Vec2 size = frame.text_size(text, style) + Vec2{0.1F, 0.03F} * lines;
  frame.rectangle(Rect::around(at, size), night.faded(0.75F), depth::captions);
  frame.text(text, at, style);
}

void paint_doings(Painting& painting) {
  struct Caption {
    Name part;
    std::string_view text;
    Color color;
  };
  static const std::array captions{
      Caption{"patrol", "patrol", cream}, Caption{"pause", "pause", rgb(0x9ab4ff)},
      Caption{"make way", "make way", amber}, Caption{"to the gate", "gate!", scarlet}};
  const auto planners = painting.current.query<const Position, const PlanState>();
  planners.each([&](Entity entity, const Position& at, const PlanState& state) {
    const auto* caption = std::ranges::find(captions, state.doing, &Caption::part);
    if (caption == captions.end()) return;
    // Above its head, unless its nearest neighbour is on that side.
    bool crowded = false;
    float nearest = 2.9F;
    planners.each([&](Entity other, const Position& there, const PlanState& /*state*/) {
      const Vec2 away = there.xy() - at.xy();
      if (other == entity || magnitude(away.x) > 1.7F || magnitude(away.y) >= nearest) return;
      nearest = magnitude(away.y);
      crowded = nearest > 0.1F ? away.y > 0 : other < entity;
    });
    write(painting.frame, caption->text,
          painting.position_of(entity, at).xy() + Vec2{0, crowded ? -0.65F : 1.75F}, 2,
          caption->color);
  });
}

}  // namespace

void paint_captions(Painting& painting) {
  Frame& frame = painting.frame;
  const World& world = painting.current;
  const float middle = backdrop.center().x;
  const RunningEffect* alarm = on_the_world(world, "alarm");
  paint_doings(painting);

  const bool laden = a_thief_bears(world, "laden");
  const bool caught = a_thief_bears(world, "caught");
  std::string_view hint = "Shun the lanterns. Ring the bell.";
  if (alarm != nullptr) hint = "Now for the chest!";
  if (laden) hint = "Back to the drain!";
  if (caught) hint = "Keep out of the light.";
  write(frame, fmt::format("{}   Arrows: sneak   Space: alarm   Hold R: rewind", hint),
        {middle, 0.42F}, 2, cream);
  const Entity drain = world.named("drain");
  const Entity goal = laden ? drain : world.named(alarm != nullptr ? Name("chest") : Name("bell"));
  if (const auto* at = world.get<Position>(goal)) {
    const float height = goal == world.named("bell") ? 2.2F : 0.7F;
    const Vec2 tip = at->xy() + Vec2{0, height + 0.1F * orrery::sin(5 * seconds_of(painting))};
    frame.triangle(tip, tip + Vec2{-0.22F, 0.3F}, tip + Vec2{0.22F, 0.3F}, teal, depth::captions);
  }
  if (const auto* effects = world.get<Effects>(world_entity(world));
      effects != nullptr && effects->has("haul")) {
    write(frame, fmt::format("Sacks: {}", effects->count("haul")), {1.6F, 0.42F}, 2, amber);
  }

  if (alarm != nullptr) {
    const auto left = static_cast<float>(Time{alarm->end()}.seconds() - painting.seconds());
    write(frame, "ALARM", {middle, 14.5F}, 3, scarlet);
    frame.rectangle(Rect::around({middle, 14}, {0.5F * clamp_number(left, 0, 10), 0.125F}), scarlet,
                    depth::captions);
    const float pulse = 0.25F + 0.15F * orrery::sin(9 * seconds_of(painting));
    frame.outline(backdrop, 0.125F, scarlet.faded(pulse), depth::captions);
  }
  if (caught) write(frame, "CAUGHT!", {middle, 12.4F}, 6, scarlet);
  if (on_the_world(world, "escaped") != nullptr) {
    write(frame, "AWAY WITH THE GOLD!", {middle, 12.4F}, 6, amber);
  }
}

}  // namespace guard
