// The descriptions that this module's headers declare as extern.
#include <orrery/core/reflect.hpp>
#include <orrery/plugins/voxels/model.hpp>

namespace orrery {

template const Type& type_of<VoxelModel>();
template const Type& type_of<VoxelPaint>();

}  // namespace orrery
