// A clip: pictures with a duration each, as seen from up to eight directions. It is a definition,
// and keeps no time. To play clips, see animation.hpp.
#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <vector>

#include <orrery/core/function_ref.hpp>
#include <orrery/frame/sprite.hpp>
#include <orrery/rules/mistakes.hpp>

namespace orrery {

/// Which way a picture faces on the screen. North is up, or away from the viewer.
enum class Compass : std::uint8_t {
  east,
  north_east,
  north,
  north_west,
  west,
  south_west,
  south,
  south_east,
};

/// One frame of a clip.
struct Cel {
  Name image;  ///< in the atlas
  std::chrono::milliseconds duration{100};
  Vec2 size{1, 1};            ///< metres, times the Look's size
  std::optional<Vec2> pivot;  ///< in place of the Look's
};

class AnimationClip {
 public:
  using Milliseconds = std::chrono::milliseconds;

  /// When, in each round, a frame with an event begins.
  struct Mark {
    Milliseconds time;
    int frame = 0;
    Name event;
  };

  explicit AnimationClip(SourceName name) : name_(std::move(name)) {}

  // Defining.

  /// For a clip that looks the same from all sides.
  AnimationClip& frames(std::vector<Cel> cels);
  /// A direction that is left out mirrors its opposite across the screen, or else shows the
  /// nearest. The first that is given times the clip, and the others are stretched to its length.
  AnimationClip& frames(Compass way, std::vector<Cel> cels);
  /// As it is at first.
  AnimationClip& loop();
  /// It rests on its last frame.
  AnimationClip& once() { return times(1); }
  AnimationClip& times(int rounds);
  /// A round of three frames is 1-2-3-2, and the last round ends on 1.
  AnimationClip& ping_pong();
  AnimationClip& reversed();
  /// It rests after showing that many frames, going round as often as it takes.
  AnimationClip& steps(std::int64_t count);
  /// What plays once it has ended. A clip that loops now plays once.
  AnimationClip& then(SourceName clip);
  /// The moment FrameEvent, each time that this frame begins. Frames count from 0.
  AnimationClip& event(int frame, SourceName name);
  /// It plays at its own rate at that speed, and in proportion at others, so feet do not slide.
  AnimationClip& paced(float metres_per_second);
  /// For the engine. With `facing`, frames for all sides are taken to face that way.
  void finish(std::optional<Compass> facing,
              FunctionRef<void(const SourceName&, std::string)> complain);

  // Reading, once it is finished.

  [[nodiscard]] const SourceName& name() const { return name_; }
  /// Empty if nothing follows.
  [[nodiscard]] const SourceName& next() const { return next_; }
  [[nodiscard]] bool has_frames() const { return !strips_.empty(); }
  [[nodiscard]] Milliseconds round() const { return strips_.front().ends.back(); }
  /// Nothing if it loops.
  [[nodiscard]] std::optional<Milliseconds> length() const { return length_; }
  /// In order of time.
  [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
  /// Nothing unless it is paced.
  [[nodiscard]] std::optional<float> pace() const { return pace_; }
  [[nodiscard]] int frame_at(Milliseconds time) const;
  /// `base` with the picture for that time, of one who heads that way on the screen. A clip with
  /// directions shows the turn itself, and so takes away the sprite's rotation.
  [[nodiscard]] Sprite sprite(Milliseconds time, Vec2 heading = {1, 0}, Sprite base = {}) const;

 private:
  struct Strip {
    std::optional<Compass> way;
    std::vector<Cel> cels;
    std::vector<int> order;          ///< of one round
    std::vector<Milliseconds> ends;  ///< of each in that order
  };
  struct Aspect {
    Vec2 way;
    std::size_t strip = 0;
    bool mirrored = false;
  };
  struct Event {
    int frame = 0;
    SourceName name;
  };

  AnimationClip& set_strip(std::optional<Compass> way, std::vector<Cel> cels);
  [[nodiscard]] std::optional<std::string> flaw() const;
  void lay_out(Strip& strip) const;
  void find_length();
  void find_aspects(std::optional<Compass> facing);
  [[nodiscard]] int frame_of(const Strip& strip, Milliseconds time) const;

  SourceName name_;
  SourceName next_;
  std::vector<Strip> strips_;
  std::vector<Event> events_;
  std::optional<int> rounds_;
  std::optional<std::int64_t> steps_;
  std::optional<float> pace_;
  bool ping_pong_ = false;
  bool reversed_ = false;

  std::vector<Aspect> aspects_;  ///< none for a clip with no directions
  std::vector<Mark> marks_;
  std::optional<Milliseconds> length_;
};

}  // namespace orrery
