// Resolves the boxes of one band of the index. First it shifts them, which Motion has already
// moved, until none has passed into another. Then it exchanges momentum between those that met.
//
// Solvers work side by side. Boxes that are linked, at any remove, to a movable box of another band
// are left to one last solver, so no two threads write to the same body.
//
// A box that is pressed against something immovable is "pinned" on that side, and is itself
// immovable to whatever presses from the other. That is what holds a tall stack exactly still.
#pragma once

#include <orrery/plugins/collision/detail/key_sort.hpp>
#include <orrery/plugins/collision/detail/link.hpp>

namespace orrery::detail::collision {

/// Two things that met, and what passed between them.
struct Touch {
  Contact contact;
  std::uint32_t a;
  std::uint32_t b;  ///< none for an edge or tiles
  float restitution;
  Face face;
  bool resting;  ///< they touched at the start too
  bool held;     ///< one of them could not yield
};

/// What a body has met of the edges and tiles.
struct Brace {
  struct Side {
    Vec2 normal;  ///< from the body; zero if it has met nothing on this side
    Vec2 end;     ///< the body's, at that time
    ObstacleKind obstacle;
    bool resting;
  };

  std::uint32_t item;
  float time;  ///< at which its own way first meets any
  bool unclipped = true;
  std::array<Side, 4> sides{};  ///< by Face
};

class alignas(64) Solver {
 public:
  void begin(Scene& scene);
  /// Links the seekers in these slots of the index. It only reads the bodies.
  void find_links(std::uint32_t begin, std::uint32_t end);
  /// Call this on all solvers, one after another, before the next.
  void mark_straddlers();
  /// Sets aside what the marks reach.
  void set_straddlers_aside();
  void take_straddlers_of(const Solver& other);
  void solve();

  [[nodiscard]] std::span<const Touch> touches() const { return {touches_.data(), touch_count_}; }

 private:
  /// Over the links that share a body, alternately forwards and backwards.
  static constexpr int most_passes = 8;
  using Numbers = std::vector<std::uint32_t>;

  // In links.cpp.
  bool add_links(std::span<const BoxPair> pairs);
  bool spread_marks();

  // In pushes.cpp.
  void separate();
  void find_fresh_links(bool first_round);
  void activate(bool first_round);
  void settle();
  void sort_end_to_end(std::span<std::uint32_t> chain);
  void push_apart(Link& link);
  void link_to_new_immovables();
  void seek_immovables(std::uint32_t item);
  /// Moves the links that share a body with another, or with scenery, to the end of the list.
  std::span<std::uint32_t> entangled_among(Numbers& list);

  // In scenery.cpp.
  void find_braces();
  void watch_scenery(std::uint32_t item);
  void clip_all();
  void clip(Brace& brace);
  void clip_to_edges(Body& body, Brace& brace) const;
  void clip_to_tiles(Body& body, Brace& brace) const;

  // In impulses.cpp.
  void touch_scenery();
  void touch_links(std::span<const std::uint32_t> numbers);
  void exchange_momentum();
  bool apply_impulse(Touch& touch, bool rattling) const;

  Scene* scene_ = nullptr;
  Body* bodies_ = nullptr;
  std::uint32_t first_slot_ = 0;
  std::uint32_t end_slot_ = 0;
  std::uint32_t seeker_ = none;
  std::array<std::uint32_t, 2> kept_for_seeker_{};

  std::vector<Link> links_;
  std::vector<Link> straddling_links_;
  std::vector<Brace> braces_;
  Numbers straddling_braced_;  ///< items
  Numbers fresh_;              ///< links that have just been found to meet
  Numbers active_;
  std::size_t lone_count_ = 0;  ///< how many at the front of those share no body
  Numbers spare_;
  std::vector<Touch> touches_;
  std::size_t touch_count_ = 0;
  /// Something has been moved by the immovable, or far enough to be passing through a box.
  bool urgent_ = false;
  KeySort sort_;
};

}  // namespace orrery::detail::collision
