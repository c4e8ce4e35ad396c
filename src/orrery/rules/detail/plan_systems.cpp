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

/// Most entities go on with what they are doing, which can be told a page at a time.
class RestlessRows {
 public:
  /// By place in the page. Those that are not marked need no turn.
  std::span<const bool> find(Case& now, const Runners& runners, const Table& table,
                             std::uint32_t first) {
    const std::uint32_t count = std::min(page_rows, table.size() - first);
    marks_.fill(now.book.is_tracing());
    used_ = 0;
    const PlanState* states = &table.readable<PlanState>()->read<PlanState>(first);
    for (std::uint32_t place = 0; place < count; ++place) {
      const PlanState& state = states[place];
      Alike* alike = state.waiting || !state.holds.empty() ? nullptr : alike_to(state);
      if (alike != nullptr)
        alike->rows.places[alike->rows.count++] = static_cast<std::uint16_t>(place);
      if (alike == nullptr) marks_[place] = true;
    }
    now.table = nullptr;
    for (Alike& alike : std::span(alike_).first(used_)) {
      alike.rows.table = &table;
      alike.rows.first = first;
      alike.rows.entities = &table.entities.read<Entity>(first);
      if (const PlanRunner* runner = runners.find(alike.plan)) {
        runner->mark_restless(now, alike.doing, alike.rows, marks_);
        continue;
      }
      marks_[alike.rows.places[0]] = true;  // so that its name is checked
    }
    return std::span(marks_).first(count);
  }

 private:
  struct Alike {
    Name plan;
    Name doing;
    RowSet rows;
  };

  /// Null if there are too many sorts.
  Alike* alike_to(const PlanState& state) {
    for (Alike& alike : std::span(alike_).first(used_)) {
      if (alike.doing == state.doing && alike.plan == state.plan) return &alike;
    }
    if (used_ == alike_.size()) return nullptr;
    Alike& fresh = alike_[used_++];
    fresh.plan = state.plan;
    fresh.doing = state.doing;
    fresh.rows.count = 0;
    return &fresh;
  }

  std::vector<Alike> alike_ = std::vector<Alike>(16);
  std::size_t used_ = 0;
  std::array<bool, page_rows> marks_{};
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
  return [&book, runners = Runners(book, access),
          restless = RestlessRows()](const SystemRun& run) mutable -> Result<> {
    Case now(run, book);
    for (const Table* table : run.storage.tables()) {
      const Column* states = table->readable<PlanState>();
      for (std::uint32_t first = 0; states != nullptr && first < table->size();
           first += page_rows) {
        const std::span<const bool> marks = restless.find(now, runners, *table, first);
        now.table = table;
        for (std::uint32_t place = 0; place < marks.size(); ++place) {
          if (!marks[place]) continue;
          now.row = first + place;
          now.self = table->entities.read<Entity>(now.row);
          const Name plan = states->read<PlanState>(now.row).plan;
          if (const PlanRunner* runner = runners.find(plan)) {
            runner->advance(now);
          } else if (plan) {
            ORRERY_TRY(check_in_use(book, run.storage, Noun::plan, plan));
          }
        }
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
