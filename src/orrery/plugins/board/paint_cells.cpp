#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/board/paint.hpp>

namespace orrery {
namespace {

Color lit(Color color, float light) {
  return light < 1 ? mix(color, Color{14, 22, 48, color.a}, 1 - light)
                   : mix(color, Color{255, 246, 208, color.a}, light - 1);
}

class CellPainter {
 public:
  CellPainter(Painting& painting, const BoardStyle& look, const CellMap& map)
      : painting_(&painting),
        frame_(&painting.frame),
        look_(&look),
        map_(&map),
        grid_(map.grid),
        survey_(survey_of(painting)),
        pixels_(grid_.side / frame_->pixel_size()) {
    for (const auto& [name, kind] : map.kinds) {
      const auto images = look.images.find(name);
      const auto function = look.functions.find(name);
      kinds_.push_back({Name(name), kind.color,
                        images != look.images.end() ? &images->second : nullptr,
                        function != look.functions.end() ? &function->second : nullptr});
    }
    if (const auto found = look.functions.find(""); found != look.functions.end())
      for_all_ = &found->second;
  }

  void paint(Vec2 shift) {
    shift_ = shift;
    const Rect sight = frame_->visible().moved(-shift).grown({grid_.side, grid_.side});
    const Int2 low = grid_.clamped(grid_.cell_at(sight.min));
    const Int2 high = grid_.clamped(grid_.cell_at(sight.max));
    // From afar, one cell stands for a square of them.
    const int stride = static_cast<int>(clamp_number(3 / pixels_, 1, 1024));
    for (int y = high.y / stride * stride; y >= low.y / stride * stride; y -= stride) {
      for (int x = low.x / stride * stride; x <= high.x; x += stride) paint_cell({x, y}, stride);
    }
  }

 private:
  struct Kind {
    Name name;
    Color color = colors::magenta;
    const std::vector<Name>* images = nullptr;
    const BoardStyle::Function* function = nullptr;
  };

  void paint_cell(Int2 index, int stride) {
    const Entity entity = map_->cell(index);
    const auto* cell = painting_->current.get<GridCell>(entity);
    if (cell == nullptr) return;
    const auto found = std::ranges::find(kinds_, cell->kind, &Kind::name);
    const Kind kind = found != kinds_.end() ? *found : Kind{};
    const Vec2 center = grid_.center_of(index);
    Random random = hash_random(index.x, index.y);
    const Vec2 sun = Vec2{-0.5F, 0.5F} * grid_.side;
    const float slope = (survey_.height(center - sun) - survey_.height(center + sun)) / grid_.side;
    PaintedCell painted{
        entity,
        index,
        cell->kind,
        {.position = center + shift_, .size = grid_.cell_size(), .z = board_depth::cells},
        1 + look_->shading * slope / (1 + magnitude(slope))};
    Sprite& sprite = painted.sprite;
    if (kind.images != nullptr && !kind.images->empty()) {
      sprite.image = (*kind.images)[random.below(kind.images->size())];
      sprite.tint = lit(colors::white, lesser(painted.light - look_->shading / 4, 1));
      painted.ornaments = false;
    } else {
      sprite.tint = lit(kind.color, painted.light + random.between(-0.025F, 0.025F));
    }
    if (for_all_ != nullptr) (*for_all_)(*painting_, painted);
    if (kind.function != nullptr) (*kind.function)(*painting_, painted);
    if (stride > 1) {
      sprite.position += sprite.size * (static_cast<float>(stride - 1) / 2);
      sprite.size *= static_cast<float>(stride);
    }
    if (!painted.hidden) fill(sprite, stride);
    if (const auto* effects =
            look_->tints.empty() ? nullptr : painting_->current.get<Effects>(entity)) {
      for (const BoardStyle::Tint& tint : look_->tints) {
        if (effects->has(tint.effect.name))
          fill({.position = sprite.position,
                .size = sprite.size,
                .tint = tint.color,
                .z = board_depth::cells + 1},
               stride);
      }
    }
    if (pixels_ < 9) return;
    for (std::size_t edge = 0; edge < grid_.corners().size() / 2 && look_->lines.a > 0; ++edge)
      along_edge(sprite.position, edge, 1 / pixels_, look_->lines, 2);
    if (painted.ornaments) ornament(index, sprite.position, sprite.tint, random);
  }

  void shape(Vec2 center, float scale, Color color, float z) const {
    std::array<Vec2, 6> room;
    const std::span<const Vec2> corners = grid_.corners();
    for (std::size_t i = 0; i < corners.size(); ++i)
      room[i] = center + corners[i] * (grid_.side * scale);
    frame_->polygon(std::span(room).first(corners.size()), color, z);
  }

  void fill(const Sprite& sprite, int stride) const {
    if (sprite.image || (grid_.is_hex() && stride > 1)) return frame_->sprite(sprite);
    // Opaque cells overlap a little, so that rounding opens no seam.
    shape(sprite.position,
          static_cast<float>(stride) + (sprite.tint.a == 255 ? 0.25F / pixels_ : 0), sprite.tint,
          sprite.z);
  }

