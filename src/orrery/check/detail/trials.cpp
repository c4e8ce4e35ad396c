#include <orrery/check/detail/trials.hpp>

#include <map>
#include <thread>

#include <orrery/check/detail/random_input.hpp>
#include <orrery/check/detail/trial.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/log.hpp>
#include <orrery/core/simd.hpp>
#include <orrery/saves/save.hpp>
#include <orrery/timeline/timeline.hpp>

namespace orrery::detail {
namespace {

constexpr std::size_t history_in_checks = 64 << 20;
/// `time` reads a clock that is set only at each interrupt.
constexpr std::chrono::milliseconds coarsest_clock_lag{20};

class SimdChoice {
 public:
  explicit SimdChoice(Simd choice) { set_simd(choice); }
  SimdChoice(const SimdChoice&) = delete;
  SimdChoice& operator=(const SimdChoice&) = delete;
  ~SimdChoice() { set_simd(before_); }

 private:
  Simd before_ = simd();
};

class CueLog final : public CueListener {
 public:
  void play(const GivenCue& cue) override { heard.push_back(cue.key); }
  std::vector<CueKey> heard;
};

/// Each function returns an error when it has filled in `failure`.
class Trials {
 public:
  explicit Trials(const Reference& reference)
      : reference_(reference),
        first_(reference.first()),
        last_(reference.last()),
        random_(hash_random(reference.settings().random_seed)),
        stranger_(random_.bits()) {}

  Result<> deterministic() {
    ORRERY_TRY(straight("in a second run"));
    // A clock that counts whole seconds must have moved on too.
    if (reference_.settings().wait_for_clock) {
      std::this_thread::sleep_until(std::chrono::ceil<std::chrono::seconds>(reference_.ended()) +
                                    coarsest_clock_lag);
    }
    ORRERY_TRY_ASSIGN(const RunningGame fresh, reference_.start(nullptr));
    // What cannot be saved is for the check of saves to report.
    if (const Result<std::string> save = encode_game(fresh)) {
      ORRERY_TRY(elsewhere(*save, first_, !reference_.settings().from));
    }
    advice =
        "A parallel loop may write only its own row, and systems share nothing but their "
        "parameters.";
    for (const int threads : {2, 5}) {
      Result<> outcome;
      Workers(threads).run([&] { outcome = straight(fmt::format("on {} threads", threads)); });
      ORRERY_TRY(outcome);
    }
    advice =
        "A result must not depend on the width of vectors, and the compiler must not fuse or "
        "reorder arithmetic.";
    {
      const SimdChoice other(simd() == Simd::none ? Simd::native : Simd::none);
      ORRERY_TRY(straight(simd() == Simd::none ? "with --simd none" : "with --simd native"));
    }
    advice = "A pointer into the World must not be kept beyond the system that got it.";
    return unwatched();
  }

  Result<> causal() {
    constexpr Tick window = 16;
    Trial trial(reference_, "after other input was given at a later tick", failure);
    ORRERY_TRY(trial.start());
    while (trial.tick() < last_) {
      const GameState before = trial.state();
      const Tick fork = std::min(before.tick + 1 + random_.below(window), last_);
      ORRERY_TRY(trial.run_to(fork));
      // Other input may well stop the game, which is no concern of this check.
      for (Tick i = 0; i < window && trial.step(stranger_.next(trial.game()));) ++i;
      if (failure) return Error{};
      ORRERY_TRY(trial.restore(before));
      ORRERY_TRY(trial.run_to(fork));
    }
    return {};
  }

  Result<> order_free() {
    constexpr int visits = 64;
    Trial trial(reference_, "with ticks visited out of order", failure);
    ORRERY_TRY(trial.start());
    Timeline timeline(trial, history_in_checks, reference_.input());
    ORRERY_TRY(timeline.seek(last_));
    for (int i = 0; i < visits; ++i)
      ORRERY_TRY(timeline.seek(first_ + random_.below(last_ - first_ + 1)));
    return {};
  }

  Result<> isolated() {
    constexpr int head_start = 7;
    Trial trial(reference_, "in turn with another World", failure);
    ORRERY_TRY(trial.start());
    Result<RunningGame> other = reference_.start(nullptr, random_.bits());
    if (!other) other = reference_.start(nullptr);
    const auto disturb = [&] {
      if (other && !other->step(stranger_.next(*other))) other = reference_.start(nullptr);
    };
    for (int i = 0; i < head_start; ++i) disturb();
    for (; trial.tick() < last_; disturb()) ORRERY_TRY(trial.step_on());
    return {};
  }

  Result<> silent_backwards() {
    Trial trial(reference_, "with time going back and forth", failure);
    ORRERY_TRY(trial.start());
    CueLog cues;
    Timeline timeline(trial, history_in_checks, reference_.input());
    timeline.listen(&cues);
    const auto forwards = [&]() -> Result<> {
      for (Tick tick = first_; tick < last_; ++tick) {
        ORRERY_TRY(timeline.advance(reference_.input().at(tick)));
        if (std::exchange(cues.heard, {}) == reference_.at(tick + 1).cues) continue;
        return trial.fail({.tick = tick, .advice = "Other cues were heard than in the plain run."});
      }
      return {};
    };
    ORRERY_TRY(forwards());

    const LogCapture log;
    std::optional<Tick> noisy;
    timeline.after_each_step([&] {
      if (!noisy && (log.first_line() || !cues.heard.empty())) noisy = trial.tick() - 1;
    });
    for (Tick tick = last_; tick-- > first_ && !noisy;) ORRERY_TRY(timeline.seek(tick));
    if (!noisy) return forwards();
    return trial.fail(
        {.tick = noisy,
         .advice = log.first_line()
                       ? fmt::format("A system printed \"{}\" again. Give a Cue, and print in "
                                     "Scenes::on_cue; or use notify_once.",
                                     *log.first_line())
                       : "A cue was heard while time went back."});
  }

