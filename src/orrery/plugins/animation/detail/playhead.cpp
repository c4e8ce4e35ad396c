#include <orrery/plugins/animation/detail/playhead.hpp>

#include <algorithm>
#include <limits>

namespace orrery::detail {
namespace {

void begin_clip(AnimationState& state, Name clip) {
  state.clip = clip;
  state.progress = 0;
  state.begun = false;
  state.ended = false;
}

std::int64_t in_thousandths(float tempo) {
  return (static_cast<std::int64_t>(clamp_number(tempo, 0, 1000) * 2000) + 1) / 2;
}

}  // namespace

void begin_action(AnimationState& state, const AnimatedFigure& figure, Name clip) {
  if (clip ? figure.find(clip) == nullptr : !state.acting) return;
  begin_clip(state, clip);
  state.acting = static_cast<bool>(clip);
  state.ticks = 0;
}

std::pair<Name, std::uint32_t> Playhead::stage() const {
  const auto spent = static_cast<std::int64_t>(state.ticks * 1000 / time.rate);
  std::pair<Name, std::uint32_t> reached{state.state, 0};
  for (const AnimatedFigure::Stage& stage : figure.stages()) {
    if (stage.state.name != state.state || stage.after.count() > spent) continue;
    reached = {stage.clip.name, reached.second + 1};
  }
  return reached;
}

std::optional<std::int64_t> Playhead::advance(const AnimationClip& clip, std::int64_t step) const {
  // A millisecond is as many thousandths of a tick as there are ticks in a second.
  const std::int64_t unit = time.rate;
  const std::int64_t round = clip.round().count() * unit;
  const bool loops = !clip.length() && !state.acting;
  const std::int64_t length = clip.length().value_or(clip.round()).count() * unit;
  // A save from another build may be beyond the end.
  const std::int64_t from = std::clamp<std::int64_t>(state.progress, 0, length);
  const std::int64_t to = loops ? from + step : std::min(from + step, length);

  const std::int64_t first = state.begun ? from + 1 : 0;
  const std::int64_t last = loops ? to : std::min(to, length - 1);
  for (std::int64_t start = first - first % round; start <= last; start += round) {
    for (const AnimationClip::Mark& mark : clip.marks()) {
      const std::int64_t at = start + mark.time.count() * unit;
      if (at < first || at > last) continue;
      news.frames.on_return({entity, mark.event, state.clip, mark.frame});
    }
  }
  state.begun = true;
  state.progress = loops ? to % round : to;
  if (loops || to < length) return std::nullopt;
  news.ends.on_return({entity, state.clip});
  return from + step - to;
}

void Playhead::play(Name wanted, float tempo, float metres_per_second) const {
  const bool changed = std::exchange(state.state, wanted) != wanted;
  if (figure.find(state.clip) == nullptr) {
    state.clip = {};
    state.acting = false;
  }
  if (changed || state.acting) state.ticks = 0;
  const auto [own_clip, reached] = stage();
  const bool moved_on = std::exchange(state.stage, reached) != reached;
  if (!state.acting && (changed || moved_on || !state.clip)) begin_clip(state, own_clip);
  ++state.ticks;

  const AnimationClip* clip = figure.find(state.clip);
  std::optional<std::int64_t> step =
      in_thousandths(clip->pace() ? tempo * metres_per_second / *clip->pace() : tempo);
  while (!state.ended) {
    step = advance(*clip, *step);
    if (!step) return;
    if (clip->next().name) {
      begin_clip(state, clip->next().name);
    } else if (std::exchange(state.acting, false)) {
      begin_clip(state, own_clip);
    } else {
      state.ended = true;
    }
    clip = figure.find(state.clip);
  }
}

}  // namespace orrery::detail
