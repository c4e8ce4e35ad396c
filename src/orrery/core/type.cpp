#include <orrery/core/type.hpp>

#include <fmt/format.h>

#include <memory>
#include <mutex>

#include <orrery/core/detail/names.hpp>
#include <orrery/core/result.hpp>

namespace orrery::detail {
namespace {

std::string default_name(const Type& type) {
  switch (type.kind) {
    case TypeKind::boolean: return "bool";
    case TypeKind::signed_integer: return fmt::format("int{}", type.size * 8);
    case TypeKind::unsigned_integer: return fmt::format("uint{}", type.size * 8);
    case TypeKind::real: return type.size == 4 ? "float" : "double";
    case TypeKind::name: return "name";
    case TypeKind::string: return "string";
    case TypeKind::array: return "array";
    case TypeKind::list: return "list";
    case TypeKind::optional: return "optional";
    case TypeKind::variant: return "variant";
    case TypeKind::map: return "map";
    case TypeKind::enumeration:
    case TypeKind::structure: break;
  }
  return fmt::format("{}{}", is_engine_type(type.source_name) ? "orrery." : "",
                     unqualified(type.source_name));
}

/// For the names that functions make. The compiler has checked the others.
void check_names(const Type& type) {
  if (!is_identifier(type.name) && !is_engine_type(type.source_name)) {
    stop("{} is stored as \"{}\". Give it a stored_name that matches [A-Za-z_][A-Za-z0-9_]*.",
         type.source_name, type.name);
  }
  if (type.kind != TypeKind::variant) return;
  for (std::size_t i = 0; i < type.fields.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (type.fields[i].name != type.fields[j].name) continue;
      stop(
          "two alternatives of {} are stored as \"{}\". Wrap one in a struct, or give it its own "
          "stored_name.",
          type.source_name, type.fields[i].name);
    }
  }
}

/// Neighbouring integers join into one leaf, since their bytes are hashed as they are.
bool add_leaves(std::vector<Leaf>& leaves, const Type& part, std::size_t offset) {
  for (Leaf leaf : part.leaves) {
    leaf.offset += static_cast<std::uint32_t>(offset);
    if (!leaves.empty() && !leaf.real && !leaves.back().real &&
        leaves.back().offset + leaves.back().size == leaf.offset) {
      leaves.back().size += leaf.size;
    } else {
      leaves.push_back(leaf);
    }
  }
  return part.flat;
}

struct Registry {
  std::mutex mutex;
  Slot last_slot = 0;
  std::vector<Slot> free_slots;
  std::vector<Describe> listed;
  CodeRange hidden;
  // With the addresses of their slot variables.
  std::vector<std::pair<std::uintptr_t, Slot>> assigned;
  std::vector<std::pair<std::uintptr_t, std::unique_ptr<const Type>>> published;

  Slot next_slot() {
    if (free_slots.empty()) return ++last_slot;
    const Slot slot = free_slots.back();
    free_slots.pop_back();
    return slot;
  }
};

std::uintptr_t address_of(const auto& thing) { return reinterpret_cast<std::uintptr_t>(&thing); }

Registry& registry() {
  static auto* one = new Registry;  // outlives any World with static storage
  return *one;
}

}  // namespace

void find_leaves(Type& type) {
  type.flat = true;
  if (type.kind == TypeKind::structure) {
    for (const Field& field : type.fields) {
      type.flat = type.flat && add_leaves(type.leaves, field.type(), field.offset);
    }
  } else if (type.kind == TypeKind::array) {
    const Type& element = type.element();
    for (std::size_t i = 0; i < type.length; ++i) {
      type.flat = type.flat && add_leaves(type.leaves, element, i * element.size);
    }
  } else if (type.kind <= TypeKind::name) {
    type.leaves = {{0, static_cast<std::uint32_t>(type.size), type.kind == TypeKind::real}};
  } else {
    type.flat = false;
  }
  if (!type.flat) type.leaves.clear();
}

Slot assign_slot(Slot& variable) {
  Registry& all = registry();
  const std::lock_guard lock(all.mutex);
  if (variable != 0) return variable;
  all.assigned.emplace_back(address_of(variable), all.next_slot());
  return variable = all.assigned.back().second;
}

Slot take_slot() {
  const std::lock_guard lock(registry().mutex);
  return registry().next_slot();
}

void release_slot(Slot slot) {
  const std::lock_guard lock(registry().mutex);
  registry().free_slots.push_back(slot);
}

bool list_type(Describe describe) {
  const std::lock_guard lock(registry().mutex);
  registry().listed.push_back(describe);
  return true;
}

void add_field(Type& type, std::string_view name, Describe describe, std::size_t offset) {
  type.fields.push_back({std::string(name), describe, offset});
}

std::vector<Enumerator> enumerators_in(std::string_view signature, std::int64_t first) {
  const std::string_view marker = "values = ";
  std::vector<Enumerator> enumerators;
  std::size_t start = signature.find(marker) + marker.size() + 1;
  int depth = 0;
  for (std::size_t at = start; depth >= 0 && at < signature.size(); ++at) {
    const char letter = signature[at];
    if (letter == '(' || letter == '<' || letter == '{') ++depth;
    if (letter == ')' || letter == '>' || letter == '}') --depth;
    if (depth > 0 || (depth == 0 && letter != ',')) continue;
    const std::string_view word = last_word(signature.data() + start, signature.data() + at);
    const bool is_number = word.empty() || (word[0] >= '0' && word[0] <= '9');
    if (!is_number) enumerators.push_back({std::string(word), first});
    ++first;
    start = at + 1;
  }
  return enumerators;
}

const Type& publish(std::string_view source_name, void (*fill)(Type&), const Slot& owner) {
  Type type;
  type.source_name = source_name;
  fill(type);
  if (type.name.empty()) type.name = default_name(type);
  check_names(type);
  find_leaves(type);
  const std::lock_guard lock(registry().mutex);
  return *registry()
              .published.emplace_back(address_of(owner), std::make_unique<Type>(std::move(type)))
              .second;
}

void hide_types_of(CodeRange code) {
  const std::lock_guard lock(registry().mutex);
  registry().hidden = code;
}

void unlist_types_of(CodeRange code) {
  const std::lock_guard lock(registry().mutex);
  std::erase_if(registry().listed,
                [&](Describe describe) { return code.holds(address_of(*describe)); });
}

std::vector<Slot> forget_types_of(CodeRange code) {
  unlist_types_of(code);
  Registry& all = registry();
  const std::lock_guard lock(all.mutex);
  std::vector<Slot> freed;
  for (const auto& [address, slot] : all.assigned) {
    if (code.holds(address)) freed.push_back(slot);
  }
  all.free_slots.insert(all.free_slots.end(), freed.rbegin(), freed.rend());
  const auto is_gone = [&](const auto& entry) { return code.holds(entry.first); };
  std::erase_if(all.assigned, is_gone);
  std::erase_if(all.published, is_gone);
  return freed;
}

}  // namespace orrery::detail

std::vector<const orrery::Type*> orrery::program_types() {
  std::unique_lock lock(detail::registry().mutex);
  std::vector<Describe> listed = detail::registry().listed;
  std::erase_if(listed, [](Describe describe) {
    return detail::registry().hidden.holds(detail::address_of(*describe));
  });
  lock.unlock();  // describing a type may assign its slot
  std::vector<const Type*> types;
  types.reserve(listed.size());
  for (const Describe describe : listed) types.push_back(&describe());
  return types;
}
