// A material: a game's own GLSL in place of a sprite, fed from a struct and from game time.
//
//     struct Glow { float heat; Color color; };  // `inputs.heat` and `inputs.color` in GLSL
//     const Material<Glow> glow(scenes, "glow.frag");
//     Looks().each(glow.fed_by([](const Fuel& fuel) { return Glow{fuel.left, orange}; }))
#pragma once

#include <orrery/game/scenes.hpp>
#include <orrery/plugins/looks/appearance.hpp>
#include <orrery/plugins/materials/detail/paint_inputs.hpp>

namespace orrery {

namespace detail {
struct CompiledMaterial;

/// The part of a Material that needs no type.
class MaterialShader {
 public:
  MaterialShader(Scenes& scenes, const std::filesystem::path& file, std::string_view inputs,
                 Shader::OnCpu stand_in);

  [[nodiscard]] std::span<const Error> errors() const;
  void apply(Appearance& appearance, const ShaderParameters& parameters) const;
  void draw(Painting& painting, const Sprite& sprite, const ShaderParameters& parameters) const;
  /// Of game time, since the stage was entered.
  static float seconds(const Painting& painting);

 private:
  std::shared_ptr<const CompiledMaterial> compiled_;
  Shader shader_;
};

struct NoInputs {};
}  // namespace detail

/// `Inputs` is a plain struct of up to seven numbers. Copies are cheap and share the code.
template <class Inputs = detail::NoInputs>
class Material {
 public:
  /// Compiles an asset, unless that was done before. One that fails is reported and drawn magenta,
  /// and the game goes on. The CPU renderer calls `stand_in`, or without one draws the sprite.
  Material(Scenes& scenes, const std::filesystem::path& file, Shader::OnCpu stand_in = nullptr)
      : shader_(std::make_shared<const detail::MaterialShader>(
            scenes, file, detail::declare_inputs(type_of<Inputs>(), detail::input_kinds<Inputs>),
            stand_in)) {}

  /// For `Looks::each` or `Looks::under`. The function takes what a function of Looks may, and
  /// returns the Inputs.
  template <class Function>
  [[nodiscard]] auto fed_by(Function function) const {
    return feeding(function, static_cast<decltype(std::function(function))*>(nullptr));
  }
  /// The same, for each entity that has the Inputs as a component.
  [[nodiscard]] auto fed_by_component() const {
    return fed_by([](const Inputs& inputs) { return inputs; });
  }
  /// For a painter that draws by itself.
  void draw(Painting& painting, const Sprite& sprite, const Inputs& inputs = {}) const {
    shader_->draw(painting, sprite, parameters(painting, inputs));
  }
  /// Empty if it works.
  [[nodiscard]] std::span<const Error> errors() const { return shader_->errors(); }

  struct Fed {
    Inputs inputs;
    float seconds = 0;
  };
  /// For a stand-in: `const auto [inputs, seconds] = Material<Glow>::fed(fragment);`
  static Fed fed(const ShaderFragment& fragment) {
    return {detail::unpack_inputs<Inputs>(fragment.parameters), fragment.parameters[0]};
  }

 private:
  static ShaderParameters parameters(const Painting& painting, const Inputs& inputs) {
    return detail::pack_inputs(inputs, detail::MaterialShader::seconds(painting));
  }

  template <class Function, class Return, class... Parameters>
  auto feeding(Function function, std::function<Return(Parameters...)>* /*shape*/) const {
    static_assert(std::is_same_v<Return, Inputs>,
                  "This function must return the material's inputs.");
    return [shader = shader_, function](Appearance& appearance, Painting& painting,
                                        Parameters... given) {
      shader->apply(appearance, parameters(painting, function(given...)));
    };
  }

  std::shared_ptr<const detail::MaterialShader> shader_;
};

/// A function of Looks that takes a material off again: `.under("doused", without_material)`.
inline void without_material(Appearance& appearance) { appearance.shader = nullptr; }

}  // namespace orrery
