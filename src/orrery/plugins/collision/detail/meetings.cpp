// Turns Collision's contacts and overlaps into moments.
#include <orrery/plugins/collision/detail/meetings.hpp>

namespace orrery::detail::collision {

void notice_contacts(Resource<const Contacts> contacts, Events<ContactBegan> began,
                     Events<ContactEnded> ended, Notice<Parting> partings,
                     Notice<orrery::Meeting> meetings, Notice<Touching> touches) {
  for (const ContactEnded& contact : ended.first(partings.is_heeded() ? ended.size() : 0)) {
    if (contact.obstacle >= ObstacleKind::body) continue;  // the Bodies tell of their own
    partings({contact.a, contact.b, contact.obstacle});
    if (contact.b) partings({contact.b, contact.a, contact.obstacle});
  }
  if (meetings.is_heeded()) {
    for (const ContactBegan& one : began) {
      if (one.contact.obstacle < ObstacleKind::body)
        tell_both<orrery::Meeting>(meetings, one.contact);
    }
  }
  if (touches.is_heeded()) {
    for (const Contact& contact : contacts->touching) tell_both<Touching>(touches, contact);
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
