#include <orrery/plugins/materials/paint_material.hpp>

#include <magenta.frag.hpp>

#include <orrery/assets/store.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/materials/detail/paint_store.hpp>

namespace orrery::detail {
namespace {

/// A shipped game may have only the compiled file.
std::filesystem::path find_material(const Assets& assets, const std::filesystem::path& file) {
  std::filesystem::path source = assets.find(file);
  if (std::error_code ignored; std::filesystem::exists(source, ignored)) return source;
  return assets.find(std::filesystem::path(file) += ".compiled").replace_extension();
}

}  // namespace

MaterialShader::MaterialShader(Scenes& scenes, const std::filesystem::path& file,
                               std::string_view inputs, Shader::OnCpu stand_in)
    : compiled_(scenes.shared<MaterialStore>().get(find_material(scenes.assets(), file), inputs)),
      shader_(errors().empty() ? Shader(compiled_->code, stand_in)
                               : Shader(shaders::magenta_frag,
                                        [](const ShaderFragment&) { return colors::magenta; })) {}

std::span<const Error> MaterialShader::errors() const { return compiled_->errors; }

void MaterialShader::apply(Appearance& appearance, const ShaderParameters& parameters) const {
  appearance.shade(shader_, parameters);
  if (!errors().empty()) appearance.sprite.tint = colors::white;
}

void MaterialShader::draw(Painting& painting, const Sprite& sprite,
                          const ShaderParameters& parameters) const {
  Appearance appearance{sprite};
  apply(appearance, parameters);
  painting.frame.sprite(appearance.sprite, shader_, parameters);
}

float MaterialShader::seconds(const Painting& painting) {
  const Time entry{painting.current.resource<StageEntry>()->tick,
                   painting.current.resource<Time>()->rate};
  return static_cast<float>(painting.seconds() - entry.seconds());
}

}  // namespace orrery::detail
