#include <orrery/workbench/detail/desk.hpp>

#include <algorithm>

#include <orrery/core/log.hpp>

namespace orrery::workbench {

void Series::fill(Play& play, Probe& probe, Tick from, Tick to, Reader read) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
  if (std::exchange(revision_, probe.revision()) != probe.revision()) samples_.clear();
  samples_.erase(samples_.begin(), samples_.lower_bound(from));
  samples_.erase(samples_.upper_bound(to), samples_.end());
  const Tick now = play.game().tick();
  samples_[now] = read(play.game().world());
  // The present first, and outwards from it in stretches that each go forwards.
  constexpr Tick stretch = 16;
  const auto fill_from = [&](Tick first) {
    for (Tick tick = std::max(first, from); tick < first + stretch && tick <= to; ++tick) {
      if (samples_.contains(tick) || std::chrono::steady_clock::now() > deadline) continue;
      const Result<const RunningGame*> game = probe.at(tick);
      samples_[tick] = game ? read((*game)->world()) : std::nullopt;
    }
  };
  const Tick middle = now - now % stretch;
  for (Tick away = 0; samples_.size() <= to - from && away <= to - from + stretch;
       away += stretch) {
    if (away <= middle) fill_from(middle - away);
    fill_from(middle + away + stretch);
  }
}

void Timings::add(const std::vector<ZoneLap>& laps, double divisor) {
  constexpr double share = 0.08;
  for (auto& entry : means) entry.second *= 1 - share;
  for (const auto& [name, milliseconds] : laps) {
    const auto [entry, fresh] = means.try_emplace(name, milliseconds / divisor);
    if (!fresh) entry->second += milliseconds / divisor * share;
  }
  std::erase_if(means, [](const auto& entry) { return entry.second < 1e-6; });
}

std::vector<Landmark> Desk::landmarks(const World& of) const {
  const Landmarks& list = play->presenter().composition().contents().landmarks;
  // They are those of the stage on show, and another's World would not suit them.
  const bool suits = of.resource<StageEntry>()->tick == game().entered();
  return list && suits && play->prepare() ? list(of) : std::vector<Landmark>();
}

std::optional<Vec3> Desk::place_of_pick(const World& in) const {
  if (in.resource<StageEntry>()->tick != game().entered()) return std::nullopt;
  if (const auto* position = in.get<Position>(pick.entity)) return position->xyz();
  if (pick.landmark == 0) return std::nullopt;
  const std::vector<Landmark> all = landmarks(in);
  const auto found = std::ranges::find(all, pick.landmark, &Landmark::id);
  return found == all.end() ? std::nullopt : std::optional(found->position);
}

void Desk::choose(Pick next) {
  if (std::exchange(pick, next) == next) return;
  trail = {};
  if (reloading != nullptr) reloading->old_path = reloading->new_path = {};
}

void Desk::scrub_to(Tick tick) {
  play->pause(true);
  play->history().redo();
  report(play->seek(std::clamp(tick, play->timeline().first(), play->timeline().last())));
}

void Desk::step_forward() {
  play->pause(true);
  play->history().redo();
  report(play->step_shown());
}

void Desk::report(const Result<>& outcome) {
  if (outcome) return;
  notify("{}", outcome.error().text());
  say(outcome.error().text(), hues::bad);
  play->pause(true);
  if (play->history().seek(play->timeline().failed_at().value_or(game().tick())))
    play->show_present_tick();
}

void Desk::say(std::string text, Color color) {
  status = std::move(text);
  status_color = color;
}

std::string_view shown_name(std::string_view type) {
  constexpr std::string_view prefix = "orrery.";
  return type.starts_with(prefix) ? type.substr(prefix.size()) : type;
}

std::string shown_name(const FieldAddress& field) {
  return fmt::format("{}{}{}", shown_name(field.type), field.path.empty() ? "" : ".", field.path);
}

std::string describe(const World& world, Entity entity) {
  if (const auto* named = world.get<Named>(entity))
    return fmt::format("{}  {}", entity.index, named->name.text());
  std::vector<std::string_view> own;
  std::vector<std::string_view> engines;
  for (const ValueView& component : world.components_of(entity)) {
    const std::string_view name = component.type().name;
    if (is_editable(component.type()))
      (shown_name(name) == name ? own : engines).push_back(shown_name(name));
  }
  own.insert(own.end(), engines.begin(), engines.end());
  own.resize(std::min<std::size_t>(own.size(), 3));
  return fmt::format("{}  {}", entity.index, fmt::join(own, ", "));
}

std::optional<Vec3> numbers_in(ValueView value, int& count) {
  const Type& type = value.type();
  count = 1;
  if (type.kind == TypeKind::real) return Vec3{static_cast<float>(value.real())};
  if (type.kind == TypeKind::unsigned_integer)
    return Vec3{static_cast<float>(static_cast<std::uint64_t>(value.integer()))};
  if (type.kind <= TypeKind::enumeration) return Vec3{static_cast<float>(value.integer())};
  if (type.kind == TypeKind::list) return Vec3{static_cast<float>(value.size())};
  const std::size_t size = type.fields.size();
  if (type.kind != TypeKind::structure || size < 2 || size > 3 || type.fields[0].name != "x")
    return std::nullopt;
  Vec3 numbers;
  for (std::size_t i = 0; i < size; ++i) {
    const std::optional<Vec3> one =
        value[i].type().kind <= TypeKind::real ? numbers_in(value[i], count) : std::nullopt;
    if (!one) return std::nullopt;
    numbers[static_cast<int>(i)] = one->x;
  }
  count = static_cast<int>(size);
  return numbers;
}

}  // namespace orrery::workbench
