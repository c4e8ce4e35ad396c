#include <orrery/check/checks.hpp>

#include <algorithm>

#include <orrery/assets/store.hpp>
#include <orrery/check/detail/fresh_process.hpp>
#include <orrery/check/detail/trials.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/log.hpp>

namespace orrery {
namespace {

Result<> run_round(const Game& game, const CheckSettings& settings, std::span<const Check> checks,
                   bool random, CheckReport& report) {
  detail::Reference reference(game, settings);
  const auto print = [&](const std::string& line) {
    if (settings.print) settings.print(line);
  };
  print(fmt::format("Checking {} ticks from tick {}{}", settings.ticks, reference.first(),
                    random ? ", under random input" : ""));
  // Gives whether it makes sense to go on.
  const auto add = [&](Check check, std::optional<CheckFailure> failure) {
    if (failure) failure->input = reference.input();
    report.outcomes.push_back({check, random, std::move(failure)});
    print(report.outcomes.back().text());
    return !report.outcomes.back().failure || check > Check::deterministic;
  };
  ORRERY_TRY_ASSIGN(std::optional<CheckFailure> stopped, reference.record(random));
  if (stopped) {
    add(Check::runs, std::move(stopped));
    return {};
  }
  for (const Check check : checks) {
    if (!add(check, detail::try_check(check, reference))) break;
  }
  return {};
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
  if (given.ticks == 0) return Error{ErrorCode::malformed, "there are no ticks to check."};
  CheckSettings settings = given;
  if (!settings.fresh_process) {
    settings.fresh_process = std::make_shared<FreshProcess>(game, settings.start.asset_folder);
  }
  if (!settings.start.assets)
    settings.start.assets = std::make_shared<Assets>(settings.start.asset_folder);
  // What the game prints would come dozens of times.
  const detail::LogCapture quiet;
  CheckReport report;
  Result<> outcome;
  Workers(1).run([&] {
    // Some checks give random input by the way, unrecorded. A crash that it causes comes here
    // first.
    if (!settings.record.empty() && settings.random_input)
      (void)detail::Reference(game, settings).record(true);
    outcome = run_round(game, settings, checks, false, report);
    settings.wait_for_clock = false;
    if (outcome && report.first_failure() == nullptr && settings.random_input) {
      outcome = run_round(game, settings, checks, true, report);
    }
  });
  ORRERY_TRY(outcome);
  return report;
}

}  // namespace orrery
