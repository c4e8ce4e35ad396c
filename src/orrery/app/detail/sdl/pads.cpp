#include <orrery/app/detail/sdl/pads.hpp>

#include <SDL.h>

#include <algorithm>
#include <array>
#include <memory>

namespace orrery {
namespace {

constexpr std::size_t pad_control_count = static_cast<std::size_t>(Pad::right_stick_down) + 1;

// Pad begins with SDL's buttons, in SDL's order.
static_assert(static_cast<int>(Pad::north) == SDL_CONTROLLER_BUTTON_Y &&
              static_cast<int>(Pad::right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT);

/// For each of SDL's axes, its controls below and above zero. A trigger has none below.
constexpr std::array<std::pair<std::optional<Pad>, Pad>, 6> controls_of_axes{{
    {Pad::left_stick_left, Pad::left_stick_right},
    {Pad::left_stick_up, Pad::left_stick_down},
    {Pad::right_stick_left, Pad::right_stick_right},
    {Pad::right_stick_up, Pad::right_stick_down},
    {std::nullopt, Pad::left_trigger},
    {std::nullopt, Pad::right_trigger},
}};

/// The model, and the serial number if it has one.
std::string identity_of(SDL_GameController* controller) {
  std::array<char, 33> model{};
  SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(controller)),
                            model.data(), model.size());
  const char* serial = SDL_GameControllerGetSerial(controller);
  return std::string(model.data()) + "/" + (serial != nullptr ? serial : "");
}

}  // namespace

struct Pads::Open {
  std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> controller;
  int pad = 0;
  std::string identity;
  std::array<float, pad_control_count> amounts{};
};

Pads::Pads() {
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");  // by position, on any make
  started_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
  if (!started_) return;
  for (int device = 0; device < SDL_NumJoysticks(); ++device) plug(device);
}

Pads::~Pads() {
  open_.clear();
  if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void Pads::plug(int device) {
  const int pad = SDL_JoystickGetDeviceInstanceID(device);
  if (std::ranges::count(open_, pad, &Open::pad) != 0) return;
  SDL_GameController* controller = SDL_GameControllerOpen(device);
  if (controller == nullptr) return;  // no gamepad, or gone again
  open_.push_back({{controller, SDL_GameControllerClose}, pad, identity_of(controller)});
  waiting_.emplace_back(PadPlugged{pad, open_.back().identity});
}

void Pads::unplug(int pad) {
  const auto found = std::ranges::find(open_, pad, &Open::pad);
  if (found == open_.end()) return;
  for (std::size_t i = 0; i < pad_control_count; ++i) move(pad, static_cast<Pad>(i), 0);
  waiting_.emplace_back(PadPlugged{pad, found->identity, false});
  open_.erase(found);
}

void Pads::move(int pad, Pad control, float amount) {
  const auto found = std::ranges::find(open_, pad, &Open::pad);
  if (found == open_.end()) return;
  if (std::exchange(found->amounts[static_cast<std::size_t>(control)], amount) == amount) return;
  waiting_.emplace_back(ControlMoved{.control = control, .amount = amount, .pad = pad});
}

void Pads::translate(const SDL_Event& event) {
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED: plug(event.cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug(event.cdevice.which); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (event.cbutton.button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT) break;
      move(event.cbutton.which, static_cast<Pad>(event.cbutton.button),
           event.type == SDL_CONTROLLERBUTTONDOWN ? 1 : 0);
      break;
    case SDL_CONTROLLERAXISMOTION: {
      if (event.caxis.axis >= controls_of_axes.size()) break;
      const auto& [below, above] = controls_of_axes[event.caxis.axis];
      const float value =
          std::max(static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX, -1.0F);
      // The side that it has left comes first.
      if (value < 0) move(event.caxis.which, above, 0);
      if (below) move(event.caxis.which, *below, value < 0 ? -value : 0);
      if (value >= 0) move(event.caxis.which, above, value);
      break;
    }
    default: break;
  }
}

std::optional<DeviceEvent> Pads::poll() {
  return poll([](const SDL_Event&, std::deque<DeviceEvent>&) {});
}

std::optional<DeviceEvent> Pads::poll(Translator others) {
  for (SDL_Event event; waiting_.empty() && SDL_PollEvent(&event) != 0;) {
    translate(event);
    others(event, waiting_);
  }
  if (waiting_.empty()) return std::nullopt;
  DeviceEvent next = std::move(waiting_.front());
  waiting_.pop_front();
  return next;
}

std::optional<std::string> Pads::label_of(Pad button) const {
  if (open_.empty() || button > Pad::north) return std::nullopt;
  const auto index = static_cast<std::size_t>(button);
  switch (SDL_GameControllerGetType(open_.front().controller.get())) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5:
      return std::array{"Pad Cross", "Pad Circle", "Pad Square", "Pad Triangle"}[index];
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
      return std::array{"Pad B", "Pad A", "Pad Y", "Pad X"}[index];
    default: return std::nullopt;
  }
}

}  // namespace orrery
