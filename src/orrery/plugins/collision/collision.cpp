#include <orrery/plugins/collision/collision.hpp>

namespace orrery {

Collision::Collision(Motion& /*motion*/, CollisionSettings settings) : settings_(settings) {}

void Collision::install(Setup& setup) { setup.world().set_resource(Contacts{}); }

}  // namespace orrery
