// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/game/served.hpp>
#include <orrery/game/spawn_command.hpp>

namespace orrery {

template const Type& type_of<PlayerAccount>();
template const Type& type_of<PlayerKey>();
template const Type& type_of<Serving>();
template const Type& type_of<EnterStage>();
template const Type& type_of<HideScene>();
template const Type& type_of<Quit>();
template const Type& type_of<ShowScene>();
template const Type& type_of<ToggleScene>();
template const Type& type_of<Spawn>();

}  // namespace orrery
