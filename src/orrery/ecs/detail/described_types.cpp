// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/ecs/entity.hpp>
#include <orrery/ecs/relations.hpp>

namespace orrery {

template const Type& type_of<Named>();
template const Type& type_of<Parent>();
template const Type& type_of<Entity>();
template const Type& type_of<std::optional<Entity>>();
template const Type& type_of<std::vector<Entity>>();

}  // namespace orrery
