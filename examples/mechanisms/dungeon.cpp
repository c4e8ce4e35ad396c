// The kinds, and what no rule can say: steering, finding the way, and entering a level.
#include "dungeon.hpp"

#include <orrery/game/stages.hpp>
#include <orrery/input/actions.hpp>
#include <orrery/rules/commands.hpp>

namespace mechanisms {
namespace {

struct WallRow {
  Vec2 from;
  Vec2 to{1, 1};
};
struct GateRow {
  float width = 2;
};
struct GuardRow {
  float speed = 3.5F;
};

Result<Steering> steering_of(const GuardRow& row) {
  if (!(row.speed >= 0 && row.speed <= 20)) return Error{.message = "give a speed from 0 to 20."};
  return Steering{row.speed, 30};
}

Result<Box> box_of(const GateRow& row) {
  if (!(row.width >= 1 && row.width <= largest_space.x)) {
    return Error{.message = fmt::format("give a width from 1 to {}.", largest_space.x)};
  }
  return Box{{row.width, 1}};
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
      .plays("heavy");
  kinds
      .add<GuardRow>("guard", Guard{}, body, Collider{}, Rotation::from_angle(-pi / 2), steering_of)
      .plays("guard", "heavy");
  // With no course, Steering is friction.
  kinds.add("crate", Crate{}, Box{{0.9F, 0.9F}}, Collider{}, Steering{0, 25})
      .plays("crate", "heavy");

  kinds.add("lever", Lever{}, Box{{1.6F, 1.6F}}, Sensor{}).plays("lever", "mechanism");
  kinds.add("plate", Plate{}, Box{{0.6F, 0.6F}}, Sensor{}).plays("plate", "mechanism");
  // Its sensor is small, so that a body falls only once its middle is over the edge.
  kinds.add("trapdoor", Trapdoor{}, Box{{0.36F, 0.36F}}, Sensor{})
      .plays("trapdoor", "mechanism")
      .in("trapdoors");
  kinds.add<GateRow>("gate", Gate{}, Collider{}, box_of).plays("mechanism");
  kinds.add("chest", Chest{}, Box{{1.3F, 1.3F}}, Sensor{}).plays("chest");

  kinds.add<WallRow>("wall", Wall{}, Collider{}, [](const WallRow& row) {
    const Rect area{lesser(row.from, row.to), greater(row.from, row.to)};
    return std::tuple(Position::at(area.center()), Box{area.size()});
  });
  kinds.add("torch", Torch{});
  kinds.add("banner", Banner{});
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

std::vector<PlacedSystem> systems() {
  return {before<Motion>(steer_hero), before<Motion>(steer_guards), play_on};
}

}  // namespace mechanisms
