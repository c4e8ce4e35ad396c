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

void InputLog::append(const Input& input) {
  if (input != at(length_ - 1)) changes_.push_back({length_, input});
  ++length_;
}

void InputLog::truncate(Tick length) {
  while (!changes_.empty() && changes_.back().tick >= length) changes_.pop_back();
  length_ = std::min(length_, length);
}

}  // namespace orrery
