// A triangle that covers the target, in one colour at one depth.
#version 450

layout(push_constant) uniform Cover { vec4 color_and_depth; };
layout(location = 0) out vec3 color;

void main() {
  color = color_and_depth.rgb;
  gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, color_and_depth.w, 1.0);
}
