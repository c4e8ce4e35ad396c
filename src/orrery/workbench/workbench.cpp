#include <orrery/workbench/workbench.hpp>

#include <algorithm>

#include <orrery/app/app.hpp>
#include <orrery/game/sketch.hpp>
#include <orrery/workbench/detail/panels.hpp>

namespace orrery {

struct Workbench::Parts {
  void set_open(bool to) {
    open = to;
    if (open && !desk.gui) desk.gui.emplace();
    if (!open && desk.gui) desk.gui->queue(FocusLost{});
    laid_out = false;
    keep_laps(open);
    if (desk.play != nullptr) desk.game().keep_sketches(open);
  }

  /// Each goes back to its place when the window changes its size.
  void panel(const char* title, Vec2 corner, Vec2 extent, Vec2 pivot, ImGuiWindowFlags flags,
             FunctionRef<void()> fill) const {
    const ImGuiCond when = arranged_for == size ? ImGuiCond_FirstUseEver : ImGuiCond_Always;
    const bool fixed = (flags & ImGuiWindowFlags_NoTitleBar) != 0;
    ImGui::SetNextWindowPos(workbench::for_gui(corner), fixed ? ImGuiCond_Always : when,
                            workbench::for_gui(pivot));
    ImGui::SetNextWindowSize(workbench::for_gui(extent), fixed ? ImGuiCond_Always : when);
    if (ImGui::Begin(title, nullptr, flags)) fill();
    ImGui::End();
  }

  void show_tabs() {
    if (!ImGui::BeginTabBar("tabs")) return;
    const auto tab = [&](const char* title, FunctionRef<void()> fill) {
      const bool shown = ImGui::BeginTabItem(title);
      desk.gui->note_item(title);
      if (!shown) return;
      fill();
      ImGui::EndTabItem();
    };
    tab("Values", [&] { inspector.show(desk); });
    tab("Rules", [&] { rules.show(desk); });
    tab("Schedule", [&] { workbench::show_schedule(desk); });
    tab("Frame", [&] { workbench::show_frame(desk); });
    ImGui::EndTabBar();
  }

  void lay_out(float seconds) {
    desk.gui->begin(size, seconds, desk.play->shared<ui::Desk>());
    const float em = ImGui::GetFontSize();
    const Vec2 whole = to_vec2(size);
    const float floor = whole.y - 6.2F * em;
    const float left = lesser(12 * em, whole.x * 0.2F);
    const float right = lesser(21 * em, whole.x * 0.36F);
    const float gap = em / 4;
    constexpr ImGuiWindowFlags bar = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                     ImGuiWindowFlags_NoScrollWithMouse;
    panel("Timeline", {0, floor}, {whole.x, whole.y - floor}, {}, bar,
          [&] { timeline.show(desk); });
    panel("World", {}, {left, floor - gap}, {}, 0, [&] { entities.show(desk); });
    panel("Inspector", {whole.x - right, 0}, {right, floor - gap}, {}, 0, [&] { show_tabs(); });
    if (!desk.plots.empty())
      panel("Plots", {left + gap, floor - gap}, {whole.x - left - right - 2 * gap, 0}, {0, 1}, bar,
            [&] { workbench::show_plots(desk); });
    arranged_for = size;
    if (desk.picks && ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !desk.gui->wants_pointer())
      desk.choose(workbench::pick_at(desk, workbench::from_gui(ImGui::GetIO().MousePos)));
    desk.gui->end();
    laid_out = true;
  }

  void follow_pick() {
    const Timeline& history = desk.play->timeline();
    const Tick now = history.tick();
    const Tick reach = desk.ticks_in(3);
    if (!desk.pick || !desk.overlays.trail) return;
    desk.trail.fill(*desk.play, *desk.probe, now - std::min(reach, now - history.first()),
                    std::min(now + reach, history.last()),
                    [&](const World& world) { return desk.place_of_pick(world); });
  }

  void gather_sketches() {
    const std::pair wanted(desk.game().tick(), desk.probe->revision());
    if (!desk.overlays.sketches) sketched.reset();
    if (sketched == wanted) return;
    sketches.clear();
    if (!desk.overlays.sketches) return;
    sketched = wanted;
    const Result<const RunningGame*> game =
        desk.game().sketches() != nullptr ? &desk.game() : desk.probe->stepped_to(wanted.first);
    if (game && (*game)->sketches() != nullptr) sketches = *(*game)->sketches();
  }

  /// Gives whether it is one of the workbench's own keys.
  bool take_key(const ControlMoved& moved, Key key) {
    if (key == Key::left_shift || key == Key::right_shift) shift = moved.amount > 0;
    if (moved.amount == 0 || (desk.play->bindings().uses(key) && !shift)) return false;
    if (key == Key::f1 && !moved.repeat) set_open(!open);
    if (!open || desk.gui->wants_text()) return key == Key::f1;
    if (key == Key::comma)
      desk.deed = [this] { desk.scrub_to(std::max<Tick>(desk.game().tick(), 1) - 1); };
    if (key == Key::period) desk.deed = [this] { desk.step_forward(); };
    return key == Key::f1 || key == Key::comma || key == Key::period;
  }

