// How plugins meet through a contract, such as the Ground: one may provide it, and any system takes
// `Provided<Ground>` without knowing which. With no provider it gets the contract's own defaults.
#pragma once

#include <any>

#include <orrery/ecs/parameters.hpp>

namespace orrery {

/// For the engine. A stage's providers. A plugin adds its own with `Setup::provide`.
class Providers {
 public:
  template <class Contract>
  using Maker = std::function<const Contract&(const SystemRun&)>;

  /// False if the contract has a provider already.
  template <class Contract, class Parameter>
  bool add() {
    const Binder<Contract> binder = [](Access& access) -> Maker<Contract> {
      return [source = typename Parameter::Source(access),
              made = std::optional<Parameter>()](const SystemRun& run) mutable -> const Contract& {
        return made.emplace(source.make(run));
      };
    };
    return binders_.try_emplace(detail::slot_of<Contract>(), binder).second;
  }

  /// The object must last as long as the stage, and never change.
  template <class Contract>
  bool add(const Contract& object) {
    const Binder<Contract> binder = [kept = &object](Access& /*access*/) -> Maker<Contract> {
      return [kept](const SystemRun& /*run*/) -> const Contract& { return *kept; };
    };
    return binders_.try_emplace(detail::slot_of<Contract>(), binder).second;
  }

  /// What the provider touches becomes the system's access. Empty if there is none.
  template <class Contract>
  [[nodiscard]] Maker<Contract> bind(Access& access) const {
    const auto found = binders_.find(detail::slot_of<Contract>());
    if (found == binders_.end()) return {};
    return std::any_cast<const Binder<Contract>&>(found->second)(access);
  }

 private:
  template <class Contract>
  using Binder = std::function<Maker<Contract>(Access&)>;

  std::map<detail::Slot, std::any> binders_;
};

/// A system parameter, which a parallel loop may use.
template <class Contract>
class Provided : public detail::Pointer<const Contract> {
 public:
  using detail::Pointer<const Contract>::Pointer;
  using detail::Pointer<const Contract>::operator*;
  using detail::Pointer<const Contract>::operator->;

  class Source {
   public:
    explicit Source(Access& access) : make_(access.service<Providers>().bind<Contract>(access)) {}
    [[nodiscard]] Provided make(const SystemRun& run) const {
      return Provided(make_ ? make_(run) : fallback_);
    }

   private:
    Providers::Maker<Contract> make_;
    Contract fallback_;
  };
};

}  // namespace orrery
