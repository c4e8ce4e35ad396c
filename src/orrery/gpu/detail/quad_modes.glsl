// What the vertex shader tells the fragment shader about a quad, in four words:
//   a picture:  its corner in its sheet's first page | its size | that page, and the pages in a row
//   a capsule:  its length | its width | the radius of its hole, all as the bits of floats
//   a rounded box:  the quad's length and width, likewise | its packed Rounding
// The last word holds the mode, and above that the index of a shader's parameters.

const uint orrery_mode_nearest = 0u;
const uint orrery_mode_smooth = 1u;
const uint orrery_mode_plain = 2u;
const uint orrery_mode_capsule = 3u;
const uint orrery_mode_rounded = 4u;
const uint orrery_mode_bits = 3u;

ivec2 orrery_halves(uint word) { return ivec2(word & 0xffffu, word >> 16); }
