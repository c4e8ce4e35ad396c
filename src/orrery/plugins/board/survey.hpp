// A Survey: what the cells, the things on them and the decks add up to, with all effects applied.
// It is a system parameter, and the Board's Ground. Sight, shots and paths all read it.
#pragma once

#include <orrery/contracts/ground.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/plugins/board/cell_map.hpp>
#include <orrery/plugins/board/unit.hpp>
#include <orrery/rules/effects.hpp>

namespace orrery {

/// Numbers are brought within their limits. As it stands, it is a cell that has been despawned.
struct SurveyedCell {
  static constexpr float open_sky = 1e9F;

  float cost = 1;
  float cover = 0;
  float height = 0;           ///< of the wall or the cover, above the land
  float land = 0;             ///< its height
  float headroom = open_sky;  ///< under the lowest deck
  std::uint8_t media = 1 << static_cast<int>(Medium::air);  ///< a bit for each that may enter
  bool solid = false;
  bool floor = false;

  [[nodiscard]] constexpr bool admits(Medium medium) const {
    return (media >> static_cast<int>(medium) & 1) != 0;
  }
  [[nodiscard]] constexpr bool admits(const Mobility& unit) const {
    return admits(unit.medium) && (unit.flies() || !(unit.height > headroom));
  }
  friend constexpr bool operator==(const SurveyedCell&, const SurveyedCell&) = default;
};

struct SurveyedDeck {
  Entity entity;
  Deck deck;
  Vec3 start;  ///< on the land
  Vec3 end;
  Vec2 along;  ///< of length 1
  float length = 0;
  float ramp = 0;  ///< metres at each end in which one may step on and off

  /// How far along it a point is, and how far to its left.
  [[nodiscard]] Vec2 measure(Vec2 point) const {
    return {dot(point - start.xy(), along), cross(along, point - start.xy())};
  }
  [[nodiscard]] bool holds(Vec2 point) const;
  /// Of its surface, that far along it.
  [[nodiscard]] float height_at(float metres) const;
  [[nodiscard]] bool carries(const Mobility& unit) const {
    return unit.walks() && unit.width <= deck.width;
  }
};

/// Which units can touch: those in the air only each other, and those on a deck none beneath it.
struct Storey {
  Entity deck;
  float z = 0;
  bool flies = false;

  [[nodiscard]] constexpr bool is_shared_with(const Storey& other) const {
    return flies == other.flies && (deck == other.deck || magnitude(z - other.z) < 0.8F);
  }
};

/// The memory behind a Survey. Only code outside a system needs one of its own.
class SurveyMemory {
 private:
  friend class Survey;
  struct Overlay {
    int number;
    Fixture fixture;
    float headroom;
    Entity thing;
  };
  /// A cell as the World had it, without things and decks. As it stands, it is a despawned one.
  struct Reading {
    CellTraits traits{.land = false, .floor = false};
    float land = 0;

    friend bool operator==(const Reading&, const Reading&) = default;
  };
  void restart(const Grid& wanted);
  void overlay_decks();
  void settle();
  void gather_media(Int2 first, Int2 last);
  void store(int number, const SurveyedCell& cell);

  Grid grid_;
  Space space_;
  bool wraps_ = false;
  std::array<Revision, 4> revisions_{};
  bool loaded_ = false;
  bool whole_ = true;
  SurveyedCell outside_;
  std::vector<Reading> readings_;

  std::vector<SurveyedCell> cells_;
  std::vector<std::uint8_t> open_media_;    ///< of each cell, and none under a deck
  std::vector<std::uint8_t> media_around_;  ///< that the cell and all its neighbours admit
  std::vector<int> changed_;
  std::vector<Overlay> overlays_;
  std::vector<SurveyedDeck> decks_;
  std::vector<std::uint64_t> block_stamps_;
  std::uint64_t cell_stamp_ = 0;
  std::uint64_t deck_stamp_ = 0;
  std::uint64_t wall_stamp_ = 0;
  int raised_ = 0;    ///< cells whose land is not at 0
  int obscured_ = 0;  ///< walls and cover
};

/// As things were when the system began. A parallel loop may use it.
class Survey final : public Ground {
  template <class Term>
  using Cells = Query<const GridCell, const Position, const CellTraits, Term>;
  using Fixtures = Query<const Position, const Fixture>;
  using Decks = Query<const Deck>;

 public:
  static constexpr int block_side = 8;  ///< cells

  /// Outside a system. Keep the memory from call to call, and only changes cost time.
  Survey(const World& world, SurveyMemory& memory, const MobilityRule* rule = nullptr);

