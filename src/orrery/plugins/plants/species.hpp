// A species: a table of how a plant grows, what it is made of and how it looks. For some that are
// ready, see plugins/flora. Lengths are in metres, and Y is up.
#pragma once

#include <map>
#include <string>

#include <orrery/contracts/substance.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/result.hpp>

namespace orrery {

/// The first three are woody: they have limbs, and can be pruned.
enum class PlantForm : std::uint8_t { tree, shrub, vine, flower, grass, moss };

struct PlantGrowth {
  // When it is fully grown.
  float height = 15;
  float spread = 4;    ///< from its middle to its side
  float girth = 0.3F;  ///< the radius of a stem at the ground

  float years = 40;      ///< in which it nearly comes to that
  float lifespan = 120;  ///< each lives a quarter more or less
  float shade = 0.2F;    ///< from 0 to 1: that in which it does best
  int stems = 1;         ///< for a flower or a grass, its stalks
  float splay = 0.04F;   ///< radians by which they may lean
};

/// How a woody plant branches.
struct Branching {
  // The crown.
  float bare = 0.3F;       ///< the share of the grown plant's height that is below it
  float widest = 0.4F;     ///< the share of the crown that is below its widest
  float dome = 1;          ///< above that, 0 is a cone and 1 is round
  float ragged = 0.3F;     ///< the share by which a limb may fall short of its outline
  float thickness = 0.6F;  ///< from front to back, beside its width

  float spacing = 0.7F;      ///< between limbs along a stem
  int whorl = 1;             ///< limbs at each of those places
  float low_rise = 0.3F;     ///< radians above level at which the lowest leave the stem
  float high_rise = 1;       ///< and the highest
  float bend = 0.05F;        ///< radians a metre by which they turn upwards
  float twig_bend = 0.1F;    ///< below 0, twigs hang
  float crook = 0.15F;       ///< radians by which a limb wanders at each step
  float stoutness = 0.7F;    ///< of limbs
  float side_limbs = 0.45F;  ///< their length, beside what is left of the limb that bears them
  int shoots = 3;            ///< that come below a cut
};

enum class BarkMarks : std::uint8_t { smooth, furrowed, banded, plated };

enum class LeafShape : std::uint8_t {
  broad,
  hanging,    ///< small ones on long strands
  feathered,  ///< for a grass, fronds
  tufts,      ///< needles in flat cushions
  sprays,     ///< needles that hang all along each limb
};

/// A stretch of the year, in shares of it from the first of March, or in the south of September.
struct YearSpan {
  /// From 0 outside it to 1, which it reaches `ease` within it.
  [[nodiscard]] constexpr float at(float share, float ease) const {
    return clamp(lesser(share - from, to - share) / ease, 0, 1);
  }

  float from = 0;
  float to = 0;
};

/// Flowers or fruit.
struct PlantBearing {
  YearSpan season;
  Color color = colors::white;
  Color heart = colors::clear;  ///< a second colour, if it is not clear
  float amount = 0.5F;          ///< from 0 to 1
  float size = 0.1F;            ///< across a flower, a fruit or a bunch
  float spike = 0;              ///< for a flower, the share of its stalk that is in bloom
};

struct PlantLook {
  Color bark = rgb(0x6a5440);
  Color upper_bark = rgb(0x6a5440);
  Color twigs = rgb(0x54423a);
  BarkMarks marks = BarkMarks::smooth;

  LeafShape leaves = LeafShape::broad;
  float clump = 0.9F;  ///< the radius of a bunch of them
  float leafy = 0;     ///< the share of a limb, from its tip, that has more bunches
  Color fresh = rgb(0x8cc040);
  Color summer = rgb(0x4c8c34);
  Color autumn = rgb(0xd8a030);
  YearSpan in_leaf{0.11F, 0.72F};
  bool evergreen = false;  ///< a grass that is not stands dry in winter

  PlantBearing flowers;
  PlantBearing fruit;
  Color fungi = rgb(0xd8b888);  ///< shelves on old and dead stems; clear for none
};

struct Species {
  /// Its message names the field.
  [[nodiscard]] Result<> check() const;
  [[nodiscard]] bool is_woody() const { return form <= PlantForm::vine; }

  PlantForm form = PlantForm::tree;
  PlantGrowth growth;
  Branching branching;
  Substance stems = substances::wood;
  Substance leaves = substances::foliage;
  float stiffness = 1;  ///< against the wind
  PlantLook look;
};

/// A resource: a stage's species. A level's section `herbarium` replaces it.
struct Herbarium {
  /// Fails with the nearest name.
  [[nodiscard]] Result<const Species*> find(const std::string& name) const;
  [[nodiscard]] Result<> check() const;

  std::map<std::string, Species> species;
};

}  // namespace orrery
