// Flowers, grasses and mosses, which have no limbs.
#include <orrery/plugins/plants/detail/paint_leaves.hpp>

namespace orrery::detail {
namespace {

class HerbPainter {
 public:
  HerbPainter(const Specimen& plant, const PlantSeason& season, const Pen& pen)
      : growth_(plant.species->growth),
        look_(plant.species->look),
        season_(season),
        pen_(pen.facing({0, 0.35F, 1})),
        pixel_(1 / pen.projection().pixels_per_metre()),
        green_(mix(season.leaf_color, look_.autumn, season.turned)),
        random_(hash_random(plant.seed, 12)) {}

  void paint_moss() {
    const Pen pen = pen_.facing({0, 1, 0});
    const int count = static_cast<int>(growth_.spread * growth_.spread / (pixel_ * pixel_) * 2) + 2;
    for (int i = 0; i < count; ++i) {
      const Vec2 off = random_.in_disc(1);
      const float rise = (1 - dot(off, off)) * random_.unit();
      pen.line({off.x * growth_.spread, pixel_, off.y * growth_.spread},
               {off.x * growth_.spread, pixel_ + rise * growth_.height, off.y * growth_.spread},
               toned(green_, rise > 0.55F  ? 1
                             : rise > 0.2F ? 0
                                           : -1));
    }
  }

  void paint_stalks(bool is_grass) {
    // A grass stands dry through the winter, and a flower dies down.
    const float size = is_grass ? mix(0.55F, 1, season_.leaves) : season_.leaves;
    for (int stalk = 0; stalk < growth_.stems && size > 0; ++stalk) {
      const float side = mix(
          -1, 1, (static_cast<float>(stalk) + random_.unit()) / static_cast<float>(growth_.stems));
      const float height =
          growth_.height * size * random_.between(0.6F, 1) * (1 - 0.3F * side * side);
      const Vec3 foot{side * growth_.spread * 0.5F, 0, random_.between(-0.05F, 0.05F)};
      const float out = side * height * tan(growth_.splay);
      const Vec3 knee = foot + Vec3{out * 0.3F, height * 0.6F, 0};
      const Vec3 tip = foot + Vec3{out, height, 0};
      const float tone = random_.chance(0.5F) ? 0 : -0.45F;
      pen_.line(foot, knee, toned(green_, tone - 0.3F));
      pen_.line(knee, tip, toned(green_, tone + 0.35F));
      if (look_.leaves == LeafShape::feathered) paint_frond(knee, tip, tone);
      if (!is_grass)
        pen_.line(foot, foot + Vec3{sign(side) * 2 * pixel_, height * 0.3F, 0}, green_);
      const float roll = random_.unit();
      if (roll < season_.flowers * look_.flowers.amount) paint_head(foot, knee, tip, look_.flowers);
      if (roll < season_.fruit * look_.fruit.amount) paint_head(foot, knee, tip, look_.fruit);
    }
  }

 private:
  void paint_frond(Vec3 knee, Vec3 tip, float tone) const {
    const Vec3 end = tip + Vec3{(tip.x - knee.x) * 0.7F, -magnitude(tip.x - knee.x) * 0.3F, 0};
    pen_.line(tip, end, toned(green_, tone + 1.2F));
    for (const Vec3 at : {knee, mix(knee, tip, 0.6F), mix(tip, end, 0.3F)})
      pen_.line(at, at + Vec3{sign(tip.x) * pixel_, -pixel_, 0.02F}, toned(green_, tone));
  }

  void paint_head(Vec3 foot, Vec3 knee, Vec3 tip, const PlantBearing& borne) const {
    const int rows = static_cast<int>(borne.spike * (tip.y - foot.y) / pixel_);
    for (int row = 0; row <= rows; ++row) {
      const Vec3 at = pen_.locate(
          mix(tip, knee, static_cast<float>(row) * pixel_ / greater(tip.y - knee.y, pixel_)));
      const Int2 pixel = pixel_holding(at.xy());
      if (rows == 0) return paint_bearing(pen_, pixel, at.z - 0.05F, borne);
      pen_.put(pixel, at.z - 0.05F, toned(borne.color, row % 2 == 0 ? 0.5F : -0.4F));
      if (row > 1 && borne.size > pixel_)
        pen_.put(pixel + Int2{row % 2 * 2 - 1, 0}, at.z - 0.05F, borne.color);
    }
  }

  const PlantGrowth& growth_;
  const PlantLook& look_;
  const PlantSeason& season_;
  Pen pen_;
  float pixel_;  ///< in metres
  Color green_;
  Random random_;
};

}  // namespace

Portrait herb_portrait(const Specimen& plant, float share_of_year, const Projection& projection) {
  const Species& species = *plant.species;
  const bool is_moss = species.form == PlantForm::moss;
  Portrait portrait{.parts = {{is_moss ? PlantPart::Kind::still : PlantPart::Kind::stem, 0, 1}},
                    .height = species.growth.height,
                    .season = season_of(plant, share_of_year)};
  const float margin =
      species.look.flowers.size + species.look.fruit.size + 3 / projection.pixels_per_metre();
  const float side = species.growth.spread +
                     portrait.height * lesser(tan(species.growth.splay), 3) * 1.7F + margin;
  const Bounds room{{-side, -margin, -species.growth.spread},
                    {side, portrait.height + margin, species.growth.spread}};
  portrait.painting = {
      projection, room, [&](Easel& easel) {
        HerbPainter painter(plant, portrait.season, easel.part(Easel::no_part, {}, true));
        is_moss ? painter.paint_moss() : painter.paint_stalks(species.form == PlantForm::grass);
      }};
  return portrait;
}

}  // namespace orrery::detail
