#include <orrery/assets/aseprite/sheet.hpp>

#include <algorithm>

namespace orrery::aseprite {
namespace {

bool turns_back(Direction direction) {
  return direction == Direction::ping_pong || direction == Direction::ping_pong_reverse;
}

}  // namespace

std::vector<int> Tag::order() const {
  std::vector<int> frames;
  for (int frame = from; frame <= to; ++frame) frames.push_back(frame);
  if (turns_back(direction)) {
    for (int frame = to - 1; frame > from; --frame) frames.push_back(frame);
  }
  if (direction == Direction::reverse || direction == Direction::ping_pong_reverse) {
    for (int& frame : frames) frame = from + to - frame;
  }
  return frames;
}

std::optional<std::int64_t> Tag::steps() const {
  if (repeat == 0) return std::nullopt;
  const std::int64_t count = to - from + 1;
  // Two ways of a ping-pong share the frame at which it turns.
  return turns_back(direction) && count > 1 ? 1 + repeat * (count - 1) : repeat * count;
}

const SliceKey* Slice::key_at(int frame) const {
  const auto later = std::ranges::upper_bound(keys, frame, {}, &SliceKey::frame);
  return later == keys.begin() ? nullptr : &*std::prev(later);
}

const Tag* Sheet::tag(std::string_view name) const {
  const auto found = std::ranges::find(tags, name, &Tag::name);
  return found == tags.end() ? nullptr : &*found;
}

const Slice* Sheet::slice(std::string_view name) const {
  const auto found = std::ranges::find(slices, name, &Slice::name);
  return found == slices.end() ? nullptr : &*found;
}

std::int64_t Sheet::milliseconds() const {
  std::int64_t sum = 0;
  for (const Frame& frame : frames) sum += frame.milliseconds;
  return sum;
}

}  // namespace orrery::aseprite
