// The descriptions that this module's headers declare as extern.
#include <orrery/core/color.hpp>
#include <orrery/core/random.hpp>
#include <orrery/core/reflect.hpp>
#include <orrery/core/transform.hpp>
#include <orrery/core/vector.hpp>

namespace orrery {

template const Type& type_of<Int2>();
template const Type& type_of<Rect>();
template const Type& type_of<Vec2>();
template const Type& type_of<Vec3>();
template const Type& type_of<Color>();
template const Type& type_of<Quat>();
template const Type& type_of<Random>();
template const Type& type_of<bool>();
template const Type& type_of<int>();
template const Type& type_of<std::int64_t>();
template const Type& type_of<std::uint8_t>();
template const Type& type_of<std::uint16_t>();
template const Type& type_of<std::uint32_t>();
template const Type& type_of<std::uint64_t>();
template const Type& type_of<float>();
template const Type& type_of<double>();
template const Type& type_of<Name>();
template const Type& type_of<std::string>();
template const Type& type_of<std::optional<int>>();
template const Type& type_of<std::optional<float>>();
template const Type& type_of<std::vector<int>>();
template const Type& type_of<std::vector<float>>();
template const Type& type_of<std::vector<std::uint8_t>>();
template const Type& type_of<std::vector<std::uint32_t>>();
template const Type& type_of<std::vector<std::string>>();
template const Type& type_of<std::optional<Vec2>>();
template const Type& type_of<std::vector<Vec2>>();
template const Type& type_of<std::vector<Int2>>();

}  // namespace orrery