  /// A strip inside an edge, whose `width` is in sides.
  void along_edge(Vec2 center, std::size_t edge, float width, Color color, float above) const {
    const std::span<const Vec2> corners = grid_.corners();
    const Vec2 from = center + corners[edge] * grid_.side;
    const Vec2 to = center + corners[(edge + 1) % corners.size()] * grid_.side;
    const Vec2 in = grid_.normals()[edge] * (-width * grid_.side);
    frame_->polygon(std::array{from, to, to + in, from + in}, color, board_depth::cells + above);
  }

  void ornament(Int2 index, Vec2 center, Color color, Random random) const {
    const SurveyedCell& cell = survey_.at(index);
    const auto* own = painting_->current.get<CellTraits>(map_->cell(index));
    if (own == nullptr) return;
    const float side = grid_.side;
    const auto each_border = [&](auto differs, auto draw) {
      for (std::size_t edge = 0; edge < grid_.normals().size(); ++edge) {
        const Int2 next = grid_.neighbour(index, static_cast<int>(edge));
        if (grid_.holds(next) && differs(survey_.at(next)))
          draw(edge, dot(grid_.normals()[edge], Vec2{-0.6F, 0.8F}));
      }
    };
    if (own->solid) {
      shape(center + Vec2{0.16F, -0.2F} * side, 1, rgba(0x0a102838), board_depth::cells + 3);
      shape(center, 1, color, board_depth::cells + 4);
      shape(center, 0.62F, lit(color, 1 + random.between(-0.06F, 0.1F)), board_depth::cells + 4);
      each_border([](const SurveyedCell& next) { return !next.solid; },
                  [&](std::size_t edge, float facing) {
                    along_edge(center, edge, 0.14F, lit(color, 0.9F + 0.42F * facing), 5);
                  });
    } else if (own->cover > 0) {
      for (const Vec2 spot : {Vec2{-0.2F, 0.2F}, Vec2{0.2F, -0.16F}}) {
        const Vec2 at = center + (spot + random.in_disc(0.13F)) * side;
        const float radius = random.between(0.26F, 0.38F) * side;
        frame_->disc(at + Vec2{0.1F, -0.12F} * side, radius, rgba(0x0a201848),
                     board_depth::ornaments);
        const float z = board_depth::ornaments + 1;
        const Color leaves = lit(color, random.between(0.8F, 1));
        frame_->disc(at, radius, leaves, z);
        frame_->disc(at + Vec2{-0.22F, 0.25F} * radius, radius * 0.6F, lit(leaves, 1.17F), z);
      }
    } else if (own->water) {
      const float wave =
          orrery::sin(static_cast<float>(painting_->seconds()) * 1.3F + random.between(0, tau));
      const Vec2 at = center + (random.in_disc(0.22F) + Vec2{wave * 0.08F, 0}) * side;
      frame_->line(at - Vec2{0.13F * side, 0}, at + Vec2{0.13F * side, 0}, 0.05F * side,
                   colors::white.faded(0.14F + 0.13F * wave), board_depth::cells + 2);
      each_border([](const SurveyedCell& next) { return !next.admits(Medium::water); },
                  [&](std::size_t edge, float /*facing*/) {
                    along_edge(center, edge, 0.1F, rgba(0xeaf8ff70), 2);
                  });
      for (int stone = 0; stone < (own->land ? 3 : 0); ++stone) {
        const Vec2 place = center + random.in_disc(0.36F) * side;
        frame_->disc(place, random.between(0.06F, 0.11F) * side, rgb(0xb9b8a6),
                     board_depth::cells + 2);
      }
    } else if (own->cost >= 3) {
      const Vec2 puddle = center + random.in_disc(0.2F) * side;
      frame_->line(puddle - Vec2{0.12F * side, 0}, puddle + Vec2{0.12F * side, 0}, 0.26F * side,
                   mix(color, rgb(0x4f86a0), 0.6F), board_depth::cells + 2);
      const Vec2 root = center + random.in_disc(0.3F) * side;
      for (const float lean : {-0.11F, 0.0F, 0.1F})
        frame_->line(root, root + Vec2{lean, 0.28F} * side, 0.04F * side, lit(color, 1.4F),
                     board_depth::cells + 3);
    } else if (cell.floor && random.chance(0.3F)) {
      const Vec2 at = center + random.in_disc(0.3F) * side;
      for (const float lean : {-0.06F, 0.05F})
        frame_->line(at, at + Vec2{lean, 0.1F} * side, 0.035F * side, lit(color, 0.87F),
                     board_depth::cells + 2);
    }
  }

  Painting* painting_;
  Frame* frame_;
  const BoardStyle* look_;
  const CellMap* map_;
  Grid grid_;
  Survey survey_;
  float pixels_;  ///< of a side
  Vec2 shift_;
  std::vector<Kind> kinds_;
  const BoardStyle::Function* for_all_ = nullptr;
};

}  // namespace

Survey survey_of(const Painting& painting) {
  return {painting.current, painting.shared<SurveyMemory>()};
}

void paint_board_as(Painting& painting, const BoardStyle& look) {
  const auto* map = painting.current.resource<CellMap>();
  if (map == nullptr || map->cells.empty()) return;
  CellPainter painter(painting, look, *map);
  painting.space.each_copy(map->grid.bounds(), painting.frame.visible(),
                           [&](Vec2 shift) { painter.paint(shift); });
}

void paint_board(Painting& painting) { paint_board_as(painting, {}); }

}  // namespace orrery
