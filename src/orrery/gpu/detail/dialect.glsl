// Lets GLSL read the files of frame/shading, which are C++ too. See frame/detail/shading/dialect.hpp.

#define Vec2 vec2
#define Vec3 vec3
#define Vec4 vec4
#define Int2 ivec2
#define Bits uint
#define lesser min
#define greater max
#define magnitude abs
#define square_root sqrt
#define clamp_number clamp
#define floor_of floor
#define log_two log2
#define atan2 atan
#define float_of uintBitsToFloat

vec3 normalized(vec3 way) { return way * inversesqrt(max(dot(way, way), 1e-30)); }
vec2 normalized(vec2 way) { return way * inversesqrt(max(dot(way, way), 1e-30)); }

#include <orrery/frame/detail/shading/basics.glsl>
#include <orrery/frame/detail/shading/outdoors.glsl>
