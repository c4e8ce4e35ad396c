#include <orrery/plugins/matter/matter.hpp>

namespace orrery {

Bodies& add_matter(Plugins& plugins, Calendar& calendar, const MatterSettings& settings) {
  auto& bodies = plugins.add<Bodies>(settings.bodies);
  plugins.add<Water>(settings.water);
  plugins.add<Drops>(bodies, settings.drops);
  plugins.add<Fire>(settings.fire);
  plugins.add<Smoke>();
  plugins.add<Decals>();
  plugins.add<Voxels>(bodies);
  plugins.add<Masonry>(bodies, calendar);
  plugins.add<WindowPanes>(bodies);
  plugins.add<Blows>();
  return bodies;
}

}  // namespace orrery
