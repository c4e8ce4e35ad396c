#include <orrery/dev/detail/game_module.hpp>

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <set>

#include <orrery/core/detail/function_name.hpp>
#include <orrery/core/log.hpp>
#include <orrery/ecs/detail/page.hpp>
#include <orrery/saves/identity.hpp>

namespace orrery::dev {
namespace {

detail::CodeRange range_of_file(const std::string& file) {
  struct Search {
    const std::string& file;
    detail::CodeRange found;
  } search{file};
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t /*size*/, void* data) {
        auto& [wanted, found] = *static_cast<Search*>(data);
        if (info->dlpi_name != wanted) return 0;
        found = {info->dlpi_addr, info->dlpi_addr};
        for (const auto& part : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
          if (part.p_type == PT_LOAD)
            found.end = std::max(found.end, info->dlpi_addr + part.p_vaddr + part.p_memsz);
        }
        return 1;
      },
      &search);
  return search.found;
}

void describe_all(const Type& type, std::set<const Type*>& seen) {
  if (!seen.insert(&type).second) return;
  for (const Field& field : type.fields) describe_all(field.type(), seen);
  for (const TypeRef part : {type.element, type.key}) {
    if (part) describe_all(part(), seen);
  }
}

/// A type that both have is described once, by whoever asks first. That must be the host, whose
/// code stays.
void describe_hosts_types() {
  std::set<const Type*> seen;
  for (const Type* type : program_types()) describe_all(*type, seen);
}

}  // namespace

GameModule::GameModule(std::filesystem::path file, Library* library)
    : file_(std::move(file)), library_(library), code_(range_of_file(file_.string())) {
  entry_ = reinterpret_cast<Entry>(dlsym(library_, "orrery_define_game_1"));
  if (const auto* hash =
          static_cast<const char* const*>(dlsym(library_, "orrery_game_source_hash")))
    source_hash_ = *hash;
}

Result<std::shared_ptr<GameModule>> GameModule::load(const std::filesystem::path& file) {
  [[maybe_unused]] static const bool described = (describe_hosts_types(), true);
  const std::filesystem::path whole = std::filesystem::absolute(file);
  auto* library = static_cast<Library*>(dlopen(whole.c_str(), RTLD_NOW | RTLD_LOCAL));
  if (library == nullptr)
    return Error{ErrorCode::fault, fmt::format("cannot load the new code: {}", dlerror())};
  std::shared_ptr<GameModule> module(new GameModule(whole, library));
  if (module->entry_ == nullptr)
    return Error{ErrorCode::fault,
                 "the new code has no ORRERY_GAME, or is for another version of Orrery."};
  return module;
}

GameModule::~GameModule() {
  dlclose(library_);
  if (range_of_file(file_.string()).end != 0) {
    notify_once(
        "The old code stays in memory. A thread_local with a destructor does that, and so does a "
        "library built without -fno-gnu-unique, whose static variables then keep their old values "
        "and layouts.");
    detail::unlist_types_of(code_);
    return;
  }
  for (const detail::Slot slot : detail::forget_types_of(code_)) detail::disown_pages(slot);
  detail::forget_function_names();
}

Result<Game> GameModule::define() const {
  std::optional<Game> game;
  try {
    entry_(game);
  } catch (const std::exception& thrown) {
    return Error{ErrorCode::fault, fmt::format("ORRERY_GAME threw: {}", thrown.what())};
  }
  return std::move(*game);
}

void GameModule::prefer(const GameModule* other) const {
  detail::hide_types_of(other != nullptr && other != this ? other->code_ : detail::CodeRange());
  detail::set_game_source_hash(source_hash_);
}

}  // namespace orrery::dev
