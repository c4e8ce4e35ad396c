// Look: the sprite that an entity is drawn as. To draw them, see paint.hpp.
#pragma once

#include <orrery/core/small_list.hpp>
#include <orrery/frame/sprite.hpp>

namespace orrery {

/// Drawn at the entity's Position, turned by its Rotation. With an Animator, the clip gives the
/// image, and the size is a scale.
struct Look {
  Name image;  ///< in the atlas; empty for a plain rectangle
  Vec2 size{1, 1};
  Color tint = colors::white;
  Vec2 pivot = pivots::center;  ///< the point of the picture that lies on the Position
  Flip flip = Flip::none;
};

/// What changes an entity's Look while it bears an effect: each field that is not as in `Look{}`.
/// Of several that it bears, the last listed counts. An image takes the place of an animation too.
struct EffectLooks {
  struct Entry {
    Name effect;
    Look look;
  };
  SmallList<Entry, 1> entries;

  [[nodiscard]] EffectLooks and_under(Name effect, const Look& look) const {
    EffectLooks more = *this;
    more.entries.push_back({effect, look});
    return more;
  }
};

/// `kinds.add("gate", Look{"gate"}, look_under("open", {"open gate"}))`
inline EffectLooks look_under(Name effect, const Look& look) {
  return EffectLooks{}.and_under(effect, look);
}

}  // namespace orrery
