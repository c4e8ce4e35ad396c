// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/rules/effects.hpp>
#include <orrery/rules/plan_state.hpp>
#include <orrery/rules/ready_commands.hpp>
#include <orrery/rules/roles.hpp>

namespace orrery {

template const Type& type_of<Roles>();
template const Type& type_of<CommandTarget>();
template const Type& type_of<Despawn>();
template const Type& type_of<Effects>();
template const Type& type_of<HoldBeneath>();
template const Type& type_of<RunningEffect>();
template const Type& type_of<PlanHold>();
template const Type& type_of<PlanMark>();
template const Type& type_of<PlanState>();

}  // namespace orrery
