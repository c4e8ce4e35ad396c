// The numbers of a frame's Environment. Each line takes 16 bytes, so C++ and a uniform block lay
// them out alike. Colours are linear.

struct LatticeShape {
  Vec2 origin; Vec2 count;
  float spacing; float per_spacing; float mirrors; float unused;
};

struct Outdoors {
  // An orthographic camera is given an eye too, from which it sees sky, mist and reflections.
  Vec3 viewpoint; float pixel_angle;
  Vec3 ahead; float pixel_metres;  // a pixel covers these, and `pixel_angle` for each metre away
  Vec3 rightward; float farthest;  // of the sky, for each pixel
  Vec3 downward; float seconds;    // which repeat after 1,000

  Vec3 zenith; float has_sky;
  Vec3 horizon; float haze;
  Vec3 glow; float fog;
  Vec3 vault_tint; float vault;
  Vec3 sun_way; float sun_radius;  // the sine of it
  Vec3 sun_color; float fog_level;
  Vec3 moon_way; float moon_radius;
  Vec3 moon_color; float per_fog_depth;
  Vec3 star_x; float starlight;
  Vec3 star_y; float cloud_height;
  Vec3 star_z; float per_cloud_period;
  Vec3 galaxy; float cloud_cover;
  Vec3 cloud_lit; float sun_texels;  // across its face
  Vec3 cloud_shaded; float moon_texels;
  Vec2 cloud_drift; Int2 shade_strides;  // those are 0 where the relief casts no shadow

  LatticeShape lattice;
  float has_hills; float painted; float wetness; float waves;
  Vec3 foliage; float foliage_share;
  Vec4 low_snow;
  Vec4 high_snow;
  float lowest_snow; float per_snow_step; float has_snow; float has_movers;
  Vec2 mover_origin; float per_mover_cell; float flat_camera;
  float night; float unused; float depth_base; float depth_rate;  // those two undo the projection
  Vec3 detail_center; float has_sun_map;  // its Z is how far the eye is above all the land
};
