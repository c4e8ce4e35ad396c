#include <orrery/plugins/actor/paint.hpp>

#include <orrery/core/log.hpp>
#include <orrery/game/preview.hpp>
#include <orrery/timeline/timeline.hpp>

namespace orrery {
namespace {

const Timeline* timeline_of(const Painting& painting) {
  return painting.preview != nullptr ? painting.preview->timeline() : nullptr;
}

}  // namespace

ActorTimes::Line& ActorTimes::line_of(const Painting& painting, Entity entity, bool other) {
  if (std::exchange(edition_, painting.preview->edition()) != painting.preview->edition())
    lines_.clear();
  std::erase_if(lines_,
                [&](const auto& entry) { return !painting.current.alive(entry.first.first); });
  return lines_[{entity, other}];
}

std::vector<ActorPose> ActorTimes::recalled(const Painting& painting, Entity entity, Line& line,
                                            Tick first, Tick last) {
  constexpr Tick spare = 60;  // so that time can run back a while on what is kept
  const Tick end = line.first + line.poses.size();
  if (line.poses.empty() || first < line.first || first > end ||
      line.poses.size() > 8 * (last - first + spare)) {
    line.first = first - std::min(first, spare);
    line.poses.clear();
  }
  // In steady play, the one tick that is missing is at hand.
  if (!line.branch && line.first + line.poses.size() == last &&
      last == painting.current.resource<Time>()->tick)
    line.poses.push_back(ActorPose::of(painting.current, entity));
  if (const Tick next = line.first + line.poses.size(); next <= last) {
    line.poses.resize(last + 1 - line.first);
    const auto keep = [&](const World& world) {
      line.poses[world.resource<Time>()->tick - line.first] = ActorPose::of(world, entity);
    };
    const Result<> done = painting.preview->recall(next, last, keep, line.branch);
    if (!done) notify_once("{}", done.error().text());
  }
  std::vector<ActorPose> poses;
  for (Tick tick = first; tick <= last; ++tick) {
    if (const std::optional<ActorPose>& pose = line.poses[tick - line.first])
      poses.push_back(*pose);
  }
  return poses;
}

std::vector<ActorPose> ActorTimes::past(const Painting& painting, Entity entity, Tick ticks) {
  if (timeline_of(painting) == nullptr) return {};
  const Tick now = painting.current.resource<Time>()->tick;
  return recalled(painting, entity, line_of(painting, entity, false), now - std::min(now, ticks),
                  now);
}

std::vector<ActorPose> ActorTimes::forsaken(const Painting& painting, Entity entity, Tick ticks) {
  const Timeline* timeline = timeline_of(painting);
  if (timeline == nullptr) return {};
  const Time time = *painting.current.resource<Time>();
  const std::optional<std::size_t> branch =
      time.tick < timeline->last() ? timeline->branch() : timeline->abandoned();
  if (!branch) return {};
  const std::vector<TimelineBranch> branches = timeline->branches();
  Tick last = branches[*branch].last;
  if (*branch != timeline->branch())
    last = std::min(last, std::max(branches[*branch].fork, branches[timeline->branch()].fork) +
                              time.ticks_in(60));
  if (time.tick >= last) return {};
  Line& other = line_of(painting, entity, true);
  if (std::exchange(other.branch, branch) != branch) other.poses.clear();
  // Another branch is computed from where it parted, so all of it is taken at one go.
  std::vector<ActorPose> poses = recalled(
      painting, entity, other, time.tick,
      *branch != timeline->branch() ? last : time.tick + std::min(ticks, last - time.tick));
  if (poses.size() > ticks) poses.resize(ticks + 1);
  return poses;
}

std::vector<ActorPose> ActorTimes::planned(const Painting& painting, Entity entity,
                                           const Input& input, Tick ticks) {
  std::vector<ActorPose> poses;
  bool has_flown = false;
  const Result<> done = painting.try_out(input, ticks, [&](const World& world) {
    const std::optional<ActorPose> pose = ActorPose::of(world, entity);
    if (!pose || (has_flown && poses.back().standing)) return;
    has_flown = has_flown || !pose->standing;
    poses.push_back(*pose);
  });
  if (!done) notify_once("{}", done.error().text());
  return poses;
}

void paint_actor_trail(const Pen& pen, std::span<const ActorPose> poses, std::size_t ghost,
                       Color color) {
  constexpr std::size_t ticks_a_dot = 6;
  const Pen faint = pen.glowing(1);
  for (std::size_t i = 0; i < poses.size(); i += ticks_a_dot) {
    const Vec3 at = pen.locate(poses[i].feet + Vec3{0, poses[i].height / 2, 0.3F});
    faint.rectangle({pixel_holding(at.xy()), {2, 2}}, at.z, color.faded(0.95F));
    faint.rectangle({pixel_holding(at.xy()) + Int2{0, 2}, {2, 1}}, at.z, rgba(0x101020a0));
  }
  if (ghost >= poses.size()) return;
  paint_actor(faint.tinted(colors::white.faded(0.6F)), poses[ghost],
              {color, color, color, color, color, color});
}

}  // namespace orrery
