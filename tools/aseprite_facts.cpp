// What `orrery inspect` says of an Aseprite sheet.
#include <orrery/assets/aseprite/sheet.hpp>
#include <orrery/frame/image_file.hpp>

#include "asset_facts.hpp"

namespace orrery::tool {

Result<Facts> aseprite_facts(const std::filesystem::path& file) {
  ORRERY_TRY_ASSIGN(const aseprite::Sheet sheet, load_aseprite(file));
  ORRERY_TRY(load_image(sheet.image));
  std::vector<Facts> tags;
  for (const aseprite::Tag& tag : sheet.tags) {
    Facts& item = tags.emplace_back();
    item.text("name", tag.name);
    item.number("from", tag.from);
    item.number("to", tag.to);
    item.text("direction", name_of(tag.direction));
    item.number("repeat", tag.repeat);
  }
  std::vector<Facts> slices;
  for (const aseprite::Slice& slice : sheet.slices) {
    Facts& item = slices.emplace_back();
    item.text("name", slice.name);
    item.number("keys", std::ssize(slice.keys));
  }
  Facts facts;
  facts.text("format", "aseprite");
  facts.text("form", sheet.form == aseprite::Form::hash ? "hash" : "array");
  facts.text("image", sheet.image.filename().string());
  facts.number("width", sheet.image_size.x);
  facts.number("height", sheet.image_size.y);
  facts.number("frames", std::ssize(sheet.frames));
  facts.number("duration_ms", sheet.milliseconds());
  facts.list("tags", tags);
  facts.list("slices", slices);
  return facts;
}

}  // namespace orrery::tool
