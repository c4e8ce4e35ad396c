// Which scene an event is for.
#include <algorithm>

#include <orrery/app/detail/composition.hpp>

namespace orrery {

std::vector<EncodedCommand> Composition::commands_for_tick() {
  if (contents_->each_tick.empty()) return {};
  std::vector<EncodedCommand> earlier = take_given();
  Situation now = situation(false, std::nullopt);
  for (const auto& function : contents_->each_tick) function(now);
  std::vector<EncodedCommand> for_tick;
  for (EncodedCommand& given : take_given()) {
    (given.local() ? earlier : for_tick).push_back(std::move(given));
  }
  given_ = std::move(earlier);
  return for_tick;
}

Situation Composition::situation(bool at_pointer, std::optional<int> player) {
  if (seat_) player = seat_;
  Placement placement = under(pointer_);
  if (!at_pointer && view_.feeds[placement.feed].player != player.value_or(0)) {
    const auto own = std::ranges::find(placements_, player.value_or(0), [&](const Placement& one) {
      return view_.feeds[one.feed].player;
    });
    if (own != placements_.end()) placement = *own;
  }
  Feed& feed = view_.feeds[placement.feed];
  return {*world_,
          view_,
          feed,
          placement.area,
          pointer_ * to_vec2(window_),
          window_,
          player.value_or(at_pointer ? feed.player : 0),
          devices_.shift(),
          devices_.control(),
          devices_.alt(),
          *shared_,
          given_};
}

Composition::Reception Composition::route(Interaction& interaction, bool of_pointer) {
  const bool for_all = interaction.stroke == Stroke::release || interaction.as<PointerMoved>() ||
                       interaction.as<FocusLost>();
  Reception reception = Reception::none;
  const auto settles = [&](bool taken, Reception how) {
    if (taken && !std::exchange(interaction.covered, true)) reception = how;
    return interaction.covered && !for_all;
  };
  const Scenes::Scene* with_keys = focused();
  for (auto next = shown_.rbegin(); next != shown_.rend(); ++next) {
    const Scenes::Scene& scene = **next;
    const bool asked = scene.screen && (for_all || of_pointer || &scene == with_keys);
    if (settles(asked && scene.screen->take(interaction), Reception::by_a_screen) ||
        settles(scene.settings.focus == Focus::modal, Reception::blocked))
      return reception;
  }
  const std::vector<InputHandler>& handlers = contents_->input_handlers;
  for (auto handler = handlers.rbegin(); handler != handlers.rend(); ++handler) {
    if (settles((*handler)(interaction), Reception::by_a_handler)) break;
  }
  return reception;
}

void Composition::interrupt_handlers() {
  const DeviceEvent event = FocusLost{};
  Interaction interaction{situation(false, std::nullopt), event, Stroke::none, true};
  for (const InputHandler& handler : contents_->input_handlers) handler(interaction);
}

void Composition::pass(float seconds) {
  for (Held& held : held_) {
    const bool on_screen = held.reception == Reception::by_a_screen && focused() != nullptr;
    if (!on_screen || !std::holds_alternative<Pad>(held.control)) continue;
    if (held.repeats_in -= seconds; held.repeats_in > 0) continue;
    held.repeats_in = 0.08F;
    const DeviceEvent event = ControlMoved{held.control, 1, true, held.pad};
    Interaction interaction{situation(false, held.player), event, Stroke::repeat};
    route(interaction, false);
  }
}

Composition::Reception Composition::take(const DeviceEvent& event, std::optional<int> player) {
  if (world_ == nullptr) return Reception::none;
  reconcile();
  const auto* moved = std::get_if<ControlMoved>(&event);
  const auto* pointed = std::get_if<PointerMoved>(&event);
  if (pointed != nullptr) pointer_ = pointed->where;
  if (std::holds_alternative<FocusLost>(event)) held_.clear();
  if (const auto* plug = std::get_if<PadPlugged>(&event)) {
    std::erase_if(held_, [&](const Held& held) {
      return std::holds_alternative<Pad>(held.control) && held.pad == plug->pad;
    });
  }
  const bool of_button = moved != nullptr && std::holds_alternative<PointerButton>(moved->control);
  const bool of_wheel = moved != nullptr && std::holds_alternative<Wheel>(moved->control);

  const Gesture gesture = devices_.note(event);
  const Stroke stroke = gesture.stroke;
  Reception of_press = Reception::none;
  if (moved != nullptr && !of_wheel) {
    const auto held = std::ranges::find_if(held_, [&](const Held& one) {
      return one.control == moved->control && one.pad == gesture.pad;
    });
    if (held != held_.end()) of_press = held->reception;
    if (held != held_.end() && stroke == Stroke::release) held_.erase(held);
    if (stroke == Stroke::press)
      held_.push_back({.control = moved->control, .pad = gesture.pad, .player = player});
  }

  const bool of_pointer = pointed != nullptr || of_button || of_wheel;
  Interaction interaction{situation(of_pointer, player), event, stroke};
  const Reception reception = route(interaction, of_pointer);
  if (stroke == Stroke::press && !of_wheel) held_.back().reception = reception;
  if (std::ranges::none_of(held_, [](const Held& held) {
        return std::holds_alternative<PointerButton>(held.control);
      })) {
    dragged_in_.reset();
  } else if (!dragged_in_) {
    dragged_in_ = under(pointer_);
  }
  reconcile();
  // A release goes where its press went.
  return stroke == Stroke::release || reception == Reception::none ? of_press : reception;
}

}  // namespace orrery
