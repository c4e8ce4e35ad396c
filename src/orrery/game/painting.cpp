#include <orrery/game/painting.hpp>

#include <algorithm>

#include <orrery/game/preview.hpp>
#include <orrery/game/telemetry.hpp>

namespace orrery {

Interpolation::Interpolation(const World& from, const World& to, float how_far)
    : previous(from),
      current(to),
      fraction(how_far),
      space(to.resource<Space>() != nullptr ? *to.resource<Space>() : Space{}),
      wraps_(space.wraps(0) || space.wraps(1)) {
  for (const Teleported& event : to.events<Teleported>()) teleported_.push_back(event.entity);
  std::ranges::sort(teleported_);
}

bool Interpolation::was_teleported(Entity entity) const {
  return std::ranges::binary_search(teleported_, entity);
}

Vec3 Interpolation::across_seams(const Position& before, const Position& now) const {
  const Vec3 back = to_vec3(space.offset(now.xy(), before.xy()), before.z - now.z);
  const Vec3 between = now.xyz() + back * (1 - fraction);
  return to_vec3(space.wrapped(between.xy()), between.z);
}

std::optional<Vec3> Interpolation::position_of(Entity entity) const {
  const auto* now = current.get<Position>(entity);
  if (now == nullptr) return std::nullopt;
  return position_of(entity, *now);
}

float Interpolation::angle_of(Entity entity) const {
  const auto* now = current.get<Rotation>(entity);
  if (now == nullptr) return 0;
  const float angle = now->angle();
  const auto* before = previous.get<Rotation>(entity);
  if (before == nullptr || *before == *now || was_teleported(entity)) return angle;
  return angle + wrap_angle(before->angle() - angle) * (1 - fraction);
}

double Interpolation::seconds() const {
  const auto* now = current.resource<Time>();
  const auto* before = previous.resource<Time>();
  if (now == nullptr || before == nullptr) return 0;
  return now->seconds() + (before->seconds() - now->seconds()) * (1 - fraction);
}

Result<> Painting::try_out(Input input, Tick ticks, FunctionRef<void(const World&)> see) const {
  if (preview == nullptr)
    return Error{ErrorCode::unavailable, "this Painting has no game to copy."};
  return preview->try_out(std::move(input), ticks, see);
}

void Painting::report(std::string_view label, std::string_view text) const {
  auto& telemetry = shared<Telemetry>();
  if (!telemetry.shown) return;
  // A painter runs once for each feed.
  const auto known = std::ranges::find(telemetry.lines, label, &Telemetry::Line::label);
  if (known == telemetry.lines.end())
    telemetry.lines.push_back({std::string(label), std::string(text)});
}

}  // namespace orrery
