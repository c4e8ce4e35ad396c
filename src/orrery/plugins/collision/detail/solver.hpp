// Resolves one island at a time. First it shifts the boxes, which Motion has already moved, until
// none has passed into another. Then it exchanges momentum between those that met.
//
// A box that is pressed against something immovable is "pinned" on that side, and is itself
// immovable to whatever presses from the other. That is what holds a tall stack exactly still.
#pragma once

#include <orrery/plugins/collision/detail/islands.hpp>
#include <orrery/plugins/collision/detail/link.hpp>

namespace orrery::detail::collision {

struct Body {
  Vec2 end;  ///< where Motion left it
  Vec2 half;
  Vec2 travel;
  Vec2 slop;
  Vec2 shift;  ///< from `end`, by pushes
  Vec2 velocity;
  float inverse_mass;
  float restitution;
  Entity entity;
  std::uint32_t item;
  std::uint32_t first_fixed = Islands::none;  ///< of its links to immovable boxes
  std::uint32_t first_brace = Islands::none;
  float scenery_time = 2;   ///< when its way first meets an edge or a tile
  std::uint8_t pins = 0;    ///< a bit for each Face
  bool unclipped = false;   ///< its way has yet to be checked against the edges and tiles
  bool unsearched = false;  ///< pushed since it last looked for immovable boxes
  bool meets_tiles = false;
};

/// Two bodies that may meet. `a` is the lower entity.
struct Link {
  std::uint32_t a;
  std::uint32_t b;
  Approach approach;  ///< before any push
  Encounter encounter;
  std::uint32_t next_fixed = Islands::none;
  bool active = false;
  bool pressed = false;
};

/// Two things that met, and what passed between them. Against an edge or tiles, `b` is none.
struct Touch {
  std::uint32_t a;
  std::uint32_t b;
  Contact contact;
  bool resting;  ///< they touched at the start too
  float restitution = 0;
};

/// A body against an edge or a tile.
struct Brace {
  Obstacle obstacle;
  Vec2 normal;  ///< from the body
  Vec2 shift;   ///< the body's, at that time
  bool resting;
  std::uint32_t next;
};

class alignas(64) Solver {
 public:
  /// `body_of` has a place for each item, and is shared by all solvers.
  void begin(Scene& scene, std::span<std::uint32_t> body_of);
  void solve_island(const Islands& islands, std::uint32_t head);
  /// A movable box that is near no other, against the edges and tiles.
  void solve_alone(std::uint32_t item);

  [[nodiscard]] std::span<const Contact> contacts() const { return contacts_; }
  /// The farthest that a box has been pushed.
  [[nodiscard]] Vec2 longest_shift() const { return longest_shift_; }

 private:
  std::uint32_t add_body(std::uint32_t item);
  std::uint32_t movable_body(std::uint32_t item);
  void add_link(std::uint32_t a, std::uint32_t b);
  void solve();
  void write_back();

  // In pushes.cpp.
  void separate();
  bool activate_links(bool first_round);
  void settle();
  bool push_apart(Link& link);
  bool link_to_new_immovables();
  [[nodiscard]] Approach approach_now(const Link& link) const;

  // In scenery.cpp.
  void foresee_scenery(Body& body) const;
  bool clip(Body& body);
  void clip_to_edges(Body& body);
  void clip_to_tiles(Body& body);
  void add_brace(Body& body, Obstacle obstacle, Vec2 normal, bool resting);

  // In impulses.cpp.
  void list_touches();
  void exchange_momentum();
  bool apply_impulse(Touch& touch);

  Scene* scene_ = nullptr;
  std::span<std::uint32_t> body_of_;
  std::vector<Body> bodies_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> active_;  ///< links
  std::vector<Brace> braces_;
  std::vector<Touch> touches_;
  std::vector<Contact> contacts_;
  Vec2 longest_shift_;
};

/// Over an island's contacts, alternately forwards and backwards.
inline constexpr int most_passes = 8;

}  // namespace orrery::detail::collision
