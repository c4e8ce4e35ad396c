// Gathers the lines of a RuleTrace.
#include <orrery/ecs/world.hpp>
#include <orrery/rules/detail/bound.hpp>

namespace orrery::detail::rules {

void Book::note(const SystemRun& run, RuleTrace::Line line) {
  const std::lock_guard lock(trace_mutex_);
  noted_.emplace(run.place, std::move(line));
}

void Book::begin_trace(RuleTrace& trace) {
  trace_ = &trace;
  const auto* roles = world.get<Roles>(trace.entity);
  traced_roles_ = roles != nullptr ? *roles : Roles{};
}

void Book::end_trace() {
  using Verdict = RuleTrace::Verdict;
  RuleTrace& trace = *std::exchange(trace_, nullptr);
  for (auto& [place, line] : std::exchange(noted_, {})) trace.lines.push_back(std::move(line));
  for (const EffectChanged& one : world.events<EffectChanged>()) {
    if (one.entity != trace.entity) continue;
    const bool began = one.change == EffectChanged::Change::began;
    const bool taken = one.change == EffectChanged::Change::taken;
    trace.lines.push_back({began ? Verdict::began : Verdict::ended, "effect", one.effect.text(), "",
                           began   ? ""
                           : taken ? "it was taken"
                                   : "it ran out"});
  }
  for (const OwnedRule& rule : rules) {
    const RuleTrace::Line missed{Verdict::no_moment, fmt::format("role \"{}\"", rule.role.text),
                                 rule.text.name.text, "",
                                 fmt::format("waits for {}", moment_text(rule.text))};
    const auto is_it = [&](const auto& line) {
      return line.name == missed.name && line.owner == missed.owner;
    };
    if (traced_roles_.has(rule.role.name) && std::ranges::none_of(trace.lines, is_it)) {
      trace.lines.push_back(missed);
    }
  }
}

}  // namespace orrery::detail::rules
