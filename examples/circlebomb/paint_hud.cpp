// The score, lives, bombs in hand, the keys and the banners.
#include <algorithm>

#include "paint.hpp"

namespace circlebomb {
namespace {

void write(Frame& frame, std::string_view text, Vec2 at, float height, Color color,
           Vec2 pivot = pivots::center) {
  frame.text(text, at, {height, color, palette::night.faded(color.a / 255.0F), pivot, depth::hud});
}

void draw_heart(Frame& frame, Vec2 at, Color color) {
  for (const float side : {-0.17F, 0.17F})
    frame.disc(at + Vec2{side, 0.1F}, 0.21F, color, depth::hud);
  frame.triangle(at + Vec2{-0.34F, -0.02F}, at + Vec2{0.34F, -0.02F}, at + Vec2{0, -0.38F}, color,
                 depth::hud);
}

void paint_game_over(Frame& frame, const Tally& tally, int best, float shown) {
  const Vec2 middle = arena.center();
  const auto line = [&](std::string_view text, float y, float height, Color color) {
    write(frame, text, middle + Vec2{0, y}, height, color.faded(shown));
  };
  frame.rectangle(arena, palette::night.faded(0.75F * shown), depth::hud);
  line("GAME OVER", 3, 2.5F, palette::red);
  line(fmt::format("{} points{}", tally.score, tally.score > best ? ": a new best!" : ""), 0.5F,
       1.25F, palette::gold);
  line(fmt::format("Wave {}, longest chain {}", tally.wave, tally.longest_chain), -1, 0.75F,
       palette::cream);
  line("Enter plays again", -3.2F, 0.75F, palette::sky);
}

}  // namespace

void paint_hud(Painting& painting) {
  constexpr float top = 17.25F;
  Frame& frame = painting.frame;
  const World& world = painting.current;
  const Tally& tally = *world.resource<Tally>();
  const int best = world.resource<Best>()->score;
  const auto seconds_since = [&](Tick tick) {
    return static_cast<float>(painting.seconds() - Time{tick}.seconds());
  };

  const int hearts = std::clamp(world.resource<Options>()->lives, 0, 9);
  for (int i = 0; i < hearts; ++i) {
    draw_heart(frame, {1 + 0.9F * static_cast<float>(i), top},
               i < tally.lives ? palette::red : rgb(0x37326a));
  }
  int in_hand = most_bombs;
  world.query<const Bomb>().each([&](const Bomb& bomb) { in_hand -= bomb.dropped ? 1 : 0; });
  for (int i = 0; i < in_hand; ++i) {
    draw_bomb(frame, {1.6F + 0.9F * static_cast<float>(hearts + i), top - 0.05F}, 0.27F, 0,
              depth::hud);
  }
  write(frame, fmt::format("{:06}", tally.score), {screen.x / 2, top - 0.05F}, 1.25F,
        palette::gold);
  write(frame, fmt::format("WAVE {}   BEST {}", tally.wave, std::max(best, tally.score)),
        {arena.max.x, top - 0.05F}, 0.75F, palette::cream, {1, 0.5F});
  write(frame, "Arrows: move    Space: drop a bomb    Chains multiply the score    Hold R: rewind",
        {screen.x / 2, 0.42F}, 0.5F, palette::dim);

  if (tally.ended) {
    paint_game_over(frame, tally, best, ease_out(Curve::cubic, seconds_since(*tally.ended) - 0.4F));
  } else if (const float age = seconds_since(tally.wave_began); tally.wave > 0 && age < 1.4F) {
    write(frame, fmt::format("WAVE {}", tally.wave), arena.center() + Vec2{0, 4},
          2 * ease_out(Curve::back, 0.1F + age * 4), palette::cream.faded(4 * (1.4F - age)));
  }
  if (painting.pace.rewinding) {
    frame.rectangle(arena, palette::sky.faded(0.15F), depth::hud);
    write(frame, "<< REWIND", {screen.x / 2, 15.5F}, 0.75F, palette::sky);
  }
}

}  // namespace circlebomb
