// Where a posed painting's pixels go. It is all in whole numbers, so every renderer agrees.

struct PlacedPart {
  int place;   // its joint in the raster: x in the low half and y in the high, both signed
  int shears;  // likewise, in 32768ths: the first and third, and the second
  int deeper;  // added to a texel's place, but for the flags in its lowest 12 bits
  Bits tint;
};

// The flags, above the two bits that count quarter turns.
Constant int part_mirrored = 4;
Constant int part_hidden = 8;

Shared int low_half(int pair) { return ((pair & 65535) ^ 32768) - 32768; }
Shared int high_half(int pair) { return pair >> 16; }

/// Three shears make a turn that sends no two pixels to one place, and so leaves no holes. The
/// first and the third are rounded apart, so that they do not step in the same row.
Shared Int2 posed(PlacedPart part, Int2 from) {
  int x = from.x;
  int y = from.y;
  x += (low_half(part.shears) * y + 24576) >> 15;
  y += (high_half(part.shears) * x + 16384) >> 15;
  x += (low_half(part.shears) * y + 8192) >> 15;
  if ((part.deeper & 1) != 0) {
    int across = y;
    y = -x;
    x = across;
  }
  if ((part.deeper & 2) != 0) {
    x = -x;
    y = -y;
  }
  if ((part.deeper & part_mirrored) != 0) x = -x;
  return Int2(low_half(part.place) + x, high_half(part.place) + y);
}

Shared Int2 linked_neighbour(Int2 from, int link) {
  return link == 0 ? Int2(from.x + 1, from.y) : Int2(from.x + link - 2, from.y + 1);
}

Shared int steps_between(Int2 from, Int2 to) {
  int across = to.x > from.x ? to.x - from.x : from.x - to.x;
  int down = to.y > from.y ? to.y - from.y : from.y - to.y;
  return across > down ? across : down;
}

/// Of the pixels that close the gap between two that were neighbours, which are under 8 apart.
Shared Int2 step_between(Int2 from, Int2 to, int step, int steps) {
  return Int2(from.x + ((to.x - from.x) * step + 8 * steps + steps / 2) / steps - 8,
              from.y + ((to.y - from.y) * step + 8 * steps + steps / 2) / steps - 8);
}

Shared Bits posed_place(PlacedPart part, Bits place) {
  if ((part.deeper & part_mirrored) != 0) place = (place & ~15U) | (14U - (place & 15U));
  return place + Bits(part.deeper & ~4095);
}

Shared Bits posed_paint(PlacedPart part, Bits paint) {
  if (part.tint == 0xffffffU) return paint;
  Bits tinted = paint & 0xff000000U;
  for (int shift = 0; shift < 24; shift += 8)
    tinted |= (((paint >> shift & 255U) * (part.tint >> shift & 255U) + 127U) / 255U) << shift;
  return tinted;
}
