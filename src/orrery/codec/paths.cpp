#include <orrery/codec/paths.hpp>

#include <charconv>

#include <orrery/codec/detail/spelling.hpp>
#include <orrery/codec/node.hpp>

namespace orrery {
namespace {

Result<std::size_t> index_of_step(ValueView whole, std::string_view step) {
  const Type& type = whole.type();
  if (type.kind == TypeKind::structure)
    return match_name(step, detail::names_of(type.fields), "field");
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
  if (type.kind < TypeKind::array || error != std::errc() || end != step.data() + step.size()) {
    return Error{ErrorCode::not_found,
                 fmt::format("a {} has no field {}.", type.name, detail::shown(step))};
  }
  if (index < whole.size()) return index;
  return Error{ErrorCode::not_found, fmt::format("a {} of {} has no part {}. They count from 0.",
                                                 type.name, whole.size(), index)};
}

/// Its key and its element.
std::pair<ValueView, ValueView> entry_at(ValueView map, std::size_t index) {
  std::pair found(map, map);
  map.entries([&](ValueView key, ValueView element) {
    if (index-- == 0) found = {key, element};
  });
  return found;
}

ValueView part_at(ValueView whole, std::size_t index) {
  return whole.type().kind == TypeKind::map ? entry_at(whole, index).second : whole[index];
}

ValueRef part_at(ValueRef whole, std::size_t index) {
  return whole.type().kind == TypeKind::map ? whole.entry(entry_at(whole, index).first)
                                            : whole.part(index);
}

template <class Whole>
Result<Whole> follow_path(Whole whole, std::string_view path) {
  const std::size_t dot = path.find('.');
  ORRERY_TRY_ASSIGN(const std::size_t index, index_of_step(whole, path.substr(0, dot)));
  if (dot == std::string_view::npos) return part_at(whole, index);
  return follow_path(part_at(whole, index), path.substr(dot + 1));
}

}  // namespace

Result<ValueRef> field_at(ValueRef whole, std::string_view path) {
  return follow_path(whole, path);
}
Result<ValueView> field_at(ValueView whole, std::string_view path) {
  return follow_path(whole, path);
}

}  // namespace orrery
