#include <orrery/plugins/relief/paint.hpp>

#include <orrery/core/hash.hpp>
#include <orrery/core/random.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/cameras/picking.hpp>
#include <orrery/plugins/relief/detail/paint_standing.hpp>

namespace orrery {
namespace {

/// Makes the relief again whenever the board has changed.
class ReliefKeeper {
 public:
  explicit ReliefKeeper(ReliefStyle look) : look_(std::move(look)) {}

  void update(const Painting& painting) {
    const auto* map = painting.current.resource<CellMap>();
    if (map == nullptr || map->grid.size() == 0) return land_.reset();
    const Survey survey = survey_of(painting);
    const auto cells = painting.current.query<const GridCell>();
    // A revision also changes when nothing has, as in a rewind.
    if (std::exchange(revision_, cells.revision()) != cells.revision() || !land_) {
      kinds_stamp_ = 0;
      cells.each([&](const GridCell& cell) {
        kinds_stamp_ += hash_random(cell.kind.id(), map->grid.number_of(cell.index)).state;
      });
    }
    const std::uint64_t looks = stamp_of_looks(*map, painting.atlas);
    if (std::exchange(looks_stamp_, looks) != looks || map->grid != grid_ || !palette_) {
      palette_.emplace(*map, look_, painting.atlas, detail::relief_spacing(map->grid));
      grid_ = map->grid;
      land_.reset();
    }
    if (std::exchange(stamp_, survey.stamp() + kinds_stamp_) != survey.stamp() + kinds_stamp_ ||
        !land_)
      land_.emplace(painting.current, survey, *palette_, look_);
    painting.shared<ShownRelief>().relief = land_->relief;
  }

  void paint(const Painting& painting) const {
    if (!land_) return;
    painting.frame.set_relief({land_->relief, look_.style, painting.seconds(), look_.coarseness});
    detail::paint_walls(painting.frame, grid_, *land_);
    detail::paint_trees(painting.frame, grid_, *land_, look_.tree_reach);
  }

 private:
  [[nodiscard]] std::uint64_t stamp_of_looks(const CellMap& map, const Atlas& atlas) const {
    std::uint64_t stamp = hash_value(ValueView::of(map.kinds));
    for (const auto& [name, kind] : look_.kinds) {
      const std::uint32_t region = atlas.find(kind.image);
      if (kind.image)
        stamp = hash_random(stamp, region, atlas.sheets()[atlas.regions()[region].sheet].revision)
                    .state;
    }
    return stamp;
  }

  ReliefStyle look_;
  std::uint64_t looks_stamp_ = 0;
  Grid grid_;
  Revision revision_{};
  std::uint64_t kinds_stamp_ = 0;
  std::uint64_t stamp_ = 0;
  std::optional<detail::GroundPalette> palette_;
  std::optional<detail::BoardLand> land_;
};

/// In `shared`: the relief whose chart is in the atlas.
struct Charted {
  std::weak_ptr<const Relief> relief;
};

}  // namespace

ScenesPart relief_painter(ReliefStyle look) {
  return [look = std::move(look)](Scenes& scenes) -> Result<> {
    scenes.expect_plugin("Board", "relief_painter");
    if (const auto* map = scenes.world().resource<CellMap>()) {
      std::vector<std::string> known;
      known.reserve(map->kinds.size());
      for (const auto& [name, kind] : map->kinds) known.push_back(name);
      for (const auto& [name, kind] : look.kinds) {
        if (!map->kinds.contains(name))
          return Error{ErrorCode::fault,
                       "in the ReliefStyle: " + unknown_name("kind of cell", name, known)};
      }
    }
    detail::add_standing_meshes(scenes.atlas());
    const auto keeper = std::make_shared<ReliefKeeper>(look);
    scenes.each_frame([keeper](Painting& painting) { keeper->update(painting); });
    scenes.add([keeper](Painting& painting) { keeper->paint(painting); });
    return {};
  };
}

void paint_relief_chart(Painting& painting) {
  const std::shared_ptr<const Relief> relief = shown_relief(painting.sharing);
  if (!relief) return;
  if (std::exchange(painting.shared<Charted>().relief, relief).lock() != relief) {
    const Int2 count = relief->land().count;
    painting.atlas.add("orrery.chart", relief->chart(256 / std::max(count.x, count.y)),
                       Filter::smooth);
  }
  const Rect area = relief->bounds().xy();
  painting.frame.sprite({.image = "orrery.chart", .position = area.center(), .size = area.size()});
}

}  // namespace orrery
