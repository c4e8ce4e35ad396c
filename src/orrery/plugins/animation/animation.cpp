#include <orrery/plugins/animation/animation.hpp>

#include <orrery/assets/store.hpp>
#include <orrery/game/prepared_system.hpp>
#include <orrery/plugins/animation/detail/playhead.hpp>
#include <orrery/plugins/motion/velocity.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery {
namespace {

using Animators =
    Query<const Animator, AnimationState, Optional<const Velocity>, Optional<const Rotation>>;

void turn(Vec2& heading, Vec2 wanted) {
  constexpr float least = 0.01F;
  constexpr float lean = 0.001F;
  if (!(length(wanted) > least && length(wanted) < 1e18F)) return;
  const Vec2 way = normalized(wanted);
  for (const int axis : {0, 1}) {
    heading[axis] = magnitude(way[axis]) > least ? way[axis] : heading[axis] < 0 ? -lean : lean;
  }
}

/// Starts afresh if the entity has become another figure.
Result<const AnimatedFigure*> figure_of(const Figures& figures, const Animator& animator,
                                        AnimationState& state) {
  const AnimatedFigure* figure = figures.find(animator.figure);
  if (figure == nullptr) return Error{ErrorCode::fault, figures.unknown(animator.figure)};
  if (state.figure != animator.figure)
    state = {.figure = animator.figure, .heading = state.heading};
  return figure;
}

Result<> take_commands(const Figures& figures, const Commands<PlayClip>& commands,
                       const Animators& all) {
  for (const auto& [play, player] : commands) {
    const auto row = all.get(play.entity);
    if (!row) continue;
    if (play.clip) ORRERY_TRY(figures.check_clip(play.clip));
    auto& state = std::get<2>(*row);
    ORRERY_TRY_ASSIGN(const AnimatedFigure* figure, figure_of(figures, std::get<1>(*row), state));
    detail::begin_action(state, *figure, play.clip);
  }
  return {};
}

Result<> animate(const Figures& figures, Time time, const Animators& all,
                 const detail::AnimationNews& news) {
  for (auto [entity, animator, state, velocity, rotation] : all) {
    ORRERY_TRY_ASSIGN(const AnimatedFigure* figure, figure_of(figures, animator, state));
    const Vec2 moving = velocity != nullptr ? velocity->xy() : Vec2{};
    const Name wanted = animator.state ? animator.state : figure->state_at(length(moving));
    if (figure->find(wanted) == nullptr) return Error{ErrorCode::fault, figure->unknown(wanted)};
    turn(state.heading, animator.heading != Vec2{} ? normalized(animator.heading)
                        : rotation != nullptr      ? rotation->facing()
                                                   : moving);
    detail::Playhead{entity, state, *figure, time, news}.play(wanted, animator.speed,
                                                              length(moving));
  }
  return {};
}

}  // namespace

void Animation::install(Setup& setup) {
  using Defined = Result<std::shared_ptr<const Figures>>;
  const auto defined = std::make_shared<Defined>(nullptr);
  setup.kinds().supply<Animator>(AnimationState{});
  setup.add(during(
      Phase::post_update,
      SystemOver<With<Animator>, Without<AnimationState>>("new animators")
          .arrival([](Entity entity, Changes changes) { changes.set(entity, AnimationState{}); })));

  const auto prepare = [defined, definition = definition_](Access& access) {
    *defined = Figures::define(definition, access.service<Assets>());
    access.service<CommandTypes>().check_with<PlayClip>([defined](const PlayClip& play) {
      return *defined && play.clip ? (**defined)->check_clip(play.clip) : Result<>();
    });
  };
  const auto run = [defined](Time time, Commands<PlayClip> commands, Animators all,
                             Notice<FrameEvent> frames, Notice<ClipEnded> ends) -> Result<> {
    ORRERY_TRY(*defined);
    ORRERY_TRY(take_commands(***defined, commands, all));
    return animate(***defined, time, all, {frames, ends});
  };
  setup.add(during(Phase::post_update, PreparedSystem("animation", prepare, run)));
  setup.on_entry(System("figures", [defined]() -> Result<> {
    ORRERY_TRY(*defined);
    return {};
  }));
}

language::Rule language::on_frame(const SourceName& event, SourceName name) {
  const auto is_it = [wanted = event.name](const FrameEvent& one) { return one.name == wanted; };
  return on<FrameEvent>(std::move(name)).when(moment(is_it, '"' + event.text + '"'));
}

}  // namespace orrery