  [[nodiscard]] const Grid& grid() const { return memory_->grid_; }
  /// Off the board there is nothing that may be entered, unless the Space wraps.
  [[nodiscard]] const SurveyedCell& at(Int2 cell) const {
    return grid().holds(cell) ? memory_->cells_[grid().number_of(cell)] : memory_->outside_;
  }
  /// In order of entity.
  [[nodiscard]] std::span<const SurveyedDeck> decks() const { return memory_->decks_; }
  [[nodiscard]] const SurveyedDeck* deck(Entity entity) const;

  // Hashes of what is there, the same in every process.
  [[nodiscard]] std::uint64_t stamp() const { return memory_->cell_stamp_ + memory_->deck_stamp_; }
  [[nodiscard]] std::uint64_t stamp_of_walls() const { return memory_->wall_stamp_; }
  /// For each square of `block_side` cells, row by row.
  [[nodiscard]] std::span<const std::uint64_t> block_stamps() const {
    return memory_->block_stamps_;
  }

  // The land slopes evenly between the centres of cells. Walls and cover have level tops.
  [[nodiscard]] bool is_bare() const override;
  [[nodiscard]] float height(Vec2 point) const override;
  [[nodiscard]] std::optional<GroundHit> ray(Vec3 from, Vec3 to, Overlooked things) const override;
  [[nodiscard]] Sightline look(Vec3 from, Vec3 to, Overlooked things) const override;

  // Units.

  /// For the engine.
  [[nodiscard]] bool has_rule_for(const Mobility& unit) const {
    return rule_ != nullptr && rule_->slowness && !unit.flies();
  }
  /// What the game's rule says of a step. It is `forbidden` if the way back is.
  [[nodiscard]] float slowness(const Mobility& unit, float rise, float run) const;
  /// For the engine. Of the ground under a unit that moves that way, the cell's cost included.
  [[nodiscard]] float slowness_for(const Stance& stance, Vec2 way, const Mobility& unit) const;
  /// For the engine. How many squares wide a gap must be for the unit, or how many rings of
  /// hexagons less one.
  [[nodiscard]] int span_of(const Mobility& unit) const;
  /// For the engine. How near to what it may not enter the unit's centre comes.
  [[nodiscard]] float margin_of(const Mobility& unit) const;
  [[nodiscard]] float height_of(const Stance& stance, const Mobility& unit) const;
  /// Takes the stance as far towards a place as it may go, sliding along what is in the way.
  void move(Stance& stance, Vec2 to, const Mobility& unit) const;
  /// For the engine. The same for a unit whose own motion was about `travel`. One that has come
  /// much further has been put there, and is only taken out of walls.
  void follow(Stance& stance, Vec2 to, Vec2 travel, const Mobility& unit) const;

  class Source {
   public:
    explicit Source(Access& access);
    [[nodiscard]] Survey make(const SystemRun& run) const;

   private:
    Resource<const CellMap>::Source map_;
    Cells<Without<Effects>>::Source plain_;
    Cells<With<Effects>>::Source affected_;
    Fixtures::Source fixtures_;
    Decks::Source decks_;
    Cache<SurveyMemory>::Source memory_;
    Provided<MobilityRule>::Source rule_;
  };

 private:
  Survey(const CellMap& map, const Cells<Without<Effects>>& plain,
         const Cells<With<Effects>>& affected, const Fixtures& fixtures, const Decks& decks,
         SurveyMemory& memory, const MobilityRule* rule);

  /// What stands in a cell. The thing is the tallest solid one, if that is no lower than the wall.
  struct Obstacle {
    SurveyedCell cell;
    Entity thing;
  };
  [[nodiscard]] Obstacle obstacle_at(Int2 cell, Overlooked things) const;
  // These four cross no seam.
  [[nodiscard]] float land_at(Vec2 point) const;
  [[nodiscard]] std::optional<GroundHit> ray_on_land(Vec3 from, Vec3 to) const;
  [[nodiscard]] std::optional<GroundHit> ray_within(Vec3 from, Vec3 to, Overlooked things) const;
  [[nodiscard]] Sightline look_within(Vec3 from, Vec3 to, Overlooked things, float clarity) const;

  [[nodiscard]] bool is_in_the_open(Vec2 place, const Mobility& unit) const;
  void put(Stance& stance, Vec2 place, const Mobility& unit) const;
  void step(Stance& stance, Vec2 to, const Mobility& unit) const;
  bool step_on_deck(Stance& stance, Vec2 to, const Mobility& unit) const;
  [[nodiscard]] Vec2 pushed_out(Vec2 place, const Mobility& unit, bool of_walls_only) const;

  const SurveyMemory* memory_;
  const MobilityRule* rule_;
};

}  // namespace orrery
