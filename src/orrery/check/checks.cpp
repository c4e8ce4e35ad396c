#include <orrery/check/checks.hpp>

#include <algorithm>

#include <orrery/assets/store.hpp>
#include <orrery/check/detail/trials.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/log.hpp>

namespace orrery {
namespace {

/// Gives whether it makes sense to go on.
Result<bool> run_round(const Game& game, const CheckSettings& settings,
                       std::span<const Check> checks, bool random, CheckReport& report) {
  detail::Reference reference(game, settings);
  const auto add = [&](Check check, std::optional<CheckFailure> failure) {
    if (failure) failure->input = reference.input();
    report.outcomes.push_back({check, random, std::move(failure)});
    return !report.outcomes.back().failure || check > Check::deterministic;
  };
  ORRERY_TRY_ASSIGN(std::optional<CheckFailure> stopped, reference.record(random));
  if (stopped) return add(Check::runs, std::move(stopped));
  return std::ranges::all_of(
      checks, [&](Check check) { return add(check, detail::try_check(check, reference)); });
}

}  // namespace

std::string_view name_of(Check check) {
  constexpr std::array<std::string_view, all_checks.size()> names{
      "runs",     "deterministic", "causal", "order-free", "isolated", "silent backwards",
      "rollback", "save and load", "caches", "no NaN"};
  return names.at(static_cast<std::size_t>(check));
}

std::string CheckFailure::text() const {
  std::string text = tick ? fmt::format("at tick {}", *tick) : "at the start";
  if (!how.empty()) text += ", " + how;
  if (!system.empty()) text += "\n  system: " + system;
  if (difference) {
    const bool is_nan = how.empty();
    text += fmt::format("\n  where:  {}\n  values: {} {}, and {} {}", difference->place(),
                        difference->first, is_nan ? "before" : "in the plain run",
                        difference->second, is_nan ? "after" : "in this one");
  }
  return text + "\n  " + advice;
}

std::string CheckOutcome::text() const {
  const std::string name =
      fmt::format("{}{}", name_of(check), under_random_input ? ", under random input" : "");
  return failure ? fmt::format("FAILED {}: {}", name, failure->text()) : "ok     " + name;
}

const CheckOutcome* CheckReport::first_failure() const {
  const auto found = std::ranges::find_if(
      outcomes, [](const CheckOutcome& one) { return one.failure.has_value(); });
  return found != outcomes.end() ? &*found : nullptr;
}

std::string CheckReport::text() const {
  std::string text;
  for (const CheckOutcome& outcome : outcomes) text += outcome.text() + "\n";
  return text;
}

Result<CheckReport> run_checks(const Game& game, const CheckSettings& given,
                               std::span<const Check> checks) {
  CheckSettings settings = given;
  if (!settings.start.assets)
    settings.start.assets = std::make_shared<Assets>(settings.start.asset_folder);
  // What the game prints would come dozens of times.
  const detail::LogCapture quiet;
  CheckReport report;
  Result<bool> going_on = true;
  Workers(1).run([&] {
    going_on = run_round(game, settings, checks, false, report);
    if (going_on && *going_on && settings.random_input)
      going_on = run_round(game, settings, checks, true, report);
  });
  ORRERY_TRY(going_on);
  return report;
}

}  // namespace orrery
