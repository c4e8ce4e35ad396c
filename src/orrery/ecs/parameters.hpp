// System parameters that reach one thing at a time: an entity's component, a resource, a cache or
// a service. The others are Query, Spawner, Changes, Emit, Events, On, Directory and World&.
#pragma once

#include <orrery/core/result.hpp>
#include <orrery/ecs/access.hpp>
#include <orrery/ecs/detail/storage.hpp>

namespace orrery {

/// Any entity's T, or const T, by its handle.
template <class T>
class Lookup {
  using Component = std::remove_const_t<T>;
  static_assert(detail::is_storable<Component>() && detail::may_be_handed_out<T>());

 public:
  /// Null when the entity is dead or lacks it. The pointer lasts until the system returns. Unless T
  /// is const, this counts as a write.
  [[nodiscard]] T* get(Entity entity) const {
    if constexpr (std::is_const_v<T>) {
      if (!also_written_) [[likely]]
        return storage_->get<Component>(entity);
    }
    if (detail::after_parallel_loop != nullptr) [[unlikely]] {
      detail::forbid_in_parallel("a Lookup of a component that the system writes");
    }
    return storage_->write<Component>(entity);
  }

  [[nodiscard]] bool has(Entity entity) const {
    const detail::Record* record = storage_->record(entity);
    return record != nullptr && storage_->table(record->table).column<Component>() != nullptr;
  }
  [[nodiscard]] bool alive(Entity entity) const { return storage_->alive(entity); }

  struct Source {
    explicit Source(Access& access) {
      access.claim(detail::Realm::component, type_of<Component>(), !std::is_const_v<T>);
    }
    static Lookup make(const SystemRun& run) {
      return {run.storage, run.access.writes(detail::Realm::component, type_of<Component>())};
    }
  };

 private:
  Lookup(detail::Storage& storage, bool also_written)
      : storage_(&storage), also_written_(also_written) {}

  detail::Storage* storage_;
  bool also_written_;
};

namespace detail {

template <class T>
class Pointer {
 public:
  explicit Pointer(T& target) : target_(&target) {}
  T& operator*() const { return *target_; }
  T* operator->() const { return target_; }

 private:
  T* target_;
};

}  // namespace detail

/// The World's one T, or const T. If there is none, the default T is added before the system runs.
template <class T>
class Resource : public detail::Pointer<T> {
  using Stored = std::remove_const_t<T>;
  static_assert(detail::is_storable<Stored>());

 public:
  using detail::Pointer<T>::Pointer;
  using detail::Pointer<T>::operator*;
  using detail::Pointer<T>::operator->;

  struct Source {
    explicit Source(Access& access) {
      access.claim(detail::Realm::resource, type_of<Stored>(), !std::is_const_v<T>);
    }
    static Resource make(const SystemRun& run) {
      const Type& type = type_of<Stored>();
      if constexpr (std::is_const_v<T>) {
        if (!run.access.writes(detail::Realm::resource, type)) {
          return Resource(*run.storage.resources.find_effective<Stored>());
        }
      }
      return Resource(run.storage.resources.column(type).write<Stored>(0));
    }
  };
};

/// Memory outside the World: scratch space, or an index that can be worked out again. All systems
/// that name the same T share one, and run in turn. The engine may replace it with a fresh T
/// between any two ticks and does not rewind it, so no result may depend on what it holds.
template <class T>
class Cache : public detail::Pointer<T> {
 public:
  using detail::Pointer<T>::Pointer;
  using detail::Pointer<T>::operator*;
  using detail::Pointer<T>::operator->;

  class Source {
   public:
    explicit Source(Access& access) {
      access.claim({detail::Realm::cache, detail::slot_of<T>(), true});
      auto& cached = access.belongings().caches[detail::slot_of<T>()];
      if (!cached.object) {
        cached = {std::make_shared<T>(), [](void* object) {
                    std::destroy_at(static_cast<T*>(object));
                    std::construct_at(static_cast<T*>(object));
                  }};
      }
      cache_ = static_cast<T*>(cached.object.get());
    }
    [[nodiscard]] Cache make(const SystemRun& /*run*/) const { return Cache(*cache_); }

   private:
    T* cache_;
  };
};

/// An object that the schedule's owner provides, such as the game's assets. It is not state: it
/// must give the same answers at every tick. Systems that take it without const run in turn.
template <class T>
class Service : public detail::Pointer<T> {
  using Object = std::remove_const_t<T>;

 public:
  using detail::Pointer<T>::Pointer;
  using detail::Pointer<T>::operator*;
  using detail::Pointer<T>::operator->;

  class Source {
   public:
    explicit Source(Access& access) : service_(&access.service<Object>()) {
      access.claim({detail::Realm::cache, detail::slot_of<Object>(), !std::is_const_v<T>});
    }
    [[nodiscard]] Service make(const SystemRun& /*run*/) const { return Service(*service_); }

   private:
    T* service_;
  };
};

}  // namespace orrery
