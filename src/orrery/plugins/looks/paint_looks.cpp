#include <orrery/plugins/looks/paint.hpp>

#include <orrery/assets/aseprite/sheet.hpp>
#include <orrery/core/log.hpp>
#include <orrery/frame/frame.hpp>
#include <orrery/plugins/animation/animator.hpp>

namespace orrery {
namespace {

/// Metres beyond its sprite within which what a function adds is still drawn across a seam.
constexpr float dressing_reach = 2;

/// Neighbouring entities of one table. A span is empty if they lack that component.
struct LookRows {
  std::span<const Entity> entities;
  std::span<const Position> positions;
  std::span<const Rotation> turns;
  std::span<const AnimationState> states;
  std::span<const EffectLooks> effect_looks;
  std::span<const Effects> effects;
  std::span<const Animator> animators;
  std::span<const Look> looks;
};

template <class... Terms>
auto look_rows(const World& world) {
  return world.query<const Position, Optional<const Rotation>, Optional<const AnimationState>,
                     Optional<const EffectLooks>, Optional<const Effects>, Terms...>();
}

void lay_over(Look& look, const Look& stated) {
  constexpr Look unstated;
  if (stated.image) look.image = stated.image;
  if (stated.size != unstated.size) look.size = stated.size;
  if (stated.tint != unstated.tint) look.tint = stated.tint;
  if (stated.pivot != unstated.pivot) look.pivot = stated.pivot;
  if (stated.flip != unstated.flip) look.flip = stated.flip;
}

/// One painting of all looks.
class LookPass {
 public:
  LookPass(Painting& painting, const Staging& staging, const Figures* figures,
           std::span<const detail::Dresser> dressers)
      : painting_(painting), placer_(painting, staging), figures_(figures), dressers_(dressers) {
    if (const Time* now = painting.current.resource<Time>()) time_ = *now;
  }

  void paint() const {
    paint(look_rows<Optional<const Animator>, const Look>(painting_.current));
    paint(look_rows<const Animator, Without<Look>>(painting_.current));
  }

 private:
  void paint(const auto& query) const {
    if (!placer_.wraps()) {
      const SpriteSlots slots = painting_.frame.sprites(query.count());
      query.parallel_each_batch([&](const Batch& batch, auto... columns) {
        fill({batch.entities, columns...}, slots, batch.first);
      });
      if (dressers_.empty()) return;
    }
    query.each_batch(
        [&](const Batch& batch, auto... columns) { dress({batch.entities, columns...}); });
  }

  [[nodiscard]] bool fits(const detail::Dresser& dresser, const LookRows& rows) const {
    return !(dresser.effect && rows.effects.empty()) &&
           dresser.fits(painting_.current, rows.entities[0]);
  }

  /// Those that no function touches, on any thread.
  void fill(const LookRows& rows, const SpriteSlots& slots, std::size_t first) const {
    if (std::ranges::any_of(dressers_, [&](const auto& one) { return fits(one, rows); })) return;
    const bool plain = rows.animators.empty() && rows.effect_looks.empty();
    const auto fill_with = [&](auto make) {
      for (std::size_t i = 0; i < rows.entities.size(); ++i) {
        Sprite sprite = make(i);
        placer_.place(sprite, painting_.position_of(rows.entities[i], rows.positions[i]));
        slots.set(first + i, sprite);
      }
    };
    if (plain) return fill_with([&](std::size_t i) { return sprite_of(rows, i, rows.looks[i]); });
    fill_with([&](std::size_t i) { return chosen_sprite(rows, i); });
  }

  /// The others, and all where the Space wraps.
  void dress(const LookRows& rows) const {
    SmallList<const detail::Dresser*, 8> fitting;
    for (const detail::Dresser& dresser : dressers_) {
      if (fits(dresser, rows)) fitting.push_back(&dresser);
    }
    if (fitting.empty() && !placer_.wraps()) return;
    for (std::size_t i = 0; i < rows.entities.size(); ++i) {
      Sprite sprite = chosen_sprite(rows, i);
      const float reach = reach_of(sprite) + (fitting.empty() ? 0 : dressing_reach);
      placer_.each_copy(painting_.position_of(rows.entities[i], rows.positions[i]), reach,
                        [&](Vec3 at) {
                          placer_.place(sprite, at);
                          if (fitting.empty()) return painting_.frame.sprite(sprite);
                          draw(dressed({sprite}, rows, i, fitting));
                        });
    }
  }

  [[nodiscard]] Appearance dressed(Appearance appearance, const LookRows& rows, std::size_t i,
                                   std::span<const detail::Dresser* const> fitting) const {
    for (const detail::Dresser* dresser : fitting) {
      const RunningEffect* effect =
          dresser->effect ? rows.effects[i].find(dresser->effect) : nullptr;
      if (dresser->effect && effect == nullptr) continue;
      dresser->dress({painting_, rows.entities[i], appearance, effect});
    }
    return appearance;
  }

