// The systems that move entities through their plans, and out of them.
#include <orrery/ecs/spawner.hpp>
#include <orrery/rules/detail/plan_runner.hpp>
#include <orrery/rules/detail/systems.hpp>
#include <orrery/rules/hosts.hpp>

namespace orrery::detail::rules {
namespace {

class Runners {
 public:
  Runners(Book& book, Access& access) {
    access.claim(Realm::component, type_of<PlanState>(), true);
    EffectStore::claim(access, true);  // a save may have holds that this build's plans do not
    all_.reserve(book.plans.size());
    for (const auto& plan : book.plans) all_.emplace_back(plan, access, book);
  }

  [[nodiscard]] const PlanRunner* find(Name plan) const {
    const auto found = std::ranges::find(all_, plan, &PlanRunner::name);
    return found != all_.end() ? &*found : nullptr;
  }

  void interrupt(Case& now, Entity entity, const char* why) const {
    const auto* state = now.take_up(entity) ? now.component<PlanState>(entity) : nullptr;
    const PlanRunner* runner = state != nullptr ? find(state->plan) : nullptr;
    if (runner != nullptr) runner->interrupt(now, why);
  }

 private:
  std::vector<PlanRunner> all_;
};

}  // namespace

RunSystem bind_changes_of_plan(Book& book, Access& access) {
  return [&book, runners = Runners(book, access),
          orders = Commands<FollowPlan>::Source(access)](const SystemRun& run) mutable -> Result<> {
    Case now(run, book);
    for (const auto& [order, player] : orders.make(run)) {
      runners.interrupt(now, order.entity, "its plan was replaced");
      Changes(run.changes).set(order.entity, follows(order.plan));
    }
    return {};
  };
}

RunSystem bind_plans(Book& book, Access& access) {
  return [&book, runners = Runners(book, access)](const SystemRun& run) -> Result<> {
    Case now(run, book);
    Name plan;
    const PlanRunner* runner = nullptr;
    for (const Table* table : run.storage.tables()) {
      const Column* states = table->readable<PlanState>();
      now.table = table;
      for (now.row = 0; states != nullptr && now.row < table->size(); ++now.row) {
        if (const Name own = states->read<PlanState>(now.row).plan; own != plan) {
          runner = runners.find(plan = own);
          if (own && runner == nullptr) {
            ORRERY_TRY(check_in_use(book, run.storage, Noun::plan, own));
          }
        }
        now.self = table->entities.read<Entity>(now.row);
        if (runner != nullptr) runner->advance(now);
      }
    }
    return {};
  };
}

RunSystem bind_despawns(Book& book, Access& access) {
  std::optional<Runners> plans;
  if (!book.plans.empty()) plans.emplace(book, access);
  return [&book, runners = std::move(plans),
          orders = Commands<Despawn>::Source(access)](const SystemRun& run) mutable -> Result<> {
    Case now(run, book);
    for (const auto& [order, player] : orders.make(run)) {
      if (now.is_host(order.entity)) continue;
      if (runners) runners->interrupt(now, order.entity, "it was despawned");
      Changes(run.changes).despawn(order.entity);
    }
    return {};
  };
}

}  // namespace orrery::detail::rules
