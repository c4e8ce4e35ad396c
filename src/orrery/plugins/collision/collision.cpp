#include <orrery/plugins/collision/collision.hpp>

#include <orrery/contracts/time.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/plugins/collision/detail/report.hpp>
#include <orrery/plugins/collision/detail/sensors.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery {
namespace detail::collision {

/// Collision's memory. Nothing in it carries a result from one tick to the next.
struct Workshop {
  StillCopies still;
  Scene scene;
  Islands islands;
  std::vector<Solver> solvers;
  std::vector<std::uint32_t> body_of;
  Sensing sensing;
  Reporter reporter;
};

namespace {

/// Solves the movable boxes among these items that are in no island.
void solve_lone_boxes(const Scene& scene, const Islands& islands, Solver& solver,
                      std::uint32_t begin, std::uint32_t end) {
  if (!scene.has_tiles && !scene.has_walls) return;
  const Rect room = scene.room;
  const bool has_tiles = scene.has_tiles;
  for (std::uint32_t item = begin; item < end; ++item) {
    const auto [center, half] = scene.sweeps[item];
    const Vec2 wide = half * 1.01F;
    const Vec2 clearance = lesser(center - wide - room.min, room.max - center - wide);
    if (!has_tiles && lesser(clearance.x, clearance.y) > 0) continue;
    if (!islands.holds(item) && scene.member(item).movable() && scene.sweeps[item].in_range()) {
      solver.solve_alone(item);
    }
  }
}

std::span<const Solver> solve_all(Workshop& workshop) {
  const Zone zone("collision.solve");
  constexpr std::size_t items_in_piece = 2048;
  Scene& scene = workshop.scene;
  const std::span<const std::uint32_t> heads = workshop.islands.heads();
  const std::size_t count = pieces_in(scene.item_count, items_in_piece);
  grow_to(workshop.solvers, count);
  grow_to(workshop.body_of, scene.item_count);
  in_pieces(scene.item_count, items_in_piece, scene.threaded,
            [&](std::size_t piece, std::uint32_t begin, std::uint32_t end) {
              Solver& solver = workshop.solvers[piece];
              solver.begin(scene, workshop.body_of);
              const std::size_t past = heads.size() * end / scene.item_count;
              for (std::size_t i = heads.size() * begin / scene.item_count; i < past; ++i) {
                solver.solve_island(workshop.islands, heads[i]);
              }
              solve_lone_boxes(scene, workshop.islands, solver, begin, end);
            });
  return {workshop.solvers.data(), count};
}

void copy_still_boxes(StillBoxes still, Cache<Workshop> workshop) {
  workshop->still.refresh(still);
}

void collide(Time time, Resource<const Space> space, Resource<const SolidTiles> tiles,
             Resource<const CollisionSettings> settings, MovingBoxes moving,
             Resource<Contacts> contacts, Cache<Workshop> workshop, Emit<ContactBegan> began,
             Emit<ContactEnded> ended, Emit<SensorEntered> entered, Emit<SensorExited> exited) {
  Scene& scene = workshop->scene;
  scene.space = *space;
  scene.tiles = &*tiles;
  scene.settings = *settings;
  scene.dt = time.dt();
  scene.gather(workshop->still, moving);
  workshop->islands.find(scene);

  const std::span<const Solver> solvers = solve_all(*workshop);
  workshop->reporter.report_contacts(solvers, contacts->touching, began, ended);

  Vec2 longest_shift;
  for (const Solver& solver : solvers) {
    longest_shift = greater(longest_shift, solver.longest_shift());
  }
  workshop->reporter.report_overlaps(workshop->sensing.find(scene, longest_shift), contacts->sensed,
                                     entered, exited);
}

}  // namespace
}  // namespace detail::collision

Collision::Collision(Motion& motion, CollisionSettings settings) : settings_(settings) {
  motion.leave_colliders_unstopped();
}

void Collision::install(Setup& setup) {
  setup.world().set_resource(settings_);
  setup.add(System("still boxes", detail::collision::copy_still_boxes));
  setup.add(System("collision", detail::collision::collide));
}

}  // namespace orrery
