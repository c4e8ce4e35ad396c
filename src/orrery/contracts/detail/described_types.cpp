// The descriptions that this module's headers declare as extern.
#include <orrery/contracts/blow.hpp>
#include <orrery/contracts/cadence.hpp>
#include <orrery/contracts/fuel.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/contracts/side.hpp>
#include <orrery/contracts/site.hpp>
#include <orrery/contracts/sound.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/contracts/substance.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/core/reflect.hpp>

namespace orrery {

template const Type& type_of<Seed>();
template const Type& type_of<Time>();
template const Type& type_of<Position>();
template const Type& type_of<Rotation>();
template const Type& type_of<Teleported>();
template const Type& type_of<Edges>();
template const Type& type_of<Space>();
template const Type& type_of<EarthSite>();
template const Type& type_of<Blow>();
template const Type& type_of<Dormant>();
template const Type& type_of<Lagging>();
template const Type& type_of<Substance>();
template const Type& type_of<OnSide>();
template const Type& type_of<OwnedBy>();
template const Type& type_of<Fuel>();
template const Type& type_of<FuelPatch>();
template const Type& type_of<Sound>();

}  // namespace orrery
