// What a game declares so that its old saves and replays still open. Most changes need nothing:
// types, fields, enumerators and alternatives match by name, in any order; new fields take their
// defaults; numbers change type where they fit.
//
//     Migrations()
//         .rename<Health>("Life")            // the type was called Life
//         .rename<Health>("hp", "points")    // a field or an enumerator
//         .upgrade(1, [](const OldPurse& old) { return Purse{old.gold * 100 + old.cents}; })
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <orrery/core/reflect.hpp>
#include <orrery/core/result.hpp>
#include <orrery/core/value.hpp>

namespace orrery {

class World;

class Migrations {
 public:
  /// T was stored under another name, which cannot be used again.
  template <class T>
  Migrations& rename(std::string former) {
    return add({Renamed::type, &type_of<T>(), std::move(former), type_of<T>().name});
  }

  /// A field or an enumerator of T had another name.
  template <class T>
  Migrations& rename(std::string former, std::string present) {
    return add({Renamed::member, &type_of<T>(), std::move(former), std::move(present)});
  }

  Migrations& rename_stage(std::string former, std::string present) {
    return add({Renamed::stage, nullptr, std::move(former), std::move(present)});
  }
  Migrations& rename_action(std::string former, std::string present) {
    return add({Renamed::action, nullptr, std::move(former), std::move(present)});
  }

  /// For files from before `version`, which counts from 1. The function is one of two kinds:
  ///
  /// - `New(const Old&)` or `Result<New>(const Old&)`. Wherever this build has a New, the stored
  ///   value is read by name into an Old and handed to it. Old may be New itself, or the result of
  ///   an earlier upgrade.
  /// - `void(World&)` or `Result<>(World&)`, run once all values have been read.
  template <class Function>
  Migrations& upgrade(std::uint32_t version, Function function) {
    return add_upgrade(version, std::function(std::move(function)));
  }

  /// The highest that any upgrade has. Files are written with it.
  [[nodiscard]] std::uint32_t version() const;

  // For the engine.

  enum class Renamed { type, member, stage, action };
  struct Upgrade {
    std::uint32_t version = 0;
    const Type* from = nullptr;  ///< these two are null for an upgrade of the World
    const Type* to = nullptr;
    std::function<Result<>(ValueView from, ValueRef to)> convert;
    std::function<Result<>(World&)> change;
  };

  /// Fails if a line cannot be right, such as a rename to a field that there is not.
  [[nodiscard]] Result<> check() const;
  /// The name itself, unless it was renamed. `owner` is a member's type.
  [[nodiscard]] std::string present_name(Renamed what, std::string name,
                                         const Type* owner = nullptr) const;
  /// What a stored field or enumerator is called in `type`. The renames of what that type is
  /// upgraded to count too.
  [[nodiscard]] std::string member_in(const Type& type, std::string name) const;
  /// What it was called before any rename. A stage's random numbers and protobuf's field numbers
  /// go by that.
  [[nodiscard]] std::string first_name(Renamed what, std::string name,
                                       const Type* owner = nullptr) const;
  /// In order of version, and then of declaration.
  [[nodiscard]] const std::vector<Upgrade>& upgrades() const { return upgrades_; }

 private:
  struct Rename {
    Renamed what;
    const Type* type;
    std::string former;
    std::string present;
  };

  template <class T>
  struct Yield {
    using Type = T;
  };
  template <class T>
  struct Yield<Result<T>> {
    using Type = T;
  };

  template <class Return, class Parameter>
  Migrations& add_upgrade(std::uint32_t version, std::function<Return(Parameter)> function) {
    using Old = std::remove_cvref_t<Parameter>;
    using New = typename Yield<Return>::Type;
    if constexpr (std::is_same_v<Old, World>) {
      return add(Upgrade{.version = version, .change = [function](World& world) -> Result<> {
                           if constexpr (std::is_void_v<Return>) {
                             function(world);
                             return {};
                           } else {
                             return function(world);
                           }
                         }});
    } else {
      static_assert(detail::is_storable<Old>() && detail::is_storable<New>());
      return add(Upgrade{version, &type_of<Old>(), &type_of<New>(),
                         [function](ValueView from, ValueRef to) -> Result<> {
                           ORRERY_TRY_ASSIGN(*const_cast<New*>(to.as<New>()),
                                             Result<New>(function(*from.as<Old>())));
                           return {};
                         }});
    }
  }

  /// The type, and all that upgrades lead to from it, or else to it.
  [[nodiscard]] std::vector<const Type*> shapes_of(const Type& type, bool later) const;
  Migrations& add(Rename rename);
  Migrations& add(Upgrade upgrade);

  std::vector<Rename> renames_;
  std::vector<Upgrade> upgrades_;
};

}  // namespace orrery
