// One triangle over the whole target, behind everything. Any three indices from 0, 1 and more serve.
#version 450

void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex > 1 ? 3.0 : -1.0, 1.0, 1.0); }
