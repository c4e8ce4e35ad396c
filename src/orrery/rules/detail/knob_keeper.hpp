// Derives the effective value of each knob from its base and the running effects. What it
// remembers only spares work: deriving a value again gives the same one.
#pragma once

#include <orrery/ecs/detail/knobs.hpp>
#include <orrery/rules/detail/sentences.hpp>

namespace orrery::detail::rules {

class Knobs final : public KnobKeeper {
 public:
  /// Gives the knob's number. Alterations apply in the order in which they were added.
  std::size_t add(Name effect, const Alteration& alteration);

  /// An effect that alters those knobs has changed.
  void mark(Entity entity, std::span<const std::size_t> knobs) {
    for (const std::size_t knob : knobs) knobs_[knob].marked.push_back(entity);
  }
  /// A write to the Effects of that table, which `mark` accounts for.
  void count_own_write(std::size_t table) {
    if (table >= own_writes_.size()) own_writes_.resize(table + 1);
    ++own_writes_[table];
  }

  void attend(Access& access) override;
  void settle(Storage& storage) override;
  void forget();

 private:
  struct Knob {
    struct Step {
      Name effect;
      std::function<void(std::byte*, const RunningEffect&)> alter;
    };
    struct Revisions {
      std::uint64_t rows = 0;
      std::uint64_t values = 0;

      friend bool operator==(Revisions, Revisions) = default;
    };
    const Type* type;
    const Type* effective;
    std::vector<Step> steps;

    std::vector<Entity> marked;
    std::uint64_t epoch = 0;
    std::vector<Revisions> seen;  ///< by table
  };

  /// A save from a build whose effects altered other knobs has values that nobody would keep.
  void remove_strays(Storage& storage) const;
  /// Adds and removes effective components, so that just the knobs of bearers have them.
  void fit_components(Storage& storage);
  void derive_components(Storage& storage, Knob& knob) const;
  static void derive_rows(const Knob& knob, const Table& table, std::uint32_t first,
                          std::uint32_t end);
  static void derive_resource(Storage& storage, const Knob& knob, bool may_add);

  std::vector<Knob> knobs_;
  std::vector<std::uint64_t> own_writes_;
  std::uint64_t epoch_ = 0;  ///< in which strays were last looked for
};

}  // namespace orrery::detail::rules