  Result<> rollback() {
    Trial trial(reference_, "with each tick rolled back and repeated", failure);
    ORRERY_TRY(trial.start());
    while (trial.tick() < last_) {
      const GameState before = trial.state();
      ORRERY_TRY(trial.step_on());
      ORRERY_TRY(trial.restore(before));
      ORRERY_TRY(trial.step_on());
    }
    return {};
  }

  Result<> save_and_load() {
    const Tick longest = std::max<Tick>((last_ - first_) / 12, 4);
    Trial trial(reference_, "after a save was loaded into fresh plugins", failure);
    ORRERY_TRY(trial.start());
    std::map<Tick, std::string> for_elsewhere;  // the first save, and the last before the middle
    const auto reload = [&]() -> Result<RunningGame> {
      const RunningGame& game = trial.game();
      ORRERY_TRY_ASSIGN(const std::string bytes, encode_game(game));
      if (game.tick() <= first_ + (last_ - first_) / 2) {
        if (for_elsewhere.size() == 2) for_elsewhere.erase(std::prev(for_elsewhere.end()));
        for_elsewhere[game.tick()] = bytes;
      }
      ORRERY_TRY_ASSIGN(const SaveFile save, SaveFile::decode(bytes));
      ORRERY_TRY_ASSIGN(Resumed resumed,
                        resume_game(game.game(), save, game.beginning(), &game.world()));
      return std::move(resumed.game);
    };
    for (;;) {
      Result<RunningGame> loaded = reload();
      if (!loaded) return trial.fail({.tick = trial.tick(), .advice = loaded.error().text()});
      ORRERY_TRY(trial.replace(std::move(*loaded)));
      if (trial.tick() == last_) break;
      ORRERY_TRY(trial.run_to(std::min(trial.tick() + 1 + random_.below(longest), last_)));
    }
    for (const auto& [tick, bytes] : for_elsewhere) ORRERY_TRY(elsewhere(bytes, tick, false));
    return {};
  }

  Result<> caches() {
    advice = "A Cache may only save work. What a result depends on belongs in a Resource.";
    Trial trial(reference_, "with caches dropped at random ticks", failure);
    ORRERY_TRY(trial.start());
    while (trial.tick() < last_) {
      if (random_.chance(0.4F)) trial.game().drop_caches();
      ORRERY_TRY(trial.step_on());
    }
    return {};
  }

  std::optional<CheckFailure> failure;
  /// For a failure that brings none of its own.
  std::string advice =
      "All state must be in the World: look for a static variable, a member of a plugin, or a "
      "clock.";

 private:
  Result<> straight(std::string how) {
    Trial trial(reference_, std::move(how), failure);
    ORRERY_TRY(trial.start());
    return trial.run_to(last_);
  }

  Result<> elsewhere(const std::string& save, Tick tick, bool from_spawn) {
    failure = try_in_new_process(reference_, save, tick, from_spawn);
    return failure ? Error{} : Result<>();
  }

  /// Watching takes snapshots and fingerprints all the time, which real play does not.
  Result<> unwatched() {
    Trial trial(reference_, "with no snapshots taken", failure);
    Result<RunningGame> game = reference_.start(nullptr);
    while (game && game->tick() < last_) {
      if (const Result<> stepped = game->step(reference_.input().at(game->tick())); !stepped)
        game = stepped.error();
    }
    if (!game) return trial.fail({.advice = "The game stopped: " + game.error().text()});
    return trial.replace(std::move(*game));
  }

  const Reference& reference_;
  Tick first_;
  Tick last_;
  Random random_;
  RandomInput stranger_;
};

}  // namespace

std::optional<CheckFailure> try_check(Check check, const Reference& reference) {
  Trials trials(reference);
  Result<> outcome;
  switch (check) {
    case Check::runs: break;
    case Check::deterministic: outcome = trials.deterministic(); break;
    case Check::causal: outcome = trials.causal(); break;
    case Check::order_free: outcome = trials.order_free(); break;
    case Check::isolated: outcome = trials.isolated(); break;
    case Check::silent_backwards: outcome = trials.silent_backwards(); break;
    case Check::rollback: outcome = trials.rollback(); break;
    case Check::save_and_load: outcome = trials.save_and_load(); break;
    case Check::caches: outcome = trials.caches(); break;
    case Check::no_nan: return try_for_nan(reference);
  }
  if (outcome) return std::nullopt;
  if (!trials.failure) return CheckFailure{.advice = "The game stopped: " + outcome.error().text()};
  if (trials.failure->advice.empty()) trials.failure->advice = trials.advice;
  return trials.failure;
}

}  // namespace orrery::detail
