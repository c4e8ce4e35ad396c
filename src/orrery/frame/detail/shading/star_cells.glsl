// Which cell of a StarField a direction lies in.

int star_cell(Vec3 way) {
  Vec3 size = Vec3(magnitude(way.x), magnitude(way.y), magnitude(way.z));
  int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
  Vec3 turned =
      axis == 0 ? way : (axis == 1 ? Vec3(way.y, way.z, way.x) : Vec3(way.z, way.x, way.y));
  float scale = 24.0F / magnitude(turned.x);
  int across = int(clamp_number(turned.y * scale + 24.0F, 0.0F, 47.0F));
  int down = int(clamp_number(turned.z * scale + 24.0F, 0.0F, 47.0F));
  return ((2 * axis + (turned.x < 0.0F ? 1 : 0)) * 48 + down) * 48 + across;
}
