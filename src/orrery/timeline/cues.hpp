// Cues: effects outside the world, such as a sound or a rumble. A tick may be computed many times,
// so a system only gives a cue, and the timeline decides when it is heard.
#pragma once

#include <set>
#include <span>
#include <string_view>

#include <orrery/contracts/time.hpp>
#include <orrery/ecs/entity.hpp>

namespace orrery {

/// The same for a cue each time that its tick is computed.
struct CueKey {
  Tick tick = 0;          ///< that the system saw
  std::string_view type;  ///< its stored name
  Entity source;
  std::uint32_t ordinal = 0;  ///< among those of this tick, type and source

  friend auto operator<=>(const CueKey&, const CueKey&) = default;
};

struct GivenCue {
  CueKey key;
  Value value;
};

class CueListener {
 public:
  virtual ~CueListener() = default;
  virtual void play(const GivenCue& cue) = 0;
  /// A rollback has shown that a cue which was played did not happen.
  virtual void cancel(const CueKey& /*key*/) {}
};

namespace detail {

/// Remembers which cues were played lately, so that a rollback repeats none.
class CueGate {
 public:
  /// A rollback that goes further back than this is silent there.
  static constexpr Tick memory = 1024;

  void listen(CueListener* listener) { listener_ = listener; }
  /// Play has gone forwards through the tick.
  void play(Tick tick, std::span<const GivenCue> cues);
  /// A rollback has computed the tick again.
  void revise(Tick tick, std::span<const GivenCue> cues);
  /// Play has jumped to the tick, and nothing on the way was heard.
  void jump(Tick tick);

 private:
  CueListener* listener_ = nullptr;
  std::set<CueKey> played_;
  Tick heard_from_ = 0;  ///< `played_` is whole from this tick on
};

}  // namespace detail

}  // namespace orrery