  workbench::Desk desk;
  workbench::TimelinePanel timeline;
  workbench::EntityList entities;
  workbench::Inspector inspector;
  workbench::RulesPanel rules;
  std::vector<SketchMark> sketches;
  std::optional<std::pair<Tick, std::pair<std::uint64_t, std::uint64_t>>> sketched;
  Int2 size;
  Int2 arranged_for;
  Tick tick_before = 0;
  bool open = false;
  bool laid_out = false;
  bool shift = false;
};

Workbench::Workbench(Window* window, Reloading* reloading) : parts_(std::make_unique<Parts>()) {
  parts_->desk.window = window;
  parts_->desk.reloading = reloading;
}

Workbench::~Workbench() {
  if (parts_->open) keep_laps(false);
}

void Workbench::attach(Play* play) {
  workbench::Desk& desk = parts_->desk;
  desk.play = play;
  desk.probe.reset();
  desk.deed = nullptr;
  desk.trail = {};
  for (workbench::Plot& plot : desk.plots) plot.series = {};
  parts_->rules = {};
  parts_->sketched.reset();
  if (play == nullptr) return;
  desk.probe.emplace(*play);
  desk.game().keep_sketches(parts_->open);
}

bool Workbench::take(const DeviceEvent& event) {
  const auto* moved = std::get_if<ControlMoved>(&event);
  const Key* key = moved != nullptr ? std::get_if<Key>(&moved->control) : nullptr;
  if (std::holds_alternative<FocusLost>(event)) parts_->shift = false;
  if (key != nullptr && parts_->take_key(*moved, *key)) return true;
  if (!parts_->open || (moved != nullptr && std::holds_alternative<Pad>(moved->control)))
    return false;
  workbench::Gui& gui = *parts_->desk.gui;
  gui.queue(event);
  if (moved == nullptr) return std::holds_alternative<TextTyped>(event) && gui.wants_text();
  if (moved->amount == 0) return false;  // so that nothing sticks
  if (key != nullptr) return gui.wants_text();
  return gui.wants_pointer() ||
         (parts_->desk.picks && moved->control == Control(PointerButton::left));
}

void Workbench::before_ticks() {
  parts_->tick_before = parts_->desk.game().tick();
  if (parts_->open) parts_->desk.passes.add(take_laps());
}

void Workbench::after_ticks(float seconds) {
  workbench::Desk& desk = parts_->desk;
  if (!parts_->open || parts_->size.x == 0 || !desk.play->prepare()) return;
  const std::vector<ZoneLap> laps = take_laps();
  if (const Tick now = desk.game().tick(); now > parts_->tick_before)
    desk.systems.add(laps, static_cast<double>(now - parts_->tick_before));
  parts_->lay_out(seconds);
  if (desk.deed) std::exchange(desk.deed, nullptr)();
  parts_->follow_pick();
  parts_->gather_sketches();
  take_laps();  // they are the workbench's own
}

void Workbench::paint(Painting& painting) {
  const ProfileZone zone("workbench");
  parts_->size = painting.frame.size();
  workbench::paint_marks(parts_->desk, painting, parts_->sketches, parts_->open);
  if (parts_->open && parts_->laid_out)
    parts_->desk.gui->paint(painting.frame.overlay(), painting.atlas);
}

std::optional<Rect> Workbench::caret() const {
  if (!parts_->open || !parts_->desk.gui->wants_text()) return std::nullopt;
  return Rect{{}, {1, 1}};
}

bool Workbench::is_open() const { return parts_->open; }
Pick Workbench::picked() const { return parts_->desk.pick; }
const std::string& Workbench::status() const { return parts_->desk.status; }

std::optional<Rect> Workbench::locate(std::string_view label) const {
  return parts_->open ? parts_->desk.gui->locate(label) : std::nullopt;
}

Result<> Workbench::pick(std::string_view who) {
  workbench::Desk& desk = parts_->desk;
  ORRERY_TRY(desk.play->prepare());
  const World& world = desk.world();
  std::vector<std::string> known;
  const auto is_it = [&](std::uint64_t number, Name name) {
    if (name) known.push_back(name.text());
    return (name && name.spells(who)) || std::to_string(number) == who;
  };
  for (const Landmark& mark : desk.landmarks(world)) {
    if (!is_it(mark.id, mark.name)) continue;
    desk.choose({.landmark = mark.id});
    return {};
  }
  for (const Entity entity : world.entities()) {
    const auto* named = world.get<Named>(entity);
    if (!is_it(entity.index, named != nullptr ? named->name : Name())) continue;
    desk.choose({entity});
    return {};
  }
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  return Error{ErrorCode::not_found, unknown_name("name", who, known)};
}

std::vector<Vec3> Workbench::path_of_picked(Tick from, Tick to) {
  workbench::Desk& desk = parts_->desk;
  std::vector<Vec3> path;
  for (Tick tick = from; desk.pick && tick <= to; ++tick) {
    const Result<const RunningGame*> game = desk.probe->at(tick);
    if (!game) break;
    if (const std::optional<Vec3> place = desk.place_of_pick((*game)->world()))
      path.push_back(*place);
  }
  return path;
}

std::unique_ptr<Instrument> make_workbench(Window& window) {
  return std::make_unique<Workbench>(&window);
}

int detail::workbench_main(Game (*define)(), int argument_count, char** arguments) {
  return run_game(define(), argument_count, arguments, make_workbench);
}

}  // namespace orrery