  void draw(const Appearance& appearance) const {
    const Sprite& sprite = appearance.sprite;
    if (!appearance.hidden && appearance.shader != nullptr) {
      painting_.frame.sprite(sprite, *appearance.shader, appearance.parameters);
    } else if (!appearance.hidden) {
      painting_.frame.sprite(sprite);
    }
    for (Sprite over : appearance.overlays) {
      placer_.attach(over, sprite);
      painting_.frame.sprite(over);
    }
  }

  [[nodiscard]] Sprite sprite_of(const LookRows& rows, std::size_t i, const Look& look) const {
    const float angle =
        rows.turns.empty() || placer_.upright() ? 0 : painting_.angle_of(rows.entities[i]);
    return {look.image, {}, look.size, angle, look.pivot, look.flip, look.tint};
  }

  /// Under its effects, and animated.
  [[nodiscard]] Sprite chosen_sprite(const LookRows& rows, std::size_t i) const {
    const Look* under_effect = nullptr;
    if (!rows.effect_looks.empty() && !rows.effects.empty()) {
      for (const auto& [effect, look] : rows.effect_looks[i].entries) {
        if (rows.effects[i].has(effect)) under_effect = &look;
      }
    }
    Look look = rows.looks.empty() ? Look{} : rows.looks[i];
    if (under_effect != nullptr) lay_over(look, *under_effect);
    const Sprite sprite = sprite_of(rows, i, look);
    if (rows.animators.empty() || (under_effect != nullptr && under_effect->image)) return sprite;
    return animated(sprite, rows.animators[i],
                    rows.states.empty() ? AnimationState{} : rows.states[i]);
  }

  [[nodiscard]] Sprite animated(Sprite sprite, const Animator& animator,
                                AnimationState state) const {
    if (!state.clip) {  // before its first tick
      state = {.figure = animator.figure, .clip = animator.state, .heading = state.heading};
      if (animator.heading != Vec2{}) state.heading = animator.heading;
    }
    const AnimatedFigure* figure = figures_ != nullptr ? figures_->find(state.figure) : nullptr;
    if (figure == nullptr) {
      notify_once("the figure \"{}\" cannot be drawn. Give its definition to Looks::animated.",
                  state.figure.text());
      return {.size = sprite.size, .tint = colors::magenta};
    }
    const AnimationClip* clip = figure->find(state.clip);
    if (clip == nullptr) clip = figure->find(figure->state_at(0));
    return clip->sprite(state.elapsed(time_), placer_.seen(state.heading), sprite);
  }

  Painting& painting_;
  Placer placer_;
  const Figures* figures_;
  std::span<const detail::Dresser> dressers_;
  Time time_;
};

/// Those of EffectLooks may come from a save of another build, so they are only remarked on.
Result<> check_effects(const std::vector<SourceName>& effects, const Scenes& scenes) {
  const std::vector<std::string>& known = scenes.effects();
  const auto is_known = [&](Name effect) {
    return std::ranges::any_of(known, [&](const std::string& text) { return effect.spells(text); });
  };
  std::set<Name> worn;
  scenes.world().query<const EffectLooks>().each([&](const EffectLooks& looks) {
    for (const EffectLooks::Entry& entry : looks.entries) worn.insert(entry.effect);
  });
  for (const Name effect : worn) {
    if (is_known(effect)) continue;
    notify_once("in a look_under: {}", unknown_name("effect", likely_text(effect, known), known));
  }
  Mistakes mistakes;
  for (const SourceName& effect : effects) {
    if (!is_known(effect.name))
      mistakes.add(effect.error(unknown_name("effect", effect.text, known)));
  }
  return mistakes.outcome();
}

}  // namespace

void paint_looks(Painting& painting) { LookPass(painting, {}, nullptr, {}).paint(); }

Result<std::shared_ptr<const Figures>> load_figures(const Scenes& scenes,
                                                    const Figures::Definition& definition) {
  ORRERY_TRY_ASSIGN(auto figures, Figures::define(definition, scenes.assets()));
  for (const auto& [figure, sheet, smooth] : figures->sheets()) {
    ORRERY_TRY(aseprite::add_sprites(scenes.atlas(), figure, *sheet,
                                     smooth ? Filter::smooth : Filter::nearest));
  }
  return figures;
}

Looks& Looks::animated(Figures::Definition definition) {
  figures_ = std::move(definition);
  return *this;
}

Looks& Looks::under(const SourceName& effect, Color tint) {
  return under(effect, [tint](Appearance& one) { one.sprite.tint = one.sprite.tint * tint; });
}

Result<> Looks::operator()(Scenes& scenes) const {
  ORRERY_TRY(check_effects(effects_, scenes));
  std::shared_ptr<const Figures> figures;
  if (figures_) {
    scenes.expect_plugin("Animation", "Looks::animated");
    ORRERY_TRY_ASSIGN(figures, load_figures(scenes, figures_));
  }
  scenes.add([staging = staging_, figures, dressers = dressers_](Painting& painting) {
    LookPass(painting, staging, figures.get(), dressers).paint();
  });
  return {};
}

}  // namespace orrery
