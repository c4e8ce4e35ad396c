// In place of a material that does not compile.
#version 450
#include <orrery/gpu/sprite.glsl>

vec4 shade(vec2 uv) { return vec4(1.0, 0.0, 1.0, 1.0); }
