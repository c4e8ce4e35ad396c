#include <orrery/core/detail/function_name.hpp>

#if defined(__linux__)

#include <cxxabi.h>
#include <link.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace orrery::detail {
namespace {

/// The program or a shared library.
struct LoadedFile {
  std::uintptr_t wanted = 0;
  std::uintptr_t base = 0;
  std::string path;
};

int find_loaded_file(dl_phdr_info* info, std::size_t /*size*/, void* found) {
  auto& file = *static_cast<LoadedFile*>(found);
  for (int i = 0; i < info->dlpi_phnum; ++i) {
    const ElfW(Phdr) & part = info->dlpi_phdr[i];
    if (part.p_type != PT_LOAD || file.wanted - info->dlpi_addr - part.p_vaddr >= part.p_memsz)
      continue;
    file.base = info->dlpi_addr;
    file.path = *info->dlpi_name != '\0' ? info->dlpi_name : "/proc/self/exe";
    return 1;
  }
  return 0;
}

template <class T>
std::vector<T> read_array(std::ifstream& stream, std::size_t offset, std::size_t count) {
  std::vector<T> items(count);
  stream.seekg(static_cast<std::streamoff>(offset));
  stream.read(reinterpret_cast<char*>(items.data()),
              static_cast<std::streamsize>(count * sizeof(T)));
  return stream ? items : std::vector<T>();
}

std::string symbol_at(const std::string& path, std::uintptr_t offset) {
  std::ifstream stream(path, std::ios::binary);
  const auto header = read_array<ElfW(Ehdr)>(stream, 0, 1);
  if (header.empty()) return "";
  const auto sections = read_array<ElfW(Shdr)>(stream, header[0].e_shoff, header[0].e_shnum);
  for (const ElfW(Shdr) & table : sections) {
    if (table.sh_type != SHT_SYMTAB || table.sh_link >= sections.size()) continue;
    for (const auto& symbol :
         read_array<ElfW(Sym)>(stream, table.sh_offset, table.sh_size / sizeof(ElfW(Sym)))) {
      if (symbol.st_value != offset || ELF64_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
      std::string name;
      stream.seekg(static_cast<std::streamoff>(sections[table.sh_link].sh_offset + symbol.st_name));
      std::getline(stream, name, '\0');
      return name;
    }
  }
  return "";
}

/// "void game::(anonymous namespace)::burn<Tree>(Time)" gives "burn". A lambda gives nothing.
std::string short_name_of(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> spelled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free);
  std::string_view rest = spelled ? spelled.get() : symbol.c_str();
  for (const std::string_view lambda : {"{lambda", "::$_"}) {  // the second is clang's
    if (rest.find(lambda) != std::string_view::npos) return "";
  }
  constexpr std::string_view unnamed = "(anonymous namespace)";
  std::string name;
  for (int depth = 0; !rest.empty(); rest.remove_prefix(1)) {
    if (rest.starts_with(unnamed)) rest.remove_prefix(unnamed.size());
    if (rest.empty() || (rest[0] == '(' && depth == 0)) break;
    if (rest[0] == '<' || rest[0] == '[') ++depth;
    if (depth == 0) name += rest[0];
    if (depth == 0 && (rest[0] == ':' || rest[0] == ' ')) name.clear();
    if (rest[0] == '>' || rest[0] == ']') --depth;
  }
  return name;
}

struct KnownFunctions {
  std::mutex mutex;
  std::map<std::uintptr_t, std::string> names;
};

KnownFunctions& known_functions() {
  static KnownFunctions known;
  return known;
}

}  // namespace

void forget_function_names() {
  const std::lock_guard lock(known_functions().mutex);
  known_functions().names.clear();
}

std::string function_name(std::uintptr_t address) {
  const std::lock_guard lock(known_functions().mutex);
  const auto [found, is_new] = known_functions().names.try_emplace(address);
  LoadedFile file{address};
  if (is_new && dl_iterate_phdr(find_loaded_file, &file) != 0) {
    found->second = short_name_of(symbol_at(file.path, address - file.base));
  }
  return found->second;
}

}  // namespace orrery::detail

#else

void orrery::detail::forget_function_names() {}

std::string orrery::detail::function_name(std::uintptr_t /*address*/) { return ""; }

#endif
