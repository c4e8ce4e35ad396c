// For a surface that casts all of its shadow, and so needs no fragment shader.
#version 450
#include <orrery/gpu/detail/mesh_vertex.glsl>

void main() { place_corner(); }
