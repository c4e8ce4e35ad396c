// Bodies as plain arrays, and one step of them. It knows no World, so that a fall can be worked out
// ahead of time. All that passes from one step to the next is the Movers and the BodyMemory.
#pragma once

#include <orrery/contracts/ground.hpp>
#include <orrery/plugins/bodies/bodies.hpp>
#include <orrery/plugins/bodies/detail/blocks.hpp>
#include <orrery/plugins/bodies/detail/placed.hpp>
#include <orrery/plugins/space/detail/box_index.hpp>
#include <orrery/plugins/tiles/solid_tiles.hpp>

namespace orrery::detail::bodies {

/// What is kept of a contact between two pieces.
struct Grip {
  Entity a;
  Entity b;  ///< null for the scenery
  std::uint32_t piece_a = 0;
  std::uint32_t piece_b = 0;  ///< or a feature of the scenery
  std::array<std::uint16_t, 2> ids{};
  std::array<float, 2> push{};  ///< impulses in a substep
  std::array<float, 2> rub{};
  Vec2 normal;
  bool touching = false;
  bool told = false;  ///< of, since neither is quiet
};

struct JointLoad {
  Entity joint;
  Entity a;
  Entity b;
  Vec2 point;
  float low = 0;  ///< against its least length or angle
  float high = 0;
  float motor = 0;
};

/// A resource: the last tick's impulses, from which the next starts.
struct BodyMemory {
  std::vector<Grip> grips;  ///< in order of `a`, `b`, and then their pieces
  std::vector<JointLoad> joints;
};

/// What follows from a RigidBody.
struct Figure {
  Entity entity;
  bool may_sleep = false;
  bool quiet = false;
  bool is_box = false;  ///< a Box, which something else moves
  float lightness = 0;  ///< the inverse of its mass; 0 if it is fixed
  float turning = 0;
  float grip = 0;  ///< the square root of its friction
  float restitution = 0;
  float half_depth = 0;
  Layers layers;
  Layers hits;
  std::uint32_t first_piece = 0;
  std::uint32_t pieces = 0;
  float swing = 0;  ///< metres that its outline moves for each radian
  float core = 0;   ///< half its least width
  Vec2 balance;
  float area = 0;
  float volume = 0;
  float rolling = 0;
  float pull_scale = 1;
  float drag = 1;
  std::uint32_t stamp = 0;
};

struct Mover {
  Vec2 center;  ///< of mass
  Vec2 turn{1, 0};
  Vec2 velocity;
  float spin = 0;
  float z = 0;
  float z_speed = 0;
  Repose repose;
  // Set for each step.
  Twist acceleration;
  Vec2 first_turn;
  float immersed = 0;
  bool restless = false;
  // Left by it.
  Twist before;  ///< its velocity
  Twist way;
};

struct Link {
  struct Point {
    Vec2 arm_a;
    Vec2 arm_b;
    float gap;
    float push;
    float rub;
    float pushed;  ///< in the whole tick
    std::uint16_t id;
  };

  std::uint32_t a;
  std::uint32_t b;
  std::uint32_t piece_a;
  std::uint32_t piece_b;
  Vec2 normal;
  float friction;
  std::uint32_t place;  ///< its block and lane
  std::uint8_t count;
  std::uint8_t group;
  bool touching;
  std::array<Point, 2> points;
};

/// For a loop over a list that has left the cache. What lies past its end does no harm.
template <class Item>
void prefetch_beyond(const Item& item) {
  for (std::size_t at = 0; at < sizeof(Item); at += 64)
    __builtin_prefetch(
        reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(&item) + 2048 + at));
}

/// A Joint between two of the bodies.
struct Tie {
  Entity entity;
  Joint joint;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  JointLoad load;
  // Of this step.
  float borne = 0;  ///< the impulses of all its substeps
  Vec2 applied;     ///< to `a` in this substep, and the opposite to `b`
  float applied_a = 0;
  float applied_b = 0;
};

struct RunNews {
  std::size_t old_end = 0;  ///< of its part of the last tick's Grips
  bool changed = false;     ///< a contact that is told of has begun or ended
};

struct Scenery {
  const Ground* ground = nullptr;
  const SolidTiles* tiles = nullptr;
  Space space;
  Vec2 pull;          ///< only so that a change of it wakes sleepers
  float top = 1e30F;  ///< none of it is higher
};

