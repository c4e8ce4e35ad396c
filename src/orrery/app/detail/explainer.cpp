#include <orrery/app/detail/explainer.hpp>

#include <charconv>

#include <orrery/rules/roles.hpp>

namespace orrery {
namespace {

std::optional<Tick> whole_number(std::string_view text) {
  Tick number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

bool is_eventful(const RuleTrace::Line& line) {
  using Verdict = RuleTrace::Verdict;
  return line.verdict == Verdict::fired || line.verdict == Verdict::began ||
         line.verdict == Verdict::ended;
}

}  // namespace

Result<Explainer> Explainer::of(const std::string& text) {
  Explainer explainer;
  const std::size_t at = text.rfind('@');
  explainer.who_ = text.substr(0, at);
  if (at == std::string::npos) return explainer;
  const std::string_view ticks = std::string_view(text).substr(at + 1);
  const std::size_t dash = ticks.find('-');
  explainer.first_ = whole_number(ticks.substr(0, dash));
  const auto last =
      dash == std::string::npos ? explainer.first_ : whole_number(ticks.substr(dash + 1));
  if (explainer.who_.empty() || !explainer.first_ || !last || *last < *explainer.first_) {
    return Error{ErrorCode::malformed,
                 fmt::format("--explain: \"{}\" is not WHO, WHO@TICK or WHO@FIRST-LAST.", text)};
  }
  explainer.last_ = *last;
  return explainer;
}

std::vector<Entity> Explainer::find(const World& world) const {
  if (const Entity named = world.named(who_)) return {named};
  if (const Entity host = plugin_entity(world, who_ == "world" ? Name() : Name(who_)))
    return {host};
  std::vector<Entity> all = world.group(who_);
  if (!all.empty()) return all;
  const Name role(who_);
  const std::optional<Tick> index = whole_number(who_);
  all = world.entities();
  std::erase_if(all, [&](Entity entity) {
    const auto* roles = world.get<Roles>(entity);
    return entity.index != index && (roles == nullptr || !roles->has(role));
  });
  return all;
}

void Explainer::before_step(const RunningGame& game, const Input& input, std::FILE* out) {
  if (first_ && (game.tick() < *first_ || game.tick() > last_)) return;
  reached_ = true;
  for (const Entity entity : find(game.world())) {
    found_ = true;
    const Result<RuleTrace> trace = game.explain(entity, input);
    if (!trace) return;  // the tick itself is about to fail, and says why
    const std::string lines = trace->text();
    const auto [told, fresh] = told_.try_emplace(entity, lines);
    if (!fresh && std::exchange(told->second, lines) == lines) continue;
    if (!first_ && std::ranges::none_of(trace->lines, is_eventful)) continue;
    const auto* named = game.world().get<Named>(entity);
    const std::string text = fmt::format(
        "tick {}, {} (entity {}):\n{}", game.tick(), named != nullptr ? named->name.text() : who_,
        entity.index, trace->lines.empty() ? "  it has no rules and no plan\n" : lines);
    std::fputs(text.c_str(), out);
  }
}

Result<> Explainer::verdict(const RunningGame& game) const {
  if (found_) return {};
  if (!reached_) {
    return Error{
        ErrorCode::not_found,
        fmt::format("--explain: tick {} was not played. Play ended as tick {} was to begin.",
                    first_.value_or(game.tick()), game.tick())};
  }
  std::vector<std::string> known{"world"};
  for (const Noun noun : {Noun::entity, Noun::group, Noun::role, Noun::plugin}) {
    std::ranges::copy(game.names(noun), std::back_inserter(known));
  }
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  const bool gone = std::ranges::count(known, who_) != 0;
  return Error{ErrorCode::not_found,
               fmt::format("--explain: {}", gone ? fmt::format("nobody was \"{}\" then.", who_)
                                                 : unknown_name("name", who_, known))};
}

}  // namespace orrery
