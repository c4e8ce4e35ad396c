#include <orrery/check/detail/trial.hpp>

namespace orrery::detail {

Trial::Trial(const Reference& reference, std::string how, std::optional<CheckFailure>& failure)
    : reference_(&reference),
      how_(std::move(how)),
      failure_(&failure),
      taker_(reference.system_names,
             [this](Imprint imprint, const World& world) { take(std::move(imprint), world); }) {}

void Trial::expect(const Moment* moment) {
  expected_ = moment;
  taken_ = 0;
  parting_.reset();
}

void Trial::take(Imprint imprint, const World& world) {
  if (expected_ == nullptr || parting_) return;
  const Imprint* expected =
      taken_ < expected_->imprints.size() ? &expected_->imprints[taken_++] : nullptr;
  if (expected != nullptr && expected->is_of_same_act(imprint) && expected->hash == imprint.hash)
    return;
  imprint.world = world.snapshot();
  parting_ = {expected, std::move(imprint)};
}

Result<> Trial::fail(CheckFailure failure) {
  failure.how = how_;
  *failure_ = std::move(failure);
  return Error{ErrorCode::fault, "a check failed."};
}

Result<> Trial::start() {
  expect(&reference_->at(reference_->first()));
  Result<RunningGame> started = reference_->start(&taker_);
  if (!started) return fail({.advice = "The game stopped: " + started.error().text()});
  game_ = std::move(*started);
  return verify(std::nullopt);
}

Result<> Trial::replace(RunningGame game) {
  game_ = std::move(game);
  game_->observe(&taker_);
  expect(nullptr);
  return verify(tick());
}

Result<> Trial::restore(const GameState& state) {
  ORRERY_TRY(game_->restore(state));
  on_track_ = true;
  expect(nullptr);
  return verify(tick());
}

Result<> Trial::step(const Input& input) {
  const Tick now = tick();
  on_track_ = on_track_ && now < reference_->last() && input == reference_->input().at(now);
  expect(on_track_ ? &reference_->at(now + 1) : nullptr);
  Result<> stepped = game_->step(input);
  if (!on_track_) return stepped;
  if (!stepped) return fail({.tick = now, .advice = "The game stopped: " + stepped.error().text()});
  return verify(now);
}

Result<> Trial::run_to(Tick end) {
  while (tick() < end) ORRERY_TRY(step_on());
  return {};
}

void Trial::blame(CheckFailure& failure) const {
  Parting parting = parting_.value_or(Parting{});
  if (!parting_ && expected_ != nullptr && taken_ < expected_->imprints.size()) {
    parting.expected = &expected_->imprints[taken_];
  }
  const Imprint* expected = parting.expected;
  const Imprint* actual = parting.actual ? &*parting.actual : nullptr;
  std::string_view type;
  if (expected != nullptr && actual != nullptr && expected->is_of_same_act(*actual)) {
    failure.system = *actual->system;
    if (actual->type != nullptr) type = actual->type->name;
    if (expected->world) {
      failure.difference =
          first_difference({0, "", *expected->world}, {0, "", *actual->world}, type);
    }
  } else if (expected != nullptr || actual != nullptr) {
    // One run deferred changes where the other did not.
    const bool expected_more =
        actual == nullptr || (expected != nullptr && expected->deferred &&
                              (!actual->deferred || expected->place < actual->place));
    failure.system = *(expected_more ? expected : actual)->system;
  }
  if (failure.difference) return;

  const std::optional<GameState> plain = reference_->state_at(tick());
  if (plain) failure.difference = first_difference(*plain, state(), type);
}

Result<> Trial::verify(std::optional<Tick> step) {
  if (fingerprint() == reference_->at(tick()).fingerprint) return {};
  CheckFailure failure{step};
  blame(failure);
  return fail(std::move(failure));
}

}  // namespace orrery::detail
