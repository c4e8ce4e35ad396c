#include <orrery/text/detail/layout.hpp>

#include <unicode/ubidi.h>

#include <algorithm>
#include <cmath>

namespace orrery::detail {
namespace {

float in_pixels(std::int64_t length) { return static_cast<float>(length) / Typeface::units; }

/// Some characters, shaped side by side from x = 0 on the baseline y = 0.
struct ShapedLine {
  int first = 0;
  std::int64_t width = 0;
  std::vector<ShapedText::Glyph> glyphs;
  std::vector<ShapedText::Character> characters;  ///< from `first` on
  int end = 0;                                    ///< past the spaces and the newline that follow
  bool right_to_left = false;
};

class Typesetter {
 public:
  Typesetter(const SegmentedText& text, const Typefaces& faces, const TextFormat& format)
      : units_(text.units),
        segments_(text.segments),
        faces_(faces),
        em_(em_of(format)),
        width_(format.width) {}

  std::vector<ShapedLine> lines() {
    std::vector<ShapedLine> all;
    for (int first = 0; first < std::ssize(segments_); first = all.back().end) {
      int end = first;
      while (!segments_[end].ends_paragraph) ++end;
      right_to_left_ = segments_[end].level % 2 == 1;
      ShapedLine whole = shape(first, end);
      if (width_ > 0 && !fits(whole) && end > first) {
        for (int start = first; start < end; start = all.back().end) {
          all.push_back(fill_line(whole, start));
        }
      } else {
        all.push_back(std::move(whole));
      }
      all.back().end = end + 1;
    }
    return all;
  }

 private:
  [[nodiscard]] bool fits(const ShapedLine& line) const { return in_pixels(line.width) <= width_; }

  /// The longest line from `start` that fits. The paragraph's advances only say where to begin
  /// trying, because kerning and ligatures change where a line is cut.
  ShapedLine fill_line(const ShapedLine& paragraph, int start) {
    int reach = start;
    for (float room = width_ + static_cast<float>(em_); reach < paragraph.end && room >= 0;
         ++reach) {
      const ShapedText::Character& character = paragraph.characters[reach - paragraph.first];
      room -= character.right - character.left;
    }
    const auto past_spaces = [&](int at) {
      while (at < paragraph.end && segments_[at].space) ++at;
      return at;
    };
    const auto line_to = [&](int end) {
      int visible = end;
      while (visible > start && segments_[visible - 1].space) --visible;
      ShapedLine line = shape(start, visible);
      line.end = past_spaces(end);
      return line;
    };
    for (int end = past_spaces(reach); end > start; --end) {
      if (end < paragraph.end && !segments_[end].may_start_line) continue;
      if (ShapedLine line = line_to(end); fits(line)) return line;
    }
    for (int end = reach; end > start + 1; --end) {
      if (ShapedLine line = line_to(end); fits(line)) return line;
    }
    return line_to(start + 1);
  }

  ShapedLine shape(int first, int end) {
    ShapedLine line{.first = first, .end = end, .right_to_left = right_to_left_};
    line.characters.resize(end - first);
    std::vector<int> starts;
    std::vector<UBiDiLevel> levels;
    for (int at = first; at < end; ++at) {
      const auto key = [&](int of) {
        return std::tie(segments_[of].level, segments_[of].face, segments_[of].script);
      };
      if (at > first && key(at) == key(at - 1)) continue;
      starts.push_back(at);
      levels.push_back(segments_[at].level);
    }
    starts.push_back(end);
    std::vector<std::int32_t> order(levels.size());
    ubidi_reorderVisual(levels.data(), static_cast<int>(levels.size()), order.data());
    for (const int run : order) shape_run(starts[run], starts[run + 1], line);
    return line;
  }

