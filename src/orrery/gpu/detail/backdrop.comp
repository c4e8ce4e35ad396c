#version 450
#extension GL_EXT_samplerless_texture_functions : require

const int samples = 4;
layout(binding = 16) uniform texture2DMS colors;
layout(binding = 17) uniform texture2DMS depths;

#include <orrery/gpu/detail/backdrop.glsl>
