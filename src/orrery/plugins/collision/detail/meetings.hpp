// The systems that evaluate the rules of Collision's moments, once every box is in its place.
#pragma once

#include <orrery/ecs/parameters.hpp>
#include <orrery/plugins/collision/contact.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail::collision {

void notice_contacts(Resource<const Contacts> contacts, Events<ContactBegan> began,
                     Events<ContactEnded> ended, Notice<Parting> partings,
                     Notice<orrery::Meeting> meetings, Notice<Touching> touches);
void notice_overlaps(Resource<const Contacts> contacts, Events<SensorEntered> entered,
                     Events<SensorExited> exited, Notice<SensorEntered> entries,
                     Notice<SensorExited> exits, Notice<orrery::Sensing> sensings);

}  // namespace orrery::detail::collision
