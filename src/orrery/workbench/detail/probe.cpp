#include <orrery/workbench/detail/probe.hpp>

#include <algorithm>

#include <orrery/codec/compare.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/ecs/detail/holder.hpp>

namespace orrery {
namespace {

/// A field as it was at some point, if it was there.
class FieldSample {
 public:
  FieldSample(const World& world, const FieldAddress& field) {
    if (const Result<ValueView> value = value_at(world, field)) value_.emplace(*value);
  }

  [[nodiscard]] bool differs_from(const FieldSample& other) const {
    if (!value_ || !other.value_) return value_.has_value() != other.value_.has_value();
    return !differences(value_->view(), other.value_->view()).empty();
  }
  [[nodiscard]] std::string text() const { return value_ ? brief_json(value_->view()) : "nothing"; }

 private:
  std::optional<Value> value_;
};

class WriterFinder final : public ScheduleObserver {
 public:
  WriterFinder(const FieldAddress& field, FieldSample start)
      : latest(std::move(start)), field_(field) {}

  // A system that does not write the type may have run beside the one that did.
  void ran(const SystemFacts& system, const World& world) override {
    const std::optional<ValueView> whole = detail::held_value(world, field_.entity, field_.type);
    const detail::Realm realm = field_.entity ? detail::Realm::component : detail::Realm::resource;
    if (!whole || system.access.writes(realm, whole->type())) applied(system, world);
  }
  void applied(const SystemFacts& system, const World& world) override {
    FieldSample now(world, field_);
    if (now.differs_from(latest)) writer = system.name;
    latest = std::move(now);
  }

  std::string writer;
  FieldSample latest;

 private:
  const FieldAddress& field_;
};

}  // namespace

std::pair<std::uint64_t, std::uint64_t> Probe::revision() const {
  return {play_->game().loads(), play_->timeline().revision()};
}

Result<> Probe::step() {
  sound_ = false;
  ORRERY_TRY(copy_->step(play_->timeline().log().at(copy_->tick())));
  sound_ = true;
  return {};
}

Result<const RunningGame*> Probe::at(Tick tick) {
  Timeline& timeline = play_->history().timeline();
  if (tick < timeline.first() || tick > timeline.last())
    return Error{ErrorCode::not_found, fmt::format("there is no tick {}.", tick)};
  if (!copy_ || revision_.first != revision().first) {
    ORRERY_TRY_ASSIGN(copy_, play_->game().copy());
    copy_->keep_sketches(true);
    sound_ = false;
  }
  if (std::exchange(revision_, revision()) != revision()) sound_ = false;
  ORRERY_TRY_ASSIGN(const GameState keyframe, timeline.keyframe_for(tick));
  if (!sound_ || copy_->tick() > tick || copy_->tick() < keyframe.tick) {
    ORRERY_TRY(copy_->restore(keyframe));
    sound_ = true;
  }
  while (copy_->tick() < tick) ORRERY_TRY(step());
  return &*copy_;
}

Result<const RunningGame*> Probe::stepped_to(Tick tick) {
  if (sound_ && revision_ == revision() && copy_->tick() == tick && copy_->sketches() != nullptr)
    return &*copy_;
  ORRERY_TRY(at(tick - 1));
  ORRERY_TRY(step());
  sound_ = tick > play_->timeline().inherited_until();
  return &*copy_;
}

Result<> Probe::name_writer(const FieldAddress& field, LastChange& change) {
  const Tick tick = *change.tick;
  ORRERY_TRY_ASSIGN(const RunningGame* game, at(tick + 1));
  const FieldSample after(game->world(), field);
  const bool entered = game->entered() == tick + 1;
  ORRERY_TRY(at(tick));
  change.before = FieldSample(copy_->world(), field).text();
  change.after = after.text();

  World start(copy_->world().snapshot());
  for (const EncodedCommand& given : play_->timeline().log().at(tick).commands) {
    EditValue edit;
    if (given.type != type_of<EditValue>().name || !read_json(given.json, ValueRef::of(edit)))
      continue;
    if (const Result<Value> value = edited(start, edit))
      detail::set_held_value(start, edit.field.entity, value->view());
  }
  WriterFinder finder(field, FieldSample(start, field));
  if (finder.latest.differs_from(FieldSample(copy_->world(), field))) finder.writer = "an edit";
  copy_->observe(&finder);
  const Result<> stepped = step();
  copy_->observe(nullptr);
  sound_ = false;
  ORRERY_TRY(stepped);
  change.writer = entered ? "the entry into the stage"
                  : FieldSample(copy_->world(), field).differs_from(after)
                      ? "a reload, or the code before it"
                  : finder.latest.differs_from(after) || finder.writer.empty() ? "the engine"
                                                                               : finder.writer;
  return {};
}

Result<LastChange> Probe::last_change(const FieldAddress& field,
                                      std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  constexpr Tick longest_stretch = 256;
  const Tick first = play_->timeline().first();
  LastChange change{.searched_from = play_->game().tick()};
  for (Tick stretch = 8;
       !change.tick && change.searched_from > first && std::chrono::steady_clock::now() < deadline;
       stretch = std::min(2 * stretch, longest_stretch)) {
    const Tick end = change.searched_from;
    change.searched_from -= std::min(stretch, end - first);
    std::optional<FieldSample> before;
    for (Tick tick = change.searched_from; tick <= end; ++tick) {
      ORRERY_TRY_ASSIGN(const RunningGame* game, at(tick));
      FieldSample now(game->world(), field);
      if (before && now.differs_from(*before)) change.tick = tick - 1;
      before = std::move(now);
    }
  }
  if (change.tick) ORRERY_TRY(name_writer(field, change));
  return change;
}

}  // namespace orrery
