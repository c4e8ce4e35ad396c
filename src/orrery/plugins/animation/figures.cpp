#include <orrery/plugins/animation/figures.hpp>

#include <algorithm>

namespace orrery {
namespace {

std::string unknown_among(std::string_view what, Name name, const std::vector<std::string>& known) {
  return unknown_name(what, likely_text(name, known), known);
}

}  // namespace

AnimationClip& AnimatedFigure::clip(const SourceName& name) {
  for (AnimationClip& one : clips_) {
    if (one.name().name == name.name) return one;
  }
  return clips_.emplace_back(name);
}

AnimatedFigure& AnimatedFigure::faces(Compass way) {
  facing_ = way;
  return *this;
}

AnimatedFigure& AnimatedFigure::moves(SourceName state, float faster_than) {
  const auto place = std::ranges::upper_bound(movements_, faster_than, {}, &Movement::faster_than);
  movements_.insert(place, {std::move(state), faster_than});
  return *this;
}

AnimatedFigure& AnimatedFigure::after(SourceName state, std::chrono::milliseconds time,
                                      SourceName clip) {
  const auto place = std::ranges::upper_bound(stages_, time, {}, &Stage::after);
  stages_.insert(place, {std::move(state), time, std::move(clip)});
  return *this;
}

const AnimationClip* AnimatedFigure::find(Name clip) const {
  for (const AnimationClip& one : clips_) {
    if (one.name().name == clip && one.has_frames()) return &one;
  }
  return nullptr;
}

std::vector<std::string> AnimatedFigure::clip_names() const {
  std::vector<std::string> names;
  for (const AnimationClip& one : clips_) {
    if (one.has_frames()) names.push_back(one.name().text);
  }
  return names;
}

std::string AnimatedFigure::unknown(Name clip) const {
  return fmt::format(R"(in the figure "{}": {})", name_.text,
                     unknown_among("clip", clip, clip_names()));
}

Name AnimatedFigure::state_at(float speed) const {
  Name state = at_rest_;
  for (const Movement& movement : movements_) {
    if (speed > movement.faster_than) state = movement.state.name;
  }
  return state;
}

void AnimatedFigure::finish(Mistakes& mistakes) {
  if (clips_.empty()) {
    return mistakes.add(name_.error(fmt::format(R"(the figure "{}" has no clips.)", name_.text)));
  }
  const auto require = [&](const SourceName& clip) {
    if (find(clip.name) == nullptr) mistakes.add(clip.error(unknown(clip.name)));
  };
  for (AnimationClip& one : clips_) {
    require(one.name());
    if (one.next().name) require(one.next());
    if (!one.has_frames()) continue;
    one.finish(facing_, [&](const SourceName& where, const std::string& flaw) {
      mistakes.add(where.error(
          fmt::format(R"(the clip "{}" of "{}" {})", one.name().text, name_.text, flaw)));
    });
  }
  for (const Movement& movement : movements_) require(movement.state);
  for (const Stage& stage : stages_) {
    require(stage.state);
    require(stage.clip);
  }
  if (movements_.empty() && find("walk") != nullptr) moves("walk", 0.1F);
  at_rest_ = find("idle") != nullptr ? Name("idle") : clips_.front().name().name;
}

Result<std::shared_ptr<const Figures>> Figures::define(const Definition& definition,
                                                       Assets& assets) {
  Figures made(assets);
  definition(made);
  for (AnimatedFigure& figure : made.figures_) {
    if (std::ranges::count(made.unread_, figure.name().name) == 0) figure.finish(made.mistakes_);
  }
  ORRERY_TRY(made.mistakes_.outcome());
  return std::make_shared<const Figures>(std::move(made));
}

AnimatedFigure& Figures::add(const SourceName& name) {
  if (!name.name) mistakes_.add(name.error("a figure needs a name."));
  if (find(name.name) != nullptr) {
    mistakes_.add(name.error(fmt::format(R"(the figure "{}" is defined twice.)", name.text)));
  }
  return figures_.emplace_back(name);
}

const AnimatedFigure* Figures::find(Name figure) const {
  for (const AnimatedFigure& one : figures_) {
    if (one.name().name == figure) return &one;
  }
  return nullptr;
}

std::string Figures::unknown(Name figure) const {
  std::vector<std::string> names;
  names.reserve(figures_.size());
  for (const AnimatedFigure& one : figures_) names.push_back(one.name().text);
  return unknown_among("figure", figure, names);
}

Result<> Figures::check_clip(Name clip) const {
  const auto has_it = [&](const AnimatedFigure& one) { return one.find(clip) != nullptr; };
  if (std::ranges::any_of(figures_, has_it)) return {};
  std::set<std::string> names;
  for (const AnimatedFigure& one : figures_) {
    for (std::string& name : one.clip_names()) names.insert(std::move(name));
  }
  return Error{ErrorCode::not_found, unknown_among("clip", clip, {names.begin(), names.end()})};
}

}  // namespace orrery
