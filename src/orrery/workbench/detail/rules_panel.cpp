// An entity's effects, its plan, and what the rules do with it in the coming tick.
#include <orrery/rules/effects.hpp>
#include <orrery/rules/plan_state.hpp>
#include <orrery/workbench/detail/panels.hpp>

namespace orrery::workbench {
namespace {

void show_heading(std::string_view text) {
  ImGui::Spacing();
  label(text, hues::accent);
  ImGui::Separator();
}

std::string seconds_text(const Desk& desk, Tick from, Tick to) {
  return fmt::format(
      "{:.2f} s", Time{to - std::min(from, to), desk.game().game().settings.tick_rate}.seconds());
}

void show_effects(Desk& desk, Entity entity) {
  show_heading("Effects");
  const Tick now = desk.game().tick();
  const auto* effects = desk.world().get<Effects>(entity);
  if (effects == nullptr || effects->running.empty()) return label("None", hues::dim);
  for (const RunningEffect& one : effects->running) {
    label(one.effect.text());
    desk.gui->note_item("Effect " + one.effect.text());
    ImGui::SameLine();
    const std::string end = one.until == RunningEffect::until_taken ? "until it is taken"
                            : one.until < one.held_until
                                ? "held"
                                : seconds_text(desk, now, one.end()) + " left";
    paragraph(fmt::format("for {}, {}{}", seconds_text(desk, one.since, now), end,
                          one.by ? fmt::format(", by {}", one.by.index) : ""),
              hues::dim);
  }
}

void show_plan(Desk& desk, Entity entity) {
  show_heading("Plan");
  const auto* state = desk.world().get<PlanState>(entity);
  if (state == nullptr) return label("None", hues::dim);
  label(state->plan.text());
  desk.gui->note_item("Plan " + state->plan.text());
  if (!state->doing) return;
  ImGui::SameLine();
  paragraph(fmt::format("{} {} for {}", state->waiting ? "waiting to begin" : "in",
                        state->doing.text(), seconds_text(desk, state->since, desk.game().tick())),
            hues::dim);
}

}  // namespace

void RulesPanel::show(Desk& desk) {
  const Entity entity = desk.pick.entity;
  if (!desk.world().alive(entity))
    return paragraph("Pick an entity to see its effects, its plan and what the rules do with it.",
                     hues::dim);
  label(describe(desk.world(), entity), hues::accent);
  show_effects(desk, entity);
  show_plan(desk, entity);

  const Timeline& timeline = desk.play->timeline();
  const Asked asked{entity, timeline.tick(), desk.probe->revision()};
  // A trace copies the game, which is too dear for every frame of play.
  if (asked != asked_ && (desk.play->is_paused() || ImGui::GetTime() > asked_at_ + 0.25)) {
    asked_ = asked;
    asked_at_ = ImGui::GetTime();
    const Input input = asked.tick < timeline.last() ? timeline.log().at(asked.tick)
                        : asked.tick > 0             ? timeline.log().at(asked.tick - 1).held_on()
                                                     : Input();
    const Result<RuleTrace> trace = desk.game().explain(entity, input);
    trace_ = trace ? *trace : RuleTrace{entity, asked.tick};
  }
  show_heading(fmt::format("Rules in tick {}", trace_.tick));
  if (trace_.lines.empty()) label("None", hues::dim);
  using Verdict = RuleTrace::Verdict;
  for (const RuleTrace::Line& line : trace_.lines) {
    std::string text = RuleTrace{.lines = {line}}.text();
    text = text.substr(text.find_first_not_of(' '));
    text.erase(text.find_last_not_of('\n') + 1);
    const Verdict verdict = line.verdict;
    paragraph(text, verdict == Verdict::no_moment   ? hues::dim
                    : verdict == Verdict::held_back ? hues::warm
                    : verdict == Verdict::goes_on   ? colors::white
                                                    : hues::good);
    desk.gui->note_item("Rule " + line.name);
  }
}

}  // namespace orrery::workbench
