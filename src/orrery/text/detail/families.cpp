#include <orrery/text/detail/families.hpp>

#include <algorithm>

#include <orrery/core/log.hpp>
#include <orrery/text/detail/built_in_fonts.hpp>

namespace orrery::detail {

Families::Families()
    : built_in_{
          {{},
           *Typeface::open(interface_font(false), {.literal = true}),
           *Typeface::open(interface_font(true), {.literal = true})},
          {{}, *Typeface::open(broad_font(false), {}), *Typeface::open(broad_font(true), {})},
          {{}, *Typeface::open(cjk_font(), {}), *Typeface::open(cjk_font(), {.thickened = true})}} {
}

Result<> Families::add(std::string_view name, std::string file, std::string bold_file) {
  if (name.empty()) stop("a font needs a name: the empty one stands for the built-in font.");
  const bool thickened = bold_file.empty();
  const auto bytes = std::make_shared<const std::string>(std::move(file));
  const auto bold_bytes =
      thickened ? bytes : std::make_shared<const std::string>(std::move(bold_file));
  const auto regular = Typeface::open(*bytes, {}, bytes);
  const auto bold = Typeface::open(*bold_bytes, {.thickened = thickened}, bold_bytes);
  if (!regular || !bold) {
    const Error& error = (regular ? bold : regular).error();
    return Error{error.code, fmt::format(R"(the {}font "{}" cannot be used: {})",
                                         regular ? "bold " : "", name, error.message)};
  }
  auto family = std::ranges::find(added_, Name(name), &Family::name);
  if (family == added_.end()) family = added_.emplace(family);
  *family = {name, *regular, *bold};
  return {};
}

Result<> Families::set_fallbacks(std::vector<Name> fonts) {
  for (const Name font : fonts) {
    if (find(font) == nullptr) return Error{ErrorCode::not_found, unknown(font)};
  }
  fallbacks_ = std::move(fonts);
  return {};
}

Typefaces Families::faces_for(Name font, bool bold) const {
  Typefaces faces;
  const auto append = [&](const Family& family) {
    const auto& face = bold ? family.bold : family.regular;
    if (std::ranges::find(faces, face) == faces.end()) faces.push_back(face);
  };
  const Family* own = find(font);
  if (own == nullptr) notify_once("{} The built-in font stands in.", unknown(font));
  append(own != nullptr ? *own : built_in_.front());
  if (fallbacks_) {
    for (const Name fallback : *fallbacks_) append(*find(fallback));
  } else {
    std::ranges::for_each(added_, append);
  }
  std::ranges::for_each(built_in_, append);
  return faces;
}

const Families::Family* Families::find(Name font) const {
  if (!font) return &built_in_.front();
  const auto found = std::ranges::find(added_, font, &Family::name);
  return found == added_.end() ? nullptr : &*found;
}

std::string Families::unknown(Name font) const {
  std::vector<std::string> known(added_.size());
  std::ranges::transform(added_, known.begin(), [](const Family& one) { return one.name.text(); });
  return unknown_name("font", likely_text(font, known), known);
}

}  // namespace orrery::detail
