#include <orrery/text/fonts.hpp>

#include <algorithm>
#include <cmath>
#include <list>
#include <map>
#include <tuple>

#include <orrery/frame/frame.hpp>
#include <orrery/text/detail/families.hpp>
#include <orrery/text/detail/glyph_cache.hpp>
#include <orrery/text/detail/layout.hpp>

namespace orrery {
namespace {

/// Of each of the two generations of shaped texts, in characters; a text counts 32 more.
constexpr std::size_t shaped_budget = 1 << 17;
constexpr std::size_t most_atlases = 8;

/// Small glyphs have a picture for each third of a pixel, which keeps their spacing even.
float places_in_a_pixel(int em) { return em < 32 ? 3 : 1; }

/// Four sizes to the octave, so that a zoom does not draw every glyph anew in every frame.
int em_to_show(float pixels) {
  const float wanted = clamp_number(pixels, 4, detail::GlyphCache::largest_em);
  return static_cast<int>(std::round(std::exp2(std::ceil(std::log2(wanted) * 4) / 4)));
}

}  // namespace

struct Fonts::State {
  template <class Text>
  using Key = std::tuple<Name, int, bool, float, TextAlign, Text>;
  using Generation = std::map<Key<std::string>, std::shared_ptr<const ShapedText>, std::less<>>;

  void forget_shapes() {
    recent.clear();
    older.clear();
    weight = 0;
  }

  detail::GlyphCache& glyphs_in(const Atlas& atlas, const Canvas& canvas) {
    if (&atlas != &canvas.atlas()) stop("text must be drawn with the atlas of its frame.");
    auto found = std::ranges::find(atlases, atlas.identity(), &Glyphs::atlas);
    if (found == atlases.end()) found = atlases.emplace(found, atlas.identity());
    atlases.splice(atlases.begin(), atlases, found);
    if (atlases.size() > most_atlases) atlases.pop_back();
    return found->cache;
  }

  struct Glyphs {
    explicit Glyphs(std::uint64_t identity) : atlas(identity) {}
    std::uint64_t atlas;
    detail::GlyphCache cache;
  };

  detail::Families families;
  detail::Segmenter segmenter;
  Generation recent;
  Generation older;
  std::size_t weight = 0;  ///< of `recent`
  std::list<Glyphs> atlases;
};

Fonts::Fonts() : state_(std::make_unique<State>()) {}
Fonts::Fonts(Fonts&&) noexcept = default;
Fonts& Fonts::operator=(Fonts&&) noexcept = default;
Fonts::~Fonts() = default;

Result<> Fonts::add(std::string_view name, std::string file, std::string bold_file) {
  state_->forget_shapes();
  return state_->families.add(name, std::move(file), std::move(bold_file));
}

Result<> Fonts::set_fallbacks(std::vector<Name> fonts) {
  state_->forget_shapes();
  return state_->families.set_fallbacks(std::move(fonts));
}

std::shared_ptr<const ShapedText> Fonts::shape(std::string_view utf8, const TextFormat& format) {
  State& state = *state_;
  const State::Key<std::string_view> key{format.font,  detail::em_of(format),
                                         format.bold,  greater(0, format.width),
                                         format.align, utf8};
  if (const auto found = state.recent.find(key); found != state.recent.end()) return found->second;

  std::shared_ptr<const ShapedText> shaped;
  if (const auto found = state.older.find(key); found != state.older.end()) {
    shaped = found->second;
  } else {
    const detail::Typefaces faces = state.families.faces_for(format.font, format.bold);
    shaped = std::make_shared<const ShapedText>(
        detail::lay_out(state.segmenter.cut(utf8, faces), faces, format));
  }
  if (state.weight > shaped_budget) {
    state.older = std::exchange(state.recent, {});
    state.weight = 0;
  }
  state.weight += utf8.size() + 32;
  state.recent.emplace(State::Key<std::string>(key), shaped);
  return shaped;
}

float Fonts::line_height(const TextFormat& format) {
  return shape("", {format.font, format.size, format.bold})->line_height;
}

void Fonts::draw(Canvas& overlay, Atlas& atlas, const ShapedText& text, Vec2 top_left, Color color,
                 float z) {
  detail::GlyphCache& cache = state_->glyphs_in(atlas, overlay);
  const Vec2 corner{std::round(top_left.x), std::round(top_left.y)};
  const Rect near = overlay.visible().grown(Vec2{2, 2} * static_cast<float>(text.em));
  const float places = places_in_a_pixel(text.em);
  for (const ShapedText::Glyph& glyph : text.glyphs) {
    if (!near.contains(corner + glyph.origin)) continue;
    const float x = std::round(glyph.origin.x * places) / places;
    const auto shift = static_cast<int>(std::lround((x - std::floor(x)) * detail::Typeface::units));
    const detail::CachedGlyph found =
        cache.find(atlas, *text.faces[glyph.face], glyph.index, text.em, shift);
    if (!found.sprite) continue;
    overlay.sprite(
        {.image = found.sprite,
         .position = corner + Vec2{std::floor(x), std::round(glyph.origin.y)} + found.corner,
         .size = found.size,
         .pivot = pivots::top_left,
         .tint = color,
         .z = z});
  }
}

void Fonts::draw_in_world(Frame& frame, Atlas& atlas, const ShapedText& text, Vec2 top_left,
                          float scale, Color color, float z) {
  detail::GlyphCache& cache = state_->glyphs_in(atlas, frame);
  const float metres = static_cast<float>(text.em) * scale;
  const int em = em_to_show(metres / frame.pixel_size());
  const float texel = metres / static_cast<float>(em);
  const Rect near = frame.visible().grown(Vec2{2, 2} * metres);
  for (const ShapedText::Glyph& glyph : text.glyphs) {
    const Vec2 origin = top_left + glyph.origin * Vec2{scale, -scale};
    if (!near.contains(origin)) continue;
    const detail::CachedGlyph found =
        cache.find(atlas, *text.faces[glyph.face], glyph.index, em, 0);
    if (!found.sprite) continue;
    frame.sprite({.image = found.sprite,
                  .position = origin + found.corner * Vec2{texel, -texel},
                  .size = found.size * texel,
                  .pivot = pivots::top_left,
                  .tint = color,
                  .z = z});
  }
}

}  // namespace orrery
