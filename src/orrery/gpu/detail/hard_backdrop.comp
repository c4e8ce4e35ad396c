#version 450
#extension GL_EXT_samplerless_texture_functions : require

const int samples = 1;
layout(binding = 16) uniform texture2D colors;
layout(binding = 17) uniform texture2D depths;

#include <orrery/gpu/detail/backdrop.glsl>
