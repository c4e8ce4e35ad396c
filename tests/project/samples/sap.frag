#version 450
#include <orrery/gpu/sprite.glsl>

vec4 shade(vec2 uv) { return vec4(0.0, parameter(0), 0.0, 1.0); }
