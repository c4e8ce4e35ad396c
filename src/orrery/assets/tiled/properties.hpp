// The custom properties that Tiled lets a designer put on a map, layer, tileset, tile or object.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <orrery/core/color.hpp>
#include <orrery/core/vector.hpp>

namespace orrery::tiled {

struct Property;

/// A reference to an object of the map, for `TiledMap::find_object`. Zero refers to none.
struct ObjectId {
  int id = 0;

  friend bool operator==(ObjectId, ObjectId) = default;
};

/// Properties in order of name. Each reader gives its fallback when the property is absent or of
/// another type.
class Properties {
 public:
  Properties() = default;
  /// Of two with one name, the earlier is kept.
  explicit Properties(std::vector<Property> properties);

  [[nodiscard]] const Property* find(std::string_view name) const;
  /// Null unless the property is there and holds a T, one of the types of `Property::Value`.
  template <class T>
  [[nodiscard]] const T* get(std::string_view name) const;

  [[nodiscard]] bool flag(std::string_view name, bool fallback = false) const;
  /// Of an int or a float.
  [[nodiscard]] float number(std::string_view name, float fallback = 0) const;
  [[nodiscard]] std::string_view text(std::string_view name, std::string_view fallback = {}) const;
  /// The members of a class property; empty if there is none.
  [[nodiscard]] const Properties& members(std::string_view name) const;

  /// Adds those of `defaults` that are not here.
  void inherit(const Properties& defaults);
  [[nodiscard]] const std::vector<Property>& all() const { return sorted_; }

 private:
  std::vector<Property> sorted_;
};

struct Property {
  /// Tiled's string, int, float, bool, color, file, object, class and list. A file's path is ready
  /// to open, and a colour that was never set is `colors::clear`. A Vec2 is one of LDtk's points,
  /// in pixels.
  using Value = std::variant<std::string, std::int64_t, double, bool, Color, std::filesystem::path,
                             ObjectId, Properties, std::vector<Property>, Vec2>;

  std::string name;
  std::string custom_type;  ///< the name of its class or enum, if it has one
  Value value;
  bool unset = false;    ///< a colour that was never set
  bool guessed = false;  ///< the file does not record its type, so a string may be a colour
};

template <class T>
const T* Properties::get(std::string_view name) const {
  const Property* property = find(name);
  return property != nullptr ? std::get_if<T>(&property->value) : nullptr;
}

}  // namespace orrery::tiled
