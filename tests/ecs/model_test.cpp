// Random operations on a World and on a naive model of one.
#include <orrery/core/random.hpp>

#include "components.hpp"

namespace ecs_test {

struct Parts {
  std::optional<Position> position;
  std::optional<Health> health;
  std::optional<Label> label;
  std::optional<Frozen> frozen;
};
using Model = std::map<Entity, Parts>;

/// A World, and a twin that gets the same surviving history but no snapshots or fingerprints.
class Trial {
 public:
  explicit Trial(std::uint64_t seed) : random_{seed} {}

  void act() {
    const int choice = random_.integer(0, 99);
    const Entity target = handles_[random_.below(handles_.size())];
    const int number = random_.integer(0, 1000);
    if (choice < 15) return spawn(choice == 0 ? random_.integer(900, 1200) : 1, number);
    if (choice < 30) return despawn(target);
    if (choice < 32) return despawn_most(number);
    if (choice < 42) return change(target, &Parts::position, Position{float(number), 1});
    if (choice < 52) return change(target, &Parts::health, Health{number});
    if (choice < 62) return change(target, &Parts::label, Label{std::string(number % 40, 'x')});
    if (choice < 72) return change(target, &Parts::frozen, Frozen{});
    if (choice < 78) return heal();
    if (choice < 84) return (void)world_.fingerprint();
    if (choice < 92) return moments_.push_back({world_.snapshot(), model_, history_});
    if (moments_.empty()) return;
    const auto moment = moments_.begin() + static_cast<int>(random_.below(moments_.size()));
    if (choice < 95) return (void)moments_.erase(moment);
    if (choice < 97) world_ = World();
    world_.restore(moment->snapshot);
    model_ = moment->model;
    history_ = moment->history;
  }

  void check() const {
    ASSERT_EQ(world_.size(), model_.size());
    std::size_t thawed = 0;
    for (const Entity entity : handles_) {
      const auto found = model_.find(entity);
      ASSERT_EQ(world_.alive(entity), found != model_.end());
      const Parts parts = found != model_.end() ? found->second : Parts{};
      ASSERT_TRUE(same(entity, parts.position) && same(entity, parts.health) &&
                  same(entity, parts.label) && same(entity, parts.frozen));
    }
    for (const auto& [entity, parts] : model_) thawed += parts.health && !parts.frozen;
    world_.query<const Health, Without<Frozen>>().each([&](Entity entity, const Health& health) {
      ASSERT_EQ(model_.at(entity).health, health);
      --thawed;
    });
    ASSERT_EQ(thawed, 0U);

    World twin;
    for (const auto& deed : history_) deed(twin);
    ASSERT_EQ(world_.fingerprint(), twin.fingerprint());
    ASSERT_EQ(healths(world_), healths(twin));
  }

 private:
  using Deed = std::function<void(World&)>;
  struct Moment {
    Snapshot snapshot;
    Model model;
    std::vector<Deed> history;
  };

  template <class T>
  bool same(Entity entity, const std::optional<T>& expected) const {
    const T* actual = world_.get<T>(entity);
    return expected ? actual != nullptr && *actual == *expected : actual == nullptr;
  }

  void perform(Deed deed) { history_.emplace_back(std::move(deed))(world_); }

  void spawn(int count, int number) {
    world_.spawn_many<Health, Label>(
        count, [&](std::size_t, Entity entity, Health& health, Label&) {
          health.points = number;
          EXPECT_TRUE(model_.emplace(entity, Parts{{}, health, Label{}}).second);
          handles_.push_back(entity);
        });
    history_.emplace_back([=](World& world) {
      for (int i = 0; i < count; ++i) world.spawn(Label{}, Health{number});
    });
  }

  void despawn(Entity target) {
    perform([=](World& world) { world.despawn(target); });
    model_.erase(target);
  }

  void despawn_most(int number) {
    const auto doomed = [=](Entity entity) { return (entity.index + number) % 9 != 0; };
    perform([=](World& world) {
      world.query<>().each([&](Entity entity) { doomed(entity) && world.despawn(entity); });
    });
    std::erase_if(model_, [&](const auto& entry) { return doomed(entry.first); });
  }

  template <class T>
  void change(Entity target, std::optional<T> Parts::* part, T value) {
    const bool removing = random_.chance(0.4F);
    perform([=](World& world) { removing ? world.remove<T>(target) : world.set(target, value); });
    if (model_.contains(target)) model_[target].*part = removing ? std::optional<T>() : value;
  }

  void heal() {
    perform([](World& world) {
      world.query<Health, Without<Frozen>>().each([](Health& health) { ++health.points; });
    });
    for (auto& [entity, parts] : model_) {
      if (parts.health && !parts.frozen) ++parts.health->points;
    }
  }

  Random random_;
  World world_;
  Model model_;
  std::vector<Deed> history_;
  std::vector<Entity> handles_{Entity{}};
  std::vector<Moment> moments_;
};

TEST(Model, random_operations_agree_with_a_map_of_optionals) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Trial trial(seed);
    for (int step = 1; step <= 500; ++step) {
      trial.act();
      if (step % 25 == 0) {
        ASSERT_NO_FATAL_FAILURE(trial.check()) << "seed " << seed << ", step " << step;
      }
    }
  }
}

}  // namespace ecs_test
