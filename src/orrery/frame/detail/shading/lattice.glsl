// A relief's heights. It reads `lattice`, a LatticeShape, and the floats `heights`.

/// A place in spacings from the first node, brought within the lattice; and 1, -1 or 0 for how it
/// moves with that.
Vec2 folded(float place, float count) {
  if (lattice.mirrors == 0.0F) {
    return Vec2(clamp_number(place, 0.0F, count - 1.0F),
                place < -0.5F || place > count - 0.5F ? 0.0F : 1.0F);
  }
  float lap = place + 0.5F - 2.0F * count * floor_of((place + 0.5F) / (2.0F * count));
  return Vec2(clamp_number(lesser(lap, 2.0F * count - lap) - 0.5F, 0.0F, count - 1.0F),
              lap < count ? 1.0F : -1.0F);
}

Vec2 in_spacings(Vec2 point) { return (point - lattice.origin) * lattice.per_spacing; }

float node_height(Vec2 node) {
  float x = folded(node.x, lattice.count.x).x + 0.5F;
  float y = folded(node.y, lattice.count.y).x + 0.5F;
  return heights[int(y) * int(lattice.count.x) + int(x)];
}

/// Each square is two triangles, cut as a Survey cuts it.
float land_height(Vec2 point) {
  Vec2 place = in_spacings(point);
  Vec2 node = Vec2(floor_of(place.x), floor_of(place.y));
  Vec2 part = place - node;
  bool upper = part.x + part.y > 1.0F;
  float corner = node_height(upper ? node + Vec2(1.0F, 1.0F) : node);
  Vec2 from_corner = upper ? Vec2(1.0F - part.y, 1.0F - part.x) : part;
  return corner + (node_height(node + Vec2(1.0F, 0.0F)) - corner) * from_corner.x +
         (node_height(node + Vec2(0.0F, 1.0F)) - corner) * from_corner.y;
}

/// One of the 17 by 17 corners of a ReliefPatch. Towards the end of its range, each odd one slides
/// onto an even one, so that it meets a coarser neighbour with no crack and comes in with no pop.
Vec3 patch_corner(Vec4 piece, int index, Vec3 center) {
  int column = index % 17;
  int row = index / 17;
  Vec2 node = Vec2(piece.x, piece.y) + Vec2(float(column), float(row)) * piece.z;
  Vec2 odd = Vec2(float(column % 2), float(row % 2)) * piece.z;
  Vec2 away = node * lattice.spacing + lattice.origin - level_of(center);
  float slid = within_unit(length(Vec3(away.x, away.y, center.z)) * piece.w * 4.2F - 3.1F);
  Vec2 place = (node - odd * slid) * lattice.spacing + lattice.origin;
  float height = node_height(node);
  if (slid > 0.0F) height = height * (1.0F - slid) + node_height(node - odd) * slid;
  return Vec3(place.x, place.y, height);
}
