// What the shading of a pixel layer is told. These have the same layout in GLSL and C++.

struct PixelSetup {
  // The columns of Projection::back, with its widening as the w of `away`.
  Vec4 across;
  Vec4 down;
  Vec4 away;
  Vec4 origin;

  Vec4 sky_light;     // on what is upright; w: the snow
  Vec4 upward_light;  // more for each seventh that it faces up; w: the wetness
  Vec4 sunlight;      // w: the steps of lamplight
  Vec4 toward_sun;    // over 12; w: the bloom, times 255
  Vec4 mist;          // w: 1 over the metres in which it hides all
  Vec4 air;           // where mist begins, the ripples, their phase, and the first row under a roof

  Vec4 zenith;        // less the horizon; w: the horizon's row
  Vec4 horizon;       // w: the clouds' cover, times 255
  Vec4 sky_glow;      // w: 1 over the square of its radius
  Vec4 glow_center;   // z: 1 over the horizon's row
  Vec4 cloud_lit;     // a third of the way from the shaded
  Vec4 cloud_shaded;  // w: the share of the sky that mist hides

  Vec4 roof_grid;  // the X and Z at which it begins, and its cells for each metre of those

  int width;
  int height;
  int stride;
  int cells_across;  // of 8 by 8 pixels, and one more
  int corner_x;
  int corner_y;
  int has_sky;
  int has_veil;
  int cloud_drift;
  int shimmer_count;
  int roof_columns;
  int roof_rows;
  // Where these begin among the words. Each cell has two that say which lamps reach it, and one
  // that says whether glowing pixels do. Its top left corner then has four for their light: a
  // colour, and a depth times its sum.
  int lamps_at;
  int glows_at;
  int roofs_at;     // the whole ones; -1 for none
  int canopies_at;  // the others
  int shimmers_at;
  int has_halos;
  int spare_1;  // to a multiple of 16 bytes
  int spare_2;
};

struct PixelLamp {
  Vec4 place;    // w: 1 over the square of its range
  Vec4 color;    // w: 1 if surfaces are shaded by their facing
  Vec4 seen;     // its pixel in the raster and its depth; w: 1 for shadows
  Vec4 toward;   // w: the cosine at the rim of its cone, or -2
  Vec4 shade;    // w: the cosine at the rim of that, or 2
  Vec4 right;    // of its pattern; w: 1 over the cosines in which the cone fades
  Vec4 up;       // w: its halo
  int pattern_at;  // -1 for none
  int pattern_width;
  int pattern_height;
  float reach;  // the square of the distance past which its light falls in the dark band
};
