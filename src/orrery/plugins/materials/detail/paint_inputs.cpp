#include <orrery/plugins/materials/detail/paint_inputs.hpp>

#include <fmt/format.h>

namespace orrery::detail {
namespace {

std::string_view glsl_type(InputKind kind) {
  constexpr std::string_view names[] = {"float", "int", "bool", "vec2", "vec3", "vec4"};
  return names[static_cast<std::size_t>(kind)];
}

}  // namespace

std::string declare_inputs(const Type& type, std::span<const InputKind> kinds) {
  std::string glsl = "float seconds = parameter(0);\n";
  if (kinds.empty()) return glsl;
  glsl += "struct Inputs {";
  std::vector<std::string> values;
  std::size_t at = 1;
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    std::vector<std::string> numbers(numbers_in(kinds[i]));
    for (std::string& number : numbers) number = fmt::format("parameter({})", at++);
    if (kinds[i] == InputKind::color) {
      numbers = {fmt::format("unpackUnorm4x8(uint({}) | uint({}) << 24)", numbers[0], numbers[1])};
    }
    glsl += fmt::format(" {} {};", glsl_type(kinds[i]), type.fields[i].name);
    values.push_back(fmt::format("{}({})", glsl_type(kinds[i]), fmt::join(numbers, ", ")));
  }
  return glsl + fmt::format(" }};\nInputs inputs = Inputs({});\n", fmt::join(values, ", "));
}

}  // namespace orrery::detail
