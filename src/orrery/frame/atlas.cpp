#include <orrery/frame/atlas.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>
#include <string>
#include <utility>

#include <orrery/core/log.hpp>
#include <orrery/frame/detail/font.hpp>

namespace orrery {
namespace {
std::atomic<std::uint64_t> atlases_made = 0;
}

Atlas::Atlas() : slots_(512), slot_mask_(slots_.size() - 1), identity_(++atlases_made) {
  set_pixels(sheets_.emplace_back(),
             Image({2, 1}, colors::white).rectangle({{}, {1, 1}}, colors::magenta));
  regions_ = {{0, {{0, 0}, {1, 1}}}, {0, {{1, 0}, {1, 1}}}};
  slot_for(Name()).region = blank;
  set_pixels(sheets_.emplace_back(), detail::font_sheet());
  for (int glyph = 0; glyph < detail::glyph_count; ++glyph) {
    regions_.push_back({1, detail::glyph_area(glyph)});
  }
}

Atlas::Slot& Atlas::slot_for(Name name) {
  std::size_t at = first_slot(name);
  while (slots_[at].region != missing && slots_[at].name != name) {
    at = (at + 1) & slot_mask_;
  }
  return slots_[at];
}

Atlas::Slot& Atlas::claim(std::string_view name) {
  if (name.empty()) stop("a sprite needs a name: the empty one stands for a plain rectangle.");
  if (regions_.size() * 4 >= slots_.size()) {
    slot_mask_ = slots_.size() * 2 - 1;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
      if (slot.region != missing) slot_for(slot.name) = slot;
    }
  }
  const Name handle(name);
  Slot& slot = slot_for(handle);
  if (slot.region == missing) {
    slot = {handle, static_cast<std::uint32_t>(regions_.size())};
    regions_.emplace_back();
  }
  return slot;
}

void Atlas::add(std::string_view name, Image image, Filter filter) {
  if (image.empty()) stop(R"(the sprite "{}" has no pixels.)", name);
  Slot& slot = claim(name);
  if (slot.own_sheet == 0) {
    slot.own_sheet = static_cast<std::uint32_t>(sheets_.size());
    sheets_.emplace_back();
  }
  Sheet& sheet = sheets_[slot.own_sheet];
  Region& region = regions_[slot.region];
  const bool replaces = !sheet.image.empty();
  const Region whole{slot.own_sheet, {{}, image.size()}, filter};
  if (sheet.image != image) {
    set_pixels(sheet, std::move(image));
  } else if (region.sheet == whole.sheet && region.area == whole.area && region.filter == filter) {
    return;
  }
  region = whole;
  ++revision_;
  if (!replaces) return;
  for (Region& part : regions_) {
    if (part.sheet != whole.sheet) continue;
    part.filter = filter;
    if (!sheet.image.contains(part.area)) part = regions_[missing];
  }
}

Result<> Atlas::add_part(std::string_view name, Name whole, const PixelRect& area) {
  if (!whole || !contains(whole)) {
    return Error{
        ErrorCode::not_found,
        fmt::format(R"("{}" is a part of "{}", which is not in the atlas. Add that first.)", name,
                    whole.text())};
  }
  Region part = regions_[find(whole)];
  const Int2 size = part.area.size;
  if (area.corner.x < 0 || area.corner.y < 0 || area.size.x < 1 || area.size.y < 1 ||
      area.size.x > size.x - area.corner.x || area.size.y > size.y - area.corner.y) {
    return Error{ErrorCode::malformed,
                 fmt::format(R"("{}" is {}x{} at ({}, {}), which is no part of "{}" ({}x{}).)",
                             name, area.size.x, area.size.y, area.corner.x, area.corner.y,
                             whole.text(), size.x, size.y)};
  }
  part.area = {part.area.corner + area.corner, area.size};
  const std::uint32_t index = claim(name).region;
  Region& region = regions_[index];
  if (region.sheet != part.sheet || region.area != part.area) ++revision_;
  region = part;
  return {};
}

Int2 Atlas::size_of(Name name) const {
  return contains(name) ? regions_[find(name)].area.size : Int2{};
}

void Atlas::set_pixels(Sheet& sheet, Image image) {
  sheet.image = std::move(image);
  sheet.opaque = std::ranges::all_of(sheet.image.pixels(), [](Color c) { return c.a == 255; });
  sheet.revision = ++revision_;
  if (sheet.image.width() > sheet.room.size.x || sheet.image.height() > sheet.room.size.y) {
    place(sheet);
  }
}

void Atlas::place(Sheet& sheet) {
  const Int2 size = sheet.image.size();
  sheet.pages_across = (size.x + page_side - 1) / page_side;
  if (size.x > page_side || size.y > page_side) {
    sheet.page = pages();
    sheet.room = {{}, size};
    // Small images can still go below it, in its last row of pages.
    for (int top = 0; top < size.y; top += page_side) {
      page_heights_.insert(page_heights_.end(), sheet.pages_across,
                           std::min(size.y - top, page_side));
    }
    return;
  }
  auto shelf = std::ranges::find_if(shelves_, [&](const Shelf& old) {
    return size.y <= old.height && old.height <= size.y * 3 / 2 && old.used + size.x <= page_side;
  });
  if (shelf == shelves_.end()) {
    auto taken = std::ranges::find_if(page_heights_,
                                      [&](int height) { return height + size.y <= page_side; });
    if (taken == page_heights_.end()) taken = page_heights_.insert(taken, 0);
    shelf =
        shelves_.insert(shelf, {static_cast<int>(taken - page_heights_.begin()), *taken, size.y});
    *taken += size.y;
  }
  sheet.page = shelf->page;
  sheet.room = {{shelf->used, shelf->top}, {size.x, shelf->height}};
  shelf->used += size.x;
}

void Atlas::report_unknown(Name name) const {
  // A crowd usually lacks the same sprite, and must not queue for the lock each frame.
  thread_local std::pair<std::uint64_t, Name> latest;
  const std::pair report(identity_, name);
  if (std::exchange(latest, report) == report) return;
  static std::mutex mutex;
  static std::set<std::pair<std::uint64_t, Name>> reported;
  const std::lock_guard lock(mutex);
  if (!reported.insert(report).second) return;
  std::vector<std::string> known;
  for (const Slot& slot : slots_) {
    if (slot.name && !slot.name.text().starts_with("orrery.")) known.push_back(slot.name.text());
  }
  notify("{} It is drawn in magenta.", unknown_name("sprite", likely_text(name, known), known));
}

}  // namespace orrery
