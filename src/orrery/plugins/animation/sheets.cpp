// Figures from Aseprite sheets: tags become clips, and a slice's pivot places each frame.
#include <algorithm>

#include <orrery/assets/aseprite/sheet.hpp>
#include <orrery/assets/store.hpp>
#include <orrery/core/detail/ascii.hpp>
#include <orrery/core/log.hpp>
#include <orrery/plugins/animation/figures.hpp>

namespace orrery {
namespace {

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_separator(char letter) {
  return std::string_view(" _-/:.").find(letter) != std::string::npos;
}

/// "ne", "North-East", "up_right" and "RightUp" are the same.
std::optional<Compass> way_called(std::string_view words) {
  constexpr std::array<std::string_view, 8> spellings{
      " e east right ", " ne northeast upright rightup ",
      " n north up ",   " nw northwest upleft leftup ",
      " w west left ",  " sw southwest downleft leftdown ",
      " s south down ", " se southeast downright rightdown "};
  std::string joined = detail::lower_case(words);
  std::erase_if(joined, is_separator);
  for (std::size_t way = 0; way < spellings.size(); ++way) {
    if (spellings[way].find(' ' + joined + ' ') != std::string::npos) {
      return static_cast<Compass>(way);
    }
  }
  return std::nullopt;
}

struct TagName {
  std::string clip;
  std::optional<Compass> way;
};

/// Splits off the longest run of last words that is a direction.
TagName split_direction(std::string_view tag) {
  constexpr std::size_t longest_direction = 12;
  for (std::size_t at = std::max(tag.size(), longest_direction + 1) - longest_direction;
       at < tag.size(); ++at) {
    const bool word_begins =
        is_separator(tag[at]) || (is_capital(tag[at]) && !is_capital(tag[at - 1]));
    const std::optional<Compass> way = word_begins ? way_called(tag.substr(at)) : std::nullopt;
    if (way) return {detail::lower_case(tag.substr(0, at)), way};
  }
  return {detail::lower_case(tag), std::nullopt};
}

/// A lone "up" or "down", as in "sit down", is no direction.
std::vector<TagName> names_of(const std::vector<aseprite::Tag>& tags, bool directions) {
  std::vector<TagName> names;
  std::map<std::string, std::set<Compass>> ways;
  for (const aseprite::Tag& tag : tags) {
    const TagName& name = names.emplace_back(split_direction(tag.name));
    if (name.way) ways[name.clip].insert(*name.way);
  }
  for (std::size_t i = 0; i < tags.size(); ++i) {
    const bool upright = names[i].way == Compass::north || names[i].way == Compass::south;
    if (!directions || (upright && ways[names[i].clip].size() == 1)) {
      names[i] = {detail::lower_case(tags[i].name), std::nullopt};
    }
  }
  return names;
}

const aseprite::SliceKey* first_pivot_of(const aseprite::Slice& slice) {
  const auto found = std::ranges::find_if(slice.keys, [](const auto& key) { return !!key.pivot; });
  return found != slice.keys.end() ? &*found : nullptr;
}

/// Null if none is wanted and there is none.
Result<const aseprite::Slice*> pivot_slice_of(const aseprite::Sheet& sheet,
                                              const std::string& wanted) {
  std::vector<std::string> names;
  for (const aseprite::Slice& slice : sheet.slices) {
    if (first_pivot_of(slice) == nullptr) continue;
    if (wanted.empty() || slice.name == wanted) return &slice;
    names.push_back(slice.name);
  }
  if (wanted.empty()) return nullptr;
  return Error{ErrorCode::not_found, unknown_name("slice with a pivot", wanted, names)};
}

Cel cel_of(const aseprite::Sheet& sheet, const std::string& figure, int index,
           const aseprite::Slice* slice, float pixels_per_metre) {
  const aseprite::Frame& frame = sheet.frames[index];
  const Vec2 canvas = to_vec2(frame.source_size);
  Cel cel{aseprite::frame_sprite(figure, index),
          std::chrono::milliseconds(std::max(1, frame.milliseconds)), canvas / pixels_per_metre};
  if (slice == nullptr) return cel;
  const aseprite::SliceKey* key = slice->key_at(index);
  if (key == nullptr || !key->pivot || key->area.size == Int2{}) key = first_pivot_of(*slice);
  const Vec2 from_top = (to_vec2(key->area.corner) + to_vec2(*key->pivot)) / canvas;
  cel.pivot = Vec2{from_top.x, 1 - from_top.y};
  return cel;
}

bool is_reversed(const aseprite::Tag& tag) {
  using enum aseprite::Direction;
  return tag.direction == reverse || tag.direction == ping_pong_reverse;
}

void play_as(const aseprite::Tag& tag, AnimationClip& clip) {
  using enum aseprite::Direction;
  if (is_reversed(tag)) clip.reversed();
  if (tag.direction == ping_pong || tag.direction == ping_pong_reverse) clip.ping_pong();
  if (const std::optional<std::int64_t> steps = tag.steps()) clip.steps(*steps);
}

Result<> add_clips(AnimatedFigure& figure, const aseprite::Sheet& sheet, const Place& file,
                   const SheetOptions& options) {
  constexpr std::int64_t most_cels = 1'000'000;
  ORRERY_TRY_ASSIGN(const aseprite::Slice* slice, pivot_slice_of(sheet, options.pivot_slice));
  const std::vector<aseprite::Tag> whole{{"idle", 0, static_cast<int>(sheet.frames.size()) - 1}};
  const std::vector<aseprite::Tag>& tags = sheet.tags.empty() ? whole : sheet.tags;
  const std::vector<TagName> names = names_of(tags, options.directions);
  std::set<std::pair<std::string, std::optional<Compass>>> seen;
  std::map<std::string, bool> reversed;  // by clip, as its first side is
  std::int64_t count = 0;
  for (std::size_t i = 0; i < tags.size(); ++i) {
    const auto& [name, way] = names[i];
    if (name.empty()) continue;
    if (!seen.emplace(name, way).second) {
      notify_once(R"({}: the tag "{}" repeats an earlier one, and is left out.)", file.file,
                  tags[i].name);
      continue;
    }
    count += tags[i].to - tags[i].from + 1;
    if (count > most_cels) {
      return Error{ErrorCode::too_large, "its tags cover more than a million frames in all."};
    }
    std::vector<Cel> cels;
    for (int frame = tags[i].from; frame <= tags[i].to; ++frame) {
      cels.push_back(cel_of(sheet, figure.name().text, frame, slice, options.pixels_per_metre));
    }
    AnimationClip& clip = figure.clip(SourceName(name, file));
    if (!clip.has_frames()) play_as(tags[i], clip);
    if (reversed.emplace(name, is_reversed(tags[i])).first->second != is_reversed(tags[i]))
      std::ranges::reverse(cels);
    if (way) {
      clip.frames(*way, std::move(cels));
    } else {
      clip.frames(std::move(cels));
    }
  }
  return {};
}

}  // namespace

AnimatedFigure& Figures::load(const SourceName& name, const std::filesystem::path& file,
                              const SheetOptions& options) {
  AnimatedFigure& figure = add(name);
  const Place place{assets_->find(file).string()};
  const Result<> outcome = [&]() -> Result<> {
    if (!(options.pixels_per_metre > 0)) return name.error("pixels_per_metre must be above 0.");
    ORRERY_TRY_ASSIGN(const auto sheet, assets_->load(file, load_aseprite));
    sheets_.push_back({name.text, sheet, options.smooth});
    return add_clips(figure, *sheet, place, options);
  }();
  if (!outcome) {
    Error error = outcome.error();
    if (error.place.file.empty()) error.place = place;
    mistakes_.add(std::move(error));
    unread_.push_back(name.name);
  }
  return figure;
}

}  // namespace orrery
