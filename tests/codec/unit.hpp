// A struct with a field of every kind, and two ways to read one.
#pragma once

#include <orrery/codec/yaml.hpp>
#include <orrery/core/color.hpp>
#include <orrery/core/reflect.hpp>
#include <orrery/core/vector.hpp>

namespace codec_test {
using namespace orrery;

enum class Side { red, dark_blue };

struct Unit {
  std::string name;
  Side side = Side::red;
  Vec2 at;
  std::uint8_t level = 1;
  bool asleep = false;
  std::optional<std::int64_t> target;
  std::vector<int> route;
  std::variant<int, Vec2> order;
  std::map<std::string, double> skills;
  Color color;
  Name look;

  friend bool operator==(const Unit&, const Unit&) = default;
};

struct Squad {
  std::vector<Unit> units;
  float max_speed = 1;
  std::vector<float> gaps;
  std::vector<Color> flags;
  std::optional<Color> trim;

  friend bool operator==(const Squad&, const Squad&) = default;
};

template <class T>
Result<T> from_yaml(std::string_view text) {
  ORRERY_TRY_ASSIGN(const Node node, parse_yaml(text));
  T value{};
  ORRERY_TRY(read_value(node, ValueRef::of(value)));
  return value;
}

template <class T>
std::string complaint(std::string_view yaml) {
  const Result<T> value = in_file("f.yaml", from_yaml<T>(yaml));
  return value ? "accepted" : value.error().text();
}

}  // namespace codec_test
