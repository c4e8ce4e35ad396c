// Fonts: UTF-8 in any script, shaped, wrapped and drawn. For the pixel font, see `Canvas::text`.
// Sizes depend on the fonts that a build has, so none of this is for the simulation.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <orrery/core/color.hpp>
#include <orrery/core/result.hpp>
#include <orrery/text/shaped_text.hpp>

namespace orrery {

class Atlas;
class Canvas;
class Frame;

/// For one thread at a time. Keep one for a whole run: it holds the caches.
class Fonts {
 public:
  Fonts();
  Fonts(Fonts&&) noexcept;
  Fonts& operator=(Fonts&&) noexcept;
  ~Fonts();

  /// From the bytes of TrueType or OpenType files. Without a bold file, bold is the regular face
  /// thickened. Adding a name again replaces its font.
  Result<> add(std::string_view name, std::string file, std::string bold_file = {});
  /// A character that a text's font lacks comes from the first of these that has it, and failing
  /// those from the built-in fonts. Until this is called they are all added fonts, in order.
  Result<> set_fallbacks(std::vector<Name> fonts);

  /// Texts that were shaped lately are kept, so call it every frame.
  std::shared_ptr<const ShapedText> shape(std::string_view utf8, const TextFormat& format);
  float line_height(const TextFormat& format);

  /// On an overlay, at the nearest whole pixel. `atlas` is the canvas's, and gets the glyphs.
  void draw(Canvas& overlay, Atlas& atlas, const ShapedText& text, Vec2 top_left, Color color,
            float z = 0);
  /// Among the world's sprites, with `scale` metres for each of the text's pixels.
  void draw_in_world(Frame& frame, Atlas& atlas, const ShapedText& text, Vec2 top_left, float scale,
                     Color color, float z = 0);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery
