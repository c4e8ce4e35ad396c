// Turns Collision's contacts and overlaps into moments.
#include <orrery/plugins/collision/detail/meetings.hpp>

namespace orrery::detail::collision {
namespace {

/// For each of the two that is an entity.
template <class Moment>
void notice_both(const Notice<Moment>& notice, const Contact& contact) {
  for (const Entity entity : {contact.a, contact.b}) {
    if (!entity) continue;
    notice({entity, contact.other_than(entity), contact.normal_from(entity), contact.point,
            contact.speed, contact.impulse, contact.obstacle});
  }
}

}  // namespace

void notice_contacts(Resource<const Contacts> contacts, Events<ContactBegan> began,
                     Events<ContactEnded> ended, Notice<Parting> partings,
                     Notice<orrery::Meeting> meetings, Notice<Touching> touches) {
  for (const ContactEnded& contact : ended.first(partings.is_heeded() ? ended.size() : 0)) {
    partings({contact.a, contact.b, contact.obstacle});
    if (contact.b) partings({contact.b, contact.a, contact.obstacle});
  }
  if (meetings.is_heeded()) {
    for (const ContactBegan& one : began) notice_both(meetings, one.contact);
  }
  if (touches.is_heeded()) {
    for (const Contact& contact : contacts->touching) notice_both(touches, contact);
  }
}

void notice_overlaps(Resource<const Contacts> contacts, Events<SensorEntered> entered,
                     Events<SensorExited> exited, Notice<SensorEntered> entries,
                     Notice<SensorExited> exits, Notice<orrery::Sensing> sensings) {
  for (const SensorExited& one : exited) exits.hear(one);
  for (const SensorEntered& one : entered) entries.hear(one);
  if (!sensings.is_heeded()) return;
  for (const Overlap& overlap : contacts->sensed) sensings({overlap.sensor, overlap.other});
}

}  // namespace orrery::detail::collision
