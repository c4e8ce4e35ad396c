// Effects against a model that counts down and works out each knob from nothing.
#include <rapidcheck/gtest.h>

#include <orrery/core/random.hpp>

#include "bench.hpp"

namespace orrery::testing::sentences {
namespace {

struct Grip {
  float hold = 0.1F;
  std::string story;
};

struct Spell {
  const char* name;
  int lasts;  ///< ticks, or 0
  bool stacks;
  int successor;
};
constexpr std::array spells{Spell{"a", 3, false, 1},  Spell{"b", 2, true, -1},
                            Spell{"c", 0, false, 0},  Spell{"d", 5, true, 4},
                            Spell{"e", 1, false, -1}, Spell{"f", 0, true, -1}};

/// No two of these commute, and rounding would show any attempt to undo one.
void cast(Grip& grip, std::size_t spell, float strength) {
  grip.hold = grip.hold * (0.7F + 0.13F * static_cast<float>(spell)) + strength / 3;
  grip.story += spells[spell].name;
}

void define_all(Rules& rules) {
  rules.role("a");
  for (std::size_t i = 0; i < spells.size(); ++i) {
    std::vector traits{alter([i](Grip& grip, float strength) { cast(grip, i, strength); })};
    if (i % 2 == 0)
      traits.push_back(
          alter([i](Vigour& one) { one.points = one.points % 999 * 3 + static_cast<int>(i); }));
    if (spells[i].lasts != 0) traits.push_back(lasts(ticks(spells[i].lasts)));
    if (spells[i].stacks) traits.push_back(stacks());
    if (spells[i].successor >= 0) traits.push_back(followed_by(spells[spells[i].successor].name));
    rules.effect(spells[i].name, traits);
  }
}

struct Model {
  static constexpr int endless = 1'000'000;
  struct Dose {
    std::size_t spell;
    int put = 0;  ///< ticks left
    int held = 0;
    float put_strength = 1;
    float held_strength = 1;
    bool only_held = true;

    [[nodiscard]] float strength() const { return held > 0 ? held_strength : put_strength; }
  };

  void add(std::size_t spell, bool holds, int lasting, float strength) {
    auto dose = std::ranges::find_if(doses, [&](const Dose& one) {
      return one.spell == spell && (!spells[spell].stacks || (holds && one.only_held));
    });
    if (dose == doses.end()) dose = doses.insert(dose, {spell});
    (holds ? dose->held_strength : dose->put_strength) = strength;
    dose->only_held &= holds;
    const int own = spells[spell].lasts != 0 ? spells[spell].lasts : endless;
    if (holds) dose->held = 2;
    if (!holds) dose->put = std::max(dose->put, lasting != 0 ? lasting : own);
  }

  void apply(EffectVerb verb, std::size_t spell, int lasting, float strength) {
    const auto is_put = [&](const Dose& one) { return one.spell == spell && one.put > 0; };
    if (verb == EffectVerb::take) {
      std::erase_if(doses, [&](const Dose& one) { return one.spell == spell; });
    } else if (verb == EffectVerb::toggle && std::ranges::any_of(doses, is_put)) {
      for (Dose& dose : doses) dose.put = is_put(dose) ? 0 : dose.put;
      std::erase_if(doses, [](const Dose& one) { return one.put <= 0 && one.held <= 0; });
    } else {
      add(spell, verb == EffectVerb::hold, lasting, strength);
    }
  }

  void begin_tick() {
    std::vector<Dose> over;
    for (Dose& dose : std::exchange(doses, {})) {
      const Dose before = dose;
      --dose.put;
      --dose.held;
      dose.put > 0 || dose.held > 0 ? doses.push_back(dose) : over.push_back(before);
    }
    for (const Dose& dose : over) {
      const int next = spells[dose.spell].successor;
      if (next >= 0) add(static_cast<std::size_t>(next), false, 0, dose.strength());
    }
  }

  void expect(const World& world, Entity entity) const {
    Grip grip = base.value_or(Grip{});
    int points = 10;
    const auto* borne = world.get<Effects>(entity);
    for (std::size_t spell = 0; spell < spells.size(); ++spell) {
      std::size_t count = 0;
      for (const Dose& dose : doses) {
        if (dose.spell != spell) continue;
        ++count;
        cast(grip, spell, dose.strength());
        if (spell % 2 == 0) points = points % 999 * 3 + static_cast<int>(spell);
      }
      RC_ASSERT((borne != nullptr ? borne->count(std::string(spells[spell].name)) : 0) == count);
    }
    RC_ASSERT(world.get<Vigour>(entity)->points == points);
    RC_ASSERT(world.has<Grip>(entity) == base.has_value());
    if (!base) return;
    RC_ASSERT(world.get<Grip>(entity)->hold == grip.hold);
    RC_ASSERT(world.get<Grip>(entity)->story == grip.story);
    RC_ASSERT(world.base<Grip>(entity)->hold == base->hold);
  }

  std::optional<Grip> base;
  std::vector<Dose> doses;
};

RC_GTEST_PROP(Effects, agree_with_a_model_under_random_puts_takes_expiries_and_rewinds,
              (std::uint64_t seed)) {
  Random random = hash_random(seed);
  Bench bench(define_all);
  World& world = bench.game.world();
  std::array<Model, 4> models;
  std::array<Entity, 4> entities;
  for (Entity& entity : entities) entity = world.spawn(Vigour{});
  auto past = std::pair(bench.game.state(), models);

  for (int turn = 0; turn < 80; ++turn) {
    Input input;
    for (Model& model : models) model.begin_tick();
    while (random.chance(0.7F)) {
      const std::size_t who = random.below(entities.size());
      Model& model = models[who];
      if (random.chance(0.1F)) {  // to another table
        random.chance(0.5F) ? world.set(entities[who], Say{}) : world.remove<Say>(entities[who]);
      }
      if (random.chance(0.25F)) {
        model.base =
            random.chance(0.8F) ? std::optional(Grip{random.unit(), "once "}) : std::nullopt;
        model.base ? world.set(entities[who], *model.base) : world.remove<Grip>(entities[who]);
        continue;
      }
      const auto verb = static_cast<EffectVerb>(random.below(6) % 5 % 4);
      const std::size_t spell = random.below(spells.size());
      const int lasting =
          verb != EffectVerb::hold && random.chance(0.3F) ? random.integer(1, 9) : 0;
      ChangeEffect affect{
          verb, spells[spell].name, {.entities = std::vector{entities[who]}}, {}, random.unit()};
      if (lasting != 0) affect.lasting = 100ms * lasting;
      input.commands.push_back(command(affect));
      model.apply(verb, spell, lasting, affect.strength);
    }
    bench.game.step(input).value();
    if (random.chance(0.05F)) past = {bench.game.state(), models};
    if (random.chance(0.05F)) bench.game.drop_caches();
    if (random.chance(0.03F)) {
      bench.game.restore(past.first).value();
      models = past.second;
    }
    for (std::size_t i = 0; i < models.size(); ++i) models[i].expect(world, entities[i]);
  }
}

}  // namespace
}  // namespace orrery::testing::sentences
