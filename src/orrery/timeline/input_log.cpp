#include <orrery/timeline/input_log.hpp>

#include <algorithm>

namespace orrery {

Result<InputLog> InputLog::from(std::vector<InputChange> changes, Tick length) {
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (changes[i].tick >= length || (i > 0 && changes[i].tick <= changes[i - 1].tick)) {
      return Error{ErrorCode::malformed,
                   fmt::format("the input for tick {} is out of order or past the end, tick {}.",
                               changes[i].tick, length)};
    }
  }
  InputLog log;
  log.changes_ = std::move(changes);
  log.length_ = length;
  return log;
}

const Input& InputLog::at(Tick tick) const {
  static const Input nothing;
  const auto later = std::ranges::upper_bound(changes_, tick, {}, &InputChange::tick);
  return later == changes_.begin() || tick >= length_ ? nothing : std::prev(later)->input;
}

std::vector<InputChange> InputLog::slice(Tick from, Tick to) const {
  if (from >= to) return {};
  std::vector<InputChange> part{{from, at(from)}};
  part.insert(part.end(), std::ranges::upper_bound(changes_, from, {}, &InputChange::tick),
              std::ranges::lower_bound(changes_, to, {}, &InputChange::tick));
  return part;
}

Tick InputLog::agrees_until(const InputLog& other) const {
  Tick end = std::min(length_, other.length_);
  for (const auto* changes : {&changes_, &other.changes_}) {
    const auto parts = std::ranges::find_if(*changes, [&](const InputChange& change) {
      return change.tick >= end || at(change.tick) != other.at(change.tick);
    });
    if (parts != changes->end()) end = std::min(end, parts->tick);
  }
  return end;
}

void InputLog::append(const Input& input, Tick ticks) {
  if (ticks != 0 && input != at(length_ - 1)) changes_.push_back({length_, input});
  length_ += ticks;
}

void InputLog::append(std::span<const InputChange> slice, Tick to) {
  for (std::size_t i = 0; i < slice.size() && slice[i].tick < to; ++i) {
    const Tick end = i + 1 < slice.size() ? std::min(slice[i + 1].tick, to) : to;
    append(slice[i].input, end - slice[i].tick);
  }
}

void InputLog::truncate(Tick length) {
  while (!changes_.empty() && changes_.back().tick >= length) changes_.pop_back();
  length_ = std::min(length_, length);
}

}  // namespace orrery
