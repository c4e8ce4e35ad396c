// A stage with all of matter, and short ways to fill it and watch it.
#pragma once

#include <cmath>

#include <orrery/contracts/air.hpp>
#include <orrery/game/running_game.hpp>
#include <orrery/plugins/land/land.hpp>
#include <orrery/plugins/matter/matter.hpp>

#include "support/files.hpp"

namespace orrery::matter_test {
using testing::contains;

inline constexpr float g = 9.81F;

class SteadyAir final : public Air {
 public:
  [[nodiscard]] bool is_still() const override { return false; }
  [[nodiscard]] float rain() const override { return falling; }

  Vec3 blowing;
  float falling = 0;

 private:
  [[nodiscard]] Vec3 wind_at(Vec3 /*point*/, float /*later*/) const override { return blowing; }
};

struct YardPlan {
  std::optional<Landform> land = Landform{.area = {{-30, -3}, {30, 3}}};
  MatterSettings matter;
  float wind = 0;
  float rain = 0;
  Space space;
  std::function<void(Plugins&, Bodies&, Calendar&)> more;
};

class SteadyWeather : public Plugin {
 public:
  explicit SteadyWeather(const YardPlan& plan) {
    air_.blowing.x = plan.wind;
    air_.falling = plan.rain;
  }
  void install(Setup& setup) override { setup.provide<Air>(air_); }

 private:
  SteadyAir air_;
};

inline Game game_of(const YardPlan& plan) {
  return Game{{}, stage("yard").space(plan.space).plugins([plan](Plugins& plugins) {
                auto& calendar = plugins.add<Calendar>(CalendarSettings{{2026, 7, 1}, 12, 0});
                if (plan.wind != 0 || plan.rain != 0) plugins.add<SteadyWeather>(plan);
                if (plan.land) plugins.add<Land>(*plan.land);
                Bodies& bodies = add_matter(plugins, calendar, plan.matter);
                if (plan.more) plan.more(plugins, bodies, calendar);
              })};
}

struct Yard {
  explicit Yard(const YardPlan& plan = {}) : game(RunningGame::start(game_of(plan)).value()) {}

  World& world() { return game.world(); }
  template <class... More>
  Entity spawn(Vec2 at, More... more) {
    return world().spawn(Position::at(at), std::move(more)...);
  }
  template <class T>
  const T& get(Entity entity) {
    return *world().get<T>(entity);
  }
  template <class T>
  const T& resource() {
    return *world().resource<T>();
  }
  Vec2 at(Entity entity) { return get<Position>(entity).xy(); }
  float angle(Entity entity) { return get<Rotation>(entity).angle(); }
  template <class T>
  void give(const T& order) {
    world().emit(Command<T>{order});
  }
  template <class T>
  std::size_t count() {
    return world().query<With<T>>().count();
  }

  void run(float seconds, const std::function<void()>& each_tick = {}) {
    for (long tick = 0; tick < std::lround(seconds * 60); ++tick) {
      game.step({}).value();
      if (each_tick) each_tick();
    }
  }
  /// The seconds until it holds, or `most`.
  float until(const std::function<bool()>& holds, float most = 60) {
    int ticks = 0;
    for (; !holds() && static_cast<float>(ticks) < most * 60; ++ticks) game.step({}).value();
    return static_cast<float>(ticks) / 60;
  }
  template <class Event>
  std::vector<Event> events_in(float seconds) {
    std::vector<Event> all;
    run(seconds, [&] { std::ranges::copy(world().events<Event>(), std::back_inserter(all)); });
    return all;
  }
  std::string error() {
    const Result<> run = game.run(8);
    return run ? "" : run.error().message;
  }

  RunningGame game;
};

inline RigidBody box(Vec2 size, float density = 500) {
  return {.outline = {Convex::box(size)}, .density = density};
}
inline RigidBody ball(float radius, float restitution = 0) {
  return {.outline = {Convex::circle(radius)}, .restitution = restitution};
}
inline RigidBody block(Vec2 size) { return {.outline = {Convex::box(size)}, .fixed = true}; }

/// Of wood, hollow and sealed, with 12 voxels to a side.
inline VoxelModel crate() {
  return VoxelModel::of({12, 12, 12}, 1.0F / 16, {{rgb(0xc09050)}}, [](int x, int y, int z) {
    return x % 11 == 0 || y % 11 == 0 || z % 11 == 0 ? 1 : 0;
  });
}

inline std::size_t voxels_in(Yard& yard) {
  std::size_t count = 0;
  yard.world().query<const VoxelModel>().each(
      [&](const VoxelModel& model) { count += model.count(); });
  return count;
}

}  // namespace orrery::matter_test
