#include <orrery/plugins/animation/clip.hpp>

#include <algorithm>

namespace orrery {
namespace {

using Milliseconds = AnimationClip::Milliseconds;

/// With these, a clip's length in thousandths of a tick is far within 64 bits.
constexpr Milliseconds longest_round = std::chrono::hours(24);
constexpr std::int64_t most_rounds = 65'535;

constexpr float half_root = 0.70710678F;
constexpr std::array<Vec2, 8> compass_ways{{{1, 0},
                                            {half_root, half_root},
                                            {0, 1},
                                            {-half_root, half_root},
                                            {-1, 0},
                                            {-half_root, -half_root},
                                            {0, -1},
                                            {half_root, -half_root}}};

}  // namespace

AnimationClip& AnimationClip::set_strip(std::optional<Compass> way, std::vector<Cel> cels) {
  const auto found = std::ranges::find(strips_, way, &Strip::way);
  (found != strips_.end() ? *found : strips_.emplace_back()) = {way, std::move(cels)};
  return *this;
}

AnimationClip& AnimationClip::frames(std::vector<Cel> cels) {
  return set_strip(std::nullopt, std::move(cels));
}

AnimationClip& AnimationClip::frames(Compass way, std::vector<Cel> cels) {
  return set_strip(way, std::move(cels));
}

AnimationClip& AnimationClip::loop() {
  rounds_.reset();
  steps_.reset();
  next_ = {};
  return *this;
}

AnimationClip& AnimationClip::times(int rounds) {
  rounds_ = rounds;
  steps_.reset();
  return *this;
}

AnimationClip& AnimationClip::steps(std::int64_t count) {
  rounds_.reset();
  steps_ = count;
  return *this;
}

AnimationClip& AnimationClip::ping_pong() {
  ping_pong_ = true;
  return *this;
}

AnimationClip& AnimationClip::reversed() {
  reversed_ = true;
  return *this;
}

AnimationClip& AnimationClip::then(SourceName clip) {
  next_ = std::move(clip);
  return rounds_ || steps_ ? *this : once();
}

AnimationClip& AnimationClip::event(int frame, SourceName name) {
  events_.push_back({frame, std::move(name)});
  return *this;
}

AnimationClip& AnimationClip::paced(float metres_per_second) {
  pace_ = metres_per_second;
  return *this;
}

std::optional<std::string> AnimationClip::flaw() const {
  for (const Strip& strip : strips_) {
    if (strip.cels.empty()) return "has an empty list of frames.";
    Milliseconds sum{};
    for (const Cel& cel : strip.cels) {
      if (cel.duration.count() <= 0) return "has a frame with no duration. Give it 1 ms or more.";
      if (cel.duration > longest_round - sum) return "is longer than a day.";
      sum += cel.duration;
    }
  }
  const auto count = static_cast<std::int64_t>(strips_.front().cels.size());
  const std::int64_t rounds =
      steps_ && *steps_ > 0 ? (*steps_ - 1) / count + 1 : steps_.value_or(rounds_.value_or(1));
  if (rounds < 1 || rounds > most_rounds) {
    return fmt::format("plays {} times. Give 1 to {}, or let it loop.", rounds, most_rounds);
  }
  if (pace_ && !(*pace_ > 0)) return "has a pace that is not above 0.";
  return std::nullopt;
}

void AnimationClip::lay_out(Strip& strip) const {
  const int count = static_cast<int>(strip.cels.size());
  const int steps = ping_pong_ ? std::max(1, 2 * count - 2) : count;
  Milliseconds end{};
  for (int step = 0; step < steps; ++step) {
    const int place = step < count ? step : steps - step;
    strip.order.push_back(reversed_ ? count - 1 - place : place);
    strip.ends.push_back(end += strip.cels[strip.order.back()].duration);
  }
}

void AnimationClip::find_length() {
  if (!rounds_ && !steps_) return;
  const Strip& strip = strips_.front();
  const auto size = static_cast<std::int64_t>(strip.order.size());
  const std::int64_t steps = steps_ ? *steps_ : *rounds_ * size + (ping_pong_ && size > 1 ? 1 : 0);
  length_ = round() * ((steps - 1) / size) + strip.ends[(steps - 1) % size];
}

void AnimationClip::find_aspects(std::optional<Compass> facing) {
  if (!facing && strips_.size() == 1 && !strips_.front().way) return;
  const auto strip_for = [&](int way) {
    auto found = std::ranges::find(strips_, std::optional(static_cast<Compass>(way)), &Strip::way);
    if (found == strips_.end() && static_cast<Compass>(way) == facing.value_or(Compass::east)) {
      found = std::ranges::find(strips_, std::optional<Compass>(), &Strip::way);
    }
    return static_cast<std::size_t>(found - strips_.begin());
  };
  for (int way = 0; way < 8; ++way) {
    const bool mirrored = strip_for(way) == strips_.size();
    const std::size_t strip = strip_for(mirrored ? (12 - way) % 8 : way);
    if (strip < strips_.size()) aspects_.push_back({compass_ways[way], strip, mirrored});
  }
}

void AnimationClip::finish(std::optional<Compass> facing,
                           FunctionRef<void(const SourceName&, std::string)> complain) {
  if (const std::optional<std::string> wrong = flaw()) return complain(name_, *wrong);
  for (Strip& strip : strips_) lay_out(strip);
  find_length();
  find_aspects(facing);

  const Strip& strip = strips_.front();
  for (const auto& [frame, event] : events_) {
    if (frame >= 0 && std::cmp_less(frame, strip.cels.size())) continue;
    complain(event, fmt::format(R"(has the event "{}" on frame {}, but its frames are 0 to {}.)",
                                event.text, frame, strip.cels.size() - 1));
  }
  for (std::size_t step = 0; step < strip.order.size(); ++step) {
    const Milliseconds begins = step == 0 ? Milliseconds() : strip.ends[step - 1];
    for (const auto& [frame, event] : events_) {
      if (frame == strip.order[step]) marks_.push_back({begins, frame, event.name});
    }
  }
}

int AnimationClip::frame_of(const Strip& strip, Milliseconds time) const {
  if (length_) time = std::clamp(time, Milliseconds(), *length_ - Milliseconds(1));
  time = (time % round() + round()) % round();
  // In the middle of the millisecond, so that the last one stays within a longer strip's last
  // frame.
  time = (2 * time + Milliseconds(1)) * strip.ends.back().count() / (2 * round().count());
  return strip.order[std::ranges::upper_bound(strip.ends, time) - strip.ends.begin()];
}

int AnimationClip::frame_at(Milliseconds time) const { return frame_of(strips_.front(), time); }

Sprite AnimationClip::sprite(Milliseconds time, Vec2 heading, Sprite base) const {
  Aspect aspect = aspects_.empty() ? Aspect{} : aspects_.front();
  heading.x *= 1.03F;  // of four directions, a diagonal shows the side
  for (const Aspect& other : aspects_) {
    if (dot(other.way, heading) > dot(aspect.way, heading)) aspect = other;
  }
  const Strip& strip = strips_[aspect.strip];
  const Cel& cel = strip.cels[frame_of(strip, time)];

  base.image = cel.image;
  base.size = base.size * cel.size;
  if (!aspects_.empty()) base.rotation = 0;
  if (cel.pivot) {
    base.pivot = {has(base.flip, Flip::horizontal) ? 1 - cel.pivot->x : cel.pivot->x,
                  has(base.flip, Flip::vertical) ? 1 - cel.pivot->y : cel.pivot->y};
  }
  if (aspect.mirrored) {
    base.flip = static_cast<Flip>(static_cast<int>(base.flip) ^ static_cast<int>(Flip::horizontal));
    base.pivot.x = 1 - base.pivot.x;
  }
  return base;
}

}  // namespace orrery
