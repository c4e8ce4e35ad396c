#include <orrery/plugins/collision/collision.hpp>

#include <orrery/contracts/time.hpp>
#include <orrery/core/trace.hpp>
#include <orrery/plugins/collision/detail/meetings.hpp>
#include <orrery/plugins/collision/detail/report.hpp>
#include <orrery/plugins/collision/detail/sensors.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery {
namespace detail::collision {

/// Collision's memory. Nothing in it carries a result from one tick to the next.
struct Workshop {
  Scene scene;
  std::vector<Solver> solvers;
  Sensing sensing;
  Reporter reporter;
};

namespace {

/// The bands follow from the number of boxes alone, never from the number of threads.
std::size_t bands_for(std::size_t boxes) {
  return boxes <= 12'288 ? 1 : 4 * pieces_in(boxes, 32'768);
}

std::span<const Solver> solve_all(Scene& scene, std::vector<Solver>& solvers) {
  const ProfileZone zone("collision.solve");
  const std::size_t slots = scene.index.slots();
  const std::size_t bands = bands_for(slots);
  if (solvers.size() <= bands) solvers.resize(bands + 1);
  parallel_for(bands, [&](std::size_t band) {
    solvers[band].begin(scene);
    solvers[band].find_links(static_cast<std::uint32_t>(slots * band / bands),
                             static_cast<std::uint32_t>(slots * (band + 1) / bands));
  });
  if (bands == 1) {
    solvers[0].solve();
    return {solvers.data(), 1};
  }

  for (Solver& solver : std::span(solvers).first(bands)) solver.mark_straddlers();
  parallel_for(bands, [&](std::size_t band) {
    solvers[band].set_straddlers_aside();
    solvers[band].solve();
  });
  Solver& last = solvers[bands];
  last.begin(scene);
  for (const Solver& solver : std::span(solvers).first(bands)) last.take_straddlers_of(solver);
  last.solve();
  return {solvers.data(), bands + 1};
}

void load_still_boxes(StillBoxes still, Query<With<Sensor>> sensors, Cache<Workshop> workshop) {
  workshop->scene.load_still(still, !sensors.empty());
}

void collide(Time time, Resource<const Space> space, Resource<const SolidTiles> tiles,
             Resource<const CollisionSettings> settings, MovingBoxes moving,
             Resource<Contacts> contacts, Cache<Workshop> workshop, Cache<EdgeStops> stops,
             Emit<ContactBegan> began, Emit<ContactEnded> ended, Emit<SensorEntered> entered,
             Emit<SensorExited> exited) {
  Scene& scene = workshop->scene;
  scene.space = *space;
  scene.tiles = &*tiles;
  scene.settings = *settings;
  scene.dt = time.dt();
  scene.stops = stops->boxes;
  scene.load_moving(moving);
  const std::span<const Solver> solvers = solve_all(scene, workshop->solvers);
  Reporter& reporter = workshop->reporter;
  // The report is one thread's work, so the others store the bodies meanwhile.
  in_pieces(2, 1, scene.threaded, [&](std::size_t job, std::uint32_t, std::uint32_t) {
    if (job == 0) reporter.report_contacts(solvers, contacts->touching, began, ended);
    if (job == 1) scene.store();
  });
  reporter.report_overlaps(workshop->sensing.find(scene), contacts->sensed, entered, exited);
}

}  // namespace
}  // namespace detail::collision

Collision::Collision(Motion& motion, CollisionSettings settings)
    : motion_(&motion), settings_(settings) {
  motion.leave_colliders_unstopped();
}

void Collision::install(Setup& setup) {
  setup.kinds().require<Collider, Box>();
  setup.kinds().require<Sensor, Box>();
  setup.world().set_resource(settings_);
  setup.add(System("still boxes", detail::collision::load_still_boxes));
  setup.add(System("collision", detail::collision::collide));
  setup.add(System("meetings", detail::collision::notice_contacts));
  setup.add(System("moments of sensors", detail::collision::notice_overlaps));
  motion_->report_from(setup, Phase::update);
}

}  // namespace orrery
