// What the computations of a pixel layer share.

#include <orrery/gpu/detail/dialect.glsl>
#define Shared
#define Constant const
#include <orrery/frame/detail/shading/pixel_setup.glsl>

layout(local_size_x = 64) in;
layout(constant_id = 0) const uint stage = 0u;
layout(binding = 0) uniform Setup { PixelSetup setup; };
// Four planes of a word for each pixel: the merged places and paints, then the shaded colours and
// the finished ones.
layout(std430, binding = 1) buffer Planes { uint planes[]; };

int plane_size() { return setup.stride * setup.height; }
uint group_index() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
int pixel_index() { return int(group_index() * 64u + gl_LocalInvocationIndex); }
