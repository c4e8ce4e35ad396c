// The systems that evaluate the rules of Collision's moments, once every box is in its place.
#pragma once

#include <orrery/ecs/parameters.hpp>
#include <orrery/plugins/collision/contact.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery::detail::collision {

/// For each of the two that is an entity.
template <class Moment, class Tell>
void tell_both(const Tell& tell, const Contact& contact) {
  for (const Entity entity : {contact.a, contact.b}) {
    if (!entity) continue;
    tell(Moment{entity, contact.other_than(entity), contact.normal_from(entity), contact.point,
                contact.speed, contact.impulse, contact.obstacle});
  }
}

void notice_contacts(Resource<const Contacts> contacts, Events<ContactBegan> began,
                     Events<ContactEnded> ended, Notice<Parting> partings,
                     Notice<orrery::Meeting> meetings, Notice<Touching> touches);
void notice_overlaps(Resource<const Contacts> contacts, Events<SensorEntered> entered,
                     Events<SensorExited> exited, Notice<SensorEntered> entries,
                     Notice<SensorExited> exits, Notice<orrery::Sensing> sensings);

}  // namespace orrery::detail::collision
