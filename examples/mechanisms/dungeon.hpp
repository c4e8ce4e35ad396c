// What a dungeon is made of.
#pragma once

#include <orrery/assets/store.hpp>
#include <orrery/ecs/parameters.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/stage.hpp>
#include <orrery/plugins/collision/collision.hpp>
#include <orrery/rules/effects.hpp>

namespace mechanisms {

// NOLINTNEXTLINE(google-build-using-namespace)
using namespace orrery;

struct Options {
  std::string level = "vault.yaml";
};

/// A level's section `briefing`.
struct Briefing {
  std::string title;
  std::string hint;
  std::string next;  ///< the level that follows a win, if any
};

inline constexpr std::size_t longest_title = 40;
inline constexpr std::size_t longest_hint = 400;

/// A command: goes to the next level after a win, and otherwise begins this one again.
struct PlayOn {};

struct Hero {};
struct Guard {};
struct Crate {};
struct Wall {};
struct Gate {};
struct Lever {};
struct Plate {};
struct Trapdoor {};
struct Chest {};
struct Torch {};
struct Banner {};

/// A value for each square metre of the Space, and one for all that is beyond it.
template <class T>
class Squares {
 public:
  Squares(const Space& space, T inside, T beyond)
      : size_{static_cast<int>(space.size.x), static_cast<int>(space.size.y)},
        values_(static_cast<std::size_t>(size_.x) * size_.y, inside),
        beyond_(beyond) {}

  [[nodiscard]] Int2 size() const { return size_; }
  [[nodiscard]] T operator[](Int2 at) const { return holds(at) ? values_[number(at)] : beyond_; }
  void set(Int2 at, T value) {
    if (holds(at)) values_[number(at)] = value;
  }
  /// Those whose centres are in the area.
  void fill(const Rect& area, T value);

 private:
  [[nodiscard]] bool holds(Int2 at) const {
    return at.x >= 0 && at.y >= 0 && at.x < size_.x && at.y < size_.y;
  }
  [[nodiscard]] std::size_t number(Int2 at) const {
    return static_cast<std::size_t>(at.y) * size_.x + at.x;
  }

  Int2 size_;
  std::vector<T> values_;
  T beyond_;
};

inline constexpr Vec2 largest_space{64, 36};

/// A point far outside the Space gives a square just outside the largest one.
constexpr Int2 square_at(Vec2 point) {
  return {static_cast<int>(clamp_number(point.x + 1, 0, largest_space.x + 1)) - 1,
          static_cast<int>(clamp_number(point.y + 1, 0, largest_space.y + 1)) - 1};
}
constexpr Vec2 middle_of(Int2 square) { return to_vec2(square) + Vec2{0.5F, 0.5F}; }

template <class T>
void Squares<T>::fill(const Rect& area, T value) {
  const Int2 low = square_at(area.min);
  const Int2 high = square_at(area.max);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      if (area.contains(middle_of({x, y}))) set({x, y}, value);
    }
  }
}

void define_rules(Rules& rules);
void define_kinds(Kinds& kinds);
Result<> check_space(Resource<const Space> space, Resource<const Options> options);
/// Checks it, and turns `next` into a path that Assets finds.
Result<> settle_briefing(Resource<Briefing> briefing, Resource<const Options> options,
                         Service<Assets> assets);
std::vector<PlacedSystem> systems();

}  // namespace mechanisms