class Heap {
 public:
  static constexpr std::uint32_t scenery_slot = 0;
  /// A piece's number is among the scenery's features with these bits.
  static constexpr std::uint32_t edge_feature = 1U << 30;
  static constexpr std::uint32_t tile_feature = 2U << 30;

  Heap() { clear(); }
  /// Leaves only the scenery.
  void clear();
  /// In order of entity. The body must pass its check. Gives its slot.
  std::uint32_t add(Entity entity, const RigidBody& body);

  /// Puts the pieces where the Movers are. Call it before `step`, and before `piece` or `box`.
  void place();
  void step(const BodySettings& settings, const Scenery& scenery, float dt, const BodyMemory& old);
  void remember(BodyMemory& memory) const;

  [[nodiscard]] Placed piece(std::uint32_t number) const {
    const Piece& one = pieces_[number];
    return {&placed_[one.first], one.count, one.radius};
  }
  [[nodiscard]] const Rect& box(std::uint32_t slot) const { return boxes_[slot]; }
  /// In the order of Grips.
  [[nodiscard]] std::span<const std::vector<Link>> links() const { return links_; }
  /// As they were before the step.
  [[nodiscard]] float closing_speed(const Link& link, const Link::Point& point) const;

  std::vector<Figure> figures;
  std::vector<Mover> movers;
  std::vector<Tie> ties;      ///< in order of entity
  std::vector<RunNews> news;  ///< for each run of `links`

 private:
  static constexpr std::uint32_t run_length = 256;  ///< bodies whose links one thread finds
  static constexpr std::size_t few = 320;
  static constexpr std::uint8_t colours = 20;
  static constexpr std::uint8_t idle = 0xff;

  struct Piece {
    std::uint32_t first;
    std::uint32_t count;
    float radius;
  };
  /// What the search for contacts reads of a body.
  struct Sweep {
    Rect box;
    Vec2 travel;
    float slack;
    float z;
  };
  struct Group {
    std::uint32_t links = 0;
    std::uint32_t first_block = 0;
    std::uint32_t blocks = 0;
  };
  class Linker;

  // pairs.cpp
  void sweep();
  void find_pairs();
  void find_pairs_of_few();
  [[nodiscard]] bool may_meet(std::uint32_t a, std::uint32_t b) const;
  void stop_the_struck();
  // links.cpp
  void find_links(const Scenery& scenery, std::span<const Grip> old);
  // sleep.cpp
  void settle(const Scenery& scenery);
  // solve.cpp
  void number_bodies();
  void colour_links();
  void fill_blocks();
  void run_groups(Pass pass, const PassInput& input);
  void run_substeps();
  void read_blocks();
  void bounce();
  void part(Link& link, std::array<float, 2> speeds);
  void resist(const Link& link);
  void move();
  // joints.cpp
  void recall_joints(std::span<const JointLoad> old);
  void run_joints(Pass pass);

  BodySettings settings_;
  float dt_ = 0;
  bool threaded_ = false;

  std::vector<Piece> pieces_;
  std::vector<Corner> own_;  ///< about the centre of mass
  std::vector<Corner> placed_;
  std::vector<Rect> boxes_;
  std::vector<Sweep> sweeps_;

  // The pairs whose roomy boxes overlap. They are kept until a body leaves its box.
  std::vector<Extent> roomy_;
  BoxIndex index_;
  std::vector<BoxPair> found_;
  std::vector<std::uint32_t> pair_starts_;
  std::vector<std::uint32_t> partners_;
  std::vector<std::uint32_t> walls_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> tied_;  ///< that do not meet; sorted

  std::vector<std::vector<Link>> links_;
  std::vector<std::uint32_t> islands_;
  std::vector<std::uint32_t> stamps_;

  // The solver's bodies: those that move, and then those that do not.
  std::uint32_t moving_ = 0;
  bool any_lively_ = false;  ///< one bounces, resists rolling or moves along Z
  std::vector<std::uint32_t> number_of_;
  std::vector<Twist> speeds_;
  std::vector<Twist> earlier_speeds_;
  std::vector<Twist> ways_;
  std::vector<Vec2> lightness_;  ///< and turning
  std::vector<std::uint32_t> colours_used_;
  /// By colour and number of points. The last two are the overflow, with a block for each link.
  std::array<Group, 2 * colours + 2> groups_;
  std::vector<Block> blocks_;
};

}  // namespace orrery::detail::bodies
