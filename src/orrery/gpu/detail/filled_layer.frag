// After a backdrop, which has taken the mean of the colours.
#version 450
#extension GL_EXT_samplerless_texture_functions : require

const int samples = 4;
const int color_samples = 1;
layout(binding = 0) uniform texture2D colors;
layout(binding = 1) uniform texture2DMS depths;

#include <orrery/gpu/detail/layer.glsl>
