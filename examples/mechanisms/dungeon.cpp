// The kinds, and what no rule can say: steering, finding the way, and entering a level.
#include "dungeon.hpp"

#include <cmath>
#include <limits>

#include <orrery/game/stages.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/rules/commands.hpp>

namespace mechanisms {
namespace {

constexpr Vec2 not_given{std::numeric_limits<float>::lowest(), 0};

/// Two corners, or a middle and a size, which is what a Tiled rectangle gives.
struct WallRow {
  std::optional<Vec2> from;
  std::optional<Vec2> to;
  Vec2 at = not_given;
  std::optional<Vec2> size;
  float rotation = 0;
};
struct GateRow {
  std::optional<float> width;
  std::optional<Vec2> size;
  float rotation = 0;
};
struct GuardRow {
  float speed = 3.5F;
};

Result<Steering> steering_of(const GuardRow& row) {
  if (!(row.speed >= 0 && row.speed <= 20)) return Error{.message = "give a speed from 0 to 20."};
  return Steering{row.speed, 30};
}

Result<> check_unturned(float rotation) {
  if (rotation == 0) return {};
  return Error{.message = "it cannot be turned. Give it no rotation."};
}

Result<Box> box_of(const GateRow& row) {
  ORRERY_TRY(check_unturned(row.rotation));
  const float width = row.width.value_or(row.size ? row.size->x : 2);
  if (!(width >= 1 && width <= largest_space.x)) {
    return Error{.message = fmt::format("give a width from 1 to {}.", largest_space.x)};
  }
  if (row.size && *row.size != Vec2{width, 1}) {
    return Error{.message = fmt::format("its size must be [{}, 1]: its width, by 1 metre.", width)};
  }
  return Box{{width, 1}};
}

Result<std::tuple<Position, Box>> body_of(const WallRow& row) {
  ORRERY_TRY(check_unturned(row.rotation));
  const bool has_middle = row.at != not_given;
  Vec2 middle = row.at;
  Vec2 size;
  if (row.from && row.to && !has_middle && !row.size) {
    const Vec2 span = *row.to - *row.from;
    middle = *row.from + span / 2;
    size = {magnitude(span.x), magnitude(span.y)};
  } else if (has_middle && row.size && !row.from && !row.to) {
    size = *row.size;
  } else {
    return Error{.message = "give either `from` and `to`, or `at` and `size`."};
  }
  if (!(size.x > 0 && size.y > 0 && std::isfinite(size.x) && std::isfinite(size.y))) {
    return Error{.message = "give it finite corners, with a width and a height above 0."};
  }
  return std::tuple(Position::at(middle), Box{size});
}

constexpr int unreached = 1'000'000;
constexpr int barred = unreached + 1;

void steer_hero(Actions actions, Query<Course, With<Hero>> heroes) {
  heroes.each([&](Course& course) {
    course.direction = {actions.axis("left", "right"), actions.axis("down", "up")};
  });
}

/// Replaces `unreached` by the number of steps, wherever there is a way to the goal.
void count_steps(Squares<int>& steps, Int2 goal) {
  std::vector<Int2> queue{goal};
  steps.set(goal, 0);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Int2 here = queue[next];
    for (const Int2 way : {Int2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      if (steps[here + way] != unreached) continue;
      steps.set(here + way, steps[here] + 1);
      queue.push_back(here + way);
    }
  }
}

/// The square beside this one that is fewest steps from the goal, cutting no corner.
Int2 downhill(const Squares<int>& steps, Int2 here) {
  Int2 best = here;
  for (int y = here.y - 1; y <= here.y + 1; ++y) {
    for (int x = here.x - 1; x <= here.x + 1; ++x) {
      const bool clear = steps[{x, here.y}] != barred && steps[{here.x, y}] != barred;
      if (clear && steps[{x, y}] < steps[best]) best = {x, y};
    }
  }
  return best;
}

/// Guards go round walls and shut gates, and wait while there is no way. They never look down.
void steer_guards(Resource<const Space> space, Query<const Position, const Box, With<Hero>> heroes,
                  Query<const Position, const Box, const Collider, Without<Velocity>> obstacles,
                  Query<const Position, Course, With<Guard>> guards) {
  Squares<int> steps(*space, unreached, barred);
  obstacles.each([&](const Position& position, const Box& box, const Collider& collider) {
    if (collider.hits != Layers::none) steps.fill(box.at(position), barred);
  });
  std::optional<Vec2> prey;
  heroes.each([&](const Position& position, const Box& box) {
    if (box.layers != Layers::none) prey = position.xy();
  });
  if (prey) count_steps(steps, square_at(*prey));
  guards.each([&](const Position& position, Course& course) {
    const Int2 here = square_at(position.xy());
    course.direction = {};
    if (!prey || steps[here] >= unreached) return;
    const Vec2 goal = steps[here] <= 1 ? *prey : middle_of(downhill(steps, here));
    course.direction = normalized(goal - position.xy());
  });
}

void play_on(Commands<PlayOn> asked, Resource<const Options> options,
             Resource<const Briefing> briefing, Query<const Effects, With<Hero>> heroes,
             Stages stages) {
  if (asked.empty()) return;
  Options next = *options;
  heroes.each([&](const Effects& effects) {
    if (effects.has("rich") && !briefing->next.empty()) next.level = briefing->next;
  });
  stages.enter("dungeon", next);
}

}  // namespace

void define_kinds(Kinds& kinds) {
  constexpr Box body{{0.7F, 0.7F}};
  kinds.section<Briefing>("briefing");

  kinds.add("hero", Hero{}, body, Collider{}, Steering{5, 50}, Rotation::from_angle(-pi / 2))
      .plays("heavy")
      .needs("at");
  kinds
      .add<GuardRow>("guard", Guard{}, body, Collider{}, Rotation::from_angle(-pi / 2), steering_of)
      .plays("guard", "heavy")
      .needs("at");
  // With no course, Steering is friction.
  kinds.add("crate", Crate{}, Box{{0.9F, 0.9F}}, Collider{}, Steering{0, 25})
      .plays("crate", "heavy")
      .needs("at");

  kinds.add("lever", Lever{}, Box{{1.6F, 1.6F}}, Sensor{}).plays("lever", "mechanism").needs("at");
  kinds.add("plate", Plate{}, Box{{0.6F, 0.6F}}, Sensor{}).plays("plate", "mechanism").needs("at");
  // Its sensor is small, so that a body falls only once its middle is over the edge.
  kinds.add("trapdoor", Trapdoor{}, Box{{0.36F, 0.36F}}, Sensor{})
      .plays("trapdoor", "mechanism")
      .in("trapdoors")
      .needs("at");
  kinds.add<GateRow>("gate", Gate{}, Collider{}, box_of).plays("mechanism").needs("at");
  kinds.add("chest", Chest{}, Box{{1.3F, 1.3F}}, Sensor{}).plays("chest").needs("at");

  kinds.add<WallRow>("wall", Wall{}, Collider{}, body_of);
  kinds.add("torch", Torch{}).needs("at");
  kinds.add("banner", Banner{}).needs("at");
}

Result<> check_space(Resource<const Space> space, Resource<const Options> options) {
  const Vec2 size = space->size;
  const bool fits =
      size.x >= 1 && size.y >= 1 && size.x <= largest_space.x && size.y <= largest_space.y;
  if (fits && space->origin == Vec2{}) return {};
  return Error{ErrorCode::malformed,
               fmt::format("give `space` a size from [1, 1] to [{}, {}], and no origin.",
                           largest_space.x, largest_space.y),
               {options->level}};
}

Result<> settle_briefing(Resource<Briefing> briefing, Resource<const Options> options,
                         Service<Assets> assets) {
  const auto refusal = [&](std::string message) {
    return Error{ErrorCode::malformed, std::move(message), {options->level}};
  };
  if (briefing->title.size() > longest_title || briefing->hint.size() > longest_hint) {
    return refusal(fmt::format("give `briefing` a title of up to {} bytes and a hint of up to {}.",
                               longest_title, longest_hint));
  }
  if (briefing->next.empty()) return {};
  namespace fs = std::filesystem;
  const fs::path level = options->level;
  const auto is_own = [&](const fs::path& file) { return assets->find(file) != file; };
  fs::path beside = (level.parent_path() / briefing->next).lexically_normal();
  // Without the dot, one of the game's own levels would be found first.
  if (!is_own(level) && is_own(beside)) beside = "." / beside;
  std::error_code ignored;
  if (fs::is_regular_file(assets->find(beside), ignored)) {
    briefing->next = beside.generic_string();
  } else if (!is_own(briefing->next) ||
             !fs::is_regular_file(assets->find(briefing->next), ignored)) {
    return refusal(
        fmt::format("the `next` level \"{}\" is neither beside this file nor one of "
                    "the game's own.",
                    briefing->next));
  }
  return {};
}

std::vector<PlacedSystem> systems() {
  return {before<Motion>(steer_hero), before<Motion>(steer_guards), play_on};
}

}  // namespace mechanisms
