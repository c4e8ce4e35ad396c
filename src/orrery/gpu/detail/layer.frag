#version 450
#extension GL_EXT_samplerless_texture_functions : require

const int samples = 4;
const int color_samples = samples;
layout(binding = 0) uniform texture2DMS colors;
layout(binding = 1) uniform texture2DMS depths;

#include <orrery/gpu/detail/layer.glsl>
