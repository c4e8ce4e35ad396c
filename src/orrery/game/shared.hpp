// What scenes share and is neither World nor View: fonts, the mixer, settings.
#pragma once

#include <memory>
#include <vector>

#include <orrery/core/type.hpp>

namespace orrery {

/// One object of each type, made on first use. They last through every stage, and end in the
/// reverse order of their making.
class Shared {
 public:
  Shared() = default;
  Shared(const Shared&) = delete;
  Shared& operator=(const Shared&) = delete;
  ~Shared() {
    while (!objects_.empty()) objects_.pop_back();
  }

  template <class T>
  T& get() {
    const detail::Slot slot = detail::slot_of<T>();
    for (const Object& object : objects_) {
      if (object.slot == slot) return *static_cast<T*>(object.value.get());
    }
    const auto made = std::make_shared<T>();
    objects_.push_back({slot, made});
    return *made;
  }

 private:
  struct Object {
    detail::Slot slot;
    std::shared_ptr<void> value;
  };
  std::vector<Object> objects_;
};

}  // namespace orrery
