#include <orrery/app/detail/sdl/keys_and_mouse.hpp>

#include <SDL.h>

#include <memory>

namespace orrery {

static_assert(static_cast<int>(PointerButton::right) == SDL_BUTTON_RIGHT &&
              static_cast<int>(PointerButton::forward) == SDL_BUTTON_X2 &&
              static_cast<int>(Key::menu) == SDL_SCANCODE_APPLICATION);

Vec2 KeysAndMouse::extent() const {
  Int2 size;
  SDL_GetWindowSize(window_, &size.x, &size.y);
  return greater(to_vec2(size), {1, 1});
}

void KeysAndMouse::point_at(Int2 point, std::deque<DeviceEvent>& events) {
  point_ = point;
  const Vec2 where = (to_vec2(point) + Vec2{0.5F, 0.5F}) / extent();
  if (std::exchange(told_, where) != where) events.emplace_back(PointerMoved{where});
}

void KeysAndMouse::turn_wheel(const SDL_Event& event, std::deque<DeviceEvent>& events) {
  if (point_) point_at(*point_, events);
  const auto turn = [&](int notches, Wheel below, Wheel above) {
    if (notches == 0) return;
    events.emplace_back(
        ControlMoved{notches < 0 ? below : above, static_cast<float>(std::abs(notches))});
  };
  turn(event.wheel.y, Wheel::down, Wheel::up);
  turn(event.wheel.x, Wheel::left, Wheel::right);
}

void KeysAndMouse::translate(const SDL_Event& event, std::deque<DeviceEvent>& events) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      if (event.key.keysym.scancode == 0 || event.key.keysym.scancode > 255) break;
      events.emplace_back(ControlMoved{static_cast<Key>(event.key.keysym.scancode),
                                       event.type == SDL_KEYDOWN ? 1.0F : 0.0F,
                                       event.key.repeat != 0});
      break;
    case SDL_TEXTINPUT: events.emplace_back(TextTyped{event.text.text}); break;
    case SDL_TEXTEDITING:
      events.emplace_back(TextComposed{event.edit.text, event.edit.start});
      break;
    case SDL_TEXTEDITING_EXT: {
      const std::unique_ptr<char, void (*)(void*)> text(event.editExt.text, SDL_free);
      events.emplace_back(TextComposed{text ? text.get() : "", event.editExt.start});
      break;
    }
    case SDL_MOUSEMOTION: point_at({event.motion.x, event.motion.y}, events); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.button > SDL_BUTTON_X2) break;
      point_at({event.button.x, event.button.y}, events);
      events.emplace_back(ControlMoved{static_cast<PointerButton>(event.button.button),
                                       event.type == SDL_MOUSEBUTTONDOWN ? 1.0F : 0.0F});
      break;
    case SDL_MOUSEWHEEL: turn_wheel(event, events); break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) events.emplace_back(FocusLost{});
      // Or it would go on hovering at the rim. A drag keeps its place.
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && SDL_GetMouseState(nullptr, nullptr) == 0)
        point_at({-1, -1}, events);
      break;
    case SDL_QUIT: events.emplace_back(WindowClosed{}); break;
    default: break;
  }
}

void KeysAndMouse::set_text_input(std::optional<Rect> caret, Int2 pixels) {
  const std::optional<Rect> before = std::exchange(caret_, caret);
  if (before == caret) return;
  if (!caret) {
    SDL_StopTextInput();
    return;
  }
  const Vec2 scale = extent() / greater(to_vec2(pixels), {1, 1});
  const auto whole = [](float points) {
    return static_cast<int>(clamp_number(points, -1e6F, 1e6F));
  };
  const Vec2 corner = caret->min * scale;
  const Vec2 size = caret->size() * scale;
  SDL_Rect place{whole(corner.x), whole(corner.y), whole(size.x), whole(size.y)};
  SDL_SetTextInputRect(&place);
  if (!before) SDL_StartTextInput();
}

std::optional<std::string> KeysAndMouse::label_of(Key key) {
  const SDL_Keycode code = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key));
  if ((code & SDLK_SCANCODE_MASK) != 0 || code <= SDLK_SPACE || code == SDLK_DELETE) {
    return std::nullopt;
  }
  return SDL_GetKeyName(code);
}

}  // namespace orrery