  /// Appends characters of one face, script and direction at the right of the line.
  void shape_run(int first, int end, ShapedLine& line) {
    const Segment& lead = segments_[first];
    const bool backwards = lead.level % 2 == 1;
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf16(buffer, reinterpret_cast<const std::uint16_t*>(units_.data()),
                        static_cast<int>(units_.size()), lead.unit,
                        segments_[end].unit - lead.unit);
    hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, lead.script);
    faces_[lead.face]->shape(buffer, em_);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    const auto owner_of = [&](unsigned glyph) {
      const auto unit = static_cast<int>(glyphs[glyph].cluster);
      return static_cast<int>(std::ranges::upper_bound(segments_, unit, {}, &Segment::unit) -
                              segments_.begin() - 1);
    };
    int owner = end;
    for (unsigned at = 0; at < count;) {
      const int before = std::exchange(owner, owner_of(at));
      const float left = in_pixels(line.width);
      for (; at < count && owner_of(at) == owner; ++at) {
        line.glyphs.push_back(
            {lead.face,
             glyphs[at].codepoint,
             {in_pixels(line.width + positions[at].x_offset), -in_pixels(positions[at].y_offset)},
             segments_[owner].byte});
        line.width += positions[at].x_advance;
      }
      // The characters of a ligature share its width.
      const int shared = (backwards ? before : at < count ? owner_of(at) : end) - owner;
      const float each = (in_pixels(line.width) - left) / static_cast<float>(std::max(shared, 1));
      for (int part = 0; part < shared; ++part) {
        const auto place = static_cast<float>(backwards ? shared - 1 - part : part);
        ShapedText::Character& character = line.characters[owner + part - line.first];
        character.left = left + place * each;
        character.right = left + (place + 1) * each;
      }
    }
  }

  const std::u16string& units_;
  const std::vector<Segment>& segments_;
  const Typefaces& faces_;
  int em_;
  float width_;
  bool right_to_left_ = false;
  Owned<hb_buffer_t, hb_buffer_destroy> buffer_{hb_buffer_create()};
};

/// Where two directions meet, the caret stays with the run that is embedded deeper.
void place_carets(ShapedLine& line, const std::vector<Segment>& segments) {
  const auto level = [&](int at) { return segments[line.first + at].level; };
  const auto edge = [&](int at, bool leading) {
    return (level(at) % 2 == 0) == leading ? line.characters[at].left : line.characters[at].right;
  };
  const auto visible = static_cast<int>(line.characters.size());
  for (int at = 0; at < visible; ++at) {
    const bool leaves_run = at > 0 && level(at - 1) > level(at);
    line.characters[at].caret = leaves_run ? edge(at - 1, false) : edge(at, true);
  }
  const float last = visible > 0 ? edge(visible - 1, false) : 0;
  line.characters.resize(line.end - line.first, {.left = last, .right = last, .caret = last});
}

float share_on_left(TextAlign align, bool right_to_left) {
  if (align == TextAlign::center) return 0.5F;
  return (align == TextAlign::end) != right_to_left ? 1 : 0;
}

}  // namespace

int em_of(const TextFormat& format) {
  return static_cast<int>(std::round(clamp_number(format.size, 1, 4096)));
}

float line_height_of(const Typeface& face, int em) {
  const hb_font_extents_t extents = face.extents(em);
  return std::ceil(greater(in_pixels(extents.ascender - extents.descender + extents.line_gap),
                           1.25F * static_cast<float>(em)));
}

ShapedText lay_out(const SegmentedText& text, const Typefaces& faces, const TextFormat& format) {
  std::vector<ShapedLine> lines = Typesetter(text, faces, format).lines();
  ShapedText shaped;
  shaped.em = em_of(format);
  shaped.faces = faces;
  shaped.lines = static_cast<int>(lines.size());
  shaped.line_height = line_height_of(*faces.front(), shaped.em);
  shaped.right_to_left = lines.front().right_to_left;
  shaped.size = {
      std::ceil(in_pixels(std::ranges::max_element(lines, {}, &ShapedLine::width)->width)),
      shaped.line_height * static_cast<float>(shaped.lines)};
  shaped.characters.clear();

  const hb_font_extents_t extents = faces.front()->extents(shaped.em);
  const float baseline =
      std::round((shaped.line_height + in_pixels(extents.ascender + extents.descender)) / 2);
  for (int number = 0; number < shaped.lines; ++number) {
    ShapedLine& line = lines[number];
    const float indent =
        (shaped.size.x - in_pixels(line.width)) * share_on_left(format.align, line.right_to_left);
    for (ShapedText::Glyph glyph : line.glyphs) {
      glyph.origin += Vec2{indent, baseline + static_cast<float>(number) * shaped.line_height};
      shaped.glyphs.push_back(glyph);
    }
    place_carets(line, text.segments);
    for (const ShapedText::Character& one : line.characters) {
      shaped.characters.push_back({text.segments[shaped.characters.size()].byte, number,
                                   one.left + indent, one.right + indent, one.caret + indent});
    }
  }
  return shaped;
}

}  // namespace orrery::detail
