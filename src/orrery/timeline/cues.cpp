#include <orrery/timeline/cues.hpp>

#include <algorithm>

namespace orrery::detail {

void CueGate::play(Tick tick, std::span<const GivenCue> cues) {
  if (listener_ == nullptr) return;
  if (tick >= memory) heard_from_ = std::max(heard_from_, tick - memory);
  while (!played_.empty() && played_.begin()->tick < heard_from_) played_.erase(played_.begin());
  for (const GivenCue& cue : cues) {
    if (played_.insert(cue.key).second) listener_->play(cue);
  }
}

void CueGate::revise(Tick tick, std::span<const GivenCue> cues) {
  if (listener_ == nullptr || tick < heard_from_) return;
  std::set<CueKey> given;
  for (const GivenCue& cue : cues) given.insert(cue.key);
  for (auto key = played_.lower_bound({tick}); key != played_.end() && key->tick == tick;) {
    if (given.contains(*key)) {
      ++key;
      continue;
    }
    listener_->cancel(*key);
    key = played_.erase(key);
  }
  play(tick, cues);
}

void CueGate::jump(Tick tick) {
  played_.clear();
  heard_from_ = tick;
}

}  // namespace orrery::detail
